//! The rooms that are shut for a fight, and what their doors were before.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::{Point, Tile};
use crate::heap;

/// More than a tree here can grow by for one entry.
const BYTES_EACH: usize = 64;

#[derive(Debug, Default)]
pub(in crate::world) struct Fights {
    /// By level and id.
    rooms: BTreeSet<(i32, i64)>,
    /// By level, row and column.
    covered: BTreeMap<(i32, i32, i32), Tile>,
}

impl Fights {
    /// Finds the memory for a room with this many tiles of door.
    pub(in crate::world) fn make_room(tiles: usize) {
        heap::claim((tiles + 1) * BYTES_EACH);
    }

    pub(in crate::world) fn is_empty(&self) -> bool {
        self.rooms.is_empty() && self.covered.is_empty()
    }

    pub(in crate::world) fn bytes(&self) -> usize {
        (self.rooms.len() + self.covered.len()) * BYTES_EACH / 2
    }

    pub(in crate::world) fn is_shut(&self, level: i32, room: i64) -> bool {
        self.rooms.contains(&(level, room))
    }

    pub(in crate::world) fn set_shut(&mut self, level: i32, room: i64, is_shut: bool) {
        _ = if is_shut {
            self.rooms.insert((level, room))
        } else {
            self.rooms.remove(&(level, room))
        };
    }

    /// The kind that a tile had before a fight shut it.
    pub(in crate::world) fn kind_under(&self, level: i32, at: Point) -> Option<Tile> {
        self.covered.get(&(level, at.y, at.x)).copied()
    }

    pub(in crate::world) fn set_kind_under(&mut self, level: i32, at: Point, kind: Option<Tile>) {
        match kind {
            Some(kind) => self.covered.insert((level, at.y, at.x), kind),
            None => self.covered.remove(&(level, at.y, at.x)),
        };
    }

    /// Each with its level, in order.
    pub(in crate::world) fn rooms(&self) -> impl Iterator<Item = (i32, i64)> {
        self.rooms.iter().copied()
    }

    /// Each with its level and its earlier kind, in order.
    pub(in crate::world) fn tiles(&self) -> impl Iterator<Item = (i32, (Point, Tile))> {
        self.covered.iter().map(|(&(level, y, x), &kind)| (level, (Point::new(x, y), kind)))
    }
}
