//! `evd render` with objects, contact sheets, the Tiled export, and `evd stats`.

use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Output};

use everdelve::{ObjectKind, Rect};
use serde_json::Value;

use crate::oracle::*;

const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
const ODD_NAME: &str = "<b>\"orc\" & \\ 'é'\n";
const ODD_KINDS: [&str; 4] = [
    "--set",
    r#"spawns=[{ name = "<b>\"orc\" & \\ 'é'\n", kind = 99, min = 2, max = 2 }]"#,
    "--set",
    r#"tiles=[{ name = "<b>\"orc\" & \\ 'é'\n", kind = 200 }]"#,
];

fn run(words: &str, more: &[&str]) -> Output {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_evd"));
    tool.current_dir(FOLDER).args(words.split(' ')).args(more).output().unwrap()
}

fn text(words: &str, more: &[&str]) -> String {
    let output = run(words, more);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(FOLDER).join(name)).unwrap()
}

/// The rows of a picture's colours.
fn pixels(name: &str) -> Vec<Vec<[u8; 3]>> {
    let mut reader = png::Decoder::new(Cursor::new(file(name))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let row = |row: &[u8]| {
        row.chunks(info.color_type.samples()).map(|own| [own[0], own[1], own[2]]).collect()
    };
    bytes.chunks(info.line_size).map(row).collect()
}

#[test]
fn text_shows_each_object_on_its_tile() {
    let (level, drawn) = (Level::whole(&preset("bsp", "", 1), 0), text("-p bsp", &[]));
    let rows: Vec<&[u8]> = drawn.lines().map(str::as_bytes).collect();
    for object in &level.objects {
        let glyph = rows[object.position.y as usize][object.position.x as usize];
        assert_eq!(glyph, b"SX*M"[object.kind.0 as usize - 1]);
    }
    assert_eq!(drawn.matches(['S', 'X', '*', 'M']).count(), level.objects.len());
    assert!(!text("-p bsp --no-objects", &[]).contains('S'));
}

#[test]
fn a_contact_sheet_holds_each_seed() {
    let panels =
        [7, 8].map(|seed| format!("seed {seed}\n{}\n", text(&format!("-p cave -s {seed}"), &[])));
    assert_eq!(text("-p cave -s 7 --seeds 2", &[]), panels.concat());

    text("-p cave -s 7 --seeds 5 --columns 3 --scale 1 -o sheet.png", &[]);
    text("-p cave -s 11 --scale 1 -o panel.png", &[]);
    let (sheet, panel) = (pixels("sheet.png"), pixels("panel.png"));
    assert_eq!([sheet[0].len(), sheet.len()], [6 + 3 * 86, 6 + 2 * 70]);
    assert!(sheet[90..].iter().zip(panel).all(|(row, own)| row[92..172] == own));
}

#[test]
fn exports_hold_the_level_and_keep_names_as_text() {
    let world = preset("walker", &[ODD_KINDS[1], ODD_KINDS[3]].join("\n"), 1);
    let level = Level::whole(&world, 0);
    let json: Value = serde_json::from_str(&text("-p walker -f json", &ODD_KINDS)).unwrap();
    assert_eq!(json["objects"][3]["name"], ODD_NAME);
    assert_eq!(json["cells"].as_array().unwrap().len(), world.cells(0).unwrap().len());

    _ = std::fs::remove_file(format!("{FOLDER}/names.tiles.png"));
    text("-p walker -o names.tmj", &ODD_KINDS);
    let map: Value = serde_json::from_slice(&file("names.tmj")).unwrap();
    assert_eq!(map["layers"][0]["data"], Value::from(level.map.tiles.clone()));
    let counts = [1, 2, 3].map(|layer| map["layers"][layer]["objects"].as_array().unwrap().len());
    assert_eq!(counts, [level.rooms.len(), level.doors.len(), level.objects.len()]);
    assert_eq!(map["layers"][3]["objects"][3]["name"], ODD_NAME);
    assert_eq!(map["tilesets"][0]["tiles"][6]["type"], ODD_NAME);
    assert_eq!(map["tilesets"][0]["imageheight"], pixels("names.tiles.png").len());
}

#[test]
#[ignore = "needs tmxrasterizer, from the Tiled editor"]
fn tiled_draws_the_export_as_we_do() {
    for source in ["-p bsp", "-p endless --area -70,-30,120,90"] {
        _ = std::fs::remove_file(format!("{FOLDER}/map.tiles.png"));
        text(&format!("{source} -o map.tmj"), &ODD_KINDS);
        text(&format!("{source} --plain --scale 1 -o ours.png"), &ODD_KINDS);
        let drawn = Command::new("tmxrasterizer")
            .args(["--hide-layer", "rooms", "--hide-layer", "doors", "map.tmj", "theirs.png"])
            .env("QT_QPA_PLATFORM", "offscreen")
            .current_dir(FOLDER)
            .status();
        assert!(drawn.unwrap().success());
        let middles = |row: &Vec<[u8; 3]>| row.iter().copied().skip(8).step_by(16).collect();
        let theirs: Vec<Vec<_>> =
            pixels("theirs.png").iter().skip(8).step_by(16).map(middles).collect();
        assert!(theirs == pixels("ours.png"), "{source}");
    }
}

#[test]
fn stats_give_distributions_and_the_worst_seeds() {
    let stats: Value =
        serde_json::from_str(&text("stats -p rooms -s 5 -n 41 --json", &[])).unwrap();
    let distance = |seed| {
        let level = Level::whole(&preset("rooms", "", seed), 0);
        let [entrance, exit] =
            [ObjectKind::ENTRANCE, ObjectKind::EXIT].map(|kind| level.only(kind).position);
        (f64::from(level.steps_from(entrance)(exit).unwrap()), seed)
    };
    let mut expected: Vec<(f64, u64)> = (5..46).map(distance).collect();
    expected.sort_by(|a, b| a.0.total_cmp(&b.0));
    let found = &stats["exit_distance"];
    assert_eq!(
        [&found["min"], &found["median"], &found["max"]],
        [0, 20, 40].map(|place| expected[place].0).each_ref()
    );
    assert_eq!(found["worst_seeds"][0], expected[0].1.to_string());

    let rooms = crate::common::world("", 1).rooms(0, Rect::new(0, 0, 256, 256)).unwrap().len();
    let table = text("stats -n 1", &[]);
    let line = table.lines().find(|line| line.starts_with("rooms")).unwrap();
    assert_eq!(line.split_whitespace().nth(1), Some(&*rooms.to_string()));
}

#[test]
fn stats_count_fallbacks() {
    let words = "stats -p bsp -n 7 --set width=8 --set height=8";
    let stats: Value = serde_json::from_str(&text(words, &["--json"])).unwrap();
    let means =
        ["place", "spacing", "safe_radius"].map(|name| &stats[format!("{name}_fallbacks")]["mean"]);
    assert_eq!(means, [0.0, 0.0, 3.0].each_ref());
    assert_eq!(stats["fell_back"], 7);
    assert!(text(words, &[]).contains("Spawns fell back in 7 of 7 seeds"));
}

#[test]
fn stats_name_the_seeds_that_fail() {
    let output = run("stats -p cave -n 30 --set stairs.min_distance=900", &[]);
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("seed 1: level 0: after 8 `attempts`")
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("30 of 30 seeds failed"));
}

#[test]
fn a_second_export_keeps_the_users_art() {
    std::fs::write(format!("{FOLDER}/art.tiles.png"), "painted").unwrap();
    text("-p bsp -o art.tmj", &[]);
    assert_eq!(file("art.tiles.png"), b"painted");
}
