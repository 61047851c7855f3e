//! Lays the tiles of one feature on one site.
//!
//! An unwalkable feature grows into its shape by breadth-first search, a tile at a time, and only
//! where the [`Blocker`] allows. Where two fronts meet, a way between them is left.

use std::collections::VecDeque;

use super::table::Feature;
use crate::generate::steps::populate::Blocker;
use crate::grid::morphology::dilate;
use crate::grid::{BitGrid, Direction, Flood, Patch, Point, Rect};
use crate::heap::Reserve;

/// Floor of fewer tiles than this, which a shape would cut off, joins the shape. It is worth no bridge.
const ISLET: u32 = 16;

/// Where an unwalkable shape starts to grow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    /// One tile of each part, which keeps the part whole.
    Outwards,
    /// Every wall that it touches, so that the ways across it lie midway.
    FromWalls,
}

/// One feature in the making. Positions count from the site's corner.
pub(super) struct Canvas<'a> {
    pub feature: &'a Feature,
    pub blocker: &'a Blocker,
    /// The site's walkable tiles.
    pub open: &'a mut BitGrid,
    /// The tiles that it may still take.
    pub free: BitGrid,
    /// The tiles that it has taken.
    pub laid: BitGrid,
}

impl Canvas<'_> {
    /// Takes `area`, if it may.
    pub fn lay(&mut self, area: Rect) -> bool {
        let is_walkable = self.feature.is_walkable;
        if !(self.free.all_in(area) && (is_walkable || self.blocker.allows(self.open, area))) {
            return false;
        }
        self.free.clear(area);
        self.laid.fill(area);
        if !is_walkable {
            self.open.clear(area);
        }
        true
    }

    /// Takes `area` if it may, and if all the tiles round it are walkable.
    pub fn lay_apart(&mut self, area: Rect) {
        if self.open.all_in(area.grown(1)) {
            self.lay(area);
        }
    }

    /// Takes as much of `shape` as it may.
    pub fn fill(&mut self, shape: &BitGrid, growth: Growth) {
        let mut wanted = shape.clone();
        wanted.combine(&self.free, |shape, free| shape & free);
        if self.feature.is_walkable {
            return self.laid.combine(&wanted, |laid, wanted| laid | wanted);
        }
        self.add_islets(&mut wanted);
        let mut queue = VecDeque::new();
        if growth == Growth::FromWalls {
            let (mut walls, mut banks) = (self.open.clone(), self.open.clone());
            walls.invert();
            dilate(&walls, &mut banks);
            banks.combine(&wanted, |banks, wanted| banks & wanted);
            queue.checked_reserve(banks.count() as usize);
            queue.extend(banks.points());
            self.spread(&mut queue, &wanted);
        }
        for seed in wanted.points() {
            queue.push_back(seed);
            self.spread(&mut queue, &wanted);
        }
    }

    /// A tile that is refused is tried again whenever a neighbour is taken.
    fn spread(&mut self, queue: &mut VecDeque<Point>, wanted: &BitGrid) {
        while let Some(at) = queue.pop_front() {
            if self.free.get(at) && self.lay(Rect::square(at, 1)) {
                let neighbours = Direction::ALL.into_iter().map(|side| at.step(side));
                queue.checked_reserve(4);
                queue.extend(neighbours.filter(|&next| wanted.get(next) && self.free.get(next)));
            }
        }
    }

    fn add_islets(&self, wanted: &mut BitGrid) {
        let (mut rest, mut shore) = (self.open.clone(), self.open.clone());
        rest.combine(wanted, |open, wanted| open & !wanted);
        dilate(wanted, &mut shore);
        Flood::default().regions(&rest, |_, patches| {
            let meets = |grid: &BitGrid, flip: u64| {
                patches.iter().any(|patch| patch.bits & (grid.words()[patch.word] ^ flip) != 0)
            };
            if Patch::count(patches) < ISLET && meets(&shore, 0) && !meets(&self.free, !0) {
                patches.iter().for_each(|patch| wanted.words_mut()[patch.word] |= patch.bits);
            }
        });
    }
}
