//! Compiles the programs in examples/c with the system's C compiler, and runs them.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, Debug)]
enum Link {
    Shared,
    Static,
}

/// `cargo test` leaves the libraries beside the test executable.
fn libraries() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout
}

fn build_and_run(name: &str, link: Link) -> String {
    let (root, target) = (Path::new(env!("CARGO_MANIFEST_DIR")), env!("EVERDELVE_TARGET"));
    let program = libraries().join(format!("{name}-{link:?}{}", env::consts::EXE_SUFFIX));
    let compiler = cc::Build::new()
        .target(target)
        .host(target)
        .opt_level(1)
        .debug(false)
        .cargo_metadata(false)
        .include(env!("OUT_DIR"))
        .get_compiler();
    let mut command = compiler.to_command();
    command.current_dir(libraries()).arg(root.join(format!("examples/c/{name}.c")));
    if compiler.is_like_msvc() {
        command.arg(format!("/Fe{}", program.display())).arg(format!("/Fo{name}-{link:?}.obj"));
        match link {
            Link::Shared => command.arg("everdelve.dll.lib"),
            Link::Static => {
                command.args(["everdelve.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib"])
            }
        };
    } else {
        command.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"]).arg(&program);
        match link {
            Link::Shared => command.args(["-L.", "-leverdelve"]),
            Link::Static => command.args(["libeverdelve.a", "-lpthread", "-ldl", "-lm"]),
        };
    }
    run(&mut command);
    run(Command::new(program)
        .current_dir(root)
        .env("LD_LIBRARY_PATH", libraries())
        .env("DYLD_LIBRARY_PATH", libraries()))
}

#[test]
fn the_harness_passes_with_both_libraries() {
    for link in [Link::Shared, Link::Static] {
        assert!(build_and_run("harness", link).ends_with(" passed, 0 failed\n"));
    }
}

#[test]
fn the_first_program_prints_what_the_rust_api_reads() {
    let (world, area) = (crate::common::world("", 1), everdelve::Rect::new(0, 0, 100, 40));
    let tiles = world.tiles(0, area).unwrap();
    let line = |row: &[u8]| {
        row.iter()
            .map(|&kind| b" #.,_+#"[usize::from(kind)] as char)
            .chain(['\n'])
            .collect::<String>()
    };
    let map: String = tiles.chunks(100).map(line).collect();
    assert_eq!(
        build_and_run("first", Link::Shared),
        format!("{map}{} rooms\n", world.rooms(0, area).unwrap().len())
    );
}

#[test]
fn each_golden_value_is_current() {
    crate::common::assert_current("tests/golden/cases.txt", &build_and_run("golden", Link::Static));
}
