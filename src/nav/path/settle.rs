//! The way to the closest reachable tile, for a partial query whose goal is out of reach.

use super::route::Route;
use super::seal::gap;
use super::search::Search;
use super::{Outcome, tiles, uniform};
use crate::grid::Point;
use crate::nav::Terrain;

/// How far round the goal it is worth looking for tiles to jump to, before any search.
const WIDEST_LOOK: i32 = 255;

#[derive(Debug, Default)]
pub(super) struct Buffers {
    /// The tiles that are closest to the goal, if the start reaches any of them.
    candidates: Vec<Point>,
    attempt: Route,
}

/// Replaces `route` with any that ends closer to the goal, or as close for less. Whatever is left
/// of the budget can therefore only improve it.
#[inline(never)]
pub(super) fn run(
    search: &mut Search<impl Terrain>,
    is_prepared: bool,
    (jumping, paid): (&mut uniform::Buffers, &mut tiles::PaidKinds),
    Buffers { candidates, attempt }: &mut Buffers,
    route: &mut Route,
) {
    let (goal, aim, origin) = (search.ends[1], search.goal, search.board.origin);
    let rules = search.board.rules;
    let rank = |route: &Route| (gap(route.end() + origin, goal), route.length(rules.moves));
    let keep_better = |route: &mut Route, attempt: &Route| {
        if rank(attempt) < rank(route) {
            route.copy_from(attempt);
        }
    };
    if search.board.overrun {
        return;
    }
    if rules.jumps() {
        find_candidates(search, candidates);
        for &tile in &*candidates {
            (search.ends[1], search.goal) = (tile, tile - origin);
            let outcome = uniform::run(search, is_prepared, jumping, attempt);
            keep_better(route, attempt);
            if outcome == Outcome::BudgetSpent {
                return;
            }
            let (gap, length) = rank(route);
            if gap == search.least_gap {
                search.cost_to_beat = length / rules.costs.least;
            }
        }
        if search.cost_to_beat != u64::MAX {
            return;
        }
        (search.ends[1], search.goal) = (goal, aim);
    }
    search.settles = true;
    search.look();
    tiles::run(search, paid, attempt);
    keep_better(route, attempt);
}

/// Lists every tile at the least gap that the start might reach, the most promising first, or none.
fn find_candidates(search: &mut Search<impl Terrain>, candidates: &mut Vec<Point>) {
    let mut radius = search.look_radius;
    loop {
        search.find_least_gap(radius);
        candidates.clear();
        // The goal itself is known to be out of reach.
        candidates.extend(search.surroundings.closest().filter(|&tile| tile != search.ends[1]));
        if !candidates.is_empty() || radius >= WIDEST_LOOK {
            break;
        }
        radius = 2 * radius + 1;
    }
    if !candidates.iter().all(|&tile| search.board.holds(tile - search.board.origin)) {
        candidates.clear();
    }
    candidates.sort_unstable_by_key(|&tile| (search.metric.length(tile - search.ends[0]), tile));
}
