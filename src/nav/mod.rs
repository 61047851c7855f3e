//! Paths, distance fields and sight.

use crate::grid::{Page, PagePos, Point, Tiles};

/// What navigation derives from one page. The world keeps it beside the page and evicts them together.
#[derive(Debug, Default)]
pub struct PageData {}

impl PageData {
    /// Brings the data up to date after the tile at `at` of `page` changed.
    pub fn tile_changed(&mut self, _page: &Page, _at: Point) {}
}

/// A level's tiles, with a place for what navigation derives from them.
pub trait Terrain: Tiles {
    /// The page at `at`, and its derived data.
    fn page_with_data(&self, at: PagePos) -> (&Page, &PageData);

    /// Counts newly derived data towards the cache's cap, until the page at `at` is evicted.
    fn charge(&self, at: PagePos, bytes: usize);
}

/// The buffers of one query, pooled by the world.
#[derive(Debug, Default)]
pub struct Scratch {}
