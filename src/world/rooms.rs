//! Rooms, doors, portals and BSP nodes. They describe the level as it was generated.

use super::World;
use crate::generate::{BspNode, Door, Portal, Room};
use crate::grid::{ChunkPos, Point, Rect};
use crate::{Error, Result};

impl World {
    /// The rooms whose floor overlaps `area`.
    pub fn rooms(&self, level: i32, area: Rect) -> Result<Vec<Room>> {
        let area = area.checked()?;
        self.view(level, |view| {
            let rooms = view.contents_in(area).flat_map(|contents| &contents.rooms);
            Ok(rooms.filter(|room| room.bounds.overlaps(area)).copied().collect())
        })
    }

    /// The room whose floor holds `tile`.
    pub fn room_at(&self, level: i32, tile: Point) -> Result<Option<Room>> {
        let chunk = self.chunk_of(tile)?;
        self.view(level, |view| {
            Ok(view.contents(chunk).rooms.iter().find(|room| room.bounds.contains(tile)).copied())
        })
    }

    /// The doors of a room.
    pub fn doors(&self, level: i32, room: i64) -> Result<Vec<Door>> {
        self.view(level, |view| {
            let contents = view.contents_with(room).filter(|own| own.room_index(room).is_some());
            Ok(contents.ok_or_else(|| no_such_room(level, room))?.doors_of(room).to_vec())
        })
    }

    /// The portals of a chunk, clockwise from north. A bounded level has none.
    pub fn portals(&self, level: i32, chunk: ChunkPos) -> Result<Vec<Portal>> {
        let chunk = chunk.checked(self.chunk_size)?;
        self.view(level, |view| Ok(view.contents(chunk).portals.clone()))
    }

    /// The BSP tree of an endless chunk, or of a whole bounded level.
    pub fn bsp_nodes(&self, level: i32, chunk: ChunkPos) -> Result<Vec<BspNode>> {
        let chunk = chunk.checked(self.chunk_size)?;
        self.view(level, |view| Ok(view.contents(chunk).nodes.clone()))
    }
}

pub(super) fn no_such_room(level: i32, room: i64) -> Error {
    error!(NotFound, "level {level} has no room with id {room}")
}
