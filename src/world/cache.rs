//! The cache of everything that can be generated again.
//!
//! Readers only ever add to it, through cells that are set once, so a lookup writes no shared memory
//! and what it returns lasts for the whole call. Eviction and resizing wait for [`Cache::tidy`],
//! which runs between calls with the world to itself.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, AtomicUsize};

use crate::generate::{Buckets, Contents, Object, RoomGraph, Terrain};
use crate::grid::{Page, PagePos, Point, Rect};
use crate::nav::PageData;
use crate::sort::sort_by_number;
use crate::sync::Padded;

/// The cache is tidied each time that it has grown by this fraction of its cap.
const TIDIES_PER_CAP: usize = 16;
const FIRST_BUCKET_COUNT: usize = 64;
/// An empty block, with its share of the table.
const BLOCK_BYTES: usize = size_of::<Block>() + 4 * size_of::<Link>();

/// A page, and what has been derived from it.
#[derive(Debug)]
pub(super) struct CachedPage {
    pub data: PageData,
    pub page: Page,
}

/// A cached page, lent for a change.
pub(super) struct PageMut<'a> {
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
pub(super) struct Block {
    key: [i32; 3],
    /// The age of the cache when the block was last used.
    used: AtomicU32,
    /// A bit for each page that navigation keeps anything beside. Edits need not visit the rest.
    derived: AtomicU16,
    /// A bit for each page that has been copied out.
    copied: AtomicU16,
    edited: [bool; 16],
    pages: [Slot<CachedPage>; 16],
    next: Link,
    bytes: AtomicUsize,
    /// At its first page, the bits of all that is generated at one go.
    terrains: [Slot<Terrain>; 16],
    chunks: [Slot<Contents>; 16],
    objects: [Slot<[Object]>; 16],
    /// These two are of a whole bounded level.
    graph: Slot<RoomGraph>,
    object_finder: Slot<Buckets>,
}

type Slot<T> = OnceLock<Box<T>>;

/// Blocks that have left the cache, and are freed by dropping them.
pub(super) type Evicted = Vec<Box<Block>>;

type Link = Slot<Block>;

/// One position of one level.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    cache: &'a Cache,
    block: &'a Block,
    index: usize,
}

#[derive(Debug)]
pub(super) struct Cache {
    /// A hash table of chains, with a power of two of buckets.
    buckets: Vec<Link>,
    cap: usize,
    /// The number of tidies so far.
    age: u32,
    tidy_at_bytes: usize,
    is_untidy: AtomicBool,
    /// Whether navigation has ever kept anything.
    has_derived: AtomicBool,
    /// Levels and areas that [`Self::settle`] has yet to pass on, and a bit for each slot in use.
    moved_walls: [Option<(i32, Rect)>; 16],
    unsettled: u16,
    /// Apart from the fields above, which every lookup reads.
    totals: Padded<Totals>,
}

#[derive(Debug, Default)]
struct Totals {
    bytes: AtomicUsize,
    blocks: AtomicUsize,
}

impl Cache {
    pub(super) fn new(cap: u64) -> Self {
        let cap = addressable(cap);
        Self {
            buckets: empty_buckets(FIRST_BUCKET_COUNT),
            cap,
            age: 0,
            tidy_at_bytes: cap / TIDIES_PER_CAP,
            is_untidy: AtomicBool::new(false),
            has_derived: AtomicBool::new(false),
            moved_walls: [None; 16],
            unsettled: 0,
            totals: Padded::default(),
        }
    }

    pub(super) fn cap(&self) -> usize {
        self.cap
    }

    pub(super) fn set_cap(&mut self, cap: u64) {
        self.cap = addressable(cap);
        *self.is_untidy.get_mut() = true;
    }

    pub(super) fn bytes(&self) -> usize {
        self.totals.0.bytes.load(Relaxed)
    }

    /// The entry of a page or a chunk.
    #[inline(always)]
    pub(super) fn entry(&self, level: i32, x: i32, y: i32) -> Entry<'_> {
        let key = [level, x >> 2, y >> 2];
        let mut link = &self.buckets[self.bucket_of(key)];
        loop {
            let block = link.get().map_or_else(|| self.add_block(link, key), Box::as_ref);
            if block.key == key {
                if block.used.load(Relaxed) != self.age {
                    block.used.store(self.age, Relaxed);
                }
                return Entry { cache: self, block, index: index_in_block(x, y) };
            }
            link = &block.next;
        }
    }

    /// A page to change, if it is cached.
    #[inline(always)]
    pub(super) fn page_mut(&mut self, level: i32, at: PagePos) -> Option<PageMut<'_>> {
        let (age, index) = (self.age, index_in_block(at.x, at.y));
        let block = self.block_mut([level, at.x >> 2, at.y >> 2])?;
        *block.used.get_mut() = age;
        let CachedPage { page, data } = &mut **block.pages[index].get_mut()?;
        let data = (*block.derived.get_mut() >> index & 1 == 1).then_some(data);
        Some(PageMut { page, data, is_edited: &mut block.edited[index] })
    }

    /// Notes that walls have moved in `area`, within one page. Navigation's data on the pages
    /// round it learns of that from [`Self::settle`].
    #[inline(always)]
    pub(super) fn note_moved_walls(&mut self, level: i32, area: Rect) {
        if !*self.has_derived.get_mut() {
            return;
        }
        let page_of = |area: Rect| PagePos::containing(area.origin());
        // A few slots, by position, are enough to merge the edits of one neighbourhood.
        let slot = index_in_block(page_of(area).x, page_of(area).y);
        self.unsettled |= 1 << slot;
        match &mut self.moved_walls[slot] {
            Some((own, earlier)) if (*own, page_of(*earlier)) == (level, page_of(area)) => {
                *earlier = earlier.hull(area);
            }
            other => {
                if let Some((level, area)) = other.replace((level, area)) {
                    self.tell_neighbours(level, area);
                }
            }
        }
    }

    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.unsettled == 0
    }

    /// Brings navigation's data up to date with the edits. It must run before any reader does.
    pub(super) fn settle(&mut self) {
        while self.unsettled != 0 {
            if let Some((level, area)) =
                self.moved_walls[self.unsettled.trailing_zeros() as usize].take()
            {
                self.tell_neighbours(level, area);
            }
            self.unsettled &= self.unsettled - 1;
        }
    }

    fn tell_neighbours(&mut self, level: i32, area: Rect) {
        let own = PagePos::containing(area.origin());
        let around = Rect::new(own.x, own.y, 1, 1).grown(PageData::REACH);
        for y in around.y >> 2..(around.bottom() + 3) >> 2 {
            for x in around.x >> 2..(around.right() + 3) >> 2 {
                let Some(block) = self.block_mut([level, x, y]) else { continue };
                let corner = Point::new(x * 4, y * 4);
                let mut pages = *block.derived.get_mut()
                    & bits_in_block(around.relative_to(corner))
                    & !bits_in_block(around.grown(-PageData::REACH).relative_to(corner));
                while pages != 0 {
                    if let Some(cached) = block.pages[pages.trailing_zeros() as usize].get_mut() {
                        cached.data.neighbour_changed(area);
                    }
                    pages &= pages - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn block_mut(&mut self, key: [i32; 3]) -> Option<&mut Block> {
        let bucket = self.bucket_of(key);
        let mut block = self.buckets[bucket].get_mut()?;
        while block.key != key {
            block = block.next.get_mut()?;
        }
        Some(block)
    }

    #[inline(always)]
    fn bucket_of(&self, [level, x, y]: [i32; 3]) -> usize {
        // Fractions of the plastic number's powers, which spread neighbouring blocks evenly.
        let hash = (x as u32)
            .wrapping_mul(0xc13f_a9a9)
            .wrapping_add((y as u32).wrapping_mul(0x91e1_0da5))
            .wrapping_add((level as u32).wrapping_mul(0x9e37_79b9));
        ((u64::from(hash) * self.buckets.len() as u64) >> 32) as usize
    }

    #[cold]
    fn add_block<'a>(&self, link: &'a Link, key: [i32; 3]) -> &'a Block {
        link.get_or_init(|| self.new_block(key))
    }

    fn new_block(&self, key: [i32; 3]) -> Box<Block> {
        if self.totals.0.blocks.fetch_add(1, Relaxed) > self.buckets.len() {
            self.is_untidy.store(true, Relaxed);
        }
        self.grow_by(BLOCK_BYTES);
        Box::new(Block {
            key,
            used: AtomicU32::new(self.age),
            bytes: AtomicUsize::new(BLOCK_BYTES),
            ..Block::default()
        })
    }

    fn grow_by(&self, bytes: usize) {
        if self.totals.0.bytes.fetch_add(bytes, Relaxed) + bytes > self.tidy_at_bytes {
            self.is_untidy.store(true, Relaxed);
        }
    }

    /// Whether [`Self::tidy`] is due.
    #[inline]
    pub(super) fn is_untidy(&self) -> bool {
        self.is_untidy.load(Relaxed)
    }

    /// Evicts the least recently used blocks, leaving room to grow until the next tidy, and fits the
    /// table to the rest. Returns the evicted blocks.
    pub(super) fn tidy(&mut self) -> Evicted {
        *self.is_untidy.get_mut() = false;
        let mut blocks = Vec::with_capacity(*self.totals.0.blocks.get_mut());
        for bucket in &mut self.buckets {
            let mut chain = bucket.take();
            while let Some(mut block) = chain {
                chain = block.next.take();
                blocks.push(block);
            }
        }
        let step = self.cap / TIDIES_PER_CAP;
        let bytes = self.totals.0.bytes.get_mut();
        let mut evicted = Vec::new();
        if *bytes > self.cap - step {
            sort_by_number(&mut blocks, |block| {
                self.age.wrapping_sub(block.used.load(Relaxed)).into()
            });
            while let Some(mut block) = blocks.pop_if(|_| *bytes > self.cap - step) {
                *bytes -= *block.bytes.get_mut();
                evicted.push(block);
            }
        }
        self.tidy_at_bytes = *bytes + step;
        self.age = self.age.wrapping_add(1);
        *self.totals.0.blocks.get_mut() = blocks.len();
        let bucket_count = (2 * blocks.len()).next_power_of_two().max(FIRST_BUCKET_COUNT);
        if !(bucket_count..=2 * bucket_count).contains(&self.buckets.len()) {
            self.buckets = empty_buckets(bucket_count);
        }
        for mut block in blocks {
            let index = self.bucket_of(block.key);
            block.next = std::mem::take(&mut self.buckets[index]);
            self.buckets[index] = Link::from(block);
        }
        evicted
    }
}

/// A bit for each position of a block that lies in `area`.
#[inline(always)]
fn bits_in_block(area: Rect) -> u16 {
    let below = |end: i32, bits_each: i32| (1u32 << (end.clamp(0, 4) * bits_each)) - 1;
    let row = below(area.right(), 1) & !below(area.x, 1);
    ((row * 0x1111) & below(area.bottom(), 4) & !below(area.y, 4)) as u16
}

#[inline(always)]
fn index_in_block(x: i32, y: i32) -> usize {
    ((y & 3) * 4 + (x & 3)) as usize
}

fn addressable(bytes: u64) -> usize {
    usize::try_from(bytes).unwrap_or(usize::MAX)
}

fn empty_buckets(count: usize) -> Vec<Link> {
    std::iter::repeat_with(Link::new).take(count).collect()
}

impl<'a> Entry<'a> {
    #[inline(always)]
    pub(super) fn page(self) -> Option<&'a CachedPage> {
        self.block.pages[self.index].get().map(Box::as_ref)
    }

    /// The page, which `write` fills if it is missing.
    pub(super) fn page_or(self, write: impl FnOnce(&mut Page)) -> &'a CachedPage {
        self.block.pages[self.index].get_or_init(|| {
            let mut cached = Box::new(CachedPage { data: PageData::default(), page: Page::VOID });
            write(&mut cached.page);
            self.charge(size_of::<CachedPage>());
            cached
        })
    }

    /// Notes that the page is being copied out, and says whether this is the first time.
    pub(super) fn note_copy(self) -> bool {
        self.block.copied.fetch_or(1 << self.index, Relaxed) >> self.index & 1 == 0
    }

    pub(super) fn terrain(self) -> Option<&'a Terrain> {
        self.block.terrains[self.index].get().map(Box::as_ref)
    }

    /// The terrain that begins at the page, which `make` gives if it is missing.
    pub(super) fn terrain_or(self, make: impl FnOnce() -> Terrain) -> &'a Terrain {
        let heap_bytes = |terrain: &Terrain| 3 * size_of_val(terrain.open.words());
        self.fill(&self.block.terrains[self.index], || make().into(), heap_bytes)
    }

    /// The chunk's records, which `make` gives if they are missing.
    pub(super) fn contents_or(self, make: impl FnOnce() -> Contents) -> &'a Contents {
        self.fill(&self.block.chunks[self.index], || make().into(), Contents::heap_bytes)
    }

    /// The objects that the chunk is generated with, which `make` gives if they are missing.
    pub(super) fn objects_or(self, make: impl FnOnce() -> Vec<Object>) -> &'a [Object] {
        self.fill(&self.block.objects[self.index], || make().into(), |_| 0)
    }

    /// The room graph of a bounded level.
    pub(super) fn graph(self, contents: &Contents, bounds: Rect) -> &'a RoomGraph {
        let make = || RoomGraph::new(contents, bounds).into();
        self.fill(&self.block.graph, make, RoomGraph::heap_bytes)
    }

    /// The objects that a bounded level was generated with, by position.
    pub(super) fn object_finder(self, objects: &[Object], bounds: Rect) -> &'a Buckets {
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
    pub(super) fn charge_derived(self, bytes: usize) {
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
