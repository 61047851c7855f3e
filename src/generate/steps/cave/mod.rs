//! Steps that draw the floor of caves.

mod automaton;
mod cellular;
mod clearing;
mod density;
mod perlin;

pub(crate) use cellular::{Cave, Frame};
pub(crate) use clearing::clearing_round;
pub(crate) use density::Density;
pub(crate) use perlin::Perlin;
