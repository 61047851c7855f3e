//! Measures how an area plays.

use super::parts::World;
use super::validation::{Survey, Validation};
use super::view::View;
use crate::grid::bfs::Bfs;
use crate::grid::morphology::mark_end_tiles;
use crate::grid::{BitGrid, ChunkPos, Flood, Point, Rect, Tiles};
use crate::level::Fallbacks;
use crate::sort::sort_by_number;
use crate::sync::Pace;
use crate::{Result, heap};

/// What [`World::report`] found. Steps are 4-connected, and may take a way round outside the area.
/// Locks that a player can open count as open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The tiles of the area, leaving out any beyond a bounded level.
    pub tiles: u32,
    /// Those that are walkable.
    pub floor_tiles: u32,
    /// Those that the start reaches. If it lies outside the area, the largest region stands in for it.
    pub reachable_tiles: u32,
    /// The walkable regions, counting only ways within the area.
    pub regions: u32,
    /// The steps between two far-apart reachable tiles. On a map with loops, a pair may be farther still.
    pub longest_path: u32,
    /// The steps from the start to a bounded level's exit, if it is reached.
    pub exit_distance: Option<u32>,
    /// The rooms with one door and no stairs, and the walkable tiles with one walkable neighbour.
    pub dead_ends: u32,
    /// The rooms, portals and objects, and whether a flood fill and A* reach them all.
    pub validation: Validation,
    /// The spawns of the whole level that had to fall back when it was generated.
    pub fallbacks: Fallbacks,
}

impl Report {
    /// The walkable share of the area.
    pub fn floor_share(&self) -> f64 {
        f64::from(self.floor_tiles) / f64::from(self.tiles.max(1))
    }

    /// The share of the floor that the start reaches: 1 if there is no floor.
    pub fn reachable_share(&self) -> f64 {
        1.0 - f64::from(self.floor_tiles - self.reachable_tiles)
            / f64::from(self.floor_tiles.max(1))
    }
}

impl World {
    /// Measures `area` as it is now.
    pub fn report(&self, level: i32, area: Rect) -> Result<Report> {
        let area = area.checked()?;
        self.view(level, Pace::Long, |view| view.report(area))
    }

    /// The spawns of a level that had to fall back when it was generated. An endless level has none.
    pub fn fallbacks(&self, level: i32) -> Result<Fallbacks> {
        self.view(level, Pace::Brief, |view| Ok(view.fallbacks()))
    }
}

impl View<'_> {
    fn fallbacks(&self) -> Fallbacks {
        self.bounds().map(|_| self.contents(ChunkPos::default()).fallbacks).unwrap_or_default()
    }

    fn report(&self, area: Rect) -> Result<Report> {
        let mut survey = self.survey(area)?;
        let locked_start = self.unlock(&mut survey)?;
        let Survey { window, open, area, .. } = &survey;
        let local = area.relative_to(window.origin());
        if local.is_empty() {
            return Ok(Report { validation: self.check(&survey, None)?, ..Report::default() });
        }
        let (mut floor, mut spare) = (BitGrid::default(), BitGrid::default());
        floor.crop(open, local);
        let mut flood = Flood::default();
        let regions = flood.regions(&floor, |_, _| ());
        flood.largest_region(&floor, &mut spare);
        let start = survey.entrance.or_else(|| self.start_without_entrance());
        let start = (locked_start.or(start.filter(|&at| area.contains(at) && survey.is_open(at))))
            .or_else(|| Some(spare.points().next()? + area.origin()));
        let validation = self.check(&survey, start)?;
        let (longest_path, exit_distance) =
            start.map_or((0, None), |at| self.distances(&survey, at));

        mark_end_tiles(open, &mut spare);
        let mut blind = BitGrid::default();
        blind.crop(&spare, local);
        let floor_tiles = floor.count() as u32 - survey.unlocked_tiles;
        Ok(Report {
            tiles: area.area() as u32,
            floor_tiles,
            reachable_tiles: floor_tiles - validation.cut_off_tiles,
            regions,
            longest_path,
            exit_distance,
            dead_ends: blind.count() as u32 + self.count_dead_end_rooms(&survey),
            validation,
            fallbacks: self.fallbacks(),
        })
    }

    /// The longest path that two sweeps find, and the steps from `start` to the exit.
    fn distances(
        &self,
        Survey { window, open, area, exit, .. }: &Survey,
        start: Point,
    ) -> (u32, Option<u32>) {
        let (mut bfs, start) = (Bfs::default(), start - window.origin());
        let mut among = BitGrid::new(window.width, window.height);
        let exit_distance = exit.and_then(|(_, exit)| {
            among.fill(Rect::square(exit, 1));
            let (reached, distance) = bfs.farthest(open, start, &among);
            (reached == exit).then_some(distance)
        });
        among.reset(window.width, window.height);
        among.fill(area.relative_to(window.origin()));
        let (end, _) = bfs.farthest(open, start, &among);
        (bfs.farthest(open, end, &among).1, exit_distance)
    }

    fn count_dead_end_rooms(&self, survey: &Survey) -> u32 {
        let stairs = survey.objects.iter().filter(|object| object.kind.is_stairs());
        let mut with_stairs = heap::collect(stairs.filter_map(|object| object.room));
        sort_by_number(&mut with_stairs, |&room| room);
        let counts = self.contents_in(survey.area).map(|contents| {
            let dead_ends = contents.dead_ends(|room| with_stairs.binary_search(&room.id).is_ok());
            dead_ends.filter(|room| room.bounds.overlaps(survey.area)).count() as u32
        });
        counts.sum()
    }
}
