//! The kinds of tile and of object that a world knows.

use super::parts::{Kinds, World};
use crate::Result;
use crate::config::{Config, ObjectKind};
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
    /// Takes the tile and object kinds of `patch`, so that a content patch reaches old saves. New
    /// kinds can then be written and added, but are not generated. A kind that the world has takes
    /// the patch's name, cost and look.
    pub fn add_kinds(&self, patch: &Config) -> Result<()> {
        self.edit(|ground| {
            let kinds = Kinds::new(ground.kinds.config.with_kinds_of(patch)?)?;
            let mut known = ground.kinds.tiles.iter();
            if known.any(|(kind, traits)| traits.look != kinds.tiles.traits(kind).look) {
                self.streams.note_new_looks();
            }
            drop(known);
            ground.kinds = kinds;
            // A search's scratch space remembers the kinds' costs.
            self.searches.clear();
            Ok(())
        })
    }

    /// The built-in and the declared tile kinds, in order of number. Those of shut doors are listed
    /// only if the config has any, or while a room is shut.
    pub fn tile_kinds(&self) -> Vec<TileKind> {
        let known = self.kinds();
        let describe = |(kind, name): (Tile, &str)| TileKind {
            kind,
            name: name.to_owned(),
            traits: known.tiles.traits(kind),
        };
        let (params, door) = (known.config.params(), Tile::LOCKED_DOOR);
        let is_fought_over =
            !known.tiles.is_declared(door) && !read_lock(&self.ledger).fights.is_empty();
        let for_fights = is_fought_over.then(|| (door, params.shut_door_name(door)));
        let mut kinds: Vec<TileKind> =
            params.tile_names().chain(for_fights).map(describe).collect();
        sort_by_number(&mut kinds, |known| known.kind.0.into());
        kinds
    }

    /// The built-in and the declared object kinds with their names, in order of number.
    pub fn object_kinds(&self) -> Vec<(ObjectKind, String)> {
        let known = self.kinds();
        let kinds = known.config.params().object_kinds();
        kinds.into_iter().map(|(kind, name)| (kind, name.to_owned())).collect()
    }
}
