//! Any-angle paths, rays, crowds and navigation meshes, checked against plain floating-point geometry.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "it is shared with the tests of paths over tiles")]
#[path = "../nav/maps.rs"]
mod maps;

mod any_angle;
mod c_interface;
mod crowds;
mod far_out;
mod meshes;
mod oracle;
mod rays;
#[cfg(feature = "cli")]
mod tool;
