//! Layers: the sets of tiles that geometry is made for.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Look, PagePos, Point, Rect, Tile, TileTraits, Tiles};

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
    pub(super) fn holds(self, kind: Tile, traits: TileTraits) -> bool {
        match self {
            Self::Walls => traits.look == Look::Wall,
            Self::Floors => matches!(traits.look, Look::Floor | Look::Door),
            Self::Blocked => !traits.walkable,
            Self::Opaque => traits.opaque,
            Self::Kind(wanted) => kind == wanted,
        }
    }

    /// The layer's tiles in `area`, with its corner at 0, 0.
    pub(super) fn bits(self, tiles: &impl Tiles, area: Rect) -> BitGrid {
        bits_where(tiles, area, &|kind, traits| self.holds(kind, traits))
    }
}

/// The tiles of `area` whose kind passes `test`.
pub(super) fn bits_where(
    tiles: &impl Tiles,
    area: Rect,
    test: &dyn Fn(Tile, TileTraits) -> bool,
) -> BitGrid {
    // Each kind costs a pass over the page, so start from the walkable bits where that leaves fewer.
    let kinds: Vec<_> = tiles
        .kinds()
        .iter()
        .map(|(kind, traits)| (kind, traits.walkable, test(kind, traits)))
        .collect();
    let exceptions = |(of_walkable, of_blocked): (bool, bool)| {
        let differs = move |&&(_, walkable, passes): &&(Tile, bool, bool)| {
            passes != if walkable { of_walkable } else { of_blocked }
        };
        kinds.iter().filter(differs).map(|&(kind, ..)| kind)
    };
    let starts = [(false, true), (true, false), (false, false)];
    let start =
        starts.into_iter().min_by_key(|&start| exceptions(start).count()).unwrap_or_default();
    let (of_walkable, of_blocked) =
        (u64::from(start.0).wrapping_neg(), u64::from(start.1).wrapping_neg());
    let mut grid = BitGrid::new(area.width, area.height);
    let mut rows = [0; 64];
    // Only the rows that the area needs, since most of its pages lend it a single one.
    vectorized!(simd => for at in PagePos::covering(area) {
        let (page, part) = (tiles.page(at), area.intersection(at.bounds()));
        let (top, rows) = ((part.y & 63) as usize, &mut rows[..part.height as usize]);
        for (row, walkable) in rows.iter_mut().zip(&page.walkable()[top..]) {
            *row = walkable & of_walkable | !walkable & of_blocked;
        }
        for kind in exceptions(start) {
            for (row, kinds) in rows.iter_mut().zip(&page.rows()[top..]) {
                *row ^= u8x64::from_slice(simd, kinds).simd_eq(kind.0).to_bitmask();
            }
        }
        grid.stamp(Point::new(at.bounds().x, part.y) - area.origin(), rows);
    });
    grid
}

/// `value` in each byte whose bit is set.
#[inline(always)]
pub(super) fn bytes<S: Simd>(simd: S, bits: u64, value: u8) -> u8x64<S> {
    mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, !0), u8x64::splat(simd, 0)) & value
}

/// Up to 64 tiles of a row, and what surrounds each.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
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

/// Visits every tile of an area, strip by strip. `grown` covers the area and a tile all round it.
#[inline(always)]
pub(super) fn each_row(grown: &BitGrid, mut visit: impl FnMut(Surroundings)) {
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
            visit(Surroundings {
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
