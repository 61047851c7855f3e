//! A* over single tiles. It takes every option, and is the only search that knows tile costs.

use super::Outcome;
use super::frontier::Node;
use super::route::Route;
use super::seal::gap;
use super::search::Search;
use crate::grid::Point;
use crate::nav::Terrain;
use crate::nav::agent::{STEPS, STRAIGHT};
use crate::nav::passable::ones;

/// The kind that the agent pays for at each cell of the board, filled a page at a time.
#[derive(Debug, Default)]
pub(super) struct PaidKinds {
    pages: Vec<[u8; 4096]>,
    is_filled: Vec<bool>,
}

impl PaidKinds {
    /// The cost of the tile at `at`, whose cell is `cell`.
    #[inline(always)]
    fn cost(&mut self, search: &Search<impl Terrain>, at: Point, cell: usize) -> u64 {
        if self.is_filled.get(cell >> 12) != Some(&true) {
            self.fill(search, at, cell >> 12);
        }
        search.board.rules.costs.of_kind[usize::from(self.pages[cell >> 12][cell & 4095])].into()
    }

    #[cold]
    fn fill(&mut self, search: &Search<impl Terrain>, at: Point, slot: usize) {
        self.pages.resize(self.pages.len().max(slot + 1), [0; 4096]);
        self.is_filled.resize(self.is_filled.len().max(slot + 1), false);
        self.is_filled[slot] = true;
        let board = &search.board;
        board.rules.paid_kinds(board.terrain, board.page_under(at), &mut self.pages[slot]);
    }
}

/// Searches tile by tile. The route leads to the goal, or else to the closest tile that was seen.
#[inline(never)]
pub(super) fn run(
    search: &mut Search<impl Terrain>,
    paid: &mut PaidKinds,
    route: &mut Route,
) -> Outcome {
    let rules = search.board.rules;
    let lengths = rules.step_lengths();
    let (goal, origin) = (search.ends[1], search.board.origin);
    paid.is_filled.clear();
    search.begin(rules.costs.least, rules.costs.most);
    search.offer(search.start, 0, 0, 0);
    let mut closest = (u64::MAX, 0, search.start);
    while let Some(node) = search.next() {
        let at = node.at();
        let gap = gap(at + origin, goal);
        if gap <= closest.0 && (gap, node.cost) < (closest.0, closest.1) {
            closest = (gap, node.cost, at);
        }
        if closest.0 <= search.least_gap {
            search.bound = closest.1 + greatest_estimate(search, closest.0);
        }
        let legal = rules.legal_steps(search.board.open_around(at));
        if is_inner(at) {
            expand_within_page(search, paid, node, legal, &lengths);
            continue;
        }
        for step in ones(legal.into()) {
            let next = at + STEPS[step];
            let cell = search.board.cell(next);
            let cost = node.cost + lengths[step] * paid.cost(search, next, cell);
            search.offer(next, step, cost, 0);
        }
    }
    trace(search, paid, closest.2, route);
    search.outcome()
}

/// Whether all eight neighbours of a position are on its page.
#[inline(always)]
fn is_inner(at: Point) -> bool {
    ((at.x + 1) & 62 != 0) & ((at.y + 1) & 62 != 0)
}

/// Compares all neighbours without a branch, and then queues those that improved.
#[inline(always)]
fn expand_within_page(
    search: &mut Search<impl Terrain>,
    paid: &mut PaidKinds,
    node: Node,
    legal: u32,
    lengths: &[u64; 8],
) {
    let (page, place) = (node.cell() & !4095, node.cell() & 4095);
    paid.cost(search, node.at(), node.cell());
    let (kinds, costs) = (&paid.pages[page >> 12], &search.board.rules.costs.of_kind);
    let beside = |step: usize| {
        place.wrapping_add_signed((STEPS[step].y * 64 + STEPS[step].x) as isize) & 4095
    };
    let price = |step: usize| lengths[step] * u64::from(costs[usize::from(kinds[beside(step)])]);
    let mark = search.frontier.mark(node.cost);
    let marks = &search.frontier.marks[page..page + 4096];
    let improves = |step: usize| u32::from(mark - (price(step) << 3) > marks[beside(step)]) << step;
    let mut improved: u32 = (0..4).map(improves).sum();
    if search.moves != crate::nav::Moves::Four {
        improved |= (4..8).map(improves).sum::<u32>();
    }
    for step in ones((improved & legal).into()) {
        let step = step & 7;
        let (at, cell, cost) =
            (node.at() + STEPS[step], page | beside(step), node.cost + price(step));
        search.frontier.marks[cell] = search.frontier.mark(cost) | step as u64;
        search.frontier.queue.push(cost + search.estimate(at), Node::new(at, cell, step, cost, 0));
    }
}

/// An upper bound on the heuristic of any tile at `gap` from the goal: once estimates pass the best
/// cost by this much, no such tile can be cheaper.
#[inline]
fn greatest_estimate(search: &Search<impl Terrain>, gap: u64) -> u64 {
    let greatest_steps = if gap == 0 { 0 } else { (2 * gap).isqrt() + 1 };
    greatest_steps * STRAIGHT * search.board.rules.costs.least
}

/// Follows the headings back from `end` to the start.
fn trace(search: &mut Search<impl Terrain>, paid: &mut PaidKinds, end: Point, route: &mut Route) {
    route.begin(end);
    let mut at = end;
    while at != search.start {
        let cell = search.board.cell(at);
        let step = (search.frontier.marks[cell] & 7) as usize;
        at = at - STEPS[step];
        route.back_to(at, paid.cost(search, at + STEPS[step], cell));
    }
}
