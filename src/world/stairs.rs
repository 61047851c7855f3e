//! Stairs, and the place where a level starts.

use super::View;
use super::levels::Source;
use crate::generate::{Furnishing, Object, Storey};
use crate::grid::ChunkPos;

impl View<'_> {
    /// The objects that an endless chunk is generated with, in order of id. It makes the chunk's
    /// unedited terrain afresh, so keep the result. A bounded level has its own in its `Contents`.
    pub(super) fn generate_objects(&self, chunk: ChunkPos) -> Vec<Object> {
        let Source::Endless(recipe) = self.source else { return Vec::new() };
        let Ok(furnishing) = &Furnishing::new(self.state.config.params()) else {
            return Vec::new();
        };
        let above = (self.level > 0).then(|| (furnishing, self.state.levels.key(self.level - 1)));
        let (chunk_size, level, key) = (self.world.chunk_size, self.level, self.key());
        let storey = Storey { recipe, furnishing, chunk_size, level, key, above };
        self.world.generators.with(|scratch| storey.objects(chunk, scratch))
    }
}
