//! A* over jump points, as if all ground cost the least. It scans for each node's jumps, or reads them from
//! the prepared graph of the node's page.

use std::ops::ControlFlow::{Break, Continue};

use super::Outcome;
use super::graph::{Graph, Scope, Shortcuts, Spot, region_origin};
use super::jumps::{Jumps, scan};
use super::node::Node;
use super::prepare::{Workshop, find_shortcuts, graph_of};
use super::route::Route;
use super::seal::gap;
use super::search::Search;
use super::trail::Trail;
use crate::grid::{PagePos, Point};
use crate::nav::moves::STRAIGHT;
use crate::nav::{Moves, Terrain};

#[derive(Debug, Default)]
pub(super) struct Buffers {
    trail: Trail,
    jumps: Jumps,
    workshop: Option<Box<Workshop>>,
}

/// Ends this close are first tried for a straight way, which on open ground saves every scan.
const STRAIGHT_WAY_LIMIT: u64 = 512 * STRAIGHT;

/// Searches from corner to corner. The route leads to the goal, or else to the closest node seen.
#[inline(never)]
pub(super) fn run(
    search: &mut Search<impl Terrain>,
    buffers: &mut Buffers,
    route: &mut Route,
) -> Outcome {
    let Buffers { trail, jumps, workshop } = buffers;
    search.begin(1);
    let least = search.estimate(search.start);
    if least <= STRAIGHT_WAY_LIMIT && has_straight_way(search, search.start) {
        route.begin(search.goal);
        jump_back(search, search.start, route);
        return Outcome::Found;
    }
    let mut arrival = None;
    // A node's link is twice the place of its parent, plus 1 if a shortcut leads from there.
    trail.reset(Node::new(search.start, 0, 0, 0), least);
    while let Some((place, node)) = trail.pop() {
        match search.admit(node, trail.queue.floor()) {
            Break(()) => break,
            Continue(false) => continue,
            Continue(true) => {}
        }
        let (at, heading) = (node.at(), (place != Trail::FIRST).then_some(node.heading()));
        if at == search.goal {
            (search.bound, arrival) = (node.cost, Some(place));
            continue;
        }
        if search.is_prepared && heading.is_some() && follow_graph(search, trail, place, workshop) {
            continue;
        }
        scan(&mut search.board, (at, heading), search.goal, jumps, &mut ());
        for (to, heading) in jumps.iter() {
            let cost = node.cost + search.metric.length(to - at);
            trail.offer(Node::new(to, heading, cost, 2 * place), || cost + search.estimate(to));
        }
    }

    let (nodes, goal, origin) = (&trail.nodes, search.ends[1], search.board.origin);
    let closeness = |&place: &usize| (gap(nodes[place].at() + origin, goal), nodes[place].cost);
    let last = arrival.or_else(|| (Trail::FIRST..nodes.len()).min_by_key(closeness));
    trace(search, nodes, last.unwrap_or(Trail::FIRST), workshop, route);
    search.outcome()
}

/// Follows the links back from the node at `last` to the start.
fn trace(
    search: &mut Search<impl Terrain>,
    nodes: &[Node],
    last: usize,
    workshop: &mut Option<Box<Workshop>>,
    route: &mut Route,
) {
    route.begin(nodes[last].at());
    let mut link = nodes[last].link();
    while link != 0 {
        let node = nodes[link / 2];
        if link % 2 == 1
            && let Some(shortcuts) = known_shortcuts(graph_under(search, node, workshop), node)
        {
            let origin = region_origin(node.at());
            for corner in shortcuts.corners_before(Spot::new(route.head() - origin)) {
                jump_back(search, origin + corner.point(), route);
            }
        }
        jump_back(search, node.at(), route);
        link = node.link();
    }
}

/// Whether one sweep and one run lead from `from` to the goal.
#[inline]
fn has_straight_way(search: &mut Search<impl Terrain>, from: Point) -> bool {
    let Search { goal, moves, ref mut board, .. } = *search;
    let bend = bend(moves, from, goal);
    board.is_clear(from, bend) && board.is_clear(bend, goal)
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

/// Offers the stored ways on from the node at `place`, and says whether there are any. Only a node
/// that was reached from another page takes shortcuts, so few corners ever need them.
#[inline(always)]
fn follow_graph(
    search: &mut Search<impl Terrain>,
    trail: &mut Trail,
    place: usize,
    workshop: &mut Option<Box<Workshop>>,
) -> bool {
    let node = trail.nodes[place];
    let (at, parent) = (node.at(), trail.nodes[node.link() / 2].at());
    let (graph, origin) = (graph_under(search, node, workshop), region_origin(at));
    let goal = Spot::nearest(search.goal - origin);
    let Some(corner) = graph.corner(at, node.heading()) else { return false };
    let has_entered = PagePos::containing(parent) != PagePos::containing(at);
    let shortcuts = graph.shortcuts.get(corner).filter(|_| has_entered && !goal.is_home());
    let shortcuts = shortcuts.map(|shortcuts| {
        shortcuts.get_or_init(|| {
            let page = search.board.page_under(at);
            find_shortcuts(search.board.terrain, search.moves, (page, graph), node, workshop)
        })
    });
    let (edges, link) = match shortcuts.filter(|shortcuts| !shortcuts.scope.holds(goal)) {
        Some(shortcuts) => (shortcuts.exits(), 2 * place + 1),
        None => {
            let scope = graph.corners[corner].scope;
            if scope == Scope::WHOLE {
                return false;
            }
            if scope.holds(goal) && has_straight_way(search, at) {
                let cost = node.cost + search.estimate(at);
                trail.offer(Node::new(search.goal, 0, cost, 2 * place), || cost);
                return true;
            }
            (graph.edges_of(corner), 2 * place)
        }
    };
    for edge in edges {
        let (to, cost) = (origin + edge.to.point(), node.cost + u64::from(edge.cost));
        trail.offer(Node::new(to, edge.heading.into(), cost, link), || cost + search.estimate(to));
    }
    true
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
