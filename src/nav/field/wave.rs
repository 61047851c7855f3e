//! Breadth-first search, 16x16 tiles to a vector.
//!
//! A wave front mostly runs diagonally, so it meets a row of a bit grid in one tile but a square
//! block in up to sixteen. Each block counts, in bit planes, how long each of its tiles stays dry.
//! The counters are Gray-coded, so that a step flips one plane, and are read out once at the end.

use fearless_simd::{prelude::*, u64x4};

use super::blocks::{Bitmap, Block, Layout, Output, PLANES};
use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point};
use crate::nav::agent::Rules;
use crate::nav::{Corners, Moves};

const LEFT_COLUMN: u64 = 0x0001_0001_0001_0001;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 15;

#[derive(Debug, Default)]
pub(super) struct Wave {
    blocks: Vec<Block>,
    planes: Vec<[Bitmap; PLANES]>,
    /// For each block, the tiles whose sides allow each diagonal step, clockwise from north-east.
    diagonals: Vec<[Bitmap; 4]>,
    /// The blocks that have a front, by the step's parity.
    active: [Vec<u32>; 2],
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
        layout.load(open, &mut self.blocks);
        self.planes.resize(self.planes.len().max(self.blocks.len()), Default::default());
        self.active.iter_mut().for_each(|active| active.resize(self.blocks.len() + 9, 0));
        let mut count = 0;
        for source in sources {
            let index = layout.block_of(source);
            self.active[0][count] = index as u32;
            count += usize::from(!std::mem::replace(&mut self.blocks[index].is_listed[0], true));
            self.blocks[index].fronts[0].set(source);
        }
        self.diagonals.clear();
        let corners = (rules.moves != Moves::Four).then_some(rules.corners);
        self.run(count, limit, corners, &mut Output { distances, layout });
    }

    fn run(&mut self, count: usize, limit: u32, corners: Option<Corners>, output: &mut Output) {
        vectorized!(simd => {
            if let Some(corners) = corners {
                self.find_diagonals(simd, corners, output.layout.stride);
            }
            self.spread(simd, count, limit, output);
            for (index, corner) in output.layout.blocks() {
                output.write(simd, corner, &self.blocks[index], &self.planes[index]);
            }
        });
    }

    #[inline(always)]
    fn find_diagonals<S: Simd>(&mut self, simd: S, corners: Corners, stride: usize) {
        let none = u64x4::splat(simd, 0);
        self.diagonals.resize(self.blocks.len(), Default::default());
        for index in stride..self.blocks.len() - stride {
            let here = self.blocks[index].dry.load(simd);
            let north =
                downwards(here)[0] | downwards(self.blocks[index - stride].dry.load(simd))[1];
            let south = upwards(here)[0] | upwards(self.blocks[index + stride].dry.load(simd))[1];
            let east = sideways(here, none, none)[1]
                | sideways(self.blocks[index + 1].dry.load(simd), none, none)[0];
            let west = sideways(none, none, here)[1]
                | sideways(none, none, self.blocks[index - 1].dry.load(simd))[2];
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
    fn spread<S: Simd>(&mut self, simd: S, mut count: usize, limit: u32, output: &mut Output) {
        let (blocks, stride) = (&mut self.blocks[..], output.layout.stride);
        let all_planes = &mut self.planes[..blocks.len()];
        let [even, odd] = &mut self.active;
        let (mut active, mut upcoming) = (&mut even[..], &mut odd[..]);
        let none = u64x4::splat(simd, 0);
        let mut step = 0;
        while count > 0 && step <= limit {
            let (now, next) = (step as usize % 2, (step as usize + 1) % 2);
            let mut listed = 0;
            for &index in &active[..count] {
                let index = index as usize;
                let (block, planes) = (&mut blocks[index], &mut all_planes[index]);
                let dry = block.dry.load(simd);
                let delay = step.wrapping_sub(block.since);
                if block.expected_step == step && delay < 1 << PLANES {
                    let plane = &mut planes[delay.trailing_zeros() as usize % PLANES];
                    plane.store(plane.load(simd) ^ dry);
                } else {
                    catch_up(simd, (index, step), block, planes, output);
                }
                // Tiles left in a front from an earlier step are no longer dry.
                let front = block.fronts[now].load(simd) & dry;
                block.dry.store(dry ^ front);
                (block.expected_step, block.is_listed[now]) = (step + 1, false);

                let mut reach =
                    Reach { blocks, next, list: &mut upcoming[listed..listed + 9], added: 0 };
                if let Some([north_east, south_east, south_west, north_west]) =
                    self.diagonals.get(index)
                {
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
                listed += reach.added;
            }
            (active, upcoming, count, step) = (upcoming, active, listed, step + 1);
        }
    }
}

/// Sets the counters of a block that the wave has just come to, or come back to.
#[inline(always)]
fn catch_up<S: Simd>(
    simd: S,
    (index, step): (usize, u32),
    block: &mut Block,
    planes: &mut [Bitmap; PLANES],
    output: &mut Output,
) {
    if !block.is_touched() {
        block.since = step;
    } else if step - block.since >= 1 << PLANES {
        output.write_early(index, block, planes);
        block.since = step;
    }
    let (dry, delay) = (block.dry.load(simd), step - block.since);
    for (bit, plane) in planes.iter_mut().enumerate() {
        let is_set = u64::from((delay ^ delay >> 1) >> bit & 1);
        plane.store(plane.load(simd) & !dry | dry & u64x4::splat(simd, is_set.wrapping_neg()));
    }
}

/// Adds tiles to the next fronts of some blocks, and lists those that had none.
struct Reach<'a> {
    blocks: &'a mut [Block],
    next: usize,
    list: &'a mut [u32],
    added: usize,
}

impl Reach<'_> {
    #[inline(always)]
    fn block<S: Simd>(&mut self, index: usize, tiles: u64x4<S>) {
        let block = &mut self.blocks[index];
        let (front, is_listed) = (&mut block.fronts[self.next], &mut block.is_listed[self.next]);
        front.store(front.load(tiles.simd) | tiles);
        // Each block is listed, and kept only if it is new: a branch would be a coin toss.
        let is_wetted = (tiles & block.dry.load(tiles.simd)).simd_eq(0).any_false();
        self.list[self.added] = index as u32;
        self.added += usize::from(is_wetted & !*is_listed);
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
