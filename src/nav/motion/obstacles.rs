//! The tiles that stop a body, as bit rows that are fetched a page at a time.

use crate::grid::fixed::{Fixed, ONE, tile_of};
use crate::grid::word::{PageBits, set_bits, span};
use crate::grid::{PagePos, Point};
use crate::heap::Grow;

/// A body may start this far into an obstacle, which forgives a caller's rounding.
pub(super) const SKIN: i64 = ONE / 1024;
/// The cache holds a square of this many pages a side, and wraps round.
const CACHE_SIDE: i32 = 8;
const CACHE_SLOTS: usize = (CACHE_SIDE * CACHE_SIDE) as usize;

/// The memory of [`Obstacles`]: a direct-mapped cache of pages.
#[derive(Debug, Default)]
pub(super) struct PageCache(Vec<(PagePos, PageBits)>);

/// The tiles that are not open, for the length of one query.
pub(super) struct Obstacles<'a> {
    slots: &'a mut [(PagePos, PageBits); CACHE_SLOTS],
    /// A bit for each slot that this query has filled.
    filled: u64,
    fetch: &'a dyn Fn(PagePos) -> PageBits,
}

impl<'a> Obstacles<'a> {
    /// `fetch` gives the open tiles of a page.
    pub fn new(cache: &'a mut PageCache, fetch: &'a dyn Fn(PagePos) -> PageBits) -> Self {
        cache.0.checked_resize(CACHE_SLOTS, (PagePos::default(), [0; 64]));
        Self { slots: cache.0.first_chunk_mut().expect("it was just sized"), filled: 0, fetch }
    }

    /// The part of row `y` that lies on the same page as column `x`.
    #[inline(always)]
    pub fn word(&mut self, x: i32, y: i32) -> u64 {
        let page = PagePos::containing(Point::new(x, y));
        let slot = page.y.rem_euclid(CACHE_SIDE) * CACHE_SIDE + page.x.rem_euclid(CACHE_SIDE);
        let slot = slot as usize % CACHE_SLOTS;
        if self.filled >> slot & 1 == 0 || self.slots[slot].0 != page {
            self.fill(slot, page);
        }
        !self.slots[slot].1[(y & 63) as usize]
    }

    #[cold]
    fn fill(&mut self, slot: usize, page: PagePos) {
        self.slots[slot] = (page, (self.fetch)(page));
        self.filled |= 1 << slot;
    }

    #[inline(always)]
    pub fn contains(&mut self, tile: Point) -> bool {
        self.word(tile.x, tile.y) >> (tile.x & 63) & 1 == 1
    }

    /// Columns `left..=right` of row `y`, from bit 0. They are 64 at most.
    #[inline(always)]
    pub fn row(&mut self, left: i32, right: i32, y: i32) -> u64 {
        let mut bits = self.word(left, y) >> (left & 63);
        if left >> 6 != right >> 6 {
            bits |= self.word(right, y) << (64 - (left & 63));
        }
        bits & u64::MAX >> (63 - (right - left))
    }

    /// The first and last columns of the run that holds `x` and is open in both `rows`. It is cut to
    /// `limits`.
    #[inline(always)]
    pub fn shared_run(&mut self, x: i32, rows: [i32; 2], limits: [i32; 2]) -> [i32; 2] {
        let mut closed = |x: i32| self.word(x, rows[0]) | self.word(x, rows[1]);
        let (own, mut left, mut right) = (closed(x), x & !63, x & !63);
        let (mut before, mut after) = (own & span(0, x & 63), own & span(x & 63, 64));
        while before == 0 && left > limits[0] {
            left -= 64;
            before = closed(left);
        }
        while after == 0 && right + 63 < limits[1] {
            right += 64;
            after = closed(right);
        }
        let first = left + 64 - before.leading_zeros() as i32;
        let last = right + after.trailing_zeros() as i32 - 1;
        [first.max(limits[0]), last.min(limits[1])]
    }

    /// The offset of `at` from the nearest point of an obstacle, if that is less than `radius` away.
    #[inline]
    pub fn nearest(&mut self, at: Fixed, radius: i64) -> Option<Fixed> {
        let (left, right) = (tile_of(at.x - radius), tile_of(at.x + radius - 1));
        let (mut nearest, mut least) = (None, radius * radius);
        for y in tile_of(at.y - radius)..tile_of(at.y + radius - 1) + 1 {
            for x in set_bits(self.row(left, right, y)) {
                let offset = at - at.clamped_to(Point::new(left + x as i32, y), 0);
                if offset.length_squared() < least {
                    (nearest, least) = (Some(offset), offset.length_squared());
                }
            }
        }
        nearest
    }

    /// Whether a body can stand at `at`. It may touch obstacles.
    #[inline]
    pub fn fits(&mut self, at: Fixed, radius: i64) -> bool {
        if radius > SKIN {
            return self.nearest(at, radius - SKIN).is_none();
        }
        // A point on the edge of a tile also touches the tile before.
        let nudges = [(0, 0), (1, 0), (0, 1), (1, 1)];
        nudges.into_iter().any(|(x, y)| !self.contains((at - Fixed::new(x, y)).tile()))
    }
}
