//! What stands on the finished terrain or tints it: stairs, spawns and deposits. None moves a wall.

mod deposits;
mod objects;
mod places;
mod spawn_table;
mod spawns;
mod stairs;

pub(crate) use deposits::Deposits;
pub(crate) use objects::Populate;
pub(crate) use places::middle_of_largest_region;
pub(super) use places::vacant_tiles;
pub(crate) use spawn_table::SpawnTable;
pub(super) use spawns::new_object;
pub(crate) use stairs::{AMPLE_SPACE, FarStairs};
