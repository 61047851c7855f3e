//! Tricks with words of bits.

use crate::grid::simd::vectorized;

/// A bit for each tile of a page.
pub(super) type Bits = [u64; 64];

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
    static PLACES: ([u64; 256], [u8; 256]) = {
        let (mut places, mut counts) = ([0; 256], [0; 256]);
        let mut byte = 1usize;
        while byte < 256 {
            let rest = byte & (byte - 1);
            places[byte] = places[rest] << 8 | byte.trailing_zeros() as u64;
            counts[byte] = counts[rest] + 1;
            byte += 1;
        }
        (places, counts)
    };
    let (places, count) = (PLACES.0[byte as usize & 255], PLACES.1[byte as usize & 255]);
    list[length..length + 8]
        .copy_from_slice(&(places + owner as u64 * 0x0808_0808_0808_0808).to_le_bytes());
    length + usize::from(count)
}

/// The bits with x and y exchanged. Each round swaps the off-diagonal quarters of every block, and
/// then halves the blocks (Warren, "Hacker's Delight", 7-3).
#[inline(never)]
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
    vectorized!(_ => {
        swap_quarters::<32>(&mut bits);
        swap_quarters::<16>(&mut bits);
        swap_quarters::<8>(&mut bits);
        swap_quarters::<4>(&mut bits);
        swap_quarters::<2>(&mut bits);
        swap_quarters::<1>(&mut bits);
    });
    bits
}
