//! A bound from the goal's side, for goals behind dear ground: the "Add" method of Kaindl and Kainz,
//! "Bidirectional Heuristic Search Reconsidered", 1997.
//!
//! A tile's *toll* is what its cheapest path to a goal costs beyond the heuristic. Dijkstra's algorithm
//! runs backwards from the goals in order of toll. Wherever it stops, each tile that it has not come to
//! owes at least as much as the last one that it took.

use std::array::from_fn;

use super::goals::Goals;
use super::node::Node;
use super::node_table::NodeTable;
use super::window::SearchWindow;
use crate::grid::word::set_bits;
use crate::grid::{Point, Rect};
use crate::nav::moves::STEPS;
use crate::nav::page_data::NavTiles;

#[derive(Debug, Default)]
pub(super) struct Tolls {
    /// The greatest toll that the heuristic adds.
    pub charged: u64,
    /// A node's cost is its tile's toll.
    table: NodeTable,
    /// Holds every tile that owes less than the last one taken.
    near: Rect,
}

impl Tolls {
    /// A lower bound on the toll at `at`.
    #[inline(always)]
    pub fn at(&self, at: Point) -> u64 {
        if self.near.contains(at) && self.charged > 0 { self.look_up(at) } else { self.charged }
    }

    #[inline(never)]
    fn look_up(&self, at: Point) -> u64 {
        self.table.nodes[self.table.place_at(at)].cost.min(self.charged)
    }

    /// Takes up to `most_tiles` tiles, or stops at one that is `radius` from the goals, and returns the
    /// toll of all the rest. Greater limits only add to what lesser ones found.
    #[cold]
    pub fn measure(
        &mut self,
        window: &mut SearchWindow<impl NavTiles>,
        goals: &Goals,
        most_tiles: u64,
        radius: i32,
    ) -> u64 {
        let (agent, origin) = (window.agent, window.origin);
        // Loading a page past the window's rim would end the search.
        let is_inside = |area: Rect| {
            let around = area.grown(radius + 1);
            window.holds(around.origin())
                && window.holds(Point::new(around.right(), around.bottom()))
        };
        let seed_count: u64 = goals.areas.iter().map(|area| area.area() as u64).sum();
        if seed_count > most_tiles || !goals.boxes.iter().copied().all(is_inside) {
            return self.charged;
        }
        let seeds = goals.areas.iter().flat_map(|area| area.relative_to(origin).points());
        let first = goals.areas[0].origin() - origin;
        self.table.reset(Node::new(first, 0, 0, 0), 0);
        seeds.for_each(|at| self.table.offer(Node::new(at, 0, 0, 0), || 0));
        self.near = Rect::square(first, 1);
        let (metric, lengths) =
            (agent.moves.metric().scaled(agent.costs.least), agent.step_lengths());
        let rim = metric.length(Point::new(radius, 0));
        for _ in 0..most_tiles {
            let Some((_, node)) = self.table.pop() else { break };
            let (at, distance) = (node.at(), goals.distance(metric, node.at()));
            self.near = self.near.hull(Rect::square(at, 1));
            if distance >= rim {
                break;
            }
            let tile_cost = window.cost(at);
            let ways = if tile_cost == 0 { 0 } else { agent.legal_steps(window.open_around(at)) };
            let onwards: [u64; 8] =
                from_fn(|step| node.cost + distance + lengths[step] * tile_cost);
            for step in set_bits(ways.into()) {
                let toll = onwards[step] - goals.distance(metric, at + STEPS[step]);
                self.table.offer(Node::new(at + STEPS[step], 0, toll, 0), || toll);
            }
        }
        self.table.queue.floor()
    }
}
