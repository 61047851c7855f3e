//! The things that stand on tiles.

use everdelve::{Direction, ObjectKind};
use godot::{global::Error, prelude::*};

use super::{EverdelveWorld, world};
use crate::convert::{pick, point, rect};
use crate::failure::{Result, answer, status};
use crate::packed::{column, points};
use crate::record::Records;

pub(super) fn object(it: everdelve::Object) -> VarDictionary {
    record!(&it => id, position, facing; kind: it.kind.0, room: it.room.unwrap_or(0))
}

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Lists the objects in an area, in order of id.
    ///
    /// - `id` (int): unique within the level.
    /// - `kind` (int): one of `Everdelve.OBJECT_*`, or a declared kind.
    /// - `position` (Vector2i): its tile.
    /// - `facing` (int): `Everdelve.NORTH` and so on.
    /// - `room` (int): the id of its room, or 0.
    #[func(gd_self)]
    fn read_objects(this: Gd<Self>, level: i64, area: Rect2i) -> Records {
        answer(|| {
            Ok(world(&this).objects(int!(level), rect(area))?.into_iter().map(object).collect())
        })
    }

    /// Lists them as `read_objects` does, but many times faster, in arrays with an entry for each.
    ///
    /// - `ids`, `rooms` (PackedInt64Array)
    /// - `kinds` (PackedInt32Array)
    /// - `positions` (PackedInt32Array): x, y pairs.
    /// - `facings` (PackedByteArray)
    #[func(gd_self)]
    fn read_packed_objects(this: Gd<Self>, level: i64, area: Rect2i) -> VarDictionary {
        answer(|| {
            let found = world(&this).objects(int!(level), rect(area))?;
            Ok(record!(
                ids: column(&found, |it| [it.id]),
                kinds: column(&found, |it| [it.kind.0 as i32]),
                positions: column(&found, |it| [it.position.x, it.position.y]),
                facings: column(&found, |it| [it.facing as u8]),
                rooms: column(&found, |it| [it.room.unwrap_or(0)])
            ))
        })
    }

    /// Lists them with no dictionary at all, for use in every frame. Each has six values: its id,
    /// kind, x, y, facing and room.
    #[func(gd_self)]
    fn read_object_rows(this: Gd<Self>, level: i64, area: Rect2i) -> PackedInt64Array {
        answer(|| {
            Ok(column(&world(&this).objects(int!(level), rect(area))?, |it| {
                let (x, y) = (it.position.x.into(), it.position.y.into());
                [it.id, it.kind.0.into(), x, y, it.facing as i64, it.room.unwrap_or(0)]
            }))
        })
    }

    /// The object with this id, wherever on the level it is now.
    ///
    /// - `id` (int): unique within the level.
    /// - `kind` (int): one of `Everdelve.OBJECT_*`, or a declared kind.
    /// - `position` (Vector2i): its tile.
    /// - `facing` (int): `Everdelve.NORTH` and so on.
    /// - `room` (int): the id of its room, or 0.
    #[func(gd_self)]
    fn get_object(this: Gd<Self>, level: i64, id: i64) -> VarDictionary {
        answer(|| Ok(object(world(&this).object(int!(level), id)?)))
    }

    /// Adds an object of a built-in or declared kind, and gives its id.
    #[func(gd_self)]
    fn add_object(
        this: Gd<Self>,
        level: i64,
        kind: i64,
        tile: Vector2i,
        #[opt(default = 0)] facing: i64,
        #[opt(default = &PackedByteArray::new())] payload: PackedByteArray,
    ) -> i64 {
        answer(|| {
            let (kind, facing) = (ObjectKind(int!(kind)), pick!(facing, Direction::ALL));
            Ok(world(&this).add_object(
                int!(level),
                kind,
                point(tile),
                facing,
                payload.as_slice(),
            )?)
        })
    }

    /// Puts an object on any tile of its level. It keeps its id and payload.
    #[func(gd_self)]
    fn move_object(this: Gd<Self>, level: i64, id: i64, tile: Vector2i, facing: i64) -> Error {
        status(|| {
            Ok(world(&this).move_object(
                int!(level),
                id,
                point(tile),
                pick!(facing, Direction::ALL),
            )?)
        })
    }

    /// Moves many objects in order, as one change: all or none. The arrays are those of
    /// `read_packed_objects`. Without `facings`, each object keeps its own.
    #[func(gd_self)]
    fn move_objects(
        this: Gd<Self>,
        level: i64,
        ids: PackedInt64Array,
        positions: PackedInt32Array,
        #[opt(default = &PackedByteArray::new())] facings: PackedByteArray,
    ) -> Error {
        status(|| {
            let positions = points(&positions, "positions")?;
            let direction = |&facing: &u8| pick(facing.into(), "facings", &Direction::ALL);
            let facings = facings.as_slice().iter().map(direction).collect::<Result<Vec<_>>>()?;
            let facings = (!facings.is_empty()).then_some(facings.as_slice());
            Ok(world(&this).move_objects(int!(level), ids.as_slice(), &positions, facings)?)
        })
    }

    /// Removes an object for good.
    #[func(gd_self)]
    fn remove_object(this: Gd<Self>, level: i64, id: i64) -> Error {
        status(|| Ok(world(&this).remove_object(int!(level), id)?))
    }

    /// The game's own bytes on an object.
    #[func(gd_self)]
    fn get_payload(this: Gd<Self>, level: i64, id: i64) -> PackedByteArray {
        answer(|| Ok(world(&this).payload(int!(level), id)?.into()))
    }

    /// Replaces an object's payload by at most `Everdelve.MAX_PAYLOAD_BYTES` bytes.
    #[func(gd_self)]
    fn set_payload(this: Gd<Self>, level: i64, id: i64, payload: PackedByteArray) -> Error {
        status(|| Ok(world(&this).set_payload(int!(level), id, payload.as_slice())?))
    }
}
