//! However heavy the furnishing, nothing is cut off.

use everdelve::{Config, Rect, World};

use crate::oracle::{ENDLESS_AREA, Level};
use crate::{CLUTTER, PILLAR, PIT, common, config};

const HEAVY: &str = "
features = [
    { tile = 'water', share = 0.2 },
    { tile = 'pit', pattern = 'chasm', spacing = 24, bridge = 'planks', chance = 0.5 },
    { tile = 'pillar', pattern = 'pillars', chance = 0.5 },
    { tile = 'pit', pattern = 'border', place = 'rooms', chance = 0.3 },
    { tile = 'pit', share = 0.2, size = 3 },
]
encounters = [{ budget = 3, per_depth = 0.5, costs = { monster = 1 } }]
spawns = [
    { name = 'altar', kind = 16, per = 'room', max = 1, place = 'centre', width = 2, depth = 2, tile = 'clutter' },
    { name = 'shelf', kind = 17, per = 'room', max = 2, place = 'against_wall', width = 3, tile = 'clutter' },
    { name = 'statue', kind = 18, per = 'room', max = 2, place = 'beside_door', tile = 'clutter' },
    { name = 'torch', kind = 19, per = 'room', min = 1, max = 3, place = 'on_wall' },
    { name = 'item', min = 3, max = 6 },
    { name = 'crate', kind = 20, min = 60, max = 90, group = 3, tile = 'clutter' },
]";
const DESIGNED: &str = "
rooms.shapes = { rectangle = 1, L = 1, T = 1, cross = 1, round = 1, pillared = 1, cave = 1 }
roles = [{ name = 'boss', min = 1, place = 'before_exit' }, { name = 'shop', min = 1 }]";

const LOCKED: &str = "
corridors.width = 2
roles = [
    { name = 'boss', min = 1, place = 'before_exit', lock = 'gold' },
    { name = 'cache', min = 1, place = 'dead_ends', secret = true },
]";

/// Each preset, with more keys and the width of its corridors.
const CASES: [(&str, &str, i32); 17] = [
    ("bsp", "", 1),
    ("bsp", "corridors.width = 2", 2),
    ("bsp", DESIGNED, 1),
    ("rooms", "corridors.width = 3\nrooms.max_size = 18", 3),
    ("rooms", "rooms.walls = false", 1),
    ("bsp", LOCKED, 2),
    ("plan", "", 1),
    ("plan", "corridors.width = 2\nstairs.enabled = false", 2),
    ("cave", "", 1),
    ("cave", "corridors.width = 2\npockets.mode = 'leave'", 2),
    ("cave", DESIGNED, 1),
    ("perlin", "corridors.width = 3", 3),
    ("wfc", "", 1),
    ("walker", "walker.cell_size = 11\nwidth = 110\nheight = 80", 2),
    ("endless", "", 2),
    ("endless", "chunk_size = 32\ncorridors.width = 1", 1),
    ("classic", "", 2),
];

fn sweep((preset, keys, width): (&str, &str, i32), seeds: u64) {
    let [bare, heavy] = ["spawns = []", HEAVY]
        .map(|own| Config::from_toml(&config(preset, &format!("{keys}\n{own}"))).unwrap());
    let mut blocked = [0; 3];
    for seed in 0..seeds {
        let [bare, level] =
            [&bare, &heavy].map(|own| Level::new(World::new(own, seed).unwrap(), seed as i32 % 3));
        assert_eq!(level.fault(&bare, width), None, "{preset}, seed {seed}\n{keys}");
        for object in level.objects.iter().filter(|object| ![16, 17].contains(&object.kind.0)) {
            assert!(level.is_walkable(object.position.step(object.facing)), "{object:?}");
            assert!(level.is_walkable(object.position) == (object.kind.0 < 16), "{object:?}");
        }
        for (count, kind) in blocked.iter_mut().zip([PIT, PILLAR, CLUTTER]) {
            *count += level.map.tiles.iter().filter(|&&own| own == kind).count() as u64;
        }
    }
    let [pits, pillars, clutter] = blocked;
    assert!(pits > 10 * seeds && pillars > 0 && clutter > 5 * seeds, "{preset}: {blocked:?}");
}

#[test]
fn heavy_furnishing_cuts_nothing_off() {
    CASES.into_iter().for_each(|case| sweep(case, 12));
}

#[test]
#[ignore = "takes minutes"]
fn nothing_is_cut_off_over_many_seeds() {
    let count = crate::seed_count();
    std::thread::scope(|scope| CASES.map(|case| drop(scope.spawn(move || sweep(case, count)))));
}

#[test]
fn the_library_finds_a_furnished_level_connected_and_measures_its_rooms_on_the_tiles() {
    for seed in 0..10 {
        let level = crate::level("bsp", HEAVY, seed);
        let report = level.world.report(0, level.map.area).unwrap();
        assert!(report.validation.is_connected() && report.regions == 1);
        let start = level.world.start(0).unwrap().unwrap();
        let (mut reached, mut front) = (std::collections::HashMap::from([(start, 0)]), vec![start]);
        for steps in 1..level.map.area.area() as u32 {
            let next =
                front.iter().flat_map(|at| everdelve::Direction::ALL.map(|side| at.step(side)));
            let is_new = |at: &_| !reached.contains_key(at) && reached.insert(*at, steps).is_none();
            front = next.filter(|&at| level.is_walkable(at)).filter(is_new).collect();
        }
        for room in &level.rooms {
            let nearest = room.bounds.points().filter_map(|at| reached.get(&at).copied()).min();
            assert_eq!(level.world.room_node(0, room.id).unwrap().distance, nearest);
        }
    }
}

#[test]
fn a_row_added_at_the_end_moves_no_other_object() {
    let (head, rows) = HEAVY.split_once("spawns = [\n").unwrap();
    // With the torches first, the first solid prop comes after other rows.
    let mut rows: Vec<&str> = rows.lines().filter(|row| row.contains("name")).collect();
    rows.rotate_left(3);
    for (preset, seed) in
        ["bsp", "cave", "endless"].into_iter().flat_map(|own| [(own, 1), (own, 2)])
    {
        let mut before = Vec::new();
        for count in 0..=rows.len() {
            let keys = format!("{head}spawns = [{}]", rows[..count].concat());
            let objects = crate::level(preset, &keys, seed).objects;
            assert!(before.iter().all(|own| objects.contains(own)), "{preset}, row {count}");
            before = objects;
        }
    }
}

#[test]
fn an_endless_level_does_not_depend_on_the_order_of_reads() {
    let features_only = HEAVY.replace(", tile = 'clutter'", "");
    for (size, keys) in [(16, HEAVY), (64, HEAVY), (128, HEAVY), (32, &features_only)] {
        let keys = keys.replace("min = 60, max = 90", "max = 9");
        let toml = config("endless", &format!("chunk_size = {size}\ncache_mib = 1\n{keys}"));
        let (level, world) = (Level::new(common::world(&toml, 5), 0), common::world(&toml, 5));
        let mut corners: Vec<_> = ENDLESS_AREA.chunks(16).map(|own| own.origin(16)).collect();
        corners.sort_by_key(|at| (at.x * 7 + at.y * 13) % 101);
        for area in corners.into_iter().map(|at| Rect::square(at, 16)) {
            let objects = level.objects.iter().filter(|object| area.contains(object.position));
            assert!(objects.eq(&world.objects(0, area).unwrap()));
            assert!(area.points().map(|at| level.map.kind(at)).eq(world.tiles(0, area).unwrap()));
        }
        assert!(level.objects.iter().all(|own| world.object(0, own.id).unwrap() == *own));
    }
}

#[test]
fn a_furnished_level_survives_a_save() {
    for preset in ["bsp", "endless"] {
        let level = crate::level(preset, HEAVY, 3);
        level.world.remove_object(0, level.objects.last().unwrap().id).unwrap();
        let loaded = Level::new(World::load(&level.world.save().unwrap()).unwrap(), 0);
        assert_eq!(loaded.objects, level.objects[..level.objects.len() - 1]);
        assert!(loaded.map.tiles == level.map.tiles && loaded.rooms == level.rooms);
    }
}
