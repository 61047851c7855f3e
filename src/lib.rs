//! Procedural dungeons for games: the same on every platform, and always playable.

#[macro_use]
mod error;

pub mod config;
#[allow(unsafe_code)]
pub mod ffi;
mod generate;
pub mod geometry;
pub mod grid;
mod heap;
mod level;
pub mod nav;
// For the tests and tools of this repository, and no part of the stable API.
#[doc(hidden)]
pub mod random;
mod sort;
mod sync;
mod toml_text;
pub mod wfc;
mod world;

pub use config::{Config, ObjectKind};
pub use error::{Error, ErrorKind, Result};
pub use generate::MAX_PATCHES;
pub use grid::{ChunkPos, Direction, Point, Rect, Tile, Vec2};
pub use level::{
    BspNode, Cell, CellKind, CellShape, Door, Fallbacks, Link, MAX_CONSUMED_LOCKS, MAX_LOCKS,
    Object, Placement, Portal, Pose, Room, RoomNode,
};
pub use world::*;

/// The library's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
