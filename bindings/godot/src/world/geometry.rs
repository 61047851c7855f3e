//! Autotile indices, colliders and kit instances.

use everdelve::ffi::{EVD_PIECE_ALL, EvdInstance};
use everdelve::geometry::{Autotile, Ends, Layer, Piece};
use everdelve::{Rect, Tile, World};
use godot::prelude::*;

use super::{EverdelveWorld, world};
use crate::convert::rect;
use crate::failure::{Failure, Result, answer};
use crate::packed::{pairs, per_tile, zeroed};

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
    #[func(gd_self)]
    fn read_autotiles(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        layer: i64,
        scheme: i64,
    ) -> PackedByteArray {
        answer(|| {
            let (level, layer, scheme) = (int!(level), to_layer(layer)?, pick!(scheme, SCHEMES));
            per_tile(rect(area), |area, indices| {
                world(&this).read_autotiles(level, area, layer, scheme, indices)
            })
        })
    }

    /// A number below `variant_count` for each tile, to pick among pictures that mean the same.
    #[func(gd_self)]
    fn read_variants(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        salt: i64,
        variant_count: i64,
    ) -> PackedByteArray {
        answer(|| {
            let (level, salt, count) = (int!(level), int!(salt), int!(variant_count));
            per_tile(rect(area), |area, out| {
                world(&this).read_variants(level, area, salt, count, out)
            })
        })
    }

    /// Covers a layer's tiles with merged rectangles, four values each: x, y, width and height.
    #[func(gd_self)]
    fn read_rectangles(this: Gd<Self>, level: i64, area: Rect2i, layer: i64) -> PackedInt32Array {
        answer(|| {
            let mut found = Vec::with_capacity(256);
            world(&this).rectangles(int!(level), rect(area), to_layer(layer)?, |it| {
                found.push([it.x, it.y, it.width, it.height]);
            })?;
            Ok(found.as_flattened().into())
        })
    }

    /// Traces the edges of a layer's tiles. `ends` is one of `Everdelve.OUTLINES_*`.
    ///
    /// - `corners` (PackedInt32Array): x, y pairs.
    /// - `outlines` (PackedInt32Array): three values for each: its first corner, its number of
    ///   corners, and 1 if it is closed.
    #[func(gd_self)]
    fn read_outlines(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        layer: i64,
        ends: i64,
    ) -> VarDictionary {
        answer(|| {
            let (mut outlines, mut corners) = (Vec::with_capacity(64), Vec::with_capacity(1024));
            let ends = pick!(ends, [Ends::Open, Ends::Closed]);
            world(&this).outlines(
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

    /// Lists the 3D kit pieces in an area, for a combination of `Everdelve.PIECE_*`, in arrays with
    /// an entry for each.
    ///
    /// - `tiles` (PackedInt32Array): x, y pairs.
    /// - `pieces` (PackedByteArray): one of `Everdelve.PIECE_*`.
    /// - `turns` (PackedByteArray): its clockwise quarter turns.
    /// - `kinds` (PackedByteArray): the kind of the tile that it shows.
    /// - `widths` (PackedInt32Array): a door's width in tiles, and else 1.
    /// - `rooms` (PackedInt64Array): the id of its room, or 0.
    #[func(gd_self)]
    fn read_instances(this: Gd<Self>, level: i64, area: Rect2i, pieces: i64) -> VarDictionary {
        answer(|| {
            if !(0..=EVD_PIECE_ALL.into()).contains(&pieces) {
                return Err(Failure::argument(format!(
                    "`pieces` is {pieces}, but must be a combination of Everdelve.PIECE_*"
                )));
            }
            let mut wanted = Piece::ALL.to_vec();
            wanted.retain(|&piece| pieces >> piece as u32 & 1 == 1);
            let (world, level, area) = (world(&this), int!(level), rect(area));
            // Two passes, to count and then to fill, are faster than growing six arrays. An edit
            // between them changes the count, and both are repeated.
            loop {
                let mut count = 0;
                world.instances(level, area, &wanted, |_| count += 1)?;
                if let Some(columns) = instance_columns(&world, level, area, &wanted, count)? {
                    return Ok(columns);
                }
            }
        })
    }
}

/// The instances as packed arrays, or `None` if there are not exactly `count`.
fn instance_columns(
    world: &World,
    level: i32,
    area: Rect,
    wanted: &[Piece],
    count: usize,
) -> Result<Option<VarDictionary>> {
    let (mut tiles, mut widths, mut rooms) = (zeroed(2 * count), zeroed(count), zeroed(count));
    let [mut pieces, mut turns, mut kinds] = [count; 3].map(zeroed::<u8>);
    let mut rows = (tiles.as_mut_slice().as_chunks_mut().0.iter_mut())
        .zip(widths.as_mut_slice().iter_mut().zip(rooms.as_mut_slice()))
        .zip(pieces.as_mut_slice().iter_mut().zip(turns.as_mut_slice()).zip(kinds.as_mut_slice()));
    let mut found = 0;
    world.instances(
        level,
        area,
        wanted,
        #[inline(always)]
        |it| {
            found += 1;
            if let Some(((tile, (width, room)), ((piece, turn), kind))) = rows.next() {
                let it = EvdInstance::from(it);
                (*tile, *width, *room) = ([it.tile.x, it.tile.y], it.width as i32, it.room);
                (*piece, *turn, *kind) = (it.piece as u8, it.turns, it.kind);
            }
        },
    )?;
    Ok((found == count).then(|| {
        record!(tiles: tiles, pieces: pieces, turns: turns, kinds: kinds, widths: widths, rooms: rooms)
    }))
}
