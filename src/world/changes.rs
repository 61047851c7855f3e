//! The pages that cannot be generated again. They are state, and lie outside the cache's cap.
//!
//! An edit changes the cached page alone. [`State::pack_edits`] brings the packed copies up to date,
//! and runs before anything is evicted or saved.

use std::collections::BTreeMap;

use super::levels::Source;
use super::packed::{Extent, Packed};
use super::{State, View, World};
use crate::grid::{Page, PagePos, Point, Tile, Tiles};

/// A page of a level, ordered as a save lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PageKey {
    pub level: i32,
    pub y: i32,
    pub x: i32,
}

impl PageKey {
    #[inline]
    pub(super) fn new(level: i32, PagePos { x, y }: PagePos) -> Self {
        Self { level, y, x }
    }

    pub(super) fn page(self) -> PagePos {
        PagePos::new(self.x, self.y)
    }
}

/// A tile and the kind that it was generated with. While the tile is another kind, its page is
/// known to be changed without generating it again.
#[derive(Clone, Copy, Debug)]
struct Witness {
    at: Point,
    generated: Tile,
}

#[derive(Debug)]
struct ChangedPage {
    packed: Packed,
    witness: Option<Witness>,
}

#[derive(Debug, Default)]
pub(super) struct Changes {
    pages: BTreeMap<PageKey, ChangedPage>,
    packed_bytes: usize,
    /// The cached pages that are newer than their packed copies, each with its first edit.
    edited: Vec<(PageKey, Witness)>,
}

impl Changes {
    pub(super) fn from_pages(pages: Vec<(PageKey, Packed)>) -> Self {
        let packed_bytes = pages.iter().map(|(_, packed)| packed.bytes().len()).sum();
        let pages =
            pages.into_iter().map(|(key, packed)| (key, ChangedPage { packed, witness: None }));
        Self { pages: pages.collect(), packed_bytes, edited: Vec::new() }
    }

    /// The packed pages, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (PageKey, &Packed)> {
        self.pages.iter().map(|(&key, page)| (key, &page.packed))
    }

    /// The number of packed pages, and the sum of their lengths.
    pub(super) fn totals(&self) -> (usize, usize) {
        (self.pages.len(), self.packed_bytes)
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.len() * size_of::<(PageKey, ChangedPage)>() + self.packed_bytes
    }

    fn set(&mut self, key: PageKey, page: Option<ChangedPage>) {
        let length = |page: Option<&ChangedPage>| page.map_or(0, |page| page.packed.bytes().len());
        self.packed_bytes += length(page.as_ref());
        let before = match page {
            Some(page) => self.pages.insert(key, page),
            None => self.pages.remove(&key),
        };
        self.packed_bytes -= length(before.as_ref());
    }

    #[inline]
    pub(super) fn get(&self, level: i32, at: PagePos) -> Option<&Packed> {
        self.pages.get(&PageKey::new(level, at)).map(|page| &page.packed)
    }

    /// Notes the first edit to a cached page since it was last packed.
    pub(super) fn note_edit(&mut self, level: i32, at: Point, before: Tile) {
        let key = PageKey::new(level, PagePos::containing(at));
        self.edited.push((key, Witness { at, generated: before }));
    }
}

impl State {
    /// Packs each edited page, or forgets it if the edits have put it back as it was generated.
    pub(super) fn pack_edits(&mut self, world: &World) {
        for (key, first_edit) in std::mem::take(&mut self.changes.edited) {
            let witness = self.changes.pages.get(&key).map_or(Some(first_edit), |old| old.witness);
            let view = View::new(world, self, key.level).expect("an edited level exists");
            let page = view.changed_page(key.page(), witness);
            self.changes.set(key, page);
            let cached = self.cache.page_mut(key.level, key.page());
            *cached.expect("an edited page stays cached").is_edited = false;
        }
    }
}

impl View<'_> {
    fn changed_page(&self, at: PagePos, witness: Option<Witness>) -> Option<ChangedPage> {
        let page = self.page(at);
        let witness = match (self.source, witness) {
            // A bounded level is saved whole, whether it has changed or not.
            (Source::Bounded(_), _) => None,
            (_, Some(witness)) if page.get(witness.at) != witness.generated => Some(witness),
            _ => {
                let mut generated = Page::VOID;
                self.write_generated(at, &mut generated);
                let y = page.rows().iter().zip(generated.rows()).position(|(a, b)| a != b)?;
                let mut row = (0..64).map(|x| Point::new(x, y as i32));
                let at = row.find(|&at| page.get(at) != generated.get(at))?;
                Some(Witness { at, generated: generated.get(at) })
            }
        };
        Some(ChangedPage { packed: Packed::new(page, self.extent(at)), witness })
    }

    pub(super) fn extent(&self, at: PagePos) -> Extent {
        Extent::new(at.bounds(), self.bounds())
    }
}
