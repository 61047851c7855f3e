//! Shadow casting over rows of bits: it finds the tiles whose centre a clear line reaches.

use crate::grid::{BitGrid, Point};
use crate::nav::passable::{Bits, transposed};

/// Slopes are fixed point. Each is rounded outwards by [`SLACK`], which is more than its error and
/// far less than the gap between any two that matter, so every comparison comes out exact.
const ONE: i64 = 1 << 40;
const SLACK: i64 = 1 << 12;

/// The lines from the eye whose slopes lie between two, both included.
#[derive(Clone, Copy, Debug, Default)]
struct Beam {
    low: i64,
    high: i64,
}

/// A square of tiles whose side is a multiple of 64, and its mirror image in the diagonal.
#[derive(Debug, Default)]
pub(super) struct Caster {
    pub opaque: BitGrid,
    /// What the last cast reached.
    pub lit: BitGrid,
    mirrored_opaque: BitGrid,
    mirrored_lit: BitGrid,
    beams: [Vec<Beam>; 2],
}

impl Caster {
    /// Takes note of the contents of `opaque`.
    #[inline]
    pub fn load(&mut self) {
        let side = self.opaque.bounds().width;
        self.mirrored_opaque.reset(side, side);
        add_mirror_image(&self.opaque, &mut self.mirrored_opaque);
    }

    /// Lights what `eye` sees within `reach` along each axis, all of which lies in the square.
    #[inline]
    pub fn cast(&mut self, eye: Point, reach: i32) {
        let side = self.opaque.bounds().width;
        self.lit.reset(side, side);
        self.mirrored_lit.reset(side, side);
        self.lit.set(eye, true);
        for step in [-1, 1] {
            cast_quarter(&self.opaque, &mut self.lit, &mut self.beams, eye, step, reach);
            cast_quarter(
                &self.mirrored_opaque,
                &mut self.mirrored_lit,
                &mut self.beams,
                eye.transposed(),
                step,
                reach,
            );
        }
        add_mirror_image(&self.mirrored_lit, &mut self.lit);
    }
}

fn add_mirror_image(source: &BitGrid, image: &mut BitGrid) {
    for x in 0..source.strips() {
        for (y, block) in source.strip(x).as_chunks::<64>().0.iter().enumerate() {
            let mirrored: Bits = transposed(block);
            image.strip_mut(y)[x * 64..]
                .iter_mut()
                .zip(mirrored)
                .for_each(|(row, bits)| *row |= bits);
        }
    }
}

/// Casts the quarter above the eye, or with a `step` of 1 the one below, a row at a time.
fn cast_quarter(
    opaque: &BitGrid,
    lit: &mut BitGrid,
    beams: &mut [Vec<Beam>; 2],
    eye: Point,
    step: i32,
    reach: i32,
) {
    let stride = opaque.stride();
    let (opaque, lit) = (opaque.words(), lit.words_mut());
    let [mut beams, mut narrowed] = beams.each_mut();
    beams.clear();
    beams.push(Beam { low: -ONE, high: ONE });
    for depth in 1..=i64::from(reach) {
        let row = (eye.y + step * depth as i32) as usize + 1;
        let half_tile = ONE / (2 * depth);
        let column = |offset: i64| eye.x + (offset >> 40) as i32;
        let left_edge = |column: i32| i64::from(2 * (column - eye.x) - 1) * half_tile;
        narrowed.clear();
        for &Beam { low, high } in &*beams {
            let (left, right) = (low * depth, high * depth);
            let centres = (column(left + ONE - 1), column(right) + 1);
            let touched = (column(left + ONE / 2 - 1), column(right + ONE / 2) + 1);
            for strip in touched.0 >> 6..((touched.1 - 1) >> 6) + 1 {
                let (word, first) = (strip as usize * stride + row, strip * 64);
                lit[word] |= span(centres, first);
                let mut open = !opaque[word] & span(touched, first);
                while open != 0 {
                    // Adding its lowest bit carries a run of ones to the place just past it.
                    let past = open.wrapping_add(open & open.wrapping_neg());
                    let [from, to] = [open, past].map(|bits| first + bits.trailing_zeros() as i32);
                    let beam = Beam {
                        low: low.max(left_edge(from) - SLACK),
                        high: high.min(left_edge(to) + SLACK),
                    };
                    match narrowed.last_mut() {
                        Some(last) if from == first && last.high >= beam.low => {
                            last.high = beam.high
                        }
                        _ => narrowed.push(beam),
                    }
                    open &= past;
                }
            }
        }
        if narrowed.is_empty() {
            return;
        }
        (beams, narrowed) = (narrowed, beams);
    }
}

/// The columns `from..to` of the word whose first column is `first`.
#[inline(always)]
pub(super) fn span((from, to): (i32, i32), first: i32) -> u64 {
    let before = |column: i32| !u64::MAX.unbounded_shl((column - first).max(0) as u32);
    before(to) & !before(from)
}
