//! The bookkeeping of A*, whatever its nodes are: the open list, and the best cost of each tile.

use crate::grid::Point;
use crate::nav::agent::{DIAGONAL, STRAIGHT};
use crate::nav::queue::Queue;

/// A way to a position on the board. It is two words, so that it travels in registers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub cost: u64,
    /// From the lowest bits: x, y, the heading of the last step, and the link.
    packed: u64,
}

impl Node {
    /// `link` is whatever the search wants back: the node's parent, or its cell.
    #[inline(always)]
    pub fn new(at: Point, heading: usize, cost: u64, link: usize) -> Self {
        Self {
            cost,
            packed: ((link << 3 | heading) as u64 * (1 << 32))
                | u64::from((at.y << 16 | at.x) as u32),
        }
    }

    #[inline(always)]
    pub fn at(self) -> Point {
        Point::new((self.packed as u16).into(), ((self.packed >> 16) as u16).into())
    }

    #[inline(always)]
    pub fn heading(self) -> usize {
        (self.packed >> 32) as usize & 7
    }

    #[inline(always)]
    pub fn link(self) -> usize {
        (self.packed >> 35) as usize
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

    /// A number that is greater the lower the cost, and whose three low bits are clear.
    #[inline(always)]
    pub fn mark(&self, cost: u64) -> u64 {
        self.ceiling - (cost << 3)
    }

    /// Notes `node` if it is the cheapest way to `cell` so far, and says whether it was.
    #[inline(always)]
    pub fn improves(&mut self, cell: usize, node: Node) -> bool {
        let mark = self.mark(node.cost);
        if cell >= self.marks.len() {
            self.grow(cell);
        }
        let improves = mark > self.marks[cell];
        if improves {
            self.marks[cell] = mark | node.heading() as u64;
        }
        improves
    }

    #[cold]
    fn grow(&mut self, cell: usize) {
        self.marks.resize((cell | 4095) + 1, 0);
    }

    /// Takes some nodes that are still the best ways to their cells, which their links name.
    #[inline(always)]
    pub fn pop_batch<'a, const N: usize>(
        &mut self,
        batch: &'a mut [Node; N],
    ) -> Option<&'a [Node]> {
        let (marks, ceiling) = (&self.marks, self.ceiling);
        self.queue.pop_batch(batch, |node| marks[node.link()] & !7 == ceiling - (node.cost << 3))
    }

    /// Whether `node` is still the best way to `cell`.
    #[inline(always)]
    pub fn is_best(&self, cell: usize, node: Node) -> bool {
        self.marks[cell] & !7 == self.mark(node.cost)
    }
}
