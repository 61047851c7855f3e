//! The edges of a layer as polylines, for chain and polygon colliders.

use super::layer::Layer;
use crate::grid::{BitGrid, Direction, Point, Rect, Tiles};

/// What an outline does at the edge of its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// It stops, and the next area's outline carries on. There are no edges inside walls.
    Open,
    /// It follows the edge, so that every outline is a polygon.
    Closed,
}

/// Traces the edges of the layer's tiles in `area`, and passes each outline's corners to `emit`,
/// with whether the last joins the first. Corner `x`, `y` is the top left of that tile.
///
/// The layer lies on the right of the way that an outline runs, so solids go clockwise on screen
/// and holes anticlockwise. Tiles that touch only at a corner are not joined.
pub fn outlines(
    tiles: &impl Tiles,
    area: Rect,
    layer: Layer,
    ends: Ends,
    mut emit: impl FnMut(&[Point], bool),
) {
    if area.is_empty() {
        return;
    }
    let mut solid = layer.bits(tiles, area.grown(1));
    if ends == Ends::Closed {
        solid.clear_border();
    }
    let inside = solid.bounds().grown(-1);
    let mut tops = solid.clone();
    tops.clear_border();
    for strip in 0..solid.strips() {
        for (row, above) in tops.strip_mut(strip)[1..].iter_mut().zip(solid.strip(strip)) {
            *row &= !above;
        }
    }
    let mut tracer = Tracer {
        solid,
        tops,
        inside,
        origin: area.origin() - inside.origin(),
        corners: Vec::new(),
    };

    for start in tracer.ways_in() {
        emit(tracer.trace(start), false);
    }
    // What is left forms loops, and each loop has the top of some tile in it.
    for word in 0..tracer.tops.words().len() {
        while let bits @ 1.. = tracer.tops.words()[word] {
            let tile = tracer.tops.origin_of(word) + Point::new(bits.trailing_zeros() as i32, 0);
            emit(tracer.trace(Edge { tile, side: Direction::North }), true);
        }
    }
}

/// A side of a solid tile that faces an open one. It runs a clockwise turn from the way it faces.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge {
    tile: Point,
    side: Direction,
}

impl Edge {
    #[inline(always)]
    fn start(self) -> Point {
        self.tile
            + [Point::new(0, 0), Point::new(1, 0), Point::new(1, 1), Point::new(0, 1)]
                [self.side as usize]
    }

    /// The edge that meets this one at its end, or with 3 for `turn`, at its start.
    #[inline(always)]
    fn joined(self, solid: &BitGrid, turn: u32) -> Self {
        let ahead = self.tile.step(self.side.turned(turn));
        let across = ahead.step(self.side);
        let is_set = |at: Point| (solid.words()[solid.word_of(at)] >> (at.x & 63) & 1) as usize;
        // Round this tile, straight on, or into a corner. Indexing spares a branch that is a coin toss.
        let way = is_set(ahead) * (1 + is_set(across));
        Self {
            tile: [self.tile, ahead, across][way],
            side: self.side.turned(turn * (5 - way as u32)),
        }
    }
}

struct Tracer {
    /// The area, and a tile all round it.
    solid: BitGrid,
    inside: Rect,
    /// The tiles whose north edge is still to be traced.
    tops: BitGrid,
    origin: Point,
    corners: Vec<Point>,
}

impl Tracer {
    /// The edges that carry on from an edge outside the area.
    fn ways_in(&self) -> Vec<Edge> {
        let Self { solid, inside, .. } = self;
        let mut starts = Vec::new();
        for y in inside.y..inside.bottom() {
            let is_outermost = y == inside.y || y == inside.bottom() - 1;
            let stride = if is_outermost { 1 } else { (inside.width - 1).max(1) };
            for tile in (inside.x..inside.right())
                .step_by(stride as usize)
                .map(|x| Point::new(x, y))
                .filter(|&tile| solid.get(tile))
            {
                let edges = Direction::ALL
                    .into_iter()
                    .filter(|&side| !solid.get(tile.step(side)))
                    .map(|side| Edge { tile, side });
                starts.extend(edges.filter(|edge| !inside.contains(edge.joined(solid, 3).tile)));
            }
        }
        starts
    }

    /// Follows edges until they leave the area or come back to `start`.
    fn trace(&mut self, start: Edge) -> &[Point] {
        let (mut edge, mut count) = (start, 1);
        self.corners.resize(self.corners.len().max(64), Point::default());
        self.corners[0] = self.origin + start.start();
        loop {
            let top = self.tops.word_of(edge.tile);
            self.tops.words_mut()[top] &=
                !(u64::from(edge.side == Direction::North) << (edge.tile.x & 63));
            let next = edge.joined(&self.solid, 1);
            if count == self.corners.len() {
                self.corners.resize(2 * count, Point::default());
            }
            self.corners[count] = self.origin + next.start();
            if !self.inside.contains(next.tile) {
                return &self.corners[..=count];
            }
            if next == start {
                // A loop that began partway along a straight stretch has no corner there.
                return &self.corners[usize::from(next.side == edge.side)..count];
            }
            count += usize::from(next.side != edge.side);
            edge = next;
        }
    }
}
