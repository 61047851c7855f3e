//! Flood fills round the goals, to detect early that they are sealed off, and to bound how close a path
//! can come. On an endless level a search from the start alone would never end.

mod flood;
mod region;

use self::flood::AgentFlood;
use self::region::GoalRegion;
use super::goals::{Destination, squared_gap};
use crate::grid::word::PageBits;
use crate::grid::{BitGrid, PagePos, Patch, Point, Rect, Tiles};
use crate::heap::Grow;
use crate::nav::resolved_agent::ResolvedAgent;

#[derive(Debug, Default)]
pub(crate) struct ReachabilityCheck {
    flood: AgentFlood,
    region: GoalRegion,
    /// The tiles that this query has shown to be shut off from the start.
    sealed: Vec<(PagePos, PageBits)>,
    sealed_in_square: BitGrid,
    /// Every position at the last [`Self::least_distance`] that the start might reach. There are none
    /// if such positions could also lie outside the radius.
    pub closest: Vec<Rect>,
}

impl ReachabilityCheck {
    /// Starts a query.
    pub fn forget(&mut self) {
        self.sealed.clear();
    }

    /// Whether a flood fill from the goals ends without meeting the start. It gives up after as many
    /// pages as a square of this `radius` can overlap, and one more for each further goal.
    pub fn is_sealed(
        &mut self,
        tiles: &impl Tiles,
        agent: &ResolvedAgent,
        ends: (Point, &[Rect]),
        radius: i32,
    ) -> bool {
        let most_pages = ((2 * radius as usize).div_ceil(64) + 1).pow(2) + ends.1.len() - 1;
        let is_sealed = self.region.is_apart(tiles, agent, ends, most_pages, &mut self.flood);
        if is_sealed {
            self.sealed.checked_extend(self.region.pages());
        }
        is_sealed
    }

    /// A lower bound on the squared distance from a target to any position that the start reaches,
    /// given that it reaches no goal.
    pub fn least_distance(
        &mut self,
        tiles: &impl Tiles,
        agent: &ResolvedAgent,
        (start, destination): (Point, &Destination),
        radius: i32,
    ) -> u64 {
        let beyond = (radius as u64 + 1).pow(2);
        let mut least = beyond;
        self.closest.clear();
        for &target in &destination.targets {
            let square = target.grown(radius);
            self.flood_into(tiles, agent, (start, &destination.goals), square);
            let Self { flood, closest, .. } = self;
            for patch in &flood.flooded {
                let y = square.y + flood.unvisited.origin_of(patch.word).y;
                if squared_gap(Point::new(target.x, y), target) > least {
                    continue;
                }
                for tile in patch.points(&flood.unvisited).map(|tile| tile + square.origin()) {
                    let gap = squared_gap(tile, target);
                    if gap < least {
                        least = gap;
                        closest.clear();
                    }
                    if gap == least && least < beyond {
                        closest.checked_push(Rect::square(tile, 1));
                    }
                }
            }
        }
        least
    }

    /// Floods all of `square` that a path could come to: it crosses the rim, or starts within it.
    fn flood_into(
        &mut self,
        tiles: &impl Tiles,
        agent: &ResolvedAgent,
        (start, unreachable): (Point, &[Rect]),
        square: Rect,
    ) {
        let Self { flood, sealed, sealed_in_square, .. } = self;
        agent.passable_in(tiles, square, &mut flood.unvisited);
        sealed_in_square.reset(square.width, square.height);
        for (at, bits) in sealed.iter().filter(|(at, _)| at.bounds().overlaps(square)) {
            sealed_in_square.stamp(at.bounds().origin() - square.origin(), bits);
        }
        flood.unvisited.combine(sealed_in_square, |open, sealed| open & !sealed);
        for area in unreachable.iter().filter(|area| area.overlaps(square)) {
            flood.unvisited.clear(area.relative_to(square.origin()));
        }
        let (right, bottom) = (square.width - 1, square.height - 1);
        let rows = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
        let rim = rows.chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
        let inside = square.contains(start).then(|| start - square.origin());
        let entries = rim.map(|(x, y)| Point::new(x, y)).chain(inside);
        flood.seeds.checked_extend(entries.map(|tile| Patch::of(&flood.unvisited, tile)));
        flood.spread(agent);
    }
}
