//! Breadth-first search, 16x16 tiles to a vector.
//!
//! A wave front mostly runs diagonally, so it meets a row of a bit grid in one tile but a square
//! block in up to sixteen. Each tile has a clock that runs while it is dry, and the clocks are read
//! out once, at the end.

use fearless_simd::{prelude::*, u64x4};

use super::blocks::{Bitmap, Layout};
use super::clocks::{Clocks, Output};
use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point};
use crate::nav::agent::Rules;
use crate::nav::{Corners, Moves};

const LEFT_COLUMN: u64 = 0x0001_0001_0001_0001;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 15;

/// The blocks that a front reaches, in the order that it does: with diagonal steps, and without.
const ALL_BLOCKS: [(i32, i32); 9] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)];
const BLOCKS_IN_LINE: [(i32, i32); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

#[derive(Debug, Default)]
pub(super) struct Wave {
    /// The open tiles of each block that the wave has yet to reach.
    dry: Vec<Bitmap>,
    clocks: Vec<Clocks>,
    /// For each listed block, a bit for each block round it that it was first to reach.
    finds: Vec<u16>,
    /// For each block, the tiles whose sides allow each diagonal step, clockwise from north-east.
    diagonals: Vec<[Bitmap; 4]>,
    /// What the wave reaches at this step and the next.
    fronts: [Front; 2],
}

#[derive(Debug, Default)]
struct Front {
    /// For each block. Tiles left over from earlier steps do no harm, as they are no longer dry.
    tiles: Vec<Bitmap>,
    /// The blocks that have tiles, and for each block whether it is among them.
    list: Vec<u32>,
    is_listed: Vec<bool>,
}

impl Front {
    fn reset(&mut self, blocks: usize) {
        self.tiles.clear();
        self.tiles.resize(blocks, Bitmap::default());
        self.is_listed.clear();
        self.is_listed.resize(blocks, false);
        self.list.resize(blocks + 9, 0);
    }
}

impl Wave {
    /// Writes the number of steps from each tile of `open` to a source, up to `limit`.
    pub fn measure(
        &mut self,
        rules: &Rules,
        open: &BitGrid,
        sources: impl Iterator<Item = Point>,
        limit: u32,
        distances: &mut [f32],
    ) {
        let layout = Layout::of(open);
        layout.cut(open, &mut self.dry);
        self.clocks.resize(self.dry.len(), Clocks::default());
        self.clocks.iter_mut().for_each(Clocks::reset);
        self.finds.resize(self.dry.len(), 0);
        self.fronts.iter_mut().for_each(|front| front.reset(self.dry.len()));
        let (first, mut count) = (&mut self.fronts[0], 0);
        for source in sources {
            let index = layout.block_of(source);
            first.list[count] = index as u32;
            count += usize::from(!std::mem::replace(&mut first.is_listed[index], true));
            first.tiles[index].set(source);
        }
        let corners = (rules.moves != Moves::Four).then_some(rules.corners);
        self.run(count, limit, corners, &mut Output { distances, layout });
    }

    fn run(&mut self, count: usize, limit: u32, corners: Option<Corners>, output: &mut Output) {
        vectorized!(simd => {
            if let Some(corners) = corners {
                self.find_diagonals(simd, corners, output.layout.stride);
                self.spread::<_, true>(simd, count, limit, output);
            } else {
                self.spread::<_, false>(simd, count, limit, output);
            }
            for (index, corner) in output.layout.blocks() {
                self.clocks[index].write(simd, &self.dry[index], corner, output);
            }
        });
    }

    #[inline(always)]
    fn find_diagonals<S: Simd>(&mut self, simd: S, corners: Corners, stride: usize) {
        let none = u64x4::splat(simd, 0);
        self.diagonals.resize(self.dry.len(), Default::default());
        for index in stride..self.dry.len() - stride {
            let here = self.dry[index].load(simd);
            let north = downwards(here)[0] | downwards(self.dry[index - stride].load(simd))[1];
            let south = upwards(here)[0] | upwards(self.dry[index + stride].load(simd))[1];
            let east = sideways(here, none, none)[1]
                | sideways(self.dry[index + 1].load(simd), none, none)[0];
            let west = sideways(none, none, here)[1]
                | sideways(none, none, self.dry[index - 1].load(simd))[2];
            let sides = [(north, east), (south, east), (south, west), (north, west)];
            for (allowed, (one, other)) in self.diagonals[index].iter_mut().zip(sides) {
                allowed.store(match corners {
                    Corners::Avoid => one & other,
                    Corners::Cut => one | other,
                    Corners::Squeeze => !none,
                });
            }
        }
    }

    #[inline(always)]
    fn spread<S: Simd, const HAS_DIAGONALS: bool>(
        &mut self,
        simd: S,
        mut count: usize,
        limit: u32,
        output: &mut Output,
    ) {
        let (dry, stride) = (&mut self.dry[..], output.layout.stride);
        let none = u64x4::splat(simd, 0);
        let around: &[(i32, i32)] = if HAS_DIAGONALS { &ALL_BLOCKS } else { &BLOCKS_IN_LINE };
        let mut step = 0;
        while count > 0 && step <= limit {
            let [now, next] = &mut self.fronts;
            let (now, next) = if step % 2 == 0 { (now, next) } else { (next, now) };
            let (tiles, is_listed) = (&now.tiles[..dry.len()], &mut now.is_listed[..dry.len()]);
            let (next_tiles, next_is_listed) =
                (&mut next.tiles[..dry.len()], &mut next.is_listed[..dry.len()]);
            let (list, clocks) = (&now.list[..count], &mut self.clocks[..dry.len()]);
            for (&index, finds) in list.iter().zip(&mut self.finds) {
                let index = index as usize;
                let was_dry = dry[index].load(simd);
                clocks[index].tick(step, was_dry, index, output);
                let front = tiles[index].load(simd) & was_dry;
                dry[index].store(was_dry ^ front);
                is_listed[index] = false;

                let mut reach =
                    Reach { dry, tiles: next_tiles, is_listed: next_is_listed, finds: 0 };
                if HAS_DIAGONALS {
                    let [north_east, south_east, south_west, north_west] = &self.diagonals[index];
                    let up = sideways(
                        front & north_west.load(simd),
                        front,
                        front & north_east.load(simd),
                    );
                    let down = sideways(
                        front & south_west.load(simd),
                        front,
                        front & south_east.load(simd),
                    );
                    let level = sideways(front, none, front);
                    reach.column(index - 1, stride, [up[0], level[0], down[0]]);
                    reach.column(index, stride, [up[1], level[1], down[1]]);
                    reach.column(index + 1, stride, [up[2], level[2], down[2]]);
                } else {
                    let [left, level, right] = sideways(front, none, front);
                    reach.block(index - 1, left);
                    reach.column(index, stride, [front, level, front]);
                    reach.block(index + 1, right);
                }
                *finds = reach.finds;
            }
            // Each block is written, and kept only if it was found: a branch would be a coin toss.
            // Doing that in the loop above would hold up its loads.
            count = 0;
            for (&index, &finds) in list.iter().zip(&self.finds) {
                let (slots, mut added) = (&mut next.list[count..count + 9], 0);
                for (bit, (x, y)) in around.iter().rev().enumerate() {
                    slots[added] = index.wrapping_add_signed(y * stride as i32 + x);
                    added += usize::from(finds >> bit & 1);
                }
                count += added;
            }
            step += 1;
        }
    }
}

/// Adds tiles to the next fronts of some blocks, and notes those that had none.
struct Reach<'a> {
    dry: &'a [Bitmap],
    tiles: &'a mut [Bitmap],
    is_listed: &'a mut [bool],
    finds: u16,
}

impl Reach<'_> {
    #[inline(always)]
    fn block<S: Simd>(&mut self, index: usize, tiles: u64x4<S>) {
        let (front, is_listed) = (&mut self.tiles[index], &mut self.is_listed[index]);
        front.store(front.load(tiles.simd) | tiles);
        let is_wetted = (tiles & self.dry[index].load(tiles.simd)).simd_eq(0).any_false();
        self.finds = 2 * self.finds + u16::from(is_wetted & !*is_listed);
        *is_listed |= is_wetted;
    }

    /// Moves some tiles of a block up and some down, and reaches them and those that stay level.
    #[inline(always)]
    fn column<S: Simd>(&mut self, index: usize, stride: usize, [up, level, down]: [u64x4<S>; 3]) {
        let ([up, above], [down, below]) = (upwards(up), downwards(down));
        self.block(index - stride, above);
        self.block(index, up | level | down);
        self.block(index + stride, below);
    }
}

/// Moves some tiles of a block west and some east. They land on the block to the left, on it, or on
/// the block to the right.
#[inline(always)]
fn sideways<S: Simd>(westwards: u64x4<S>, staying: u64x4<S>, eastwards: u64x4<S>) -> [u64x4<S>; 3] {
    let (left, right) = (westwards & LEFT_COLUMN, eastwards & RIGHT_COLUMN);
    [left << 15, (westwards ^ left) >> 1 | staying | (eastwards ^ right) << 1, right >> 15]
}

/// Moves tiles up a row. They land on their block, or on the one above.
#[inline(always)]
fn upwards<S: Simd>(tiles: u64x4<S>) -> [u64x4<S>; 2] {
    let carried = (tiles << 48).slide::<1>(tiles << 48);
    let above = carried & u64x4::from_slice(tiles.simd, &[0, 0, 0, !0]);
    [tiles >> 16 | carried ^ above, above]
}

/// Moves tiles down a row. They land on their block, or on the one below.
#[inline(always)]
fn downwards<S: Simd>(tiles: u64x4<S>) -> [u64x4<S>; 2] {
    let carried = (tiles >> 48).slide::<3>(tiles >> 48);
    let below = carried & u64x4::from_slice(tiles.simd, &[!0, 0, 0, 0]);
    [tiles << 16 | carried ^ below, below]
}
