//! Paths, distance fields and sight, checked against plain versions of each.

#[path = "../common/mod.rs"]
mod common;

mod c_interface;
mod endless;
mod fields;
mod goals;
mod maps;
mod memory;
mod natural;
mod oracle;
mod paths;
mod published;
mod sight;
#[cfg(feature = "cli")]
mod tool;
