//! What navigation keeps beside a page. All of it is built on first use, and is stored only once it
//! is whole, so a failed allocation leaves it as it was.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::moves::Moves;
use super::path::{GraphSlot, IndexStyle, build_index};
use crate::grid::word::PageBits;
use crate::grid::{Page, PagePos, Point, Rect, Tiles};
use crate::heap;

/// A level's tiles, with a place for what navigation derives from them.
pub(crate) trait NavTiles: Tiles {
    /// The page at `at`, and its derived data.
    fn page_with_data(&self, at: PagePos) -> (&Page, &PageData);

    /// Counts newly derived data towards the cache's cap, until the page at `at` is evicted.
    fn charge(&self, at: PagePos, bytes: usize);
}

type Indexes = [OnceLock<Box<[PageBits]>>; 4];

/// What navigation derives from one page. The world keeps it beside the page and evicts them
/// together.
///
/// An edit calls [`Self::tiles_changed`] on the page that it changes. If it changes which tiles are
/// walkable, it also calls [`Self::neighbour_changed`] on each cached page within [`Self::REACH`].
/// Positions are the level's.
#[derive(Debug, Default)]
pub(crate) struct PageData {
    /// The jump index of the walkable tiles, by [`IndexStyle::number`]. Those that cut corners are
    /// boxed, so that an edit has fewer to clear.
    indexes: Indexes,
    cutting_indexes: OnceLock<Box<Indexes>>,
    opaque: OnceLock<Box<PageBits>>,
    /// Whether each index, and then `opaque`, has been charged for. Building one again costs no
    /// more.
    charged: [AtomicBool; IndexStyle::COUNT + 1],
    /// A graph for each kind of moves.
    graphs: OnceLock<Box<[GraphSlot; 3]>>,
    /// Whether a graph may have been built since the last edit. If not, an edit only widens
    /// `changes`.
    has_new_graph: AtomicBool,
    /// The top left and bottom right tiles of the bounding box of the edits that have outdated the
    /// graphs.
    changes: [Point; 2],
}

impl PageData {
    /// How far derived data looks, in pages each way: the eight pages round its own.
    pub const REACH: i32 = 1;

    /// Brings the data up to date after any tiles of this page in `area` changed.
    pub fn tiles_changed(&mut self, area: Rect) {
        self.indexes = Default::default();
        self.cutting_indexes.take();
        self.opaque.take();
        self.neighbour_changed(area);
    }

    /// Notes that tiles in `area` changed on a page next to this one.
    pub fn neighbour_changed(&mut self, area: Rect) {
        let last = Point::new(area.right() - 1, area.bottom() - 1);
        if std::mem::take(self.has_new_graph.get_mut()) {
            self.outdate_graphs();
            self.changes = [area.origin(), last];
        }
        let [least, most] = &mut self.changes;
        *least = Point::new(least.x.min(area.x), least.y.min(area.y));
        *most = Point::new(most.x.max(last.x), most.y.max(last.y));
    }

    #[cold]
    fn outdate_graphs(&mut self) {
        self.graphs
            .get_mut()
            .into_iter()
            .flat_map(|graphs| &mut **graphs)
            .for_each(GraphSlot::outdate);
    }

    /// The place for one of the page's jump graphs.
    pub(super) fn graph_slot(&self, moves: Moves) -> &GraphSlot {
        &self.graphs.get_or_init(|| {
            heap::claim(size_of::<[GraphSlot; 3]>());
            Box::default()
        })[moves as usize]
    }

    /// Notes that a graph is being built, and gives the bounding box of the edits since the last
    /// one was.
    pub(super) fn renew_graph(&self) -> Rect {
        self.has_new_graph.store(true, Relaxed);
        Rect::spanning(self.changes[0], self.changes[1])
    }

    /// The jump index of the walkable tiles of the page at `at`.
    pub(super) fn jump_index(tiles: &impl NavTiles, at: PagePos, style: IndexStyle) -> &[PageBits] {
        let (page, data) = tiles.page_with_data(at);
        let which = style.number();
        let indexes =
            if which < 4 { &data.indexes } else { data.cutting_indexes.get_or_init(Box::default) };
        indexes[which % 4].get_or_init(|| {
            let mut planes = Vec::new();
            build_index(page.walkable(), None, style, &mut planes);
            data.charge_once(which, tiles, at, size_of_val(&*planes));
            planes.into()
        })
    }

    /// The opaque tiles of the page at `at`.
    pub(super) fn opaque(tiles: &impl NavTiles, at: PagePos) -> &PageBits {
        let (page, data) = tiles.page_with_data(at);
        data.opaque.get_or_init(|| {
            heap::claim(size_of::<PageBits>());
            data.charge_once(IndexStyle::COUNT, tiles, at, size_of::<PageBits>());
            // Most kinds are opaque just when they are not walkable.
            let odd_kinds =
                tiles.kinds().iter().filter(|(_, traits)| traits.opaque == traits.walkable);
            let odd = page.mask_of(odd_kinds.map(|(kind, _)| kind));
            Box::new(std::array::from_fn(|y| !page.walkable()[y] ^ odd[y]))
        })
    }

    fn charge_once(&self, which: usize, tiles: &impl NavTiles, at: PagePos, bytes: usize) {
        if !self.charged[which].swap(true, Relaxed) {
            tiles.charge(at, bytes);
        }
    }
}
