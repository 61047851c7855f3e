//! Layers: the sets of tiles that geometry is made for.

use crate::Result;
use crate::grid::{BitGrid, KindSet, Look, Point, Rect, Tile, TileKinds, Tiles};

/// A set of tiles, by what their kinds mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Drawn as wall.
    Walls,
    /// Drawn as floor or door.
    Floors,
    /// Not walkable, void included: what bodies collide with.
    Blocked,
    /// Opaque, void included: what casts shadows.
    Opaque,
    /// One kind.
    Kind(Tile),
}

impl Layer {
    /// The layer's kinds.
    pub(super) fn kinds(self, kinds: &TileKinds) -> KindSet {
        match self {
            Self::Walls => kinds.drawn_as(Look::Wall),
            Self::Floors => kinds.drawn_as(Look::Floor) | kinds.drawn_as(Look::Door),
            Self::Blocked => !kinds.walkable(),
            Self::Opaque => kinds.opaque(),
            Self::Kind(kind) => KindSet::from_iter([kind]),
        }
    }

    /// The same, or an error if it is a kind that is not declared.
    pub(crate) fn checked_kinds(self, kinds: &TileKinds) -> Result<KindSet> {
        if let Self::Kind(kind) = self {
            ensure!(
                kinds.is_declared(kind),
                Argument,
                "the layer is tile kind {}, which is not declared",
                kind.0
            );
        }
        Ok(self.kinds(kinds))
    }

    /// The layer's tiles in `area`, with its corner at 0, 0.
    pub(super) fn bits(self, tiles: &impl Tiles, area: Rect) -> BitGrid {
        tiles.bits_of(self.kinds(tiles.kinds()), area)
    }
}

/// Up to 64 tiles of a row, and what surrounds each.
#[derive(Clone, Copy)]
pub(super) struct RowNeighbours {
    /// The first tile, from the area's corner.
    pub at: Point,
    /// How many of the bits lie within the area.
    pub length: usize,
    pub own: u64,
    /// Clockwise from north.
    pub sides: [u64; 4],
    /// Clockwise from north-east: corner `n` lies between sides `n` and `n + 1`.
    pub corners: [u64; 4],
}

impl RowNeighbours {
    /// The bits that lie within the area.
    pub fn inside(&self) -> u64 {
        u64::MAX >> (64 - self.length)
    }
}

/// Visits every tile of an area, strip by strip. `grown` covers the area and a tile all round it.
#[inline(always)]
pub(super) fn each_row(grown: &BitGrid, mut visit: impl FnMut(RowNeighbours)) {
    let area = grown.bounds().grown(-1);
    for strip in 0..(area.width as usize).div_ceil(64) {
        let (first, second) =
            (grown.strip(strip), grown.strip((strip + 1).min(grown.strips() - 1)));
        // Without a next strip, the bits taken from `second` fall outside the area.
        let columns =
            |y: usize| [first[y], first[y] >> 1 | second[y] << 63, first[y] >> 2 | second[y] << 62];
        let x = strip as i32 * 64;
        let (mut above, mut row) = (columns(0), columns(1));
        for y in 0..area.height {
            let below = columns(y as usize + 2);
            visit(RowNeighbours {
                at: Point::new(x, y),
                length: (area.width - x).min(64) as usize,
                own: row[1],
                sides: [above[1], row[2], below[1], row[0]],
                corners: [above[2], below[2], below[0], above[0]],
            });
            (above, row) = (row, below);
        }
    }
}
