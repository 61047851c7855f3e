//! The tiles of a site that objects have taken, and those that are left.

use super::blocker::Blocker;
use super::places::Places;
use crate::config::RoleId;
use crate::generate::steps::Site;
use crate::grid::{BitGrid, Direction, Point, Rect};
use crate::level::{Contents, Terrain};

/// The tiles that an object covers, and the way that it looks. Its position is their corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub tiles: Rect,
    pub facing: Direction,
}

impl Spot {
    /// The row of tiles beside it, after some clockwise quarter turns from its front.
    pub fn beside(self, quarters: u32) -> Rect {
        let moved = self.tiles.moved(self.facing.turned(quarters).offset());
        match self.facing.turned(quarters) {
            Direction::North => Rect { height: 1, ..moved },
            Direction::East => Rect { x: self.tiles.right(), width: 1, ..moved },
            Direction::South => Rect { y: self.tiles.bottom(), height: 1, ..moved },
            Direction::West => Rect { width: 1, ..moved },
        }
    }

    pub fn front(self) -> Rect {
        self.beside(0)
    }

    pub fn back(self) -> Rect {
        self.beside(2)
    }
}

/// A site that is being given objects. Positions count from its corner.
pub(super) struct Occupancy<'a> {
    pub site: &'a Site,
    pub terrain: &'a mut Terrain,
    pub contents: &'a Contents,
    pub starts: &'a [Point],
    /// For each room, if any row asks.
    pub roles: Vec<RoleId>,
    pub vacant: &'a mut BitGrid,
    /// The vacant tiles that no plain row's `min` needs. A chunk has no such count: it takes what it
    /// has space for.
    pub spare: Option<u64>,
    /// If any row has solid props.
    pub blocker: Option<Blocker>,
}

impl Occupancy<'_> {
    pub fn places(&self) -> Places<'_> {
        let Self { site, contents, starts, .. } = *self;
        Places { site, terrain: self.terrain, contents, starts }
    }

    /// Takes `tiles` from the spare ones, if there are so many.
    pub fn spend(&mut self, tiles: u64) -> bool {
        let is_enough = self.spare.is_none_or(|spare| spare >= tiles);
        self.spare = self.spare.map(|spare| if is_enough { spare - tiles } else { spare });
        is_enough
    }

    /// No later object stands on `spot`, and no later prop blocks the tiles that it faces.
    #[inline]
    pub fn occupy(&mut self, spot: Spot) {
        self.vacant.clear(spot.tiles);
        if let Some(blocker) = &mut self.blocker {
            blocker.kept.fill(spot.tiles.hull(spot.front()));
        }
    }
}
