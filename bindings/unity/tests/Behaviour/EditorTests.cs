using System;
using System.Linq;
using System.Reflection;
using Everdelve.Unity;
using Everdelve.Unity.Editor;
using UnityEditor;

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
