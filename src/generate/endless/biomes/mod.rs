//! Biomes: a Voronoi diagram of jittered cells, whose borders are warped by fractal noise.
//!
//! The warp moves each column up or down, and each row left or right. So an area needs noise only along
//! two of its edges, and a row of tiles is divided between two cells by one vector comparison.

mod map;
mod table;
mod window;

pub(crate) use map::BiomeMap;
pub(crate) use table::Biomes;
pub(crate) use window::Window;
