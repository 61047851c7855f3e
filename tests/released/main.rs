//! What a release promised: its header, its endless levels and its saves. Each has a list of lines
//! beside it. A refresh adds lines to a list, and nothing may change or remove one.
#![allow(unsafe_code)]

#[path = "../common/mod.rs"]
mod common;

mod digest;
mod endless;
mod header;
mod saves;

/// Checks that the list `name`, which holds `released`, has each of the `current` lines.
fn assert_listed(name: &str, released: &str, current: &[String]) {
    let added = current.iter().filter(|now| !released.lines().any(|then| then == *now));
    let all: String =
        released.lines().chain(added.map(String::as_str)).flat_map(|line| [line, "\n"]).collect();
    common::assert_current(&format!("tests/released/{name}"), &all);
}

/// The same, once each released line has been found among the `current` ones.
fn assert_kept(name: &str, released: &str, current: &[String]) {
    let lost: Vec<&str> =
        released.lines().filter(|then| !current.iter().any(|now| now == then)).collect();
    assert!(
        lost.is_empty(),
        "a release gave:\n{}\nbut now:\n{}",
        lost.join("\n"),
        current.join("\n")
    );
    assert_listed(name, released, current);
}
