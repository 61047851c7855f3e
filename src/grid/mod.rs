//! Positions, tiles, and the bit grids that generation and search work on.

mod bits;
mod flood;
pub(crate) mod group;
mod kind_set;
mod page;
mod point;
mod rect;
mod runs;
pub(crate) mod simd;
mod tile;
mod tour;

pub(crate) use bits::BitGrid;
pub(crate) use flood::{Flood, Patch};
pub(crate) use kind_set::KindSet;
pub(crate) use page::bytes_of;
pub use page::{PAGE_SIZE, Page, PagePos, Tiles};
pub use point::{ChunkPos, Direction, MAX_COORDINATE, Point};
pub use rect::{MAX_AREA, Rect};
pub use tile::{Look, Tile, TileKinds, TileTraits};
pub(crate) use tour::tour;
