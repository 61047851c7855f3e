//! Edits, objects, streaming, memory and saves.

#[path = "../common/mod.rs"]
mod common;
mod deposits;
mod edits;
mod files;
mod memory;
mod model;
mod new_levels;
mod objects;
mod patches;
mod saves;
mod stairs;
mod streaming;
mod threads;
#[cfg(feature = "cli")]
mod tool;
mod waiting;

use everdelve::{Error, ErrorKind, Tile, World};

const WATER: Tile = Tile(16);
const ORE: Tile = Tile(200);

const KINDS: &str = "tiles = [
    { kind = 16, name = 'water', walkable = true, cost = 3 },
    { kind = 200, name = 'ore', opaque = true },
]";

/// A world that declares [`WATER`] and [`ORE`].
fn world(toml: &str, seed: u64) -> World {
    common::world(&format!("{KINDS}\n{toml}"), seed)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, cause: &str) {
    let error = result.err().expect("the call should fail");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "`{error}` should mention `{cause}`");
}
