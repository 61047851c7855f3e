//! Caves by cellular automaton (Johnson, Yannakakis and Togelius 2010): fill with noise, smooth, and
//! then move the edges to meet a floor density.

use fearless_simd::Simd;

use super::automaton::{self, Rule};
use crate::config::Params;
use crate::generate::steps::draft::Halo;
use crate::generate::steps::{Border, Districts, Draft, Miss, Site, Step, sector_of};
use crate::grid::noise::white::{self, Chances};
use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Point, Rect};
use crate::random::{Key, Share};

/// The most edge movement of one round, in 256ths of a tile. A whole tile would leave diamonds.
const ROUND: i32 = 208;
/// The greatest [`Cave::growth`] either way.
pub(super) const MAX_GROWTH: i32 = 7 * ROUND;
/// Noise is laid out half a page off the pages, so that a page and its halo take two strips, not three.
const NOISE_OFFSET: Point = Point::new(32, 32);

/// The automaton wears a cave away from its edges, so a smaller level takes the middle of one this size.
const LEAST_SIDE: i32 = 20;

/// The white noise that a site's cave is made from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Its area of the noise.
    pub noise: Rect,
    /// The tile of that area's corner.
    pub origin: Point,
    pub key: Key,
}

impl Frame {
    /// A seamless chunk takes the part of its level's one endless cave that covers its whole sector,
    /// and `margin` tiles round that. Any other site has a cave of its own, with wall all round it.
    pub fn new(site: &Site, margin: i32) -> Self {
        let Rect { x, y, width, height } = site.bounds;
        if site.border == Border::Seamless {
            let needed = sector_of(site.bounds.origin(), width).grown(margin).moved(NOISE_OFFSET);
            // White noise comes in blocks of 64x8 tiles.
            let (x, y) = (needed.x & !63, needed.y & !7);
            let noise =
                Rect::new(x, y, (needed.right() - x + 63) & !63, (needed.bottom() - y + 7) & !7);
            return Self { noise, origin: noise.origin() - NOISE_OFFSET, key: site.key };
        }
        let least = if site.is_bounded() { LEAST_SIDE } else { 0 };
        let noise = Rect::new(x & !63, y & !7, width.max(least), height.max(least));
        Self {
            noise,
            origin: Point::new(x - (noise.width - width) / 2, y - (noise.height - height) / 2),
            key: if site.is_bounded() { site.key } else { site.key.at(site.chunk.x, site.chunk.y) },
        }
    }
}

/// Makes the site's floor a cave, and leaves the cave round it in the draft's halo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cave {
    /// The chance that a tile starts as floor, in 256ths.
    floor_chance: i32,
    /// How far districts move that chance.
    district_swing: i32,
    /// How far it moves within a district. Only the chunks of a realm heed this.
    pub relief: i32,
    iterations: i32,
    rule: Rule,
    /// How far edges move into the rock, in 256ths of a tile. Negative erodes the floor.
    growth: i32,
}

impl Cave {
    pub fn new(params: &Params) -> Self {
        let in_256ths = |share| (Share::new(share).raw() + 128) >> 8;
        Self {
            floor_chance: 256 - in_256ths(params.cave_fill),
            district_swing: in_256ths(params.district_caves),
            relief: in_256ths(params.cave_relief),
            iterations: params.cave_iterations,
            rule: Rule::new(params.cave_birth, params.cave_survival),
            growth: 0,
        }
    }

    pub(super) fn with_growth(self, growth: i32) -> Self {
        Self { growth, ..self }
    }

    fn rounds(&self) -> i32 {
        (self.growth.abs() + ROUND - 1) / ROUND
    }

    /// Whether it makes the same cave as `other` does from the same noise.
    pub fn smooths_like(&self, other: &Self) -> bool {
        (self.iterations, self.rule, self.growth) == (other.iterations, other.rule, other.growth)
    }

    /// Whether districts change it.
    pub fn has_districts(&self) -> bool {
        self.district_swing > 0
    }

    /// The chance that a tile starts as floor, in 256ths, in a district of this rockiness.
    #[inline]
    pub fn floor_chance(&self, rockiness: i32) -> i32 {
        (self.floor_chance - self.district_swing * rockiness / Districts::SOLID).clamp(0, 255)
    }

    /// Makes the halo's floor.
    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        simd: S,
        draft: &mut Draft,
        frame: Frame,
        districts: Option<Districts>,
    ) {
        let (Halo { floor, origin, .. }, [spare, moving, ..]) =
            (&mut draft.halo, &mut draft.scratch.grids);
        let Frame { noise, key, .. } = frame;
        *origin = frame.origin;
        floor.reset(noise.width, noise.height);

        let mut chances = FloorChances::new(self, districts, *origin - noise.origin());
        if chances.districts.is_none() && self.floor_chance == 256 {
            floor.fill(floor.bounds());
        } else {
            white::fill_white_noise(simd, floor, noise.origin(), key.named("cave"), |block| {
                chances.of(block)
            });
        }
        self.run_automaton(simd, floor, [spare, moving], frame);
    }

    /// Turns `floor`, the white noise of `frame`, into a cave.
    pub fn smooth(&self, floor: &mut BitGrid, scratch: [&mut BitGrid; 2], frame: Frame) {
        vectorized!(simd => self.run_automaton(simd, floor, scratch, frame));
    }

    #[inline(always)]
    fn run_automaton<S: Simd>(
        &self,
        simd: S,
        floor: &mut BitGrid,
        [spare, moving]: [&mut BitGrid; 2],
        Frame { noise, key, .. }: Frame,
    ) {
        spare.reset(noise.width, noise.height);
        let rounds = self.rounds();
        if rounds > 0 {
            let chance = white::uniform((self.growth.abs() / rounds) as u8);
            moving.reset(noise.width, noise.height);
            white::fill_white_noise(simd, moving, noise.origin(), key.named("density"), |_| chance);
        }
        for pass in 0..self.iterations + rounds {
            let corrects_density = pass >= self.iterations;
            if corrects_density {
                automaton::move_edges(simd, floor, spare, moving, self.growth > 0);
                std::mem::swap(floor, spare);
            }
            automaton::smooth(
                simd,
                floor,
                spare,
                if corrects_density { Rule::MAJORITY } else { self.rule },
            );
            std::mem::swap(floor, spare);
        }
    }
}

impl Step for Cave {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        if draft.halo.needs_drawing(site) {
            let frame = Frame::new(site, site.margin + self.reach(site));
            vectorized!(simd => self.draw(simd, draft, frame, site.districts));
        }
        draft.halo.crop_to(site, &mut draft.terrain.open);
        Ok(())
    }

    /// Each pass over the noise sees one tile further.
    fn reach(&self, _: &Site) -> i32 {
        self.iterations + 2 * self.rounds()
    }
}

/// The floor chance of each block of noise. Districts are sampled every 64 tiles and blended between.
struct FloorChances {
    cave: Cave,
    districts: Option<Districts>,
    /// From a position in the noise to its tile.
    to_tile: Point,
    /// The corner of the 64x64 square last sampled, and the chances on its top and bottom edges.
    square: Option<Point>,
    edges: [[i32; 2]; 2],
}

impl FloorChances {
    fn new(cave: &Cave, districts: Option<Districts>, to_tile: Point) -> Self {
        let districts = districts.filter(|_| cave.has_districts());
        Self { cave: *cave, districts, to_tile, square: None, edges: [[0; 2]; 2] }
    }

    #[inline(always)]
    fn of(&mut self, block: Point) -> Chances {
        let Some(districts) = self.districts else {
            return white::uniform(self.cave.floor_chance as u8);
        };
        let square = Point::new(block.x, block.y & !63);
        if self.square != Some(square) {
            self.sample(districts, square);
        }
        let [top, bottom] = self.edges;
        let down = (block.y & 63) + 4;
        let [left, right] =
            [0, 1].map(|side| ((top[side] * (64 - down) + bottom[side] * down) >> 6) as u64);
        // Four 16-bit lanes blend the even squares, with weights in 16ths, and four more the odd ones.
        let blend = |weights: u64| {
            (left * (0x0010_0010_0010_0010 - weights) + right * weights) >> 4
                & 0x00ff_00ff_00ff_00ff
        };
        blend(0x000d_0009_0005_0001) | blend(0x000f_000b_0007_0003) << 8
    }

    fn sample(&mut self, districts: Districts, square: Point) {
        let edge = |down: i32| {
            [0, 64].map(|across| {
                let rockiness =
                    districts.rockiness(square + self.to_tile + Point::new(across, down));
                self.cave.floor_chance(rockiness)
            })
        };
        let is_below_last = self.square == Some(square - Point::new(0, 64));
        self.edges = [if is_below_last { self.edges[1] } else { edge(0) }, edge(64)];
        self.square = Some(square);
    }
}
