//! Corner repair along the borders of chunks, on which both sides agree without seeing each other.
//!
//! It works on the cave that both sides compute, and opens tiles in pairs that face each other, which
//! can be part of no gap. No later step opens a chunk's outermost tiles, except in such pairs.

use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point, Rect};

/// How far beyond a chunk the repair reads.
pub(crate) const SEAM_REACH: i32 = 2;

/// Repairs the borders of the chunks of side `size` that fill `sector`, an area of `floor`.
pub(crate) fn mend_seams(floor: &mut BitGrid, sector: Rect, size: i32, before: &mut BitGrid) {
    before.copy_from(floor);
    let lines = |first: i32| (first..=first + sector.width).step_by(size as usize);
    for y in lines(sector.y) {
        for x in (sector.x..sector.right()).step_by(32) {
            // The pairs from `x` on are bits 1 to 32.
            let [above, below] = [y - 1, y].map(|y| before.word_from(Point::new(x - 1, y)));
            let gaps = (above ^ below) & (above ^ above >> 1) & (below ^ below >> 1);
            let opened = (gaps | gaps >> 1) & u64::from(u32::MAX);
            floor.stamp(Point::new(x, y - 1), &[opened; 2]);
        }
    }
    for x in lines(sector.x) {
        let [left, right] = [x - 1, x].map(|x| {
            &before.strip(x as usize / 64)[sector.y as usize - 1..=sector.bottom() as usize]
        });
        // Bit 0 says whether the pair in a row and the pair below it make a gap.
        let gaps = left.windows(2).zip(right.windows(2)).map(|(left, right)| {
            let ([a, c], [b, d]) = (
                [0, 1].map(|row| left[row] >> ((x - 1) & 63)),
                [0, 1].map(|row| right[row] >> (x & 63)),
            );
            (a ^ b) & (a ^ c) & (b ^ d)
        });
        if vectorized!(_ => gaps.clone().fold(0, |any, gap| any | gap)) & 1 == 1 {
            for (y, _) in (sector.y - 1..).zip(gaps).filter(|own| own.1 & 1 == 1) {
                floor.fill(Rect::new(x - 1, y, 2, 2));
            }
        }
        lines(sector.y).for_each(|y| mend_corner(floor, before, Point::new(x, y)));
    }
}

/// Opens the tiles round the point where four chunks meet, if the repair of a border has touched it, or
/// if one of its tiles could be reached from its own chunk only by digging along a border.
fn mend_corner(floor: &mut BitGrid, before: &BitGrid, corner: Point) {
    let rows = [-2, -1, 0, 1].map(|down| before.word_from(corner + Point::new(-2, down)));
    let is_open = |x: usize, y: usize| rows[y] >> x & 1 == 1;
    let is_gap = |(x, y): (usize, usize)| {
        is_open(x, y) != is_open(x + 1, y)
            && is_open(x, y) != is_open(x, y + 1)
            && is_open(x, y) == is_open(x + 1, y + 1)
    };
    let is_cornered = |(x, y): (usize, usize)| {
        is_open(x, y) && !is_open(3 * (x - 1), y) && !is_open(x, 3 * (y - 1))
    };
    if [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)].into_iter().any(is_gap)
        || [(1, 1), (2, 1), (1, 2), (2, 2)].into_iter().any(is_cornered)
    {
        open_corner(floor, corner);
    }
}

/// Opens the corner tile of each of the four chunks that meet at a point, and its neighbours along their borders.
pub(crate) fn open_corner(floor: &mut BitGrid, corner: Point) {
    floor.fill(Rect::new(corner.x - 2, corner.y - 1, 4, 2));
    floor.fill(Rect::new(corner.x - 1, corner.y - 2, 2, 4));
}
