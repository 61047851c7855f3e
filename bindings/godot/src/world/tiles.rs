//! Reading and changing tiles.

use everdelve::{ChunkPos, Tile};
use godot::{global::Error, prelude::*};

use super::{EverdelveWorld, world};
use crate::convert::{chunk_pos, point, rect};
use crate::failure::{answer, status};
use crate::packed::{per_tile, zeroed};

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Generates a chunk ahead of need, so that reading it later is only a copy.
    #[func(gd_self)]
    fn generate_chunk(this: Gd<Self>, level: i64, chunk: Vector2i) -> Error {
        status(|| Ok(world(&this).generate_chunk(int!(level), chunk_pos(chunk))?))
    }

    /// The kinds of a chunk's tiles, row by row.
    #[func(gd_self)]
    fn read_chunk(this: Gd<Self>, level: i64, chunk: Vector2i) -> PackedByteArray {
        answer(|| {
            let mut tiles = zeroed(world(&this).chunk_size().pow(2) as usize);
            world(&this).read_chunk(int!(level), chunk_pos(chunk), tiles.as_mut_slice())?;
            Ok(tiles)
        })
    }

    /// The kinds of an area's tiles, row by row.
    #[func(gd_self)]
    fn read_tiles(this: Gd<Self>, level: i64, area: Rect2i) -> PackedByteArray {
        answer(|| {
            let level = int!(level);
            per_tile(rect(area), |area, tiles| world(&this).read_tiles(level, area, tiles))
        })
    }

    /// The kind of one tile.
    #[func(gd_self)]
    fn get_tile(this: Gd<Self>, level: i64, tile: Vector2i) -> u8 {
        answer(|| Ok(world(&this).tile(int!(level), point(tile))?.0))
    }

    /// The chunk that holds a tile.
    #[func(gd_self)]
    fn get_chunk_at(this: Gd<Self>, tile: Vector2i) -> Vector2i {
        answer(|| {
            let ChunkPos { x, y } = world(&this).chunk_at(point(tile))?;
            Ok(Vector2i { x, y })
        })
    }

    /// Numbers an area's 4-connected walkable regions from 1.
    ///
    /// - `regions` (PackedInt32Array): a number for each tile, with 0 where it is not walkable.
    /// - `count` (int): the highest number.
    #[func(gd_self)]
    fn read_regions(this: Gd<Self>, level: i64, area: Rect2i) -> VarDictionary {
        answer(|| {
            let (level, mut count) = (int!(level), 0);
            let regions: PackedInt32Array = per_tile(rect(area), |area, regions| {
                count =
                    world(&this).read_regions(level, area, bytemuck::cast_slice_mut(regions))?;
                Ok(())
            })?;
            Ok(record!(regions: regions, count: count))
        })
    }

    /// 32 random bits that depend only on the seed, the level, the tile and `salt`.
    #[func(gd_self)]
    fn get_tile_random(
        this: Gd<Self>,
        level: i64,
        tile: Vector2i,
        #[opt(default = 0)] salt: i64,
    ) -> u32 {
        answer(|| Ok(world(&this).tile_random(int!(level), point(tile), int!(salt))?))
    }

    /// The CRC-32 of the bytes that `read_tiles` gives.
    #[func(gd_self)]
    fn get_checksum(this: Gd<Self>, level: i64, area: Rect2i) -> u32 {
        answer(|| Ok(world(&this).checksum(int!(level), rect(area))?))
    }

    /// Changes one tile. Rooms and objects stay as they are.
    #[func(gd_self)]
    fn set_tile(this: Gd<Self>, level: i64, tile: Vector2i, kind: i64) -> Error {
        status(|| Ok(world(&this).set_tile(int!(level), point(tile), Tile(int!(kind)))?))
    }

    /// Gives every tile of an area one kind.
    #[func(gd_self)]
    fn fill_tiles(this: Gd<Self>, level: i64, area: Rect2i, kind: i64) -> Error {
        status(|| Ok(world(&this).fill_tiles(int!(level), rect(area), Tile(int!(kind)))?))
    }

    /// Replaces an area's tiles, given row by row.
    #[func(gd_self)]
    fn write_tiles(this: Gd<Self>, level: i64, area: Rect2i, tiles: PackedByteArray) -> Error {
        status(|| Ok(world(&this).write_tiles(int!(level), rect(area), tiles.as_slice())?))
    }
}
