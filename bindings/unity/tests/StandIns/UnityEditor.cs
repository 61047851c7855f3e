// The editor's part of the stand-ins.
#nullable disable
using System;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    public class Editor : UnityEngine.ScriptableObject
    {
        internal bool IsEdited;

        public UnityEngine.Object target { get; set; }
        public bool DrawDefaultInspector() => IsEdited;
        public virtual void OnInspectorGUI() { }
    }

    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public sealed class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        public static bool isPlayingOrWillChangePlaymode => UnityEngine.Application.isPlaying;

        internal static void Play() => playModeStateChanged?.Invoke(PlayModeStateChange.ExitingEditMode);
    }

    public class Undo
    {
        public delegate void UndoRedoCallback();

        public static UndoRedoCallback undoRedoPerformed;
    }

    public sealed class EditorUtility { public static bool IsPersistent(UnityEngine.Object target) => false; }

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
