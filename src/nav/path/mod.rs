//! Cheapest paths.

mod board;
mod frontier;
mod graph;
mod jumps;
mod layers;
mod leads;
mod node;
mod own_layers;
mod prepare;
mod region;
mod route;
mod seal;
mod search;
mod seek;
mod settle;
mod tiles;
mod trail;
mod uniform;

pub(super) use layers::push_layers;
pub(super) use leads::Detail;
pub(super) use prepare::Prepared;

use self::board::{BOARD_SIZE, Board, Sheets};
use self::search::Search;
use super::{Agent, Scratch, Terrain};
use crate::Result;
use crate::grid::Point;

/// A goal this far from the start along either axis is well off the board.
const MAX_SPAN: u32 = 2 * BOARD_SIZE as u32;
/// The farthest that the start may lie from the board's centre, which leaves room for detours.
const MAX_OFFSET: i32 = BOARD_SIZE / 2 - 2048;
/// On an endless level, a search that touches more pages than this gives its memory back.
const KEPT_PAGES: usize = 1024;

/// A request for the cheapest path between two tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PathQuery<'a> {
    /// Where the agent is.
    pub start: Point,
    /// Where it wants to be.
    pub goal: Point,
    /// How it moves.
    pub agent: Agent<'a>,
    /// The most search steps to take. With none, only an endless level limits the search.
    pub budget: Option<u32>,
    /// Builds and keeps data beside the pages that makes later queries faster.
    pub prepared: bool,
    /// Where the goal is not reached, asks for a path to the closest tile that is. If the budget
    /// runs out first, it is the closest that the search came to, and a proven outcome still stands.
    pub partial: bool,
    /// Asks for the ends and the turning points, in place of every tile.
    pub turns_only: bool,
}

impl PathQuery<'_> {
    /// A 4-connected query with no options.
    pub fn new(start: Point, goal: Point) -> Self {
        Self { start, goal, ..Self::default() }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The path is a cheapest one from the start to the goal.
    Found,
    /// The agent cannot stand at the start.
    StartBlocked,
    /// The agent cannot stand at the goal.
    GoalBlocked,
    /// Nothing joins the start and the goal.
    NoPath,
    /// The search reached its budget, or its limit on an endless level.
    BudgetSpent,
}

/// The answer to a [`PathQuery`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path<'a> {
    /// How the search ended.
    pub outcome: Outcome,
    /// The path, with both ends. It is empty unless it was found or a partial one was asked for.
    pub points: &'a [Point],
    /// The sum of its steps' costs.
    pub cost: f64,
    /// The search steps taken, as the budget counts them.
    pub budget_used: u32,
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    sheets: Sheets,
    surroundings: seal::Surroundings,
    seeker: seek::Seeker,
    /// The tiles that a partial path might end at.
    candidates: Vec<Point>,
}

/// Finds a cheapest path. Its points live in `scratch` until the next query.
pub(crate) fn find_path<'s>(
    terrain: &impl Terrain,
    scratch: &'s mut Scratch,
    query: &PathQuery,
) -> Result<Path<'s>> {
    let start = query.start.checked().map_err(|error| error.within("the start"))?;
    let goal = query.goal.checked().map_err(|error| error.within("the goal"))?;
    scratch.rules.set(&query.agent, terrain.kinds())?;
    let rules = &scratch.rules;
    let Buffers { sheets, surroundings, seeker, candidates } = &mut scratch.path;
    let nothing = |outcome, steps| Ok(Path { outcome, points: &[], cost: 0.0, budget_used: steps });

    let aim = aim(start, goal);
    let centre = match terrain.bounds() {
        Some(bounds) if bounds.contains(start) => bounds.centre(),
        _ => {
            let halfway = |offset: i32| (offset / 2).clamp(-MAX_OFFSET, MAX_OFFSET);
            start + Point::new(halfway(aim.x - start.x), halfway(aim.y - start.y))
        }
    };
    let (outcome, steps, origin, pages) = {
        let board = Board::new(terrain, rules, sheets, centre);
        let search = &mut Search::new(board, surroundings, query, aim);
        if !search.board.is_open(search.start) {
            return nothing(Outcome::StartBlocked, 0);
        }
        seeker.route.begin(search.start);
        let is_open = rules.price(terrain, goal).is_some();
        let outcome = if is_open { seeker.seek(search) } else { Outcome::GoalBlocked };
        if query.partial && matches!(outcome, Outcome::GoalBlocked | Outcome::NoPath) {
            settle::run(search, seeker, candidates);
        }
        let steps = u32::try_from(search.steps).unwrap_or(u32::MAX);
        (outcome, steps, search.board.origin, search.board.page_count())
    };
    if pages > KEPT_PAGES && terrain.bounds().is_none() {
        scratch.path = Buffers { seeker: seeker.trimmed(), ..Buffers::default() };
    }
    if outcome != Outcome::Found && !query.partial {
        return nothing(outcome, steps);
    }
    let route = &mut scratch.path.seeker.route;
    let cost = route.cost(rules.moves);
    Ok(Path { outcome, points: route.points(origin, query.turns_only), cost, budget_used: steps })
}

/// The goal, or if it is too far off to reach, a point on the line to it.
#[inline]
fn aim(start: Point, goal: Point) -> Point {
    let span = start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y));
    if span <= MAX_SPAN {
        return goal;
    }
    let along = |from: i32, to: i32| {
        from + ((i64::from(to) - i64::from(from)) * i64::from(MAX_SPAN) / i64::from(span)) as i32
    };
    Point::new(along(start.x, goal.x), along(start.y, goal.y))
}
