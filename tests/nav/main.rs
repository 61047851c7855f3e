//! Paths, distance fields and sight, checked against plain versions of each.

mod fields;
mod maps;
mod oracle;
mod paths;
mod sight;
