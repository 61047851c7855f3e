//! A tileset built in code.

use everdelve::wfc::{Side, Symmetry, Tileset};
use godot::{global::Error, prelude::*};

use super::to_sides;
use crate::failure::status;

/// A tileset under construction, for `EverdelveWfcRules.from_tileset`.
///
/// A side is `Everdelve.NORTH`, `EAST`, `SOUTH`, `WEST`, `WFC_UP` or `WFC_DOWN`.
#[derive(GodotClass)]
#[class(init)]
pub struct EverdelveWfcTileset {
    pub tileset: Tileset,
}

#[godot_api]
impl EverdelveWfcTileset {
    /// Adds a tile. `symmetry` says which variants are generated: `fixed` or `X` (1), `I` or a
    /// backslash (2), `L`, `T` or `R` (4), or `F` (8).
    #[func]
    fn add_tile(
        &mut self,
        name: String,
        #[opt(default = "fixed")] symmetry: GString,
        #[opt(default = 1.0)] weight: f64,
    ) -> Error {
        status(|| {
            let symmetry = Symmetry::of_tile(&name, &symmetry.to_string())?;
            Ok(self.tileset.add_tile(&name, symmetry, weight)?)
        })
    }

    /// Labels one side of an unturned tile. A socket's words are read clockwise round the tile, and
    /// fit the same words in reverse.
    #[func]
    fn set_socket(&mut self, tile: String, side: i64, socket: String) -> Error {
        status(|| Ok(self.tileset.set_socket(&tile, pick!(side, Side::ALL), &socket)?))
    }

    /// Allows `neighbour` on `side` of `tile`. Each is a name, or a name and a turn: "corner 1".
    #[func]
    fn allow(&mut self, tile: String, side: i64, neighbour: String) -> Error {
        status(|| Ok(self.tileset.allow(&tile, pick!(side, Side::ALL), &neighbour)?))
    }

    /// Gives the mask of the sides through which an unturned tile can be walked.
    #[func]
    fn set_walkable(&mut self, tile: String, sides: i64) -> Error {
        status(|| Ok(self.tileset.set_walkable(&tile, to_sides(sides)?)?))
    }
}
