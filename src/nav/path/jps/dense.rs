//! The frontier of a search in which tile costs count. Shores crowd its nodes together, so each cell
//! of the window has a label of its own.
//!
//! A node reaches a marked neighbour in one step, and scans past any other. Nodes are taken in
//! batches, and their steps are listed by one loop and queued by another, so that neither has an
//! unpredictable branch for each neighbour.

use std::array::from_fn;

use super::scan::{Jumps, NO_GOAL, scan};
use super::search::Frontier;
use crate::grid::word::{append_set_bits, set_bits};
use crate::grid::{Point, Tile};
use crate::heap::Grow;
use crate::nav::bucket_queue::BucketQueue;
use crate::nav::moves::{DIAGONAL, Moves, STEPS, STRAIGHT, direction_of};
use crate::nav::page_data::NavTiles;
use crate::nav::path::node::Node;
use crate::nav::path::route::{Route, run_between};
use crate::nav::path::search::PathSearch;
use crate::nav::successors::successors;

/// The most nodes that are taken together.
const BATCH: usize = 16;
/// The cell at each step from a tile, counted from the cell to its north-west, which is 65 before its
/// own.
const NEIGHBOUR_CELLS: [usize; 8] = [1, 66, 129, 64, 2, 130, 128, 0];
/// The low bits of a label: the direction that its cell was entered in, and in a search with an
/// inflated heuristic whether the cell has been expanded.
const DIRECTION: u64 = 7;
const EXPANDED: u64 = 8;
const NOTE_BITS: u32 = 4;

/// For each cell, a number that is greater the lower the best cost so far.
#[derive(Debug, Default)]
struct Labels {
    cells: Vec<u64>,
    /// The range of this search's labels. It lies above that of the last, so old labels compare as
    /// worse and need no clearing.
    floor: u64,
    ceiling: u64,
}

impl Labels {
    /// Starts a search whose tiles cost up to `most`.
    fn reset(&mut self, most: u64) {
        // No path has more steps than the largest level has tiles.
        let span = (DIAGONAL * most) << (27 + NOTE_BITS);
        if self.ceiling.checked_add(span + (1 << NOTE_BITS)).is_none() {
            self.cells.fill(0);
            self.ceiling = 0;
        }
        self.floor = self.ceiling + (1 << NOTE_BITS);
        self.ceiling = self.floor + span;
    }

    /// The label of a cost, with its low bits clear.
    fn of(&self, cost: u64) -> u64 {
        self.ceiling - (cost << NOTE_BITS)
    }

    /// The best cost at a cell. If there is none, it is more than that of any path.
    fn cost(&self, cell: usize) -> u64 {
        (self.ceiling >> NOTE_BITS) - (self.cells.get(cell).unwrap_or(&0) >> NOTE_BITS)
    }

    #[inline(always)]
    fn at(&mut self, cell: usize) -> &mut u64 {
        if cell >= self.cells.len() {
            self.grow(cell);
        }
        &mut self.cells[cell]
    }

    #[cold]
    fn grow(&mut self, cell: usize) {
        self.cells.checked_resize((cell | 4095) + 1, 0);
    }
}

/// A node's link is its cell.
#[derive(Debug)]
pub(crate) struct DenseFrontier {
    queue: BucketQueue<Node>,
    labels: Labels,
    /// The nodes in hand, how many there are, and how many of them have been taken.
    batch: [Node; BATCH],
    count: usize,
    taken: usize,
    /// The steps from them that wait to be queued: 8 times a node's place, plus a direction.
    steps: [u8; 8 * BATCH],
    step_count: usize,
    lengths: [u64; 8],
    jumps: Jumps,
}

impl Default for DenseFrontier {
    fn default() -> Self {
        Self {
            queue: BucketQueue::default(),
            labels: Labels::default(),
            batch: [Node::default(); BATCH],
            count: 0,
            taken: 0,
            steps: [0; 8 * BATCH],
            step_count: 0,
            lengths: [0; 8],
            jumps: Jumps::default(),
        }
    }
}

impl Frontier for DenseFrontier {
    fn reset(&mut self, search: &mut PathSearch<impl NavTiles>) {
        let (agent, start) = (search.window.agent, search.start);
        (self.count, self.taken, self.step_count, self.lengths) = (0, 0, 0, agent.step_lengths());
        self.labels.reset(agent.costs.most);
        self.queue.reset(search.estimate(start), STRAIGHT * agent.costs.least / 4);
        let node = Node::new(start, 0, 0, search.window.cell(start));
        self.offer(search, node);
    }

    #[inline(always)]
    fn pop(&mut self, search: &mut PathSearch<impl NavTiles>) -> Option<(Node, u64)> {
        while self.taken == self.count {
            self.take_batch(search)?;
        }
        self.taken += 1;
        Some((self.batch[(self.taken - 1) % BATCH], self.queue.floor()))
    }

    #[inline(always)]
    fn expand(&mut self, search: &mut PathSearch<impl NavTiles>, node: Node) {
        let (agent, at, cell) = (search.window.agent, node.at(), node.link());
        if search.is_inflated() {
            self.labels.cells[cell] |= EXPANDED;
        }
        // Away from a page's edge, every neighbour lies at a fixed offset from the cell.
        if ((at.x + 1) & 62 == 0) | ((at.y + 1) & 62 == 0) {
            return self.expand_at_edge(search, node);
        }
        let (kinds, marked) = search.window.block_around(at, cell);
        let costs = NEIGHBOUR_CELLS.map(|offset| agent.costs.of(Tile(kinds[offset])));
        let own = agent.costs.of(Tile(kinds[65]));
        let (label, labels) = (self.labels.of(node.cost), &self.labels.cells[cell - 65..cell + 66]);
        let (mut open, mut improved) = (0, 0);
        let mut compare = |step: usize| {
            let step_cost = costs[step] * (self.lengths[step & 4] << NOTE_BITS);
            open = 2 * open + u32::from(step_cost != 0);
            improved = 2 * improved + u32::from(label - step_cost > labels[NEIGHBOUR_CELLS[step]]);
        };
        if agent.moves != Moves::Four {
            (4..8).rev().for_each(&mut compare);
        }
        (0..4).rev().for_each(&mut compare);
        let mut ways = improved & agent.legal_steps(open);
        if ways & !marked != 0 {
            ways &= unpruned(search, node, own, &costs);
            self.jump(search, node, ways & !marked, own);
        }
        self.step_count =
            append_set_bits(&mut self.steps, self.step_count, self.taken - 1, ways & marked);
    }

    fn listed(&self) -> &[Node] {
        &[]
    }

    /// A label holds only a direction. The parent is the first tile back that way whose own cost
    /// accounts for the label's.
    fn trace(&mut self, search: &mut PathSearch<impl NavTiles>, end: Point, route: &mut Route) {
        let (window, labels) = (&mut search.window, &self.labels);
        route.begin(end);
        let mut at = end;
        while at != search.start {
            let cell = window.cell(at);
            let direction = (labels.cells[cell] & DIRECTION) as usize;
            let step_cost = self.lengths[direction] * window.cost(at);
            let mut left = labels.cost(cell);
            loop {
                (at, left) = (at - STEPS[direction], left - step_cost);
                if labels.cost(window.cell(at)) <= left {
                    break;
                }
            }
            route.back_to(at, window.agent.costs.least);
        }
    }
}

impl DenseFrontier {
    /// Queues the steps of the last batch, and takes the next, which may be empty.
    #[inline(always)]
    fn take_batch(&mut self, search: &mut PathSearch<impl NavTiles>) -> Option<()> {
        for index in 0..std::mem::take(&mut self.step_count) {
            let listed = usize::from(self.steps[index % (8 * BATCH)]);
            let (from, step) = (self.batch[listed / 8 % BATCH], listed % 8);
            let cell = from.link() + NEIGHBOUR_CELLS[step] - 65;
            let cost = from.cost + self.lengths[step] * search.window.cost_of_priced(cell);
            self.offer(search, Node::new(from.at() + STEPS[step], step, cost, cell));
        }
        if search.finds_toll(self.queue.floor()) {
            return None;
        }
        // With an inflated heuristic, a node's successors mostly come before the rest of its batch.
        let batch = &mut self.batch[..if search.is_inflated() { 1 } else { BATCH }];
        let labels = &self.labels;
        let is_best = |node: Node| {
            labels.cells[node.link()] >> NOTE_BITS << NOTE_BITS == labels.of(node.cost)
        };
        (self.count, self.taken) = (self.queue.pop_batch(batch, is_best)?.len(), 0);
        Some(())
    }

    /// Expands a node on the edge of a page, some of whose neighbours lie on other pages.
    #[inline(never)]
    fn expand_at_edge(&mut self, search: &mut PathSearch<impl NavTiles>, node: Node) {
        let (window, at) = (&mut search.window, node.at());
        let (own, costs) = (window.cost(at), from_fn(|step| window.cost(at + STEPS[step])));
        let open = (0..8).map(|step| u32::from(costs[step] != 0) << step).sum();
        let mut ways = 0;
        for step in set_bits(window.agent.legal_steps(open).into()) {
            let (to, cost) = (at + STEPS[step], node.cost + self.lengths[step] * costs[step]);
            let cell = search.window.cell(to);
            if self.labels.of(cost) <= *self.labels.at(cell) {
                continue;
            }
            if search.window.is_marked(cell) {
                self.offer(search, Node::new(to, step, cost, cell));
            } else {
                ways |= 1 << step;
            }
        }
        if ways != 0 {
            self.jump(search, node, ways & unpruned(search, node, own, &costs), own);
        }
    }

    /// Scans from `node` in the directions `ways`. Their first tiles are on no shore, so every tile
    /// of every jump costs the same as the node's.
    #[inline(always)]
    fn jump(&mut self, search: &mut PathSearch<impl NavTiles>, node: Node, ways: u32, own: u64) {
        if ways != 0 {
            self.scan_and_offer(search, node, ways, own);
        }
    }

    #[inline(never)]
    fn scan_and_offer(
        &mut self,
        search: &mut PathSearch<impl NavTiles>,
        node: Node,
        ways: u32,
        tile_cost: u64,
    ) {
        let (at, metric) = (node.at(), search.moves.metric().scaled(tile_cost));
        scan(&mut search.window, (at, ways), NO_GOAL, &mut self.jumps, &mut ());
        // Backwards, so that a sweep's pause is queued before a run labels that tile as its bend.
        for index in (0..self.jumps.len()).rev() {
            let (to, direction) = self.jumps.get(index);
            let (cost, cell) = (node.cost + metric.length(to - at), search.window.cell(to));
            if self.labels.of(cost) <= *self.labels.at(cell) {
                continue;
            }
            // The sweep has in effect expanded the bend. Its label lets the path be traced.
            let bend = search.moves.bend(at, to);
            if bend != at && bend != to {
                let label = self.labels.of(node.cost + metric.length(bend - at));
                let known = self.labels.at(search.window.cell(bend));
                if label > *known {
                    *known = label | direction_of(run_between(at, bend).0) as u64;
                } else if label >> NOTE_BITS < *known >> NOTE_BITS {
                    continue;
                }
            }
            self.offer(search, Node::new(to, direction, cost, cell));
        }
    }

    /// Queues a node if it is the cheapest so far at its cell.
    #[inline(always)]
    fn offer(&mut self, search: &PathSearch<impl NavTiles>, node: Node) {
        let (label, floor) = (self.labels.of(node.cost), self.labels.floor);
        let known = self.labels.at(node.link());
        if label > *known {
            let before = std::mem::replace(known, label | node.direction() as u64);
            let mut cost = node.cost;
            if search.is_inflated() && before & EXPANDED != 0 && before >= floor {
                (*known, cost) = (*known | EXPANDED, search.reopening(cost));
            }
            self.queue.push(cost + search.estimate(node.at()), node);
        }
    }
}

/// The steps from `node` that its parent cannot do without.
#[inline(always)]
fn unpruned(search: &PathSearch<impl NavTiles>, node: Node, own: u64, costs: &[u64; 8]) -> u32 {
    let agent = search.window.agent;
    if node.cost == 0 {
        !0
    } else {
        successors(agent.moves, agent.corners, node.direction(), own, costs)
    }
}
