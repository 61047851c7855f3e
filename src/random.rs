//! Position hashes (SplitMix64: Steele, Lea and Flood, 2014) and random streams (PCG: O'Neill, 2014).
//! Everything here is integer arithmetic on raw bits, so it gives the same values on every platform
//! and with every version of the dependencies.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;

/// The root of some randomness. Each purpose and position derives a key of its own, so drawing
/// more values for one never moves another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// The key of a seed.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(0x4576_6572_6465_6c76).with(seed)
    }

    /// A key for the number `value`.
    #[inline(always)]
    pub const fn with(self, value: u64) -> Self {
        // The finaliser of SplitMix64.
        let mut bits = self.0 ^ value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// A key for a named purpose.
    #[inline(always)]
    pub fn named(self, purpose: &str) -> Self {
        // FNV-1a, which folds to a constant for a literal.
        let fold = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.with(purpose.bytes().fold(0xcbf2_9ce4_8422_2325, fold))
    }

    /// A key for a position.
    #[inline(always)]
    pub const fn at(self, x: i32, y: i32) -> Self {
        self.with((x as u32 as u64) << 32 | y as u32 as u64)
    }

    /// The key as 64 random bits.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// A stream of values that starts from this key.
    #[inline]
    pub fn stream(self) -> Stream {
        Stream(Pcg64Mcg::new(u128::from(self.0) << 64 | u128::from(self.with(0).0)))
    }
}

/// A probability, or any share from 0 to 1, in 65,536ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Share(u32);

impl Share {
    /// The whole.
    pub(crate) const ONE: Self = Self(1 << 16);

    /// One half.
    pub(crate) const HALF: Self = Self(1 << 15);

    /// Converts a config's number. Scaling by a power of two and rounding are exact everywhere.
    pub(crate) fn new(share: f64) -> Self {
        Self::from_raw((share * 65536.0).round() as i32)
    }

    /// A share from a count of 65,536ths, clamped to 0 to 1.
    #[inline]
    pub(crate) fn from_raw(raw: i32) -> Self {
        Self(raw.clamp(0, 1 << 16) as u32)
    }

    /// The count of 65,536ths.
    #[inline]
    pub(crate) const fn raw(self) -> i32 {
        self.0 as i32
    }

    /// This share of `whole`, rounded down.
    #[inline]
    pub(crate) const fn of(self, whole: i32) -> i32 {
        ((self.0 as i64 * whole as i64) >> 16) as i32
    }

    /// Whether the random `bits` fall within this share.
    #[inline]
    pub(crate) const fn admits(self, bits: u64) -> bool {
        ((bits >> 48) as u32) < self.0
    }
}

/// 64 random bits that give several values, as long as their counts multiply to well under 2^64.
pub(crate) struct Dice(u64);

impl Dice {
    /// A value in `0..count`. The bits are a fraction: the whole part of their product with `count`
    /// is the value, and the fraction that remains serves the next.
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        let product = u128::from(self.0) * u128::from(count);
        self.0 = product as u64;
        (product >> 64) as u32
    }

    /// A value in `low..=high`.
    #[inline]
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        debug_assert!(low <= high);
        low + self.below((high - low + 1) as u32) as i32
    }

    /// A value from the middle `spread` of `low..=high`.
    #[inline]
    pub(crate) fn around_middle(&mut self, low: i32, high: i32, spread: Share) -> i32 {
        let reach = spread.of(high - low);
        low + (high - low - reach) / 2 + self.between(0, reach)
    }
}

/// A sequence of random values.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A value in `0..count`, or 0 for a count of 0. The bias is under 2^-32.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        self.dice().below(count)
    }

    /// A value in `low..=high`.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        self.dice().between(low, high)
    }

    /// A value from the middle `spread` of `low..=high`.
    #[inline]
    pub(crate) fn around_middle(&mut self, low: i32, high: i32, spread: Share) -> i32 {
        self.dice().around_middle(low, high, spread)
    }

    /// One draw, to be split into several small values.
    #[inline]
    pub(crate) fn dice(&mut self) -> Dice {
        Dice(self.bits())
    }

    /// True with the probability `chance`.
    #[inline]
    pub(crate) fn chance(&mut self, chance: Share) -> bool {
        chance.admits(self.bits())
    }

    /// A value in `0..count`.
    pub(crate) fn below_wide(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }

    /// One of `choices`, by the weight beside each. `None` if none has any.
    pub(crate) fn by_weight<T>(
        &mut self,
        mut choices: impl Iterator<Item = (T, u32)> + Clone,
    ) -> Option<T> {
        let mut mark = self.below_wide(choices.clone().map(|choice| u64::from(choice.1)).sum());
        let is_marked =
            |choice: &(T, u32)| mark.checked_sub(choice.1.into()).map(|rest| mark = rest).is_none();
        choices.find(is_marked).map(|choice| choice.0)
    }

    /// One of `items`, unless there are none.
    #[inline]
    pub(crate) fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// True half of the time.
    #[inline]
    pub fn coin(&mut self) -> bool {
        self.bits() >> 63 == 1
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
