//! The versions, limits and sections of a save.

use crate::{Result, heap};

/// The latest format that this library reads. It writes the earliest that holds all of a world.
pub const SAVE_FORMAT: u32 = 2;

/// Rises whenever a release changes what a seed and a config generate.
pub const GENERATOR_VERSION: u32 = 2;

/// The most bytes in the game's own block: 256 MiB.
pub const MAX_GAME_DATA_BYTES: usize = 1 << 28;

/// What a section begins with.
pub(super) type Tag = [u8; 4];

pub(super) const WORLD: Tag = *b"WRLD";
/// From format 2.
pub(super) const PATCH: Tag = *b"PTCH";
pub(super) const LEVEL: Tag = *b"LEVL";
/// From format 2.
pub(super) const RECORDS: Tag = *b"RECS";
pub(super) const OBJECTS: Tag = *b"OBJS";
/// From format 2.
pub(super) const STAIRS: Tag = *b"STRS";
/// From format 2.
pub(super) const FIGHTS: Tag = *b"SHUT";
pub(super) const PAGES: Tag = *b"PAGE";
pub(super) const GAME: Tag = *b"GAME";

/// A copy of a game's block that is within the limit.
pub(super) fn checked_game_data(bytes: &[u8]) -> Result<Vec<u8>> {
    let size = bytes.len();
    ensure!(
        size <= MAX_GAME_DATA_BYTES,
        Limit,
        "the game's block is {size} bytes long, and the limit is {MAX_GAME_DATA_BYTES}"
    );
    Ok(heap::to_vec(bytes))
}
