//! The C interface. Each export checks its arguments, converts them and calls the safe API.
//!
//! # Safety
//!
//! The same for every export: a pointer is null or valid for the stated number of elements, text
//! ends with a zero byte, and no buffer overlaps another or is touched by another thread meanwhile.
#![allow(clippy::missing_safety_doc)]

mod handle_types;
mod handles;
mod pointers;

// The header lists its declarations in the order of these modules.
mod status;

mod version;

mod types;

mod config;

mod parameters;

mod world;

mod tiles;

mod kinds;

mod edits;

mod levels;

mod rooms;

mod roles;

mod objects;

mod locks;

mod realm;

mod graph;
mod streaming;

mod memory;

mod saves;

mod validation;

mod nav;

mod geometry;

mod motion;

mod wfc;

#[cfg(target_family = "wasm")]
mod wasm;

pub use config::*;
pub use edits::*;
pub use geometry::*;
pub use graph::*;
pub use kinds::*;
pub use levels::*;
pub use locks::*;
pub use memory::*;
pub use motion::*;
pub use nav::*;
pub use objects::*;
pub use parameters::*;
pub use realm::*;
pub use roles::*;
pub use rooms::*;
pub use saves::*;
pub use status::*;
pub use streaming::*;
pub use tiles::*;
pub use types::*;
pub use validation::*;
pub use version::*;
pub use wfc::*;
pub use world::*;
