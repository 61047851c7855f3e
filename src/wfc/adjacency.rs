//! Which variants may stand beside which, and the tables that answer it for a whole set at once.

use super::interner::Interner;
use super::{Side, set};

/// Sets of up to this many words use byte tables. Those of wider sets would not fit in a cache.
pub(super) const NARROW_WORDS: usize = 4;

/// For each variant and side, the set of variants allowed there. Always symmetric.
#[derive(Debug)]
pub(super) struct Pairs {
    pub variants: usize,
    /// 4, or 6 in three dimensions.
    pub sides: usize,
    /// The length of a set.
    pub words: usize,
    rows: Vec<u64>,
}

impl Pairs {
    pub(super) fn new(variants: usize, sides: usize) -> Self {
        let words = match variants.div_ceil(64) {
            3 => 4,
            words => words,
        };
        Self { variants, sides, words, rows: vec![0; variants * sides * words] }
    }

    #[inline]
    pub(super) fn row(&self, variant: usize, side: Side) -> &[u64] {
        &self.rows[(variant * self.sides + side as usize) * self.words..][..self.words]
    }

    fn row_mut(&mut self, variant: usize, side: Side) -> &mut [u64] {
        &mut self.rows[(variant * self.sides + side as usize) * self.words..][..self.words]
    }

    pub(super) fn allow(&mut self, variant: usize, side: Side, neighbour: usize) {
        set::insert(self.row_mut(variant, side), neighbour);
        set::insert(self.row_mut(neighbour, side.opposite()), variant);
    }

    /// Allows `b` on `side` of `a` wherever `near[a]` and `far[b]` are the same key.
    pub(super) fn allow_matches(&mut self, side: Side, near: &[Option<u32>], far: &[Option<u32>]) {
        let keys = near.iter().chain(far).flatten().max().map_or(0, |&key| key as usize + 1);
        let words = self.words;
        for (side, own, others) in [(side, near, far), (side.opposite(), far, near)] {
            let mut holders = vec![0; keys * words];
            for (variant, key) in others.iter().enumerate() {
                if let Some(key) = key {
                    set::insert(&mut holders[*key as usize * words..], variant);
                }
            }
            for (variant, key) in own.iter().enumerate() {
                if let Some(key) = key {
                    set::unite(self.row_mut(variant, side), &holders[*key as usize * words..]);
                }
            }
        }
    }

    /// The set of the variants for which `test` holds.
    pub(super) fn set_of(&self, test: &dyn Fn(usize) -> bool) -> Vec<u64> {
        let mut chosen = vec![0; self.words];
        (0..self.variants).filter(|&v| test(v)).for_each(|v| set::insert(&mut chosen, v));
        chosen
    }
}

/// A word of a sparse set.
#[derive(Clone, Copy, Debug)]
struct Word {
    index: u32,
    bits: u64,
}

/// Variants that allow the same neighbours on one side: `words[start..middle]` holds them, and
/// `words[middle..end]` their neighbours.
#[derive(Clone, Copy, Debug, Default)]
struct Class {
    start: u32,
    middle: u32,
    end: u32,
}

#[derive(Debug)]
pub(super) struct Adjacency {
    pub pairs: Pairs,
    /// The set of all variants.
    pub all: Vec<u64>,
    /// Whether each variant has a neighbour on each side, so that a blank grid needs no propagation.
    pub is_total: bool,
    /// Narrow sets: by the place of a byte and its value, the union of those variants' rows.
    by_byte: Vec<u64>,
    /// Wide sets: by side and variant.
    classes: Vec<Class>,
    words: Vec<Word>,
}

impl Adjacency {
    pub(super) fn new(pairs: Pairs) -> Self {
        let is_total = !pairs.rows.chunks(pairs.words).any(set::is_empty);
        let all = pairs.set_of(&|_| true);
        let mut adjacency =
            Self { pairs, all, is_total, by_byte: vec![], classes: vec![], words: vec![] };
        if adjacency.pairs.words <= NARROW_WORDS {
            adjacency.tabulate_bytes();
        } else {
            Side::ALL[..adjacency.pairs.sides].iter().for_each(|&side| adjacency.classify(side));
        }
        adjacency
    }

    fn tabulate_bytes(&mut self) {
        let entry = self.pairs.sides * self.pairs.words;
        self.by_byte = vec![0; self.pairs.variants.div_ceil(8) * 256 * entry];
        let tables = self.by_byte.chunks_mut(256 * entry);
        for (table, rows) in tables.zip(self.pairs.rows.chunks(8 * entry)) {
            for (bit, row) in rows.chunks(entry).enumerate() {
                let (without, with) = table.split_at_mut(entry << bit);
                with[..without.len()].copy_from_slice(without);
                with[..without.len()].chunks_mut(entry).for_each(|union| set::unite(union, row));
            }
        }
    }

    fn classify(&mut self, side: Side) {
        let Pairs { variants, words, .. } = self.pairs;
        let (mut rows, mut members, mut class_of) = (Interner::default(), vec![], vec![]);
        for variant in 0..variants {
            let row = self.pairs.row(variant, side).iter();
            let class = rows.number(&row.flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
            members.resize(members.len().max((class as usize + 1) * words), 0);
            set::insert(&mut members[class as usize * words..], variant);
            class_of.push(class as usize);
        }
        let mut append = |set: &[u64]| {
            let nonzero = (0..).zip(set).filter(|(_, bits)| **bits != 0);
            self.words.extend(nonzero.map(|(index, &bits)| Word { index, bits }));
            self.words.len() as u32
        };
        let describe = |members: &[u64]| Class {
            start: append(&[]),
            middle: append(members),
            end: append(self.pairs.row(set::first(members), side)),
        };
        let classes: Vec<Class> = members.chunks(words).map(describe).collect();
        self.classes.extend(class_of.into_iter().map(|class| classes[class]));
    }

    /// For each side, the variants that some member of a narrow set allows there.
    #[inline(always)]
    pub(super) fn supports<const WORDS: usize, const SIDES: usize>(
        &self,
        domain: &[u64; WORDS],
    ) -> [[u64; WORDS]; SIDES] {
        let entries = self.by_byte.as_chunks::<WORDS>().0.as_chunks::<SIDES>().0;
        let mut union = [[0; WORDS]; SIDES];
        for (tables, mut word) in entries.as_chunks::<256>().0.chunks(8).zip(*domain) {
            for table in tables {
                set::unite(union.as_flattened_mut(), table[word as u8 as usize].as_flattened());
                word >>= 8;
            }
        }
        union
    }

    /// Writes to `kept` a set that, of the members of `neighbour`, holds just those that some member
    /// of the wide set `domain` allows on `side`. It walks the classes of the cheaper of the two.
    pub(super) fn support_wide(
        &self,
        (domain, side, neighbour): (&[u64], Side, &[u64]),
        rest: &mut [u64],
        kept: &mut [u64],
    ) {
        let forwards = set::len(domain) < set::len(neighbour);
        let (walked, side) = if forwards { (domain, side) } else { (neighbour, side.opposite()) };
        let classes = &self.classes[side as usize * self.pairs.variants..];
        rest.copy_from_slice(walked);
        kept.fill(0);
        for index in 0..rest.len() {
            while rest[index] != 0 {
                let class = classes[index * 64 + rest[index].trailing_zeros() as usize];
                let members = &self.words[class.start as usize..class.middle as usize];
                let allowed = &self.words[class.middle as usize..class.end as usize];
                members.iter().for_each(|word| rest[word.index as usize] &= !word.bits);
                let is_supported = |word: &Word| domain[word.index as usize] & word.bits != 0;
                if forwards {
                    allowed.iter().for_each(|word| kept[word.index as usize] |= word.bits);
                } else if allowed.iter().any(is_supported) {
                    members.iter().for_each(|word| kept[word.index as usize] |= word.bits);
                }
            }
        }
    }
}
