//! What the recipes of one world have in common.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::memo::Memos;
use super::steps::FurnishingTables;
use super::steps::plan::Forms;
use crate::config::Library;
use crate::grid::TileKinds;

/// What a recipe is made from, besides its level's parameters.
pub(super) struct Shared<'a> {
    pub kinds: &'a TileKinds,
    pub library: &'a Arc<Library>,
    /// The levels that the recipe in hand is for.
    pub levels: RangeInclusive<i32>,
    pub furnishing: Arc<FurnishingTables>,
    /// Made when a recipe first has a plan.
    pub forms: Option<Forms>,
    pub memos: Memos,
}
