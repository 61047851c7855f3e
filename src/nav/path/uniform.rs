//! A* over jump points, for ground of one cost. It scans for each node's jumps, or reads them from
//! the prepared graph of the node's page.

use std::ops::ControlFlow::{Break, Continue};

use super::Outcome;
use super::frontier::Node;
use super::graph::{Edge, Graph, Shortcuts, Spot, region_origin};
use super::jumps::{Jumps, scan};
use super::prepare::{Workshop, find_shortcuts, graph_of};
use super::route::Route;
use super::seal::gap;
use super::search::Search;
use crate::grid::{PagePos, Point};
use crate::nav::agent::STRAIGHT;
use crate::nav::{Moves, Terrain};

/// A node that was expanded. Its link is the visit that it came from.
#[derive(Clone, Copy, Debug)]
struct Visit {
    node: Node,
    took_shortcuts: bool,
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    trail: Vec<Visit>,
    jumps: Jumps,
    workshop: Option<Box<Workshop>>,
}

/// Ends this close are first tried for a straight way, which on open ground saves every scan.
const STRAIGHT_WAY_LIMIT: u64 = 512 * STRAIGHT;

/// Searches from corner to corner. The route leads to the goal, or else to the closest node seen.
#[inline(never)]
pub(super) fn run(
    search: &mut Search<impl Terrain>,
    is_prepared: bool,
    buffers: &mut Buffers,
    route: &mut Route,
) -> Outcome {
    let Buffers { trail, jumps, workshop } = buffers;
    if has_straight_way(search) {
        route.begin(search.goal);
        jump_back(search, search.start, route);
        return Outcome::Found;
    }
    let mut arrival = None;
    trail.clear();
    search.begin(1, 1);
    search.offer(search.start, 0, 0, 0);
    while let Some(node) = search.frontier.queue.pop() {
        if !search.frontier.is_best(search.board.cell(node.at()), node) {
            continue;
        }
        match search.admit(node) {
            Break(()) => break,
            Continue(false) => continue,
            Continue(true) => {}
        }
        let (at, visit) = (node.at(), trail.len());
        trail.push(Visit { node, took_shortcuts: false });
        if at == search.goal {
            (search.bound, arrival) = (node.cost, Some(visit));
            continue;
        }
        if is_prepared && visit > 0 {
            let graph = graph_under(search, node, workshop);
            let has_entered =
                PagePos::containing(trail[node.link()].node.at()) != PagePos::containing(at);
            if let Some((edges, are_shortcuts)) =
                prepared_edges(search, graph, node, has_entered, workshop)
            {
                trail[visit].took_shortcuts = are_shortcuts;
                let origin = region_origin(at);
                for edge in edges {
                    let cost = node.cost + u64::from(edge.cost);
                    search.offer(origin + edge.to.point(), edge.heading.into(), cost, visit);
                }
                continue;
            }
        }
        scan(
            &mut search.board,
            (at, (visit > 0).then_some(node.heading())),
            search.goal,
            jumps,
            &mut (),
        );
        for (to, heading) in jumps.iter() {
            search.offer(to, heading, node.cost + search.metric.length(to - at), visit);
        }
    }

    let (goal, origin) = (search.ends[1], search.board.origin);
    let closeness =
        |&visit: &usize| (gap(trail[visit].node.at() + origin, goal), trail[visit].node.cost);
    let mut visit = arrival.or_else(|| (0..trail.len()).min_by_key(closeness)).unwrap_or(0);
    route.begin(trail.get(visit).map_or(search.start, |last| last.node.at()));
    while visit != 0 {
        visit = trail[visit].node.link();
        let Visit { node, took_shortcuts } = trail[visit];
        if took_shortcuts
            && let Some(shortcuts) = known_shortcuts(graph_under(search, node, workshop), node)
        {
            let origin = region_origin(node.at());
            for corner in shortcuts.corners_before(Spot::new(route.head() - origin)) {
                jump_back(search, origin + corner.point(), route);
            }
        }
        jump_back(search, node.at(), route);
    }
    search.outcome()
}

/// Whether one sweep and one run lead from the start to the goal.
#[inline]
fn has_straight_way(search: &mut Search<impl Terrain>) -> bool {
    let Search { start, goal, moves, ref mut board, .. } = *search;
    let bend = bend(moves, start, goal);
    moves.metric().length(goal - start) <= STRAIGHT_WAY_LIMIT
        && board.is_clear(start, bend)
        && board.is_clear(bend, goal)
}

#[inline(always)]
fn graph_under<'a>(
    search: &mut Search<'a, impl Terrain>,
    node: Node,
    workshop: &mut Option<Box<Workshop>>,
) -> &'a Graph {
    let board = &mut search.board;
    let (terrain, rules, page) = (board.terrain, board.rules, board.page_under(node.at()));
    board.graph(node.at()).get_or_insert_with(|| graph_of(terrain, rules, page, workshop))
}

/// The edges from `node` and whether they are shortcuts, unless they might pass the goal by. Only a
/// node that was reached from another page takes shortcuts, so few corners ever need them.
#[inline(always)]
fn prepared_edges<'a>(
    search: &Search<impl Terrain>,
    graph: &'a Graph,
    node: Node,
    has_entered: bool,
    workshop: &mut Option<Box<Workshop>>,
) -> Option<(&'a [Edge], bool)> {
    let goal = Spot::nearest(search.goal - region_origin(node.at()));
    let corner = graph.corner(node.at(), node.heading())?;
    if has_entered
        && !goal.is_home()
        && let Some(shortcuts) = graph.shortcuts.get(corner)
    {
        let shortcuts = shortcuts.get_or_init(|| {
            let page = search.board.page_under(node.at());
            find_shortcuts(search.board.terrain, search.moves, (page, graph), node, workshop)
        });
        if !shortcuts.sight.holds(goal) {
            return Some((shortcuts.exits(), true));
        }
    }
    (!graph.corners[corner].sight.holds(goal)).then(|| (graph.edges_of(corner), false))
}

fn known_shortcuts(graph: &Graph, node: Node) -> Option<&Shortcuts> {
    graph.shortcuts[graph.corner(node.at(), node.heading())?].get()
}

/// Where the sweep of a jump ends, and its run begins.
#[inline]
fn bend(moves: Moves, from: Point, to: Point) -> Point {
    let Point { x, y } = to - from;
    match (moves, x.abs().min(y.abs())) {
        (Moves::Four, _) => Point::new(from.x, to.y),
        (_, steps) => from + Point::new(x.signum() * steps, y.signum() * steps),
    }
}

/// Puts the jump from `from` before the route.
#[inline]
fn jump_back(search: &Search<impl Terrain>, from: Point, route: &mut Route) {
    let tile_cost = search.board.rules.costs.least;
    route.back_to(bend(search.moves, from, route.head()), tile_cost);
    route.back_to(from, tile_cost);
}
