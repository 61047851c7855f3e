//! The 16x16 blocks that a wave crosses: how they are cut from a grid, and read out as distances.

use std::array::from_fn;

use fearless_simd::{f32x16, i32x16, mask8x64, prelude::*, u8x64, u64x4};

use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point};

/// The bits of each tile's counter.
pub(super) const PLANES: usize = 7;
/// What a tile reads as if it has not been reached since its block was last written.
const UNREACHED: u8 = u8::MAX;

/// A bit for each tile of a block, row by row.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Bitmap([u64; 4]);

impl Bitmap {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, tiles: u64x4<S>) {
        tiles.store_slice(&mut self.0);
    }

    /// Sets the tile that `at` falls on.
    pub fn set(&mut self, at: Point) {
        self.0[at.y as usize % 16 / 4] |= 1 << (at.y % 4 * 16 + at.x % 16);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    /// The open tiles that the wave has yet to reach.
    pub dry: Bitmap,
    /// The tiles that it reaches at this step and the next, by the step's parity.
    pub fronts: [Bitmap; 2],
    /// The tiles that were dry when the counters started.
    counted: Bitmap,
    /// The step at which the counters started.
    pub since: u32,
    /// The step after the last that touched the block.
    pub expected_step: u32,
    pub is_listed: [bool; 2],
    is_written: bool,
}

impl Block {
    #[inline(always)]
    pub fn is_touched(&self) -> bool {
        self.expected_step != u32::MAX
    }
}

/// Blocks lie row by row, within a ring of empty ones whose left side is also its right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    width: usize,
    height: usize,
    pub stride: usize,
}

impl Layout {
    pub fn of(grid: &BitGrid) -> Self {
        let (width, height) = (grid.bounds().width as usize, grid.bounds().height as usize);
        Self { width, height, stride: width.div_ceil(16) + 1 }
    }

    #[inline(always)]
    pub fn block_of(self, at: Point) -> usize {
        (at.y as usize / 16 + 1) * self.stride + at.x as usize / 16 + 1
    }

    /// Each block that has tiles, and its top left tile.
    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = (usize, Point)> {
        let row = move |y: usize| {
            (0..self.stride - 1).map(move |x| Point::new(16 * x as i32, 16 * y as i32))
        };
        (0..self.height.div_ceil(16))
            .flat_map(row)
            .map(move |corner| (self.block_of(corner), corner))
    }

    /// Cuts `open` into dry blocks.
    pub fn load(self, open: &BitGrid, blocks: &mut Vec<Block>) {
        let untouched = Block { expected_step: u32::MAX, ..Block::default() };
        blocks.clear();
        blocks.resize(self.stride * (self.height.div_ceil(16) + 2) + 1, untouched);
        for strip in 0..open.strips() {
            // The grid pads its strips with clear rows to a multiple of eight.
            let rows = &open.words()[strip * open.stride() + 1..][..open.stride() - 2];
            for (group, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
                let first = self.block_of(Point::new(strip as i32 * 64, group as i32 * 4));
                for (place, block) in blocks[first..first + 4]
                    .iter_mut()
                    .take(self.stride - 1 - strip * 4)
                    .enumerate()
                {
                    let tiles =
                        (0..4).map(|y| (rows[y] >> (16 * place) & 0xffff) << (16 * y)).sum();
                    (block.dry.0[group % 4], block.counted.0[group % 4]) = (tiles, tiles);
                }
            }
        }
    }
}

pub(super) struct Output<'a> {
    pub distances: &'a mut [f32],
    pub layout: Layout,
}

impl Output<'_> {
    /// Frees the counters of a block that the wave has been in for longer than they can count.
    #[cold]
    pub fn write_early(&mut self, index: usize, block: &mut Block, planes: &[Bitmap; PLANES]) {
        let (x, y) = (index % self.layout.stride - 1, index / self.layout.stride - 1);
        vectorized!(simd => self.write(simd, Point::new(16 * x as i32, 16 * y as i32), block, planes));
        (block.counted, block.is_written) = (block.dry, true);
    }

    /// Writes the block whose top left tile is `corner`.
    #[inline(always)]
    pub fn write<S: Simd>(
        &mut self,
        simd: S,
        corner: Point,
        block: &Block,
        planes: &[Bitmap; PLANES],
    ) {
        let (x, y) = (corner.x as usize, corner.y as usize);
        let (since, never) =
            (f32x16::splat(simd, block.since as f32), f32x16::splat(simd, f32::INFINITY));
        for (group, y) in (y..self.layout.height).step_by(4).take(4).enumerate() {
            let reached = block.counted.0[group] & !block.dry.0[group];
            let mut rows = [never; 4];
            if reached != 0 {
                let (upper, lower) =
                    read_counters(simd, from_fn(|bit| planes[bit].0[group]), reached).widen();
                let ((first, second), (third, fourth)) = (upper.widen(), lower.widen());
                for (row, delays) in rows.iter_mut().zip([first, second, third, fourth]) {
                    let delays: f32x16<S> = delays.bitcast::<i32x16<S>>().to_float();
                    *row = delays.simd_eq(f32::from(UNREACHED)).select(never, delays + since);
                }
            }
            for (y, row) in (y..self.layout.height).zip(rows) {
                let out = &mut self.distances[y * self.layout.width..][x..self.layout.width];
                match out.first_chunk_mut::<16>() {
                    Some(out) if block.is_written => {
                        row.min(f32x16::from_slice(simd, out)).store_slice(out)
                    }
                    Some(out) => row.store_slice(out),
                    None => write_part(out, row.into(), block.is_written),
                }
            }
        }
    }
}

#[inline(never)]
fn write_part(out: &mut [f32], row: [f32; 16], is_written: bool) {
    for (old, new) in out.iter_mut().zip(row) {
        *old = if is_written { old.min(new) } else { new };
    }
}

/// The counters of 64 tiles as bytes.
#[inline(always)]
fn read_counters<S: Simd>(simd: S, planes: [u64; PLANES], reached: u64) -> u8x64<S> {
    // Each binary digit is the sum, modulo 2, of the Gray digits from the top down to it.
    let (mut counts, mut digit) = (u8x64::splat(simd, 0), 0);
    for plane in planes.into_iter().rev() {
        digit ^= plane;
        counts = counts
            + counts
            + mask8x64::from_bitmask(simd, digit)
                .select(u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    }
    mask8x64::from_bitmask(simd, reached).select(counts, u8x64::splat(simd, UNREACHED))
}
