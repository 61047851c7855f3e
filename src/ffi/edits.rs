//! Changing tiles. Edits survive eviction and go into saves.

use super::pointers::{input_area, input_slice};
use super::status::{EvdStatus, guard};
use super::types::EvdRect;
use super::world::EvdWorld;
use crate::{Point, Tile};

/// Changes one tile. It is an error if the kind is EVD_TILE_VOID or undeclared, or if the tile lies
/// outside a bounded level. Rooms and objects stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn evd_world_set_tile(
    world: EvdWorld,
    level: i32,
    x: i32,
    y: i32,
    tile: u8,
) -> EvdStatus {
    guard(|| world.get()?.set_tile(level, Point::new(x, y), Tile(tile)))
}

/// Gives every tile of an area one kind. The errors are those of evd_world_set_tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_fill_tiles(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    tile: u8,
) -> EvdStatus {
    guard(|| world.get()?.fill_tiles(level, unsafe { input_area(area) }?, Tile(tile)))
}

/// Replaces the tiles of an area, all at once as other threads see it. `count` must be
/// `width * height`. The errors are those of evd_world_set_tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_write_tiles(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    tiles: *const u8,
    count: u32,
) -> EvdStatus {
    guard(|| {
        let (area, tiles) = unsafe { (input_area(area)?, input_slice(tiles, count, "tiles")?) };
        world.get()?.write_tiles(level, area, tiles)
    })
}
