//! A site in the making: what the steps hand on to each other.

use super::layout::Layout;
use super::site::{Border, Site, sector_of};
use super::tunnel::Tunneller;
use crate::Error;
use crate::grid::bfs::Bfs;
use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Flood, Point, Rect};
use crate::level::{Contents, Terrain};

/// The work on one site so far. Its buffers are reused from one site to the next, within one world.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    /// The number of the bounded level in hand.
    pub(in crate::generate) level: i32,
    pub(in crate::generate) layout: Layout,
    pub(in crate::generate) terrain: Terrain,
    pub(in crate::generate) contents: Contents,
    pub(in crate::generate) halo: Halo,
    /// The entrances and starts in and round an endless chunk, which spawns keep their distance from.
    pub(in crate::generate) starts: Vec<Point>,
    /// Tiles that no spawn may take.
    pub(in crate::generate) reserved: Vec<Point>,
    /// A bounded level's tiles that objects could stand on, up to an ample number, if a step counted.
    pub(in crate::generate) space: Option<u64>,
    pub(in crate::generate) effort: Effort,
    /// The terrain of a sector that holds several chunks.
    pub(in crate::generate) sector: Terrain,
    pub(in crate::generate) scratch: Scratch,
}

/// The floor of a cave, before anything is built in it, including what lies beyond the site.
#[derive(Debug, Default)]
pub(crate) struct Halo {
    pub floor: BitGrid,
    /// The tile of the grid's corner.
    pub origin: Point,
    /// The sector that it was made for, if the sector's other chunks may use it too.
    pub sector: Option<Rect>,
    /// The tiles of each biome that it has, if it has several.
    pub biomes: Vec<(usize, BitGrid)>,
}

impl Halo {
    /// Whether it must be made for `site`. If so, it counts as made from now on.
    pub fn needs_drawing(&mut self, site: &Site) -> bool {
        let sector = || Some(sector_of(site.bounds.origin(), site.bounds.width));
        site.border != Border::Seamless || std::mem::replace(&mut self.sector, sector()) != sector()
    }

    /// Makes `open` the site's part of it, within any ring of wall that a chunk has.
    pub fn crop_to(&self, site: &Site, open: &mut BitGrid) {
        vectorized!(_ => open.crop(&self.floor, site.bounds.relative_to(self.origin)));
        if site.border == Border::Walled {
            open.clear_border();
        }
    }
}

/// What a step that searches has used so far, over all the drafts of one level.
#[derive(Debug, Default)]
pub(crate) struct Effort {
    pub visits: u64,
    /// Why the search gave up. It is not tried again for this level.
    pub failure: Option<Error>,
}

/// Buffers that mean nothing between steps.
#[derive(Debug, Default)]
pub(in crate::generate) struct Scratch {
    pub grids: [BitGrid; 4],
    pub points: Vec<Point>,
    pub indices: Vec<usize>,
    pub flood: Flood,
    pub bfs: Bfs,
    pub(super) tunneller: Tunneller,
}

impl Draft {
    /// Starts a bounded level, as solid wall.
    pub(in crate::generate) fn begin_level(&mut self, bounds: Rect) {
        self.layout.clear();
        self.terrain.reset(bounds.width, bounds.height);
        (self.contents, self.space) = Default::default();
        self.starts.clear();
        self.reserved.clear();
    }
}
