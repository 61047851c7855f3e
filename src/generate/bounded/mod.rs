//! Bounded levels, each made whole.

use super::Scratch;
use super::contents::Contents;
use super::terrain::Terrain;
use crate::Result;
use crate::config::Params;
use crate::grid::{Page, PagePos, Tile, TileKinds};
use crate::random::Key;

/// The recipe of a bounded level.
#[derive(Debug)]
pub(crate) struct Bounded {
    width: i32,
    height: i32,
    fill: Tile,
    has_border: bool,
}

/// A finished bounded level, with its corner at 0, 0.
#[derive(Debug)]
pub(crate) struct BoundedLevel {
    pub terrain: Terrain,
    /// The kind that stands in for the terrain's cave floor.
    pub ground: Tile,
    pub contents: Contents,
}

impl Bounded {
    pub(super) fn new(params: &Params) -> Result<Self> {
        Ok(Self {
            width: params.width,
            height: params.height,
            fill: Tile(params.blank_fill as u8),
            has_border: params.blank_border,
        })
    }

    /// Makes level number `level`, whose key is `key`.
    pub(crate) fn generate(
        &self,
        _level: i32,
        _key: Key,
        _scratch: &mut Scratch,
    ) -> Result<BoundedLevel> {
        let mut terrain = Terrain::default();
        terrain.reset(self.width, self.height);
        terrain.open.fill(terrain.bounds().grown(-i32::from(self.has_border)));
        Ok(BoundedLevel { terrain, ground: self.fill, contents: Contents::default() })
    }
}

impl BoundedLevel {
    /// Writes the page at `at`, which overlaps the level. What lies outside is void.
    pub(crate) fn write_page(&self, at: PagePos, kinds: &TileKinds, page: &mut Page) {
        self.terrain.write_page(at, page);
        if self.ground != Tile::FLOOR {
            for tile in at.bounds().points().filter(|&tile| self.terrain.open.get(tile)) {
                page.set(tile, self.ground, kinds);
            }
        }
    }
}
