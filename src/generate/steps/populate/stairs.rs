//! The stairs of a bounded level, by a double sweep: one breadth-first search finds an end of the
//! level, and a second finds the other. On a map with loops, some other pair may be farther apart.

use super::places::{Places, pick};
use crate::Result;
use crate::config::{Generator, Params, PocketMode};
use crate::generate::steps::draft::Scratch;
use crate::generate::steps::{Demand, Draft, Miss, Site, StairsPlace, Step};
use crate::grid::bfs::Bfs;
use crate::grid::morphology::erode;
use crate::grid::{BitGrid, Point};
use crate::level::{StairTiles, Terrain};

/// The most free tiles that are worth counting: a level with so many is no closet.
pub(crate) const AMPLE_SPACE: u64 = 80;

/// Puts the entrance and the exit far apart, in rooms if there are any, and clear of walls if it can.
/// It also counts the draft's space.
#[derive(Debug)]
pub(crate) struct FarStairs {
    is_enabled: bool,
    min_distance: u32,
    has_pockets: bool,
    /// What makes the level larger.
    how_to_grow: &'static str,
}

/// Two tiles, and the steps between them.
#[derive(Clone, Copy)]
struct Ends {
    entrance: Point,
    exit: Point,
    distance: u32,
}

impl FarStairs {
    pub fn new(params: &Params) -> Result<Self> {
        let Params { width, height, stairs: is_enabled, stairs_min_distance: min_distance, .. } =
            *params;
        ensure!(
            !is_enabled || min_distance < (width - 2) * (height - 2),
            Config,
            "`stairs.min_distance` is {min_distance}, which is more steps than a level of `width` \
             {width} and `height` {height} has tiles"
        );
        let has_pockets = params.pocket_mode == PocketMode::Leave;
        let how_to_grow = match params.generator {
            Generator::Plan => "put more rooms between them",
            _ => "raise `width` and `height`",
        };
        Ok(Self { is_enabled, min_distance: min_distance as u32, has_pockets, how_to_grow })
    }

    /// Two far tiles among the vacant ones, which are the first scratch grid.
    fn find_ends(&self, draft: &mut Draft, site: &Site) -> Option<Ends> {
        if let Some(places) = draft.layout.stairs {
            return self.ends_in(places, draft, site);
        }
        let Terrain { open, built, .. } = &draft.terrain;
        let Scratch { grids: [allowed, clear, ..], points: shortlist, bfs, .. } =
            &mut draft.scratch;
        if !draft.contents.rooms.is_empty() {
            allowed.combine(built, |vacant, built| vacant & built);
        }
        erode(open, clear);
        clear.combine(allowed, |clear, allowed| clear & allowed);

        let from = |entrance: Point, among: &BitGrid, bfs: &mut Bfs| {
            let (exit, distance) = bfs.farthest(open, entrance, among);
            Ends { entrance, exit, distance }
        };
        let mut far_apart = |among: &BitGrid, bfs: &mut Bfs| {
            shortlist.clear();
            let start = pick(among, shortlist, &mut site.key_for("stairs").stream())?;
            Some(from(bfs.farthest(open, start, among).0, among, bfs))
        };
        let mut ends = far_apart(clear, bfs).or_else(|| far_apart(allowed, bfs))?;
        if ends.distance < (site.bounds.width + site.bounds.height) as u32 / 4 {
            // The clear tiles may all lie in one spot, and then only the entrance can have one.
            let other = from(ends.entrance, allowed, bfs);
            ends = if other.distance > 3 * ends.distance { other } else { ends };
        }
        if site.steering.is_lenient && ends.distance < self.min_distance {
            far_apart(allowed, bfs)
        } else {
            Some(ends)
        }
    }

    /// The same, for stairs that each have their place.
    fn ends_in(&self, places: [StairsPlace; 2], draft: &mut Draft, site: &Site) -> Option<Ends> {
        if let ([StairsPlace::At(entrance), StairsPlace::At(exit)], 0) = (places, self.min_distance)
        {
            return Some(Ends { entrance, exit, distance: entrance.steps_to(exit) as u32 });
        }
        let Terrain { open, paved, built, .. } = &draft.terrain;
        let Scratch { grids: [vacant, clear, entrances, exits], points: shortlist, bfs, .. } =
            &mut draft.scratch;
        erode(open, clear);
        for (tiles, place) in [&mut *entrances, &mut *exits].into_iter().zip(places) {
            tiles.reset(site.bounds.width, site.bounds.height);
            match place {
                StairsPlace::At(at) => {
                    tiles.set(at, true);
                    continue;
                }
                StairsPlace::InRoom(area) | StairsPlace::InCave(area) => tiles.fill(area),
            }
            tiles.combine(vacant, |tiles, vacant| tiles & vacant);
            tiles.combine(paved, |tiles, paved| tiles & !paved);
            let in_cave = if matches!(place, StairsPlace::InCave(_)) { u64::MAX } else { 0 };
            tiles.combine(built, |tiles, built| tiles & (built ^ in_cave));
            // Two stairs in one room need a clear tile each.
            let words = tiles.words().iter().zip(clear.words());
            let clear_tiles: u32 = words.map(|(tiles, clear)| (tiles & clear).count_ones()).sum();
            if clear_tiles > u32::from(places[0] == places[1]) {
                tiles.combine(clear, |tiles, clear| tiles & clear);
            }
        }
        shortlist.clear();
        let start = pick(exits, shortlist, &mut site.key_for("stairs").stream())?;
        let entrance =
            Some(bfs.farthest(open, start, entrances).0).filter(|&at| entrances.get(at))?;
        let (exit, distance) = bfs.farthest(open, entrance, exits);
        Some(Ends { entrance, exit, distance })
    }
}

impl Step for FarStairs {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let count = |free: &BitGrid| Some(free.points().take(AMPLE_SPACE as usize).count() as u64);
        if !self.is_enabled {
            draft.space = count(&draft.terrain.open);
            return Ok(());
        }
        let Draft { terrain, contents, scratch, .. } = draft;
        Places { site, terrain, contents, starts: &[] }.mark_vacant(self.has_pockets, scratch);
        draft.space = count(&draft.scratch.grids[0]);

        let Some(Ends { entrance, exit, distance: distance @ 1.. }) = self.find_ends(draft, site)
        else {
            let error = error!(
                Unsatisfiable,
                "there is no floor for two stairs: raise `width` and `height`, or turn `stairs.enabled` off"
            );
            return Err(Miss::of(Demand::Floor, error));
        };
        let least = self.min_distance;
        if distance < least {
            let error = error!(
                Unsatisfiable,
                "`stairs.min_distance` is {least}, but the stairs were {distance} steps apart: lower it, or {}",
                self.how_to_grow
            );
            return Err(Miss::short(Demand::Distance, distance as usize, least as usize, error));
        }
        draft.contents.stairs = StairTiles { entrance: Some(entrance), exit: Some(exit) };
        Ok(())
    }
}
