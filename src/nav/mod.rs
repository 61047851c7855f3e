//! Paths, distance fields and sight.
//!
//! Every answer is a function of the tiles and the query alone. Costs are integers, and whatever
//! is cached beside a page holds exactly what a query would otherwise work out again.

mod agent;
mod derived;
mod field;
mod passable;
mod path;
mod queue;
mod sight;

pub use agent::{Agent, Corners, KindCost, MAX_AGENT_SIZE, MAX_COST, Moves};
pub use derived::PageData;
pub use field::{FieldQuery, Heading, MAX_FIELD_AREA, distance_field, field_steps};
pub use path::{Outcome, Path, PathQuery, find_path};
pub use sight::{MAX_SIGHT, field_of_view, field_of_view_area, line_of_sight};

use crate::grid::{Page, PagePos, Tiles};

/// A level's tiles, with a place for what navigation derives from them. [`PageData`] says what an
/// edit must tell its own page and the pages round it.
pub trait Terrain: Tiles {
    /// The page at `at`, and its derived data.
    fn page_with_data(&self, at: PagePos) -> (&Page, &PageData);

    /// Counts newly derived data towards the cache's cap, until the page at `at` is evicted.
    fn charge(&self, at: PagePos, bytes: usize);
}

/// The buffers of one query, pooled by the world. It remembers the tile kinds of the first terrain
/// that it serves, so it must stay with one world.
#[derive(Debug, Default)]
pub struct Scratch {
    rules: agent::Rules,
    path: path::Buffers,
    field: field::Buffers,
    sight: sight::Buffers,
}
