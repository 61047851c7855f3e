//! Autotiling by neighbour bitmasks: the 16-tile side set, the 47-tile blob set and the dual grid.
//! It works out 64 tiles at a time.

use fearless_simd::{prelude::*, u8x64};

use super::layer::{Layer, RowNeighbours, each_row};
use crate::grid::simd::vectorized;
use crate::grid::{KindSet, Look, Rect, Tile, Tiles, bytes_of};

/// The index of a tile that is not in the layer.
pub const NOT_IN_LAYER: u8 = 255;

/// A way of numbering the pictures of a tileset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autotile {
    /// 16 pictures: the sides that continue the layer, as bits north 1, east 2, south 4, west 8.
    Sides,
    /// 47 pictures, by sides and corners: an index into [`BLOB_MASKS`].
    Blob,
    /// 16 pictures, each centred on a tile's top left corner: the tiles round that corner that are
    /// in the layer, as bits north-east 1, south-east 2, south-west 4, north-west 8.
    DualGrid,
}

/// For each blob index, the neighbours that continue the layer: the sides in the low four bits as
/// for [`Autotile::Sides`], and above them the corners north-east 16, south-east 32, south-west 64,
/// north-west 128. A corner counts only between two sides that do. In order of sides, then corners.
pub const BLOB_MASKS: [u8; 47] = {
    let (mut masks, mut index, mut order) = ([0; 47], 0, 0);
    while order < 256 {
        let (sides, corners) = ((order >> 4) as u8, order as u8 & 15);
        if corners & !(sides & (sides >> 1 | sides << 3)) == 0 {
            masks[index] = corners << 4 | sides;
            index += 1;
        }
        order += 1;
    }
    masks
};

/// The first blob index of each set of sides, once for each 16-byte block of a vector.
const FIRST_BLOBS: [u8; 64] = {
    let (mut first, mut place) = ([0; 64], 0);
    while place < 64 {
        while BLOB_MASKS[first[place] as usize] != place as u8 % 16 {
            first[place] += 1;
        }
        place += 1;
    }
    first
};

/// Writes an index for each tile of `area`, as [`crate::World::read_autotiles`] describes.
pub(crate) fn autotile(
    tiles: &impl Tiles,
    area: Rect,
    layer: Layer,
    scheme: Autotile,
    indices: &mut [u8],
) {
    let joins_void = layer == Layer::Walls;
    let alike = match layer {
        Layer::Walls => tiles.kinds().drawn_as(Look::Void),
        // A gap in the wall's pictures would give the secret away.
        Layer::Kind(Tile::ROOM_WALL) => KindSet::from_iter([Tile::SECRET_DOOR]),
        _ => KindSet::default(),
    };
    let joined = tiles.bits_of(layer.kinds(tiles.kinds()) | alike, area.grown(1));
    let has_void = tiles.bounds().is_some_and(|bounds| bounds.intersection(area) != area);
    let members =
        (joins_void && has_void && scheme != Autotile::DualGrid).then(|| layer.bits(tiles, area));
    vectorized!(simd => each_row(&joined, #[inline(always)] |row| {
        let own = members.as_ref().map_or(row.own, |members| members.strip(row.at.x as usize / 64)[row.at.y as usize]);
        let numbers = numbers(simd, scheme, RowNeighbours { own, ..row });
        let out = &mut indices[row.at.y as usize * area.width as usize + row.at.x as usize..][..row.length];
        if row.length == 64 {
            numbers.store_slice(out);
        } else {
            out.copy_from_slice(&numbers.as_slice()[..row.length]);
        }
    }));
}

#[inline(always)]
fn numbers<S: Simd>(simd: S, scheme: Autotile, row: RowNeighbours) -> u8x64<S> {
    let RowNeighbours { own, sides, corners, .. } = row;
    let index = match scheme {
        Autotile::DualGrid => return from_bits(simd, [sides[0], own, sides[3], corners[3]]),
        Autotile::Sides => from_bits(simd, sides),
        Autotile::Blob => {
            // A corner counts if both its sides do. Read as binary digits, the corners that count
            // give the place among the blobs with these sides.
            let mut place = u8x64::splat(simd, 0);
            for corner in (0..4).rev() {
                let counts = sides[corner] & sides[(corner + 1) % 4];
                place += (place & bytes_of(simd, counts, !0))
                    + bytes_of(simd, counts & corners[corner], 1);
            }
            u8x64::from_slice(simd, &FIRST_BLOBS).swizzle_dyn_within_blocks(from_bits(simd, sides))
                + place
        }
    };
    index | bytes_of(simd, !own, NOT_IN_LAYER)
}

#[inline(always)]
fn from_bits<S: Simd>(simd: S, bits: [u64; 4]) -> u8x64<S> {
    bytes_of(simd, bits[0], 1)
        | bytes_of(simd, bits[1], 2)
        | bytes_of(simd, bits[2], 4)
        | bytes_of(simd, bits[3], 8)
}
