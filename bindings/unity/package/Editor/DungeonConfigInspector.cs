#nullable enable
using UnityEditor;

namespace Everdelve.Unity.Editor
{
    /// <summary>Shows the library's verdict under a config's text, as it is typed.</summary>
    [CustomEditor(typeof(DungeonConfig))]
    internal sealed class DungeonConfigInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            string? problem = ((DungeonConfig)target).FindProblem();
            EditorGUILayout.HelpBox(problem ?? "This config is valid.", problem is null ? MessageType.Info : MessageType.Error);
        }
    }
}
