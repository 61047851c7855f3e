//! Hand-made rooms, as the config spells them.

use super::common::{LAST_LEVEL, LEVEL, MAX_ROOMS, NAME, WEIGHT};
use crate::config::schema::parameter::Allowed::{self, Bool, Choice, Int, Names, Text};
use crate::config::schema::table::list_of;
use crate::config::scope::Scope;

/// The most rows of `templates`.
pub const MAX_TEMPLATES: usize = 8192;
/// The longest side of a template.
pub const MAX_TEMPLATE_SIDE: i32 = 256;

const LEGEND: Allowed = Allowed::Map(&list_of::<LegendRow>(|| &[]));

choices! {
    /// The way that a template's object looks, before the template is turned.
    Facing {
        North = "north",
        East = "east",
        South = "south",
        West = "west",
        Auto = "auto",
    }
}

table! {
    /// What a character of a picture stands for, or one of the things that it may stand for.
    LegendRow {
        /// A tile kind, or an object kind that stands on floor. An entry that is only a name sets this.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// The tile kind. It is floor if none is named.
        "tile" tile: String = String::new(), NAME, Scope::ALL;
        /// The kind of an object that stands on the tile.
        "object" object: String = String::new(), NAME, Scope::ALL;
        /// The way that the object looks, which turns with the template. `auto` is towards a walkable tile.
        "facing" facing: Facing = Facing::Auto, Choice(Facing::NAMES), Scope::ALL;
        /// How often this is picked, where the entry is a list of choices.
        "weight" weight: f64 = 1.0, WEIGHT, Scope::ALL;
        /// Makes the character a socket with this label. No dug corridor meets such a socket.
        "socket" socket: String = String::new(), NAME, Scope::ALL;
        /// The part of the room that holds this character need not be reachable.
        "sealed" is_sealed: bool = false, Bool, Scope::ALL;
    }
}

table! {
    /// One hand-made room.
    TemplateRow {
        /// What placements and errors call it. Each template has its own.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// What it may serve as. With none, it is `start` if it has an S, `exit` if it has an X, and else `room`, unless it is a landmark.
        "roles" roles: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// A row on each line: # is wall, . floor, + a socket, S and X stairs, and a space is outside.
        "picture" picture: String = String::new(), Text(1 << 20), Scope::ALL;
        /// What each other character stands for: a name, a table, or a list of those to choose from.
        "legend" legend: Vec<(String, Vec<LegendRow>)> = Vec::new(), LEGEND, Scope::ALL;
        /// It may be turned by quarters.
        "turns" turns: bool = true, Bool, Scope::ALL;
        /// It may be mirrored.
        "mirror" mirror: bool = true, Bool, Scope::ALL;
        /// How often it is picked, among those that serve a role. With 0, it never is.
        "weight" weight: f64 = 1.0, WEIGHT, Scope::ALL;
        /// The first level that it may stand on.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that it may stand on.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
        /// If any are named, it is an ordinary room or a landmark of an endless level only in these biomes.
        "biomes" biomes: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// The most on a bounded level, or in an endless chunk.
        "max" max: i32 = MAX_ROOMS, Int(0, MAX_ROOMS), Scope::ALL;
        /// It may stand next door to itself even while another template fits.
        "repeat" repeats: bool = false, Bool, Scope::ALL;
        /// With no socket, the width of its doors. 0 is `corridors.width`.
        "door_width" door_width: i32 = 0, Int(0, MAX_TEMPLATE_SIDE), Scope::ALL;
        /// With no socket, the fewest tiles from a door to the end of its wall, counting the corner.
        "door_margin" door_margin: i32 = 1, Int(1, MAX_TEMPLATE_SIDE), Scope::ALL;
        /// It is a piece of corridor, and no room.
        "corridor" is_corridor: bool = false, Bool, Scope::ALL;
        /// Deposits may replace its tiles.
        "deposits" takes_deposits: bool = false, Bool, Scope::ALL;
        /// Features, and the `tile` of spawns, may replace its plain floor.
        "features" takes_features: bool = false, Bool, Scope::ALL;
        /// Text of the game's own, such as the path of a prefab.
        "text" text: String = String::new(), Text(1 << 16), Scope::ALL;
    }
}
