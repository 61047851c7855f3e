using System;
using System.Linq;
using System.Reflection;
using Everdelve.Unity;
using Everdelve.Unity.Editor;
using UnityEditor;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Everdelve.Tests
{
    internal static class EditorTests
    {
        public static void AnAssemblyReloadDisposesEverything()
        {
            typeof(ReloadCleanup).GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
                .Single(method => method.IsDefined(typeof(InitializeOnLoadMethodAttribute)))
                .Invoke(null, null);
            using World world = new DungeonConfig().CreateWorld(1);
            using var tileset = new WfcTileset();
            AssemblyReloadEvents.Reload();
            Assert.Equal(0, Library.LiveObjects);
            Assert.Throws<ObjectDisposedException>("world", () => world.GetStart(0));
        }

        public static void APreviewLeavesNothingInTheScene()
        {
            TilemapStreamer streamer = StreamerTests.Streamer("preset = 'bsp'");
            (streamer.Art, streamer.ObjectPrefabs) = (new TileArt(), new[] { ContentsTests.Named("exit") });
            var inspector = new StreamerInspector { target = streamer };
            void Send(string message) => typeof(StreamerInspector).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(inspector, null);
            Library.DisposeAll();
            int before = UnityEngine.Object.Alive.Count;
            Application.isPlaying = false;
            try
            {
                Send("OnEnable");
                foreach (Action end in new Action[] { EditorApplication.Play, () => Undo.undoRedoPerformed(), () => Send("OnDisable") })
                {
                    inspector.OnInspectorGUI();
                    Transform preview = streamer.transform.Children.Single(child => child != null);
                    Assert.Equal((HideFlags.HideAndDontSave, 80 * 50), (preview.gameObject.hideFlags, preview.GetComponent<Tilemap>().Cells.Count));
                    Assert.Equal(1, ContentsTests.Instances(preview.GetComponent<TilemapStreamer>()).Length);
                    end();
                    Assert.Equal((0, before), (Library.LiveObjects, UnityEngine.Object.Alive.Count));
                }
                Assert.Equal((0, default(Vector3)), (streamer.GetComponent<Tilemap>().Cells.Count, streamer.Target!.position));

                inspector.OnInspectorGUI();
                (streamer.Level, inspector.IsEdited) = (99, true);
                inspector.OnInspectorGUI();
                Assert.Equal((Library.LastMessage, MessageType.Error), EditorGUILayout.Shown);
                Send("OnDisable");
            }
            finally
            {
                Application.isPlaying = true;
            }
        }

        public static void TheInspectorShowsTheLibrarysMessage()
        {
            var config = new DungeonConfig();
            var inspector = new DungeonConfigInspector { target = config };
            inspector.OnInspectorGUI();
            Assert.Equal(MessageType.Info, EditorGUILayout.Shown.Type);
            config.Toml = "cave.fil = 0.5";
            inspector.OnInspectorGUI();
            Assert.Equal((Library.LastMessage, MessageType.Error), EditorGUILayout.Shown);
        }
    }
}
