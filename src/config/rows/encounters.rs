//! Encounters: rows that give rooms enemies from a budget.

use super::common::{LAST_LEVEL, LEVEL, SHARE};
use crate::config::schema::parameter::Allowed::{self, Float, Int, Names};
use crate::config::scope::Scope;

const POINTS: Allowed = Float(0.0, 1e6);

table! {
    /// One row of `encounters`.
    EncounterRow {
        /// The roles of the rooms that get enemies. With none, every room but the start does.
        "roles" roles: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// What each enemy costs, by the name of its object kind.
        "costs" costs: Vec<(String, i32)> = Vec::new(), Allowed::Map(&Int(1, 1_000_000)), Scope::ALL;
        /// What a room may spend on level 0, at a depth of 0.
        "budget" budget: f64 = 0.0, POINTS, Scope::ALL;
        /// What each level adds to the budget.
        "per_level" per_level: f64 = 0.0, POINTS, Scope::ALL;
        /// What each room on the way from the start adds to it, or on an endless level, each chunk.
        "per_depth" per_depth: f64 = 0.0, POINTS, Scope::ALL;
        /// The most that the budget grows to.
        "max_budget" max_budget: f64 = 1e6, POINTS, Scope::ALL;
        /// The chance that a room has the encounter.
        "chance" chance: f64 = 1.0, SHARE, Scope::ALL;
        /// The least distance from an enemy to its room's doors, in tiles as the crow flies. A room with no tile so far uses its farthest.
        "door_distance" door_distance: i32 = 3, Int(0, 128), Scope::ALL;
        /// If any are named, only rooms in these biomes get enemies.
        "biomes" biomes: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// The first level that the row applies to.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that the row applies to.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
    }
}
