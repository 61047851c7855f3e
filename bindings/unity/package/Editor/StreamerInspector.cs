#nullable enable
using System;
using UnityEditor;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Everdelve.Unity.Editor
{
    /// <summary>Previews a selected streamer's level in edit mode, on a Tilemap of its own that the scene never saves.</summary>
    [CustomEditor(typeof(TilemapStreamer))]
    internal sealed class StreamerInspector : UnityEditor.Editor
    {
        // A bounded level is shown whole up to this many tiles from its start.
        private const int WidestRadius = 256;

        private TilemapStreamer? preview;
        private string? problem;

        public override void OnInspectorGUI()
        {
            bool hasChanged = DrawDefaultInspector();
            if (EditorApplication.isPlayingOrWillChangePlaymode || EditorUtility.IsPersistent(target))
            {
                return;
            }
            if (hasChanged || preview == null)
            {
                Show((TilemapStreamer)target);
            }
            EditorGUILayout.HelpBox(problem ?? "The scene shows a preview, which is not saved.", problem is null ? MessageType.Info : MessageType.Error);
        }

        private void OnEnable()
        {
            EditorApplication.playModeStateChanged += HideForPlay;
            Undo.undoRedoPerformed += Hide;
        }

        private void OnDisable()
        {
            EditorApplication.playModeStateChanged -= HideForPlay;
            Undo.undoRedoPerformed -= Hide;
            Hide();
        }

        private void HideForPlay(PlayModeStateChange change) => Hide();

        private void Show(TilemapStreamer streamer)
        {
            Hide();
            GameObject holder = SceneObjects.CreateChild(streamer, "Preview");
            holder.hideFlags = HideFlags.HideAndDontSave;
            holder.AddComponent<Tilemap>();
            holder.AddComponent<TilemapRenderer>();
            preview = holder.AddComponent<TilemapStreamer>();
            (preview.Config, preview.Seed, preview.Level, preview.Art) = (streamer.Config, streamer.Seed, streamer.Level, streamer.Art);
            (preview.RoomPrefabs, preview.ObjectPrefabs) = (streamer.RoomPrefabs, streamer.ObjectPrefabs);
            (preview.Target, preview.MoveTargetToStart) = (streamer.MoveTargetToStart ? null : streamer.Target, false);
            try
            {
                preview.Radius = preview.World.GetLevelBounds(preview.Level) is null ? Math.Min(streamer.Radius, WidestRadius) : WidestRadius;
                preview.Flush();
            }
            catch (EverdelveException error)
            {
                problem = error.Message;
            }
        }

        private void Hide()
        {
            // One that Unity has destroyed along with its parent still holds a world.
            preview?.Release();
            if (preview != null)
            {
                DestroyImmediate(preview.gameObject);
            }
            (preview, problem) = (null, null);
        }
    }
}
