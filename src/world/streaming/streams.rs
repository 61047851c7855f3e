//! The viewers and their chunks behind one lock, which is never held while anything is generated.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::events::{Change, Chunks, Event};
use super::viewers::{Viewer, Viewers, within};
use crate::Result;
use crate::grid::{ChunkPos, Rect};
use crate::sync::lock;

#[derive(Debug)]
pub(in crate::world) struct Streams {
    locked: Mutex<(Viewers, Chunks)>,
    /// Spares edits the lock while no chunk has entered.
    is_watched: AtomicBool,
}

/// The chunks that are waiting to enter.
pub(in crate::world) struct Waiting {
    pub count: u32,
    /// The level of the nearest, and the chunk.
    pub nearest: Option<(i32, ChunkPos)>,
}

impl Streams {
    pub(in crate::world) fn new(chunk_size: i32) -> Self {
        let locked = Mutex::new((Viewers::new(chunk_size), Chunks::new(chunk_size)));
        Self { locked, is_watched: AtomicBool::new(false) }
    }

    #[inline]
    fn with<R>(&self, work: impl FnOnce(&mut Viewers, &mut Chunks) -> R) -> R {
        let (viewers, chunks) = &mut *lock(&self.locked);
        let result = work(viewers, chunks);
        self.is_watched.store(!chunks.is_empty(), Relaxed);
        result
    }

    /// `bounds` are those of the viewer's level.
    pub(in crate::world) fn set_viewer(
        &self,
        id: u32,
        viewer: Viewer,
        bounds: Option<Rect>,
    ) -> Result<()> {
        self.with(|viewers, _| viewers.set(id, viewer, bounds))
    }

    pub(in crate::world) fn remove_viewer(&self, id: u32) -> Result<()> {
        self.with(|viewers, _| viewers.remove(id))
    }

    /// Follows the viewers' moves, and tells what is to enter.
    #[inline]
    pub(in crate::world) fn plan(&self) -> Waiting {
        self.with(|viewers, chunks| {
            viewers.plan(chunks);
            let nearest = viewers.next().map(|key| (key.level, key.chunk()));
            Waiting { count: viewers.waiting(), nearest }
        })
    }

    /// Lets a chunk that has been generated enter, unless another has become the nearest meanwhile.
    /// `tiles` are the chunk's, and `bounds` its level's.
    pub(in crate::world) fn enter(
        &self,
        nearest: (i32, ChunkPos),
        tiles: Rect,
        bounds: Option<Rect>,
    ) {
        self.with(|viewers, chunks| {
            // A plan's level is often smaller than the most that it may be.
            viewers.refit(|level| (level == nearest.0).then_some(bounds));
            viewers.plan(chunks);
            if let Some(key) = viewers.next().filter(|key| (key.level, key.chunk()) == nearest) {
                chunks.enter(key, within(tiles, bounds));
                viewers.advance();
            }
        });
    }

    /// Stops waiting for the chunks of a level that cannot be generated.
    pub(in crate::world) fn give_up(&self, level: i32) {
        self.with(|viewers, _| viewers.give_up(level));
    }

    pub(in crate::world) fn event_count(&self) -> usize {
        self.with(|_, chunks| chunks.event_count())
    }

    pub(in crate::world) fn drain(&self, most: usize) -> Vec<Event> {
        self.with(|viewers, chunks| chunks.drain(most, &|key| viewers.distance(key)))
    }

    /// Whether any chunk has entered.
    #[inline]
    pub(in crate::world) fn is_watched(&self) -> bool {
        self.is_watched.load(Relaxed)
    }

    /// Whether a chunk that overlaps `area` has entered.
    pub(in crate::world) fn is_watching(&self, level: i32, area: Rect) -> bool {
        self.is_watched() && self.with(|_, chunks| chunks.tracks_any_in(level, area))
    }

    /// Notes a change to each of `areas`. Changed tiles or objects lie within one chunk.
    #[inline]
    pub(in crate::world) fn note(
        &self,
        level: i32,
        areas: impl IntoIterator<Item = Rect>,
        change: Change,
    ) {
        if self.is_watched() {
            self.with(|_, chunks| {
                areas.into_iter().for_each(|area| chunks.note(level, area, change))
            });
        }
    }

    /// Notes that a patch has replaced the levels from `first` on. `bounds_of` is `None` for one that is gone.
    pub(in crate::world) fn note_new_levels(
        &self,
        first: i32,
        bounds_of: impl Fn(i32) -> Option<Option<Rect>>,
    ) {
        self.with(|viewers, chunks| {
            viewers.refit(|level| bounds_of(level).or(Some(Some(Rect::default()))));
            chunks.note_new_levels(first, |level| bounds_of(level).flatten());
        });
    }

    /// Notes that any tile may look different.
    pub(in crate::world) fn note_new_looks(&self) {
        self.with(|_, chunks| chunks.note_new_looks());
    }
}
