//! The bookkeeping of A*, whatever its nodes are: the open list, and the best cost of each tile.

use crate::grid::Point;
use crate::nav::agent::{DIAGONAL, STRAIGHT};
use crate::nav::queue::Queue;

/// The pages' worth of marks that outlive a query, at 32 KB each.
const KEPT_PAGES: usize = 1024;

/// A way to a position on the board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub cost: u64,
    /// The visit that this way continues, for searches that keep a trail.
    pub parent: u32,
    pub x: u16,
    pub y: u16,
    /// The board's number for the position, above three bits for the last step.
    pub cell_and_heading: u32,
}

impl Node {
    #[inline(always)]
    pub fn new(at: Point, cell: usize, heading: usize, cost: u64, parent: u32) -> Self {
        let cell_and_heading = (cell << 3 | heading) as u32;
        Self { cost, parent, x: at.x as u16, y: at.y as u16, cell_and_heading }
    }

    #[inline(always)]
    pub fn at(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        self.cell_and_heading as usize >> 3
    }

    #[inline(always)]
    pub fn heading(self) -> usize {
        self.cell_and_heading as usize & 7
    }
}

#[derive(Debug, Default)]
pub(super) struct Frontier {
    pub queue: Queue<Node>,
    /// For each cell, [`Self::mark`] of its best cost plus the heading of that way.
    pub marks: Vec<u64>,
    /// Each search counts down from higher than the last, so old marks lose without being cleared.
    ceiling: u64,
}

impl Frontier {
    /// Starts a search whose tiles cost from `least` to `most`, with keys from `first_key` up.
    #[inline]
    pub fn reset(&mut self, first_key: u64, least: u64, most: u64) {
        // No shortest path has more steps than the largest level has tiles.
        let span = (DIAGONAL * most) << (27 + 3);
        self.ceiling = self.ceiling.checked_add(span).unwrap_or_else(|| {
            self.marks.fill(0);
            span
        });
        self.queue.reset(first_key, STRAIGHT * least / 4);
    }

    /// Gives back the memory of an unusually wide search.
    #[inline]
    pub fn trim(&mut self) {
        if self.marks.len() > KEPT_PAGES << 12 {
            *self = Self::default();
        }
    }

    /// A number that is greater the lower the cost, and whose three low bits are clear.
    #[inline(always)]
    pub fn mark(&self, cost: u64) -> u64 {
        self.ceiling - (cost << 3)
    }

    /// Notes `node` if it is the cheapest way to its cell so far, and says whether it was.
    #[inline(always)]
    pub fn improves(&mut self, node: Node) -> bool {
        let mark = self.mark(node.cost);
        if node.cell() >= self.marks.len() {
            self.grow(node.cell());
        }
        let best = &mut self.marks[node.cell()];
        let improves = mark > *best;
        if improves {
            *best = mark | node.heading() as u64;
        }
        improves
    }

    #[cold]
    fn grow(&mut self, cell: usize) {
        self.marks.resize((cell | 4095) + 1, 0);
    }

    /// Takes the next node that is still the best way to its cell.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Node> {
        loop {
            let node = self.queue.pop()?;
            if self.marks[node.cell()] & !7 == self.mark(node.cost) {
                return Some(node);
            }
        }
    }
}
