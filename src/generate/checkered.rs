//! A breadth-first sweep of a small grid, which steps all its rows at once and never branches.
//!
//! Each step lands on the other colour of a chessboard. The tiles of one colour in a row of 128 fit
//! one word, and four bands of rows lie side by side in the lanes of a vector.

use fearless_simd::{prelude::*, u64x4};

use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point};

/// The longest side of a grid.
pub(super) const MAX_SIDE: i32 = 128;
const BANDS: usize = 4;
const MAX_PAIRS: usize = MAX_SIDE as usize / BANDS / 2;

/// A row of each band. The tile at `x` is bit `x / 2`.
type Words = [u64; BANDS];

/// The tiles of one colour, by pairs of rows, with space for a row after the last.
#[derive(Clone, Debug, Default)]
#[repr(align(32))]
struct Plane([[Words; 2]; MAX_PAIRS + 1]);

/// Scratch space for sweeps.
#[derive(Debug, Default)]
pub(super) struct Checkered {
    /// The front, the next one, and the last that met `among`.
    fronts: [Plane; 3],
    /// The pairs of rows in a band.
    pairs: usize,
    /// By colour, which is x plus y: all tiles, those not yet reached, and those that are looked for.
    open: [Plane; 2],
    remaining: [Plane; 2],
    among: [Plane; 2],
}

impl Checkered {
    /// Takes up two grids of one size.
    pub(super) fn load(&mut self, open: &BitGrid, among: &BitGrid) {
        let pairs = (open.bounds().height as usize).div_ceil(2 * BANDS);
        self.pairs = pairs;
        for (grid, planes) in [(open, &mut self.open), (among, &mut self.among)] {
            split(grid, pairs, planes);
        }
    }

    /// See [`super::Wave::farthest`].
    pub(super) fn farthest(&mut self, start: Point) -> (Point, u32) {
        let pairs = self.pairs;
        let word = |y: usize| (y / 2 % pairs, y % 2, y / 2 / pairs);
        let (x, y) = (start.x as usize, start.y as usize);
        let (pair, row, band) = word(y);
        for (remaining, open) in self.remaining.iter_mut().zip(&self.open) {
            remaining.0[..pairs].copy_from_slice(&open.0[..pairs]);
        }
        self.fronts[0] = Plane::default();
        self.fronts[0].0[pair][row][band] = 1 << (x / 2);
        self.remaining[(x + y) % 2].0[pair][row][band] &= !(1 << (x / 2));

        let Some((distance, kept)) = vectorized!(simd => self.sweep(simd, pairs, x + y)) else {
            return (start, 0);
        };
        let colour = (x + y + distance as usize) % 2;
        let tile_in = |y: usize| {
            let (pair, row, band) = word(y);
            let found =
                self.fronts[kept].0[pair][row][band] & self.among[colour].0[pair][row][band];
            let x = 2 * found.trailing_zeros() as usize + (colour + y) % 2;
            (found != 0).then_some(Point::new(x as i32, y as i32))
        };
        ((0..2 * BANDS * pairs).find_map(tile_in).unwrap_or(start), distance)
    }

    /// Steps until the front dies out. Returns the last distance at which it met `among`, and which
    /// of the fronts that was.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, pairs: usize, mut colour: usize) -> Option<(u32, usize)> {
        let (mut from, mut to, mut distance, mut best) = (0, 1, 0, None);
        loop {
            (colour, distance) = ((colour + 1) % 2, distance + 1);
            let fronts = self.fronts.get_disjoint_mut([from, to]).expect("two different fronts");
            let planes = (&mut self.remaining[colour], &self.among[colour]);
            let [has_moved, has_met] = if colour == 0 {
                step::<S, false>(simd, pairs, fronts, planes)
            } else {
                step::<S, true>(simd, pairs, fronts, planes)
            };
            if !has_moved {
                return best;
            }
            best = if has_met { Some((distance, to)) } else { best };
            let is_kept = best.is_some_and(|(_, kept)| kept == from);
            (from, to) = (to, if is_kept { 3 - from - to } else { from });
        }
    }
}

/// One step onto a colour. Says whether it reached any tile, and whether any of `among`.
#[inline(always)]
fn step<S: Simd, const ODD: bool>(
    simd: S,
    pairs: usize,
    [Plane(from), Plane(to)]: [&mut Plane; 2],
    (Plane(remaining), Plane(among)): (&mut Plane, &Plane),
) -> [bool; 2] {
    let (none, pairs) = (u64x4::splat(simd, 0), pairs.clamp(1, MAX_PAIRS));
    // Each band borders on those in the lanes beside it.
    let mut above = none.slide::<{ BANDS - 1 }>(u64x4::from_slice(simd, &from[pairs - 1][1]));
    let mut first = u64x4::from_slice(simd, &from[0][0]);
    first.slide::<1>(none).store_slice(&mut from[pairs][0]);
    let (mut moved, mut met) = (none, none);
    for pair in 0..pairs {
        let second = u64x4::from_slice(simd, &from[pair][1]);
        let below = u64x4::from_slice(simd, &from[pair + 1][0]);
        let beside = if ODD { [first >> 1, second << 1] } else { [first << 1, second >> 1] };
        for (row, near) in [above | beside[0], below | beside[1]].into_iter().enumerate() {
            let open = u64x4::from_slice(simd, &remaining[pair][row]);
            let new = (first | second | near) & open;
            new.store_slice(&mut to[pair][row]);
            (open ^ new).store_slice(&mut remaining[pair][row]);
            moved |= new;
            met |= new & u64x4::from_slice(simd, &among[pair][row]);
        }
        (above, first) = (second, below);
    }
    [!moved.simd_eq(none).all_true(), !met.simd_eq(none).all_true()]
}

/// Sorts the tiles of `grid` by colour.
#[inline(never)]
fn split(grid: &BitGrid, pairs: usize, planes: &mut [Plane; 2]) {
    let [left, right] = planes.each_mut().map(|plane| plane.0[..pairs].as_flattened_mut());
    for (strip, rows) in [&mut *left, &mut *right].into_iter().enumerate() {
        let mut words = if strip < grid.strips() { grid.strip(strip) } else { &[] }.iter();
        for band in 0..BANDS {
            rows.iter_mut().for_each(|row| row[band] = words.next().copied().unwrap_or(0));
        }
    }
    vectorized!(simd => for (y, (left, right)) in left.iter_mut().zip(right).enumerate() {
        let low = unzipped(simd, u64x4::from_slice(simd, left));
        let high = unzipped(simd, u64x4::from_slice(simd, right));
        let [even, odd] = if y % 2 == 0 { [left, right] } else { [right, left] };
        (low << 32 >> 32 | high << 32).store_slice(even);
        (low >> 32 | high >> 32 << 32).store_slice(odd);
    });
}

/// The even bits in the low half, and the odd ones in the high half.
#[inline(always)]
fn unzipped<S: Simd>(simd: S, mut word: u64x4<S>) -> u64x4<S> {
    // Each round exchanges the middle quarters of groups twice as large.
    for (shift, mask) in [
        (1, 0x2222_2222_2222_2222),
        (2, 0x0c0c_0c0c_0c0c_0c0c),
        (4, 0x00f0_00f0_00f0_00f0),
        (8, 0x0000_ff00_0000_ff00),
        (16, 0x0000_0000_ffff_0000),
    ] {
        let differences = (word ^ word >> shift) & u64x4::splat(simd, mask);
        word ^= differences | differences << shift;
    }
    word
}
