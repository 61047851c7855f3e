//! Locks, keys, secret doors and shortcuts. Opening or shutting one is an ordinary edit of tiles.

use super::pointers::{OutputList, c_char, fixed_text, input, input_area, input_slice, output};
use super::status::{EvdStatus, guard};
use super::types::{EvdPoint, EvdRect};
use super::world::EvdWorld;
use crate::{LockInfo, PlayMove};

/// Lock: a key opens it, and is kept.
pub const EVD_LOCK_KEY: u32 = 0;
/// Lock: a key opens it, and is spent.
pub const EVD_LOCK_CONSUMED_KEY: u32 = 1;
/// Lock: it looks like wall until it is found.
pub const EVD_LOCK_SECRET: u32 = 2;
/// Lock: it opens from one side only.
pub const EVD_LOCK_SHORTCUT: u32 = 3;

/// A locked door, a secret door or a shortcut.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EvdLock {
    /// Positive, and unique within the level.
    pub id: i64,
    /// The id of the room whose wall it is in.
    pub room: i64,
    /// The tiles of its door.
    pub door: EvdRect,
    /// EVD_LOCK_KEY and so on.
    pub kind: u32,
    /// The side of its room that it is on: EVD_NORTH and so on. A shortcut opens from outside the room.
    pub side: u32,
    /// 1 if any tile of its door is walkable now, else 0.
    pub open: u32,
    /// The number of objects that were generated as its keys.
    pub key_count: u32,
    /// The name that its keys have too, ended by a zero byte. It is empty if no key opens it.
    pub name: [c_char; 64],
}

impl From<LockInfo> for EvdLock {
    fn from(LockInfo { id, name, kind, door, room, side, is_open, keys }: LockInfo) -> Self {
        Self {
            id,
            room,
            door: door.into(),
            kind: kind as u32,
            side: side as u32,
            open: is_open.into(),
            key_count: keys.len() as u32,
            name: fixed_text(&name),
        }
    }
}

/// Lists the locks whose doors overlap an area, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_locks(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    locks: *mut EvdLock,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (area, out) =
            unsafe { (input_area(area)?, OutputList::new(locks, capacity, count, "locks")?) };
        out.write(world.get()?.locks(level, area)?.into_iter())
    })
}

/// Lists the ids of the objects that were generated as keys to a lock, even those that have been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_lock_keys(
    world: EvdWorld,
    level: i32,
    lock: i64,
    keys: *mut i64,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(keys, capacity, count, "keys") }?;
        out.write(world.get()?.lock(level, lock)?.keys.into_iter())
    })
}

/// Reads the name of the lock that an object was generated as a key to. It is empty for any other id.
/// `count` gets its length in bytes, and `buffer` needs one more for the zero: 64 are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_key_name(
    world: EvdWorld,
    level: i32,
    object: i64,
    buffer: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { OutputList::new(buffer, capacity, count, "buffer") }?;
        out.write_text(&world.get()?.key_name(level, object)?.unwrap_or_default())
    })
}

/// Opens a lock, or with an `open` of 0, shuts it again. It asks for no key: that rule is the game's.
#[unsafe(no_mangle)]
pub extern "C" fn evd_world_set_lock_open(
    world: EvdWorld,
    level: i32,
    lock: i64,
    open: u32,
) -> EvdStatus {
    guard(|| world.get()?.set_lock_open(level, lock, open != 0))
}

/// With an `open` of 0, shuts all of a room's doors for a fight, as EVD_TILE_LOCKED_DOOR. Otherwise it
/// gives each the kind that it had before, so that a lock which was shut stays shut.
#[unsafe(no_mangle)]
pub extern "C" fn evd_world_set_room_open(
    world: EvdWorld,
    level: i32,
    room: i64,
    open: u32,
) -> EvdStatus {
    guard(|| world.get()?.set_room_open(level, room, open != 0))
}

/// Action: picks up a key.
pub const EVD_ACTION_TAKE_KEY: u32 = 0;
/// Action: opens a locked door, a secret door or a shortcut.
pub const EVD_ACTION_OPEN_LOCK: u32 = 1;
/// Action: leaves by the exit.
pub const EVD_ACTION_TAKE_EXIT: u32 = 2;

/// One move of an order of play.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdPlayMove {
    /// The id of the key, the lock or the stairs. It is 0 for an exit room that has no stairs.
    pub id: i64,
    /// Its tile, or the first tile of a lock's door.
    pub position: EvdPoint,
    /// EVD_ACTION_TAKE_KEY and so on.
    pub action: u32,
    /// Zero.
    pub reserved: u32,
}

impl From<PlayMove> for EvdPlayMove {
    fn from(PlayMove { action, id, position }: PlayMove) -> Self {
        Self { id, position: position.into(), action: action as u32, reserved: 0 }
    }
}

/// What evd_world_validate_locks found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdPlaythrough {
    /// 1 if all can be reached and nobody can be stranded, else 0.
    pub playable: u32,
    /// 1 if some order of play leaves no way to the exit, with no secret found or with all, else 0.
    pub can_strand: u32,
    /// The walkable tiles of the area that even the best order of play misses, and that are not sealed.
    pub cut_off_tiles: u32,
}

/// Plays an area's locks in every order, on the tiles as they are now. The player is at `start`, or if
/// that is NULL, at the level's own start. `held` has the ids of the keys in hand, where the id of a lock
/// stands for one key to it. It lists the moves that strand the player if any do, and else the best order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_validate_locks(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    start: *const EvdPoint,
    held: *const i64,
    held_count: u32,
    playthrough: *mut EvdPlaythrough,
    moves: *mut EvdPlayMove,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let (area, held) = unsafe { (input_area(area)?, input_slice(held, held_count, "held")?) };
        let start = (!start.is_null()).then(|| unsafe { input(start, "start") }).transpose()?;
        let (out, list) = unsafe {
            (output(playthrough, "playthrough")?, OutputList::new(moves, capacity, count, "moves")?)
        };
        let found = world.get()?.validate_locks(level, area, start.map(Into::into), held)?;
        out.write(EvdPlaythrough {
            playable: found.is_playable().into(),
            can_strand: found.can_strand.into(),
            cut_off_tiles: found.cut_off_tiles,
        });
        list.write(found.moves.into_iter())
    })
}
