//! What the targets share: saves with a valid checksum, and the checks on a world that loads.

use everdelve::{Direction, ErrorKind, ObjectKind, Point, Rect, Tile, World};

pub const HEADER_BYTES: usize = 16;

/// Makes the length and the checksum of a save right, whatever else it holds.
pub fn reseal(save: &mut [u8]) {
    let length = save.len();
    if length >= HEADER_BYTES + 4 {
        save[12..16].copy_from_slice(&(length as u32).to_le_bytes());
        let checksum = crc32fast::hash(&save[..length - 4]);
        save[length - 4..].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// Bytes are either refused as a save, or give a world that can be played, saved and loaded again.
pub fn check(bytes: &[u8]) {
    let world = match World::load(bytes) {
        Ok(world) => world,
        Err(error) => {
            return assert!(matches!(error.kind(), ErrorKind::BadSave | ErrorKind::NewerSave));
        }
    };
    for saved in world.saved_levels().into_iter().take(3) {
        let area = saved.bounds.or(saved.first_changed).unwrap_or(Rect::new(0, 0, 8, 8));
        // An error is fine here: the config may ask for a next level that cannot be made.
        _ = play(&world, saved.level, area);
    }
    let save = world.save().unwrap();
    assert!(World::load(&save).unwrap().save().unwrap() == save);
}

fn play(world: &World, level: i32, area: Rect) -> everdelve::Result<()> {
    let corner = Rect { width: area.width.min(100), height: area.height.min(100), ..area };
    world.checksum(level, corner)?;
    world.set_tile(level, area.origin(), Tile::DOOR)?;
    world.add_object(level, ObjectKind::ITEM, area.origin(), Direction::East, b"x")?;
    if !world.is_endless() {
        world.cells(level)?.iter().for_each(|cell| _ = cell.piece());
        if area == corner {
            world.report(level, area)?;
            for room in world.rooms(level, area)? {
                world.doors(level, room.id)?;
                world.room_node(level, room.id)?;
                world.room_neighbours(level, room.id)?;
            }
        }
    }
    for object in world.objects(level, corner)?.into_iter().take(4) {
        _ = world.stairs_destination(level, object.id);
        world.move_object(level, object.id, Point::new(0, 0), Direction::West)?;
        world.remove_object(level, object.id)?;
    }
    Ok(())
}
