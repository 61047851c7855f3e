//! Bounded levels, each made whole.

use super::Scratch;
use super::contents::Contents;
use super::terrain::Terrain;
use crate::Result;
use crate::config::Params;
use crate::random::Key;

/// The recipe of a bounded level.
#[derive(Debug)]
pub(crate) struct Bounded {
    width: i32,
    height: i32,
}

/// A finished bounded level, with its corner at 0, 0.
#[derive(Debug)]
pub(crate) struct BoundedLevel {
    pub terrain: Terrain,
    pub contents: Contents,
}

impl Bounded {
    pub(super) fn new(params: &Params) -> Result<Self> {
        Ok(Self { width: params.width, height: params.height })
    }

    /// Makes the level whose key is `key`.
    pub(crate) fn generate(&self, _key: Key, _scratch: &mut Scratch) -> Result<BoundedLevel> {
        let mut terrain = Terrain::default();
        terrain.reset(self.width, self.height);
        terrain.open.fill(terrain.bounds().grown(-1));
        Ok(BoundedLevel { terrain, contents: Contents::default() })
    }
}
