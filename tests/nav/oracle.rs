//! The rules of movement, written the obvious way, and Dijkstra's algorithm over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use everdelve::grid::{Point, Rect};
use everdelve::nav::{Agent, Corners, KindCost, Moves};

use crate::maps::{Dice, Map};

/// What an agent pays at each position of a map, or `None` where it does not fit.
pub struct Ground {
    pub area: Rect,
    prices: Vec<Option<u32>>,
    moves: Moves,
    corners: Corners,
}

impl Ground {
    pub fn new(map: &Map, agent: &Agent) -> Self {
        let tile_price = |at: Point| {
            let kind = map.area.contains(at).then(|| map.get(at))?;
            let given = agent.costs.iter().rfind(|cost| cost.kind == u32::from(kind.0));
            let price = given.map_or(map.cost_of(kind), |cost| Some(cost.cost));
            price.filter(|&price| price != KindCost::BLOCKED && !agent.blocked.contains(&at))
        };
        let price = |at: Point| {
            let mut covered = Rect::square(at, agent.size as i32).points();
            covered.try_fold(0, |dearest, tile| Some(tile_price(tile)?.max(dearest)))
        };
        let prices = map.area.points().map(price).collect();
        Self { area: map.area, prices, moves: agent.moves, corners: agent.corners }
    }

    pub fn price(&self, at: Point) -> Option<u32> {
        self.area.contains(at).then(|| self.prices[self.area.index_of(at)])?
    }

    /// A random position, and if it can find one, one where the agent fits.
    pub fn open_tile(&self, dice: &mut Dice) -> Point {
        let mut tries = (0..50).map(|_| dice.point_in(self.area));
        tries.find(|&at| self.price(at).is_some()).unwrap_or_default()
    }

    /// The cost of one step, or `None` if it is illegal.
    pub fn step(&self, from: Point, to: Point) -> Option<f64> {
        self.price(from)?;
        let price = f64::from(self.price(to)?);
        match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            (0, 1) | (1, 0) => Some(price),
            (1, 1) => {
                let sides = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
                let open = sides.iter().filter(|&&side| self.price(side).is_some()).count();
                let needed = match self.corners {
                    Corners::Avoid => 2,
                    Corners::Cut => 1,
                    Corners::Squeeze => 0,
                };
                match self.moves {
                    Moves::Eight if open >= needed => Some(price * 2f64.sqrt()),
                    Moves::EightEqual if open >= needed => Some(price),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The cost of a walk over every tile of `points`. It panics at an illegal step.
    pub fn walk(&self, points: &[Point]) -> f64 {
        let cost = |pair: &[Point]| {
            self.step(pair[0], pair[1]).unwrap_or_else(|| panic!("illegal step {pair:?}"))
        };
        points.windows(2).map(cost).sum()
    }

    /// The cost from `start` to each tile.
    pub fn costs_from(&self, start: Point) -> Vec<f64> {
        self.dijkstra(&[(start, 0.0)], |from, to| self.step(from, to))
    }

    pub fn dijkstra(
        &self,
        seeds: &[(Point, f64)],
        step: impl Fn(Point, Point) -> Option<f64>,
    ) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.area.area()];
        // The bits of floats that are not negative sort as the floats do.
        let seeds = seeds.iter().filter(|(at, _)| self.price(*at).is_some());
        let mut heap: BinaryHeap<_> =
            seeds.map(|&(at, cost)| Reverse((cost.to_bits(), at))).collect();
        while let Some(Reverse((bits, at))) = heap.pop() {
            let (cost, best) = (f64::from_bits(bits), &mut costs[self.area.index_of(at)]);
            if cost < *best {
                *best = cost;
                for next in Rect::square(at, 1).grown(1).points() {
                    if let Some(more) =
                        step(at, next).filter(|_| costs[self.area.index_of(next)] > cost)
                    {
                        heap.push(Reverse(((cost + more).to_bits(), next)));
                    }
                }
            }
        }
        costs
    }
}

/// Whether two costs differ by no more than the rounding of their sums.
pub fn same_cost(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.min(b)
}

/// Every tile of a path that is given by its turning points.
pub fn every_tile(turns: &[Point]) -> Vec<Point> {
    let mut points = turns[..turns.len().min(1)].to_vec();
    for pair in turns.windows(2) {
        let (mut at, offset) = (pair[0], pair[1] - pair[0]);
        assert!(
            offset.x == 0 || offset.y == 0 || offset.x.abs() == offset.y.abs(),
            "crooked {pair:?}"
        );
        while at != pair[1] {
            at = at + Point::new(offset.x.signum(), offset.y.signum());
            points.push(at);
        }
    }
    points
}
