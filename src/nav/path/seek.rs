//! Chooses among the searches, for a goal where the agent can stand.
//!
//! A jump search takes every tile to cost the least. No way can be cheaper than the one that it
//! finds so, and if that way meets no dearer tile it stands. Only otherwise does the tile search run.

use super::route::Route;
use super::search::Search;
use super::{Outcome, tiles, uniform};
use crate::grid::{PAGE_SIZE, PagePos, Point, Rect};
use crate::nav::Terrain;

/// Jumps are not worth trying when more than one open tile in this many is dear round both ends.
const DEAR_SHARE: u32 = 12;

/// The memory of the searches.
#[derive(Debug, Default)]
pub(super) struct Seeker {
    /// The best way so far: to the goal, or else to the closest tile.
    pub route: Route,
    attempt: Route,
    jumping: uniform::Buffers,
    stepping: tiles::Buffers,
}

impl Seeker {
    /// Finds a cheapest way to the goal.
    #[inline]
    pub fn seek(&mut self, search: &mut Search<impl Terrain>) -> Outcome {
        if is_worth_jumping(search) {
            match self.jump(search) {
                (Outcome::Found, false) => search.stop_looking(),
                (outcome, _) => return outcome,
            }
        }
        self.step(search)
    }

    /// Runs the jump search, and also says whether its way met only the cheapest tiles.
    #[inline]
    pub fn jump(&mut self, search: &mut Search<impl Terrain>) -> (Outcome, bool) {
        let outcome = uniform::run(search, &mut self.jumping, &mut self.attempt);
        let is_exact = search.board.rules.is_uniform() || !reprice(search, &mut self.attempt);
        self.keep_better(search);
        (outcome, is_exact)
    }

    /// Runs the tile search.
    pub fn step(&mut self, search: &mut Search<impl Terrain>) -> Outcome {
        let outcome = tiles::run(search, &mut self.stepping, &mut self.attempt);
        self.keep_better(search);
        outcome
    }

    /// Keeps the attempt if it ends closer to the query's goal, or as close for less.
    #[inline]
    fn keep_better(&mut self, search: &Search<impl Terrain>) {
        if search.rank(&self.attempt) < search.rank(&self.route) {
            self.route.copy_from(&self.attempt);
        }
    }

    /// Frees all but the route, which holds the answer.
    #[cold]
    pub fn trimmed(&mut self) -> Self {
        Self { route: std::mem::take(&mut self.route), ..Self::default() }
    }
}

/// Whether the agent can jump, and its way has a fair chance of meeting no dear tile.
#[inline]
pub(super) fn is_worth_jumping(search: &Search<impl Terrain>) -> bool {
    let (terrain, rules) = (search.board.terrain, search.board.rules);
    let is_thick = |&end: &Point| {
        let page = terrain.page(PagePos::containing(end));
        let samples = (0..PAGE_SIZE).map(|y| rules.costs.of(page.get(Point::new(27 * y, y))));
        let (open, dear) = samples.fold((0, 0), |(open, dear), cost| {
            (open + u32::from(cost > 0), dear + u32::from(cost > rules.costs.least))
        });
        dear * DEAR_SHARE > open
    };
    rules.jumps() && (rules.is_uniform() || !search.ends.iter().all(is_thick))
}

/// Charges a route for the tiles that it really enters, and says whether any was dear.
#[inline(never)]
fn reprice(search: &Search<impl Terrain>, route: &mut Route) -> bool {
    let (terrain, rules, origin) = (search.board.terrain, search.board.rules, search.board.origin);
    let first = PagePos::containing(search.ends[0]);
    let mut page = (first, terrain.page(first));
    let before = route.length(rules.moves);
    route.reprice(|at| {
        Rect::square(at + origin, rules.size).points().fold(0, |dearest, tile| {
            if page.0 != PagePos::containing(tile) {
                page = (PagePos::containing(tile), terrain.page(PagePos::containing(tile)));
            }
            rules.costs.of(page.1.get(tile)).max(dearest)
        })
    });
    route.length(rules.moves) > before
}
