use everdelve::{Config, ErrorKind, Point, Rect, Tile, World};

use crate::common::{self, Map};
use crate::{KINDS, ORE, WATER, assert_refused, world};

const AREA: Rect = Rect::new(-500, -500, 1000, 1000);

fn count(tiles: &[u8], kind: Tile) -> f64 {
    tiles.iter().filter(|&&tile| tile == kind.0).count() as f64
}

/// The mean length of the runs of ore along `step`.
fn mean_run(map: &Map, step: Point) -> f64 {
    let starts =
        map.area.points().filter(|&at| map.kind(at) == ORE.0 && map.kind(at - step) != ORE.0);
    count(&map.tiles, ORE) / starts.count() as f64
}

fn ore_in_rock(row: &str) -> Map {
    let solid = "preset = 'blank'\nblank.fill = 'wall'\nwidth = 1500\nheight = 1500";
    let world = world(&format!("{solid}\ndeposits = [{{ to = 'ore', {row} }}]"), 1);
    Map::read(&world, 0, Rect::new(0, 0, 1500, 1500))
}

#[test]
fn a_deposit_takes_its_share() {
    for size in [1, 5, 12] {
        for share in [0.0, 0.005, 0.05, 0.5, 0.8, 1.0] {
            let map = ore_in_rock(&format!("share = {share}, size = {size}"));
            let found = count(&map.tiles, ORE) / map.tiles.len() as f64;
            let slack = (f64::min(share, 1.0 - share) / 4.0).min(0.012);
            assert!((found - share).abs() <= slack, "{found} for {share} at size {size}");
        }
    }
}

#[test]
fn veins_grow_with_their_size_and_cross_pages_unbroken() {
    for size in [4, 9, 32] {
        let map = ore_in_rock(&format!("share = 0.1, size = {size}"));
        for step in [Point::new(1, 0), Point::new(0, 1)] {
            let run = mean_run(&map, step) / f64::from(size);
            assert!((0.5..1.0).contains(&run), "runs of {run} times size {size}");
            let seams = map.area.points().filter(|at| (at.x * step.x + at.y * step.y) % 64 == 63);
            let ore: Vec<Point> = seams.filter(|&at| map.kind(at) == ORE.0).collect();
            let ends = ore.iter().filter(|&&at| map.kind(at + step) != ORE.0).count();
            assert!(ends as f64 * mean_run(&map, step) < 1.5 * ore.len() as f64);
        }
    }
}

#[test]
fn deposits_keep_to_their_kind_levels_and_rows_and_cost_no_save_bytes() {
    let deposits = "deposits = [
        { to = 'ore', share = 0.5, first = 1, last = 2, min_y = -7, max_y = 100 },
        { from = 'floor', to = 'water', share = 0.3, first = 2 },
    ]";
    let (plain, rich) = (world("", 1), world(deposits, 1));
    let empty = rich.save().unwrap();
    for level in 0..4 {
        let (before, after) = (plain.tiles(level, AREA).unwrap(), rich.tiles(level, AREA).unwrap());
        let mut ore_rows = Vec::new();
        for (at, (&before, &after)) in AREA.points().zip(before.iter().zip(&after)) {
            match (Tile(before), Tile(after)) {
                (Tile::WALL, ORE) => ore_rows.push(at.y),
                (Tile::FLOOR, WATER) => {}
                _ => assert_eq!(before, after),
            }
        }
        let rows = ore_rows.first().zip(ore_rows.last());
        assert_eq!(rows, (1..=2).contains(&level).then_some((&-7, &100)));
        assert_eq!(count(&after, WATER) > 0.0, level >= 2);
        assert_eq!(rich.objects(level, AREA), plain.objects(level, AREA));
    }
    assert_eq!(rich.save().unwrap(), empty);
}

#[test]
fn the_mine_is_mostly_solid_with_ore_and_sealed_pockets() {
    let world = common::world("preset = 'mine'", 1);
    let mut map = Map::read(&world, 0, AREA);
    assert!((16..=20).all(|kind| count(&map.tiles, Tile(kind)) > 0.0));
    map.tiles.iter_mut().filter(|tile| **tile == WATER.0).for_each(|tile| *tile = Tile::FLOOR.0);
    assert!((0.05..0.25).contains(&map.floor_share()), "{}", map.floor_share());
    let (regions, inner) = (map.regions(), AREA.grown(-300));
    let region = |at: Point| regions[AREA.index_of(at)];
    let main = region(world.start(0).unwrap().unwrap());
    assert!(inner.points().any(|at| ![0, main].contains(&region(at))));
    assert!(world.objects(0, inner).unwrap().iter().all(|object| region(object.position) == main));
}

#[test]
fn bad_deposits_are_refused() {
    for (row, cause) in [
        ("to = 'gold'", "row 1: `to` is `gold`"),
        ("from = 'void', to = 'ore'", "`from` is `void`"),
        ("to = 'water'", "would cut tiles off"),
        ("from = 'floor', to = 'ore'", "would cut tiles off"),
        ("to = 'ore', first = 2, last = 1", "`first` is 2"),
        ("to = 'ore', min_y = 2, max_y = 1", "`min_y` is 2"),
    ] {
        let config = Config::from_toml(&format!("{KINDS}\ndeposits = [{{ {row} }}]")).unwrap();
        assert_refused(World::new(&config, 1), ErrorKind::Config, cause);
    }
}
