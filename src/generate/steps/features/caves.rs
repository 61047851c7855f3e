//! The patterns of features in caves. They depend on position in the level, so they run on from one
//! chunk into the next. Each grid covers `area` of the level, and counts from its corner.

use super::canvas::Canvas;
use super::table::Feature;
use crate::config::Pattern;
use crate::grid::morphology::dilated;
use crate::grid::noise::GaussianNoise;
use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, PAGE_SIZE, Point, Rect};
use crate::random::Key;

/// Where Gaussian noise passes the threshold that gives the feature's share.
pub(super) fn blobs(feature: &Feature, key: Key, area: Rect) -> BitGrid {
    above(&feature.noise, GaussianNoise::threshold(feature.share), key, area)
}

/// The band along the line where the noise changes sign: a contour, which never ends.
pub(super) fn river(feature: &Feature, key: Key, area: Rect) -> BitGrid {
    let is_jagged = feature.pattern == Pattern::Chasm;
    let (size, margin) = (feature.size, feature.size / 2 + 2);
    let around = area.grown(margin);
    let high = above(&feature.noise, 0, key, around);
    let mut low = high.clone();
    low.invert();
    let mut band = dilated(high, size - size / 2);
    band.combine(&dilated(low, size / 2), |near_high, near_low| near_high & near_low);
    if is_jagged {
        let mut cracks = above(&GaussianNoise::new(2), 0, key.named("cracks"), around);
        cracks.combine(&dilated(band.clone(), 1), |cracks, near| cracks & near);
        band.combine(&cracks, |band, cracks| band | cracks);
    }
    let mut course = BitGrid::default();
    course.crop(&band, area.relative_to(around.origin()));
    course
}

/// Stands a pillar somewhere in each cell of a lattice, if that place is in `caves` and clear of walls.
pub(super) fn pillars(canvas: &mut Canvas, caves: &BitGrid, key: Key, area: Rect) {
    let Feature { size, spacing, .. } = *canvas.feature;
    let pitch = if spacing > 0 { spacing } else { size + canvas.blocker.width + 4 };
    let slack = (pitch - size - canvas.blocker.width).max(0);
    let cell = |x: i32, y: i32| Point::new(x.div_euclid(pitch), y.div_euclid(pitch));
    for Point { x, y } in
        Rect::spanning(cell(area.x, area.y), cell(area.right(), area.bottom())).points()
    {
        let mut dice = key.at(x, y).stream().dice();
        let at = Point::new(x * pitch + dice.between(0, slack), y * pitch + dice.between(0, slack));
        let pillar = Rect::square(at - area.origin(), size);
        if caves.all_in(pillar) {
            canvas.lay_apart(pillar);
        }
    }
}

/// The tiles on which `noise` exceeds `threshold`.
fn above(noise: &GaussianNoise, threshold: i16, key: Key, area: Rect) -> BitGrid {
    let mut tiles = BitGrid::new(area.width, area.height);
    for corner in tiles.bounds().chunks(PAGE_SIZE).map(|page| page.origin(PAGE_SIZE)) {
        vectorized!(_ => {
            let mut values = [[0; 64]; 64];
            noise.add(key, area.origin() + corner, &mut values);
            let rows = &mut tiles.strip_mut(corner.x as usize / 64)[corner.y as usize..];
            for (row, values) in rows.iter_mut().zip(&values) {
                *row = (0..64).fold(0, |row, x| row | u64::from(values[x] > threshold) << x);
            }
        });
    }
    tiles.trim();
    tiles
}
