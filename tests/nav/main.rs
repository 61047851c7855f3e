//! Paths, distance fields and sight, checked against plain versions of each.

mod maps;
mod oracle;
mod paths;
