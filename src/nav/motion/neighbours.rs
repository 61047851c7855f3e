//! A spatial hash for a crowd: a square of cells that wraps round, with a linked list in each. Its
//! memory follows the number of bodies, however far apart they are.

use crate::grid::fixed::Fixed;
use crate::heap::Grow;

const NONE: u32 = u32::MAX;

/// The indices of some positions, by cell.
#[derive(Debug, Default)]
pub(super) struct NeighbourGrid {
    origin: Fixed,
    /// The side of a cell is 2 to this power.
    shift: u32,
    /// The number of cells a side: a power of 2.
    side: i64,
    /// The lowest index in each cell, and for each index the next in its cell.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
}

impl NeighbourGrid {
    /// Sorts `positions` into cells, for searches that look up to `reach` away. The cells are counted
    /// from `origin`.
    pub fn fill(
        &mut self,
        origin: Fixed,
        reach: i64,
        positions: impl ExactSizeIterator<Item = Fixed> + DoubleEndedIterator,
    ) {
        (self.origin, self.shift) = (origin, reach.ilog2() + 1);
        self.side = (2 * positions.len().isqrt()).next_power_of_two().max(4) as i64;
        self.firsts.clear();
        self.firsts.checked_resize((self.side * self.side) as usize, NONE);
        self.nexts.checked_resize(positions.len(), NONE);
        for (index, at) in positions.enumerate().rev() {
            let cell = self.index_of(self.cell_of(at));
            self.nexts[index] = std::mem::replace(&mut self.firsts[cell], index as u32);
        }
    }

    #[inline]
    fn cell_of(&self, at: Fixed) -> [i64; 2] {
        [(at.x - self.origin.x) >> self.shift, (at.y - self.origin.y) >> self.shift]
    }

    #[inline]
    fn index_of(&self, [x, y]: [i64; 2]) -> usize {
        ((y & (self.side - 1)) * self.side + (x & (self.side - 1))) as usize
    }

    /// Passes `visit` the index of each position within `reach` of `at`, and of some others, for as long
    /// as it returns true.
    #[inline]
    pub fn near(&self, at: Fixed, reach: i64, mut visit: impl FnMut(usize) -> bool) {
        let [left, top] = self.cell_of(at - Fixed::splat(reach));
        let [right, bottom] = self.cell_of(at + Fixed::splat(reach));
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                let mut index = self.firsts[self.index_of([x, y])];
                while let Some(&next) = self.nexts.get(index as usize) {
                    if !visit(index as usize) {
                        return;
                    }
                    index = next;
                }
            }
        }
    }
}
