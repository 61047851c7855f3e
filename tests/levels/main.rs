//! Bounded levels, and stairs and spawns on any level.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod c_interface;
mod generators;
mod graph;
mod oracle;
mod playable;
mod report;
mod spawns;
mod stairs;
#[cfg(feature = "cli")]
mod tool;
mod walker;
