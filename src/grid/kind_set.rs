//! Sets of tile kinds, and the tiles that they pick out.

use std::ops::{BitOr, Not};

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::Tile;
use super::simd::vectorized;

/// A bit for each kind, laid out for a vector's table lookup: a kind's top bit picks the table, its
/// low four bits the byte, and the other three the bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet([u128; 2]);

impl KindSet {
    /// Adds `kind` or takes it out.
    pub(super) fn set(&mut self, Tile(kind): Tile, is_member: bool) {
        let (table, bit) = (&mut self.0[usize::from(kind >> 7)], (kind & 15) * 8 + (kind >> 4 & 7));
        *table = *table & !(1 << bit) | u128::from(is_member) << bit;
    }

    /// Writes a word for each of `rows`, with bit `x` set where the tile is in the set.
    pub(crate) fn mask(self, rows: &[[u8; 64]], mask: &mut [u64]) {
        const BITS: u128 = 0x8040_2010_0804_0201_8040_2010_0804_0201;
        vectorized!(simd => {
            let (low, high) = (table(simd, self.0[0]), table(simd, self.0[1]));
            for (word, row) in mask.iter_mut().zip(rows) {
                let kinds = u8x64::from_slice(simd, row);
                let byte = kinds.simd_le(127).select(
                    low.swizzle_dyn_within_blocks(kinds & 15),
                    high.swizzle_dyn_within_blocks(kinds & 15),
                );
                let bit = table(simd, BITS).swizzle_dyn_within_blocks(kinds >> 4);
                *word = (byte & bit).simd_eq(bit).to_bitmask();
            }
        });
    }
}

#[inline(always)]
fn table<S: Simd>(simd: S, bytes: u128) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, &bytes.to_le_bytes()))
}

impl FromIterator<Tile> for KindSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(kinds: I) -> Self {
        let mut set = Self::default();
        kinds.into_iter().for_each(|kind| set.set(kind, true));
        set
    }
}

impl BitOr for KindSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Not for KindSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(u128::not))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::simd::tests::at_every_level;
    use crate::random::Key;

    #[test]
    fn a_mask_has_the_tiles_whose_kinds_are_listed() {
        let mut random = Key::new(1).stream();
        let rows: [[u8; 64]; 4] =
            [0, 64, 128, 192].map(|top| std::array::from_fn(|x| top + x as u8));
        for count in 0..300 {
            let listed: Vec<Tile> = (0..count).map(|_| Tile(random.bits() as u8)).collect();
            let mut expected = [0; 4];
            listed.iter().for_each(|kind| expected[usize::from(kind.0 / 64)] |= 1 << (kind.0 % 64));
            let masks = at_every_level(|| {
                let mut mask = [0; 4];
                KindSet::from_iter(listed.clone()).mask(&rows, &mut mask);
                mask
            });
            assert!(masks.iter().all(|mask| *mask == expected));
        }
    }
}
