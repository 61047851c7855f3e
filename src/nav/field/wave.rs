//! Breadth-first search in four directions, 8x8 tiles to a word.
//!
//! A wave front runs diagonally, so it meets a row of a bit grid in one tile but a square block in
//! up to eight. Each block notes in a byte when each tile was reached, and the distances are written
//! out once, at the end.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point};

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
    /// Row by row, with an empty row above and below and an empty block after each row.
    blocks: Vec<Block>,
    delays: Vec<Delays>,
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
        open: &BitGrid,
        sources: impl Iterator<Item = Point>,
        limit: u32,
        distances: &mut [f32],
    ) {
        let (width, height) = (open.bounds().width as usize, open.bounds().height as usize);
        let stride = width.div_ceil(8) + 1;
        self.load(open, stride);
        let mut count = 0;
        for Point { x, y } in sources {
            let index = (y as usize / 8 + 1) * stride + x as usize / 8;
            let (block, tile) = (&mut self.blocks[index], 1 << (y % 8 * 8 + x % 8));
            self.active[0][count] = index as u32;
            count += usize::from(block.fronts[0] == 0);
            block.fronts[0] |= tile;
            block.dry &= !tile;
        }
        let mut output = Output { distances, width, height, stride };
        vectorized!(simd => self.spread(simd, count, limit, &mut output));
    }

    fn load(&mut self, open: &BitGrid, stride: usize) {
        let count = stride * ((open.bounds().height as usize).div_ceil(8) + 2);
        self.blocks.clear();
        self.blocks.resize(count, Block { since: u32::MAX, ..Block::default() });
        self.delays.clear();
        self.delays.resize(count, Delays([UNREACHED; 64]));
        self.active.iter_mut().for_each(|active| active.resize(count, 0));
        for strip in 0..open.strips() {
            // The grid pads its strips with clear rows to a multiple of eight.
            let rows = &open.words()[strip * open.stride() + 1..][..open.stride() - 2];
            for (rows, blocks) in
                rows.as_chunks().0.iter().zip(self.blocks[stride..].chunks_exact_mut(stride))
            {
                for (block, dry) in blocks[strip * 8..].iter_mut().zip(exchange_bytes(*rows)) {
                    block.dry = dry;
                }
            }
        }
    }

    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, mut count: usize, limit: u32, output: &mut Output) {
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

                let (left, right) = (front & LEFT_COLUMN, front & RIGHT_COLUMN);
                let within = (front ^ left) >> 1 | (front ^ right) << 1 | front >> 8 | front << 8;
                // Each block is listed, and kept only if it is new: a branch would be a coin toss.
                let mut reach = |index: usize, tiles: u64| {
                    let block = &mut blocks[index];
                    let (tiles, known) = (tiles & block.dry, block.fronts[next]);
                    block.dry ^= tiles;
                    block.fronts[next] = known | tiles;
                    upcoming[listed] = index as u32;
                    listed += usize::from((known == 0) & (tiles != 0));
                };
                reach(index, within);
                reach(index - 1, left << 7);
                reach(index + 1, right >> 7);
                reach(index - stride, front << 56);
                reach(index + stride, front >> 56);
            }
            (active, upcoming, count, step) = (upcoming, active, listed, step + 1);
        }
        for y in 0..output.height.div_ceil(8) {
            for x in 0..stride - 1 {
                let index = (y + 1) * stride + x;
                output.write(x * 8, y * 8, &blocks[index], &all_delays[index]);
            }
        }
    }
}

impl Output<'_> {
    /// Makes room for more delays in a block that the wave has come back to after a long way round.
    #[cold]
    fn write_early(&mut self, index: usize, block: &mut Block, delays: &mut Delays, step: u32) {
        self.write(index % self.stride * 8, (index / self.stride - 1) * 8, block, delays);
        (block.since, block.is_written, delays.0) = (step, true, [UNREACHED; 64]);
    }

    /// Writes the block whose top left tile is at `x`, `y`.
    #[inline(always)]
    fn write(&mut self, x: usize, y: usize, block: &Block, delays: &Delays) {
        let since = block.since as f32;
        let distance =
            |delay: u8| if delay == UNREACHED { f32::INFINITY } else { since + f32::from(delay) };
        let values: [f32; 64] = std::array::from_fn(|tile| distance(delays.0[tile]));
        let is_simple = !block.is_written && x + 8 <= self.width;
        for (y, values) in (y..self.height).zip(values.as_chunks::<8>().0) {
            let row = &mut self.distances[y * self.width + x..];
            if is_simple {
                row[..8].copy_from_slice(values);
                continue;
            }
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
