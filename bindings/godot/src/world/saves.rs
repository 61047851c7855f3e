//! Saves, and the memory that a world holds.

use everdelve::World;
use godot::classes::{Engine, FileAccess};
use godot::{global::Error, prelude::*};

use super::{EverdelveWorld, world};
use crate::convert::rect;
use crate::failure::{answer, status};

/// The operating system's name for a path that may start with `user://`.
fn native_path(path: &GString) -> String {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let mut settings = settings.expect("Godot always has project settings");
    settings.call("globalize_path", &[path.to_variant()]).to_string()
}

#[godot_api(secondary)]
impl EverdelveWorld {
    /// One consistent snapshot, as bytes that are the same on every platform.
    #[func(gd_self)]
    fn save(this: Gd<Self>) -> PackedByteArray {
        answer(|| Ok(world(&this).save()?.into()))
    }

    /// The world that `save` wrote, or null.
    #[func]
    fn load(bytes: PackedByteArray) -> Option<Gd<Self>> {
        answer(|| Ok(Self::wrap(World::load(bytes.as_slice())?)))
    }

    /// Saves to a file, such as `user://slot1.evd`. An interrupted save leaves the old file whole.
    #[func(gd_self)]
    fn save_file(this: Gd<Self>, path: GString) -> Error {
        status(|| Ok(world(&this).save_file(native_path(&path))?))
    }

    /// The world in a file, or null.
    #[func]
    fn load_file(path: GString) -> Option<Gd<Self>> {
        // In an exported game, `res://` files lie inside the pack, which only Godot can open.
        if path.begins_with("res://") && FileAccess::file_exists(&path) {
            return Self::load(FileAccess::get_file_as_bytes(&path));
        }
        answer(|| Ok(Self::wrap(World::load_file(native_path(&path))?)))
    }

    /// Keeps the game's own bytes in the world, so that they are saved with it.
    #[func(gd_self)]
    fn set_game_data(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        status(|| Ok(world(&this).set_game_data(bytes.as_slice())?))
    }

    /// The bytes that `set_game_data` was given.
    #[func(gd_self)]
    fn get_game_data(this: Gd<Self>) -> PackedByteArray {
        world(&this).game_data().into()
    }

    /// A number that is equal on two machines if they generate the same world.
    #[func(gd_self)]
    fn get_fingerprint(this: Gd<Self>) -> i64 {
        world(&this).fingerprint() as i64
    }

    /// A hash of an area's tiles and objects, with their payloads. Copies of a world compare it to
    /// detect drift.
    #[func(gd_self)]
    fn get_digest(this: Gd<Self>, level: i64, area: Rect2i) -> i64 {
        answer(|| Ok(world(&this).digest(int!(level), rect(area))? as i64))
    }

    /// What it holds.
    ///
    /// - `cache_bytes`, `cache_limit` (int): the size of what can be generated again, and its cap.
    /// - `state_bytes` (int): the size of what is never evicted.
    /// - `stored_pages`, `changed_objects` (int): the pages of tiles and the objects in that state.
    #[func(gd_self)]
    fn get_memory(this: Gd<Self>) -> VarDictionary {
        let memory = world(&this).memory();
        record!(memory => cache_bytes, cache_limit, state_bytes, stored_pages, changed_objects)
    }

    /// Sets the most bytes to keep of what can be generated again. It changes no result.
    #[func(gd_self)]
    fn set_cache_limit(this: Gd<Self>, bytes: i64) -> Error {
        status(|| {
            world(&this).set_cache_limit(int!(bytes));
            Ok(())
        })
    }
}
