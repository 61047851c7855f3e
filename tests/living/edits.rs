use everdelve::grid::Look;
use everdelve::nav::PathQuery;
use everdelve::random::Key;
use everdelve::{Config, ErrorKind, Point, Rect, Tile, World};

use crate::{ORE, WATER, assert_refused, world};

#[test]
fn edits_outlive_eviction_and_walkability_follows_the_kind() {
    for chunk_size in [16, 64, 256] {
        let world = world(&format!("cache_mib = 1\nchunk_size = {chunk_size}"), 1);
        let (around, area) = (Rect::new(-200, -200, 400, 400), Rect::new(-70, -3, 150, 70));
        let mut expected = world.tiles(2, around).unwrap();
        let kinds = [1, 2, 3, 4, 5, 6, WATER.0, ORE.0];
        let tiles: Vec<u8> = (0..area.area()).map(|index| kinds[index * index / 7 % 8]).collect();
        world.write_tiles(2, area, &tiles).unwrap();
        area.points().zip(tiles).for_each(|(at, kind)| expected[around.index_of(at)] = kind);
        world.set_tile(2, Point::new(-130, 150), WATER).unwrap();
        expected[around.index_of(Point::new(-130, 150))] = WATER.0;

        for _ in 0..2 {
            assert_eq!(world.tiles(2, around).unwrap(), expected);
            let mut regions = vec![0; around.area()];
            world.read_regions(2, around, &mut regions).unwrap();
            for (region, &kind) in regions.into_iter().zip(&expected) {
                assert_eq!(region != 0, matches!(kind, 2..=5 | 16));
            }
            world.checksum(0, Rect::new(0, 0, 1500, 1500)).unwrap();
        }
    }
}

#[test]
fn a_bad_edit_changes_nothing() {
    let world = world("preset = 'blank'\nwidth = 70\nheight = 30", 1);
    let all = Rect::new(-2, -2, 80, 40);
    let before = world.tiles(0, all).unwrap();
    let refused = |result, cause| assert_refused::<()>(result, ErrorKind::Argument, cause);
    refused(world.set_tile(0, Point::new(70, 3), WATER), "outside level 0");
    refused(world.set_tile(0, Point::new(-1, -1), WATER), "outside level 0");
    refused(world.set_tile(10, Point::new(3, 3), WATER), "level 10");
    refused(world.set_tile(0, Point::new(3, 3), Tile(7)), "kind 7 is unknown");
    refused(world.set_tile(0, Point::new(3, 3), Tile::VOID), "void");
    refused(world.fill_tiles(0, Rect::new(60, 20, 5, 11), ORE), "outside level 0");
    refused(world.write_tiles(0, Rect::new(3, 3, 3, 1), &[1, 1, 17]), "kind 17 is unknown");
    refused(world.write_tiles(0, Rect::new(3, 3, 3, 1), &[1, 1]), "2 tiles were given");
    assert_eq!(world.tiles(0, all).unwrap(), before);
}

#[test]
fn declared_kinds_are_listed_after_the_built_in_ones() {
    let kinds = world("", 1).tile_kinds();
    let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
    assert_eq!(names.join(" "), "void wall floor corridor room door room_wall water ore");
    assert_eq!(
        (kinds[7].kind, kinds[7].traits.cost, kinds[7].traits.look),
        (WATER, 3, Look::Floor)
    );
    assert_eq!((kinds[8].kind, kinds[8].traits.look), (ORE, Look::Wall));
}

#[test]
fn tile_rows_that_clash_are_refused() {
    for (rows, cause) in [
        ("{ kind = 20 }", "row 1 has no `name`"),
        ("{ name = 'wall' }", "`wall`, which another kind has"),
        ("{ name = 'a' }, { name = 'b' }", "row 2: `kind` is 16"),
        ("{ name = 'a' }, { kind = 17, name = 'a' }", "row 2: `name` is `a`"),
    ] {
        let config = Config::from_toml(&format!("tiles = [{rows}]")).unwrap();
        assert_refused(World::new(&config, 1), ErrorKind::Config, cause);
    }
}

/// The pages round an edit hear of it late, once for the whole run.
#[test]
fn prepared_paths_follow_a_run_of_edits_over_many_pages() {
    let world = world("preset = 'blank'\nwidth = 600\nheight = 130", 1);
    let (mut random, mut points) = (Key::new(3).stream(), Vec::new());
    let query = PathQuery::new(Point::new(1, 1), Point::new(598, 128));
    for _ in 0..40 {
        for _ in 0..random.between(1, 12) {
            let wall = Rect::new(random.between(3, 595), random.between(1, 68), 1, 61);
            let kind = if random.below(4) == 0 { Tile::FLOOR } else { Tile::WALL };
            wall.points().for_each(|at| world.set_tile(0, at, kind).unwrap());
        }
        let [prepared, plain] = [true, false].map(|prepared| {
            let path = world.find_path(0, &PathQuery { prepared, ..query }, &mut points).unwrap();
            (path.outcome, path.cost)
        });
        assert_eq!(prepared, plain);
    }
}
