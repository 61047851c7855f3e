//! Wave function collapse: tiled, overlapping, 3D and endless. It knows nothing of dungeons.
//!
//! [`Rules`] say what may stand beside what. [`Rules::solve`] fills a grid, or says why it did not.
//! The result is a pure function of the rules and the [`Query`], on every platform.
//!
//! ```
//! use everdelve::wfc::{Outcome, Query, Rules, SampleOptions};
//!
//! let rules = Rules::from_text("....\n.##.\n.##.\n....", &SampleOptions::default())?;
//! let Outcome::Solved(cells) = rules.solve(&Query::new(7, 40, 20))? else { unreachable!() };
//! assert!(cells.contains(&u16::from(b'#')));
//! # Ok::<(), everdelve::Error>(())
//! ```

mod adjacency;
mod agenda;
mod block;
mod constraints;
mod endless;
mod goals;
mod interner;
mod layout;
mod lookahead;
mod mend;
mod patchwork;
mod problem;
mod query;
mod regions;
mod rows;
mod rules;
mod sample;
mod search;
mod set;
mod shape;
mod sockets;
mod sparing;
mod symmetry;
mod tileset;
mod toml;
mod wave;
mod weights;
mod xml;

pub use agenda::Order;
pub use constraints::{Constraints, MAX_COUNTS};
pub use endless::Endless;
pub use query::{MAX_CELLS, Outcome, Query};
pub use rules::{MAX_VARIANTS, Rules, Variant};
pub use sample::{MAX_PATTERN_SIZE, MAX_SAMPLE_CELLS, Sample, SampleOptions};
pub use symmetry::{Side, Sides, Symmetry};
pub use tileset::{MAX_TEXT_BYTES, Tileset};
