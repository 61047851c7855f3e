//! Stairs and spawns. They read the finished terrain and never change it.

mod endless;
mod places;
mod spawns;

pub(crate) use endless::Storey;

use super::contents::{Contents, Ids, Object};
use crate::Result;
use crate::config::{ObjectKind, Params, PocketMode, Spawn};
use crate::grid::{BitGrid, Direction, Flood, Point};
use crate::random::{Key, Share};

/// What a level is furnished with.
#[derive(Clone, Debug)]
pub(crate) struct Furnishing {
    has_stairs: bool,
    stairs_chance: Share,
    /// Whether some floor may be cut off.
    has_pockets: bool,
    rows: Vec<Spawn>,
}

/// Scratch space for furnishing.
#[derive(Debug, Default)]
pub(super) struct Workshop {
    /// The reachable tiles that are no doorway and hold no object.
    vacant: BitGrid,
    /// Those of them that the row in hand may take.
    allowed: BitGrid,
    shortlist: Vec<Point>,
    flood: Flood,
}

impl Furnishing {
    pub(crate) fn new(params: &Params) -> Result<Self> {
        params.check_spawns()?;
        Ok(Self {
            has_stairs: params.stairs,
            stairs_chance: Share::new(params.stairs_chance),
            has_pockets: params.pocket_mode == PocketMode::Leave,
            rows: params.spawns.clone(),
        })
    }
}

/// An object that faces a walkable neighbour. [`register`] gives it its id and room.
fn object(kind: ObjectKind, position: Point, open: &BitGrid, key: Key) -> Object {
    let first = Direction::ALL[(key.bits() >> 62) as usize];
    let facing = (0..4).map(|turn| first.turned(turn)).find(|&side| open.get(position.step(side)));
    Object { id: 0, kind, position, facing: facing.unwrap_or(first), room: None }
}

/// Numbers `objects` after the rooms, and notes the room that each stands in.
fn register(objects: &mut [Object], contents: &Contents, ids: Ids) {
    for (index, object) in objects.iter_mut().enumerate() {
        object.id = ids.get(contents.rooms.len() + index);
        let room = contents.rooms.iter().find(|room| room.bounds.contains(object.position));
        object.room = room.map(|room| room.id);
    }
}
