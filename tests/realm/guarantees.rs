//! What every endless level promises, with biomes, natural passages and landmarks on.

use everdelve::grid::MAX_COORDINATE;
use everdelve::random::Key;
use everdelve::{ChunkPos, Config, ObjectKind, Point, Rect, Tile, World};

use crate::REALM;
use crate::common::world;
use crate::configs::{PIECES, random_worlds};
use crate::oracle::{Ground, assert_locks_are_safe};

/// Every tile connects, and with natural passages, no walls outside rooms meet only at a corner.
fn assert_sound(world: &World, level: i32, area: Rect, about: &str) {
    let ground = Ground::read(world, level, area.grown(4 * world.chunk_size() + 140), true);
    assert_eq!(ground.cut_off_tile(area), None, "{about}");
    if world.config().get("passages").unwrap() == "natural".into() {
        let is_built = |at: Point| world.tile(level, at).unwrap() == Tile::ROOM_WALL;
        let is_between_rooms =
            |at: &Point| Rect::square(*at, 2).points().filter(|&own| is_built(own)).count() == 2;
        assert_eq!(ground.corner_gaps().find(|at| !is_between_rooms(at)), None, "{about}");
    }
    for object in world.objects(level, area).unwrap().iter().filter(|own| own.kind.is_stairs()) {
        assert!(ground.is_open(object.position), "{object:?}\n{about}");
        assert_eq!(
            world.landmarks(level, Rect::square(object.position, 1)).unwrap(),
            [],
            "{about}"
        );
    }
    for room in world.rooms(level, area).unwrap() {
        let doors = world.doors(level, room.id).unwrap();
        let is_way = |door: &everdelve::Door| door.bounds.points().all(|at| ground.is_open(at));
        assert!(
            ground.is_open(room.centre()) && !doors.is_empty() && doors.iter().all(is_way),
            "{room:?}\n{about}"
        );
    }
    world
        .landmarks(level, area)
        .unwrap()
        .iter()
        .for_each(|own| assert_locks_are_safe(world, level, own));
}

#[test]
fn the_preset_is_sound_on_every_level_and_at_the_coordinate_limits() {
    let far = MAX_COORDINATE - 1100;
    for (level, corner) in (0..10)
        .zip([(-300, -300), (far, far), (-far - 600, far), (5000, -far - 600)].iter().cycle())
    {
        let (world, area) = (world(REALM, level as u64), Rect::new(corner.0, corner.1, 600, 600));
        assert_sound(&world, level, area, &format!("level {level}"));
        let found = world.validate(level, area).unwrap();
        assert!(found.is_connected() && found.cut_off_tiles == 0, "level {level}: {found:?}");
    }
}

#[test]
fn the_preset_is_sound_at_every_chunk_size() {
    for size in [16, 32, 128, 256] {
        let world = world(&format!("{REALM}\nchunk_size = {size}"), 4);
        let keep = world.nearest_landmark(5, Point::default(), Some("keep")).unwrap().unwrap();
        assert_sound(&world, 5, keep.bounds.grown(150), &format!("chunks of {size}"));
    }
}

#[test]
fn random_configs_are_sound() {
    for (number, (about, world)) in random_worlds(1, 80).enumerate() {
        let corner = if number % 2 == 0 {
            Point::new(-70, -70)
        } else {
            Point::new(number as i32 * 99_991, -777)
        };
        let area = Rect::square(corner, 200);
        assert_sound(&world, 1, area, &about);
        let found = world.validate(1, area).unwrap();
        assert!(found.is_connected() && found.cut_off_tiles == 0, "{found:?}\n{about}");
    }
}

#[test]
fn random_configs_have_stairs_that_lead_somewhere() {
    for (about, world) in random_worlds(2, 30) {
        let start = world.start(0).unwrap().unwrap();
        assert_eq!(world.landmarks(0, Rect::square(start, 1)).unwrap(), [], "{about}");
        let objects = world.objects(0, Rect::new(-100, -100, 200, 200)).unwrap();
        for exit in objects.iter().filter(|own| own.kind == ObjectKind::EXIT) {
            let below = world.stairs_destination(0, exit.id).unwrap().expect(&about);
            assert_eq!(
                world.stairs_destination(1, below.stairs).unwrap().unwrap().stairs,
                exit.id,
                "{about}"
            );
        }
    }
}

#[test]
fn order_threads_and_eviction_change_nothing() {
    let presets = [16, 64, 256]
        .map(|size| (REALM.to_owned(), world(&format!("{REALM}\nchunk_size = {size}"), 8)));
    for (about, first) in presets.into_iter().chain(random_worlds(3, 12)) {
        let keep = first.nearest_landmark(0, Point::default(), None).unwrap();
        let area =
            Rect::square(keep.map_or(Point::default(), |own| own.bounds.centre()), 1).grown(130);
        let tiles = first.tiles(0, area).unwrap();
        let whole = (tiles, first.digest(0, area).unwrap(), first.rooms(0, area).unwrap());

        let second = World::new(&first.config(), first.seed()).unwrap();
        let mut chunks: Vec<ChunkPos> = area.chunks(second.chunk_size()).collect();
        Key::new(1).stream().shuffle(&mut chunks);
        std::thread::scope(|scope| {
            for part in chunks.chunks(chunks.len().div_ceil(3)) {
                // Objects come first here, which makes the tiles another way.
                scope.spawn(|| {
                    part.iter()
                        .for_each(|&own| _ = second.objects(0, second.chunk_bounds(own).unwrap()))
                });
            }
        });
        for limit in [1 << 26, 0] {
            second.set_cache_limit(limit);
            let found = (
                second.tiles(0, area).unwrap(),
                second.digest(0, area).unwrap(),
                second.rooms(0, area).unwrap(),
            );
            assert!(found == whole, "{about}");
        }
    }
}

#[test]
fn no_row_or_column_of_a_chunk_stands_out() {
    let area = Rect::new(-1280, -1280, 2560, 2560);
    let ground = Ground::read(&world(REALM, 3), 0, area, true);
    let (mut floor, mut edges) = ([[0; 64]; 2], [[0; 64]; 2]);
    for at in area.grown(-64).points() {
        for (axis, (along, before)) in
            [(at.x, Point::new(1, 0)), (at.y, Point::new(0, 1))].into_iter().enumerate()
        {
            floor[axis][along as usize % 64] += u32::from(ground.is_open(at));
            edges[axis][along as usize % 64] +=
                u32::from(ground.is_open(at) != ground.is_open(at - before));
        }
    }
    for (counts, tolerance) in
        floor.iter().map(|own| (own, 0.06)).chain(edges.iter().map(|own| (own, 0.25)))
    {
        let mean = f64::from(counts.iter().sum::<u32>()) / 64.0;
        assert!(
            counts.iter().all(|&own| (f64::from(own) / mean - 1.0).abs() < tolerance),
            "{counts:?}"
        );
    }
}

#[test]
fn natural_passages_pave_no_cave_and_run_straight_nowhere_for_long() {
    let area = Rect::new(0, 0, 640, 640);
    let longest_run = |passages: &str| {
        let world = world(
            &format!(
                "passages = '{passages}'\ncave.fill = 1\nbsp.empty_chance = 1\ndistricts.rooms = 0"
            ),
            1,
        );
        let tiles = world.tiles(0, area).unwrap();
        assert_eq!(tiles.contains(&Tile::CORRIDOR.0), passages == "straight");
        tiles
            .chunks(640)
            .flat_map(|row| row.split(|&own| own == Tile::WALL.0))
            .map(<[u8]>::len)
            .max()
            .unwrap()
    };
    assert!(
        longest_run("natural") < 48 && longest_run("straight") > 64,
        "{}",
        longest_run("natural")
    );
}

#[test]
fn a_town_leads_to_a_realm_and_that_to_a_cellar() {
    let levels =
        "overrides = [{ last = 0, generator = 'plan' }, { first = 2, generator = 'plan' }]";
    for seed in 0..8 {
        let world = world(&format!("{REALM}\n{levels}"), seed);
        let down = |level| {
            world.nearest_stairs(level, Point::default(), ObjectKind::EXIT).unwrap().unwrap().id
        };
        let arrival = world.stairs_destination(0, down(0)).unwrap().unwrap();
        assert_eq!(Some(arrival.position), world.start(1).unwrap());
        assert_eq!(world.stairs_destination(1, down(1)).unwrap().unwrap().level, 2);
        let objects = world.objects(1, Rect::new(-400, -400, 800, 800)).unwrap();
        assert_eq!(objects.iter().filter(|own| own.kind.is_stairs()).count(), 2);
    }
}

#[test]
fn the_landmarks_of_a_patch_spare_the_stairs_from_above() {
    let world = world(&format!("stairs.chance = 0.2\n{PIECES}"), 1);
    let rows =
        "landmarks = [{ name = 'crypt', plan = 'crypt', width = 90, height = 90, cell_size = 90 }]";
    world.patch(&Config::from_toml(&format!("{rows}\n{PIECES}")).unwrap(), 1).unwrap();
    let area = Rect::new(0, 0, 512, 512);
    for exit in world.objects(0, area).unwrap().iter().filter(|own| own.kind == ObjectKind::EXIT) {
        assert!(world.stairs_destination(0, exit.id).unwrap().is_some());
    }
    assert!(!world.landmarks(1, area).unwrap().is_empty());
    assert_sound(&world, 1, area, "patched");
}

#[test]
fn a_patch_that_leaves_the_landmarks_alone_loses_none() {
    let (area, toml) =
        (Rect::new(-3000, -3000, 6000, 6000), "preset = 'realm'\nstairs.chance = 0.5");
    let [plain, patched] =
        [(); 2].map(|()| World::new(&Config::from_toml(toml).unwrap(), 1).unwrap());
    let patch = Config::from_toml(&format!("{toml}\nencounters = []")).unwrap();
    assert_eq!(patched.patch(&patch, 1), Ok(1));
    let [before, after] = [plain, patched].map(|world| world.landmarks(1, area).unwrap());
    assert!(before.len() > 100 && before == after);
}
