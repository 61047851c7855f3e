//! Jump indexes for agents that cannot use the one beside a page: large ones, and those with kinds
//! opened or closed, with blocked tiles, or with marked ones.
//!
//! They are kept from query to query. An index depends only on the open and the marked tiles, which
//! are among its planes, so comparing those shows whether it still holds, whoever asks and whatever
//! has been edited.

use super::index::{NO_MARKS, ROWS, build_index, marks};
use super::pruning::IndexStyle;
use crate::grid::word::PageBits;

/// The most planes that outlast a search: 4 MB, or 450 pages with diagonal moves and marks.
const KEPT_PLANES: usize = 8192;
/// The entries in the table of places, and how many of them one lookup tries.
const ENTRIES: usize = 2048;
const PROBES: usize = 4;

/// Where an index lies in the cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexPlace {
    first: u32,
    count: u8,
    style: u8,
}

impl IndexPlace {
    pub const NOWHERE: Self = Self { first: 0, count: 0, style: 0 };
}

#[derive(Debug, Default)]
pub(crate) struct IndexCache {
    planes: Vec<PageBits>,
    /// A hash table of the indexes.
    places: Vec<Option<IndexPlace>>,
}

impl IndexCache {
    /// The place of the index of the open tiles `rows`, of which some may be `marked`.
    pub fn place(
        &mut self,
        rows: &PageBits,
        marked: Option<&PageBits>,
        style: IndexStyle,
    ) -> IndexPlace {
        self.places.resize(ENTRIES, None);
        let (number, wanted_marks) = (style.number() as u8, marked.unwrap_or(NO_MARKS));
        let mix = |hash: u64, (row, marks): (&u64, &u64)| {
            (hash.rotate_left(29) ^ row ^ marks.rotate_left(7)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let first =
            (rows.iter().zip(wanted_marks).fold(number.into(), mix) >> 32) as usize % ENTRIES;
        let serves = |place: IndexPlace| {
            let planes = self.at(place);
            place.style == number
                && planes[ROWS] == *rows
                && marks(planes, style.moves) == wanted_marks
        };
        let mut entries = (0..PROBES).map(|probe| (first + probe) % ENTRIES);
        let entry = entries.find(|&entry| self.places[entry].is_none_or(serves));
        entry.and_then(|entry| self.places[entry]).unwrap_or_else(|| {
            let before = self.planes.len();
            build_index(rows, marked, style, &mut self.planes);
            let count = (self.planes.len() - before) as u8;
            let place = IndexPlace { first: before as u32, count, style: number };
            *self.places[entry.unwrap_or(first)].insert(place)
        })
    }

    /// The planes of one index.
    pub fn at(&self, place: IndexPlace) -> &[PageBits] {
        &self.planes[place.first as usize..][..place.count.into()]
    }

    /// Forgets every place if there are too many planes. It must wait for the end of a search.
    pub fn limit(&mut self) {
        if self.planes.len() > KEPT_PLANES {
            self.planes.clear();
            self.places.clear();
        }
    }
}
