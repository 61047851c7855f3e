//! The kinds of tile and of object that a world knows.

use super::parts::World;

use crate::config::ObjectKind;
use crate::grid::{Tile, TileTraits};
use crate::sort::sort_by_number;
use crate::sync::read_lock;

/// A tile kind, as hosts list them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileKind {
    /// The byte that stands for it.
    pub kind: Tile,
    /// Its name, unique in the world.
    pub name: String,
    /// What it means.
    pub traits: TileTraits,
}

impl World {
    /// The built-in and the declared tile kinds, in order of number. Those of shut doors are listed
    /// only if the config has any, or while a room is shut.
    pub fn tile_kinds(&self) -> Vec<TileKind> {
        let known = self.kinds();
        let describe = |(kind, name): (Tile, &str)| TileKind {
            kind,
            name: name.to_owned(),
            traits: known.tiles.traits(kind),
        };
        let (params, is_fought_over) =
            (known.config.params(), !read_lock(&self.ledger).fights.is_empty());
        let is_used = |&kind: &Tile| {
            known.tiles.is_declared(kind) || kind == Tile::LOCKED_DOOR && is_fought_over
        };
        let doors = [Tile::LOCKED_DOOR, Tile::SECRET_DOOR].into_iter().filter(is_used);
        let doors = doors.map(|kind| (kind, params.shut_door_name(kind)));
        let mut kinds: Vec<TileKind> = params.tile_names().chain(doors).map(describe).collect();
        sort_by_number(&mut kinds, |known| known.kind.0.into());
        kinds.dedup();
        kinds
    }

    /// The built-in and the declared object kinds with their names, in order of number.
    pub fn object_kinds(&self) -> Vec<(ObjectKind, String)> {
        let known = self.kinds();
        let (params, mut kinds) = (known.config.params(), known.config.params().object_kinds());
        if known.has_object(ObjectKind::KEY) && !params.has_keys() {
            kinds.insert(
                kinds.partition_point(|own| own.0 < ObjectKind::KEY),
                (ObjectKind::KEY, params.key_name()),
            );
        }
        kinds.into_iter().map(|(kind, name)| (kind, name.to_owned())).collect()
    }
}
