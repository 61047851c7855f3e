//! Any-angle paths, rays, crowds and navigation meshes. It needs `EVERDELVE_TEST_DATA`, and Godot 4 as
//! `godot` or under the name in `GODOT`.

mod crowds;
mod meshes;
mod paths;
#[allow(dead_code, reason = "it is shared with the tests")]
#[path = "../../../../tests/nav/published.rs"]
mod published;
mod terrain;

use everdelve_benches::wanted;

fn main() {
    let groups: [(&str, &dyn Fn()); 5] = [
        ("paths", &|| paths::race(&terrain::HEADLINE)),
        ("untuned", &|| paths::race(&terrain::UNTUNED)),
        ("rays", &paths::rays),
        ("meshes", &meshes::race),
        ("crowds", &crowds::race),
    ];
    groups.iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
}
