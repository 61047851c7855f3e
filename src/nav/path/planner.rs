//! Decides whether a search must heed tile costs.
//!
//! A search that takes every tile to cost the least is several times faster, and no path is cheaper
//! than it reckons its own to be. If that path meets no costlier tile, it is therefore a cheapest one.
//! Only otherwise does the search run again, with the shores marked.

use super::jps::{self, DenseFrontier, SparseFrontier};
use super::marker::Marking;
use super::query::Outcome;
use super::route::Route;
use super::search::PathSearch;
use crate::grid::{PAGE_SIZE, PagePos, Point};
use crate::nav::moves::STRAIGHT;
use crate::nav::page_data::NavTiles;

/// The tiles that are sampled between the ends. Costs are heeded at once if more than one in
/// `COSTLY_SHARE` of the open ones is costly.
const SAMPLES: i32 = 64;
const COSTLY_SHARE: u64 = 16;
/// The signs that a goal lies behind dear ground: a path that costs twice what was reckoned or this much
/// more, or a dear line that changes its cost so few times.
const DEAR_SURCHARGE: u64 = 200 * STRAIGHT;
const FEW_CHANGES: u64 = 6;

/// The frontiers, and the best path that has been found.
#[derive(Debug, Default)]
pub(super) struct Planner {
    /// The best path so far: to a goal, or else to the closest tile.
    pub route: Route,
    attempt: Route,
    sparse: SparseFrontier,
    dense: DenseFrontier,
}

impl Planner {
    /// Finds a cheapest path to the search's goals.
    pub fn find(&mut self, search: &mut PathSearch<impl NavTiles>) -> Outcome {
        let least = search.window.agent.costs.least;
        let line =
            if search.window.agent.is_uniform() { Samples::default() } else { sample_line(search) };
        if line.costly <= 2 || line.costly * COSTLY_SHARE <= line.open {
            search.begin(Marking::None);
            let outcome = match SparseFrontier::go_directly(search, &mut self.attempt) {
                true => Outcome::Found,
                false => jps::run(&mut self.sparse, search, &mut self.attempt),
            };
            let reckoned = self.attempt.length(search.moves);
            let paid = self.keep_better(search);
            if outcome != Outcome::Found || paid == reckoned {
                return outcome;
            }
            search.stop_checking();
            if paid - reckoned > reckoned.min(DEAR_SURCHARGE * least) {
                search.expect_toll();
            }
        } else if line.changes <= FEW_CHANGES && line.total > 3 * least * line.open {
            search.expect_toll();
        }
        self.find_with_costs(search, Marking::Shores)
    }

    /// Runs a search that heeds tile costs.
    pub fn find_with_costs(
        &mut self,
        search: &mut PathSearch<impl NavTiles>,
        marking: Marking,
    ) -> Outcome {
        search.begin(marking);
        loop {
            let outcome = jps::run(&mut self.dense, search, &mut self.attempt);
            self.keep_better(search);
            if !std::mem::take(&mut search.must_restart) {
                return outcome;
            }
        }
    }

    /// Charges the attempt for the tiles that it enters, and returns that cost. It becomes the route if
    /// it is the better.
    fn keep_better(&mut self, search: &mut PathSearch<impl NavTiles>) -> u64 {
        if !search.window.agent.is_uniform() {
            self.attempt.reprice(|at| search.window.cost(at));
        }
        let rank = search.rank(&self.attempt);
        if rank < search.rank(&self.route) {
            self.route.copy_from(&self.attempt);
        }
        rank.1
    }

    /// Frees all but the route, which holds the answer.
    #[cold]
    pub fn trimmed(&mut self) -> Self {
        Self { route: std::mem::take(&mut self.route), ..Self::default() }
    }
}

/// The open tiles among some along a line.
#[derive(Default)]
struct Samples {
    open: u64,
    costly: u64,
    /// The sum of their costs, and how often one costs other than the one before.
    total: u64,
    changes: u64,
}

/// Samples the straight line from the start to a goal.
fn sample_line(search: &PathSearch<impl NavTiles>) -> Samples {
    let (tiles, agent) = (search.window.tiles, search.window.agent);
    let (start, offset) =
        (search.start + search.window.origin, search.goals.boxes[0].centre() - search.start);
    // On an endless level, each sample of a long line would generate a page.
    let span = offset.x.abs().max(offset.y.abs()).max(1);
    let length = if tiles.bounds().is_some() { span } else { span.min(8 * PAGE_SIZE) };
    let (count, mut page) =
        (length.min(SAMPLES), (PagePos::containing(start), tiles.page(PagePos::containing(start))));
    let (mut samples, mut last) = (Samples::default(), agent.costs.least);
    for along in (1..=count).map(|sample| sample * length / count) {
        let at = start + Point::new(offset.x * along / span, offset.y * along / span);
        if page.0 != PagePos::containing(at) {
            page = (PagePos::containing(at), tiles.page(PagePos::containing(at)));
        }
        let cost = agent.costs.of(page.1.get(at));
        if cost > 0 {
            samples.open += 1;
            samples.costly += u64::from(cost > agent.costs.least);
            samples.total += cost;
            samples.changes += u64::from(cost != std::mem::replace(&mut last, cost));
        }
    }
    samples
}
