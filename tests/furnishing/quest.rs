//! The `quest` preset's floors are lived in, get harder, and start safe.

use std::collections::HashSet;

use everdelve::{Config, World};

use crate::oracle::Level;

const BARE: &str = "preset = 'quest'
features = []
encounters = []
spawns = [
    { name = 'boss', kind = 200 },
    { name = 'chest', kind = 201 },
    { name = 'keeper', kind = 202 },
    { name = 'ware', kind = 203 },
    { name = 'altar', kind = 204 },
]";
const COSTS: [(u32, u32); 5] = [(205, 1), (206, 2), (207, 3), (208, 6), (209, 8)];

fn quest() -> Config {
    Config::from_toml("preset = 'quest'").unwrap()
}

fn sweep(seeds: u64) {
    let configs = [Config::from_toml(BARE).unwrap(), quest()];
    for seed in 0..seeds {
        let floor =
            |config: &Config| Level::new(World::new(config, seed).unwrap(), (seed % 10) as i32);
        let [bare, level] = configs.each_ref().map(floor);
        assert_eq!(level.fault(&bare, 2), None, "seed {seed}, shut");
        assert_eq!(level.unlocked().fault(&bare.unlocked(), 2), None, "seed {seed}, open");
    }
}

#[test]
fn furnishing_cuts_nothing_off_whether_the_locks_are_shut_or_open() {
    sweep(60);
}

#[test]
#[ignore = "takes minutes"]
fn no_floor_is_cut_over_many_seeds() {
    sweep(crate::seed_count());
}

#[test]
fn floors_get_harder_and_only_fights_hold_enemies() {
    let (config, mut threats, mut kinds) = (quest(), [0; 10], HashSet::new());
    for (seed, number) in (0..100).zip((0..10).cycle()) {
        let level = Level::new(World::new(&config, seed).unwrap(), number);
        kinds.extend(level.objects.iter().map(|object| object.kind.0));
        for room in &level.rooms {
            let cost = |kind: u32| COSTS.iter().find(|own| own.0 == kind).map_or(0, |own| own.1);
            let threat: u32 = level.objects_in(room).map(|object| cost(object.kind.0)).sum();
            match level.role(room.id).as_str() {
                "combat" => assert!(threat > 0, "seed {seed}: {room:?}"),
                role => assert!(threat == 0 || role == "boss", "seed {seed}: {role}"),
            }
            threats[number as usize] += threat;
        }
    }
    assert!(threats.is_sorted(), "{threats:?}");
    assert!((200..=217).all(|kind| kinds.contains(&kind)), "{kinds:?}");
}
