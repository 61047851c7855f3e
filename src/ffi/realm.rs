//! Biomes and landmarks, and the searches that a compass or a quest marker needs.

use super::objects::EvdObject;
use super::pointers::{
    OutputList, c_char, fixed_text, initialise, input_area, optional_text, output, output_slice,
    text,
};
use super::status::{EvdStatus, guard, guard_outcome, write_optional};
use super::types::{EvdPoint, EvdRect};
use super::world::EvdWorld;
use crate::{Biome, Landmark, ObjectKind, Point};

/// A row of the config's `biomes`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvdBiomeKind {
    /// The byte that stands for it: its row, from 1. 0 stands for no biome.
    pub biome: u32,
    /// The tile kind of its cave floor.
    pub floor: u32,
    /// The tile kind of its rock.
    pub wall: u32,
    /// Its name, ended by a zero byte.
    pub name: [c_char; 64],
}

impl From<Biome> for EvdBiomeKind {
    fn from(Biome { number, name, floor, wall }: Biome) -> Self {
        Self {
            biome: number.into(),
            floor: floor.0.into(),
            wall: wall.0.into(),
            name: fixed_text(&name),
        }
    }
}

/// A template or a whole plan that stands in an endless level.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvdLandmark {
    /// Positive, and unique within the level.
    pub id: i64,
    /// Its box. It stands in the middle, and no other landmark, room or stairs lie within.
    pub bounds: EvdRect,
    /// The name of its row of `landmarks`, ended by a zero byte.
    pub name: [c_char; 64],
}

impl Default for EvdLandmark {
    fn default() -> Self {
        Self { id: 0, bounds: EvdRect::default(), name: [0; 64] }
    }
}

impl From<Landmark> for EvdLandmark {
    fn from(Landmark { id, name, bounds }: Landmark) -> Self {
        Self { id, bounds: bounds.into(), name: fixed_text(&name) }
    }
}

/// Lists the biomes in the config of an endless level, in order of number: at most 64. A bounded level has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_biome_kinds(
    world: EvdWorld,
    level: i32,
    kinds: *mut EvdBiomeKind,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(kinds, capacity, count, "kinds") }?;
        out.write(world.get()?.biome_kinds(level)?.into_iter())
    })
}

/// Reads the number of the biome at one tile, or 0 if the level has none. It generates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_biome(
    world: EvdWorld,
    level: i32,
    x: i32,
    y: i32,
    biome: *mut u8,
) -> EvdStatus {
    guard(|| {
        unsafe { output(biome, "biome") }?.write(world.get()?.biome(level, Point::new(x, y))?);
        Ok(())
    })
}

/// Reads the same for each tile of an area. `biomes` needs `width * height` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_biomes(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    biomes: *mut u8,
    capacity: u32,
) -> EvdStatus {
    guard(|| {
        let (area, world) = (unsafe { input_area(area) }?.checked()?, world.get()?);
        let biomes = unsafe { output_slice(biomes, capacity, area.area(), "biomes") }?;
        world.read_biomes(level, area, initialise(biomes))
    })
}

/// Lists the landmarks whose boxes overlap an area. It generates nothing. Their rooms, links, locks and
/// objects answer the same calls as any others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_landmarks(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    landmarks: *mut EvdLandmark,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (area, out) = unsafe {
            (input_area(area)?, OutputList::new(landmarks, capacity, count, "landmarks")?)
        };
        out.write(world.get()?.landmarks(level, area)?.into_iter())
    })
}

/// Gives the tile just outside the gate of the landmark with id `landmark`, which is laid out if need be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_landmark_gate(
    world: EvdWorld,
    level: i32,
    landmark: i64,
    gate: *mut EvdPoint,
) -> EvdStatus {
    guard(|| {
        unsafe { output(gate, "gate") }?.write(world.get()?.landmark_gate(level, landmark)?.into());
        Ok(())
    })
}

/// Finds the landmark whose box has its middle nearest to a tile, as the crow flies, among those called `name`,
/// or among all if that is NULL. It generates nothing. A name that no row has is EVD_ERROR_NOT_FOUND.
/// Outcome: EVD_NONE, with `landmark` zeroed, if there is none within 200 cells of its grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_nearest_landmark(
    world: EvdWorld,
    level: i32,
    x: i32,
    y: i32,
    name: *const c_char,
    landmark: *mut EvdLandmark,
) -> EvdStatus {
    guard_outcome(|| {
        let (name, out) = unsafe { (optional_text(name, "name")?, output(landmark, "landmark")?) };
        Ok(write_optional(out, world.get()?.nearest_landmark(level, Point::new(x, y), name)?))
    })
}

/// Finds the nearest tile of the biome called `name`, which may be wall. It generates nothing. A name that no
/// row has is EVD_ERROR_NOT_FOUND. Outcome: EVD_NONE, with `tile` zeroed, if there is none within 100 times
/// `biome_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_nearest_biome(
    world: EvdWorld,
    level: i32,
    x: i32,
    y: i32,
    name: *const c_char,
    tile: *mut EvdPoint,
) -> EvdStatus {
    guard_outcome(|| {
        let (name, out) = unsafe { (text(name, "name")?, output(tile, "tile")?) };
        Ok(write_optional(out, world.get()?.nearest_biome(level, Point::new(x, y), name)?))
    })
}

/// Finds the nearest stairs as they are now. `kind` is EVD_OBJECT_ENTRANCE or EVD_OBJECT_EXIT. It generates
/// only the chunks of those that it compares. Outcome: EVD_NONE, with `stairs` zeroed, if there are none
/// within 200 chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_nearest_stairs(
    world: EvdWorld,
    level: i32,
    x: i32,
    y: i32,
    kind: u32,
    stairs: *mut EvdObject,
) -> EvdStatus {
    guard_outcome(|| {
        let out = unsafe { output(stairs, "stairs") }?;
        Ok(write_optional(
            out,
            world.get()?.nearest_stairs(level, Point::new(x, y), ObjectKind(kind))?,
        ))
    })
}
