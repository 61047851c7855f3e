//! Fields of view: clear lines, then the faces of walls, cut to a disc and written as bytes.

use super::MAX_SIGHT;
use super::shadows::{Caster, span};
use crate::Result;
use crate::grid::{BitGrid, PagePos, Point, Rect};
use crate::nav::agent::STEPS;
use crate::nav::{PageData, Scratch, Terrain};

#[derive(Debug, Default)]
pub(in crate::nav) struct Buffers {
    caster: Caster,
    seen: BitGrid,
}

/// The square that a field of view covers, or an error if the eye or the radius is out of range.
#[inline]
pub fn field_of_view_area(eye: Point, radius: u32) -> Result<Rect> {
    ensure!(
        radius <= MAX_SIGHT,
        Limit,
        "the radius is {radius}, but sight reaches {MAX_SIGHT} tiles"
    );
    Ok(Rect::square(eye.checked()?, 1).grown(radius as i32))
}

/// Writes a byte for each tile of [`field_of_view_area`], row by row: 1 if `eye` sees it and its
/// centre is at most `radius` away, or else 0.
pub fn field_of_view(
    terrain: &impl Terrain,
    scratch: &mut Scratch,
    eye: Point,
    radius: u32,
    visible: &mut [u8],
) -> Result<()> {
    let area = field_of_view_area(eye, radius)?;
    let (length, needed) = (visible.len(), area.area());
    ensure!(
        length >= needed,
        Buffer,
        "the view has room for {length} tiles, but {needed} are needed"
    );
    let Buffers { caster, seen } = &mut scratch.sight;
    // The margin is for the lines from the neighbours of an eye that stands in an opaque tile.
    let corner = area.grown(1).origin();
    let side = (area.width as u32 + 2).next_multiple_of(64) as i32;
    caster.opaque.reset(side, side);
    for page in PagePos::covering(area) {
        caster.opaque.stamp(page.bounds().origin() - corner, PageData::opaque(terrain, page));
    }
    caster.load();
    let (eye, radius) = (eye - corner, radius as i32);
    caster.cast(eye, radius);
    seen.reset(side, side);
    std::mem::swap(seen, &mut caster.lit);
    if caster.opaque.get(eye) {
        add_views_from_faces(caster, eye, radius, seen);
    } else {
        add_faces(&caster.opaque, eye, radius, seen);
    }
    write_disc(seen, radius, &mut visible[..needed]);
    Ok(())
}

/// Adds the opaque tiles that lie one step further out than a transparent tile that is seen.
#[inline]
fn add_faces(opaque: &BitGrid, eye: Point, radius: i32, seen: &mut BitGrid) {
    let stride = opaque.stride();
    let (strips, opaque, seen) = (opaque.strips(), opaque.words(), seen.words_mut());
    for strip in 0..strips {
        let first = strip as i32 * 64;
        let (left, right) = (span((0, eye.x), first), span((eye.x + 1, i32::MAX), first));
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
fn add_views_from_faces(caster: &mut Caster, eye: Point, radius: i32, seen: &mut BitGrid) {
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
            let columns = span((eye.x + x, eye.x + x + width), strip as i32 * 64);
            let rows = seen.strip_mut(strip).iter_mut().zip(part.strip(strip));
            rows.skip((eye.y + y) as usize)
                .take(height as usize)
                .for_each(|(seen, lit)| *seen |= lit & columns);
        }
    }
}

/// Eight bytes of 0 or 1 for each eight bits.
static BYTES_OF_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u8;
        index += 1;
    }
    table
};

/// Writes the tiles of `seen` within its margin of one, clearing those outside the disc.
#[inline]
fn write_disc(seen: &BitGrid, radius: i32, visible: &mut [u8]) {
    let (side, words, stride) = (2 * radius as usize + 1, seen.words(), seen.stride());
    for y in 0..side {
        let half_width = (radius.pow(2) - (y as i32 - radius).pow(2)).isqrt();
        for (strip, first) in (0..side).step_by(64).enumerate() {
            let word = strip * stride + y + 2;
            let bits = words[word] >> 1 | words.get(word + stride).map_or(0, |next| next << 63);
            let bits = bits & span((radius - half_width, radius + half_width + 1), first as i32);
            // A whole word is written. The next row overwrites any excess.
            let rest = &mut visible[y * side + first..];
            let bytes = bits.to_le_bytes().map(|bits| BYTES_OF_BITS[usize::from(bits)]);
            match rest.first_chunk_mut::<64>() {
                Some(rest) => rest.copy_from_slice(bytes.as_flattened()),
                None => {
                    rest.iter_mut().zip(bytes.as_flattened()).for_each(|(out, byte)| *out = *byte)
                }
            }
        }
    }
}
