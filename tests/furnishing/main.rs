//! Features, props and encounters.

mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod encounters;
mod features;
mod oracle;
mod props;
mod quest;
mod ways;

use everdelve::ObjectKind;

const PIT: u8 = 16;
const WATER: u8 = 17;
const PILLAR: u8 = 18;
const PLANKS: u8 = 19;
const CLUTTER: u8 = 20;
const TILES: &str = "tiles = [
    { kind = 16, name = 'pit' },
    { kind = 17, name = 'water', walkable = true },
    { kind = 18, name = 'pillar', opaque = true },
    { kind = 19, name = 'planks', walkable = true },
    { kind = 20, name = 'clutter' },
]";
/// The kind that [`props`] spawns.
const PROP: ObjectKind = ObjectKind(30);

fn config(preset: &str, keys: &str) -> String {
    format!("preset = '{preset}'\n{TILES}\n{keys}")
}

/// A level of a preset with the tile kinds above, and `keys`.
fn level(preset: &str, keys: &str, seed: u64) -> oracle::Level {
    oracle::Level::new(common::world(&config(preset, keys), seed), 0)
}

/// A spawn table of one row, which has `keys`.
fn props(keys: &str) -> String {
    format!("spawns = [{{ name = 'prop', kind = 30, {keys} }}]")
}

/// The seeds of a long sweep.
fn seed_count() -> u64 {
    std::env::var("EVERDELVE_SEEDS").map_or(100_000, |count| count.parse().unwrap())
}
