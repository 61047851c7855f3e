//! What each generator's options do.

use everdelve::{ChunkPos, Point, Rect, Tile};

use crate::common::{Map, world};
use crate::oracle::*;

fn mean_floor(name: &str, keys: &str) -> f64 {
    let world = preset(name, &format!("levels = 40\nspawns = []\n{keys}"), 1);
    (0..40).map(|level| Level::whole(&world, level).map.floor_share()).sum::<f64>() / 40.0
}

#[test]
fn a_level_needs_no_other_and_differs_from_them() {
    for name in PRESETS {
        let (alone, in_order) = (Level::whole(&preset(name, "", 5), 7), preset(name, "", 5));
        for number in 0..10 {
            let level = Level::whole(&in_order, number);
            let is_same = level.map.tiles == alone.map.tiles && level.objects == alone.objects;
            assert_eq!(is_same, number == 7, "{name}");
        }
    }
}

#[test]
fn overrides_change_the_generator_and_the_size() {
    let keys = "overrides = [{ first = 5, last = 6, generator = 'bsp', width = 100 }]";
    let (mixed, plain) = (preset("perlin", keys, 3), preset("perlin", "", 3));
    for number in 0..10 {
        let level = Level::whole(&mixed, number);
        level.assert_playable();
        if (5..=6).contains(&number) {
            assert!(level.rooms.len() > 8 && level.map.area.width == 100);
        } else {
            assert_eq!(level.map.tiles, Level::whole(&plain, number).map.tiles);
        }
    }
    assert_eq!(world("", 1).level_bounds(0), Ok(None));
}

#[test]
fn alternating_cuts_turn_whenever_they_can() {
    let count_repeats = |axes: &str| {
        let world = preset("bsp", &format!("width = 300\nheight = 300\nbsp.axes = '{axes}'"), 1);
        let nodes = world.bsp_nodes(0, ChunkPos::default()).unwrap();
        let is_across = |index: usize| nodes[index + 1].bounds.width == nodes[index].bounds.width;
        let repeats = nodes.iter().enumerate().filter(|(index, node)| {
            let is_free = !node.is_leaf && node.bounds.width.min(node.bounds.height) >= 20;
            is_free
                && node.parent.is_some_and(|parent| is_across(parent as usize) == is_across(*index))
        });
        repeats.count()
    };
    assert_eq!(count_repeats("alternating"), 0);
    assert!(count_repeats("random") > 20);
}

#[test]
fn creation_order_links_each_room_to_the_next() {
    let linked_share = |links: &str| {
        let world = preset("bsp", &format!("width = 200\nheight = 200\nbsp.links = '{links}'"), 1);
        let count = Level::whole(&world, 0).rooms.len() as i64;
        let is_linked = |&id: &i64| world.room_neighbours(0, id).unwrap().contains(&(id + 1));
        (1..count).filter(is_linked).count() as f64 / count as f64
    };
    // A room that stands in the way takes the corridor instead.
    assert!(linked_share("order") > 0.85 && linked_share("tree") < linked_share("order") - 0.1);
}

#[test]
fn scattered_rooms_take_every_size_in_range_and_no_other() {
    for corridor in 1..=4 {
        let keys =
            format!("width = 400\nheight = 300\nrooms.max_size = 11\ncorridors.width = {corridor}");
        let level = Level::whole(&preset("rooms", &keys, 1), 0);
        let mut sides: Vec<i32> = level.rooms.iter().map(|room| room.bounds.width).collect();
        sides.sort_unstable();
        sides.dedup();
        assert_eq!(sides, (4..=11).collect::<Vec<_>>());
        assert!(level.doors.iter().all(|door| door.bounds.area() == corridor));
    }
    assert!(Level::whole(&preset("rooms", "rooms.tries = 3", 1), 0).rooms.len() <= 3);
    assert!(Level::whole(&preset("rooms", "rooms.min_count = 17", 1), 0).rooms.len() >= 17);
}

#[test]
fn loops_add_doors() {
    for name in ["bsp", "rooms"] {
        let doors = |loops: u8| {
            let keys = format!("width = 200\nheight = 200\ncorridors.loops = {loops}");
            Level::whole(&preset(name, &keys, 1), 0).doors.len()
        };
        assert!(doors(1) > doors(0) * 11 / 10, "{name}");
    }
}

#[test]
fn the_five_neighbour_rule_works_over_its_range_of_fills() {
    let shares = [0.35, 0.45, 0.55, 0.6].map(|fill| {
        let keys = format!("cave.survival = 5\ncave.fill = {fill}");
        (0..10).for_each(|level| Level::whole(&preset("cave", &keys, 2), level).assert_playable());
        mean_floor("cave", &keys)
    });
    assert!(shares.is_sorted_by(|a, b| a > b) && shares[3] > 0.2, "{shares:?}");
}

#[test]
fn a_cave_meets_its_floor_density() {
    for density in [0.4, 0.6] {
        let share = mean_floor("cave", &format!("floor_density = {density}"));
        assert!((share - density).abs() < 0.025, "{share}");
    }
}

#[test]
fn each_perlin_level_draws_its_own_threshold() {
    let shares = |keys: &str| {
        let world = preset(
            "perlin",
            &format!("width = 400\nheight = 400\npockets.mode = 'leave'\n{keys}"),
            1,
        );
        let shares: Vec<f64> =
            (0..10).map(|level| Level::whole(&world, level).map.floor_share()).collect();
        [f64::min, f64::max].map(|pick| shares.iter().copied().reduce(pick).unwrap())
    };
    let [least, most] = shares("");
    assert!(least > 0.37 && most < 0.68 && most - least > 0.1, "{least} to {most}");
    let [least, most] = shares("perlin = { min_threshold = 0.5, max_threshold = 0.5 }");
    assert!(least > 0.475 && most < 0.515, "{least} to {most}");
}

#[test]
fn pockets_are_joined_filled_or_left() {
    let [connect, fill, leave] = ["connect", "fill", "leave"].map(|mode| {
        Level::whole(&preset("cave", &format!("cave.fill = 0.55\npockets.mode = '{mode}'"), 1), 0)
    });
    assert!(leave.map.cut_off_tile(leave.map.area).is_some());
    assert!(connect.map.floor_share() > fill.map.floor_share() + 0.03);
    // Objects keep to the largest region, which is all that filling leaves.
    assert!(leave.objects.iter().all(|object| fill.map.is_walkable(object.position)));
}

#[test]
fn a_blank_level_is_one_kind_and_nothing_else() {
    let water = "tiles = [{ kind = 40, name = 'water', walkable = true }]\nblank.fill = 'water'";
    for (keys, inside, edge) in [
        ("", Tile::FLOOR, Tile::WALL),
        ("blank = { fill = 'room', border = false }", Tile::ROOM, Tile::ROOM),
        ("blank.fill = 'wall'", Tile::WALL, Tile::WALL),
        (water, Tile(40), Tile::WALL),
    ] {
        let world = preset("blank", keys, 1);
        let (bounds, map) =
            (Rect::new(0, 0, 80, 50), Map::read(&world, 0, Rect::new(-2, -2, 90, 70)));
        for at in map.area.points() {
            let own = if bounds.grown(-1).contains(at) { inside } else { edge };
            assert_eq!(Tile(map.kind(at)), if bounds.contains(at) { own } else { Tile::VOID });
        }
        assert_eq!(world.objects(0, bounds), Ok(Vec::new()));
        assert_eq!(world.start(0), Ok((inside != Tile::WALL).then_some(Point::new(40, 25))));
    }
}
