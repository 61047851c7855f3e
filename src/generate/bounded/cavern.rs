//! One cave that fills a bounded level.

use crate::Result;
use crate::config::Params;
use crate::generate::Scratch;
use crate::generate::cave::{Canvas, Cave};
use crate::generate::connect::Pockets;
use crate::generate::density;
use crate::generate::terrain::Terrain;
use crate::grid::{BitGrid, Point, Rect};
use crate::random::{Key, Share};

/// The automaton wears a cave away from its edges, so a smaller level takes the middle of one this size.
const LEAST_SIDE: i32 = 20;
/// Density is calibrated on levels of at most this side, and on about this many tiles in all.
const PROBE_SIDE: i32 = 384;
const PROBE_TILES: usize = 1 << 18;

/// How a level's cave is made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cavern(Cave);

impl Cavern {
    pub(super) fn new(params: &Params) -> Result<Self> {
        let mut cavern = Self(Cave::new(params));
        if params.floor_density > 0.0 {
            cavern.0.growth = cavern.calibrate(params)?;
        }
        Ok(cavern)
    }

    /// Sets the tiles of `open` that are cave floor.
    pub(super) fn draw(&self, open: &mut BitGrid, key: Key, canvas: &mut Canvas) {
        let level = open.bounds();
        let cave = Rect::new(0, 0, level.width.max(LEAST_SIDE), level.height.max(LEAST_SIDE));
        self.0.enclosed(canvas, cave, key, None);
        let inset = Point::new((cave.width - level.width) / 2, (cave.height - level.height) / 2);
        open.crop(&canvas.floor, level.moved(inset));
    }

    /// The growth that gives the config's floor density. It is the same for every seed.
    fn calibrate(mut self, params: &Params) -> Result<i32> {
        let probe = Rect::new(0, 0, params.width.min(PROBE_SIDE), params.height.min(PROBE_SIDE));
        let (pockets, mut terrain, mut scratch) =
            (Pockets::new(params), Terrain::default(), Scratch::default());
        density::calibrate(params, |growth, is_rough| {
            self.0.growth = growth;
            let count =
                (PROBE_TILES / if is_rough { 8 } else { 1 }).div_ceil(probe.area()).min(256);
            let mut floor = 0;
            for index in 0..count as u64 {
                terrain.reset(probe.width, probe.height);
                self.draw(&mut terrain.open, Key::new(index).named("probes"), &mut scratch.cave);
                super::enclose(&mut terrain, pockets, &mut scratch.repair);
                floor += terrain.open.count();
            }
            Share::from_raw(((floor << 16) / (count * probe.area()) as u64) as i32)
        })
    }
}
