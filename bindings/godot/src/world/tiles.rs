//! Reading and changing tiles.

use everdelve::{ChunkPos, Tile};
use godot::{global::Error, prelude::*};

use super::EverdelveWorld;
use crate::convert::{chunk_pos, per_tile, point, rect, zeroed};
use crate::failure::{answer, status};

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Generates a chunk ahead of need, so that reading it later is only a copy.
    #[func]
    fn generate_chunk(&self, level: i64, chunk: Vector2i) -> Error {
        status(|| Ok(self.world.generate_chunk(int!(level), chunk_pos(chunk))?))
    }

    /// The kinds of a chunk's tiles, row by row.
    #[func]
    fn read_chunk(&self, level: i64, chunk: Vector2i) -> PackedByteArray {
        answer(|| {
            let mut tiles = zeroed(self.world.chunk_size().pow(2) as usize);
            self.world.read_chunk(int!(level), chunk_pos(chunk), tiles.as_mut_slice())?;
            Ok(tiles)
        })
    }

    /// The kinds of an area's tiles, row by row.
    #[func]
    fn read_tiles(&self, level: i64, area: Rect2i) -> PackedByteArray {
        answer(|| {
            let level = int!(level);
            per_tile(rect(area), |area, tiles| self.world.read_tiles(level, area, tiles))
        })
    }

    /// The kind of one tile.
    #[func]
    fn get_tile(&self, level: i64, tile: Vector2i) -> u8 {
        answer(|| Ok(self.world.tile(int!(level), point(tile))?.0))
    }

    /// The chunk that holds a tile.
    #[func]
    fn get_chunk_at(&self, tile: Vector2i) -> Vector2i {
        answer(|| {
            let ChunkPos { x, y } = self.world.chunk_of(point(tile))?;
            Ok(Vector2i { x, y })
        })
    }

    /// Numbers an area's 4-connected walkable regions from 1. `regions` has a number for each
    /// tile, with 0 where it is not walkable, and `count` is the highest.
    #[func]
    fn read_regions(&self, level: i64, area: Rect2i) -> VarDictionary {
        answer(|| {
            let (level, mut count) = (int!(level), 0);
            let regions: PackedInt32Array = per_tile(rect(area), |area, regions| {
                count = self.world.read_regions(level, area, bytemuck::cast_slice_mut(regions))?;
                Ok(())
            })?;
            Ok(record!(regions: regions, count: count))
        })
    }

    /// 32 random bits that depend only on the seed, the level, the tile and `salt`.
    #[func]
    fn get_tile_random(&self, level: i64, tile: Vector2i, #[opt(default = 0)] salt: i64) -> u32 {
        answer(|| Ok(self.world.tile_random(int!(level), point(tile), int!(salt))?))
    }

    /// The CRC-32 of the bytes that `read_tiles` gives.
    #[func]
    fn get_checksum(&self, level: i64, area: Rect2i) -> u32 {
        answer(|| Ok(self.world.checksum(int!(level), rect(area))?))
    }

    /// Changes one tile. Rooms and objects stay as they are.
    #[func]
    fn set_tile(&self, level: i64, tile: Vector2i, kind: i64) -> Error {
        status(|| Ok(self.world.set_tile(int!(level), point(tile), Tile(int!(kind)))?))
    }

    /// Gives every tile of an area one kind.
    #[func]
    fn fill_tiles(&self, level: i64, area: Rect2i, kind: i64) -> Error {
        status(|| Ok(self.world.fill_tiles(int!(level), rect(area), Tile(int!(kind)))?))
    }

    /// Replaces an area's tiles, given row by row.
    #[func]
    fn write_tiles(&self, level: i64, area: Rect2i, tiles: PackedByteArray) -> Error {
        status(|| Ok(self.world.write_tiles(int!(level), rect(area), tiles.as_slice())?))
    }
}
