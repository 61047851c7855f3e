//! Fields of view. Shadowcasting finds the clear lines, and then the walls that face them are
//! added. The result agrees with the line of sight to each tile.

use fearless_simd::prelude::*;

use super::query::{Cone, SightQuery, field_of_view_area};
use super::shadowcast::Shadowcaster;
use crate::Result;
use crate::grid::simd::vectorized;
use crate::grid::word::span;
use crate::grid::{BitGrid, PagePos, Point, Rect, bytes_of};
use crate::nav::moves::STEPS;
use crate::nav::page_data::{NavTiles, PageData};

/// The lesser reaches that are tried before a large radius. With its margin, each fills whole
/// words.
const NEAR_REACHES: [i32; 2] = [30, 126];

#[derive(Debug, Default)]
pub(crate) struct FieldOfView {
    caster: Shadowcaster,
    seen: BitGrid,
}

impl FieldOfView {
    /// See [`crate::World::read_field_of_view_with`].
    pub fn read(
        &mut self,
        tiles: &impl NavTiles,
        &SightQuery { eye, radius, is_square, closes_gaps, cone }: &SightQuery,
        visible: &mut [u8],
    ) -> Result<()> {
        let (area, cone) = (field_of_view_area(eye, radius)?, cone.map(Cone::test).transpose()?);
        self.caster.closes_gaps = closes_gaps;
        let (length, needed) = (visible.len(), area.area());
        ensure!(
            length >= needed,
            Buffer,
            "the view has room for {length} tiles, but {needed} are needed"
        );
        let radius = radius as i32;
        let mut reach = radius;
        // Walls mostly end a wide view early, so that the tiles beyond need not even be generated.
        for near in NEAR_REACHES.into_iter().filter(|&near| 2 * near <= radius).chain([radius]) {
            reach = near;
            if !self.look(tiles, eye, reach) {
                break;
            }
        }
        write_range(&self.seen, reach, (radius, is_square), &mut visible[..needed]);
        if let Some(holds) = cone {
            let within_reach = Rect::square(eye, 1).grown(reach);
            let seen = self.seen.points().map(|at| at + within_reach.grown(1).origin());
            for at in seen.filter(|&at| within_reach.contains(at) && !holds(at - eye)) {
                visible[area.index_of(at)] = 0;
            }
        }
        Ok(())
    }

    /// Sets `seen` to what `eye` sees within `reach` along each axis, inside a margin of one tile.
    /// Says whether it may see more.
    fn look(&mut self, tiles: &impl NavTiles, eye: Point, reach: i32) -> bool {
        let Self { caster, seen } = self;
        let area = Rect::square(eye, 1).grown(reach);
        // The margin is for the lines from the neighbours of an eye that stands in an opaque tile.
        let corner = area.grown(1).origin();
        let side = (area.width as u32 + 2).next_multiple_of(64) as i32;
        caster.opaque.reset(side, side);
        for page in PagePos::covering(area) {
            caster.opaque.stamp(page.bounds().origin() - corner, PageData::opaque(tiles, page));
        }
        caster.load();
        let eye = eye - corner;
        let goes_farther = caster.cast(eye, reach);
        seen.copy_from(&caster.lit);
        if caster.opaque.get(eye) {
            add_views_from_faces(caster, eye, reach, seen);
            return true;
        }
        add_faces(&caster.opaque, eye, reach, seen);
        goes_farther
    }
}

/// Adds the opaque tiles that lie one step further out than a transparent tile that is seen.
fn add_faces(opaque: &BitGrid, eye: Point, radius: i32, seen: &mut BitGrid) {
    let stride = opaque.stride();
    let (strips, opaque, seen) = (opaque.strips(), opaque.words(), seen.words_mut());
    for strip in 0..strips {
        let first = strip as i32 * 64;
        let (left, right) = (span(0, eye.x - first), span(eye.x + 1 - first, 64));
        for step in [-1, 1] {
            let mut inner = 0;
            for y in (0..=radius).map(|depth| eye.y + step * depth) {
                let word = strip * stride + y as usize + 1;
                let lit = |word: usize| seen[word] & !opaque[word];
                let from_left =
                    lit(word) << 1 | if strip > 0 { lit(word - stride) >> 63 } else { 0 };
                let from_right =
                    lit(word) >> 1 | if strip + 1 < strips { lit(word + stride) << 63 } else { 0 };
                let widened = lit(word) | from_left & right | from_right & left;
                seen[word] |= (widened | inner) & opaque[word];
                inner = widened;
            }
        }
    }
}

/// The reverse of [`add_faces`], for an eye in an opaque tile: it sees whatever would see it.
#[cold]
fn add_views_from_faces(caster: &mut Shadowcaster, eye: Point, radius: i32, seen: &mut BitGrid) {
    for step in STEPS {
        if caster.opaque.get(eye + step) {
            continue;
        }
        caster.cast(eye + step, radius);
        let faced = |step: i32| match step {
            -1 => (-radius, radius),
            0 => (-radius, 2 * radius + 1),
            _ => (1, radius),
        };
        let ((x, width), (y, height)) = (faced(step.x), faced(step.y));
        let part = &mut caster.lit;
        part.combine(&caster.opaque, |lit, opaque| lit & !opaque);
        for strip in 0..part.strips() {
            let left = eye.x + x - strip as i32 * 64;
            let columns = span(left, left + width);
            let rows = seen.strip_mut(strip).iter_mut().zip(part.strip(strip));
            rows.skip((eye.y + y) as usize)
                .take(height as usize)
                .for_each(|(seen, lit)| *seen |= lit & columns);
        }
    }
}

/// Writes the tiles of `seen`, which has them within `reach`, clearing those outside the radius.
fn write_range(seen: &BitGrid, reach: i32, (radius, is_square): (i32, bool), visible: &mut [u8]) {
    let (side, seen_side) = (2 * radius as usize + 1, 2 * reach as usize + 1);
    if reach < radius {
        visible.fill(0);
    }
    let visible = &mut visible[(radius - reach) as usize * (side + 1)..];
    let (words, stride) = (seen.words(), seen.stride());
    vectorized!(simd => for y in 0..seen_side {
        // Square roots are correctly rounded, so these small ones are cut to the exact floor.
        let half_width = ((radius.pow(2) - (y as i32 - reach).pow(2)) as f32).sqrt() as i32;
        let half_width = if is_square { reach } else { half_width };
        for strip in 0..seen_side.div_ceil(64) {
            let word = strip * stride + y + 2;
            let bits = words[word] >> 1 | words.get(word + stride).map_or(0, |next| next << 63);
            let middle = reach - strip as i32 * 64;
            let bits = bits & span(middle - half_width, middle + half_width + 1);
            let bytes = bytes_of(simd, bits, 1);
            // All 64 bytes are written. Those past the row's end are 0, and the next row overwrites
            // them.
            let rest = &mut visible[y * side + strip * 64..];
            match rest.first_chunk_mut::<64>() {
                Some(rest) => bytes.store_slice(rest),
                None => rest.copy_from_slice(&<[u8; 64]>::from(bytes)[..rest.len()]),
            }
        }
    });
}
