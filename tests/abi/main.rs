//! The C interface: real C programs, the header, and handles under threads.
#![allow(unsafe_code)]

#[path = "../common/mod.rs"]
mod common;

mod handles;
mod programs;

#[test]
fn the_committed_header_is_current() {
    common::assert_current(
        "include/everdelve.h",
        include_str!(concat!(env!("OUT_DIR"), "/everdelve.h")),
    );
}
