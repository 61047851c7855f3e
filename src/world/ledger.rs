//! How a world's objects differ from the generated ones. This is state, outside the cache's cap.

use std::collections::{BTreeMap, BTreeSet};

use super::changes::PageKey;
use crate::Result;
use crate::generate::Object;
use crate::grid::{PagePos, Rect};

/// The id of the first object that a game adds. Generated ids are less.
pub const FIRST_ADDED_ID: i64 = 1 << 62;

/// An object that was added, moved or given a payload.
#[derive(Clone, Debug)]
pub(super) struct Altered {
    pub object: Object,
    pub payload: Box<[u8]>,
}

/// What has become of an object.
#[derive(Clone, Debug)]
pub(super) enum Fate {
    /// Only for generated objects: an added one leaves no trace.
    Removed,
    Altered(Altered),
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// By level and id.
    fates: BTreeMap<(i32, i64), Fate>,
    /// The altered objects, by the page that they stand on.
    places: BTreeSet<(PageKey, i64)>,
    payload_bytes: usize,
    /// The objects ever added, on all levels.
    pub added: i64,
}

impl Fate {
    fn altered(&self) -> Option<&Altered> {
        if let Self::Altered(altered) = self { Some(altered) } else { None }
    }
}

impl Ledger {
    /// Each fate with its level and id, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i32, i64, &Fate)> {
        self.fates.iter().map(|(&(level, id), fate)| (level, id, fate))
    }

    pub(super) fn count(&self) -> usize {
        self.fates.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.fates.len() * size_of::<((i32, i64), Fate)>()
            + self.places.len() * size_of::<(PageKey, i64)>()
            + self.payload_bytes
    }

    pub(super) fn fate(&self, level: i32, id: i64) -> Option<&Fate> {
        self.fates.get(&(level, id))
    }

    /// Records an object's fate, or with `None` that it is as the generator left it.
    pub(super) fn set(&mut self, level: i32, id: i64, fate: Option<Fate>) {
        let place_and_bytes = |fate: Option<&Fate>| {
            fate.and_then(Fate::altered).map_or((None, 0), |Altered { object, payload }| {
                (
                    Some((PageKey::new(level, PagePos::containing(object.position)), id)),
                    payload.len(),
                )
            })
        };
        let (to, gained) = place_and_bytes(fate.as_ref());
        let before = match fate {
            Some(fate) => self.fates.insert((level, id), fate),
            None => self.fates.remove(&(level, id)),
        };
        let (from, lost) = place_and_bytes(before.as_ref());
        self.payload_bytes = self.payload_bytes + gained - lost;
        if from != to {
            from.map(|place| self.places.remove(&place));
            self.places.extend(to);
        }
    }

    pub(super) fn next_id(&mut self) -> Result<i64> {
        ensure!(self.added < i64::MAX - FIRST_ADDED_ID, Limit, "every object id has been used");
        self.added += 1;
        Ok(FIRST_ADDED_ID + self.added - 1)
    }

    /// Adds the altered objects that stand in `area` to `found`.
    pub(super) fn find_in(&self, level: i32, area: Rect, found: &mut Vec<Object>) {
        let (left, right) = (area.x >> 6, (area.right() - 1) >> 6);
        for row in PagePos::covering(Rect { width: area.width.min(1), ..area }) {
            let bound = |x| (PageKey::new(level, PagePos::new(x, row.y)), 0);
            for &(_, id) in self.places.range(bound(left)..bound(right + 1)) {
                if let Some(Fate::Altered(Altered { object, .. })) = self.fate(level, id)
                    && area.contains(object.position)
                {
                    found.push(*object);
                }
            }
        }
    }
}
