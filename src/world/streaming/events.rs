//! The chunks that are near a viewer, or that the host still holds.
//!
//! There is no queue of events. A chunk's event is the difference between what the host was last
//! told and what is true now, so events merge by themselves, however late they are drained.

use std::cmp::Reverse;

use super::chunk_key::{ChunkKey, NearestFirst};
use crate::grid::{ChunkPos, Rect};
use crate::heap::{self, Reserve};
use crate::world::hash::{Map, Set};

/// What has happened to a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// It has come near a viewer, and is generated.
    Entered,
    /// It is no longer near any viewer.
    Left,
    /// It has changed since the host last heard of it.
    Changed(Changed),
}

/// How a chunk has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changed {
    /// Its own tiles have changed.
    pub tiles: bool,
    /// Tiles that touch it have changed, and with them perhaps the look of its border.
    pub border: bool,
    /// An object in it was added, removed, moved or given a new payload.
    pub objects: bool,
    /// A box round the changed tiles and those that touch them, within the chunk.
    pub redraw: Rect,
}

/// News of one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// What has happened.
    pub kind: EventKind,
    /// The chunk's level.
    pub level: i32,
    /// The chunk.
    pub chunk: ChunkPos,
    /// The chunk's tiles, cut to the level.
    pub area: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Change {
    Tiles,
    /// The look of tiles that did not change themselves, in any number of chunks.
    Look,
    Objects,
}

#[derive(Debug)]
struct Tracked {
    area: Rect,
    is_near: bool,
    /// Whether the host has drained its entry, and not yet its leaving.
    is_held: bool,
    /// Since the host last heard of it.
    changed: Option<Changed>,
}

impl Tracked {
    fn event(&self) -> Option<EventKind> {
        match (self.is_near, self.is_held) {
            (true, false) => Some(EventKind::Entered),
            (false, true) => Some(EventKind::Left),
            _ => self.changed.map(EventKind::Changed),
        }
    }
}

#[derive(Debug)]
pub(super) struct Chunks {
    chunk_size: i32,
    tracked: Map<ChunkKey, Tracked>,
    /// The chunks that have an event.
    eventful: Set<ChunkKey>,
    /// All of those, or else empty until the next drain.
    order: NearestFirst,
}

impl Chunks {
    pub(super) fn new(chunk_size: i32) -> Self {
        let (tracked, eventful, order) = Default::default();
        Self { chunk_size, tracked, eventful, order }
    }

    pub(super) fn is_near(&self, key: ChunkKey) -> bool {
        self.tracked.get(&key).is_some_and(|chunk| chunk.is_near)
    }

    pub(super) fn enter(&mut self, key: ChunkKey, area: Rect) {
        // Every tracked chunk has room for an event, so that noting a change cannot fail.
        self.tracked.checked_reserve(1);
        self.eventful.checked_reserve(self.tracked.len() + 1 - self.eventful.len());
        let new = Tracked { area, is_near: true, is_held: false, changed: None };
        self.tracked.entry(key).or_insert(new).is_near = true;
        self.review(key);
    }

    pub(super) fn leave(&mut self, key: ChunkKey) {
        if let Some(chunk) = self.tracked.get_mut(&key) {
            chunk.is_near = false;
            self.review(key);
        }
    }

    /// Lists or unlists a chunk's event, and forgets a chunk that nobody needs.
    fn review(&mut self, key: ChunkKey) {
        let chunk = &self.tracked[&key];
        if chunk.event().is_some() {
            self.eventful.insert(key);
        } else {
            self.eventful.remove(&key);
            if !chunk.is_near {
                self.tracked.remove(&key);
            }
        }
        self.reorder();
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.tracked.is_empty()
    }

    pub(super) fn reorder(&mut self) {
        self.order.clear();
    }

    #[inline]
    pub(super) fn note(&mut self, level: i32, area: Rect, change: Change) {
        let reach = area.grown(i32::from(change == Change::Tiles));
        for ChunkPos { x, y } in reach.chunks(self.chunk_size) {
            self.note_in(ChunkKey { level, y, x }, area, change);
        }
    }

    pub(super) fn note_new_looks(&mut self) {
        for (key, area) in heap::collect(self.tracked.iter().map(|(&key, own)| (key, own.area))) {
            self.note_in(key, area, Change::Look);
        }
    }

    pub(super) fn note_new_levels(&mut self, first: i32, bounds_of: impl Fn(i32) -> Option<Rect>) {
        for key in heap::collect(self.tracked.keys().copied().filter(|key| key.level >= first)) {
            let whole = Rect::square(key.chunk().origin(self.chunk_size), self.chunk_size);
            let area = bounds_of(key.level).map_or(whole, |bounds| bounds.intersection(whole));
            self.tracked.entry(key).and_modify(|chunk| chunk.area = area);
            [Change::Tiles, Change::Objects]
                .into_iter()
                .for_each(|change| self.note_in(key, area, change));
        }
    }

    pub(super) fn tracks_any_in(&self, level: i32, area: Rect) -> bool {
        let mut chunks = area.chunks(self.chunk_size);
        chunks.any(|ChunkPos { x, y }| self.tracked.contains_key(&ChunkKey { level, y, x }))
    }

    fn note_in(&mut self, key: ChunkKey, area: Rect, change: Change) {
        let Some(chunk) = self.tracked.get_mut(&key).filter(|chunk| chunk.is_held) else { return };
        let is_first = chunk.changed.is_none();
        let changed = chunk.changed.get_or_insert_default();
        if change == Change::Objects {
            changed.objects = true;
        } else if change == Change::Look {
            changed.border |= !changed.tiles;
            changed.redraw = box_round(changed.redraw, area.intersection(chunk.area));
        } else {
            let is_own = chunk.area.contains(area.origin());
            changed.tiles |= is_own;
            changed.border |= !is_own;
            changed.redraw = box_round(changed.redraw, area.grown(1).intersection(chunk.area));
        }
        if is_first {
            self.review(key);
        }
    }

    pub(super) fn event_count(&self) -> usize {
        self.eventful.len()
    }

    pub(super) fn drain(&mut self, most: usize, distance: &dyn Fn(ChunkKey) -> u64) -> Vec<Event> {
        if self.order.is_empty() && !self.eventful.is_empty() {
            self.order.checked_reserve(self.eventful.len());
            // Leaving comes first, so that a host can reuse what it frees.
            let rank =
                |key| if self.tracked[&key].is_near { distance(key).saturating_add(1) } else { 0 };
            self.order.extend(self.eventful.iter().map(|&key| Reverse((rank(key), key))));
        }
        let mut events = Vec::new();
        events.checked_reserve(most.min(self.order.len()));
        while events.len() < most
            && let Some(Reverse((_, key))) = self.order.pop()
        {
            let chunk = self.tracked.get_mut(&key).expect("a chunk with an event is tracked");
            let (level, area) = (key.level, chunk.area);
            events.extend(chunk.event().map(|kind| Event {
                kind,
                level,
                chunk: key.chunk(),
                area,
            }));
            (chunk.is_held, chunk.changed) = (true, None);
            if !chunk.is_near {
                self.tracked.remove(&key);
            }
            self.eventful.remove(&key);
        }
        events
    }
}

/// The least rectangle that holds both. Only `first` may be empty.
fn box_round(first: Rect, second: Rect) -> Rect {
    if first.is_empty() { second } else { first.hull(second) }
}
