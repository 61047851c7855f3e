//! Builds prepared graphs, and keeps each one beside its page across edits.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::board::{Board, Sheets};
use super::frontier::{Frontier, Node};
use super::graph::{Corner, Edge, Graph, REGION, Shortcuts, Sight, Spot, region_origin};
use super::jumps::{Jumps, Witness, scan};
use crate::grid::{PAGE_SIZE, PagePos, Point, Rect};
use crate::nav::agent::Rules;
use crate::nav::passable::ones;
use crate::nav::{Moves, Terrain};
use crate::sync::lock;

/// On a page with more corners than this, shortcuts would outnumber the edges that they replace.
const MAX_CORNERS_FOR_SHORTCUTS: usize = 900;

/// The place of one page's graph for one kind of moves.
#[derive(Debug, Default)]
pub(in crate::nav) struct Prepared {
    current: OnceLock<Box<Graph>>,
    /// The graph from before some edits, and the box round them. The next one takes over what it can.
    outdated: Mutex<Option<(Box<Graph>, Sight)>>,
    /// The bytes held, and the most that have been: a graph that replaces another costs nothing more.
    held: AtomicUsize,
    charged: AtomicUsize,
}

impl Prepared {
    /// Notes a change to `area` of the page's region.
    pub fn changed(&mut self, area: Rect) {
        let area = area.intersection(Rect::new(0, 0, REGION, REGION));
        if area.is_empty() {
            return;
        }
        let last = Point::new(area.right() - 1, area.bottom() - 1);
        let changes = Sight { least: Spot::new(area.origin()), most: Spot::new(last) };
        let outdated = self.outdated.get_mut().unwrap_or_else(|poison| poison.into_inner());
        match (self.current.take(), outdated) {
            (Some(graph), outdated) => *outdated = Some((graph, changes)),
            (None, Some((_, earlier))) => *earlier = earlier.union(changes),
            (None, None) => {}
        }
    }

    fn hold(&self, terrain: &impl Terrain, page: PagePos, bytes: usize) {
        let held = self.held.fetch_add(bytes, Relaxed) + bytes;
        terrain.charge(page, held.saturating_sub(self.charged.fetch_max(held, Relaxed)));
    }
}

/// The scratch space of preparation, which has a board of its own so that it leaves no trace on the
/// search that called for it.
#[derive(Debug, Default)]
pub(super) struct Workshop {
    sheets: Sheets,
    jumps: Jumps,
    corners: Vec<Corner>,
    edges: Vec<Edge>,
    frontier: Frontier,
    /// The corners that a search for shortcuts went through, and their places among its edges.
    visits: Vec<(Node, u8)>,
    exits: Vec<Node>,
}

/// The graph of the page at `page`.
#[inline]
pub(super) fn graph_of<'a>(
    terrain: &'a impl Terrain,
    rules: &Rules,
    page: PagePos,
    workshop: &mut Option<Box<Workshop>>,
) -> &'a Graph {
    let prepared = terrain.page_with_data(page).1.prepared(page, rules.moves);
    prepared.current.get_or_init(|| {
        let outdated = lock(&prepared.outdated).take();
        let graph = workshop.get_or_insert_default().build(terrain, rules, page, outdated);
        prepared.held.store(0, Relaxed);
        prepared.hold(
            terrain,
            page,
            size_of::<Prepared>() + graph.bytes() + graph.shortcut_bytes(),
        );
        graph
    })
}

/// Finds the shortcuts from a corner of the page at `page`.
#[cold]
pub(super) fn find_shortcuts(
    terrain: &impl Terrain,
    moves: Moves,
    (page, graph): (PagePos, &Graph),
    from: Node,
    workshop: &mut Option<Box<Workshop>>,
) -> Shortcuts {
    let shortcuts = workshop.get_or_insert_default().shortcuts(graph, from);
    let prepared = terrain.page_with_data(page).1.prepared(page, moves);
    prepared.hold(terrain, page, size_of_val(&*shortcuts.edges));
    shortcuts
}

/// The box round the tiles that a scan saw.
struct Extent(Point, Point);

impl Witness for Extent {
    const SEES_ALL: bool = true;

    #[inline(always)]
    fn saw(&mut self, Point { x, y }: Point) {
        self.0 = Point::new(self.0.x.min(x), self.0.y.min(y));
        self.1 = Point::new(self.1.x.max(x), self.1.y.max(y));
    }
}

impl Workshop {
    #[cold]
    fn build(
        &mut self,
        terrain: &impl Terrain,
        rules: &Rules,
        page: PagePos,
        outdated: Option<(Box<Graph>, Sight)>,
    ) -> Box<Graph> {
        let home = page.bounds().origin();
        let mut board = Board::new(terrain, rules, &mut self.sheets, home);
        let home = home - board.origin;
        let origin = region_origin(home);
        board.confine(Rect::square(origin, REGION));
        let marked = mark_corners(&mut board, home);
        let count: u32 = marked.as_flattened().iter().map(|word| word.count_ones()).sum();
        let slots = if count as usize > MAX_CORNERS_FOR_SHORTCUTS { 0 } else { count };
        let mut shortcuts: Box<[_]> = (0..slots).map(|_| OnceLock::new()).collect();
        let mut outdated = outdated.map(|(graph, changes)| {
            (graph, Rect::spanning(changes.least.point(), changes.most.point()))
        });
        let mut before = [[0; 4]; 64];
        self.corners.clear();
        self.edges.clear();
        for (y, heading) in (0..256).map(|index| (index / 4, index % 4)) {
            before[y][heading] = self.corners.len() as u16;
            for x in ones(marked[y][heading]) {
                let (at, first_edge) =
                    (home + Point::new(x as i32, y as i32), self.edges.len() as u32);
                let kept = outdated.as_mut().and_then(|(graph, changes)| {
                    let corner = graph.corner(at, heading)?;
                    let sight = graph.corners[corner].sight;
                    (!sight.is_touched_by(*changes)).then(|| {
                        self.edges.extend_from_slice(graph.edges_of(corner));
                        let holds = |old: &&mut OnceLock<Shortcuts>| {
                            old.get().is_some_and(|old| !old.sight.is_touched_by(*changes))
                        };
                        if let (Some(old), Some(new)) = (
                            graph.shortcuts.get_mut(corner).filter(holds),
                            shortcuts.get_mut(self.corners.len()),
                        ) {
                            std::mem::swap(old, new);
                        }
                        sight
                    })
                });
                let sight = kept.unwrap_or_else(|| {
                    add_edges(&mut board, at, heading, &mut self.jumps, &mut self.edges)
                });
                self.corners.push(Corner { first_edge, sight });
            }
        }
        self.corners.push(Corner { first_edge: self.edges.len() as u32, sight: Sight::WHOLE });
        Box::new(Graph {
            marked,
            before,
            corners: self.corners[..].into(),
            edges: self.edges[..].into(),
            shortcuts,
        })
    }

    /// Dijkstra's algorithm from one corner, which goes on only from the corners of its page.
    fn shortcuts(&mut self, graph: &Graph, from: Node) -> Shortcuts {
        let Self { frontier, visits, exits, edges, .. } = self;
        let cell = |at: Point| (at.y * REGION + at.x) as usize;
        let offer =
            |frontier: &mut Frontier, at: Point, heading: usize, cost: u64, parent: usize| {
                let node = Node::new(at, heading, cost, parent);
                if frontier.improves(cell(at), node) {
                    frontier.queue.push(cost, node);
                }
            };
        let first = from.at() - region_origin(from.at());
        let mut sight = Sight::of(Spot::new(first));
        visits.clear();
        exits.clear();
        // No edge is as short as a bucket is wide, so each node comes out once, at its least cost.
        frontier.reset(0, 1, 1);
        offer(frontier, first, from.heading(), 0, 0);
        while let Some(node) = frontier.queue.pop() {
            if !frontier.is_best(cell(node.at()), node) {
                continue;
            }
            let corner =
                Spot::new(node.at()).is_home().then(|| graph.corner(node.at(), node.heading()));
            match corner.flatten() {
                Some(corner) if graph.corners[corner].sight != Sight::WHOLE => {
                    sight = sight.union(graph.corners[corner].sight);
                    for edge in graph.edges_of(corner) {
                        let cost = node.cost + u64::from(edge.cost);
                        offer(frontier, edge.to.point(), edge.heading.into(), cost, visits.len());
                    }
                    visits.push((node, Edge::DIRECT));
                }
                Some(_) => {
                    return Shortcuts { sight: Sight::WHOLE, count: 0, edges: Box::default() };
                }
                None => exits.push(node),
            }
        }

        let edge = |node: Node| Edge {
            to: Spot::new(node.at()),
            heading: node.heading() as u8,
            via: Edge::DIRECT,
            cost: node.cost as u32,
        };
        edges.clear();
        edges.extend(exits.iter().map(|&exit| edge(exit)));
        for (mut place, &exit) in exits.iter().enumerate() {
            // Each corner on the way is listed once, however many shortcuts pass it.
            let mut visit = exit.link();
            while visit != 0 {
                let (node, listed) = &mut visits[visit];
                if *listed != Edge::DIRECT {
                    edges[place].via = *listed;
                    break;
                }
                *listed = (edges.len() - exits.len()) as u8;
                edges[place].via = *listed;
                (place, visit) = (edges.len(), node.link());
                edges.push(edge(*node));
            }
        }
        if edges.len() > usize::from(Edge::DIRECT) {
            return Shortcuts { sight: Sight::WHOLE, count: 0, edges: Box::default() };
        }
        Shortcuts { sight, count: exits.len() as u8, edges: edges[..].into() }
    }
}

/// Scans from a corner and lists its edges, unless the scan leaves the region.
fn add_edges(
    board: &mut Board<impl Terrain>,
    at: Point,
    heading: usize,
    jumps: &mut Jumps,
    edges: &mut Vec<Edge>,
) -> Sight {
    let (origin, moves) = (region_origin(at), board.rules.moves);
    let mut extent = Extent(at, at);
    board.overrun = false;
    scan(board, (at, Some(heading)), Point::new(-1, -1), jumps, &mut extent);
    if board.overrun {
        return Sight::WHOLE;
    }
    edges.extend(jumps.iter().map(|(to, heading)| Edge {
        to: Spot::new(to - origin),
        heading: heading as u8,
        via: Edge::DIRECT,
        cost: moves.metric().length(to - at) as u32,
    }));
    let spot =
        |at: Point| Spot::new(Point::new((at.x - origin.x).max(0), (at.y - origin.y).max(0)));
    Sight { least: spot(extent.0), most: spot(extent.1) }
}

/// For each row of the page at `home` and each heading, the tiles where a run that way stops to turn.
fn mark_corners(board: &mut Board<impl Terrain>, home: Point) -> [[u64; 4]; 64] {
    // For each row, and one more at each end: what is open to the west of a tile, at it, and to its east.
    let rows: [[u64; 3]; 66] = std::array::from_fn(|y| {
        let line = |x: i32| board.line::<false>(home + Point::new(x, y as i32 - 1));
        let [west, row, east] = [-PAGE_SIZE, 0, PAGE_SIZE].map(line);
        [row << 1 | west >> 63, row, row >> 1 | east << 63]
    });
    let vertical = if board.rules.moves == Moves::Four { 0 } else { !0 };
    std::array::from_fn(|y| {
        let ([north_west, north, north_east], [west, open, east], [south_west, south, south_east]) =
            (rows[y], rows[y + 1], rows[y + 2]);
        let [ne, se, sw, nw] = [
            north & east & !north_east,
            south & east & !south_east,
            south & west & !south_west,
            north & west & !north_west,
        ];
        [(se | sw) & vertical, sw | nw, (nw | ne) & vertical, ne | se].map(|corners| corners & open)
    })
}
