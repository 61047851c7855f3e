//! What stands on the finished terrain or tints it: stairs, encounters, spawns and deposits.
//! None opens a wall.

mod blocker;
mod deposits;
mod encounters;
mod filter;
mod fixtures;
mod objects;
mod occupancy;
mod places;
mod spawn_table;
mod spawns;
mod spots;
mod stairs;

pub(super) use blocker::Blocker;
pub(crate) use deposits::Deposits;
pub(super) use encounters::EncounterTable;
pub(super) use filter::{Filter, convert_rows, roles_of};
pub(crate) use objects::Populate;
pub(super) use objects::note_blocked;
pub(crate) use places::middle_of_largest_region;
pub(super) use places::{Places, note_start, vacant_tiles};
pub(crate) use spawn_table::SpawnTable;
pub(super) use spawns::new_object;
pub(crate) use stairs::{AMPLE_SPACE, FarStairs};
