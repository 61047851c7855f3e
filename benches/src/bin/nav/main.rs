//! Paths, distance fields and sight. It needs `EVERDELVE_TEST_DATA`.

mod areas;
mod course;
mod paths;
#[path = "../../../../tests/nav/published.rs"]
mod published;
mod untuned;
mod water;

use course::COSTLY;
use everdelve_benches::*;
use paths::{open_maps, race, short_paths};

fn main() {
    let four = EvdPathQuery::default();
    let eight = EvdPathQuery { moves: EVD_MOVES_EIGHT, ..four };
    let groups: [(&str, &dyn Fn()); 14] = [
        ("eight", &|| {
            race(
                "eight moves",
                120,
                eight,
                &[("plain", 0, 30.0), ("prepared", EVD_PATH_PREPARED, 75.0)],
            )
        }),
        ("four", &|| {
            race(
                "four moves",
                120,
                four,
                &[("plain", 0, 40.0), ("prepared", EVD_PATH_PREPARED, 40.0)],
            )
        }),
        ("costs", &|| {
            race(
                "tile costs",
                30,
                EvdPathQuery { costs: &COSTLY, cost_count: 1, ..eight },
                &[("plain", 0, 4.0)],
            )
        }),
        ("water", &|| water::patches(eight)),
        ("noise", &|| water::noise(eight)),
        ("far-exact", &|| water::long_paths(eight, 0.0)),
        ("far-bounded", &|| water::long_paths(eight, 0.5)),
        ("corners", &|| paths::corners(eight)),
        ("short", &|| short_paths(eight)),
        ("open", &|| open_maps(eight)),
        ("threads", &paths::threads),
        ("fields", &areas::fields),
        ("sight", &areas::sight),
        ("untuned", &untuned::run),
    ];
    groups.iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
}
