//! Symmetric shadowcasting (Albert Ford, "Symmetric Shadowcasting"), up to 62 tiles of a row at a
//! time. It lights exactly the tiles whose centre a clear line reaches.
//!
//! The quadrants above and below the eye are cast over rows of bits. Those to its sides are cast in
//! the same way over the transposed grid.

use std::ops::Range;

use super::line::is_gap;
use crate::grid::word::{PageBits, lowest_bit, transposed};
use crate::grid::{BitGrid, Point};
use crate::heap::Grow;

/// Slopes are fixed point. Each is rounded outwards by [`SLACK`], which is more than its error and
/// far less than the gap between any two that matter, so every comparison comes out exact.
const ONE: i64 = 1 << 40;
const SLACK: i64 = 1 << 12;

/// The most tiles of a row that are looked at in one go.
const MAX_COLUMNS: i64 = 62;

/// The lines from the eye with slopes from `low` to `high` inclusive, where they enter one row.
#[derive(Clone, Copy, Debug, Default)]
struct Beam {
    low: i64,
    high: i64,
    /// The row, counted from the eye's.
    row: i32,
}

impl Beam {
    /// Takes out the lines that slip through a gap as they enter the beam's row. In the row before,
    /// the beam lay over the tiles from `left` to `right`.
    fn close_gaps(&mut self, opaque: &BitGrid, eye: Point, [left, right]: [i32; 2]) {
        let (y, depth) = (eye.y + self.row, i64::from(self.row.abs()));
        for (x, side) in [(left, -1), (right, 1)] {
            let before = Point::new(x, y - self.row.signum());
            if is_gap(before, Point::new(x + side, y), |at| opaque.get(at)) {
                // The tile ahead is opaque, so the beam may end anywhere past its centre.
                let slope = i64::from(4 * (x - eye.x) + side) * ONE / (4 * depth);
                if side < 0 {
                    self.low = self.low.max(slope);
                } else {
                    self.high = self.high.min(slope);
                }
            }
        }
    }
}

/// A square of tiles whose side is a multiple of 64, and its transpose.
#[derive(Debug, Default)]
pub(super) struct Shadowcaster {
    pub opaque: BitGrid,
    pub closes_gaps: bool,
    /// What the last cast reached.
    pub lit: BitGrid,
    mirrored_opaque: BitGrid,
    mirrored_lit: BitGrid,
    beams: Vec<Beam>,
    /// The slope that half a tile spans at each depth.
    half_tiles: Vec<i64>,
}

impl Shadowcaster {
    /// Transposes `opaque`. Call it after each change to that.
    pub fn load(&mut self) {
        let side = self.opaque.bounds().width;
        self.mirrored_opaque.reset(side, side);
        add_mirror_image(&self.opaque, &mut self.mirrored_opaque);
    }

    /// Lights what `eye` sees within `reach` along each axis, all of which lies in the square. Says
    /// whether any line goes farther.
    pub fn cast(&mut self, eye: Point, reach: i32) -> bool {
        let Self { opaque, lit, mirrored_opaque, mirrored_lit, beams, half_tiles, closes_gaps } =
            self;
        let side = opaque.bounds().width;
        lit.reset(side, side);
        mirrored_lit.reset(side, side);
        lit.set(eye, true);
        half_tiles.extend((half_tiles.len() as i64..reach.into()).map(|row| ONE / (2 * row + 2)));
        let half_tiles = &half_tiles[..reach as usize];
        let cast = match (closes_gaps, side > 64) {
            (false, false) => cast_up_and_down::<false, false>,
            (false, true) => cast_up_and_down::<true, false>,
            (true, _) => cast_up_and_down::<true, true>,
        };
        let goes_farther = cast(opaque, lit, beams, half_tiles, eye)
            | cast(mirrored_opaque, mirrored_lit, beams, half_tiles, eye.transposed());
        add_mirror_image(mirrored_lit, lit);
        goes_farther
    }
}

fn add_mirror_image(source: &BitGrid, image: &mut BitGrid) {
    for x in 0..source.strips() {
        for (y, block) in source.strip(x).as_chunks::<64>().0.iter().enumerate() {
            let mirrored: PageBits = transposed(block);
            image.strip_mut(y)[x * 64..]
                .iter_mut()
                .zip(mirrored)
                .for_each(|(row, bits)| *row |= bits);
        }
    }
}

/// Casts the quadrants above and below the eye, for as many rows as `half_tiles` has. `IS_WIDE`
/// says that the square may be more than one word wide.
///
/// Beams wait in a queue. The part of a beam over its first run of transparent tiles goes on to the
/// next row, and the rest is queued for the same row. Both parts are always written, and kept only
/// if they are not empty, so no branch depends on a tile.
fn cast_up_and_down<const IS_WIDE: bool, const CLOSES_GAPS: bool>(
    grid: &BitGrid,
    lit: &mut BitGrid,
    beams: &mut Vec<Beam>,
    half_tiles: &[i64],
    eye: Point,
) -> bool {
    let (stride, opaque) = (grid.stride(), grid.words());
    let lit = &mut lit.words_mut()[..opaque.len()];
    beams.resize(beams.len().max(256), Beam::default());
    beams[..2].copy_from_slice(&[-1, 1].map(|row| Beam { low: -ONE, high: ONE, row }));
    if CLOSES_GAPS {
        beams[..2].iter_mut().for_each(|beam| beam.close_gaps(grid, eye, [eye.x; 2]));
    }
    let (mut queue, mut head, mut tail, mut goes_farther) = (&mut beams[..], 0, 2, false);
    let centre = i64::from(eye.x) * ONE;
    while let Some(&Beam { low, high, row }) = queue[..tail].get(head) {
        head += 1;
        let depth = i64::from(row.unsigned_abs());
        let Some(&half_tile) = half_tiles.get(depth as usize - 1) else {
            goes_farther = true;
            continue;
        };
        // The beam's sides in this row, offset so that rounding down gives the first tile that it
        // touches and one past the last whose centre it holds. Adding half a tile exchanges the two
        // tests.
        let left = low * depth + (centre + ONE / 2 - 1);
        let right = high * depth + (centre + ONE);
        // In a wide square, bits are counted from the beam's first tile.
        let first = if IS_WIDE { left >> 40 } else { 0 };
        // A beam that is too wide is split with room to grow, or it would split again at every row.
        let is_cut_short = IS_WIDE && ((right + ONE / 2) >> 40) - first > MAX_COLUMNS;
        let columns = if is_cut_short { MAX_COLUMNS * 2 / 3 } else { MAX_COLUMNS };
        let from = |side: i64| match (side >> 40) - first {
            column if IS_WIDE => u64::MAX << column.min(columns),
            column => u64::MAX << column,
        };
        let centres = from(left + ONE / 2) ^ from(right);
        let (word, shift) =
            ((first >> 6) as usize * stride + (eye.y + 1 + row) as usize, first & 63);
        lit[word] |= centres << shift;
        let mut solid = opaque[word] >> shift;
        if IS_WIDE && word + stride < opaque.len() {
            lit[word + stride] |= centres >> 1 >> (63 - shift);
            solid |= opaque[word + stride] << 1 << (63 - shift);
        }
        let open = !solid & (from(left) ^ from(right + ONE / 2));

        // Adding its lowest bit carries a run of ones to the place just past it.
        let past = open + lowest_bit(open);
        let rest = open & past | u64::from(is_cut_short) << columns;
        let first_edge = (2 * (first - i64::from(eye.x)) - 1) * half_tile - SLACK;
        let left_edge = |bits: u64| first_edge + i64::from(bits.trailing_zeros()) * (2 * half_tile);
        if tail + 2 > queue.len() {
            (head, tail) = (0, make_room(beams, head..tail));
            queue = beams;
        }
        let pair = &mut queue[tail..tail + 2];
        pair[0] = Beam {
            low: low.max(left_edge(open)),
            high: high.min(left_edge(past) + 2 * SLACK),
            row: row + (row >> 31 | 1),
        };
        let mut goes_on = open != 0;
        if CLOSES_GAPS && goes_on {
            let [start, end] = [open, past].map(|bits| first as i32 + bits.trailing_zeros() as i32);
            pair[0].close_gaps(grid, eye, [start, end - 1]);
            goes_on = pair[0].low <= pair[0].high;
        }
        pair[usize::from(!IS_WIDE || goes_on)] = Beam { low: left_edge(rest), high, row };
        tail += usize::from(goes_on) + usize::from(rest != 0);
    }
    goes_farther
}

/// Moves the beams that are `waiting` to the front, with room after them. Returns their number.
#[cold]
fn make_room(beams: &mut Vec<Beam>, waiting: Range<usize>) -> usize {
    let count = waiting.len();
    beams.copy_within(waiting, 0);
    beams.checked_resize(beams.len().max(4 * count), Beam::default());
    count
}
