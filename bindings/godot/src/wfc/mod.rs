//! Wave function collapse. Godot has no 16-bit array, so ids travel in a `PackedInt32Array`.

mod query;
mod rules;
mod solve;
mod tileset;

use everdelve::wfc::Sides;
use godot::prelude::*;

use crate::convert::narrow;
use crate::failure::Result;
use crate::packed::column;

fn to_ids(ids: &PackedInt32Array) -> Result<Vec<u16>> {
    ids.as_slice().iter().map(|&id| narrow(id.into(), "id")).collect()
}

fn packed_ids(ids: &[u16]) -> PackedInt32Array {
    column(ids, |&id| [id.into()])
}

fn to_sides(sides: i64) -> Result<Sides> {
    Ok(Sides::from_bits(int!(sides))?)
}
