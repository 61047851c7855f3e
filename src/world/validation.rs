//! Confirms, by two unrelated methods, that an area is connected.

use super::{View, World};
use crate::Result;
use crate::grid::{BitGrid, Flood, MAX_AREA, Patch, Point, Rect, Tiles};
use crate::nav::{self, Outcome, PathQuery};

/// Any two tiles of an endless level connect within their bounding box grown by this many chunks.
const DETOUR_CHUNKS: i32 = 4;

/// What [`World::validate`] found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Validation {
    /// The rooms that overlap the area.
    pub rooms: u32,
    /// The portals that overlap the area, counted once for each of their two chunks.
    pub portals: u32,
    /// The rooms and portals that the flood fill did not reach.
    pub missed_by_flood: u32,
    /// The rooms and portals that A* did not reach.
    pub missed_by_path: u32,
    /// The walkable tiles of the area that the flood fill did not reach.
    pub cut_off_tiles: u32,
}

impl Validation {
    /// Whether both methods reached every room and portal.
    pub fn is_connected(&self) -> bool {
        self.missed_by_flood == 0 && self.missed_by_path == 0
    }
}

impl World {
    /// Checks with a flood fill and with A* that the rooms and portals in `area` reach each other,
    /// as the tiles are now. A way round may leave the area.
    pub fn validate(&self, level: i32, area: Rect) -> Result<Validation> {
        let area = area.checked()?;
        self.view(level, |view| {
            let window = view.surroundings(area)?;
            let (mut rooms, mut portals) = (Vec::new(), Vec::new());
            for contents in view.contents_in(area) {
                rooms.extend(
                    contents
                        .rooms
                        .iter()
                        .map(|room| room.bounds)
                        .filter(|room| room.overlaps(area)),
                );
                portals.extend(
                    contents
                        .portals
                        .iter()
                        .map(|portal| portal.bounds)
                        .filter(|portal| portal.overlaps(area)),
                );
            }
            // A game may have built on part of a room: any of its walkable tiles stands for it.
            let stand_in = |bounds: &Rect| {
                bounds.points().find(|&at| view.is_walkable(at)).unwrap_or(bounds.origin())
            };
            let mut targets: Vec<Point> = rooms.iter().chain(&portals).map(stand_in).collect();
            // To and fro across the area, so that each search is a short one.
            targets.sort_by_key(|at| (at.y >> 6, if at.y & 64 == 0 { at.x } else { -at.x }));

            let start =
                targets.iter().copied().chain(area.points()).find(|&at| view.is_walkable(at));
            let mut cut_off = view.bits(window, |page| *page.walkable());
            if let Some(start) = start {
                let seed = Patch::of(&cut_off, start - window.origin());
                Flood::default().take(&mut cut_off, [seed]);
            }
            let is_missed =
                |at: &&Point| !view.is_walkable(**at) || cut_off.get(**at - window.origin());
            let mut cut_off_within = BitGrid::default();
            cut_off_within.crop(&cut_off, area.intersection(window).relative_to(window.origin()));
            Ok(Validation {
                rooms: rooms.len() as u32,
                portals: portals.len() as u32,
                missed_by_flood: targets.iter().filter(is_missed).count() as u32,
                missed_by_path: start.map_or(Ok(targets.len() as u32), |start| {
                    view.count_unreached(start, &targets)
                })?,
                cut_off_tiles: cut_off_within.count() as u32,
            })
        })
    }
}

impl View<'_> {
    fn is_walkable(&self, at: Point) -> bool {
        self.kinds().traits(self.tile(at)).walkable
    }

    /// The tiles within which those of `area` connect, if they do at all.
    fn surroundings(&self, area: Rect) -> Result<Rect> {
        let window = self.bounds().unwrap_or(area.grown(DETOUR_CHUNKS * self.world.chunk_size));
        ensure!(
            window.width as u64 * window.height as u64 <= MAX_AREA,
            Limit,
            "the area {area} is too large to check: with {DETOUR_CHUNKS} chunks round it, it may cover {MAX_AREA} tiles"
        );
        Ok(window)
    }

    /// Walks from `start` to each target in turn, and counts those that have no path.
    fn count_unreached(&self, mut start: Point, targets: &[Point]) -> Result<u32> {
        self.world.searches.with(|scratch| {
            let mut unreached = 0;
            for &goal in targets {
                match nav::find_path(self, scratch, &PathQuery::new(start, goal))?.outcome {
                    Outcome::Found => start = goal,
                    _ => unreached += 1,
                }
            }
            Ok(unreached)
        })
    }
}
