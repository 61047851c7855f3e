using System;
using System.Linq;
using Everdelve.Unity;
using UnityEngine;

namespace Everdelve.Tests
{
    /// <summary>The colliders and prefabs that a streamer keeps.</summary>
    internal static class ContentsTests
    {
        public static void CollidersCoverExactlyTheBlockedTiles()
        {
            TilemapStreamer streamer = StreamerTests.Streamer("preset = 'bsp'");
            (streamer.Colliders, streamer.Radius) = (true, 99);
            Action[] changes = { () => { }, () => streamer.World.FillTiles(0, new Area(60, 0, 9, 9), TileKind.Floor), () => streamer.Level = 1 };
            foreach (Action change in changes)
            {
                change();
                streamer.Flush();
                CustomCollider2D[] colliders = Contents(streamer).Owner.Components.OfType<CustomCollider2D>().ToArray();
                Assert.Equal(2, colliders.Length);
                foreach (Point tile in new Area(0, 0, 80, 50).Tiles())
                {
                    Vector3 at = streamer.CentreOf(tile);
                    int boxes = colliders.SelectMany(each => each.Boxes).Count(
                        box => Math.Abs(at.x - box.Centre.x) < box.Size.x / 2 && Math.Abs(at.y - box.Centre.y) < box.Size.y / 2);
                    Assert.Equal(streamer.World.GetTile(streamer.Level, tile) is TileKind.Wall or TileKind.RoomWall ? 1 : 0, boxes);
                }
            }
        }

        public static void AnObjectKeepsItsPrefabUntilItIsGone()
        {
            TilemapStreamer streamer = StreamerTests.Streamer("preset = 'blank'\nwidth = 400\nspawns = [{ name = 'rat', kind = 16 }]");
            (streamer.MoveTargetToStart, streamer.Radius) = (false, 99);
            streamer.ObjectPrefabs = new[] { Named("rat"), Named("ratt") };
            World world = streamer.World;
            Assert.True(((string)Debug.Warned[^1]).EndsWith("no kind of object named \"ratt\"", StringComparison.Ordinal));
            long id = world.AddObject(0, (ObjectKind)16, new Point(5, 5));
            Transform? Instance()
            {
                streamer.Flush();
                return Instances(streamer).SingleOrDefault();
            }
            Transform rat = Instance()!;
            Assert.Equal((id, new Vector3(5.5f, -5.5f, 0)), (rat.GetComponent<PlacedObject>().Record.Id, rat.position));

            // Into the next chunk and back, so that either chunk's event comes first.
            foreach (Point tile in new[] { new Point(70, 5), new Point(6, 5) })
            {
                world.MoveObject(0, id, tile, Direction.North);
                Assert.Equal((rat, tile), (Instance(), streamer.TileAt(rat.position)));
            }
            rat.position = new Vector3(7.1f, -5.5f, 0);
            world.MoveObject(0, id, new Point(7, 5), Direction.North);
            Assert.Equal(7.1f, Instance()!.position.x);

            world.MoveObject(0, id, new Point(390, 5), Direction.North);
            Assert.True(Instance() == null);
            streamer.Target!.position = new Vector3(390, 0, 0);
            Assert.Equal(new Point(390, 5), streamer.TileAt(Instance()!.position));
            world.RemoveObject(0, id);
            Assert.True(Instance() == null);
        }

        public static void ARoomsPrefabLiesOnItsTiles()
        {
            const string Picture = "#######\n+.....#\n#.#...+\n#.....#\n#....##\n#######";
            var poses = new System.Collections.Generic.HashSet<(float, float)>();
            for (int seed = 1; seed <= 24; seed++)
            {
                TilemapStreamer streamer = StreamerTests.Streamer($"{Lair.Run}chunk_size = 32\n[[templates]]\nname = 'nook'\nroles = ['boss']\npicture = '''\n{Picture}'''");
                (streamer.Seed, streamer.Radius, streamer.RoomPrefabs) = (seed, 99, new[] { Named("nook") });
                streamer.Flush();
                Transform room = Instances(streamer).Single();
                poses.Add((room.rotation.Degrees, room.localScale.x));
                (float cos, float sin) = (MathF.Cos(room.rotation.Degrees * MathF.PI / 180), MathF.Sin(room.rotation.Degrees * MathF.PI / 180));
                foreach (Point drawn in new Area(1, 1, 5, 4).Tiles())
                {
                    (float x, float y) = ((drawn.X - 3) * room.localScale.x, 2.5f - drawn.Y);
                    Point tile = streamer.TileAt(new Vector3(room.position.x + x * cos - y * sin, room.position.y + x * sin + y * cos, 0));
                    Assert.Equal(Picture.Split('\n')[drawn.Y][drawn.X] == '.', streamer.World.GetTile(0, tile) == TileKind.Room);
                }
                streamer.World.SetTile(0, streamer.TileAt(room.position), TileKind.Door);
                streamer.Flush();
                Assert.Equal(room, Instances(streamer).Single());
                streamer.Level = 1;
                streamer.Flush();
                Assert.True(room == null && Instances(streamer).Length == 1);
            }
            Assert.True(poses.Count >= 6, $"only {poses.Count} poses were met");
        }

        internal static NamedPrefab Named(string name) => new() { Name = name, Prefab = new GameObject(name) };

        internal static Transform[] Instances(TilemapStreamer streamer) => Contents(streamer).Children.Where(child => child != null).ToArray();

        private static Transform Contents(TilemapStreamer streamer) => streamer.transform.Children.Single(child => child != null);
    }
}
