//! Which chunks the viewers want, and in what order.

use std::cmp::Reverse;

use super::ChunkKey;
use super::events::Chunks;
use crate::Result;
use crate::grid::{ChunkPos, MAX_COORDINATE, Point, Rect};

/// The most viewers that a world may have at once.
pub const MAX_VIEWERS: usize = 256;
/// The most that a viewer's radius may be, and its margin, counted in chunks.
pub const MAX_VIEW_CHUNKS: u32 = 64;

/// A place round which the host wants chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewer {
    /// The level that it is on.
    pub level: i32,
    /// Its tile.
    pub position: Point,
    /// A chunk enters once one of its tiles is within this many tiles on both axes.
    pub radius: u32,
    /// A chunk stays until it is this many tiles further still.
    pub margin: u32,
}

impl Default for Viewer {
    fn default() -> Self {
        Self { level: 0, position: Point::default(), radius: 64, margin: 32 }
    }
}

/// What a viewer wants, counted in chunks. An update has work only when this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Zone {
    level: i32,
    centre: ChunkPos,
    near: Rect,
    kept: Rect,
}

#[derive(Debug)]
struct Placed {
    id: u32,
    position: Point,
    zone: Zone,
}

#[derive(Debug)]
pub(super) struct Viewers {
    chunk_size: i32,
    placed: Vec<Placed>,
    /// The zones at the last plan.
    planned: Vec<Zone>,
    needs_plan: bool,
    /// The chunks to enter, nearest last.
    wanted: Vec<Ranked>,
}

/// A chunk with its distance from the nearest viewer. They sort with the nearest last.
pub(super) type Ranked = Reverse<(u64, ChunkKey)>;

impl Viewers {
    pub(super) fn new(chunk_size: i32) -> Self {
        let (placed, planned, wanted) = Default::default();
        Self { chunk_size, placed, planned, needs_plan: false, wanted }
    }

    /// `bounds` are those of the viewer's level.
    pub(super) fn set(&mut self, id: u32, viewer: Viewer, bounds: Option<Rect>) -> Result<()> {
        let (Viewer { level, position, radius, margin }, size) = (viewer, self.chunk_size);
        let most = MAX_VIEW_CHUNKS * size as u32;
        ensure!(
            radius.max(margin) <= most,
            Limit,
            "the viewer's radius is {radius} tiles and its margin {margin}, \
             and the limit for each is {most}: {MAX_VIEW_CHUNKS} chunks"
        );
        let centre = ChunkPos::containing(position.checked()?, size);
        let chunks_within = |reach: u32| {
            let tiles = within(Rect::square(position, 1).grown(reach as i32), bounds);
            let [first, last] = [tiles.origin(), Point::new(tiles.right() - 1, tiles.bottom() - 1)]
                .map(|corner| ChunkPos::containing(corner, size))
                .map(|chunk| Point::new(chunk.x, chunk.y));
            if tiles.is_empty() { Rect::default() } else { Rect::spanning(first, last) }
        };
        let (near, kept) = (chunks_within(radius), chunks_within(radius + margin));
        let new = Placed { id, position, zone: Zone { level, centre, near, kept } };
        if let Some(old) = self.placed.iter_mut().find(|placed| placed.id == id) {
            self.needs_plan |= old.zone != new.zone;
            *old = new;
        } else {
            ensure!(
                self.placed.len() < MAX_VIEWERS,
                Limit,
                "the world has {MAX_VIEWERS} viewers, which is the limit"
            );
            self.placed.push(new);
            self.needs_plan = true;
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: u32) -> Result<()> {
        let index = self.placed.iter().position(|placed| placed.id == id);
        self.placed
            .remove(index.ok_or_else(|| error!(NotFound, "there is no viewer with id {id}"))?);
        self.needs_plan = true;
        Ok(())
    }

    /// Follows the viewers' moves: lets chunks leave, and lists those that are to enter.
    #[inline]
    pub(super) fn plan(&mut self, chunks: &mut Chunks) {
        if std::mem::take(&mut self.needs_plan) {
            self.replan(chunks);
        }
    }

    fn replan(&mut self, chunks: &mut Chunks) {
        let zones: Vec<Zone> = self.placed.iter().map(|placed| placed.zone).collect();
        for old in self.planned.iter().filter(|old| !zones.contains(old)) {
            let shares = |zone: &&Zone| zone.level == old.level && zone.kept.overlaps(old.kept);
            let keepers: Vec<Rect> = zones.iter().filter(shares).map(|zone| zone.kept).collect();
            for at in old.kept.points().filter(|&at| !keepers.iter().any(|kept| kept.contains(at)))
            {
                chunks.leave(ChunkKey { level: old.level, y: at.y, x: at.x });
            }
        }
        // A viewer that has not moved has nothing new, unless it was still waiting.
        let was_waiting = !self.wanted.is_empty();
        let mut wanted = Vec::new();
        for (index, zone) in zones.iter().enumerate() {
            if was_waiting || !self.planned.contains(zone) {
                let keys =
                    zone.near.points().map(|at| ChunkKey { level: zone.level, y: at.y, x: at.x });
                // Of viewers that want one chunk, the first lists it. An unmoved one has it already.
                let is_listed = |key: ChunkKey| {
                    zones[..index].iter().any(|earlier| {
                        earlier.level == key.level
                            && earlier.near.contains(Point::new(key.x, key.y))
                    })
                };
                let missing = keys.filter(|&key| !chunks.is_near(key) && !is_listed(key));
                wanted.extend(missing.map(|key| Reverse((self.distance(key), key))));
            }
        }
        wanted.sort_unstable();
        chunks.reorder();
        (self.planned, self.wanted) = (zones, wanted);
    }

    /// The square of the distance from a chunk's nearest tile to the nearest viewer on its level.
    pub(super) fn distance(&self, key: ChunkKey) -> u64 {
        let origin = key.chunk().origin(self.chunk_size);
        let gap = |at: i32, start: i32| at.abs_diff(at.clamp(start, start + self.chunk_size - 1));
        let from = |Placed { position, .. }: &Placed| {
            u64::from(gap(position.x, origin.x)).pow(2)
                + u64::from(gap(position.y, origin.y)).pow(2)
        };
        let on_level = self.placed.iter().filter(|placed| placed.zone.level == key.level);
        on_level.map(from).min().unwrap_or(u64::MAX)
    }

    /// The nearest chunk that is to enter.
    pub(super) fn next(&self) -> Option<ChunkKey> {
        self.wanted.last().map(|&Reverse((_, key))| key)
    }

    pub(super) fn advance(&mut self) {
        self.wanted.pop();
    }

    pub(super) fn waiting(&self) -> u32 {
        self.wanted.len() as u32
    }
}

/// The tiles of `area` that a level has.
pub(super) fn within(area: Rect, bounds: Option<Rect>) -> Rect {
    let start = |at: i32| at.max(-MAX_COORDINATE);
    let length = |at: i32, end: i32| end.min(MAX_COORDINATE + 1) - start(at);
    let (width, height) = (length(area.x, area.right()), length(area.y, area.bottom()));
    let legal = Rect::new(start(area.x), start(area.y), width, height);
    bounds.map_or(legal, |bounds| bounds.intersection(legal))
}
