//! Fields of view and lines of sight.

use crate::ffi::pointers::{input, output, output_slice};
use crate::ffi::status::{EvdStatus, guard};
use crate::ffi::types::EvdPoint;
use crate::ffi::world::EvdWorld;
use crate::nav;

/// The farthest that anything sees, in tiles along each axis.
pub const EVD_MAX_SIGHT: u32 = 1024;

const _: () = assert!(EVD_MAX_SIGHT == nav::MAX_SIGHT);

/// Writes a byte for each tile of the square centred on `eye` whose side is 2 x radius + 1: 1 if the
/// eye sees the tile and its centre is at most `radius` away, or else 0. `visible` needs side x side
/// elements. Opaque tiles are seen, and hide what lies behind. A sees B exactly when B sees A.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_field_of_view(
    world: EvdWorld,
    level: i32,
    eye: *const EvdPoint,
    radius: u32,
    visible: *mut u8,
    capacity: u32,
) -> EvdStatus {
    guard(|| {
        let eye = unsafe { input(eye, "eye") }?.into();
        let needed = nav::field_of_view_area(eye, radius)?.area();
        let visible = unsafe { output_slice(visible, capacity, needed, "visible") }?;
        world.get()?.field_of_view(level, eye, radius, visible)
    })
}

/// Sets `visible` to 1 if the two tiles see each other, or else to 0. It agrees with
/// evd_world_field_of_view. They may be at most EVD_MAX_SIGHT apart along each axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_line_of_sight(
    world: EvdWorld,
    level: i32,
    from: *const EvdPoint,
    to: *const EvdPoint,
    visible: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (from, to) = unsafe { (input(from, "from")?, input(to, "to")?) };
        let visible = unsafe { output(visible, "visible") }?;
        visible.write(world.get()?.line_of_sight(level, from.into(), to.into())?.into());
        Ok(())
    })
}
