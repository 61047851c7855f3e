#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    public sealed unsafe partial class World
    {
        /// <summary>The extent of a bounded level, or null if it is endless.</summary>
        public Area? GetLevelBounds(int level)
        {
            Area bounds;
            return Check(evd_world_get_level_bounds(Handle, level, &bounds)) == Status.Ok ? bounds : null;
        }

        /// <summary>Where a player who does not come by the stairs should appear, or null if nothing is walkable.</summary>
        public Point? GetStart(int level)
        {
            Point start;
            return Check(evd_world_get_start(Handle, level, &start)) == Status.Ok ? start : null;
        }

        /// <summary>Where the entrance or exit with this id leads, or null if nowhere.</summary>
        public Arrival? GetStairsDestination(int level, long stairs)
        {
            Arrival arrival;
            return Check(evd_world_get_stairs_destination(Handle, level, stairs, &arrival)) == Status.Ok ? arrival : null;
        }

        /// <summary>The room whose floor holds a tile, or null.</summary>
        public Room? GetRoomAt(int level, Point position)
        {
            Room room;
            return Check(evd_world_get_room_at(Handle, level, position.X, position.Y, &room)) == Status.Ok ? room : null;
        }

        /// <summary>Lists the rooms whose floor overlaps an area.</summary>
        public ArraySegment<Room> ReadRooms(int level, Area area, ListBuffer<Room>? buffer = null) =>
            List(buffer, (Handle, level, area), static (a, items, capacity, count) =>
                evd_world_read_rooms(a.Handle, a.level, &a.area, items, capacity, count));

        /// <summary>Lists the doors of the room with this id.</summary>
        public ArraySegment<Door> ReadDoors(int level, long room, ListBuffer<Door>? buffer = null) =>
            List(buffer, (Handle, level, room), static (a, items, capacity, count) =>
                evd_world_read_doors(a.Handle, a.level, a.room, items, capacity, count));

        /// <summary>Lists the portals of a chunk, clockwise from north. A bounded level has none.</summary>
        public ArraySegment<Portal> ReadPortals(int level, Point chunk, ListBuffer<Portal>? buffer = null) =>
            List(buffer, (Handle, level, chunk), static (a, items, capacity, count) =>
                evd_world_read_portals(a.Handle, a.level, a.chunk.X, a.chunk.Y, items, capacity, count));

        /// <summary>Lists the BSP tree of a chunk, or of a whole bounded level, depth first from the root.</summary>
        public ArraySegment<BspNode> ReadBspNodes(int level, Point chunk, ListBuffer<BspNode>? buffer = null) =>
            List(buffer, (Handle, level, chunk), static (a, items, capacity, count) =>
                evd_world_read_bsp_nodes(a.Handle, a.level, a.chunk.X, a.chunk.Y, items, capacity, count));

        /// <summary>The place of the room with this id in a bounded level.</summary>
        public RoomNode GetRoomNode(int level, long room)
        {
            RoomNode node;
            Check(evd_world_get_room_node(Handle, level, room, &node));
            return node;
        }

        /// <summary>Lists the ids of the rooms of a bounded level that a room reaches without passing through another.</summary>
        public ArraySegment<long> ReadRoomNeighbours(int level, long room, ListBuffer<long>? buffer = null) =>
            List(buffer, (Handle, level, room), static (a, items, capacity, count) =>
                evd_world_read_room_neighbours(a.Handle, a.level, a.room, items, capacity, count));

        /// <summary>Lists the ids of the rooms on a bounded level's main path, from the entrance's to the exit's.</summary>
        public ArraySegment<long> ReadMainPath(int level, ListBuffer<long>? buffer = null) =>
            List(buffer, (Handle, level), static (a, items, capacity, count) =>
                evd_world_read_main_path(a.Handle, a.level, items, capacity, count));

        /// <summary>Lists the cells of a <c>walker</c> level, row by row. Other levels have none.</summary>
        public ArraySegment<Cell> ReadCells(int level, ListBuffer<Cell>? buffer = null) =>
            List(buffer, (Handle, level), static (a, items, capacity, count) =>
                evd_world_read_cells(a.Handle, a.level, items, capacity, count));

        /// <summary>Checks that the rooms, portals and objects in an area reach each other, as they are now.</summary>
        public Validation Validate(int level, Area area)
        {
            Validation validation;
            Check(evd_world_validate(Handle, level, &area, &validation));
            return validation;
        }

        /// <summary>Measures how an area plays, as it is now.</summary>
        public Report GetReport(int level, Area area)
        {
            Report report;
            Check(evd_world_get_report(Handle, level, &area, &report));
            return report;
        }

        /// <summary>Counts what had to fall back when a level was generated. An endless level has none.</summary>
        public Fallbacks GetFallbacks(int level)
        {
            Fallbacks fallbacks;
            Check(evd_world_get_fallbacks(Handle, level, &fallbacks));
            return fallbacks;
        }
    }
}
