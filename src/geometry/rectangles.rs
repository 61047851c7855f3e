//! Greedy meshing (Lysenko, 2012): a layer as few rectangles, for box colliders. They cover the layer
//! exactly, and do not overlap.

use super::layer::Layer;
use crate::grid::word::{lowest_bit, spread_up};
use crate::grid::{BitGrid, Point, Rect, Tiles};
use crate::heap::Reserve;

/// Passes each rectangle to `emit`, as [`crate::World::rectangles`] describes.
pub(crate) fn rectangles(tiles: &impl Tiles, area: Rect, layer: Layer, mut emit: impl FnMut(Rect)) {
    cover(&mut layer.bits(tiles, area), |rectangle| emit(rectangle.moved(area.origin())));
}

/// Passes `emit` rectangles that cover the set bits of `remaining`, and clears them.
#[inline]
pub(super) fn cover(remaining: &mut BitGrid, mut emit: impl FnMut(Rect)) {
    let rows = remaining.bounds().height;
    let (stride, strips) = (remaining.stride(), remaining.strips());
    let words = remaining.words_mut();
    let mut run: Vec<(usize, u64)> = Vec::new();
    run.checked_reserve(strips);
    for y in 0..rows {
        for strip in 0..strips {
            let word = strip * stride + y as usize + 1;
            while let bits @ 1.. = words[word] {
                let first = spread_up(lowest_bit(bits), bits);
                run.clear();
                run.push((word, first));
                let (mut last, mut part) = (word, first);
                while part >> 63 == 1
                    && let Some(&next) = words.get(last + stride)
                {
                    (last, part) = (last + stride, spread_up(next & 1, next));
                    run.push((last, part));
                }
                // The padding under each strip is clear, which ends this loop.
                let mut height = 0;
                while run.iter().all(|&(word, bits)| words[word + height] & bits == bits) {
                    run.iter().for_each(|&(word, bits)| words[word + height] ^= bits);
                    height += 1;
                }
                let corner = Point::new(strip as i32 * 64 + first.trailing_zeros() as i32, y);
                let width = run.iter().map(|(_, bits)| bits.count_ones() as i32).sum();
                emit(Rect::new(corner.x, corner.y, width, height as i32));
            }
        }
    }
}
