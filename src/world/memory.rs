//! What a world holds, and how much memory that takes.

use std::collections::BTreeMap;

use super::World;
use super::ledger::{FIRST_ADDED_ID, Fate};
use crate::grid::Rect;

/// A world's use of memory, leaving out the scratch space of calls and the allocator's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// The bytes of what can be generated again. Between calls, it is within the cap.
    pub cache_bytes: u64,
    /// The cap on that.
    pub cache_limit: u64,
    /// The bytes of what a save holds, which are never evicted.
    pub state_bytes: u64,
    /// The 64x64 pages that are kept packed: the changed ones, and all of a loaded bounded level.
    pub stored_pages: u64,
    /// The objects that are added, removed, moved or have a payload.
    pub changed_objects: u64,
}

/// What a save would hold of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedLevel {
    /// The level.
    pub level: i32,
    /// The extent of a bounded level, which is saved whole.
    pub bounds: Option<Rect>,
    /// The changed pages of an endless level.
    pub changed_pages: u64,
    /// The tiles of the first of those, row by row.
    pub first_changed: Option<Rect>,
    /// The objects that the game added, and has not removed.
    pub added_objects: u64,
    /// The generated objects that are moved or have a payload.
    pub altered_objects: u64,
    /// The generated objects that are removed.
    pub removed_objects: u64,
}

impl World {
    /// Reports the memory in use.
    pub fn memory(&self) -> Memory {
        self.change(|state| {
            state.pack_edits(self);
            state.tidy(self);
            let levels: usize = state.levels.made().map(|(_, level)| level.bytes()).sum();
            let parts =
                [levels, state.changes.bytes(), state.ledger.bytes(), state.game_data.len()];
            Memory {
                cache_bytes: state.cache.bytes() as u64,
                cache_limit: state.cache.cap() as u64,
                state_bytes: parts.into_iter().map(|bytes| bytes as u64).sum(),
                stored_pages: state.changes.totals().0 as u64,
                changed_objects: state.ledger.count() as u64,
            }
        })
    }

    /// Replaces the cap that `cache_mib` gave, evicts down to it at once, and frees
    /// the scratch space of calls. It changes no result,
    /// and is not saved.
    pub fn set_cache_limit(&self, bytes: u64) {
        self.change(|state| {
            state.cache.set_cap(bytes);
            self.generators.clear();
            self.searches.clear();
        });
    }

    /// The levels that a save would hold anything of, in order.
    pub fn saved_levels(&self) -> Vec<SavedLevel> {
        fn of(levels: &mut BTreeMap<i32, SavedLevel>, level: i32) -> &mut SavedLevel {
            levels.entry(level).or_insert(SavedLevel { level, ..SavedLevel::default() })
        }
        let mut levels = BTreeMap::new();
        self.change(|state| {
            state.pack_edits(self);
            for (number, level) in state.levels.made() {
                of(&mut levels, number).bounds = Some(level.bounds);
            }
            for (key, _) in state.changes.iter().filter(|_| state.levels.are_endless()) {
                let saved = of(&mut levels, key.level);
                saved.changed_pages += 1;
                saved.first_changed.get_or_insert(key.page().bounds());
            }
            for (level, id, fate) in state.ledger.iter() {
                let saved = of(&mut levels, level);
                match fate {
                    Fate::Removed => saved.removed_objects += 1,
                    Fate::Altered(_) if id >= FIRST_ADDED_ID => saved.added_objects += 1,
                    Fate::Altered(_) => saved.altered_objects += 1,
                }
            }
        });
        levels.into_values().collect()
    }
}
