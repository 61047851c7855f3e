//! The steps of generation. Each works on one site: a whole bounded level, or an endless chunk.
//!
//! A step draws its randomness from [`Site::key_for`] a name of its own, so adding a step to a
//! recipe moves nothing that the others make. Only the portals of an endless chunk share a stream,
//! with its rooms.

pub(super) mod cave;
pub(super) mod connect;
pub(super) mod corridors;
pub(super) mod design;
pub(super) mod plan;
pub(super) mod populate;
pub(super) mod rooms;

mod districts;
mod draft;
mod features;
mod furnishing;
mod layout;
mod locks;
mod site;
mod steering;
mod step;
#[cfg(test)]
mod tests;
mod tunnel;
mod winding;

pub(super) use districts::Districts;
pub(crate) use draft::Draft;
pub(super) use draft::{Effort, Halo};
pub(super) use furnishing::{Furnishing, FurnishingTables};
pub(super) use layout::{Layout, PlannedRoom, StairsPlace, Style, edge_strip, sweep};
pub(super) use locks::{PlaceLocks, shut_locks};
pub(super) use site::{Border, Site, sector_of};
pub(super) use steering::{Demand, Miss, Steering};
pub(super) use step::{Step, Steps, run};
