//! Breadth-first search, 8x8 tiles to a word.
//!
//! A wave front runs diagonally, so it meets a row of a bit grid in one tile but a square block in
//! up to eight. Each block notes in a byte when each tile was reached, and the distances are written
//! out once, at the end.

use std::hint::select_unpredictable;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point};
use crate::nav::agent::Rules;
use crate::nav::{Corners, Moves};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;
/// The delay of a tile that has not been reached since its block was last written.
const UNREACHED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// The open tiles that the wave has yet to reach.
    dry: u64,
    /// The tiles that it reaches at this step and the next, by the step's parity.
    fronts: [u64; 2],
    /// The step that the block's delays count from.
    since: u32,
    is_written: bool,
}

/// For each tile of a block, how many steps after [`Block::since`] it was reached.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Delays([u8; 64]);

#[derive(Debug, Default)]
pub(super) struct Wave {
    /// Row by row, with a ring of empty blocks whose left side is also its right.
    blocks: Vec<Block>,
    delays: Vec<Delays>,
    /// For each block, the tiles whose sides allow each diagonal step, clockwise from north-east.
    diagonals: Vec<[u64; 4]>,
    /// The blocks that have a front, by the step's parity.
    active: [Vec<u32>; 2],
}

/// The field, and how its blocks lie.
struct Output<'a> {
    distances: &'a mut [f32],
    width: usize,
    height: usize,
    stride: usize,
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
        let (width, height) = (open.bounds().width as usize, open.bounds().height as usize);
        let stride = width.div_ceil(8) + 1;
        self.load(open, stride);
        if rules.moves != Moves::Four {
            self.find_diagonals(rules.corners, stride);
        }
        let mut count = 0;
        for Point { x, y } in sources {
            let index = (y as usize / 8 + 1) * stride + x as usize / 8 + 1;
            let (block, tile) = (&mut self.blocks[index], 1 << (y % 8 * 8 + x % 8));
            self.active[0][count] = index as u32;
            count += usize::from(block.fronts[0] == 0);
            block.fronts[0] |= tile;
            block.dry &= !tile;
        }
        let mut output = Output { distances, width, height, stride };
        let has_diagonals = rules.moves != Moves::Four;
        vectorized!(simd => {
            self.spread(simd, count, limit, has_diagonals, &mut output);
            output.write_all(&self.blocks, &self.delays);
        });
    }

    fn load(&mut self, open: &BitGrid, stride: usize) {
        let count = stride * ((open.bounds().height as usize).div_ceil(8) + 2) + 1;
        self.blocks.clear();
        self.blocks.resize(count, Block { since: u32::MAX, ..Block::default() });
        self.delays.clear();
        self.delays.resize(count, Delays([UNREACHED; 64]));
        self.active.iter_mut().for_each(|active| active.resize(count + 9, 0));
        for strip in 0..open.strips() {
            // The grid pads its strips with clear rows to a multiple of eight.
            let rows = &open.words()[strip * open.stride() + 1..][..open.stride() - 2];
            for (rows, blocks) in
                rows.as_chunks().0.iter().zip(self.blocks[stride + 1..].chunks_exact_mut(stride))
            {
                for (block, dry) in blocks[strip * 8..].iter_mut().zip(exchange_bytes(*rows)) {
                    block.dry = dry;
                }
            }
        }
    }

    fn find_diagonals(&mut self, corners: Corners, stride: usize) {
        let open = |index: usize| self.blocks.get(index).map_or(0, |block| block.dry);
        let between = |one: u64, other: u64| match corners {
            Corners::Avoid => one & other,
            Corners::Cut => one | other,
            Corners::Squeeze => !0,
        };
        self.diagonals.clear();
        self.diagonals.extend((0..self.blocks.len()).map(|index| {
            let north = open(index) << 8 | open(index.wrapping_sub(stride)) >> 56;
            let south = open(index) >> 8 | open(index + stride) << 56;
            let east = sideways(open(index), 0, 0)[1] | sideways(open(index + 1), 0, 0)[0];
            let west =
                sideways(0, 0, open(index))[1] | sideways(0, 0, open(index.wrapping_sub(1)))[2];
            [between(north, east), between(south, east), between(south, west), between(north, west)]
        }));
    }

    #[inline(always)]
    fn spread<S: Simd>(
        &mut self,
        simd: S,
        mut count: usize,
        limit: u32,
        has_diagonals: bool,
        output: &mut Output,
    ) {
        let (blocks, stride) = (&mut self.blocks[..], output.stride);
        let all_delays = &mut self.delays[..blocks.len()];
        let [even, odd] = &mut self.active;
        let (mut active, mut upcoming) = (&mut even[..], &mut odd[..]);
        let mut step = 0;
        while count > 0 && step <= limit {
            let (now, next) = (step as usize % 2, (step as usize + 1) % 2);
            let mut listed = 0;
            for &index in &active[..count] {
                let index = index as usize;
                let (block, delays) = (&mut blocks[index], &mut all_delays[index]);
                let front = std::mem::take(&mut block.fronts[now]);
                block.since = block.since.min(step);
                if step - block.since >= UNREACHED.into() {
                    output.write_early(index, block, delays, step);
                }
                let delay = u8x64::splat(simd, (step - block.since) as u8);
                let earlier = u8x64::from_slice(simd, &delays.0);
                mask8x64::from_bitmask(simd, front)
                    .select(delay, earlier)
                    .store_slice(&mut delays.0);

                // Each block is listed, and kept only if it is new: a branch would be a coin toss.
                let (list, mut added) = (&mut upcoming[listed..listed + 9], 0);
                let mut reach = |index: usize, tiles: u64| {
                    let block = &mut blocks[index];
                    let (tiles, known) = (tiles & block.dry, block.fronts[next]);
                    block.dry ^= tiles;
                    block.fronts[next] = known | tiles;
                    list[added] = index as u32;
                    added += usize::from(select_unpredictable(known == 0, tiles, 0) != 0);
                };
                if has_diagonals {
                    let [north_east, south_east, south_west, north_west] =
                        self.diagonals[index].map(|allowed| front & allowed);
                    let (up, down) = (
                        sideways(north_west, front, north_east),
                        sideways(south_west, front, south_east),
                    );
                    let level = sideways(front, 0, front);
                    for (column, index) in (index - 1..index + 2).enumerate() {
                        reach(index - stride, up[column] << 56);
                        reach(index, up[column] >> 8 | level[column] | down[column] << 8);
                        reach(index + stride, down[column] >> 56);
                    }
                } else {
                    let [left, within, right] = sideways(front, front >> 8 | front << 8, front);
                    reach(index, within);
                    reach(index - 1, left);
                    reach(index + 1, right);
                    reach(index - stride, front << 56);
                    reach(index + stride, front >> 56);
                }
                listed += added;
            }
            (active, upcoming, count, step) = (upcoming, active, listed, step + 1);
        }
    }
}

/// Moves some tiles of a block west and some east. They land on it, or on the block to either side.
#[inline(always)]
fn sideways(westwards: u64, staying: u64, eastwards: u64) -> [u64; 3] {
    let (left, right) = (westwards & LEFT_COLUMN, eastwards & RIGHT_COLUMN);
    [left << 7, (westwards ^ left) >> 1 | staying | (eastwards ^ right) << 1, right >> 7]
}

impl Output<'_> {
    #[inline(always)]
    fn write_all(&mut self, blocks: &[Block], delays: &[Delays]) {
        for y in 0..self.height.div_ceil(8) {
            for x in 0..self.stride - 1 {
                let index = (y + 1) * self.stride + x + 1;
                self.write(x * 8, y * 8, &blocks[index], &delays[index]);
            }
        }
    }

    /// Makes room for more delays in a block that the wave has come back to after a long way round.
    #[cold]
    fn write_early(&mut self, index: usize, block: &mut Block, delays: &mut Delays, step: u32) {
        self.write((index % self.stride - 1) * 8, (index / self.stride - 1) * 8, block, delays);
        (block.since, block.is_written, delays.0) = (step, true, [UNREACHED; 64]);
    }

    /// Writes the block whose top left tile is at `x`, `y`.
    #[inline(always)]
    fn write(&mut self, x: usize, y: usize, block: &Block, delays: &Delays) {
        let since = block.since as f32;
        let distance =
            |delay: u8| if delay == UNREACHED { f32::INFINITY } else { since + f32::from(delay) };
        if !block.is_written && x + 8 <= self.width && y + 8 <= self.height {
            for (y, delays) in (y..y + 8).zip(delays.0.as_chunks::<8>().0) {
                self.distances[y * self.width + x..][..8].copy_from_slice(&delays.map(distance));
            }
            return;
        }
        for (y, delays) in (y..self.height).zip(delays.0.as_chunks::<8>().0) {
            let (row, values) = (&mut self.distances[y * self.width + x..], &delays.map(distance));
            for (old, &new) in row.iter_mut().zip(values).take(self.width - x) {
                *old = if block.is_written { old.min(new) } else { new };
            }
        }
    }
}

/// Makes byte `i` of word `j` byte `j` of word `i`, which turns eight rows into eight blocks.
#[inline]
fn exchange_bytes(words: [u64; 8]) -> [u64; 8] {
    let bytes = words.map(u64::to_le_bytes);
    std::array::from_fn(|i| u64::from_le_bytes(std::array::from_fn(|j| bytes[j][i])))
}
