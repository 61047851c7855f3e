//! Each pattern has its shape, and keeps to its rooms.

use everdelve::{Config, Direction, Point, Rect};

use crate::oracle::Level;
use crate::{PILLAR, PIT, PLANKS, WATER, common, config, level};

const LARGE_ROOMS: &str = "rooms = { min_size = 9, max_size = 14 }\nbsp.min_region = 14";

fn featured(preset: &str, keys: &str, seed: u64) -> Level {
    level(preset, &format!("{LARGE_ROOMS}\nfeatures = [{{ {keys} }}]"), seed)
}

#[test]
fn blobs_cover_their_share_in_clumps() {
    for (preset, tile, kind) in [
        ("bsp", "pit", PIT),
        ("bsp", "water", WATER),
        ("cave", "water", WATER),
        ("cave", "pit", PIT),
    ] {
        let (mut covered, mut floor, mut lone) = (0, 0, 0);
        for seed in 0..20 {
            let level = featured(preset, &format!("tile = '{tile}', share = 0.2"), seed);
            let tiles = level.tiles_of(kind);
            let is_lone = |at: &&Point| {
                Direction::ALL.iter().all(|&side| level.map.kind(at.step(side)) != kind)
            };
            lone += tiles.iter().filter(is_lone).count();
            covered += tiles.len();
            floor += tiles.len() + level.tiles_of(2).len() + level.tiles_of(4).len();
        }
        let share = covered as f64 / floor as f64;
        assert!((0.16..0.23).contains(&share) && lone * 20 < covered, "{preset}: {share}, {lone}");
    }
}

#[test]
fn a_feature_keeps_to_its_roles_places_and_levels() {
    for seed in 0..20 {
        let keys = "roles = [{ name = 'den', min = 2 }]
            features = [
                { tile = 'pit', roles = ['den'], share = 0.2 },
                { tile = 'water', place = 'caves' },
                { tile = 'pillar', pattern = 'pillars', first = 1 },
            ]";
        let level = level("cave", keys, seed);
        let mut dens: Vec<i64> =
            level.tiles_of(PIT).iter().map(|&at| level.room_at(at).unwrap().id).collect();
        dens.sort();
        dens.dedup();
        assert!(dens.len() == 2 && dens.iter().all(|&room| level.role(room) == "den"));
        assert!(level.tiles_of(WATER).iter().all(|&at| level.room_at(at).is_none()));
        assert!(!level.tiles_of(WATER).is_empty() && level.tiles_of(PILLAR).is_empty());
        assert!(!Level::new(level.world, 1).tiles_of(PILLAR).is_empty());
    }
}

#[test]
fn pillars_stand_apart_and_mirror_each_other() {
    for seed in 0..10 {
        let level = featured("bsp", "tile = 'pillar', pattern = 'pillars', roles = ['room']", seed);
        for room in level.rooms.iter().filter(|room| level.role(room.id) == "room") {
            let (bounds, is_pillar) = (room.bounds, |at: Point| level.map.kind(at) == PILLAR);
            assert!(bounds.points().filter(|&at| is_pillar(at)).count() >= 4);
            for at in bounds.points().filter(|&at| is_pillar(at)) {
                assert!(is_pillar(Point::new(bounds.x + bounds.right() - 1 - at.x, at.y)));
                assert!(is_pillar(Point::new(at.x, bounds.y + bounds.bottom() - 1 - at.y)));
                assert!(
                    Rect::square(at, 1)
                        .grown(1)
                        .points()
                        .all(|near| near == at || level.is_walkable(near))
                );
            }
        }
    }
}

#[test]
fn a_border_lines_the_walls_but_for_the_ways_in() {
    for (tile, kind) in [("water", WATER), ("pit", PIT)] {
        let level = featured(
            "bsp",
            &format!("tile = '{tile}', pattern = 'border', size = 2, roles = 'room'"),
            1,
        );
        for room in level.rooms.iter().filter(|room| level.role(room.id) == "room") {
            let inside = room.bounds.grown(-2);
            assert!(inside.points().all(|at| level.map.kind(at) == 4));
            let bare = room.bounds.points().filter(|&at| level.map.kind(at) != kind).count();
            assert!(bare <= inside.area() + 3 * level.doors(room).len(), "{room:?}");
        }
    }
}

#[test]
fn a_river_parts_a_room_but_for_its_bridge() {
    let (mut rooms, mut parted) = (0, 0);
    for (seed, pattern) in (0..20).zip(["river", "chasm"].into_iter().cycle()) {
        let level = featured(
            "bsp",
            &format!("tile = 'pit', pattern = '{pattern}', bridge = 'planks'"),
            seed,
        );
        for room in &level.rooms {
            // The copy counts only built-in floor as walkable, so the bridge is out.
            let regions = common::Map::read(&level.world, 0, room.bounds).regions();
            let has_bridge = room.bounds.points().any(|at| level.map.kind(at) == PLANKS);
            rooms += 1;
            parted += usize::from(has_bridge && regions.contains(&2));
        }
    }
    assert!(parted * 10 > rooms * 8, "{parted} of {rooms}");
}

#[test]
fn walkable_features_of_endless_caves_do_not_depend_on_the_chunks() {
    for pattern in ["blobs", "river", "chasm"] {
        let [small, large] = [16, 128].map(|size| {
            let row =
                format!("tile = 'water', pattern = '{pattern}', place = 'caves', spacing = 20");
            level(
                "endless",
                &format!("chunk_size = {size}\ncave.fill = 0.3\nfeatures = [{{ {row} }}]"),
                1,
            )
        });
        // Doors and stairs keep a few tiles bare.
        let count = |kinds: [u8; 2]| {
            small
                .map
                .area
                .points()
                .filter(|&at| [small.map.kind(at), large.map.kind(at)] == kinds)
                .count()
        };
        let (same, other) = (count([WATER, WATER]), count([WATER, 2]) + count([2, WATER]));
        assert!(same > 500 && other * 50 < same, "{pattern}: {same}, {other}");
    }
}

#[test]
fn a_template_is_left_alone_unless_it_opts_in() {
    for takes_features in [false, true] {
        let keys = format!(
            "roles = [{{ name = 'hall', min = 1 }}]
            features = [{{ tile = 'water', share = 0.3 }}]
            {}
            [[templates]]
            name = 'hall'
            roles = ['hall']
            features = {takes_features}
            picture = '''\n########\n#......#\n#......#\n#......#\n#......#\n########'''",
            crate::props("per = 'room', min = 2, max = 2, tile = 'clutter'")
        );
        let level = level("bsp", &keys, 1);
        let hall = level.world.rooms_with_role(0, level.map.area, "hall").unwrap()[0];
        for kind in [WATER, crate::CLUTTER] {
            assert_eq!(hall.bounds.points().any(|at| level.map.kind(at) == kind), takes_features);
        }
    }
}

#[test]
fn renamed_kinds_furnish_as_before() {
    let keys = "features = [{ tile = 'pit', pattern = 'river', bridge = 'planks' }, { tile = 'water' }]
        encounters = [{ budget = 5, costs = { ant = 1, bat = 1 } }]
        spawns = [{ name = 'ant', kind = 16, max = 9, on = 'water', tile = 'clutter' }, { name = 'bat', kind = 17 }]";
    let (level, world) = (level("bsp", keys, 1), common::world(&config("bsp", keys), 1));
    let names = ["pit", "planks", "water", "clutter", "ant"];
    let patch = names
        .iter()
        .fold(config("bsp", keys), |text, name| text.replace(name, &format!("z{name}")));
    world.add_kinds(&Config::from_toml(&patch).unwrap()).unwrap();
    let loaded = Level::new(everdelve::World::load(&world.save().unwrap()).unwrap(), 0);
    assert!(loaded.map.tiles == level.map.tiles && loaded.objects == level.objects);
}
