//! Rooms, and how a level is put together.

use everdelve::Room;
use everdelve::ffi::{EvdBspNode, EvdCell, EvdRoomNode};
use godot::prelude::*;

use super::EverdelveWorld;
use crate::convert::{Records, chunk_pos, point, rect};
use crate::failure::answer;

fn room(room: Room) -> VarDictionary {
    record!(&room => id, bounds; centre: room.centre())
}

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Lists the rooms whose floor overlaps an area: `id`, `bounds` (the floor) and `centre`.
    #[func]
    fn read_rooms(&self, level: i64, area: Rect2i) -> Records {
        answer(|| Ok(self.world.rooms(int!(level), rect(area))?.into_iter().map(room).collect()))
    }

    /// The room whose floor holds a tile, or an empty dictionary.
    #[func]
    fn get_room_at(&self, level: i64, tile: Vector2i) -> VarDictionary {
        answer(|| Ok(self.world.room_at(int!(level), point(tile))?.map(room).unwrap_or_default()))
    }

    /// Lists a room's doors: `bounds`, and the `side` of the room that each is on.
    #[func]
    fn read_doors(&self, level: i64, room: i64) -> Records {
        answer(|| {
            let doors = self.world.doors(int!(level), room)?;
            Ok(doors.iter().map(|door| record!(door => bounds, side)).collect())
        })
    }

    /// Lists an endless chunk's passages to its neighbours: `bounds` and `side`.
    #[func]
    fn read_portals(&self, level: i64, chunk: Vector2i) -> Records {
        answer(|| {
            let portals = self.world.portals(int!(level), chunk_pos(chunk))?;
            Ok(portals.iter().map(|portal| record!(portal => bounds, side)).collect())
        })
    }

    /// Lists a chunk's BSP tree, depth first: `bounds`, `room` (or 0), `parent` (an index, or -1),
    /// `depth` and `leaf`.
    #[func]
    fn read_bsp_nodes(&self, level: i64, chunk: Vector2i) -> Records {
        let describe =
            |it: EvdBspNode| record!(&it => bounds, room, parent, depth; leaf: it.leaf != 0);
        answer(|| {
            let nodes = self.world.bsp_nodes(int!(level), chunk_pos(chunk))?;
            Ok(nodes.into_iter().map(|node| describe(node.into())).collect())
        })
    }

    /// A room's place in a bounded level: its `distance` in steps and `depth` in rooms from the
    /// entrance (or -1), and `flags` from `Everdelve.ROOM_*`.
    #[func]
    fn get_room_node(&self, level: i64, room: i64) -> VarDictionary {
        answer(|| {
            let node = EvdRoomNode::from(self.world.room_node(int!(level), room)?);
            Ok(record!(node => distance, depth, flags))
        })
    }

    /// The ids of the rooms of a bounded level that `room` reaches without passing through another.
    #[func]
    fn read_room_neighbours(&self, level: i64, room: i64) -> PackedInt64Array {
        answer(|| Ok(self.world.room_neighbours(int!(level), room)?.into()))
    }

    /// The ids of the rooms on a bounded level's main path, from the entrance's to the exit's.
    #[func]
    fn read_main_path(&self, level: i64) -> PackedInt64Array {
        answer(|| Ok(self.world.main_path(int!(level))?.into()))
    }

    /// Lists a `walker` level's cells: `position`, `bounds`, `room` (or 0), `kind`, `doors` (a bit
    /// for each direction), and the kit piece's `shape` and clockwise `turns`.
    #[func]
    fn read_cells(&self, level: i64) -> Records {
        let describe = |cell: everdelve::Cell| {
            let position = cell.position;
            record!(EvdCell::from(cell) => bounds, room, kind, doors, shape, turns; position: position)
        };
        answer(|| Ok(self.world.cells(int!(level))?.into_iter().map(describe).collect()))
    }
}
