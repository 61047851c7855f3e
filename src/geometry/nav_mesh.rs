//! Navigation meshes: open ground, shrunk by a radius, as rectangles that share whole edges.
//!
//! Shrinking moves each wall out by the radius, so every edge lies on a line that is the radius away
//! from a tile's edge. Those lines cut the area into cells, which greedy meshing merges. A rectangle
//! then gets a vertex wherever another's corner touches it, which leaves no T-junction.
//!
//! Along the area's border each stretch of open ground is one edge, apart from the cell in each corner.
//! That depends on nothing but the border, so the area on its other side has the same edges.

use super::rectangles::cover;
use crate::grid::fixed::{Fixed, ONE, edge_of};
use crate::grid::word::{set_bits, span};
use crate::grid::{BitGrid, KindSet, Point, Rect, Tiles, Vec2};
use crate::heap::{self, Grow};

/// Convex polygons that cover the ground where a body's centre can be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavMesh {
    /// Each corner once.
    pub vertices: Vec<Vec2>,
    /// Each is a stretch of `edges`.
    pub polygons: Vec<MeshPolygon>,
    /// The edges of each polygon in turn, clockwise on screen.
    pub edges: Vec<MeshEdge>,
}

/// A polygon of a [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshPolygon {
    /// The index of its first edge.
    pub first: u32,
    /// The number of its edges.
    pub count: u32,
}

/// An edge of a polygon. It ends where the polygon's next edge begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshEdge {
    /// The index of the vertex where it begins.
    pub vertex: u32,
    /// The index of the polygon on its other side, or `None` at a wall or the area's border.
    pub neighbour: Option<u32>,
}

impl NavMesh {
    /// The edges of one polygon.
    pub fn edges_of(&self, polygon: MeshPolygon) -> &[MeshEdge] {
        &self.edges[polygon.first as usize..][..polygon.count as usize]
    }
}

/// The mesh of `area` round the tiles of the `open` kinds, for a radius in fixed point.
pub(crate) fn nav_mesh(tiles: &impl Tiles, area: Rect, open: KindSet, radius: i64) -> NavMesh {
    if area.is_empty() {
        return NavMesh::default();
    }
    let lattice = Lattice::new(area, radius);
    let ringed = lattice.open_cells(tiles, open);
    let cells = ringed.bounds().grown(-1);
    let mut rectangles: Vec<Rect> = Vec::new();
    let mut part = BitGrid::default();
    for piece in pieces(cells.width, cells.height).into_iter().filter(|piece| !piece.is_empty()) {
        part.crop(&ringed, piece.moved(cells.origin()));
        cover(&mut part, |rectangle| rectangles.checked_push(rectangle.moved(piece.origin())));
    }
    let mut corners = BitGrid::new(cells.width + 1, cells.height + 1);
    for &rectangle in &rectangles {
        corners_of(rectangle).into_iter().for_each(|corner| corners.set(corner, true));
    }
    if lattice.is_aligned() {
        mark_walls_outside(&ringed, &mut corners);
    }
    join(&rectangles, &corners, &lattice)
}

/// The cells that a radius cuts an area into.
struct Lattice {
    area: Rect,
    radius: i64,
    /// Cells to a tile: 2, or 1 if the lines from opposite walls coincide.
    density: i32,
    /// The body covers this many tiles each way, wherever it is in the cell at a tile's middle.
    size: i32,
}

impl Lattice {
    fn new(area: Rect, radius: i64) -> Self {
        let density = if radius % (ONE / 2) == 0 { 1 } else { 2 };
        Self { area, radius, density, size: (2 * radius / ONE) as i32 + 1 }
    }

    /// Whether the area's border runs between cells. Otherwise it runs through the middle of some.
    fn is_aligned(&self) -> bool {
        self.radius % ONE == 0
    }

    /// The number of cells across `tiles`.
    fn count(&self, tiles: i32) -> i32 {
        tiles * self.density + i32::from(!self.is_aligned())
    }

    /// How far the first cell's body reaches out of the area, in tiles times the density.
    fn overhang(&self) -> i32 {
        self.size * self.density / 2
    }

    /// The cells where the body fits, with a ring of those outside the area.
    fn open_cells(&self, tiles: &impl Tiles, open: KindSet) -> BitGrid {
        let margin = self.size / 2 + 1;
        let mut grid = tiles.bits_of(open, self.area.grown(margin));
        if self.density == 2 {
            grid = doubled(&grid);
        }
        // Erosion. Each round doubles the side of the square that a bit stands for.
        let (mut side, mut own, mut moved) = (1, BitGrid::default(), BitGrid::default());
        while side < self.size * self.density {
            let stride = side.min(self.size * self.density - side);
            for offset in [Point::new(stride, 0), Point::new(0, stride)] {
                let overlap = grid.bounds().intersection(grid.bounds().moved(offset));
                moved.crop(&grid, overlap);
                own.crop(&grid, overlap.relative_to(offset));
                own.combine(&moved, |own, other| own & other);
                std::mem::swap(&mut grid, &mut own);
            }
            side += stride;
        }
        let first = margin * self.density - self.overhang();
        let cells =
            Rect::new(first, first, self.count(self.area.width), self.count(self.area.height));
        moved.crop(&grid, cells.grown(1));
        moved
    }

    /// The top left corner of a cell, kept within the area.
    fn position(&self, cell: Point) -> Vec2 {
        let along = |cell: i32, tiles: i32| {
            let index = cell - self.overhang();
            let line = match (self.density, index & 1) {
                (1, _) => edge_of(index) + self.radius,
                (_, 0) => edge_of(index >> 1) + self.radius,
                _ => edge_of((index >> 1) + self.size) - self.radius,
            };
            line.max(0).min(edge_of(tiles))
        };
        let within = Fixed::new(along(cell.x, self.area.width), along(cell.y, self.area.height));
        (Fixed::corner_of(self.area.origin()) + within).into()
    }
}

/// The grid with each bit as a square of four.
fn doubled(grid: &BitGrid) -> BitGrid {
    /// Each of the low 32 bits twice. The rounds spread them apart, as for a Morton code.
    fn widened(word: u64) -> u64 {
        let spread = [16, 8, 4, 2, 1].into_iter().fold(word & u64::from(u32::MAX), |word, gap| {
            (word | word << gap) & (u64::MAX / ((1 << gap) + 1))
        });
        spread | spread << 1
    }
    let mut large = BitGrid::new(2 * grid.bounds().width, 2 * grid.bounds().height);
    for strip in 0..large.strips() {
        let pairs = large.strip_mut(strip).as_chunks_mut::<2>().0.iter_mut();
        for (pair, word) in pairs.zip(grid.strip(strip / 2)) {
            *pair = [widened(word >> (strip % 2 * 32)); 2];
        }
    }
    large
}

/// The parts of a grid that are meshed apart, so that no rectangle's corner splits a stretch of the
/// border: both side columns, the bottom row, and the rest. Greedy meshing keeps the top row whole.
fn pieces(width: i32, height: i32) -> [Rect; 4] {
    [
        Rect::new(0, 0, 1, height),
        Rect::new(width - 1, 0, i32::from(width > 1), height),
        Rect::new(1, height - 1, width - 2, 1),
        Rect::new(1, 0, width - 2, height - 1),
    ]
}

/// Clockwise from the top left.
fn corners_of(rectangle: Rect) -> [Point; 4] {
    let (Rect { x, y, .. }, right, bottom) = (rectangle, rectangle.right(), rectangle.bottom());
    [Point::new(x, y), Point::new(right, y), Point::new(right, bottom), Point::new(x, bottom)]
}

/// Adds a corner wherever a wall just outside the border begins or ends beside open ground.
fn mark_walls_outside(ringed: &BitGrid, corners: &mut BitGrid) {
    let Rect { width, height, .. } = ringed.bounds().grown(-1);
    let (across, down) = (Point::new(1, 0), Point::new(0, 1));
    // Each side's first cell, its way along and its way out, its length, and its first corner.
    let sides = [
        (Point::new(1, 1), across, Point::new(0, -1), width, Point::new(0, 0)),
        (Point::new(1, height), across, down, width, Point::new(0, height)),
        (Point::new(1, 1), down, Point::new(-1, 0), height, Point::new(0, 0)),
        (Point::new(width, 1), down, across, height, Point::new(width, 0)),
    ];
    for (mut cell, along, out, length, mut corner) in sides {
        for _ in 1..length {
            (cell, corner) = (cell + along, corner + along);
            if ringed.get(cell) && ringed.get(cell + out) != ringed.get(cell + out - along) {
                corners.set(corner, true);
            }
        }
    }
}

/// Makes a polygon of each rectangle, with a vertex at each of `corners` on its boundary.
fn join(rectangles: &[Rect], corners: &BitGrid, lattice: &Lattice) -> NavMesh {
    let mut mesh = NavMesh::default();
    // Vertices are numbered in the order of their bits. This is the number of each word's first.
    let firsts: Vec<u32> =
        heap::collect(corners.words().iter().enumerate().map(|(index, &word)| {
            let first = mesh.vertices.len() as u32;
            for x in set_bits(word) {
                let cell = corners.origin_of(index) + Point::new(x as i32, 0);
                mesh.vertices.checked_push(lattice.position(cell));
            }
            first
        }));
    // For each vertex and heading, the polygon that has an edge that arrives there that way.
    let mut arrivals: Vec<[Option<u32>; 4]> = heap::filled([None; 4], mesh.vertices.len());
    let mut headings: Vec<u8> = Vec::new();
    for (polygon, &rectangle) in (0..).zip(rectangles) {
        let first = mesh.edges.len();
        visit_boundary(rectangle, corners, |at, heading| {
            let word = corners.word_of(at);
            let vertex = firsts[word] + (corners.words()[word] & span(0, at.x & 63)).count_ones();
            let arrives = if mesh.edges.len() == first { 3 } else { headings[headings.len() - 1] };
            arrivals[vertex as usize][usize::from(arrives)] = Some(polygon);
            mesh.edges.checked_push(MeshEdge { vertex, neighbour: None });
            headings.checked_push(heading);
        });
        let count = (mesh.edges.len() - first) as u32;
        mesh.polygons.checked_push(MeshPolygon { first: first as u32, count });
    }
    // The neighbour has the same edge backwards.
    for (edge, heading) in mesh.edges.iter_mut().zip(headings) {
        edge.neighbour = arrivals[edge.vertex as usize][usize::from(heading ^ 2)];
    }
    mesh
}

/// Visits each of `corners` round a rectangle, clockwise from its top left, with the heading of the
/// edge that leaves it: east 0, south 1, west 2 or north 3.
#[inline]
fn visit_boundary(rectangle: Rect, corners: &BitGrid, mut visit: impl FnMut(Point, u8)) {
    let (Rect { x: left, y: top, .. }, right, bottom) =
        (rectangle, rectangle.right(), rectangle.bottom());
    let strips = (left >> 6..(right >> 6) + 1).map(|strip| strip * 64);
    let word = |x: i32, y: i32| corners.words()[corners.word_of(Point::new(x, y))];
    let is_corner = |x: i32, y: i32| word(x, y) >> (x & 63) & 1 == 1;
    for x in strips.clone() {
        for bit in set_bits(word(x, top) & span(left - x, right - x)) {
            visit(Point::new(x + bit as i32, top), 0);
        }
    }
    (top..bottom).filter(|&y| is_corner(right, y)).for_each(|y| visit(Point::new(right, y), 1));
    for x in strips.rev() {
        for bit in set_bits((word(x, bottom) & span(left + 1 - x, right + 1 - x)).reverse_bits()) {
            visit(Point::new(x + 63 - bit as i32, bottom), 2);
        }
    }
    let upwards = (top + 1..bottom + 1).rev();
    upwards.filter(|&y| is_corner(left, y)).for_each(|y| visit(Point::new(left, y), 3));
}
