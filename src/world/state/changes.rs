//! The pages that cannot be generated again, packed.
//!
//! An edit changes the cached page alone, and marks it dirty. Dirty pages are packed before anything
//! is evicted or saved.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, RwLock, RwLockReadGuard};

use super::packed::Packed;
use crate::grid::{PagePos, Point, Tile};
use crate::heap;
use crate::sync::{lock, read_lock, write_lock};

/// More than the tree of pages can grow by for each one, on average.
const NODE_BYTES: usize = 3 * size_of::<(PageKey, ChangedPage)>();

/// A page of a level, ordered as a save lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::world) struct PageKey {
    pub level: i32,
    pub y: i32,
    pub x: i32,
}

impl PageKey {
    #[inline]
    pub(in crate::world) fn new(level: i32, PagePos { x, y }: PagePos) -> Self {
        Self { level, y, x }
    }

    pub(in crate::world) fn page(self) -> PagePos {
        PagePos::new(self.x, self.y)
    }
}

/// A tile and the kind that it was generated with. While the tile is another kind, its page is
/// known to be changed without generating it again.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Witness {
    pub at: Point,
    pub generated: Tile,
}

#[derive(Debug)]
pub(in crate::world) struct ChangedPage {
    pub packed: Packed,
    pub witness: Option<Witness>,
}

#[derive(Debug, Default)]
pub(in crate::world) struct ChangedPages {
    pages: BTreeMap<PageKey, ChangedPage>,
    packed_bytes: usize,
}

impl ChangedPages {
    /// The packed pages, in order.
    pub(in crate::world) fn iter(&self) -> impl Iterator<Item = (PageKey, &Packed)> {
        self.pages.iter().map(|(&key, page)| (key, &page.packed))
    }

    pub(in crate::world) fn get(&self, key: PageKey) -> Option<&ChangedPage> {
        self.pages.get(&key)
    }

    pub(in crate::world) fn count(&self) -> usize {
        self.pages.len()
    }

    pub(in crate::world) fn bytes(&self) -> usize {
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
}

/// The changed pages of a world. Readers of tiles pack them, so they have locks of their own.
#[derive(Debug, Default)]
pub(in crate::world) struct Changes {
    packed: RwLock<ChangedPages>,
    /// Spares the threads that generate an unedited world from sharing the lock.
    was_ever_set: AtomicBool,
    dirty: Mutex<Vec<(PageKey, Witness)>>,
}

impl Changes {
    pub(in crate::world) fn pages(&self) -> RwLockReadGuard<'_, ChangedPages> {
        read_lock(&self.packed)
    }

    /// What `read` makes of a page, if it is changed.
    #[inline]
    pub(in crate::world) fn with_page<R>(
        &self,
        key: PageKey,
        read: impl FnOnce(&ChangedPage) -> R,
    ) -> Option<R> {
        self.was_ever_set.load(Relaxed).then(|| self.pages().get(key).map(read))?
    }

    /// Stores all of `pages`, or none if memory runs out. `None` is a page as it was generated.
    pub(in crate::world) fn set_all(
        &self,
        pages: impl ExactSizeIterator<Item = (PageKey, Option<ChangedPage>)>,
    ) {
        heap::claim(pages.len() * NODE_BYTES);
        let mut packed = write_lock(&self.packed);
        for (key, page) in pages {
            self.was_ever_set.store(true, Relaxed);
            packed.set(key, page);
        }
    }

    /// The dirty pages, each with its first edit since it was last packed.
    pub(in crate::world) fn dirty(&self) -> MutexGuard<'_, Vec<(PageKey, Witness)>> {
        lock(&self.dirty)
    }
}
