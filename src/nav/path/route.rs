//! A path as straight legs, which a search adds from its end backwards.

use crate::grid::Point;
use crate::heap::Grow;
use crate::nav::moves::Moves;

#[derive(Debug, Default)]
pub(super) struct Route {
    /// The ends of the legs, from the last to the first.
    pub turns: Vec<Point>,
    /// The step of the leg that was added last, as walked from the start.
    step: Point,
    /// The tile costs paid on straight steps, and on diagonal ones.
    paid: [u64; 2],
    points: Vec<Point>,
}

impl Route {
    /// Starts a route that ends at `end`.
    pub fn begin(&mut self, end: Point) {
        self.turns.clear();
        self.turns.push(end);
        (self.step, self.paid) = (Point::default(), [0; 2]);
    }

    /// Becomes the same route as `other`, in its own memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.turns.clear();
        self.turns.checked_extend_from_slice(&other.turns);
        (self.step, self.paid) = (other.step, other.paid);
    }

    /// Where the route ends.
    pub fn end(&self) -> Point {
        self.turns[0]
    }

    /// Where the route starts so far.
    pub fn head(&self) -> Point {
        self.turns[self.turns.len() - 1]
    }

    /// Puts a straight or diagonal leg from `at`, over tiles of one cost, before the route.
    pub fn back_to(&mut self, at: Point, tile_cost: u64) {
        let (step, count) = run_between(at, self.head());
        if count == 0 {
            return;
        }
        self.paid[usize::from(step.x != 0 && step.y != 0)] += count as u64 * tile_cost;
        if step == self.step {
            self.turns.pop();
        }
        self.turns.checked_push(at);
        self.step = step;
    }

    /// Pays anew for each step, at the `cost` of the tile that it enters.
    pub fn reprice(&mut self, mut cost: impl FnMut(Point) -> u64) {
        self.paid = [0; 2];
        for run in self.turns.windows(2) {
            let (step, count) = run_between(run[1], run[0]);
            let entered = (1..count + 1).map(|n| run[1] + Point::new(step.x * n, step.y * n));
            self.paid[usize::from(step.x != 0 && step.y != 0)] +=
                entered.map(&mut cost).sum::<u64>();
        }
    }

    /// The route's cost, as a search counts it.
    pub fn length(&self, moves: Moves) -> u64 {
        let length = |x: i32, y: i32| moves.metric().length(Point::new(x, y));
        self.paid[0] * length(1, 0) + self.paid[1] * length(1, 1)
    }

    /// The route's cost, in tiles.
    pub fn cost(&self, moves: Moves) -> f64 {
        let diagonal = if moves == Moves::Eight { std::f64::consts::SQRT_2 } else { 1.0 };
        self.paid[0] as f64 + self.paid[1] as f64 * diagonal
    }

    /// The route from its start, moved by `origin`: every tile, or only the ends and the turns.
    pub fn points(&mut self, origin: Point, turns_only: bool) -> &[Point] {
        self.points.clear();
        let mut turns = self.turns.iter().rev().map(|&turn| turn + origin);
        if turns_only {
            self.points.checked_extend(turns);
        } else if let Some(mut at) = turns.next() {
            self.points.push(at);
            for turn in turns {
                let (step, count) = run_between(at, turn);
                self.points.checked_extend(
                    (1..count + 1).map(|n| at + Point::new(step.x * n, step.y * n)),
                );
                at = turn;
            }
        }
        &self.points
    }
}

/// The step that leads from `from` to `to`, which share a row, column or diagonal, and how many.
pub(super) fn run_between(from: Point, to: Point) -> (Point, i32) {
    let Point { x, y } = to - from;
    (Point::new(x.signum(), y.signum()), x.abs().max(y.abs()))
}
