//! The records of a level's shut doors and keys.

use crate::Result;
use crate::config::{Barrier, LockName};
use crate::grid::{BitGrid, Direction, Point, Rect, Tile};

/// The most locked doors, secret doors and shortcuts of one level.
pub const MAX_LOCKS: usize = 256;
/// The most doors of one level whose keys are spent. Every set of them that can be opened is tried.
pub const MAX_CONSUMED_LOCKS: usize = 16;

/// A door that was generated shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    pub id: i64,
    pub door: Rect,
    /// The id of the room whose wall it is in.
    pub room: i64,
    /// The side of that room that it is on. A shortcut opens from outside the room.
    pub side: Direction,
    pub barrier: Barrier,
    pub is_consumed: bool,
    /// The kind of its tiles while it is shut.
    pub tile: Tile,
}

impl Lock {
    pub fn rule(&self) -> Rule {
        Rule { barrier: self.barrier, is_consumed: self.is_consumed }
    }

    /// A tile of `open` before its door, outside its room.
    pub fn outer_sill(&self, open: &BitGrid) -> Point {
        self.sill(self.side, open)
    }

    /// A tile of `open` behind its door, within its room.
    pub fn inner_sill(&self, open: &BitGrid) -> Point {
        self.sill(self.side.opposite(), open)
    }

    fn sill(&self, side: Direction, open: &BitGrid) -> Point {
        let beside = self.door.moved(side.offset());
        beside.points().find(|&at| open.get(at)).unwrap_or(beside.origin())
    }
}

/// What opens a door.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub barrier: Barrier,
    pub is_consumed: bool,
}

impl Rule {
    pub fn check_limits(doors: impl Iterator<Item = Self>) -> Result<()> {
        let (all, consumed) = doors.fold((0, 0), |(all, consumed), door| {
            (all + 1, consumed + usize::from(door.is_consumed))
        });
        ensure!(
            all <= MAX_LOCKS,
            Limit,
            "it has {all} locked doors, secret doors and shortcuts, and the limit is {MAX_LOCKS}"
        );
        ensure!(
            consumed <= MAX_CONSUMED_LOCKS,
            Limit,
            "it has {consumed} doors whose keys are `consumed`, and the limit is {MAX_CONSUMED_LOCKS}"
        );
        Ok(())
    }
}

/// An object that was generated as a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyRecord {
    pub object: i64,
    pub lock: LockName,
}
