using System;
using System.IO;
using System.Linq;

namespace Everdelve.Tests
{
    internal static class WorldTests
    {
        private static readonly Area Chunk = new(-64, 64, 64, 64);

        public static void APatchSparesTheLevelsThatWereChanged()
        {
            using World world = World.FromToml("preset = 'bsp'", 1);
            using var wider = new Config("preset = 'bsp'\nwidth = 90");
            world.SetTile(1, default, TileKind.Floor);
            Assert.Equal(2, world.Patch(wider));
            Assert.Equal((80, 90), (world.GetLevelBounds(1)!.Value.Width, world.GetLevelBounds(2)!.Value.Width));
            Assert.Equal(2, world.Patch(wider));
            using var caves = new Config("preset = 'cave'");
            Assert.Equal(5, world.Patch(caves, first: 5));
        }

        public static void AWorldDescribesItself()
        {
            using World world = World.FromToml("levels = 3\nchunk_size = 32", ulong.MaxValue);
            using Config config = world.CopyConfig();
            WorldInfo info = world.Info;
            Assert.Equal((ulong.MaxValue, 3, 32, true, 3L), (info.Seed, info.Levels, info.ChunkSize, info.Endless, config.GetInt("levels")));
            Assert.Equal(null, world.GetLevelBounds(0));
            Assert.Equal(new Point(-1, 2), world.GetChunkAt(new Point(-1, 64)));
            TileKindInfo wall = world.ReadTileKinds()[1];
            Assert.Equal((TileKind.Wall, false, true, Look.Wall), (wall.Kind, wall.Walkable, wall.Opaque, wall.Look));
            Assert.Equal("monster", world.ReadObjectKinds().Single(each => each.Kind == ObjectKind.Monster).Name);
        }

        public static void EveryWayToReadTilesAgrees()
        {
            using World world = World.FromToml(null, 1);
            var chunk = new TileKind[64 * 64];
            world.GenerateChunk(1, new Point(-1, 1));
            Assert.True(world.Memory.CacheBytes > 0);
            world.ReadChunk(1, new Point(-1, 1), chunk);
            world.SetCacheLimit(1 << 20);
            Assert.Equal(1ul << 20, world.Memory.CacheLimit);
            Assert.Same(chunk, world.ReadTiles(1, Chunk));
            Assert.True(Chunk.Tiles().All(tile => world.GetTile(1, tile) == chunk[Chunk.IndexOf(tile)]));

            var regions = new int[chunk.Length];
            Assert.Equal(world.ReadRegions(1, Chunk, regions), regions.Max());
            Assert.Same(chunk.Select(tile => tile is >= TileKind.Floor and <= TileKind.Door), regions.Select(region => region > 0));
        }

        public static void ASaveHoldsEditsObjectsAndTheGamesData()
        {
            using World world = World.FromToml("tiles = [{ kind = 16, name = 'ore' }]", 1);
            world.FillTiles(0, new Area(0, 0, 4, 1), TileKind.Room);
            world.SetTile(0, new Point(1, 0), (TileKind)16);
            world.WriteTiles(0, new Area(2, 0, 1, 1), stackalloc[] { TileKind.Door });
            long id = world.AddObject(0, ObjectKind.Item, new Point(1, 2), Direction.West, new byte[] { 7, 8 });
            byte[] data = Enumerable.Range(0, 100_000).Select(each => (byte)each).ToArray();
            world.SetGameData(data);

            string path = Path.Combine(Path.GetTempPath(), $"Höhle {Guid.NewGuid()}.save");
            world.SaveFile(path);
            using World fromFile = World.LoadFile(path), loaded = World.Load(File.ReadAllBytes(path));
            File.Delete(path);
            Assert.Same(world.Save(), fromFile.Save());
            Assert.Same(new[] { TileKind.Room, (TileKind)16, TileKind.Door, TileKind.Room }, loaded.ReadTiles(0, new Area(0, 0, 4, 1)));
            Assert.Equal(Direction.West, loaded.FindObject(0, id)?.Facing);
            Assert.Same(new byte[] { 7, 8 }, loaded.GetPayload(0, id));
            Assert.Same(data, loaded.GetGameData());
            Assert.Fails(Status.ErrorIo, "Höhle", () => World.LoadFile(path));
            Assert.Fails(Status.ErrorBadSave, "", () => World.Load(world.Save().AsSpan(..^1)));
        }

        public static void KindsCanBeAddedLater()
        {
            using World world = World.FromToml(null, 1);
            using var patch = new Config("tiles = [{ kind = 17, name = 'ice' }]");
            Assert.Fails(Status.ErrorArgument, "17", () => world.SetTile(0, default, (TileKind)17));
            world.AddKinds(patch);
            world.SetTile(0, default, (TileKind)17);
            Assert.Equal((TileKind)17, world.GetTile(0, default));
        }

        public static void ObjectsMoveAndGo()
        {
            using World world = World.FromToml("preset = 'blank'", 1);
            long id = world.AddObject(0, ObjectKind.Monster, new Point(3, 3));
            world.MoveObject(0, id, new Point(9, 4), Direction.South);
            world.SetPayload(0, id, new byte[Limits.MaxPayloadBytes]);
            WorldObject found = world.ReadObjects(0, new Area(9, 4, 1, 1)).Single();
            Assert.Equal((id, ObjectKind.Monster, Direction.South), (found.Id, found.Kind, found.Facing));
            Assert.Equal(Limits.MaxPayloadBytes, world.GetPayload(0, id).Count);
            world.RemoveObject(0, id);
            Assert.Equal(null, world.FindObject(0, id));
            Assert.Fails(Status.ErrorNotFound, "", () => world.RemoveObject(0, id));
        }

        public static void ObjectsMoveTogetherAndTheDigestSeesIt()
        {
            using World world = World.FromToml("preset = 'blank'", 1);
            Area area = world.GetLevelBounds(0)!.Value;
            long[] ids = { world.AddObject(0, ObjectKind.Item, new Point(2, 2), Direction.East), world.AddObject(0, ObjectKind.Item, new Point(3, 3)) };
            Point[] tiles = { new(5, 6), new(7, 8) };
            ulong before = world.GetDigest(0, area);
            Assert.Fails(Status.ErrorArgument, "position", () => world.MoveObjects(0, ids, tiles.AsSpan(1)));
            Assert.Fails(Status.ErrorArgument, "facing", () => world.MoveObjects(0, ids, tiles, new[] { Direction.West }));
            Assert.Fails(Status.ErrorNotFound, "move 1", () => world.MoveObjects(0, new[] { ids[0], 999 }, tiles));
            Assert.Equal(before, world.GetDigest(0, area));

            Assert.NoGarbage(() => world.MoveObjects(0, ids, tiles));
            Assert.True(world.GetDigest(0, area) != before);
            Assert.Equal(Direction.East, world.FindObject(0, ids[0])?.Facing);
            world.MoveObjects(0, ids, tiles, new[] { Direction.South, Direction.West });
            Assert.Equal((tiles[1], Direction.West), (world.FindObject(0, ids[1])?.Position, world.FindObject(0, ids[1])?.Facing));
        }

        public static void SpawnsWithoutTheirPlaceAreCounted()
        {
            using World world = World.FromToml("preset = 'cave'\nspawns = [{ name = 'item', min = 2, max = 2, place = 'rooms' }]", 1);
            Fallbacks fallbacks = world.GetFallbacks(0);
            Assert.Equal((2, 0, 0), (fallbacks.Place, fallbacks.Spacing, fallbacks.SafeRadius));
        }

        public static void RoomsStairsAndTheGraphFitTheTiles()
        {
            using World world = World.FromToml("preset = 'bsp'\nrooms.walls = true", 3);
            Area bounds = world.GetLevelBounds(0)!.Value;
            ArraySegment<Room> rooms = world.ReadRooms(0, bounds);
            Assert.True(rooms.Count > 1 && rooms.All(room => world.GetRoomAt(0, room.Centre)?.Id == room.Id));
            Assert.Equal(null, world.GetRoomAt(0, new Point(0, 0)));
            Door door = world.ReadDoors(0, rooms[0].Id)[0];
            Assert.Equal(TileKind.Door, world.GetTile(0, new Point(door.Bounds.X, door.Bounds.Y)));
            Assert.Equal(rooms.Count, world.ReadBspNodes(0, default).Count(node => node.Leaf && node.Room != 0));

            ArraySegment<long> main = world.ReadMainPath(0);
            Assert.True(world.GetRoomNode(0, main[0]).Flags.HasFlag(RoomRoles.Start | RoomRoles.MainPath));
            Assert.True(world.ReadRoomNeighbours(0, main[0]).Contains(main[1]));

            ArraySegment<WorldObject> objects = world.ReadObjects(0, bounds);
            Arrival? arrival = world.GetStairsDestination(0, objects.First(each => each.Kind == ObjectKind.Exit).Id);
            Assert.Equal((1, world.GetStart(1)), (arrival?.Level, arrival?.Position));
            Assert.Equal(null, world.GetStairsDestination(0, objects.First(each => each.Kind == ObjectKind.Entrance).Id));
            Assert.Equal((true, rooms.Count), (world.Validate(0, bounds).Connected, world.Validate(0, bounds).Rooms));
            Assert.Equal((1f, bounds.Width * bounds.Height), (world.GetReport(0, bounds).ReachableShare, world.GetReport(0, bounds).Tiles));
        }

        public static void PortalsAndCellsAreListed()
        {
            using World endless = World.FromToml(null, 1), walker = World.FromToml("preset = 'walker'", 1);
            ArraySegment<Portal> portals = endless.ReadPortals(0, new Point(-1, 1));
            Assert.True(portals.Count > 0 && portals.All(portal => portal.Bounds.Tiles().All(Chunk.Contains)));
            ArraySegment<Cell> cells = walker.ReadCells(0);
            Assert.True(cells.Any(cell => cell.Kind == CellKind.Hub));
            Assert.True(cells.All(cell => cell.Doors.HasFlag(Sides.East) == cells.Any(
                next => next.Position == new Point(cell.Position.X + 1, cell.Position.Y) && next.Doors.HasFlag(Sides.West))));
        }

        public static void ChunksEnterChangeAndLeave()
        {
            using World world = World.FromToml(null, 1);
            var events = new ChunkEvent[8];
            world.SetViewer(5, 2, default, radius: 8, margin: 0);
            Assert.Equal((false, true), (world.Update(1), world.Update(3)));
            Assert.Equal((4, 0, 4), (world.CountEvents(), world.DrainEvents(default), world.DrainEvents(events)));
            Assert.Equal((EventKind.Entered, 2, new Area(0, 0, 64, 64)), (events[0].Kind, events[0].Level, events[0].Area));

            world.AddObject(2, ObjectKind.Item, new Point(9, 9));
            Assert.Equal((1, EventKind.Changed, Changes.Objects), (world.DrainEvents(events), events[0].Kind, events[0].Changes));
            world.RemoveViewer(5);
            world.Update(0);
            Assert.Equal((4, EventKind.Left), (world.DrainEvents(events), events[3].Kind));
        }

        public static void BadArgumentsAreErrors()
        {
            using World world = World.FromToml(null, 1);
            Assert.Fails(Status.ErrorArgument, "level", () => world.GetTile(-1, default));
            Assert.Fails(Status.ErrorArgument, "level", () => world.FindObject(-1, 1));
            Assert.Fails(Status.ErrorBuffer, "4096", () => world.ReadTiles(0, Chunk, new TileKind[4095]));
            Assert.Fails(Status.ErrorArgument, "", () => world.ReadTiles(0, new Area(0, 0, -1, 5)));
            Assert.Fails(Status.ErrorLimit, "", () => world.ReadTiles(0, new Area(0, 0, 1 << 20, 1 << 20)));
            Assert.Fails(Status.ErrorArgument, "budget", () => world.Update(-1));
            Assert.Throws<EverdelveException>("", () => world.ReadTiles(0, Chunk, default));
            Assert.Throws<ArgumentNullException>("config", () => new World(null!, 1).Dispose());
        }
    }
}
