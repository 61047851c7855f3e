//! The rows of the config's lists, a file for each list.

pub(super) mod biomes;
pub(super) mod common;
pub(super) mod deposits;
pub(super) mod encounters;
pub(super) mod features;
pub(super) mod landmarks;
pub(super) mod locks;
pub(super) mod overrides;
pub(super) mod plans;
pub(super) mod roles;
pub(super) mod spawns;
pub(super) mod templates;
pub(super) mod tiles;
