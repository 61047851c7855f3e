using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Everdelve.Tests
{
    internal static class LifetimeTests
    {
        public static void UseAfterDisposeThrows()
        {
            var config = new Config();
            var world = new World(config, 1);
            var tileset = new WfcTileset();
            var constraints = new WfcConstraints();
            using WfcRules rules = WfcRules.FromText("ab\nba\n", patternSize: 2);
            var plane = new WfcEndless(rules, 1);
            foreach (NativeObject each in new NativeObject[] { config, world, tileset, constraints, plane })
            {
                each.Dispose();
                each.Dispose();
            }
            // These take the freed slots.
            using World successor = World.FromToml(null, 2);
            Assert.Throws<ObjectDisposedException>("config", () => new World(config, 1).Dispose());
            Assert.Throws<ObjectDisposedException>("world", () => world.GetTile(0, default));
            Assert.Throws<ObjectDisposedException>("world", () => world.FindPath(default));
            Assert.Throws<ObjectDisposedException>("stale", () => tileset.AddTile("rock"));
            Assert.Throws<ObjectDisposedException>("stale", () => rules.Solve(new WfcQuery { Constraints = constraints }));
            Assert.Throws<ObjectDisposedException>("stale", () => plane.ReadTiles(new Area(0, 0, 1, 1), new ushort[1]));
            Assert.Equal(2ul, successor.Info.Seed);
        }

        public static void ADisposeDuringCallsLetsThemFinishAndStopsTheNext()
        {
            var area = new Area(0, 0, 300, 300);
            using World reference = World.FromToml(null, 1);
            uint expected = reference.GetChecksum(0, area);
            for (int round = 0; round < 10; round++)
            {
                World world = World.FromToml(null, 1);
                // With no cache every call generates, so the readers are nearly always inside the library.
                world.SetCacheLimit(0);
                using var reading = new CountdownEvent(3);
                Task[] readers = Enumerable.Range(0, 3).Select(_ => Task.Factory.StartNew(
                    () => Assert.Throws<ObjectDisposedException>("world", () =>
                    {
                        world.GetTile(0, default);
                        reading.Signal();
                        while (true)
                        {
                            Assert.Equal(expected, world.GetChecksum(0, area));
                        }
                    }),
                    TaskCreationOptions.LongRunning)).ToArray();
                reading.Wait();
                Parallel.Invoke(world.Dispose, world.Dispose);
                Task.WaitAll(readers);
            }
        }

        public static void ForgottenObjectsAreFinalised()
        {
            Library.DisposeAll();
            // On a thread of its own, because Mono takes whatever a live stack once held for a reference.
            var forgetful = new Thread(() => Assert.Equal(100, Enumerable.Range(0, 100).Select(_ => new Config()).ToArray().Length));
            forgetful.Start();
            forgetful.Join();
            bool Collected()
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return Library.LiveObjects == 0;
            }
            Assert.True(SpinWait.SpinUntil(Collected, TimeSpan.FromSeconds(20)));
        }

        public static void AFailedCreationLeavesNothing()
        {
            Library.DisposeAll();
            Assert.Throws<EverdelveException>("", () => World.FromToml("rooms = { min_size = 30, max_size = 8 }", 1));
            Assert.Throws<EverdelveException>("", () => WfcRules.FromToml("["));
            Assert.Equal(0, Library.LiveObjects);
        }

        public static void PerFrameCallsMakeNoGarbage()
        {
            using World world = World.FromToml(null, 1);
            var area = new Area(0, 0, 64, 64);
            Point start = world.GetStart(0)!.Value;
            long id = world.AddObject(0, ObjectKind.Item, start);
            (var tiles, var bytes, var field, var seen) = (new TileKind[4096], new byte[4096], new float[4096], new bool[4096]);
            (var rooms, var objects, var boxes) = (new ListBuffer<Room>(), new ListBuffer<WorldObject>(), new ListBuffer<Area>());
            (var outlines, var points, var kit) = (new ListBuffer<Outline>(), new ListBuffer<Point>(), new ListBuffer<Instance>());
            (var payload, var events, var results) = (new ListBuffer<byte>(), new ChunkEvent[4], new PathResult[2]);
            var agent = new Agent { Costs = new[] { new KindCost(TileKind.Door, 2) }, Blocked = new[] { new Point(-9, -9) } };
            var path = new PathQuery(0, start, world.ReadRooms(0, new Area(99, 99, 200, 200))[0].Centre) { Agent = agent };
            (PathQuery[] paths, Point[] sources) = (new[] { path, path }, new[] { start });

            Assert.True(Assert.Allocated(() => world.ReadRooms(0, area)) > 0, "the meter sees no allocation at all");
            Assert.NoGarbage(() =>
            {
                world.SetViewer(1, 0, start, radius: 40);
                world.Update(1);
                world.DrainEvents(events);
                world.SetTile(0, start, world.GetTile(0, start));
                world.ReadChunk(0, world.GetChunkAt(start), tiles);
                world.ReadTiles(0, area, tiles);
                world.WriteTiles(0, area, tiles);
                world.GetRoomAt(0, start);
                world.ReadRooms(0, area, rooms);
                world.ReadObjects(0, area, objects);
                world.MoveObject(0, id, world.FindObject(0, id)!.Value.Position, Direction.East);
                world.SetPayload(0, id, world.GetPayload(0, id, payload));
            });
            Assert.NoGarbage(() =>
            {
                world.ReadAutotiles(0, area, Layer.Walls, AutotileScheme.Blob, bytes);
                world.ReadVariants(0, area, 0, 4, bytes);
                world.ReadRectangles(0, area, Layer.Blocked, boxes);
                world.ReadOutlines(0, area, Layer.Blocked, OutlineEnds.Open, outlines, points);
                world.ReadInstances(0, area, Pieces.All, kit);
            });
            Assert.NoGarbage(() =>
            {
                foreach (Point point in world.FindPath(path, points).Points)
                {
                    world.GetLineOfSight(0, start, point);
                }
                world.FindPaths(paths, results, points);
                world.ReadDistanceField(new FieldQuery(0, area) { Agent = agent }, sources, field);
                world.FollowField(new FieldQuery(0, area), field, Heading.Towards, sources);
                world.ReadFieldOfView(0, start, 20, seen);
            });
        }
    }
}
