//! What the cache holds: blocks of entries, each filled on first use and charged to the cap.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicUsize};

use super::{Cache, Link};
use crate::generate::{Buckets, Contents, Object, RoomGraph, Terrain};
use crate::grid::{Page, PagePos, Rect};
use crate::nav::PageData;

/// A page, and what has been derived from it.
#[derive(Debug)]
pub(in crate::world) struct CachedPage {
    pub data: PageData,
    pub page: Page,
}

/// A cached page, lent for a change.
pub(in crate::world) struct PageMut<'a> {
    pub page: &'a mut Page,
    /// What navigation keeps beside it, if anything.
    pub data: Option<&'a mut PageData>,
    /// Whether it has changed since it was last packed.
    pub is_edited: &'a mut bool,
}

/// The entries of 4x4 positions, which are evicted together. Pages and chunks each count positions
/// in their own size.
///
/// What an edit needs to know of a page lies here, beside the key, so that it costs no cache line.
#[derive(Debug, Default)]
#[repr(C)]
pub(in crate::world) struct Block {
    pub(super) key: [i32; 3],
    /// The age of the cache when the block was last used.
    pub(super) used: AtomicU32,
    /// A bit for each page that navigation keeps anything beside. Edits need not visit the rest.
    pub(super) derived: AtomicU16,
    /// A bit for each page that has been copied out.
    copied: AtomicU16,
    /// A bit for each page that is cached.
    made: AtomicU16,
    pub(super) edited: [bool; 16],
    pub(super) pages: [Slot<CachedPage>; 16],
    pub(super) next: Link,
    pub(super) bytes: AtomicUsize,
    /// At its first page, the bits of all that is generated at one go.
    terrains: [Slot<Terrain>; 16],
    chunks: [Slot<Contents>; 16],
    objects: [Slot<[Object]>; 16],
    /// These two are of a whole bounded level.
    graph: Slot<RoomGraph>,
    object_finder: Slot<Buckets>,
}

pub(super) type Slot<T> = OnceLock<Box<T>>;

impl Block {
    pub(super) fn new(key: [i32; 3], age: u32, bytes: usize) -> Box<Self> {
        Box::new(Self { key, used: age.into(), bytes: bytes.into(), ..Self::default() })
    }

    /// Frees each terrain whose pages are all cached, and gives the bytes freed.
    pub(super) fn shed_terrains(&mut self) -> usize {
        let (made, mut freed) = (*self.made.get_mut(), 0);
        if made == 0 || *self.copied.get_mut() == 0 {
            return 0;
        }
        for (first, slot) in self.terrains.iter_mut().enumerate() {
            let is_made = |at: PagePos| made >> (first + index_in_block(at.x, at.y)) & 1 == 1;
            if let Some(terrain) = slot.get()
                && PagePos::covering(terrain.bounds()).all(is_made)
            {
                freed += size_of::<Terrain>() + terrain.heap_bytes();
                slot.take();
            }
        }
        *self.bytes.get_mut() -= freed;
        freed
    }
}

#[inline(always)]
pub(super) fn index_in_block(x: i32, y: i32) -> usize {
    ((y & 3) * 4 + (x & 3)) as usize
}

/// One position of one level.
#[derive(Clone, Copy)]
pub(in crate::world) struct Entry<'a> {
    pub(super) cache: &'a Cache,
    pub(super) block: &'a Block,
    pub(super) index: usize,
}

impl<'a> Entry<'a> {
    #[inline(always)]
    pub(in crate::world) fn page(self) -> Option<&'a CachedPage> {
        self.block.pages[self.index].get().map(Box::as_ref)
    }

    /// The page, which `write` fills if it is missing.
    pub(in crate::world) fn page_or(self, write: impl FnOnce(&mut Page)) -> &'a CachedPage {
        self.block.pages[self.index].get_or_init(|| {
            let mut cached = Box::new(CachedPage { data: PageData::default(), page: Page::VOID });
            write(&mut cached.page);
            self.block.made.fetch_or(1 << self.index, Relaxed);
            self.charge(size_of::<CachedPage>());
            cached
        })
    }

    /// Notes that the page is being copied out, and says whether this is the first time.
    pub(in crate::world) fn note_copy(self) -> bool {
        self.block.copied.fetch_or(1 << self.index, Relaxed) >> self.index & 1 == 0
    }

    pub(in crate::world) fn terrain(self) -> Option<&'a Terrain> {
        self.block.terrains[self.index].get().map(Box::as_ref)
    }

    /// The terrain that begins at the page, which `make` gives if it is missing.
    pub(in crate::world) fn terrain_or(self, make: impl FnOnce() -> Terrain) -> &'a Terrain {
        self.fill(&self.block.terrains[self.index], || make().into(), Terrain::heap_bytes)
    }

    /// The chunk's records, which `make` gives if they are missing.
    pub(in crate::world) fn contents_or(self, make: impl FnOnce() -> Contents) -> &'a Contents {
        self.fill(&self.block.chunks[self.index], || make().into(), Contents::heap_bytes)
    }

    /// The objects that the chunk is generated with, which `make` gives if they are missing.
    pub(in crate::world) fn objects_or(self, make: impl FnOnce() -> Vec<Object>) -> &'a [Object] {
        self.fill(&self.block.objects[self.index], || make().into(), |_| 0)
    }

    /// The room graph of a bounded level.
    pub(in crate::world) fn graph(self, contents: &Contents, bounds: Rect) -> &'a RoomGraph {
        let make = || RoomGraph::new(contents, bounds).into();
        self.fill(&self.block.graph, make, RoomGraph::heap_bytes)
    }

    /// The objects that a bounded level was generated with, by position.
    pub(in crate::world) fn object_finder(self, objects: &[Object], bounds: Rect) -> &'a Buckets {
        let make = || {
            let mut finder = Box::<Buckets>::default();
            finder.sort(bounds, objects.iter().map(|object| object.position));
            finder
        };
        self.fill(&self.block.object_finder, make, |_| objects.len() * 2 * size_of::<u32>())
    }

    fn fill<T: ?Sized>(
        self,
        slot: &'a Slot<T>,
        make: impl FnOnce() -> Box<T>,
        heap_bytes: impl FnOnce(&T) -> usize,
    ) -> &'a T {
        slot.get_or_init(|| {
            let value = make();
            self.charge(size_of_val(&*value) + heap_bytes(&value));
            value
        })
    }

    /// Charges for data that navigation has put beside the page, which edits must now keep up to date.
    pub(in crate::world) fn charge_derived(self, bytes: usize) {
        self.block.derived.fetch_or(1 << self.index, Relaxed);
        if !self.cache.has_derived.load(Relaxed) {
            self.cache.has_derived.store(true, Relaxed);
        }
        self.charge(bytes);
    }

    /// Counts `bytes` towards the cap until this entry is evicted.
    fn charge(self, bytes: usize) {
        self.block.bytes.fetch_add(bytes, Relaxed);
        self.cache.grow_by(bytes);
    }
}
