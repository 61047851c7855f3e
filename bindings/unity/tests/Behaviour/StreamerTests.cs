using System;
using System.Collections.Generic;
using System.Linq;
using Everdelve.Samples;
using Everdelve.Unity;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace Everdelve.Tests
{
    internal static class StreamerTests
    {
        public static void ChunksFollowTheTargetWithYUp()
        {
            TilemapStreamer streamer = Streamer("preset = 'endless'");
            streamer.Target!.position = new Vector3(0, 0, -10);
            Frames(streamer, 1);
            Assert.Equal((streamer.World.GetStart(0), -10f), (streamer.TileAt(streamer.Target.position), streamer.Target.position.z));
            Assert.Equal(64 * 64, Map(streamer).Cells.Count);

            streamer.Target.position = new Vector3(1024, 640, 0);
            Frames(streamer, 5);
            AssertShows(streamer, new Area(960, -704, 128, 128));
            streamer.Level = 1;
            Frames(streamer, 5);
            AssertShows(streamer, new Area(960, -704, 128, 128));
        }

        public static void ATimeBudgetOrAFlushLetsMoreChunksEnter()
        {
            int Chunks(float milliseconds, bool flush = false)
            {
                TilemapStreamer streamer = Streamer("preset = 'endless'");
                (streamer.Target!.position, streamer.MoveTargetToStart) = (new Vector3(32, 32, 0), false);
                (streamer.Radius, streamer.MillisecondsPerFrame) = (64, milliseconds);
                (flush ? streamer.Flush : streamer.Method("LateUpdate"))();
                return Map(streamer).Cells.Count / (64 * 64);
            }
            Assert.Equal((1, 1, 9, 9), (Chunks(0), Chunks(1e-9f), Chunks(1e9f), Chunks(0, flush: true)));
        }

        public static void ASecretDoorLooksLikeItsWall()
        {
            TilemapStreamer streamer = Streamer("preset = 'quest'");
            streamer.World.WriteTiles(0, new Area(1, 1, 2, 1), new[] { TileKind.RoomWall, TileKind.SecretDoor });
            streamer.Radius = 99;
            streamer.Flush();
            Assert.Equal(Map(streamer).Cells[(1, -2)], Map(streamer).Cells[(2, -2)]);
        }

        public static void EditsAreRedrawnAndSmallOnesCheaply()
        {
            TilemapStreamer streamer = Streamer("preset = 'blank'\nwidth = 70\nheight = 20");
            streamer.Radius = 99;
            Frames(streamer, 3);
            Map(streamer).Writes = 0;
            streamer.World.SetTile(0, new Point(63, 5), TileKind.Door);
            Frames(streamer, 1);
            Assert.Equal(9, Map(streamer).Writes);
            streamer.World.FillTiles(0, new Area(3, 7, 66, 9), TileKind.Room);
            Frames(streamer, 1);
            AssertShows(streamer, new Area(0, 0, 70, 20));
        }

        public static void WallsTakeBlobPicturesAndTheRestFlatColours()
        {
            TilemapStreamer streamer = Streamer("preset = 'blank'");
            streamer.Target = null;
            streamer.Art = new TileArt { BlobWalls = Enumerable.Range(0, 47).Select(_ => new Tile()).ToArray<TileBase>() };
            Frames(streamer, 4);
            streamer.World.FillTiles(0, new Area(40, 25, 1, 2), TileKind.Wall);
            Frames(streamer, 1);
            int openToTheSouth = Array.IndexOf(Library.ReadBlobMasks(), (byte)Sides.South);
            Assert.Equal(streamer.Art.BlobWalls[openToTheSouth], Map(streamer).Cells[(40, -26)]);
            Assert.Equal(Tile.ColliderType.None, ((Tile)Map(streamer).Cells[(41, -26)]).colliderType);
        }

        public static void ALoadedWorldReplacesTheFormer()
        {
            TilemapStreamer streamer = Streamer("preset = 'blank'\nwidth = 20\nheight = 20");
            var events = new List<EventKind>();
            streamer.ChunkUpdated += news => events.Add(news.Kind);
            Frames(streamer, 1);
            World former = streamer.World;
            byte[] save = former.Save();
            former.SetTile(0, new Point(4, 4), TileKind.Door);
            streamer.Show(World.Load(save));
            Frames(streamer, 1);
            Assert.Same(new[] { EventKind.Entered, EventKind.Left, EventKind.Entered }, events);
            AssertShows(streamer, new Area(0, 0, 20, 20));
            Assert.Throws<ObjectDisposedException>("world", () => former.GetStart(0));
        }

        public static void DestroyingItFreesWhatItMade()
        {
            Library.DisposeAll();
            TilemapStreamer streamer = Streamer("preset = 'endless'");
            streamer.Art = new TileArt();
            int before = Object.Alive.Count(each => each is Tile or Sprite);
            Frames(streamer, 1);
            streamer.Owner.Send("OnDestroy");
            Assert.Equal((0, before), (Library.LiveObjects, Object.Alive.Count(each => each is Tile or Sprite)));
        }

        public static void FlatTilesFollowAPatchOfKinds()
        {
            TilemapStreamer streamer = Streamer("preset = 'blank'");
            Frames(streamer, 5);
            Point tile = streamer.World.GetStart(0)!.Value;
            var colours = new List<Color>();
            foreach (string look in new[] { "floor", "door" })
            {
                using var patch = new Config($"tiles = [{{ kind = 16, name = 'gate', walkable = true, look = '{look}' }}]");
                streamer.World.AddKinds(patch);
                streamer.World.SetTile(0, tile, (TileKind)16);
                Frames(streamer, 5);
                colours.Add(((Tile)Map(streamer).Cells[(tile.X, -1 - tile.Y)]).color);
            }
            Assert.True(!colours[0].Equals(colours[1]));
        }

        public static void ABadConfigIsReportedOnce()
        {
            TilemapStreamer streamer = Streamer("cave.fill = 7");
            Assert.Fails(Status.ErrorConfig, "cave.fill", () => Frames(streamer, 1));
            Assert.True(!streamer.enabled);
        }

        public static void AnEmptyOrMissingConfigShowsNoWorld()
        {
            foreach (string text in new[] { null!, "", "\uFEFF \r\n" })
            {
                TilemapStreamer empty = Streamer(text);
                Assert.Fails(Status.ErrorConfig, "empty", () => Frames(empty, 1));
                Assert.Equal(0, Map(empty).Cells.Count);
                Assert.True(empty.Config!.FindProblem() != null);
            }
            TilemapStreamer missing = Streamer("preset = 'cave'");
            Object.Destroy(missing.Config);
            Assert.Fails(Status.ErrorConfig, "missing", () => Frames(missing, 1));
            Assert.Equal(0, Map(missing).Cells.Count);
        }

        public static void AnUnassignedConfigIsTheDefault()
        {
            foreach (DungeonConfig? none in new[] { null, new DungeonConfig { Id = 0, Toml = "preset = 'cave'" } })
            {
                TilemapStreamer streamer = Streamer("preset = 'cave'");
                streamer.Config = none;
                Assert.Equal(null, streamer.World.GetLevelBounds(0));
            }
        }

        public static void StreamingMakesNoGarbage()
        {
            TilemapStreamer streamer = Streamer("preset = 'endless'");
            Action frame = streamer.Method("LateUpdate");
            Assert.NoGarbage(() =>
            {
                for (int i = 0; i < 4; i++)
                {
                    streamer.Target!.position = new Vector3(i * 256 + 32, 32, 0);
                    frame();
                }
            });
        }

        public static void TheSampleWalksOnFloorAndTakesTheStairs()
        {
            foreach (string preset in new[] { "endless", "bsp", "quest" })
            {
                TilemapStreamer streamer = Streamer($"preset = '{preset}'");
                streamer.Owner.AddComponent<Explorer>();
                streamer.Owner.Send("Start");
                for (int frame = 0; frame < 2000 && streamer.Level < 2; frame++)
                {
                    Frames(streamer, 1);
                    TileKind under = streamer.World.GetTile(streamer.Level, streamer.TileAt(Camera.main.transform.position));
                    Assert.True(streamer.World.ReadTileKinds().Single(known => known.Kind == under).Walkable);
                }
                Assert.Equal(2, streamer.Level);
            }
        }

        internal static TilemapStreamer Streamer(string toml)
        {
            TilemapStreamer streamer = new GameObject("Tilemap").AddComponent<Tilemap>().Owner.AddComponent<TilemapStreamer>();
            (streamer.Config, streamer.Target, streamer.Radius) = (new DungeonConfig { Toml = toml }, new GameObject("Target").transform, 16);
            streamer.Art.Kinds = Enumerable.Range(1, 6).Select(kind => new KindArt { Kind = (byte)kind, Tile = new Tile() }).ToArray();
            return streamer;
        }

        private static Tilemap Map(TilemapStreamer streamer) => streamer.GetComponent<Tilemap>();

        internal static void Frames(TilemapStreamer streamer, int count)
        {
            for (int i = 0; i < count; i++)
            {
                streamer.Owner.Send("Update");
                streamer.Owner.Send("LateUpdate");
            }
        }

        private static void AssertShows(TilemapStreamer streamer, Area area)
        {
            Dictionary<(int X, int Y), TileBase> cells = Map(streamer).Cells;
            Assert.Equal(area.Width * area.Height, cells.Count);
            Assert.Same(
                area.Tiles().Select(tile => streamer.Art.Kinds[(int)streamer.World.GetTile(streamer.Level, tile) - 1].Tile),
                area.Tiles().Select(tile => cells[(tile.X, -1 - tile.Y)]));
        }
    }
}
