//! The game's own tile kinds.

use super::parameter::Allowed::{Bool, Int, Text};
use super::parameter::Scope;
use super::params::Params;
use crate::Result;
use crate::grid::{Look, Tile, TileKinds, TileTraits};

/// The most bytes in the name of a tile kind.
pub(super) const MAX_NAME_BYTES: usize = 63;

const BUILT_IN_NAMES: [&str; 7] =
    ["void", "wall", "floor", "corridor", "room", "door", "room_wall"];

choices! {
    /// How a declared kind is drawn.
    DrawnAs {
        Auto = "auto",
        Wall = "wall",
        Floor = "floor",
        Door = "door",
    }
}

table! {
    /// A tile kind of the game's own.
    TileRow {
        /// The byte that stands for it in tile buffers and saves.
        "kind" kind: i32 = 16, Int(Tile::FIRST_CUSTOM.0 as i32, 255), Scope::ALL;
        /// What deposits and hosts call it.
        "name" name: String = String::new(), Text(MAX_NAME_BYTES), Scope::ALL;
        /// Agents may stand on it.
        "walkable" walkable: bool = false, Bool, Scope::ALL;
        /// It blocks sight.
        "opaque" opaque: bool = false, Bool, Scope::ALL;
        /// The cost of a step onto it, where built-in floors cost 1.
        "cost" cost: i32 = 1, Int(1, 255), Scope::ALL;
        /// How it is drawn. `auto` is floor if it is walkable, and else wall.
        "look" look: DrawnAs = DrawnAs::Auto, DrawnAs::CHOICE, Scope::ALL;
    }
}

impl TileRow {
    pub(super) fn tile(&self) -> Tile {
        Tile(self.kind as u8)
    }

    fn traits(&self) -> TileTraits {
        let look = match self.look {
            DrawnAs::Auto if self.walkable => Look::Floor,
            DrawnAs::Auto | DrawnAs::Wall => Look::Wall,
            DrawnAs::Floor => Look::Floor,
            DrawnAs::Door => Look::Door,
        };
        TileTraits { walkable: self.walkable, opaque: self.opaque, cost: self.cost as u16, look }
    }
}

impl Params {
    /// The built-in and the declared kinds. This checks the rules that span rows.
    pub(crate) fn tile_kinds(&self) -> Result<TileKinds> {
        let mut kinds = TileKinds::default();
        for (number, row) in (1..).zip(&self.tiles) {
            let (kind, name) = (row.tile(), &row.name);
            ensure!(!name.is_empty(), Config, "`tiles` row {number} has no `name`");
            ensure!(
                !kinds.is_declared(kind),
                Config,
                "`tiles` row {number}: `kind` is {}, which an earlier row has",
                kind.0
            );
            ensure!(
                self.tile_named(name) == Some(kind),
                Config,
                "`tiles` row {number}: `name` is `{name}`, which another kind has"
            );
            kinds.declare(kind, row.traits());
        }
        Ok(kinds)
    }

    /// Every kind with its name: the built-in ones, and then the rows.
    pub(crate) fn tile_names(&self) -> impl Iterator<Item = (Tile, &str)> {
        let declared = self.tiles.iter().map(|row| (row.tile(), row.name.as_str()));
        (0..).map(Tile).zip(BUILT_IN_NAMES).chain(declared)
    }

    /// The kind that has this name.
    pub(crate) fn tile_named(&self, name: &str) -> Option<Tile> {
        self.tile_names().find(|&(_, known)| known == name).map(|(kind, _)| kind)
    }
}
