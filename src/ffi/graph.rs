//! A bounded level's room graph and cells. They describe the level as it was generated.

use super::pointers::{OutputList, output};
use super::status::{EvdStatus, guard};
use super::types::{EvdPoint, EvdRect};
use super::world::EvdWorld;
use crate::{Cell, RoomNode};

/// Room flag: it holds the entrance.
pub const EVD_ROOM_START: u32 = 1;
/// Room flag: it holds the exit.
pub const EVD_ROOM_EXIT: u32 = 2;
/// Room flag: it lies on the main path, one shortest walk from the entrance to the exit.
pub const EVD_ROOM_MAIN_PATH: u32 = 4;
/// Room flag: it has one door and no stairs.
pub const EVD_ROOM_DEAD_END: u32 = 8;

/// Cell kind: the room that the branches leave from.
pub const EVD_CELL_HUB: u32 = 0;
/// Cell kind: a room with one door.
pub const EVD_CELL_ROOM: u32 = 1;
/// Cell kind: a piece of corridor.
pub const EVD_CELL_CORRIDOR: u32 = 2;

/// Kit piece: before any turn, open to the north.
pub const EVD_SHAPE_END: u32 = 0;
/// Kit piece: before any turn, open to the north and south.
pub const EVD_SHAPE_STRAIGHT: u32 = 1;
/// Kit piece: before any turn, open to the north and east.
pub const EVD_SHAPE_CORNER: u32 = 2;
/// Kit piece: before any turn, open to the north, east and south.
pub const EVD_SHAPE_TEE: u32 = 3;
/// Kit piece: open on all four sides.
pub const EVD_SHAPE_CROSS: u32 = 4;

/// A room's place in a bounded level.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdRoomNode {
    /// The steps from the entrance to the nearest tile of its floor, or -1 without an entrance.
    pub distance: i32,
    /// The fewest moves from neighbour to neighbour from the entrance's room, or -1 without one.
    pub depth: i32,
    /// EVD_ROOM_START and so on, combined.
    pub flags: u32,
}

/// One square of a `walker` level's grid.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdCell {
    /// The room id of a hub or a room, or 0.
    pub room: i64,
    /// Its column and row in the grid.
    pub position: EvdPoint,
    /// Its tiles, walls included.
    pub bounds: EvdRect,
    /// EVD_CELL_HUB, EVD_CELL_ROOM or EVD_CELL_CORRIDOR.
    pub kind: u32,
    /// Its openings: bit `1 << EVD_NORTH` and so on. Neighbours always agree.
    pub doors: u32,
    /// The kit piece with those openings: EVD_SHAPE_END and so on.
    pub shape: u32,
    /// The clockwise quarter turns, 0 to 3, that fit the piece, about the cell's middle.
    pub turns: u32,
}

impl From<RoomNode> for EvdRoomNode {
    fn from(node: RoomNode) -> Self {
        let count = |count: Option<u32>| count.map_or(-1, |count| count as i32);
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        Self {
            distance: count(node.distance),
            depth: count(node.depth),
            flags: flag(node.is_start, EVD_ROOM_START)
                | flag(node.is_exit, EVD_ROOM_EXIT)
                | flag(node.is_on_main_path, EVD_ROOM_MAIN_PATH)
                | flag(node.is_dead_end, EVD_ROOM_DEAD_END),
        }
    }
}

impl From<Cell> for EvdCell {
    fn from(cell: Cell) -> Self {
        let (shape, turns) = cell.piece();
        Self {
            room: cell.room.unwrap_or(0),
            position: cell.position.into(),
            bounds: cell.bounds.into(),
            kind: cell.kind as u32,
            doors: cell.doors.into(),
            shape: shape as u32,
            turns,
        }
    }
}

/// Gives the place of the room with id `room` in a bounded level, as it was generated. An endless
/// level has no room graph, so there this and the next two calls are EVD_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_room_node(
    world: EvdWorld,
    level: i32,
    room: i64,
    node: *mut EvdRoomNode,
) -> EvdStatus {
    guard(|| {
        unsafe { output(node, "node") }?.write(world.get()?.room_node(level, room)?.into());
        Ok(())
    })
}

/// Lists the ids of the rooms of a bounded level that `room` reaches without passing through
/// another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_room_neighbours(
    world: EvdWorld,
    level: i32,
    room: i64,
    rooms: *mut i64,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(rooms, capacity, count, "rooms") }?;
        out.write(world.get()?.room_neighbours(level, room)?.into_iter())
    })
}

/// Lists the ids of the rooms on a bounded level's main path, from the entrance's to the exit's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_main_path(
    world: EvdWorld,
    level: i32,
    rooms: *mut i64,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(rooms, capacity, count, "rooms") }?;
        out.write(world.get()?.main_path(level)?.into_iter())
    })
}

/// Lists the cells of a `walker` level, row by row. Other levels have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_cells(
    world: EvdWorld,
    level: i32,
    cells: *mut EvdCell,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(cells, capacity, count, "cells") }?;
        out.write(world.get()?.cells(level)?.into_iter())
    })
}
