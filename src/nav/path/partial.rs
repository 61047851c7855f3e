//! Partial paths: the cheapest path to the reachable position at which the agent's body is closest
//! to a target that it cannot reach.
//!
//! A flood fill round the targets lists the closest positions that the start might reach, and one
//! search tries them all. If that settles nothing, another visits every tile, outwards, until no
//! closer or cheaper end is possible.

use super::marker::Marking;
use super::planner::Planner;
use super::query::Outcome;
use super::search::PathSearch;
use crate::nav::page_data::NavTiles;

/// The farthest from a target that candidates are looked for.
const MAX_CANDIDATE_RADIUS: i32 = 255;

/// Replaces the planner's route with any that ends closer to a target, or as close for less. So a
/// larger budget never gives a worse route.
pub(super) fn run(search: &mut PathSearch<impl NavTiles>, planner: &mut Planner) {
    let targets = &search.destination.targets;
    search.head_for(targets);
    let is_endless = search.window.tiles.bounds().is_none();
    if is_endless && !search.goals.boxes.iter().any(|area| search.window.holds(area.origin())) {
        // The targets are outside the window, so this runs until a limit ends it, unless the start is
        // sealed in.
        search.stop_checking();
        if !search.window.overrun {
            planner.find(search);
        }
    }
    if search.window.overrun
        || head_for_candidates(search) && planner.find(search) != Outcome::NoPath
    {
        return;
    }
    search.head_for(targets);
    (search.seeks_closest, search.excess) = (true, 0);
    search.check_reachability();
    planner.find_with_costs(search, Marking::All);
}

/// Heads for the closest positions to a target that the start might reach, and says whether it is sure
/// of them all.
fn head_for_candidates(search: &mut PathSearch<impl NavTiles>) -> bool {
    let mut radius = search.check_radius;
    search.raise_least_distance(radius);
    while search.reachability.closest.is_empty() && radius < MAX_CANDIDATE_RADIUS {
        radius = 2 * radius + 1;
        search.raise_least_distance(radius);
    }
    let (candidates, window) = (std::mem::take(&mut search.reachability.closest), &search.window);
    let is_sure = !candidates.is_empty()
        && candidates.iter().all(|tile| window.holds(tile.origin() - window.origin));
    search.head_for(&candidates);
    search.reachability.closest = candidates;
    is_sure
}
