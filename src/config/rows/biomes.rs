//! Biomes: the regions of an endless level, each with its own tiles and its own keys.

use super::common::{DISTANCE, FARTHEST, LAST_LEVEL, LEVEL, NAME, WEIGHT};
use crate::config::schema::parameter::Parameter;
use crate::config::schema::table::Table;
use crate::config::schema::value::{Row, Value};
use crate::config::scope::Scope;

/// The most rows of `biomes`.
pub const MAX_BIOMES: usize = 64;

table! {
    /// The keys that only a biome has.
    BiomeKeys {
        /// What filters and hosts call it. Each biome has its own.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// How often it is picked, among those that may lie at a place.
        "weight" weight: f64 = 1.0, WEIGHT, Scope::ALL;
        /// The name of the walkable kind that its cave floor is made of.
        "floor" floor: String = "floor".to_owned(), NAME, Scope::ALL;
        /// The name of the unwalkable kind that its rock is made of.
        "wall" wall: String = "wall".to_owned(), NAME, Scope::ALL;
        /// The first level that it lies on.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that it lies on.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
        /// The least distance from the origin to the heart of one of its regions, in tiles.
        "min_distance" min_distance: i32 = 0, DISTANCE, Scope::ALL;
        /// The greatest such distance.
        "max_distance" max_distance: i32 = FARTHEST, DISTANCE, Scope::ALL;
    }
}

/// One row of `biomes`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BiomeRow {
    pub keys: BiomeKeys,
    /// The keys of the level that it sets for itself.
    pub changes: Row,
}

impl Table for BiomeRow {
    const PARAMETERS: &[Parameter] = BiomeKeys::PARAMETERS;

    fn store(&mut self, key: &str, value: &Value) {
        if Self::PARAMETERS.iter().any(|own| own.key == key) {
            self.keys.store(key, value);
        } else {
            self.changes.push((key.to_owned(), value.clone()));
        }
    }

    fn row(&self) -> Row {
        [self.keys.row(), self.changes.clone()].concat()
    }
}
