//! Wave function collapse.

// The header lists its declarations in the order of these modules.
mod tileset;

mod rules;

mod constraints;

mod solve;

pub use {constraints::*, rules::*, solve::*, tileset::*};
