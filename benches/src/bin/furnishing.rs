//! Levels with features, props and encounters.

use std::hint::black_box;
use std::time::Instant;

use everdelve_benches::*;

const FURNISHED: &str = "
tiles = [
    { kind = 16, name = 'pit' },
    { kind = 17, name = 'moss', walkable = true },
    { kind = 18, name = 'pillar', opaque = true },
    { kind = 19, name = 'planks', walkable = true },
]
features = [
    { tile = 'moss', share = 0.15 },
    { tile = 'pit', pattern = 'chasm', bridge = 'planks', chance = 0.3 },
    { tile = 'pillar', pattern = 'pillars', chance = 0.3 },
    { tile = 'pit', share = 0.1 },
]
encounters = [{ budget = 3, per_depth = 0.1, max_budget = 8, costs = { monster = 2 } }]";

fn main() {
    let groups: [(&str, fn()); 3] = [("quest", quest), ("scaling", scaling), ("endless", endless)];
    groups.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
}

/// A preset with every sort of furnishing, and boulders in proportion to its `tiles`.
fn furnished(preset: &str, keys: &str, tiles: i32) -> String {
    let boulders = tiles / 400;
    format!(
        "preset = '{preset}'\n{keys}\n{FURNISHED}\nspawns = [
            {{ name = 'torch', kind = 16, per = 'room', min = 2, max = 4, place = 'on_wall', spacing = 4 }},
            {{ name = 'barrel', kind = 17, per = 'room', max = 3, place = 'against_wall', tile = 'pillar' }},
            {{ name = 'boulder', kind = 18, min = {boulders}, max = {boulders}, group = 2, tile = 'pillar' }},
        ]"
    )
}

/// Seconds to make a level and read its tiles and objects, with its share of a new world of `levels`.
/// An endless level is read in `area`.
fn time_level(toml: &str, levels: i32, area: EvdRect) -> f64 {
    let (config, room) = (Config::new(toml), (area.width * area.height) as usize);
    let (mut tiles, mut objects) = (vec![0; room], vec![EvdObject::default(); room / 4]);
    let seconds = time(|seed| {
        let (world, capacity, mut count) = (config.world(seed), objects.len() as u32, 0);
        for level in 0..levels {
            world.read(level, area, &mut tiles);
            let out = objects.as_mut_ptr();
            call!(evd_world_read_objects(world.0, level, &area, out, capacity, &mut count));
        }
    });
    seconds / f64::from(levels)
}

fn square(side: i32) -> EvdRect {
    EvdRect { x: 0, y: 0, width: side, height: side }
}

fn quest() {
    let (area, config) = (EvdRect { height: 100, ..square(120) }, Config::new("preset = 'quest'"));
    let (mut tiles, mut objects) = (vec![0; 120 * 100], vec![EvdObject::default(); 1024]);
    // The machine's speed drifts, so the two take turns.
    let turns = Vec::from_iter((0..200).map(|seed| {
        let (world, mut count, start) = (config.world(seed), 0, Instant::now());
        for level in 0..10 {
            world.read(level, area, &mut tiles);
            call!(evd_world_read_objects(
                world.0,
                level,
                &area,
                objects.as_mut_ptr(),
                1024,
                &mut count
            ));
        }
        let ours = start.elapsed();
        black_box(mapgen_cave(64, 64));
        [ours / 10, start.elapsed() - ours].map(|time| time.as_secs_f64())
    }));
    let [ours, peer] = [0, 1].map(|side| median(turns.iter().map(|turn| turn[side]).collect()));
    report_against("a furnished quest floor, with its locks proved", ours, peer, 4.0);
    report_time("a new quest world", time(|seed| _ = black_box(config.world(seed))));
}

fn scaling() {
    for preset in ["bsp", "cave"] {
        let [small, large] = [(128, 10), (2048, 1)].map(|(side, levels)| {
            let toml = furnished(preset, &format!("width = {side}\nheight = {side}"), side * side);
            time_level(&toml, levels, square(side)) * 1e9 / f64::from(side * side)
        });
        let figure = format!("{large:.1} ns, {:.2}x {small:.1} ns", large / small);
        let name = format!("{preset}: a furnished tile at 2048x2048, against 128x128");
        report(&name, &figure, Some(("at most 2x", large <= 2.0 * small)));
    }
}

fn endless() {
    let with_props = furnished("endless", "", 64 * 64);
    for (name, toml) in [
        ("bare", ""),
        ("with features and encounters", FURNISHED),
        ("with solid props too", &with_props),
    ] {
        let seconds = time_level(toml, 1, square(512)) / 64.0;
        report_time(&format!("an endless chunk and its objects, {name}"), seconds);
    }
}
