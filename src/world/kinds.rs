//! The kinds of tile and of object that a world knows.

use super::World;
use crate::Result;
use crate::config::{Config, ObjectKind};
use crate::grid::{Tile, TileTraits};
use crate::sort::sort_by_number;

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
    /// Takes the tile and object kinds that only `patch` has, so that a content patch reaches old
    /// saves. They can then be written and added, but are not generated.
    pub fn add_kinds(&self, patch: &Config) -> Result<()> {
        self.change(|state| {
            let config = state.config.with_kinds_of(patch)?;
            state.kinds = config.params().tile_kinds()?;
            state.object_kinds = config.params().object_numbers();
            state.config = config;
            // A search's scratch space remembers the kinds' costs.
            self.searches.clear();
            Ok(())
        })
    }

    /// The built-in and the declared tile kinds, in order of number.
    pub fn tile_kinds(&self) -> Vec<TileKind> {
        let mut kinds: Vec<TileKind> = self.state.read(|state| {
            let describe = |(kind, name): (Tile, &str)| TileKind {
                kind,
                name: name.to_owned(),
                traits: state.kinds.traits(kind),
            };
            state.config.params().tile_names().map(describe).collect()
        });
        sort_by_number(&mut kinds, |known| known.kind.0.into());
        kinds
    }

    /// The built-in and the declared object kinds with their names, in order of number.
    pub fn object_kinds(&self) -> Vec<(ObjectKind, String)> {
        self.state.read(|state| {
            let kinds = state.config.params().object_kinds();
            kinds.into_iter().map(|(kind, name)| (kind, name.to_owned())).collect()
        })
    }
}
