//! Features: rows that lay a tile kind on the floor, in a pattern.

use super::common::{LAST_LEVEL, LEVEL, NAME, SHARE};
use super::spawns::MAX_FOOTPRINT;
use crate::config::schema::parameter::Allowed::{Choice, Int, Names};
use crate::config::scope::Scope;

choices! {
    /// The shape of a feature.
    Pattern {
        Blobs = "blobs",
        Pillars = "pillars",
        Border = "border",
        River = "river",
        Chasm = "chasm",
    }
}

choices! {
    /// The floor that a feature lies on.
    FeaturePlace {
        Anywhere = "anywhere",
        Rooms = "rooms",
        Caves = "caves",
    }
}

table! {
    /// One row of `features`.
    FeatureRow {
        /// The name of the tile kind that is laid. It may be unwalkable, yet nothing is cut off.
        "tile" tile: String = String::new(), NAME, Scope::ALL;
        /// Its shape. A chasm is a river with jagged banks.
        "pattern" pattern: Pattern = Pattern::Blobs, Choice(Pattern::NAMES), Scope::ALL;
        /// The floor that it lies on: that of rooms, of caves, or of both.
        "place" place: FeaturePlace = FeaturePlace::Anywhere, Choice(FeaturePlace::NAMES), Scope::ALL;
        /// If any are named, it lies only in rooms of these roles.
        "roles" roles: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// The chance that a room has it.
        "chance" chance: f64 = 1.0, SHARE, Scope::ALL;
        /// The share of the floor that blobs cover.
        "share" share: f64 = 0.1, SHARE, Scope::ALL;
        /// The width of a blob, a pillar, a border or a river, in tiles. 0 suits the pattern.
        "size" size: i32 = 0, Int(0, MAX_FOOTPRINT), Scope::ALL;
        /// The tiles from one pillar to the next, or roughly from one river of a cave to the next. 0 suits the pattern.
        "spacing" spacing: i32 = 0, Int(0, 256), Scope::ALL;
        /// The name of a walkable kind for the ways across a river, a chasm or a border. Without one, they stay floor.
        "bridge" bridge: String = String::new(), NAME, Scope::ALL;
        /// If any are named, it lies only in these biomes.
        "biomes" biomes: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// The first level that the row applies to.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that the row applies to.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
    }
}
