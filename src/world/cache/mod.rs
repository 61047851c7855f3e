//! The cache of everything that can be generated again.
//!
//! Readers only ever add to it, through cells that are set once, so a lookup writes no shared memory
//! and what it returns lasts for the whole call. Eviction and resizing wait for [`Cache::tidy`],
//! which runs between calls with the world to itself.

mod block;
mod neighbours;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use block::{Block, Slot, index_in_block};
pub(super) use block::{CachedPage, Entry, PageMut};

use crate::grid::{PagePos, Rect};
use crate::sort::sort_by_number;
use crate::sync::Padded;

/// The cache is tidied each time that it has grown by this fraction of its cap.
const TIDIES_PER_CAP: usize = 16;
const FIRST_BUCKET_COUNT: usize = 64;
/// An empty block, with its share of the table.
const BLOCK_BYTES: usize = size_of::<Block>() + 4 * size_of::<Link>();

/// Blocks that have left the cache, and are freed by dropping them.
pub(super) type Evicted = Vec<Box<Block>>;

type Link = Slot<Block>;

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
        Block::new(key, self.age, BLOCK_BYTES)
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
                *self.totals.0.bytes.get_mut() -= block.shed_terrains();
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

fn addressable(bytes: u64) -> usize {
    usize::try_from(bytes).unwrap_or(usize::MAX)
}

fn empty_buckets(count: usize) -> Vec<Link> {
    std::iter::repeat_with(Link::new).take(count).collect()
}
