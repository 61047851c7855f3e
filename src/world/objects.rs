//! Objects as they are now: the generated ones, with the game's changes laid over them.

use super::ledger::{FIRST_ADDED_ID, Fate};
use super::levels::Source;
use super::streaming::Change;
use super::{State, View, World};
use crate::Result;
use crate::config::ObjectKind;
use crate::generate::{Ids, Object};
use crate::grid::{ChunkPos, Direction, Point, Rect};
use crate::sort::sort_by_number;

/// The most bytes in an object's payload.
pub const MAX_PAYLOAD_BYTES: usize = 1024;
/// Up to this many of a bounded level's objects are found sooner by going through them all.
const FEW_OBJECTS: usize = 64;

impl World {
    /// The objects that stand in `area`, in order of id.
    pub fn objects(&self, level: i32, area: Rect) -> Result<Vec<Object>> {
        let area = area.checked()?;
        self.view(level, |view| Ok(view.objects(area)))
    }

    /// The object with this id, wherever on the level it is now.
    pub fn object(&self, level: i32, id: i64) -> Result<Object> {
        self.view(level, |view| Ok(view.object(id)?.0))
    }

    /// The game's own bytes on an object. They start empty.
    pub fn payload(&self, level: i32, id: i64) -> Result<Vec<u8>> {
        self.view(level, |view| Ok(view.object(id)?.1.to_vec()))
    }

    /// Adds an object on any tile of the level, and returns its id.
    pub fn add_object(
        &self,
        level: i32,
        kind: ObjectKind,
        position: Point,
        facing: Direction,
        payload: &[u8],
    ) -> Result<i64> {
        let payload = checked_payload(payload)?;
        self.change(|state| {
            ensure!(
                state.object_kinds.binary_search(&kind).is_ok(),
                Argument,
                "object kind {} is unknown: it is not built in, and no row of `spawns` declares it",
                kind.0
            );
            let room = View::new(self, state, level)?.room_under(position)?;
            let id = state.ledger.next_id()?;
            let object = Object { id, kind, position, facing, room };
            state.ledger.alter(level, object, Some(payload));
            state.announce_object(level, position);
            Ok(id)
        })
    }

    /// Puts an object on any tile of its level. It keeps its id and payload.
    pub fn move_object(&self, level: i32, id: i64, to: Point, facing: Direction) -> Result<()> {
        self.alter_object(level, id, Some((to, facing)), None)
    }

    /// Replaces an object's payload, with at most [`MAX_PAYLOAD_BYTES`] bytes.
    pub fn set_payload(&self, level: i32, id: i64, payload: &[u8]) -> Result<()> {
        self.alter_object(level, id, None, Some(checked_payload(payload)?))
    }

    /// Removes an object for good. Its id is never used again.
    pub fn remove_object(&self, level: i32, id: i64) -> Result<()> {
        self.change(|state| {
            let position = View::new(self, state, level)?.object(id)?.0.position;
            if id < FIRST_ADDED_ID {
                state.ledger.remove(level, id);
            } else {
                state.ledger.forget(level, id);
            }
            state.announce_object(level, position);
            Ok(())
        })
    }

    fn alter_object(
        &self,
        level: i32,
        id: i64,
        stance: Option<(Point, Direction)>,
        payload: Option<Box<[u8]>>,
    ) -> Result<()> {
        self.change(|state| {
            let view = View::new(self, state, level)?;
            let (before, old_payload) = view.object(id)?;
            let after = match stance {
                Some((position, facing)) => {
                    Object { position, facing, room: view.room_under(position)?, ..before }
                }
                None => before,
            };
            if after == before && payload.as_deref().is_none_or(|new| new == old_payload) {
                return Ok(());
            }
            // Only an object in the chunk that its id names can be back as it was generated.
            if payload.as_deref().unwrap_or(old_payload).is_empty()
                && view.may_be_home(&after)
                && view.generated_object(id) == Some(&after)
            {
                state.ledger.forget(level, id);
            } else {
                state.ledger.alter(level, after, payload);
            }
            state.announce_object(level, before.position);
            state.announce_object(level, after.position);
            Ok(())
        })
    }
}

impl State {
    fn announce_object(&mut self, level: i32, at: Point) {
        self.streams_mut().note(level, Rect::square(at, 1), Change::Objects);
    }
}

impl<'a> View<'a> {
    /// The objects that stand in `area` now, in order of id.
    pub(super) fn objects(&self, area: Rect) -> Vec<Object> {
        let (ledger, mut found) = (&self.state.ledger, Vec::new());
        let mut keep = |object: &Object| {
            if area.contains(object.position) && !ledger.has(self.level, object.id) {
                found.push(*object);
            }
        };
        match self.source {
            Source::Bounded(level) if level.contents.objects.len() > FEW_OBJECTS => {
                let objects = &level.contents.objects;
                let finder = self.level_entry().object_finder(objects, level.bounds);
                finder.near(area.intersection(level.bounds), |index| keep(&objects[index]));
            }
            _ => self.record_chunks(area).flat_map(|at| self.generated_objects(at)).for_each(keep),
        }
        ledger.find_in(self.level, area, &mut found);
        sort_by_number(&mut found, |object| object.id);
        found
    }

    /// An object as it is now, and its payload.
    pub(super) fn object(&self, id: i64) -> Result<(Object, &'a [u8])> {
        let found = match self.state.ledger.fate(self.level, id) {
            Some(Fate::Altered(altered)) => Some((altered.object, &*altered.payload)),
            Some(Fate::Removed) => None,
            None => self.generated_object(id).map(|&object| (object, &[][..])),
        };
        found.ok_or_else(|| error!(NotFound, "level {} has no object with id {id}", self.level))
    }

    /// The objects that an endless chunk, or the whole bounded level, was generated with.
    pub(super) fn generated_objects(&self, chunk: ChunkPos) -> &'a [Object] {
        match self.source {
            Source::Bounded(_) => &self.contents(chunk).objects,
            Source::Endless(_) => {
                let entry = self.state.cache.entry(self.level, chunk.x, chunk.y);
                entry.objects_or(|| self.generate_objects(chunk))
            }
        }
    }

    fn generated_object(&self, id: i64) -> Option<&'a Object> {
        let objects = self.generated_objects(self.chunk_of_id(id)?);
        objects.binary_search_by_key(&id, |object| object.id).ok().map(|index| &objects[index])
    }

    fn may_be_home(&self, object: &Object) -> bool {
        let chunk_size = self.world.chunk_size;
        object.id < FIRST_ADDED_ID
            && (matches!(self.source, Source::Bounded(_))
                || Ids::chunk_of(object.id, chunk_size)
                    == Some(ChunkPos::containing(object.position, chunk_size)))
    }

    /// The room of a tile that an object is to stand on, or an error if the level has no such tile.
    fn room_under(&self, at: Point) -> Result<Option<i64>> {
        self.state.check_holds(self.level, Rect::square(at.checked()?, 1))?;
        Ok(self.room_at(at).map(|room| room.id))
    }
}

pub(super) fn checked_payload(payload: &[u8]) -> Result<Box<[u8]>> {
    let size = payload.len();
    ensure!(
        size <= MAX_PAYLOAD_BYTES,
        Limit,
        "the payload is {size} bytes long, and the limit is {MAX_PAYLOAD_BYTES}"
    );
    Ok(payload.into())
}
