//! What a world holds, and how much memory that takes.

use std::collections::BTreeMap;

use super::parts::{TileStore, World, addressable};
use super::state::ledger::{FIRST_ADDED_ID, Fate};
use crate::grid::Rect;
use crate::sync::{Pace, read_lock};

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
        self.pack_if_possible();
        let (cache_bytes, cache_limit) = self.read(Pace::Brief, |ground| {
            (ground.cache.bytes() + self.levels.recipes.memo_bytes(), ground.cache_limit)
        });
        let levels = self.levels.all_made().map(|(_, level)| level.bytes()).sum();
        let (ledger, pages) = (read_lock(&self.ledger), self.changes.pages());
        let parts = [levels, pages.bytes(), ledger.bytes(), read_lock(&self.game_data).len()];
        Memory {
            cache_bytes: cache_bytes as u64,
            cache_limit: cache_limit as u64,
            state_bytes: parts.into_iter().map(|bytes| bytes as u64).sum(),
            stored_pages: pages.count() as u64,
            changed_objects: ledger.count() as u64,
        }
    }

    /// Packs the dirty pages so that they are counted, unless there is no memory for that.
    fn pack_if_possible(&self) {
        _ = self.retrying(|| {
            self.read(Pace::Brief, |ground| self.pack_dirty_pages(ground));
            Ok(())
        });
    }

    /// Replaces the cap that `cache_mib` gave, evicts down to it at once, and frees the scratch space
    /// of calls. It changes no result, and is not saved.
    pub fn set_cache_limit(&self, bytes: u64) {
        let with_limit = |ground: &TileStore| {
            // Calls in progress then let go of the old cache as they end.
            ground.cache.mark_untidy();
            Some(self.tidied(ground, addressable(bytes)))
        };
        let evict = || {
            self.ground.renew(with_limit);
            Ok(())
        };
        if self.retrying(evict).is_err() {
            self.ground.write(|ground| ground.cache_limit = addressable(bytes));
        }
        self.free_scratch();
    }

    /// The levels that a save would hold anything of, in order.
    pub fn saved_levels(&self) -> Vec<SavedLevel> {
        fn of(levels: &mut BTreeMap<i32, SavedLevel>, level: i32) -> &mut SavedLevel {
            levels.entry(level).or_insert(SavedLevel { level, ..SavedLevel::default() })
        }
        let mut levels = BTreeMap::new();
        self.pack_if_possible();
        for (number, level) in self.levels.all_made() {
            of(&mut levels, number).bounds = Some(level.bounds);
        }
        for (key, _) in
            self.changes.pages().iter().filter(|page| self.levels.is_endless(page.0.level))
        {
            let saved = of(&mut levels, key.level);
            saved.changed_pages += 1;
            saved.first_changed.get_or_insert(key.page().bounds());
        }
        for (level, id, fate) in read_lock(&self.ledger).iter() {
            let saved = of(&mut levels, level);
            match fate {
                Fate::Removed => saved.removed_objects += 1,
                Fate::Altered(_) if id >= FIRST_ADDED_ID => saved.added_objects += 1,
                Fate::Altered(_) => saved.altered_objects += 1,
            }
        }
        levels.into_values().collect()
    }
}
