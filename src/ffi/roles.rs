//! Roles, templates and links. They describe the level as it was generated.

use super::pointers::{OutputList, c_char, fixed_text, input_area, output, text};
use super::rooms::EvdRoom;
use super::status::{EvdStatus, guard};
use super::types::EvdRect;
use super::world::EvdWorld;
use crate::{Link, Placement, RoomInfo};

/// A room, with what it is. Each text ends with a zero byte.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EvdRoomInfo {
    /// The room.
    pub room: EvdRoom,
    /// `start` or `exit` if it was generated with stairs, or else `room` or a role of the config's.
    pub role: [c_char; 64],
    /// The name of its template, or empty.
    pub template_name: [c_char; 64],
    /// Its name in its plan, which the rooms of a chain share, or empty.
    pub name: [c_char; 64],
    /// The name of that plan, or empty.
    pub plan: [c_char; 64],
}

/// A template that stands on a level. Its picture is mirrored from left to right first, and then turned.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EvdPlacement {
    /// The id of the room that it is, or 0 for a corridor.
    pub room: i64,
    /// Bit n is set if its socket number n is a door. Sockets count in the picture's reading order.
    pub used_sockets: u64,
    /// The tiles that the picture covers.
    pub bounds: EvdRect,
    /// Clockwise quarter turns, from 0 to 3.
    pub turn: u32,
    /// 1 if it is mirrored, else 0.
    pub mirrored: u32,
    /// The template's name, which ends with a zero byte.
    pub template_name: [c_char; 64],
}

/// A way that was laid between two rooms. Corridors that cross may join others too.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdLink {
    /// Positive, and unique within the level.
    pub id: i64,
    /// The id of one room.
    pub from: i64,
    /// The id of the other.
    pub to: i64,
}

impl From<Link> for EvdLink {
    fn from(Link { id, rooms: [from, to], .. }: Link) -> Self {
        Self { id, from, to }
    }
}

/// Gives the room with id `room`, its role, its template and its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_room_info(
    world: EvdWorld,
    level: i32,
    room: i64,
    info: *mut EvdRoomInfo,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { output(info, "info") }?;
        let RoomInfo { room, role, template, name, plan } = world.get()?.room_info(level, room)?;
        out.write(EvdRoomInfo {
            room: room.into(),
            role: fixed_text(&role),
            template_name: fixed_text(&template.unwrap_or_default()),
            name: fixed_text(&name.unwrap_or_default()),
            plan: fixed_text(&plan.unwrap_or_default()),
        });
        Ok(())
    })
}

/// Lists a byte for each tile of a room's `bounds`, row by row: 1 if the tile is its own, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_room_tiles(
    world: EvdWorld,
    level: i32,
    room: i64,
    mask: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(mask, capacity, count, "mask") }?;
        out.write(world.get()?.room_tiles(level, room)?.into_iter())
    })
}

/// Lists the rooms of a role whose floor overlaps an area. A role that the config does not name is
/// an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_rooms_with_role(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    role: *const c_char,
    rooms: *mut EvdRoom,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (area, role) = unsafe { (input_area(area)?, text(role, "role")?) };
        let out = unsafe { OutputList::new(rooms, capacity, count, "rooms") }?;
        out.write(world.get()?.rooms_with_role(level, area, role)?.into_iter())
    })
}

/// Lists the templates whose pictures overlap an area, in order of room, so that a host can put its
/// own prefab on each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_placements(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    placements: *mut EvdPlacement,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (area, world) = (unsafe { input_area(area) }?, world.get()?);
        let out = unsafe { OutputList::new(placements, capacity, count, "placements") }?;
        let placements = world.placements(level, area)?;
        let config = world.level_config(level)?;
        let templates = config.templates()?;
        let describe = |Placement { room, template, pose, used_sockets }| EvdPlacement {
            room,
            used_sockets,
            bounds: pose.bounds.into(),
            turn: pose.turn,
            mirrored: pose.is_mirrored.into(),
            template_name: fixed_text(&templates[template as usize].name),
        };
        out.write(placements.into_iter().map(describe))
    })
}

/// Reads the game's own `text` of the template called `name`. `count` gets its length in bytes, and
/// `buffer` needs one more for the zero. An unknown name is EVD_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_template_text(
    world: EvdWorld,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (name, out) =
            unsafe { (text(name, "name")?, OutputList::new(buffer, capacity, count, "buffer")?) };
        out.write_text(&world.get()?.template_text(name)?)
    })
}

/// Lists the links of the rooms whose `bounds` overlap an area, each once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_links(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    links: *mut EvdLink,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (area, out) =
            unsafe { (input_area(area)?, OutputList::new(links, capacity, count, "links")?) };
        out.write(world.get()?.links(level, area)?.into_iter())
    })
}
