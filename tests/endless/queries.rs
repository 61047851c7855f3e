//! Every way of reading tiles gives the same tiles.

use everdelve::random::Key;
use everdelve::{ChunkPos, Point, Rect, Tile};

use crate::common::{Map, world};

fn random_areas(count: usize) -> impl Iterator<Item = Rect> {
    let mut random = Key::new(11).stream();
    let area = move || {
        Rect::new(
            random.between(-200, 50),
            random.between(-200, 50),
            random.between(0, 200),
            random.between(0, 200),
        )
    };
    std::iter::repeat_with(area)
        .take(count)
        .chain([Rect::new(-64, -70, 64, 200), Rect::new(-60, 0, 64, 64)])
}

#[test]
fn a_rectangle_equals_its_single_tiles() {
    let world = world("", 1);
    for area in random_areas(40) {
        assert!(
            world
                .tiles(0, area)
                .unwrap()
                .into_iter()
                .eq(area.points().map(|at| world.tile(0, at).unwrap().0)),
            "{area}"
        );
    }
}

#[test]
fn a_chunk_equals_its_rectangle() {
    for size in [16, 32, 64, 128, 256] {
        let world = world(&format!("chunk_size = {size}"), 1);
        let mut tiles = vec![0; (size * size) as usize];
        world.read_chunk(0, ChunkPos::new(-3, 5), &mut tiles).unwrap();
        assert_eq!(tiles, world.tiles(0, Rect::new(-3 * size, 5 * size, size, size)).unwrap());
        for x in [-size - 1, -size, -1, 0, size - 1, size] {
            assert_eq!(
                world.chunk_at(Point::new(x, -x)).unwrap(),
                ChunkPos::new(x.div_euclid(size), (-x).div_euclid(size))
            );
        }
    }
}

#[test]
fn regions_equal_a_plain_flood_fill() {
    for toml in [
        "",
        "pockets.mode = 'leave'\ncave.iterations = 0\ncave.fill = 0.4",
        "cave.fill = 0\ndistricts.caves = 0",
    ] {
        let world = world(toml, 1);
        for area in random_areas(30) {
            let mut regions = vec![9; area.area()];
            let count = world.read_regions(0, area, &mut regions).unwrap();
            assert!(regions == Map::read(&world, 0, area).regions(), "{area}");
            assert_eq!(count, regions.into_iter().max().unwrap_or(0));
        }
    }
}

#[test]
fn the_checksum_is_the_crc_of_the_tiles() {
    let crc = |bytes: &[u8]| {
        !bytes.iter().fold(!0u32, |crc, &byte| {
            (0..8).fold(crc ^ u32::from(byte), |crc, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320))
        })
    };
    let world = world("", 1);
    for area in random_areas(20) {
        assert_eq!(world.checksum(0, area).unwrap(), crc(&world.tiles(0, area).unwrap()));
    }
}

#[test]
fn a_room_is_found_at_each_of_its_tiles_and_by_each_area_that_it_overlaps() {
    let world = world("preset = 'classic'", 1);
    let all = world.rooms(0, Rect::new(-256, -256, 512, 512)).unwrap();
    for area in random_areas(20) {
        let expected: Vec<_> = all
            .iter()
            .filter(|room| room.bounds.points().any(|at| area.contains(at)))
            .copied()
            .collect();
        assert_eq!(world.rooms(0, area).unwrap(), expected);
    }
    for at in Rect::new(-70, -70, 140, 140).points() {
        let room = world.room_at(0, at).unwrap();
        assert_eq!(room.is_some(), world.tile(0, at).unwrap() == Tile::ROOM);
        assert_eq!(room, all.iter().find(|room| room.bounds.contains(at)).copied());
    }
}

#[test]
fn tile_randoms_are_stable_and_evenly_spread() {
    let values = |toml, seed, level, salt| {
        let world = world(toml, seed);
        Rect::new(-50, -50, 100, 100)
            .points()
            .map(|at| world.tile_random(level, at, salt).unwrap())
            .collect::<Vec<_>>()
    };
    let base = values("", 1, 0, 0);
    assert_eq!(base, values("preset = 'classic'", 1, 0, 0));
    for other in [
        values("", 2, 0, 0),
        values("", 1, 1, 0),
        values("", 1, 0, 1),
        base[1..].to_vec(),
        vec![0; 10_000],
    ] {
        for bit in 0..32 {
            let differing =
                base.iter().zip(&other).filter(|(a, b)| (*a ^ *b) >> bit & 1 == 1).count();
            assert!((4750..5250).contains(&differing), "bit {bit}: {differing}");
        }
    }
}
