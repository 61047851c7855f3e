//! When a wave reached each tile. A tile's clock shows the step, modulo 256, and stops when the tile
//! gets wet. The clocks lie in bit planes and count in Gray code, so that a step flips one plane.

use std::array::from_fn;

use fearless_simd::{f32x16, i32x16, mask8x64, prelude::*, u8x64, u32x16, u64x4};

use super::blocks::{Bitmap, Layout};
use crate::grid::simd::vectorized;
use crate::grid::{Point, bytes_of};

const PLANES: usize = 8;
/// What a tile reads as if it has not been reached since its block was last written.
const UNREACHED: u8 = u8::MAX;
const NEVER: u32 = u32::MAX;

pub(super) struct Output<'a> {
    pub distances: &'a mut [f32],
    pub layout: Layout,
}

/// The clocks of one block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    planes: [Bitmap; PLANES],
    /// The step that they are read against, and the tiles that were dry then.
    since: u32,
    timed: Bitmap,
    /// The step that they are ready for.
    next: u32,
    is_written: bool,
}

impl Default for Clocks {
    fn default() -> Self {
        Self {
            planes: Default::default(),
            since: 0,
            timed: Bitmap::default(),
            next: NEVER,
            is_written: false,
        }
    }
}

impl Clocks {
    /// Readies them for a new wave. The planes are set when it arrives.
    pub fn reset(&mut self) {
        (self.next, self.is_written) = (NEVER, false);
    }

    /// Moves the clocks of the `dry` tiles on to `step`. `index` is the block's.
    #[inline(always)]
    pub fn tick<S: Simd>(&mut self, step: u32, dry: u64x4<S>, index: usize, output: &mut Output) {
        let (simd, expected) = (dry.simd, std::mem::replace(&mut self.next, step + 1));
        let is_in_range = step.wrapping_sub(self.since) < UNREACHED.into();
        if expected == step && is_in_range {
            let plane = &mut self.planes[(step | 1 << (PLANES - 1)).trailing_zeros() as usize];
            return plane.store(plane.load(simd) ^ dry);
        }
        // The wave has just come to this block, or come back to it.
        if expected == NEVER || !is_in_range {
            if expected != NEVER {
                self.write_early(Bitmap(dry.into()), index, output);
            }
            self.since = step;
            self.timed.store(dry);
        }
        let gray = step as u8 ^ step as u8 >> 1;
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let digit = u64x4::splat(simd, u64::from(gray >> bit & 1).wrapping_neg());
            plane.store(plane.load(simd) & !dry | dry & digit);
        }
    }

    /// Writes out clocks that would otherwise lap themselves.
    #[cold]
    fn write_early(&mut self, dry: Bitmap, index: usize, output: &mut Output) {
        self.write(&dry, output.layout.corner_of(index), output);
        self.is_written = true;
    }

    /// Writes the distances of the block whose top left tile is `corner`.
    #[inline(never)]
    pub fn write(&self, dry: &Bitmap, corner: Point, output: &mut Output) {
        vectorized!(simd => self.write_with(simd, dry, corner, output));
    }

    #[inline(always)]
    fn write_with<S: Simd>(&self, simd: S, dry: &Bitmap, corner: Point, output: &mut Output) {
        let Layout { width, height, .. } = output.layout;
        let (x, never) = (corner.x as usize, f32x16::splat(simd, f32::INFINITY));
        for (group, top) in (corner.y as usize..height).step_by(4).take(4).enumerate() {
            let reached = if self.next == NEVER { 0 } else { self.timed.0[group] & !dry.0[group] };
            let out = &mut output.distances[top * width + x..];
            let mut rows =
                Rows { out, width, size: (width - x, height - top), is_written: self.is_written };
            if reached == 0 {
                for y in 0..4 {
                    rows.put(y, never);
                }
                continue;
            }
            let delays = read(simd, from_fn(|bit| self.planes[bit].0[group])) - self.since as u8;
            let (upper, lower) = mask8x64::from_bitmask(simd, reached)
                .select(delays, u8x64::splat(simd, UNREACHED))
                .widen();
            let (upper, lower) = (upper.widen(), lower.widen());
            rows.put(0, self.distances(upper.0));
            rows.put(1, self.distances(upper.1));
            rows.put(2, self.distances(lower.0));
            rows.put(3, self.distances(lower.1));
        }
    }

    #[inline(always)]
    fn distances<S: Simd>(&self, delays: u32x16<S>) -> f32x16<S> {
        let delays: f32x16<S> = delays.bitcast::<i32x16<S>>().to_float();
        let never = f32x16::splat(delays.simd, f32::INFINITY);
        delays.simd_eq(f32::from(UNREACHED)).select(never, delays + self.since as f32)
    }
}

/// The part of a field from one tile on.
struct Rows<'a> {
    out: &'a mut [f32],
    width: usize,
    /// The columns and rows that are left from there.
    size: (usize, usize),
    /// Whether it already holds distances.
    is_written: bool,
}

impl Rows<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, y: usize, row: f32x16<S>) {
        if y < self.size.1 && self.size.0 >= 16 {
            let out = &mut self.out[y * self.width..][..16];
            (if self.is_written { row.min(f32x16::from_slice(row.simd, out)) } else { row })
                .store_slice(out);
        } else if y < self.size.1 {
            self.put_part(y, row.into());
        }
    }

    #[cold]
    fn put_part(&mut self, y: usize, row: [f32; 16]) {
        for (old, new) in self.out[y * self.width..][..self.size.0].iter_mut().zip(row) {
            *old = if self.is_written { old.min(new) } else { new };
        }
    }
}

/// The clocks of 64 tiles as bytes.
#[inline(always)]
fn read<S: Simd>(simd: S, planes: [u64; PLANES]) -> u8x64<S> {
    // Each binary digit is the sum, modulo 2, of the Gray digits from the top down to it.
    let (mut clocks, mut digit) = (u8x64::splat(simd, 0), 0);
    for bit in (0..PLANES).rev() {
        digit ^= planes[bit];
        clocks = clocks + clocks + bytes_of(simd, digit, 1);
    }
    clocks
}
