// The editor's part of the stand-ins.
#nullable disable
using System;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    public class Editor : UnityEngine.ScriptableObject
    {
        public UnityEngine.Object target { get; set; }
        public bool DrawDefaultInspector() => false;
        public virtual void OnInspectorGUI() { }
    }

    public static class EditorGUILayout
    {
        internal static (string Message, MessageType Type) Shown;

        public static void HelpBox(string message, MessageType type) => Shown = (message, type);
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Reload() => beforeAssemblyReload?.Invoke();
    }

    [AttributeUsage(AttributeTargets.Method)] public class InitializeOnLoadMethodAttribute : Attribute { }
    [AttributeUsage(AttributeTargets.Class)] public class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }
}
