//! The request for a path, and its answer.

use crate::grid::{Point, Rect};
use crate::nav::agent::Agent;

/// The most targets of one path.
pub const MAX_TARGETS: u32 = 4096;
/// The greatest reach, and the longest side of a target, in tiles.
pub const MAX_REACH: u32 = 1024;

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

/// Where else a path may end, and how good it must be. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathOptions<'a> {
    /// Areas that take the place of the query's goal. The path is the cheapest that brings the agent's
    /// body within `reach` of any of them.
    pub targets: &'a [Rect],
    /// How many tiles from a target the body may stop, along each axis and whatever lies between: at 0
    /// it covers part of the target, and at 1 it is next to it. Above 0 and with no `targets`, the
    /// query's goal is the target.
    pub reach: u32,
    /// The share by which the path may cost more than the cheapest: 0.5 allows half as much again.
    pub max_excess: f32,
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
