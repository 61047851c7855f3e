//! Where an agent can stand on a page, and what it pays there.

use super::agent::Rules;
use crate::grid::{BitGrid, MAX_COORDINATE, PAGE_SIZE, PagePos, Point, Rect, Tile, Tiles};

/// A bit for each tile of a page.
pub(super) type Bits = [u64; 64];

/// The page that holds the greatest coordinate, in its first row or column.
const LAST_PAGE: i32 = MAX_COORDINATE / PAGE_SIZE;

/// Whether every tile of the page has legal coordinates.
#[inline]
pub(super) fn is_in_range(at: PagePos) -> bool {
    (-LAST_PAGE..LAST_PAGE).contains(&at.x) && (-LAST_PAGE..LAST_PAGE).contains(&at.y)
}

/// The tiles of a page that have legal coordinates, as a mask of columns and a mask of rows.
fn in_range(at: PagePos) -> [u64; 2] {
    [at.x, at.y].map(|page| match page {
        LAST_PAGE => 1,
        _ if page.abs() <= LAST_PAGE => !0,
        _ => 0,
    })
}

impl Rules {
    /// The positions on a page where the agent fits.
    pub(super) fn passable(&self, tiles: &impl Tiles, at: PagePos) -> Bits {
        self.wholly_on(at, |at| self.enterable(tiles, at))
    }

    /// What the agent pays to step to `at`, or `None` if it does not fit there.
    #[inline]
    pub(super) fn price(&self, tiles: &impl Tiles, at: Point) -> Option<u16> {
        let key = |tile: Point| (PagePos::containing(tile), tile);
        Rect::square(at, self.size).points().try_fold(0, |dearest, tile| {
            let is_in_range = tile.x.abs().max(tile.y.abs()) <= MAX_COORDINATE;
            let is_blocked =
                self.blocked.binary_search_by_key(&key(tile), |&other| key(other)).is_ok();
            let cost = self.costs.of_kind[usize::from(tiles.tile(tile).0)];
            (is_in_range && !is_blocked && cost > 0).then(|| cost.max(dearest))
        })
    }

    /// The positions in `area` where the agent fits, as a grid with the area's corner at 0, 0.
    pub(super) fn passable_in(&self, tiles: &impl Tiles, area: Rect, grid: &mut BitGrid) {
        grid.reset(area.width, area.height);
        for at in PagePos::covering(area) {
            grid.stamp(at.bounds().origin() - area.origin(), &self.passable(tiles, at));
        }
    }

    /// For each position on a page, the kind that the agent pays for, or one that it cannot enter.
    pub(super) fn paid_kinds(&self, tiles: &impl Tiles, at: PagePos, paid: &mut [u8; 4096]) {
        if in_range(at).contains(&0) {
            return paid.fill(Tile::VOID.0);
        }
        paid.copy_from_slice(tiles.page(at).rows().as_flattened());
        if self.size > 1 {
            self.spread_dear_kinds(tiles, at, paid);
        }
        if self.size > 1 || !self.blocked_on(at).is_empty() || !is_in_range(at) {
            let rows = paid.chunks_exact_mut(64).zip(self.passable(tiles, at));
            rows.for_each(|(row, open)| ones(!open).for_each(|x| row[x] = Tile::VOID.0));
        }
    }

    /// Gives each position the dearest kind that the agent covers there.
    fn spread_dear_kinds(&self, tiles: &impl Tiles, at: PagePos, paid: &mut [u8; 4096]) {
        let cost = |kind: u8| self.costs.of_kind[usize::from(kind)];
        for kind in (0..=u8::MAX).filter(|&kind| u64::from(cost(kind)) > self.costs.least) {
            let clear =
                self.wholly_on(at, |at| tiles.page(at).mask_of([Tile(kind)]).map(|row| !row));
            for (row, clear) in paid.chunks_exact_mut(64).zip(clear) {
                for x in ones(!clear) {
                    if cost(row[x]) < cost(kind) {
                        row[x] = kind;
                    }
                }
            }
        }
    }

    /// The tiles of a page that any part of the agent may cover.
    fn enterable(&self, tiles: &impl Tiles, at: PagePos) -> Bits {
        let [columns, rows] = in_range(at);
        if columns == 0 || rows == 0 {
            return [0; 64];
        }
        let page = tiles.page(at);
        let mut bits = *page.walkable();
        if !(self.opened.is_empty() && self.closed.is_empty()) {
            let opened = page.mask_of(self.opened.iter().copied());
            let closed = page.mask_of(self.closed.iter().copied());
            bits = std::array::from_fn(|y| (bits[y] | opened[y]) & !closed[y]);
        }
        if !is_in_range(at) {
            bits = std::array::from_fn(|y| bits[y] & (columns * (rows >> y & 1)));
        }
        for tile in self.blocked_on(at) {
            bits[(tile.y & 63) as usize] &= !(1 << (tile.x & 63));
        }
        bits
    }

    /// The positions on a page where the agent covers only tiles of `mask`.
    #[inline]
    fn wholly_on(&self, at: PagePos, mask: impl Fn(PagePos) -> Bits) -> Bits {
        if self.size == 1 {
            return mask(at);
        }
        let mut rows = [0; 128];
        for (half, y) in rows.chunks_exact_mut(64).zip(at.y..) {
            let (left, right) = (mask(PagePos::new(at.x, y)), mask(PagePos::new(at.x + 1, y)));
            half.copy_from_slice(&left);
            for shift in 1..self.size {
                for (row, (left, right)) in half.iter_mut().zip(left.iter().zip(&right)) {
                    *row &= left >> shift | right << (64 - shift);
                }
            }
        }
        let mut fits = [!0; 64];
        for below in rows.windows(64).take(self.size as usize) {
            fits.iter_mut().zip(below).for_each(|(fits, row)| *fits &= row);
        }
        fits
    }
}

/// The places of the set bits of `word`, from the lowest.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// Appends `8 * owner + place` for each set bit of `byte`, with no branch. `list` must have room for
/// eight more. Returns its new length.
#[inline(always)]
pub(super) fn list_ones(list: &mut [u8], length: usize, owner: usize, byte: u32) -> usize {
    static PLACES: [(u64, u8); 256] = {
        let mut table = [(0, 0); 256];
        let mut byte = 1usize;
        while byte < 256 {
            let (rest, count) = table[byte & (byte - 1)];
            table[byte] = (rest << 8 | byte.trailing_zeros() as u64, count + 1);
            byte += 1;
        }
        table
    };
    let (places, count) = PLACES[byte as usize & 255];
    list[length..length + 8]
        .copy_from_slice(&(places + owner as u64 * 0x0808_0808_0808_0808).to_le_bytes());
    length + usize::from(count)
}

/// The bits with x and y exchanged. Each round swaps the off-diagonal quarters of every block, and
/// then halves the blocks (Warren, "Hacker's Delight", 7-3).
pub(super) fn transposed(bits: &Bits) -> Bits {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(bits: &mut Bits) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for block in bits.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = block.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let different = (*upper >> HALF ^ *lower) & low_halves;
                *upper ^= different << HALF;
                *lower ^= different;
            }
        }
    }
    let mut bits = *bits;
    swap_quarters::<32>(&mut bits);
    swap_quarters::<16>(&mut bits);
    swap_quarters::<8>(&mut bits);
    swap_quarters::<4>(&mut bits);
    swap_quarters::<2>(&mut bits);
    swap_quarters::<1>(&mut bits);
    bits
}
