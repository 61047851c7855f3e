//! `evd path`, for round bodies.

use std::process::Command;

/// Whether it succeeded on a yard with a wall round it, and all that it printed.
fn run(arguments: &str) -> (bool, String) {
    let arguments = format!("path --preset blank --area 0,0,12,6 {arguments}");
    let output =
        Command::new(env!("CARGO_BIN_EXE_evd")).args(arguments.split(' ')).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn it_shows_paths_rays_meshes_and_crowds() {
    for (arguments, expected) in [
        ("--from 1,1 --to 5.5,4.5 --radius 0.3", "found: 2 points, cost 5.0000"),
        ("--from 2.0,2.25 --to 9.0,2.25 --radius 0", "#.oooooooo..\n"),
        ("--from 3,3 --to=-9,3 --radius 0.25 --ray", "stops at 1.250,3.500"),
        ("--mesh --radius 0.25", "mesh: 3 polygons"),
        ("--from 2,2 --to 9,3 --crowd 1 --seconds 5", "#........@..\n"),
    ] {
        let (succeeded, text) = run(arguments);
        assert!(succeeded && text.contains(expected), "{arguments}: {text}");
    }
}

#[test]
fn it_says_what_is_wrong() {
    for (arguments, expected) in [
        ("--from 1,1 --to 5,4 --radius -1", "the radius is -1"),
        ("--from 1,1 --to 5,4 --radius 0.6", "cannot stand at the start, 1.5,1.5"),
        ("--from nan,1 --to 5,4 --radius 0", "two finite numbers"),
        ("--from 1.25,1 --to 5,4", "whole numbers, unless --radius"),
        ("--from 1,1 --to 5,4 --radius 0.3 --size 2", "cannot be used with"),
        ("--from 1,1 --to 5,4 --crowd 99", "only 55 bodies have room"),
    ] {
        let (succeeded, text) = run(arguments);
        assert!(!succeeded && text.contains(expected), "{arguments}: {text}");
    }
}
