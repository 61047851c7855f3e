//! Streaming: viewers draw chunks in, and the host learns of it by draining events.
//!
//! None of this is part of a save, and none of it changes what a query answers.

mod events;
mod viewers;

use std::sync::MutexGuard;

pub(super) use events::Change;
use events::Chunks;
pub use events::{Changed, Event, EventKind};
use viewers::Viewers;
pub use viewers::{MAX_VIEW_CHUNKS, MAX_VIEWERS, Viewer};

use super::{State, View, World};
use crate::Result;
use crate::grid::{ChunkPos, PagePos, Rect, Tiles};
use crate::sync::{lock, unlocked};

/// A chunk of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ChunkKey {
    level: i32,
    y: i32,
    x: i32,
}

impl ChunkKey {
    fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x, self.y)
    }
}

#[derive(Debug)]
pub(super) struct Streams {
    viewers: Viewers,
    chunks: Chunks,
}

impl Streams {
    pub(super) fn new(chunk_size: i32) -> Self {
        Self { viewers: Viewers::new(chunk_size), chunks: Chunks::new(chunk_size) }
    }

    /// Whether any chunk has entered.
    #[inline]
    pub(super) fn is_watched(&self) -> bool {
        !self.chunks.is_empty()
    }

    /// Notes a change to `area`. Changed tiles or objects lie within one chunk.
    #[inline]
    pub(super) fn note(&mut self, level: i32, area: Rect, change: Change) {
        self.chunks.note(level, area, change);
    }
}

impl State {
    /// Streaming has a lock of its own, so that an update never waits for a slow reader.
    pub(super) fn streams(&self) -> MutexGuard<'_, Streams> {
        lock(&self.streams)
    }

    #[inline]
    pub(super) fn streams_mut(&mut self) -> &mut Streams {
        unlocked(&mut self.streams)
    }
}

impl World {
    /// Adds or moves the viewer that the host calls `id`. It takes effect at the next update.
    pub fn set_viewer(&self, id: u32, viewer: Viewer) -> Result<()> {
        self.read(|state| {
            let bounds = state.levels.bounds(viewer.level);
            // A bounded level is left for an update to generate. Any other is endless, or an error.
            if bounds.is_none() {
                View::new(self, state, viewer.level)?;
            }
            state.streams().viewers.set(id, viewer, bounds)
        })
    }

    /// Removes a viewer. Its chunks leave at the next update.
    pub fn remove_viewer(&self, id: u32) -> Result<()> {
        self.read(|state| state.streams().viewers.remove(id))
    }

    /// Lets go of the chunks that the viewers have left, and generates at most `budget` of those
    /// that they have come near, nearest first. Returns how many are still waiting.
    ///
    /// A bounded level is generated whole with its first chunk. If it cannot be, that is this call's
    /// error, and the next carries on with the other levels.
    pub fn update(&self, budget: u32) -> Result<u32> {
        let mut spent = 0;
        loop {
            // A chunk at a time, so that edits and eviction can run in between.
            let waiting = self.read(|state| {
                let Streams { viewers, chunks } = &mut *state.streams();
                viewers.plan(chunks);
                if let Some(key) = viewers.next().filter(|_| spent < budget) {
                    let view = View::new(self, state, key.level)
                        .inspect_err(|_| viewers.give_up(key.level))?;
                    let area = viewers::within(self.chunk_bounds(key.chunk())?, view.bounds());
                    PagePos::covering(area).for_each(|at| _ = view.page(at));
                    view.generated_objects(key.chunk());
                    viewers.advance();
                    chunks.enter(key, area);
                    spent += 1;
                }
                Ok::<_, crate::Error>(viewers.waiting())
            })?;
            if waiting == 0 || spent == budget {
                return Ok(waiting);
            }
        }
    }

    /// The number of events that are waiting.
    pub fn event_count(&self) -> usize {
        self.read(|state| state.streams().chunks.event_count())
    }

    /// Takes at most `most` events: first the chunks that left, then the rest from the nearest.
    pub fn drain_events(&self, most: usize) -> Vec<Event> {
        self.read(|state| {
            let Streams { viewers, chunks } = &mut *state.streams();
            chunks.drain(most, &|key| viewers.distance(key))
        })
    }
}
