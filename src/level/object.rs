//! Stairs and other objects.

use super::shape::RoomShape;
use crate::config::ObjectKind;
use crate::grid::{Direction, Point};

/// Something that stands on a tile: stairs, an item, a monster, or a kind of the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    /// Positive, and unique among the level's objects and rooms.
    pub id: i64,
    /// What it is.
    pub kind: ObjectKind,
    /// Its tile.
    pub position: Point,
    /// The way that it looks. A generated object faces a walkable tile.
    pub facing: Direction,
    /// The id of the room whose floor it stands on, or if it is spawned on a wall, faces.
    pub room: Option<i64>,
}

/// What gave way when a bounded level was generated. A spawn that had no space where its row asked
/// counts once, under the last thing that gave way for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fallbacks {
    /// Those that stand in another `place`.
    pub place: u32,
    /// Those that stand closer together than `spacing`.
    pub spacing: u32,
    /// Those that stand within `safe_radius` of the start.
    pub safe_radius: u32,
    /// 1 if no tight layout was found for its plan, so that its rooms are spread out along long corridors.
    pub spread_layout: u32,
    /// 1 if its seed found no layout for its plan, so that it has the one found when the world was created.
    pub stock_layout: u32,
}

/// The tiles of the stairs that a bounded level or an endless chunk was generated with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StairTiles {
    pub entrance: Option<Point>,
    pub exit: Option<Point>,
}

impl StairTiles {
    /// Those of a list of generated objects, wherever they come in it.
    pub fn among(objects: &[Object]) -> Self {
        let find =
            |kind: ObjectKind| Some(objects.iter().find(|object| object.kind == kind)?.position);
        Self { entrance: find(ObjectKind::ENTRANCE), exit: find(ObjectKind::EXIT) }
    }

    /// Whether either stands in `room`.
    pub fn are_in(self, room: RoomShape) -> bool {
        [self.entrance, self.exit].into_iter().flatten().any(|at| room.contains(at))
    }
}
