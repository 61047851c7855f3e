//! What navigation keeps beside a page. All of it is built on first use.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::passable::Bits;
use super::path::{Prepared, push_layers};
use super::{Moves, Terrain};
use crate::grid::{PAGE_SIZE, Page, PagePos, Point, Rect};

/// What navigation derives from one page. The world keeps it beside the page and evicts them together.
///
/// An edit calls [`Self::tile_changed`] or [`Self::tiles_changed`] on the page that it changes. If
/// it changes which tiles are walkable, it also calls [`Self::neighbour_changed`] on each cached
/// page within [`Self::REACH`]. Positions are the level's, and each call takes a few nanoseconds.
#[derive(Debug, Default)]
pub struct PageData {
    /// The walkable tiles as jumps read them: for four moves, and for eight.
    layers: [OnceLock<Box<[Bits]>>; 2],
    opaque: OnceLock<Box<Bits>>,
    /// Which of those three have been charged for: an edit may have them built again.
    charged: [AtomicBool; 3],
    /// The page's position, and its graph for each kind of moves.
    graphs: OnceLock<Box<(PagePos, [Prepared; 3])>>,
}

impl PageData {
    /// How far derived data looks, in pages each way: the eight pages round its own.
    pub const REACH: i32 = 1;

    /// Brings the data up to date after the tile at `at` of `page` changed.
    #[inline]
    pub fn tile_changed(&mut self, _page: &Page, at: Point) {
        self.tiles_changed(Rect::square(at, 1));
    }

    /// Brings the data up to date after any tiles of this page in `area` changed.
    #[inline]
    pub fn tiles_changed(&mut self, area: Rect) {
        self.layers = Default::default();
        self.opaque.take();
        self.neighbour_changed(area);
    }

    /// Notes that tiles in `area` changed on a page next to this one.
    #[inline]
    pub fn neighbour_changed(&mut self, area: Rect) {
        if let Some((page, graphs)) = self.graphs.get_mut().map(Box::as_mut) {
            let region = page.bounds().grown(Self::REACH * PAGE_SIZE);
            let area = area.relative_to(region.origin());
            graphs.iter_mut().for_each(|graph| graph.changed(area));
        }
    }

    /// The place for a graph of this page, which is at `at`.
    #[inline]
    pub(super) fn prepared(&self, at: PagePos, moves: Moves) -> &Prepared {
        &self.graphs.get_or_init(|| Box::new((at, Default::default()))).1[moves as usize]
    }

    /// The layers of the walkable tiles of the page at `at`.
    #[inline]
    pub(super) fn layers(terrain: &impl Terrain, at: PagePos, moves: Moves) -> &[Bits] {
        let ((page, data), which) = (terrain.page_with_data(at), usize::from(moves != Moves::Four));
        data.layers[which].get_or_init(|| {
            let mut layers = Vec::new();
            push_layers(page.walkable(), moves, &mut layers);
            data.charge_once(which, terrain, at, size_of_val(&*layers));
            layers.into()
        })
    }

    /// The opaque tiles of the page at `at`.
    #[inline]
    pub(super) fn opaque(terrain: &impl Terrain, at: PagePos) -> &Bits {
        let (page, data) = terrain.page_with_data(at);
        data.opaque.get_or_init(|| {
            data.charge_once(2, terrain, at, size_of::<Bits>());
            // Most kinds are opaque just when they are not walkable.
            let odd_kinds =
                terrain.kinds().iter().filter(|(_, traits)| traits.opaque == traits.walkable);
            let odd = page.mask_of(odd_kinds.map(|(kind, _)| kind));
            Box::new(std::array::from_fn(|y| !page.walkable()[y] ^ odd[y]))
        })
    }

    fn charge_once(&self, which: usize, terrain: &impl Terrain, at: PagePos, bytes: usize) {
        if !self.charged[which].swap(true, Relaxed) {
            terrain.charge(at, bytes);
        }
    }
}
