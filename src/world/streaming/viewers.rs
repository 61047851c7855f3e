//! Which chunks the viewers want, and in what order.

use std::cmp::Reverse;
use std::mem::{replace, take};

use super::chunk_key::{ChunkKey, NearestFirst};
use super::events::Chunks;
use crate::Result;
use crate::grid::{ChunkPos, MAX_COORDINATE, Point, Rect};
use crate::heap::Reserve;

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

impl Zone {
    fn wants(&self, key: ChunkKey) -> bool {
        self.level == key.level && self.near.contains(Point::new(key.x, key.y))
    }

    /// The chunks in a `part` of this zone that are not in the same part of any of `others`.
    fn apart_from<'a>(
        &self,
        others: impl Iterator<Item = &'a Self>,
        part: fn(&Self) -> Rect,
    ) -> impl Iterator<Item = ChunkKey> {
        let (level, own) = (self.level, part(self));
        let on_level = others.filter(|other| other.level == level).map(part);
        let shared: Vec<Rect> = on_level.filter(|other| other.overlaps(own)).collect();
        let apart = own.points().filter(move |&at| !shared.iter().any(|other| other.contains(at)));
        apart.map(move |Point { x, y }| ChunkKey { level, y, x })
    }
}

#[derive(Debug)]
struct Placed {
    id: u32,
    viewer: Viewer,
    /// Those of its level, as far as they were known.
    bounds: Option<Rect>,
    zone: Zone,
    /// Whether its zone is as it was at the last plan.
    is_settled: bool,
}

#[derive(Debug)]
pub(super) struct Viewers {
    chunk_size: i32,
    placed: Vec<Placed>,
    /// The zones at the last plan of the viewers that have since moved or gone.
    vacated: Vec<Zone>,
    needs_plan: bool,
    /// The chunks to enter.
    wanted: NearestFirst,
}

impl Viewers {
    pub(super) fn new(chunk_size: i32) -> Self {
        let (placed, vacated, wanted) = Default::default();
        Self { chunk_size, placed, vacated, needs_plan: false, wanted }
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
        let zone = Zone { level, centre, near, kept };
        if let Some(placed) = self.placed.iter_mut().find(|placed| placed.id == id) {
            if placed.zone != zone {
                self.vacated.extend(take(&mut placed.is_settled).then_some(placed.zone));
                self.needs_plan = true;
            }
            (placed.viewer, placed.bounds, placed.zone) = (viewer, bounds, zone);
        } else {
            ensure!(
                self.placed.len() < MAX_VIEWERS,
                Limit,
                "the world has {MAX_VIEWERS} viewers, which is the limit"
            );
            self.placed.push(Placed { id, viewer, bounds, zone, is_settled: false });
            self.needs_plan = true;
        }
        Ok(())
    }

    /// Fits each viewer to the bounds of its level, where `bounds_of` gives any that it does not have.
    pub(super) fn refit(&mut self, bounds_of: impl Fn(i32) -> Option<Option<Rect>>) {
        for index in 0..self.placed.len() {
            let Placed { id, viewer, bounds, .. } = self.placed[index];
            if let Some(bounds) = bounds_of(viewer.level).filter(|&own| own != bounds) {
                self.set(id, viewer, bounds).expect("it has been set before");
            }
        }
    }

    pub(super) fn remove(&mut self, id: u32) -> Result<()> {
        let index = self.placed.iter().position(|placed| placed.id == id);
        let index = index.ok_or_else(|| error!(NotFound, "there is no viewer with id {id}"))?;
        let Placed { zone, is_settled, .. } = self.placed.remove(index);
        self.vacated.extend(is_settled.then_some(zone));
        self.needs_plan = true;
        Ok(())
    }

    /// Follows the viewers' moves: lets chunks leave, and lists those that are to enter.
    #[inline]
    pub(super) fn plan(&mut self, chunks: &mut Chunks) {
        if self.needs_plan {
            self.replan(chunks);
            self.needs_plan = false;
        }
    }

    /// Its work is in proportion to the viewers that have moved, however many stand still.
    fn replan(&mut self, chunks: &mut Chunks) {
        let unsettled = self.placed.iter().filter(|placed| !placed.is_settled);
        let most_new = unsettled.map(|placed| placed.zone.near.area()).sum::<usize>();
        self.wanted.checked_reserve(most_new);
        let (vacated, mut wanted) = (take(&mut self.vacated), take(&mut self.wanted));
        let unsettled =
            |placed: &mut Placed| (!replace(&mut placed.is_settled, true)).then_some(placed.zone);
        let moved: Vec<Zone> = self.placed.iter_mut().filter_map(unsettled).collect();
        let zones = self.placed.iter().map(|placed| &placed.zone);
        for old in &vacated {
            old.apart_from(zones.clone(), |zone| zone.kept).for_each(|key| chunks.leave(key));
        }
        // What a viewer that has moved wants is ranked again, below.
        wanted.retain(|&Reverse((_, key))| {
            let wants = |zone: &Zone| zone.wants(key);
            !moved.iter().any(wants) && (!vacated.iter().any(wants) || zones.clone().any(wants))
        });
        for (index, zone) in moved.iter().enumerate() {
            let keys = zone.apart_from(moved[..index].iter(), |zone| zone.near);
            let missing = keys.filter(|&key| !chunks.is_near(key));
            wanted.extend(missing.map(|key| Reverse((self.distance(key), key))));
        }
        chunks.reorder();
        self.wanted = wanted;
    }

    /// The square of the distance from a chunk's nearest tile to the nearest viewer on its level.
    pub(super) fn distance(&self, key: ChunkKey) -> u64 {
        let origin = key.chunk().origin(self.chunk_size);
        let gap = |at: i32, start: i32| at.abs_diff(at.clamp(start, start + self.chunk_size - 1));
        let from = |Placed { viewer: Viewer { position, .. }, .. }: &Placed| {
            u64::from(gap(position.x, origin.x)).pow(2)
                + u64::from(gap(position.y, origin.y)).pow(2)
        };
        let on_level = self.placed.iter().filter(|placed| placed.zone.level == key.level);
        on_level.map(from).min().unwrap_or(u64::MAX)
    }

    /// The nearest chunk that is to enter.
    pub(super) fn next(&self) -> Option<ChunkKey> {
        self.wanted.peek().map(|&Reverse((_, key))| key)
    }

    pub(super) fn advance(&mut self) {
        self.wanted.pop();
    }

    /// Stops waiting for the chunks of a level that cannot be generated.
    pub(super) fn give_up(&mut self, level: i32) {
        self.wanted.retain(|Reverse((_, key))| key.level != level);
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
