//! The cache of everything that can be generated again.
//!
//! Readers only ever add to it, through cells that are set once, so a lookup writes no shared memory
//! and what it returns lasts for the whole call. Eviction and resizing wait for [`Cache::tidy`],
//! which runs between calls with the world to itself.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

use crate::generate::{Contents, Object};
use crate::grid::{Page, PagePos, Rect};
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
    /// Whether it has changed since it was last packed.
    pub is_edited: bool,
    pub page: Page,
}

/// The entries of 4x4 positions, which are evicted together. Pages and chunks each count positions
/// in their own size.
#[derive(Debug)]
pub(super) struct Block {
    key: [i32; 3],
    /// The age of the cache when the block was last used.
    used: AtomicU32,
    /// Whether navigation keeps anything beside its pages. If not, edits need not visit them.
    has_derived: AtomicBool,
    next: Link,
    pages: [OnceLock<Box<CachedPage>>; 16],
    chunks: [OnceLock<Box<Contents>>; 16],
    objects: [OnceLock<Box<[Object]>>; 16],
    bytes: AtomicUsize,
}

/// Blocks that have left the cache, and are freed by dropping them.
pub(super) type Evicted = Vec<Box<Block>>;

type Link = OnceLock<Box<Block>>;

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
    pub(super) fn page_mut(&mut self, level: i32, at: PagePos) -> Option<&mut CachedPage> {
        self.block_mut([level, at.x >> 2, at.y >> 2])?.page_mut(at)
    }

    /// Visits the derived data of the cached pages round `own`, as far as such data looks.
    #[inline(always)]
    pub(super) fn visit_neighbours(
        &mut self,
        level: i32,
        own: PagePos,
        visit: impl Fn(&mut PageData),
    ) {
        let around = Rect::new(own.x, own.y, 1, 1).grown(PageData::REACH);
        for y in around.y >> 2..(around.bottom() + 3) >> 2 {
            for x in around.x >> 2..(around.right() + 3) >> 2 {
                let Some(block) = self.block_mut([level, x, y]) else { continue };
                if *block.has_derived.get_mut() {
                    block.visit(around.intersection(Rect::new(x * 4, y * 4, 4, 4)), own, &visit);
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
            has_derived: AtomicBool::new(false),
            next: Link::new(),
            pages: Default::default(),
            chunks: Default::default(),
            objects: Default::default(),
            bytes: AtomicUsize::new(BLOCK_BYTES),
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

impl Block {
    #[inline(always)]
    fn page_mut(&mut self, at: PagePos) -> Option<&mut CachedPage> {
        self.pages[index_in_block(at.x, at.y)].get_mut().map(Box::as_mut)
    }

    /// `pages` is counted in pages.
    fn visit(&mut self, pages: Rect, except: PagePos, visit: impl Fn(&mut PageData)) {
        for y in pages.y..pages.bottom() {
            for at in (pages.x..pages.right()).map(|x| PagePos::new(x, y)) {
                if let Some(cached) = self.page_mut(at).filter(|_| at != except) {
                    visit(&mut cached.data);
                }
            }
        }
    }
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
            let mut cached = Box::new(CachedPage {
                data: PageData::default(),
                is_edited: false,
                page: Page::VOID,
            });
            write(&mut cached.page);
            self.charge(size_of::<CachedPage>());
            cached
        })
    }

    /// The chunk's records, which `make` gives if they are missing.
    pub(super) fn contents_or(self, make: impl FnOnce() -> Contents) -> &'a Contents {
        self.block.chunks[self.index].get_or_init(|| {
            let contents = make();
            self.charge(size_of::<Contents>() + contents.heap_bytes());
            Box::new(contents)
        })
    }

    /// The objects that the chunk is generated with, which `make` gives if they are missing.
    pub(super) fn objects_or(self, make: impl FnOnce() -> Vec<Object>) -> &'a [Object] {
        self.block.objects[self.index].get_or_init(|| {
            let objects = make();
            self.charge(size_of_val(&*objects));
            objects.into()
        })
    }

    /// Charges for data that navigation has put beside the page, which edits must now keep up to date.
    pub(super) fn charge_derived(self, bytes: usize) {
        self.block.has_derived.store(true, Relaxed);
        self.charge(bytes);
    }

    /// Counts `bytes` towards the cap until this entry is evicted.
    fn charge(self, bytes: usize) {
        self.block.bytes.fetch_add(bytes, Relaxed);
        self.cache.grow_by(bytes);
    }
}
