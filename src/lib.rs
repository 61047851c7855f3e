//! Procedural dungeons for games: the same on every platform, and always playable.

#[macro_use]
mod error;

#[allow(unsafe_code)]
pub mod ffi;
pub mod grid;
pub mod nav;
pub mod random;
mod sync;
pub mod wfc;

pub use error::{Error, ErrorKind, Result};
