//! Biomes, natural passages and landmarks, through the safe API.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod biomes;
mod configs;
mod guarantees;
mod landmarks;
mod oracle;
mod searches;
mod tool;

const REALM: &str = "preset = 'realm'";
