//! Autotile indices, colliders and kit instances.

use everdelve::Tile;
use everdelve::ffi::{EVD_PIECE_ALL, EvdInstance};
use everdelve::geometry::{Autotile, Ends, Layer, Piece};
use godot::prelude::*;

use super::EverdelveWorld;
use crate::convert::{pairs, per_tile, rect, zeroed};
use crate::failure::{Failure, Result, answer};

pub const SCHEMES: [Autotile; 3] = [Autotile::Sides, Autotile::Blob, Autotile::DualGrid];

pub fn to_layer(layer: i64) -> Result<Layer> {
    const GROUPS: [Layer; 4] = [Layer::Walls, Layer::Floors, Layer::Blocked, Layer::Opaque];
    match layer {
        0..256 => Ok(Layer::Kind(Tile(layer as u8))),
        256..260 => Ok(GROUPS[layer as usize - 256]),
        _ => Err(Failure::argument(format!(
            "`layer` is {layer}, but must be a tile kind or one of Everdelve.LAYER_*"
        ))),
    }
}

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Each tile's picture in a tileset. `layer` is a tile kind or one of `Everdelve.LAYER_*`, and
    /// `scheme` is one of `Everdelve.AUTOTILE_*`.
    #[func]
    fn read_autotiles(&self, level: i64, area: Rect2i, layer: i64, scheme: i64) -> PackedByteArray {
        answer(|| {
            let (level, layer, scheme) = (int!(level), to_layer(layer)?, pick!(scheme, SCHEMES));
            per_tile(rect(area), |area, indices| {
                self.world.read_autotiles(level, area, layer, scheme, indices)
            })
        })
    }

    /// A number below `count` for each tile, to pick among pictures that mean the same.
    #[func]
    fn read_variants(&self, level: i64, area: Rect2i, salt: i64, count: i64) -> PackedByteArray {
        answer(|| {
            let (level, salt, count) = (int!(level), int!(salt), int!(count));
            per_tile(rect(area), |area, out| {
                self.world.read_variants(level, area, salt, count, out)
            })
        })
    }

    /// Covers a layer's tiles with merged rectangles, four values each: x, y, width and height.
    #[func]
    fn read_rectangles(&self, level: i64, area: Rect2i, layer: i64) -> PackedInt32Array {
        answer(|| {
            let mut found = Vec::with_capacity(256);
            self.world.rectangles(int!(level), rect(area), to_layer(layer)?, |it| {
                found.push([it.x, it.y, it.width, it.height]);
            })?;
            Ok(found.as_flattened().into())
        })
    }

    /// Traces the edges of a layer's tiles. `ends` is one of `Everdelve.OUTLINES_*`. Gives `corners`
    /// as x, y pairs, and `outlines` with three values each: its first corner, its number of
    /// corners, and 1 if it is closed.
    #[func]
    fn read_outlines(&self, level: i64, area: Rect2i, layer: i64, ends: i64) -> VarDictionary {
        answer(|| {
            let (mut outlines, mut corners) = (Vec::with_capacity(64), Vec::with_capacity(1024));
            let ends = pick!(ends, [Ends::Open, Ends::Closed]);
            self.world.outlines(
                int!(level),
                rect(area),
                to_layer(layer)?,
                ends,
                |points, closed| {
                    outlines.push([corners.len() as i32, points.len() as i32, closed.into()]);
                    corners.extend_from_slice(points);
                },
            )?;
            let outlines = PackedInt32Array::from(outlines.as_flattened());
            Ok(record!(outlines: outlines, corners: pairs(&corners)))
        })
    }

    /// Lists the 3D kit pieces in an area, for a combination of `Everdelve.PIECE_*`. Gives packed
    /// arrays with an entry for each: `tiles` (x, y pairs), `pieces`, `turns`, `kinds`, `widths`
    /// and `rooms`.
    #[func]
    fn read_instances(&self, level: i64, area: Rect2i, pieces: i64) -> VarDictionary {
        answer(|| {
            if !(0..=EVD_PIECE_ALL.into()).contains(&pieces) {
                return Err(Failure::argument(format!(
                    "`pieces` is {pieces}, but must be a combination of Everdelve.PIECE_*"
                )));
            }
            let mut wanted = Piece::ALL.to_vec();
            wanted.retain(|&piece| pieces >> piece as u32 & 1 == 1);
            let mut found = Vec::new();
            self.world.instances(int!(level), rect(area), &wanted, |it| found.push(it.into()))?;
            Ok(record!(
                tiles: columns(&found, |it| [it.tile.x, it.tile.y]),
                pieces: columns(&found, |it| [it.piece as u8]),
                turns: columns(&found, |it| [it.turns]),
                kinds: columns(&found, |it| [it.kind]),
                widths: columns(&found, |it| [it.width as i32]),
                rooms: columns(&found, |it| [it.room])
            ))
        })
    }
}

/// `N` values of each instance, packed.
fn columns<T: godot::meta::PackedElement, const N: usize>(
    instances: &[EvdInstance],
    values: impl Fn(&EvdInstance) -> [T; N],
) -> PackedArray<T> {
    let mut packed = zeroed(instances.len() * N);
    for (row, instance) in packed.as_mut_slice().as_chunks_mut().0.iter_mut().zip(instances) {
        *row = values(instance);
    }
    packed
}
