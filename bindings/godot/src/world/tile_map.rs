//! Autotiles in the form that fills a `TileMapLayer` in one call.

use everdelve::geometry::{Autotile, BLOB_MASKS};
use godot::prelude::*;

use super::geometry::{SCHEMES, to_layer};
use super::{EverdelveWorld, world};
use crate::convert::rect;
use crate::failure::{Failure, Result, answer};
use crate::packed::groups;

/// A cell's coordinates are 16-bit signed integers.
const MAX_SIDE: i32 = 1 << 15;

/// The first 16 bits of `tile_map_data`.
const FORMAT: u16 = 0;

#[godot_api(secondary)]
impl EverdelveWorld {
    /// A layer's tiles as a `TileMapLayer.tile_map_data`, whose cell 0, 0 is the area's corner.
    ///
    /// `pictures` has four values for each index of `scheme`: a source id, an atlas x and y, and an
    /// alternative. A source of -1 leaves the cell empty. Further such sets are variants, among
    /// which each tile picks as `read_variants` does with `salt`.
    #[func(gd_self)]
    fn read_tile_map_data(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        layer: i64,
        scheme: i64,
        pictures: PackedInt32Array,
        #[opt(default = 0)] salt: i64,
    ) -> PackedByteArray {
        answer(|| {
            let (level, scheme, area) =
                (int!(level), pick!(scheme, SCHEMES), rect(area).checked()?);
            if area.width.max(area.height) > MAX_SIDE {
                return Err(Failure::argument(format!("a layer's side is at most {MAX_SIDE}")));
            }
            let set = if scheme == Autotile::Blob { BLOB_MASKS.len() } else { 16 };
            let pictures = checked_pictures(&pictures, set)?;
            let (mut indices, mut variants) = (vec![0; area.area()], vec![0; area.area()]);
            world(&this).read_autotiles(level, area, to_layer(layer)?, scheme, &mut indices)?;
            if pictures.len() > set {
                let count = (pictures.len() / set) as u32;
                world(&this).read_variants(level, area, int!(salt), count, &mut variants)?;
            }

            let mut data = Vec::with_capacity(1 + 6 * area.area());
            data.push(FORMAT);
            let cells = area.relative_to(area.origin()).points();
            for ((cell, index), variant) in cells.zip(indices).zip(variants) {
                if usize::from(index) < set
                    && let [source @ (0..), x, y, alternative] =
                        pictures[usize::from(variant) * set + usize::from(index)]
                {
                    let values = [cell.x, cell.y, source, x, y, alternative];
                    data.extend(values.map(|value| (value as u16).to_le()));
                }
            }
            Ok(bytemuck::cast_slice::<u16, u8>(&data).into())
        })
    }
}

fn checked_pictures(values: &PackedInt32Array, set: usize) -> Result<&[[i32; 4]]> {
    let pictures = groups(values, "pictures")?;
    let count = pictures.len();
    if count == 0 || !count.is_multiple_of(set) {
        let message =
            format!("`pictures` has {count} pictures, but this scheme takes sets of {set}");
        return Err(Failure::argument(message));
    }
    match values.as_slice().iter().find(|value| !(-1..=u16::MAX.into()).contains(*value)) {
        Some(value) => {
            Err(Failure::argument(format!("`pictures` has {value}, which is out of range")))
        }
        None => Ok(pictures),
    }
}
