//! The connectivity check.

use super::pointers::{input, output};
use super::status::{EvdStatus, guard};
use super::types::EvdRect;
use super::world::EvdWorld;

/// What evd_world_validate found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdValidation {
    /// 1 if both methods reached every room and portal, else 0.
    pub connected: u32,
    /// The rooms that overlap the area.
    pub rooms: u32,
    /// The portals that overlap the area, counted once for each of their two chunks.
    pub portals: u32,
    /// The rooms and portals that the flood fill did not reach.
    pub missed_by_flood: u32,
    /// The rooms and portals that A* did not reach.
    pub missed_by_path: u32,
    /// The walkable tiles of the area that the flood fill did not reach.
    pub cut_off_tiles: u32,
}

/// Checks with a flood fill and with A* that the rooms and portals in an area reach each other, as
/// the tiles are now. A way round may leave the area, so on an endless level 4 more chunks on each
/// side count towards EVD_MAX_AREA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_validate(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    validation: *mut EvdValidation,
) -> EvdStatus {
    guard(|| {
        let (area, out) = unsafe { (input(area, "area")?, output(validation, "validation")?) };
        let found = world.get()?.validate(level, area.into())?;
        out.write(EvdValidation {
            connected: found.is_connected().into(),
            rooms: found.rooms,
            portals: found.portals,
            missed_by_flood: found.missed_by_flood,
            missed_by_path: found.missed_by_path,
            cut_off_tiles: found.cut_off_tiles,
        });
        Ok(())
    })
}
