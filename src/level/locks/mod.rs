//! Locks and keys: their records, and the proof that they cannot strand a player.

mod graph;
mod homes;
mod play;
mod records;

pub(crate) use graph::LockGraph;
pub(crate) use play::{Goal, Step as PlayStep};
pub(crate) use records::{KeyRecord, Lock, Rule};
pub use records::{MAX_CONSUMED_LOCKS, MAX_LOCKS};
