#![cfg(feature = "cli")]

use everdelve::{Point, Rect};
use serde_json::{Value, json};

use crate::REALM;
use crate::common::world;

fn render(Rect { x, y, width, height }: Rect, more: &[&str]) -> String {
    let mut evd = std::process::Command::new(env!("CARGO_BIN_EXE_evd"));
    let output = evd
        .args(["render", "-p", "realm", "--area", &format!("{x},{y},{width},{height}")])
        .args(more)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_tool_lists_and_names_biomes_and_landmarks() {
    let world = world(REALM, 1);
    let keep = world.nearest_landmark(0, Point::default(), Some("keep")).unwrap().unwrap();
    let (area, gate) = (keep.bounds.grown(3), world.landmark_gate(0, keep.id).unwrap());
    let about: Value = serde_json::from_str(&render(area, &["-f", "json"])).unwrap();
    let listed =
        about["landmarks"].as_array().unwrap().iter().find(|own| own["name"] == "keep").unwrap();
    assert_eq!(
        (&listed["id"], &listed["gate"]),
        (&json!(keep.id.to_string()), &json!({ "x": gate.x, "y": gate.y }))
    );
    let rows: Vec<Vec<u8>> = serde_json::from_value(about["biomes"].clone()).unwrap();
    assert_eq!(rows.concat(), world.biomes(0, area).unwrap());
    assert_eq!(about["biome_kinds"][0]["name"], "forest");

    assert!(render(area, &["--overlay", "landmarks"]).contains("keep"));
    assert!(render(Rect::new(-40, -40, 80, 80), &["--overlay", "biomes"]).contains("forest"));
}
