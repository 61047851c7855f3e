//! Floor plans, against the times that Edgar took on the same graphs and rooms.
//!
//! Edgar needs .NET 10, so its times are read from `plans/edgar.tsv` in `EVERDELVE_TEST_DATA`, and
//! scaled by how long `mapgen`'s cave takes here.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use everdelve_benches::*;

/// The time of `mapgen`'s cave on the machine that timed Edgar.
const REFERENCE_CAVE: f64 = 0.80e-3;
const LEVELS: usize = 200;
const WORLDS: u64 = 5;

fn main() {
    let groups: [(&str, fn()); 3] = [("edgar", edgar), ("large", large), ("hard", hard)];
    groups.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
}

/// The machine's speed drifts, so each case has a timing of its own.
fn time_cave() -> f64 {
    time(|_| _ = black_box(mapgen_cave(64, 64)))
}

fn read(file: &str) -> String {
    let folder = std::env::var_os("EVERDELVE_TEST_DATA").expect("EVERDELVE_TEST_DATA");
    std::fs::read_to_string(PathBuf::from(folder).join("plans").join(file)).expect(file)
}

fn config_of(case: &str) -> Config {
    Config::new(&format!("levels = {LEVELS}\n{}", read(&format!("{case}.toml"))))
}

/// A level's bounds fit its layout, so asking for them makes it.
fn make_level(world: &World, level: usize) {
    let mut bounds = EvdRect::default();
    call!(evd_world_get_level_bounds(world.0, level as i32, &mut bounds));
    black_box(bounds);
}

/// The median and the 95th percentile of a world's levels, each the median over a few worlds.
fn time_levels(config: &Config) -> [f64; 2] {
    let of_world = |seed| {
        let world = config.world(seed);
        let mut times = Vec::from_iter((0..LEVELS).map(|level| {
            let start = Instant::now();
            make_level(&world, level);
            start.elapsed().as_secs_f64()
        }));
        times.sort_by(f64::total_cmp);
        [times[LEVELS / 2], times[LEVELS * 95 / 100]]
    };
    let worlds = Vec::from_iter((0..WORLDS).map(of_world));
    [0, 1].map(|figure| median(worlds.iter().map(|world| world[figure]).collect()))
}

fn time_new_world(config: &Config) -> f64 {
    let once = |seed| {
        let start = Instant::now();
        make_level(&config.world(seed), 0);
        start.elapsed().as_secs_f64()
    };
    median((0..51).map(once).collect())
}

fn edgar() {
    let table = read("edgar.tsv");
    let cases = Vec::from_iter(table.lines().skip(1).map(|line| {
        let (cells, cave) = (Vec::from_iter(line.split('\t')), time_cave());
        let seconds = |cell: &str| cell.parse::<f64>().unwrap() * 1e-3 * cave / REFERENCE_CAVE;
        let (config, [usual, slow]) = (config_of(cells[0]), [1, 2].map(|own| seconds(cells[own])));
        let [our_usual, our_slow] = time_levels(&config);
        let ratios = format!("{:.0}x; 95th percentile {:.0}x", usual / our_usual, slow / our_slow);
        report(cells[0], &format!("{}, {ratios}", duration(our_usual)), None);
        [[our_usual, usual], [our_slow, slow], [time_new_world(&config), usual]]
    }));
    let targets = [
        ("a level, geometric mean of the medians", 100.0),
        ("the same, of the 95th percentiles", 100.0),
        ("a new world and its first level", 10.0),
    ];
    for (figure, (name, factor)) in targets.into_iter().enumerate() {
        let [ours, peer] = [0, 1].map(|side| {
            let logarithms = cases.iter().map(|case| case[figure][side].ln());
            (logarithms.sum::<f64>() / cases.len() as f64).exp()
        });
        report_against(name, ours, peer, factor);
    }
}

fn large() {
    for case in ["big_200-corridors", "loopy_200-corridors"] {
        report_under(case, time_levels(&config_of(case))[0], 5.0 * time_cave());
    }
}

/// Those on which Edgar is slow, or runs out of time.
fn hard() {
    for case in ["fig1_17-sockets", "fig7b_17-sockets", "big_100-corridors", "rand2_1-corridors"] {
        report_time(case, time_levels(&config_of(case))[0]);
    }
}
