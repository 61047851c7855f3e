//! Paths, distance fields and sight.

// The header lists its declarations in the order of these modules.
mod agent;

mod paths;

mod fields;

mod sight;

pub use agent::*;
pub use fields::*;
pub use paths::*;
pub use sight::*;
