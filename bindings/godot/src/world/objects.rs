//! The things that stand on tiles.

use everdelve::{Direction, ObjectKind};
use godot::{global::Error, prelude::*};

use super::EverdelveWorld;
use crate::convert::{Records, point, rect};
use crate::failure::{answer, status};

fn object(it: everdelve::Object) -> VarDictionary {
    record!(&it => id, position, facing; kind: it.kind.0, room: it.room.unwrap_or(0))
}

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Lists the objects in an area, in order of id: `id`, `kind`, `position`, `facing` and `room`
    /// (or 0).
    #[func]
    fn read_objects(&self, level: i64, area: Rect2i) -> Records {
        answer(|| {
            Ok(self.world.objects(int!(level), rect(area))?.into_iter().map(object).collect())
        })
    }

    /// The object with this id, wherever on the level it is now.
    #[func]
    fn get_object(&self, level: i64, id: i64) -> VarDictionary {
        answer(|| Ok(object(self.world.object(int!(level), id)?)))
    }

    /// Adds an object of a built-in or declared kind, and gives its id.
    #[func]
    fn add_object(
        &self,
        level: i64,
        kind: i64,
        tile: Vector2i,
        #[opt(default = 0)] facing: i64,
        #[opt(default = &PackedByteArray::new())] payload: PackedByteArray,
    ) -> i64 {
        answer(|| {
            let (kind, facing) = (ObjectKind(int!(kind)), pick!(facing, Direction::ALL));
            Ok(self.world.add_object(int!(level), kind, point(tile), facing, payload.as_slice())?)
        })
    }

    /// Puts an object on any tile of its level. It keeps its id and payload.
    #[func]
    fn move_object(&self, level: i64, id: i64, tile: Vector2i, facing: i64) -> Error {
        status(|| {
            Ok(self.world.move_object(
                int!(level),
                id,
                point(tile),
                pick!(facing, Direction::ALL),
            )?)
        })
    }

    /// Removes an object for good.
    #[func]
    fn remove_object(&self, level: i64, id: i64) -> Error {
        status(|| Ok(self.world.remove_object(int!(level), id)?))
    }

    /// The game's own bytes on an object.
    #[func]
    fn get_payload(&self, level: i64, id: i64) -> PackedByteArray {
        answer(|| Ok(self.world.payload(int!(level), id)?.into()))
    }

    /// Replaces an object's payload by at most `Everdelve.MAX_PAYLOAD_BYTES` bytes.
    #[func]
    fn set_payload(&self, level: i64, id: i64, payload: PackedByteArray) -> Error {
        status(|| Ok(self.world.set_payload(int!(level), id, payload.as_slice())?))
    }
}
