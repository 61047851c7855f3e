use everdelve::random::Key;
use everdelve::{ChunkPos, Rect, World};

use crate::common::{Map, world};
use crate::{PRESETS, random_worlds};

fn assert_connected(world: &World, corner: ChunkPos, chunks: i32, about: &str) {
    let size = world.chunk_size();
    let area = Rect::square(corner.origin(size), chunks * size);
    assert_eq!(Map::read(world, 0, area.grown(4 * size)).cut_off_tile(area), None, "{about}");
}

#[test]
fn the_presets_have_no_cut_off_tile() {
    for (toml, seed) in PRESETS.into_iter().flat_map(|toml| (0..15).map(move |seed| (toml, seed))) {
        assert_connected(
            &world(toml, seed),
            ChunkPos::new(-3, -3),
            6,
            &format!("{toml}, seed {seed}"),
        );
    }
}

/// `EVERDELVE_SWEEP` sets the number of configs, for a longer run.
#[test]
fn random_configs_have_no_cut_off_tile() {
    let count = std::env::var("EVERDELVE_SWEEP").map_or(150, |count| count.parse().unwrap());
    let mut random = Key::new(7).stream();
    for (about, world) in random_worlds(1, count) {
        let corner = ChunkPos::new(random.between(-9999, 9999), random.between(-9999, 9999));
        assert_connected(&world, corner, if world.chunk_size() > 64 { 2 } else { 5 }, &about);
    }
}

#[test]
fn solid_rock_without_optional_portals_connects_at_every_chunk_size() {
    for size in [16, 32, 64, 128, 256] {
        for preset in PRESETS {
            let toml = format!(
                "{preset}\nchunk_size = {size}\nportal_probability = 0\nfloor_density = 0\ncave.fill = 1"
            );
            assert_connected(&world(&toml, 3), ChunkPos::new(-2, -1), 3, &toml);
        }
    }
}

#[test]
fn tiles_near_the_coordinate_limits_connect() {
    let edge = (1 << 24) - 7;
    for corner in [
        ChunkPos::new(edge, edge),
        ChunkPos::new(-edge - 3, edge),
        ChunkPos::new(-edge - 3, -edge - 3),
    ] {
        assert_connected(&world("", 5), corner, 3, "near a limit");
    }
}

#[test]
fn left_pockets_stay_sealed_and_filled_ones_go() {
    let area = Rect::new(0, 0, 256, 256);
    let [connect, fill, leave] = ["connect", "fill", "leave"].map(|mode| {
        let toml = format!("pockets.mode = '{mode}'\ncave.fill = 0.55\ndistricts.caves = 0");
        Map::read(&world(&toml, 1), 0, area.grown(256))
    });
    assert!(leave.cut_off_tile(area).is_some());
    assert_eq!((connect.cut_off_tile(area), fill.cut_off_tile(area)), (None, None));
    assert!(fill.floor_share() < connect.floor_share() - 0.01);
}

#[test]
fn validation_counts_what_an_independent_flood_fill_does() {
    let area = Rect::new(-100, -70, 300, 200);
    for toml in [PRESETS[0], PRESETS[1], "pockets.mode = 'leave'"] {
        let world = world(toml, 2);
        let found = world.validate(0, area).unwrap();
        let rooms = world.rooms(0, area).unwrap();
        assert!(found.is_connected() && found.portals > 0, "{found:?}");
        assert_eq!(found.rooms as usize, rooms.len());

        let map = Map::read(&world, 0, area.grown(256));
        let regions = map.regions();
        let main = regions[map.area.index_of(rooms[0].centre())];
        let cut_off = area
            .points()
            .filter(|&at| ![0, main].contains(&regions[map.area.index_of(at)]))
            .count();
        assert_eq!(found.cut_off_tiles as usize, cut_off);
        assert_eq!(cut_off > 0, toml.contains("leave"));
    }
}
