using Everdelve.Unity;
using UnityEngine;

namespace Everdelve.Tests
{
    /// <summary>The code of docs/unity.md.</summary>
    internal static class ManualTests
    {
        public static void AScriptDigsWalksAndSaves()
        {
            TilemapStreamer streamer = StreamerTests.Streamer("preset = 'blank'");
            (Transform transform, Transform enemy) = (new GameObject("Hero").transform, new GameObject("Enemy").transform);
            (transform.position, enemy.position) = (streamer.CentreOf(new Point(0, 5)), streamer.CentreOf(new Point(3, 5)));

            World world = streamer.World;                        // The streamer disposes it.
            Point tile = streamer.TileAt(transform.position);
            world.SetTile(streamer.Level, tile, TileKind.Floor); // Redrawn in LateUpdate.

            var query = new PathQuery(streamer.Level, tile, streamer.TileAt(enemy.position));
            foreach (Point step in world.FindPath(query).Points) Debug.Log(streamer.CentreOf(step));

            streamer.ChunkUpdated += news => { /* Spawn or remove the objects of news.Area. */ };

            byte[] save = world.Save();
            streamer.Show(World.Load(save));
            Assert.Equal((4, TileKind.Floor), (Debug.Logged.Count, streamer.World.GetTile(0, tile)));
        }
    }
}
