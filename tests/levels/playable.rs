//! Every level is connected, walled in and true to its records.

use std::ops::Range;

use everdelve::random::Key;
use everdelve::{Config, ErrorKind, ObjectKind, World};

use crate::oracle::*;

fn sweep(seeds: Range<u64>) {
    for name in PRESETS {
        let config = Config::from_toml(&format!("preset = '{name}'")).unwrap();
        for seed in seeds.clone() {
            let _case = Case(format!("{name}, seed {seed}"));
            let (world, number) = (World::new(&config, seed).unwrap(), (seed % 10) as i32);
            let level = Level::whole(&world, number);
            level.assert_playable();
            assert_ne!(level.only(ObjectKind::ENTRANCE), level.only(ObjectKind::EXIT));
            assert!((3..=10).contains(&level.all(ObjectKind::ITEM).len()));
            assert!((3..=7).contains(&level.all(ObjectKind::MONSTER).len()));
            if name == "walker" {
                crate::walker::assert_sound(&world.cells(number).unwrap(), &level, [30, 10]);
            }
        }
    }
}

#[test]
fn every_preset_is_playable() {
    sweep(0..500);
}

#[test]
#[ignore = "takes minutes; set EVERDELVE_SEEDS for another count than 5,000"]
fn every_preset_is_playable_under_many_seeds() {
    sweep(0..std::env::var("EVERDELVE_SEEDS").map_or(5000, |count| count.parse().unwrap()));
}

#[test]
fn every_preset_adapts_to_its_size() {
    let sizes =
        [[24, 24], [63, 65], [64, 64], [65, 63], [129, 31], [20, 300], [1000, 21], [257, 300]];
    for (name, [width, height]) in
        PRESETS.into_iter().flat_map(|name| sizes.map(|size| (name, size)))
    {
        let _case = Case(format!("{name}, {width}x{height}"));
        let world = preset(name, &format!("width = {width}\nheight = {height}"), 1);
        for number in 0..4 {
            let level = Level::whole(&world, number);
            assert_eq!([level.map.area.width, level.map.area.height], [width, height]);
            level.assert_playable();
            assert!(level.map.floor_share() > 0.05);
        }
    }
}

#[test]
fn the_defaults_give_a_level_with_stairs_at_the_smallest_and_thinnest_sizes() {
    let sizes = [[8, 8], [9, 13], [14, 14], [20, 8], [20, 20], [23, 26], [8, 700], [700, 15]];
    for (name, [width, height]) in
        PRESETS.into_iter().flat_map(|name| sizes.map(|size| (name, size)))
    {
        let world = preset(name, &format!("width = {width}\nheight = {height}\nlevels = 2000"), 1);
        let count = if width * height > 1000 { 20 } else { 2000 };
        for number in 0..count {
            let _case = Case(format!("{name}, {width}x{height}, level {number}"));
            assert_eq!(world.start(number).err(), None);
            if number < count / 10 {
                let level = Level::whole(&world, number);
                level.assert_playable();
                assert_ne!(level.only(ObjectKind::ENTRANCE), level.only(ObjectKind::EXIT));
            }
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_largest_levels_are_connected() {
    for name in PRESETS {
        let world = preset(name, "width = 4096\nheight = 4096", 1);
        let map = crate::common::Map::read(&world, 0, world.level_bounds(0).unwrap().unwrap());
        assert_eq!(map.cut_off_tile(map.area), None, "{name}");
    }
}

#[test]
fn any_config_gives_a_playable_level_or_names_a_key() {
    let (mut random, mut made) = (Key::new(1).stream(), 0);
    for seed in 0..2500 {
        let name = PRESETS[seed as usize % PRESETS.len()];
        let mut config = Config::from_toml(&format!("preset = '{name}'")).unwrap();
        for (key, low, high) in [
            ("width", 8, 140),
            ("height", 8, 90),
            ("rooms.min_size", 2, 8),
            ("rooms.max_size", 6, 30),
            ("corridors.width", 1, 4),
            ("bsp.min_region", 6, 24),
            ("cave.survival", 4, 5),
            ("cave.iterations", 0, 6),
            ("pockets.min_size", 1, 40),
            ("perlin.octaves", 1, 6),
            ("walker.cell_size", 4, 9),
            ("walker.corridor_width", 1, 3),
            ("walker.branches", 1, 4),
            ("walker.max_run", 1, 6),
        ] {
            config.set(key, random.between(low, high)).unwrap();
        }
        for (key, low, high) in [
            ("entropy", 0, 100),
            ("corridors.loops", 0, 100),
            ("bsp.empty_chance", 0, 70),
            ("cave.fill", 35, 60),
            ("perlin.scale", 1, 50),
            ("walker.room_chance", 0, 100),
            ("walker.loop_chance", 0, 100),
        ] {
            config.set(key, f64::from(random.between(low, high)) / 100.0).unwrap();
        }
        for (key, choices) in [
            ("rooms.walls", ["true", "false"]),
            ("bsp.axes", ["random", "alternating"]),
            ("bsp.links", ["tree", "order"]),
            ("pockets.mode", ["connect", "fill"]),
        ] {
            config.set_text(key, choices[usize::from(random.coin())]).unwrap();
        }
        let _case = Case(format!("seed {seed}\n{}", config.to_toml()));
        match World::new(&config, seed).and_then(|world| world.level_bounds(0).map(|_| world)) {
            Ok(world) => {
                Level::whole(&world, 0).assert_playable();
                made += 1;
            }
            Err(error) => {
                assert!(matches!(error.kind(), ErrorKind::Config | ErrorKind::Unsatisfiable));
                assert!(error.to_string().contains('`'), "{error}");
            }
        }
    }
    assert!(made > 1800, "{made}");
}
