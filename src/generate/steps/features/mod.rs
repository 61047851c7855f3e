//! Features: tile kinds that are laid on the floor of rooms and caves, and cut nothing off.

mod canvas;
mod caves;
mod lay;
mod rooms;
mod table;

pub(super) use lay::LayFeatures;
pub(super) use table::FeatureTable;
