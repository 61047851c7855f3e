//! Deposits: rows that turn one tile kind into another, by noise.

use super::common::{COORDINATE, LAST_LEVEL, LEVEL, NAME, SHARE};
use crate::config::schema::parameter::Allowed::{Int, Names};
use crate::config::scope::Scope;
use crate::grid::MAX_COORDINATE;

table! {
    /// One row of deposits.
    DepositRow {
        /// The name of the kind that is replaced.
        "from" from: String = "wall".to_owned(), NAME, Scope::ALL;
        /// The name of the kind that replaces it. Both are walkable, or neither is.
        "to" to: String = String::new(), NAME, Scope::ALL;
        /// The share of `from` that is replaced, over a large area.
        "share" share: f64 = 0.05, SHARE, Scope::ALL;
        /// The scale of the veins, in tiles. Rarer deposits have smaller veins at the same scale.
        "size" size: i32 = 6, Int(1, 256), Scope::ALL;
        /// If any are named, it lies only in these biomes.
        "biomes" biomes: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// The first level that the row applies to.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that the row applies to.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
        /// The least y that the row applies to.
        "min_y" min_y: i32 = -MAX_COORDINATE, COORDINATE, Scope::ALL;
        /// The greatest y that the row applies to.
        "max_y" max_y: i32 = MAX_COORDINATE, COORDINATE, Scope::ALL;
    }
}
