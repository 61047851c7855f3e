//! The endless terrain made last. Tiles and objects are asked for apart, and both need it.

use super::terrain::Terrain;
use crate::grid::{PagePos, Point, Rect};
use crate::random::Key;

/// The side, in pages, of the area that is remembered whole: more than a screen shows.
const SPAN: i32 = 8;

/// Sectors, each in the place that its position gives it.
#[derive(Debug, Default)]
pub(super) struct Recent(Vec<Slot>);

#[derive(Debug, Default)]
pub(super) struct Slot {
    /// The level's key and the sector's corner.
    holds: Option<(Key, Point)>,
    pub terrain: Terrain,
}

impl Recent {
    /// The one place where `sector` can be.
    pub(super) fn slot(&mut self, sector: Rect) -> &mut Slot {
        let page = PagePos::containing(sector.origin());
        self.0.resize_with((SPAN * SPAN) as usize, Slot::default);
        &mut self.0[(page.y.rem_euclid(SPAN) * SPAN + page.x.rem_euclid(SPAN)) as usize]
    }
}

impl Slot {
    pub(super) fn holds(&self, level: Key, sector: Rect) -> bool {
        self.holds == Some((level, sector.origin()))
    }

    /// Takes `terrain`, and leaves the buffers of the one before in its place.
    pub(super) fn keep(&mut self, level: Key, sector: Rect, terrain: &mut Terrain) {
        self.holds = Some((level, sector.origin()));
        std::mem::swap(&mut self.terrain, terrain);
    }
}
