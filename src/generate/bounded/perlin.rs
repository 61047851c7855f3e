//! Perlin's gradient noise, in 16-bit integers, cut at a threshold.
//!
//! The noise is separable: along a row of the lattice, each column of tiles needs only a height and
//! a slope. Every tile between two lattice rows is then four products with its row's weights.

use fearless_simd::{i16x32, prelude::*};

use crate::Result;
use crate::config::Params;
use crate::grid::BitGrid;
use crate::grid::simd::vectorized;
use crate::random::{Key, Share};

/// A value for each column of a strip.
type Lanes = [i16; 64];

/// Noise runs within minus this to this, which the thresholds call 0 and 1.
const PEAK: i32 = 1 << 13;

/// How noise is turned into walls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Perlin {
    scale: Share,
    octaves: u32,
    thresholds: [Share; 2],
}

/// Scratch space for noise.
#[derive(Debug, Default)]
pub(super) struct Field {
    /// The rows of each octave in turn.
    rows: Vec<Sample>,
    /// The sum of the finer octaves, down one strip.
    detail: Vec<Lanes>,
}

/// Where a row or column of tiles falls on the lattice.
#[derive(Clone, Copy, Debug)]
struct Sample {
    /// The lattice line before it.
    line: u32,
    /// In 32,768ths, for the lines before and after: the weight of each, then that times the distance.
    weights: [i16; 4],
}

/// One layer of noise.
#[derive(Clone, Copy)]
struct Octave {
    key: Key,
    /// The lattice cells to a tile, in 65,536ths.
    step: u32,
}

impl Octave {
    /// The sample of tile number `tile` along `axis`, with its weights scaled by `gain`.
    #[inline(always)]
    fn sample(self, axis: u32, tile: u32, gain: Share) -> Sample {
        let position = u32::from((self.key.bits() >> (16 * axis)) as u16) + tile * self.step;
        let along = (position as i32 & 0xffff) >> 1;
        let times = |a: i32, b: i32| (a * b) >> 15;
        // The fade curve 6t^5 - 15t^4 + 10t^3, with its last factor in eighths to stay in range.
        let square = times(along, along);
        let last_factor = (6 * square - 15 * along + (10 << 15)) >> 3;
        let fade = ((times(square, along) * last_factor) >> 12).min(0x7fff);
        let [before, after] = [0x7fff - fade, fade].map(|weight| (weight * gain.raw()) >> 16);
        let weights = [before, after, times(before, along), times(after, along - 0x8000)];
        Sample { line: position >> 16, weights: weights.map(|weight| weight as i16) }
    }

    /// Passes `emit` the noise of each row of a strip in turn.
    #[inline(always)]
    fn each_row(self, strip: usize, rows: &[Sample], mut emit: impl FnMut(usize, Lanes)) {
        let columns = Columns::new(self, strip);
        let mut lines = [[[0; 64]; 2]; 2];
        let (mut y, mut made) = (0, None);
        while let Some(&Sample { line, .. }) = rows.get(y) {
            // Even lines go in one place and odd ones in the other, so that none is ever moved.
            for line in line + u32::from(made == Some(line))..=line + 1 {
                columns.write_line(self.key.with(line.into()), &mut lines[line as usize % 2]);
            }
            made = Some(line + 1);
            let ([height, slope], [next_height, next_slope]) =
                (&lines[line as usize % 2], &lines[1 - line as usize % 2]);
            while let Some(row) = rows.get(y).filter(|row| row.line == line) {
                let mut noise = [0; 64];
                for x in 0..64 {
                    noise[x] = high(height[x], row.weights[0])
                        .wrapping_add(high(next_height[x], row.weights[1]))
                        .wrapping_add(high(slope[x], row.weights[2]))
                        .wrapping_add(high(next_slope[x], row.weights[3]));
                }
                emit(y, noise);
                y += 1;
            }
        }
    }
}

/// The columns of one strip.
struct Columns {
    /// Random bits for the lattice lines before and after each.
    hashes: [Lanes; 2],
    weights: [Lanes; 4],
}

impl Columns {
    #[inline(always)]
    fn new(octave: Octave, strip: usize) -> Self {
        let mut columns = Self { hashes: [[0; 64]; 2], weights: [[0; 64]; 4] };
        let salt = (octave.key.bits() >> 32) as u32;
        for x in 0..64 {
            let sample = octave.sample(0, (64 * strip + x) as u32, Share::ONE);
            for side in 0..2 {
                let bits = (sample.line + side as u32).wrapping_add(salt).wrapping_mul(0x9e37_79b1);
                columns.hashes[side][x] =
                    ((bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as i16;
            }
            for index in 0..4 {
                columns.weights[index][x] = sample.weights[index];
            }
        }
        columns
    }

    /// Writes the noise along one lattice row, and its slope downwards, in 16,384ths.
    #[inline(always)]
    fn write_line(&self, line: Key, [height, slope]: &mut [Lanes; 2]) {
        let Self { hashes, weights } = self;
        for x in 0..64 {
            let (before, after) = (gradient(hashes[0][x], line), gradient(hashes[1][x], line));
            height[x] = high(before.0, weights[2][x]).wrapping_add(high(after.0, weights[3][x]));
            slope[x] = high(before.1, weights[0][x]).wrapping_add(high(after.1, weights[1][x]));
        }
    }
}

/// A random vector, in 32,768ths. It lies on two parabolas, which stand in for the unit circle.
#[inline(always)]
fn gradient(column: i16, line: Key) -> (i16, i16) {
    let bits = (column ^ line.bits() as i16).wrapping_mul(0x6b45);
    let x = (bits ^ (bits as u16 >> 7) as i16).wrapping_mul(0x2d93);
    let square = high(x, x);
    (x, i16::MAX.wrapping_sub(square).wrapping_sub(square) ^ (x << 15 >> 15))
}

/// The high half of a product: one instruction for a whole vector.
#[inline(always)]
fn high(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b)) >> 16) as i16
}

/// A bit for each lane that does not exceed `threshold`.
#[inline(always)]
fn at_most<S: Simd>(simd: S, noise: Lanes, threshold: i16) -> u64 {
    let left = i16x32::from_slice(simd, &noise[..32]).simd_gt(threshold).to_bitmask();
    let right = i16x32::from_slice(simd, &noise[32..]).simd_gt(threshold).to_bitmask();
    !(left | right << 32)
}

#[inline(always)]
fn add_to(sum: &mut Lanes, noise: &Lanes) {
    for x in 0..64 {
        sum[x] = sum[x].wrapping_add(noise[x]);
    }
}

impl Perlin {
    pub(super) fn new(params: &Params) -> Result<Self> {
        let Params { perlin_min_threshold: least, perlin_max_threshold: most, .. } = *params;
        ensure!(
            least <= most,
            Config,
            "`perlin.min_threshold` is {least}, which is more than `perlin.max_threshold`, {most}"
        );
        Ok(Self {
            scale: Share::new(params.perlin_scale),
            octaves: params.perlin_octaves as u32,
            thresholds: [least, most].map(Share::new),
        })
    }

    /// Sets the tiles of `open` at which the noise is at or below the level's threshold.
    pub(super) fn draw(&self, open: &mut BitGrid, key: Key, field: &mut Field) {
        vectorized!(simd => self.draw_with(simd, open, key, field));
    }

    #[inline(always)]
    fn draw_with<S: Simd>(&self, simd: S, open: &mut BitGrid, key: Key, field: &mut Field) {
        let share = key.stream().between(self.thresholds[0].raw(), self.thresholds[1].raw());
        let threshold = (Share::from_raw(share).of(2 * PEAK) - PEAK) as i16;
        let octave = |index: u32| Octave {
            key: key.named("octave").with(index.into()),
            step: (self.scale.raw() as u32) << index,
        };
        let (Field { rows, detail }, height) = (field, open.bounds().height as usize);
        rows.clear();
        for index in 0..self.octaves {
            // Each octave is half as strong as the one before, and together they make one.
            let gain =
                Share::from_raw((1 << (15 + self.octaves - index)) / ((1 << self.octaves) - 1));
            let octave = octave(index);
            rows.extend((0..height as u32).map(|y| octave.sample(1, y, gain)));
        }
        for strip in 0..open.strips() {
            let words = open.strip_mut(strip);
            if self.octaves == 1 {
                octave(0).each_row(
                    strip,
                    rows,
                    #[inline(always)]
                    |y, noise| words[y] = at_most(simd, noise, threshold),
                );
                continue;
            }
            detail.clear();
            detail.resize(height, [0; 64]);
            for (index, rows) in (0..).zip(rows.chunks(height)) {
                octave(index).each_row(
                    strip,
                    rows,
                    #[inline(always)]
                    |y, noise| add_to(&mut detail[y], &noise),
                );
            }
            for (word, &noise) in words.iter_mut().zip(&*detail) {
                *word = at_most(simd, noise, threshold);
            }
        }
        open.trim();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Point;
    use crate::grid::simd::tests::at_every_level;

    /// The textbook formula in floating point, from the same gradients.
    fn textbook(octave: Octave, at: Point) -> f64 {
        let position = |axis: u32, tile: i32| {
            let offset = f64::from((octave.key.bits() >> (16 * axis)) as u16);
            (offset + f64::from(tile) * f64::from(octave.step)) / 65536.0
        };
        let (x, y) = (position(0, at.x), position(1, at.y));
        let hashes = Columns::new(octave, at.x as usize / 64).hashes;
        let corner = |right: u8, down: u8| {
            let line = octave.key.with(y as u64 + u64::from(down));
            let (gx, gy) = gradient(hashes[usize::from(right)][at.x as usize % 64], line);
            let (dx, dy) = (x.fract() - f64::from(right), y.fract() - f64::from(down));
            (f64::from(gx) * dx + f64::from(gy) * dy) / 32768.0
        };
        let blend =
            |a: f64, b: f64, t: f64| a + (b - a) * t.powi(3) * (t * (t * 6.0 - 15.0) + 10.0);
        let [top, bottom] = [0, 1].map(|down| blend(corner(0, down), corner(1, down), x.fract()));
        blend(top, bottom, y.fract())
    }

    #[test]
    fn walls_stand_where_the_textbook_noise_exceeds_the_threshold() {
        for (scale, octaves, threshold) in [(0.15, 1, 0.47), (0.02, 3, 0.55), (0.5, 4, 0.5)] {
            let (scale, thresholds) = (Share::new(scale), [Share::new(threshold); 2]);
            let (perlin, key) = (Perlin { scale, octaves, thresholds }, Key::new(octaves.into()));
            let grids = at_every_level(|| {
                let mut open = BitGrid::new(150, 37);
                perlin.draw(&mut open, key, &mut Field::default());
                open
            });
            assert!(grids.iter().all(|grid| *grid == grids[0]));
            for at in grids[0].bounds().points() {
                let layer = |index: u32| {
                    let key = key.named("octave").with(index.into());
                    textbook(Octave { key, step: (scale.raw() as u32) << index }, at)
                        / f64::from(1 << index)
                };
                let total = 2.0 - 2.0 / f64::from(1 << octaves);
                let noise = ((0..octaves).map(layer).sum::<f64>() / total + 1.0) / 2.0;
                if (noise - threshold).abs() > 0.002 {
                    assert_eq!(grids[0].get(at), noise < threshold, "{at}, {octaves} octaves");
                }
            }
        }
    }
}
