//! Adding, moving and removing objects. These calls lock the ledger, and wait for no search.

use super::access::pace_of;
use super::edits::check_holds;
use super::parts::World;
use super::state::ledger::{Ledger, checked_payload};
use super::streaming::Change;
use super::view::View;
use crate::Result;
use crate::config::ObjectKind;
use crate::grid::{Direction, Point, Rect};
use crate::heap::{self, Reserve};
use crate::level::Object;
use crate::sync::{Pace, read_lock, write_lock};

impl World {
    /// The objects that stand in `area`, in order of id.
    pub fn objects(&self, level: i32, area: Rect) -> Result<Vec<Object>> {
        let area = area.checked()?;
        self.view(level, pace_of(area), |view| Ok(view.objects_with_ledger(area).0))
    }

    /// The object with this id, wherever on the level it is now.
    pub fn object(&self, level: i32, id: i64) -> Result<Object> {
        self.read_objects(level, |view, ledger| view.object(ledger, id))
    }

    /// The game's own bytes on an object. They start empty.
    pub fn payload(&self, level: i32, id: i64) -> Result<Vec<u8>> {
        self.read_objects(level, |view, ledger| {
            view.object(ledger, id).map(|_| ledger.payload(level, id).to_vec())
        })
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
        self.change_objects(level, |view, ledger| {
            let payload = checked_payload(payload)?;
            ensure!(
                view.ground.kinds.has_object(kind),
                Argument,
                "object kind {} is unknown: it is not built in, and no row of `spawns` declares it",
                kind.0
            );
            let room = view.room_under(position)?;
            let object = Object { id: ledger.next_id()?, kind, position, facing, room };
            let pairing = view.pairing_on_adding(ledger, &object);
            ledger.make_room(level, &object);
            ledger.added += 1;
            ledger.alter(level, object, Some(payload));
            pairing.apply(ledger);
            self.announce_objects(level, [position]);
            Ok(object.id)
        })
    }

    /// Puts an object on any tile of its level. It keeps its id and payload.
    pub fn move_object(&self, level: i32, id: i64, to: Point, facing: Direction) -> Result<()> {
        self.change_objects(level, |view, ledger| {
            let moved = view.move_object(ledger, id, to, Some(facing))?;
            self.announce_objects(level, moved.iter().flat_map(|from| [from.position, to]));
            Ok(())
        })
    }

    /// Moves each of `ids` to its tile in `positions`, in order, as one change: if one move is
    /// refused, none is made. Without `facings`, each keeps its facing.
    pub fn move_objects(
        &self,
        level: i32,
        ids: &[i64],
        positions: &[Point],
        facings: Option<&[Direction]>,
    ) -> Result<()> {
        let counts = [ids.len(), positions.len(), facings.map_or(ids.len(), <[_]>::len)];
        ensure!(
            counts == [ids.len(); 3],
            Argument,
            "there are {} ids, {} positions and {} facings, but each object needs one of each",
            counts[0],
            counts[1],
            counts[2]
        );
        self.change_objects(level, |view, ledger| {
            let mut moves: Vec<(Object, Point)> = Vec::new();
            moves.checked_reserve(ids.len());
            let outcome = heap::attempt(|| {
                for (index, (&id, &to)) in ids.iter().zip(positions).enumerate() {
                    let facing = facings.map(|facings| facings[index]);
                    let moved = view.move_object(ledger, id, to, facing);
                    let moved =
                        moved.map_err(|cause| cause.within(format_args!("move {index}")))?;
                    moves.extend(moved.map(|from| (from, to)));
                }
                Ok(())
            });
            if outcome.is_ok() {
                self.announce_objects(
                    level,
                    moves.iter().flat_map(|(from, to)| [from.position, *to]),
                );
            } else {
                moves.iter().rev().for_each(|(from, _)| view.record(ledger, *from, None));
            }
            outcome
        })
    }

    /// Replaces an object's payload, with at most [`MAX_PAYLOAD_BYTES`](crate::MAX_PAYLOAD_BYTES) bytes.
    pub fn set_payload(&self, level: i32, id: i64, payload: &[u8]) -> Result<()> {
        self.change_objects(level, |view, ledger| {
            let (payload, object) = (checked_payload(payload)?, view.object(ledger, id)?);
            if *payload != *ledger.payload(level, id) {
                ledger.make_room(level, &object);
                view.record(ledger, object, Some(payload));
                self.announce_objects(level, [object.position]);
            }
            Ok(())
        })
    }

    /// Removes an object for good. Its id is never used again.
    pub fn remove_object(&self, level: i32, id: i64) -> Result<()> {
        self.change_objects(level, |view, ledger| {
            let object = view.object(ledger, id)?;
            let pairing = view.pairing_on_removing(ledger, &object);
            ledger.remove(level, id);
            pairing.apply(ledger);
            self.announce_objects(level, [object.position]);
            Ok(())
        })
    }

    pub(super) fn read_objects<R>(
        &self,
        level: i32,
        read: impl Fn(&View, &Ledger) -> Result<R>,
    ) -> Result<R> {
        self.view(level, Pace::Brief, |view| read(view, &read_lock(&self.ledger)))
    }

    /// `change` must allocate before it changes anything.
    fn change_objects<R>(
        &self,
        level: i32,
        change: impl Fn(&View, &mut Ledger) -> Result<R>,
    ) -> Result<R> {
        self.view(level, Pace::Brief, |view| change(view, &mut write_lock(&self.ledger)))
    }

    fn announce_objects(&self, level: i32, tiles: impl IntoIterator<Item = Point>) {
        let areas = tiles.into_iter().map(|at| Rect::square(at, 1));
        self.streams.note(level, areas, Change::Objects);
    }
}

impl View<'_> {
    /// Moves an object, and gives it as it was if that changed it.
    fn move_object(
        &self,
        ledger: &mut Ledger,
        id: i64,
        position: Point,
        facing: Option<Direction>,
    ) -> Result<Option<Object>> {
        let before = self.object(ledger, id)?;
        let (facing, room) = (facing.unwrap_or(before.facing), self.room_under(position)?);
        let after = Object { position, facing, room, ..before };
        Ok((after != before).then(|| {
            ledger.make_room(self.level, &after);
            self.record(ledger, after, None);
            before
        }))
    }

    /// Records an object as it now is, or drops its record if it is back as it was generated.
    /// Without a new payload, it keeps the one that it has.
    fn record(&self, ledger: &mut Ledger, object: Object, payload: Option<Box<[u8]>>) {
        if self.is_as_generated(&object)
            && payload.as_deref().unwrap_or(ledger.payload(self.level, object.id)).is_empty()
        {
            ledger.forget(self.level, object.id);
        } else {
            ledger.alter(self.level, object, payload);
        }
        self.follow_unpaired_stairs(ledger, &object);
    }

    /// The room of a tile that an object is to stand on, or an error if the level has no such tile.
    fn room_under(&self, at: Point) -> Result<Option<i64>> {
        check_holds(self.level, self.source.bounds(), Rect::square(at.checked()?, 1))?;
        Ok(self.room_at(at).map(|room| room.id))
    }
}
