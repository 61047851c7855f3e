//! What every search shares: the heuristic, the budget, and when to stop.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::{BOARD_SIZE, Board};
use super::node::Node;
use super::route::Route;
use super::seal::{Surroundings, gap};
use super::{Outcome, PathQuery};
use crate::grid::{Point, Rect};
use crate::nav::moves::Metric;
use crate::nav::{Moves, Terrain};

/// The steps before the first look round the goal. Each later look waits four times as long and
/// sees twice as far, so looking stays a small share of the work.
const FIRST_LOOK: u64 = 1024;
/// How far the first look sees, and the farthest.
const LOOK_RADIUS: (i32, i32) = (31, 1023);
/// The steps spent on a goal that is off the board, which can only show that an end is sealed in.
const HOPELESS_STEPS: u64 = 4096;

pub(super) struct Search<'a, T> {
    pub board: Board<'a, T>,
    pub surroundings: &'a mut Surroundings,
    pub moves: Moves,
    /// Whether jumps are read from prepared graphs.
    pub is_prepared: bool,
    /// The start and the goal of this search, in the level's coordinates.
    pub ends: [Point; 2],
    /// The query's own goal, which a partial path comes as close to as it can.
    wanted: Point,
    /// The start on the board.
    pub start: Point,
    /// The goal on the board, or for one that is far off, a point on the way.
    pub goal: Point,
    /// Measures ways over the cheapest ground.
    pub metric: Metric,
    /// Nodes whose estimate reaches this cannot improve on what has been found.
    pub bound: u64,
    /// The bound that each search begins with. One that cannot beat it also ends as found.
    pub cost_to_beat: u64,
    /// The nodes expanded so far.
    pub steps: u64,
    /// Why the search stopped before it ran out of nodes.
    pub stopped: Option<Outcome>,
    /// Whether the search keeps track of the closest tile.
    pub is_partial: bool,
    /// Whether the search wants the closest tile to a goal that it cannot reach.
    pub settles: bool,
    /// While it does: no reachable tile has a lesser gap to the goal than this.
    pub least_gap: u64,
    /// How far the next look sees.
    pub look_radius: i32,
    budget: u64,
    next_look: u64,
    next_pause: u64,
}

impl<'a, T: Terrain> Search<'a, T> {
    #[inline]
    pub fn new(
        mut board: Board<'a, T>,
        surroundings: &'a mut Surroundings,
        query: &PathQuery,
        aim: Point,
    ) -> Self {
        let is_hopeless =
            !query.partial && !Rect::new(0, 0, BOARD_SIZE, BOARD_SIZE).contains(aim - board.origin);
        let most_steps = if is_hopeless { HOPELESS_STEPS } else { u64::MAX };
        surroundings.forget();
        board.aim_at(aim - board.origin);
        Self {
            moves: board.rules.moves,
            is_prepared: query.prepared && board.rules.is_plain(),
            ends: [query.start, query.goal],
            wanted: query.goal,
            start: query.start - board.origin,
            goal: aim - board.origin,
            metric: board.rules.moves.metric(),
            bound: u64::MAX,
            cost_to_beat: u64::MAX,
            steps: 0,
            stopped: None,
            is_partial: query.partial,
            settles: false,
            least_gap: 0,
            budget: query.budget.map_or(u64::MAX, u64::from).min(most_steps),
            next_look: FIRST_LOOK,
            next_pause: 0,
            look_radius: LOOK_RADIUS.0,
            board,
            surroundings,
        }
    }

    /// Starts afresh, with tiles that cost at least `least`. The budget carries over.
    #[inline]
    pub fn begin(&mut self, least: u64) {
        (self.metric, self.bound, self.stopped) =
            (self.moves.metric().scaled(least), self.cost_to_beat, None);
        self.next_pause = self.next_look.min(self.budget);
    }

    /// Heads for another goal, which lies at `aim` on the board.
    pub fn redirect(&mut self, goal: Point, aim: Point) {
        (self.ends[1], self.goal) = (goal, aim);
        self.board.aim_at(aim);
    }

    /// Takes note that the goal can be reached.
    pub fn stop_looking(&mut self) {
        self.next_look = u64::MAX;
    }

    /// The [`gap`] from a route's end to the query's goal, and its cost. The lesser is the better.
    #[inline]
    pub fn rank(&self, route: &Route) -> (u64, u64) {
        (gap(route.end() + self.board.origin, self.wanted), route.length(self.moves))
    }

    /// The least that the rest of the way from `at` can cost.
    #[inline(always)]
    pub fn estimate(&self, at: Point) -> u64 {
        self.metric.length(self.goal - at)
    }

    /// Counts the expansion of `node` if it is worth one. It breaks when the search is over. No key
    /// in the queue is below `floor`.
    #[inline(always)]
    pub fn admit(&mut self, node: Node, floor: u64) -> ControlFlow<(), bool> {
        if self.bound != u64::MAX {
            if floor >= self.bound {
                return Break(());
            }
            if node.cost + self.estimate(node.at()) >= self.bound {
                return Continue(false);
            }
        }
        if (self.steps == self.next_pause) | self.board.overrun && !self.may_go_on() {
            return Break(());
        }
        self.steps += 1;
        Continue(true)
    }

    #[cold]
    fn may_go_on(&mut self) -> bool {
        let is_spent = self.steps == self.budget || self.board.overrun;
        if self.board.overrun && !self.settles {
            // There will be no later look.
            self.look_radius = LOOK_RADIUS.1;
        }
        if self.look() {
            self.stopped = Some(Outcome::NoPath);
        } else if is_spent {
            self.stopped = Some(Outcome::BudgetSpent);
        } else {
            self.look_radius = 2 * self.look_radius + 1;
            self.next_look =
                if self.look_radius > LOOK_RADIUS.1 { u64::MAX } else { 4 * self.steps };
            self.look_radius = self.look_radius.min(LOOK_RADIUS.1);
            self.next_pause = self.next_look.min(self.budget);
        }
        self.stopped.is_none()
    }

    /// Looks round the goal, and says whether that ends the search.
    pub fn look(&mut self) -> bool {
        let (terrain, rules, radius) = (self.board.terrain, self.board.rules, self.look_radius);
        if self.settles {
            self.find_least_gap(radius);
        }
        !self.settles && self.surroundings.is_sealed(terrain, rules, self.ends, radius)
    }

    /// Raises `least_gap` to what the tiles within `radius` of the goal prove.
    pub fn find_least_gap(&mut self, radius: i32) {
        let (terrain, rules) = (self.board.terrain, self.board.rules);
        let least_gap = self.surroundings.least_gap(terrain, rules, self.ends, radius);
        self.least_gap = self.least_gap.max(least_gap);
    }

    /// How the search ended, once it is over.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.stopped.unwrap_or(match self.bound {
            _ if self.board.overrun => Outcome::BudgetSpent,
            u64::MAX => Outcome::NoPath,
            _ => Outcome::Found,
        })
    }
}
