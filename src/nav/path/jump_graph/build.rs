//! Builds the jump graph of a page on first use. After an edit it scans again only from the jump
//! points that the edit could affect.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::graph::{
    Edge, GraphSlot, JumpGraph, JumpPoint, LocalPoint, NEIGHBOURHOOD, ScanBounds, Shortcuts,
    neighbourhood_origin,
};
use super::shortcuts::ShortcutFinder;
use crate::grid::word::set_bits;
use crate::grid::{PAGE_SIZE, PagePos, Point, Rect};
use crate::heap::{self, Grow};
use crate::nav::moves::Moves;
use crate::nav::page_data::NavTiles;
use crate::nav::path::jps::{Jumps, NO_GOAL, ScanObserver, scan, ways_out};
use crate::nav::path::node::Node;
use crate::nav::path::window::{SearchWindow, WindowScratch};
use crate::nav::resolved_agent::ResolvedAgent;
use crate::sync::lock;

/// On a page with more jump points than this, shortcuts would outnumber the edges that they
/// replace.
const MAX_POINTS_FOR_SHORTCUTS: usize = 900;
/// With more than this, a scan is so short that fetching its edges from memory takes longer.
const MAX_POINTS_FOR_EDGES: usize = 1800;

/// The scratch space for building graphs. Its window is its own, so that building leaves no trace
/// on the search that called for it.
#[derive(Debug, Default)]
pub(crate) struct GraphBuilder {
    window: WindowScratch,
    jumps: Jumps,
    points: Vec<JumpPoint>,
    edges: Vec<Edge>,
    shortcuts: ShortcutFinder,
}

/// The graph of the page at `page`.
pub(crate) fn graph_of<'a>(
    tiles: &'a impl NavTiles,
    agent: &ResolvedAgent,
    page: PagePos,
    builder: &mut Option<Box<GraphBuilder>>,
) -> &'a JumpGraph {
    let data = tiles.page_with_data(page).1;
    let slot = data.graph_slot(agent.moves);
    slot.current.get_or_init(|| {
        let changes = data.renew_graph().relative_to(neighbourhood_origin(page.bounds().origin()));
        let outdated = lock(&slot.outdated).take().map(|graph| (graph, changes));
        let graph = builder.get_or_insert_default().build(tiles, agent, page, outdated);
        slot.held.store(0, Relaxed);
        tiles.charge(page, slot.hold(size_of::<GraphSlot>() + graph.bytes()));
        graph
    })
}

/// Finds the shortcuts from a jump point of the page at `page`.
#[cold]
pub(crate) fn find_shortcuts(
    tiles: &impl NavTiles,
    moves: Moves,
    (page, graph): (PagePos, &JumpGraph),
    from: Node,
    builder: &mut Option<Box<GraphBuilder>>,
) -> Shortcuts {
    let shortcuts = builder.get_or_insert_default().shortcuts.find(graph, from);
    let slot = tiles.page_with_data(page).1.graph_slot(moves);
    tiles.charge(page, slot.hold(size_of_val(&*shortcuts.edges)));
    shortcuts
}

/// The top left and bottom right of the tiles that a scan saw.
struct ScannedTiles(Point, Point);

impl ScanObserver for ScannedTiles {
    const SEES_ALL: bool = true;

    fn saw(&mut self, Point { x, y }: Point) {
        self.0 = Point::new(self.0.x.min(x), self.0.y.min(y));
        self.1 = Point::new(self.1.x.max(x), self.1.y.max(y));
    }
}

impl GraphBuilder {
    #[cold]
    fn build(
        &mut self,
        tiles: &impl NavTiles,
        agent: &ResolvedAgent,
        page: PagePos,
        mut outdated: Option<(Box<JumpGraph>, Rect)>,
    ) -> Box<JumpGraph> {
        let home = page.bounds().origin();
        let mut window = SearchWindow::new(tiles, agent, &mut self.window, home);
        let home = home - window.origin;
        let origin = neighbourhood_origin(home);
        window.confine(Rect::square(origin, NEIGHBOURHOOD));
        let mut marked = mark_jump_points(&mut window, home);
        let count: u32 = marked.as_flattened().iter().map(|word| word.count_ones()).sum();
        if count as usize > MAX_POINTS_FOR_EDGES {
            marked = [[0; 4]; 64];
        }
        let slots = if count as usize > MAX_POINTS_FOR_SHORTCUTS { 0 } else { count };
        heap::claim(size_of::<JumpGraph>() + slots as usize * size_of::<OnceLock<Shortcuts>>());
        let mut shortcuts: Box<[_]> = (0..slots).map(|_| OnceLock::new()).collect();
        let mut before = [[0; 4]; 64];
        self.points.clear();
        self.edges.clear();
        for (y, direction) in (0..256).map(|index| (index / 4, index % 4)) {
            before[y][direction] = self.points.len() as u16;
            for x in set_bits(marked[y][direction]) {
                let (at, first_edge) =
                    (home + Point::new(x as i32, y as i32), self.edges.len() as u32);
                let slot = shortcuts.get_mut(self.points.len());
                let kept = outdated.as_mut().and_then(|(old, changes)| {
                    reuse(old, *changes, at, direction, &mut self.edges, slot)
                });
                let bounds = kept.unwrap_or_else(|| {
                    add_edges(&mut window, at, direction, &mut self.jumps, &mut self.edges)
                });
                self.points.push(JumpPoint { first_edge, bounds });
            }
        }
        self.points
            .push(JumpPoint { first_edge: self.edges.len() as u32, bounds: ScanBounds::WHOLE });
        Box::new(JumpGraph {
            marked,
            before,
            points: heap::to_vec(&self.points).into(),
            edges: heap::to_vec(&self.edges).into(),
            shortcuts,
        })
    }
}

/// Takes a jump point's edges and shortcuts over from an `old` graph, as far as `changes` spared
/// them.
fn reuse(
    old: &mut JumpGraph,
    changes: Rect,
    at: Point,
    direction: usize,
    edges: &mut Vec<Edge>,
    shortcuts: Option<&mut OnceLock<Shortcuts>>,
) -> Option<ScanBounds> {
    let point = old.point_at(at, direction)?;
    let bounds = Some(old.points[point].bounds).filter(|bounds| !bounds.is_touched_by(changes))?;
    edges.checked_extend_from_slice(old.edges_of(point));
    if let (Some(old), Some(new)) = (old.shortcuts.get_mut(point), shortcuts)
        && old.get().is_some_and(|old| !old.bounds.is_touched_by(changes))
    {
        std::mem::swap(old, new);
    }
    Some(bounds)
}

/// Scans from a jump point and lists its edges, unless the scan leaves the neighbourhood.
fn add_edges(
    window: &mut SearchWindow<impl NavTiles>,
    at: Point,
    direction: usize,
    jumps: &mut Jumps,
    edges: &mut Vec<Edge>,
) -> ScanBounds {
    let (origin, moves) = (neighbourhood_origin(at), window.agent.moves);
    let mut extent = ScannedTiles(at, at);
    window.overrun = false;
    let ways = ways_out(window, at, Some(direction));
    scan(window, (at, ways), NO_GOAL, jumps, &mut extent);
    if window.overrun {
        return ScanBounds::WHOLE;
    }
    edges.checked_extend(jumps.iter().map(|(to, direction)| Edge {
        to: LocalPoint::new(to - origin),
        direction: direction as u8,
        via: Edge::DIRECT,
        cost: moves.metric().length(to - at) as u32,
    }));
    let local =
        |at: Point| LocalPoint::new(Point::new((at.x - origin.x).max(0), (at.y - origin.y).max(0)));
    ScanBounds { least: local(extent.0), most: local(extent.1) }
}

/// The jump points of the page at `home`, for each row and straight direction.
fn mark_jump_points(window: &mut SearchWindow<impl NavTiles>, home: Point) -> [[u64; 4]; 64] {
    // For each row, and one more at each end: what is open to the west of a tile, at it, and to its
    // east.
    let rows: [[u64; 3]; 66] = std::array::from_fn(|y| {
        let line = |x: i32| window.row(home + Point::new(x, y as i32 - 1));
        let [west, row, east] = [-PAGE_SIZE, 0, PAGE_SIZE].map(line);
        [row << 1 | west >> 63, row, row >> 1 | east << 63]
    });
    let vertical = if window.agent.moves == Moves::Four { 0 } else { !0 };
    std::array::from_fn(|y| {
        let ([north_west, north, north_east], [west, open, east], [south_west, south, south_east]) =
            (rows[y], rows[y + 1], rows[y + 2]);
        let [ne, se, sw, nw] = [
            north & east & !north_east,
            south & east & !south_east,
            south & west & !south_west,
            north & west & !north_west,
        ];
        [(se | sw) & vertical, sw | nw, (nw | ne) & vertical, ne | se].map(|points| points & open)
    })
}
