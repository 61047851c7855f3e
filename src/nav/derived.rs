//! What navigation keeps beside a page. All of it is built on first use.

use std::sync::OnceLock;

use super::Terrain;
use super::passable::{Bits, transposed};
use crate::grid::{Page, PagePos, Point, Rect};

/// What navigation derives from one page. The world keeps it beside the page and evicts them together.
///
/// An edit calls [`Self::tile_changed`] or [`Self::tiles_changed`] on the page that it changes. If
/// it changes which tiles are walkable, it also calls [`Self::neighbour_changed`] on each cached
/// page within [`Self::REACH`]. Positions are the level's, and each call takes a few nanoseconds.
#[derive(Debug, Default)]
pub struct PageData {
    columns: OnceLock<Box<Bits>>,
}

impl PageData {
    /// How far derived data looks, in pages each way: the eight pages round its own.
    pub const REACH: i32 = 1;

    /// Brings the data up to date after the tile at `at` of `page` changed.
    #[inline]
    pub fn tile_changed(&mut self, page: &Page, at: Point) {
        let (x, y) = ((at.x & 63) as usize, (at.y & 63) as usize);
        if let Some(columns) = self.columns.get_mut() {
            columns[x] = columns[x] & !(1 << y) | (page.walkable()[y] >> x & 1) << y;
        }
    }

    /// Brings the data up to date after any tiles of this page in `area` changed.
    pub fn tiles_changed(&mut self, _area: Rect) {
        *self = Self::default();
    }

    /// Notes that tiles in `area` changed on a page next to this one.
    #[inline]
    pub fn neighbour_changed(&mut self, _area: Rect) {}

    /// The walkable tiles of the page at `at`: a word for each row, and a word for each column.
    #[inline]
    pub(super) fn walkable(terrain: &impl Terrain, at: PagePos) -> (&Bits, &Bits) {
        let (page, data) = terrain.page_with_data(at);
        let columns = data.columns.get_or_init(|| {
            terrain.charge(at, size_of::<Bits>());
            Box::new(transposed(page.walkable()))
        });
        (page.walkable(), columns)
    }
}
