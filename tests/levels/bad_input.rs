//! What cannot be made is refused, with the keys to change.

use everdelve::{Config, ErrorKind, World};

use crate::common::world;
use crate::oracle::*;

#[test]
fn each_refusal_names_its_keys() {
    use ErrorKind::{Config as Bad, Limit, Unsatisfiable};
    let cases: &[(&str, &str, ErrorKind, &[&str])] = &[
        ("rooms", "width = 10\nrooms.min_size = 7", Bad, &["`rooms.min_size` is 7", "`width` 10"]),
        (
            "rooms",
            "rooms.min_count = 90",
            Unsatisfiable,
            &["`rooms.min_count` is 90", "`rooms.tries`"],
        ),
        ("bsp", "bsp.empty_chance = 1", Unsatisfiable, &["`bsp.empty_chance`", "8 `attempts`"]),
        ("cave", "cave.fill = 0.95", Unsatisfiable, &["no floor", "`cave.fill`"]),
        ("cave", "cave.fill = 0.1\nfloor_density = 0.1", Bad, &["`floor_density`", "`cave.fill`"]),
        ("perlin", "perlin.min_threshold = 0.6", Bad, &["`perlin.max_threshold`"]),
        (
            "perlin",
            "perlin = { min_threshold = 0, max_threshold = 0 }",
            Unsatisfiable,
            &["`perlin.min_threshold`"],
        ),
        ("walker", "width = 8\nwalker.cell_size = 7", Bad, &["no cell", "`walker.cell_size`"]),
        ("walker", "width = 8\nheight = 8\nwalker.steps = 1", Bad, &["holds 1", "`walker.steps`"]),
        ("walker", "width = 8\nwalker.min_rooms = 5", Unsatisfiable, &["`walker.min_rooms`"]),
        ("walker", "walker.steps = 100", Bad, &["needs 401 cells", "`walker.steps`"]),
        (
            "walker",
            "walker = { steps = 25, room_chance = 1 }",
            Unsatisfiable,
            &["`walker.room_chance`"],
        ),
        ("walker", "walker.corridor_width = 5", Bad, &["`walker.cell_size`"]),
        ("blank", "blank.fill = 'lava'", Bad, &["`blank.fill` is `lava`", "`tiles`"]),
        (
            "cave",
            "stairs.min_distance = 900",
            Unsatisfiable,
            &["`stairs.min_distance` is 900", "`width`"],
        ),
        ("cave", "stairs.min_distance = 9000", Bad, &["`stairs.min_distance` is 9000"]),
        (
            "cave",
            "spawns = [{ name = 'item', min = 4000, max = 4000 }]",
            Unsatisfiable,
            &["row 1", "`min` is 4000"],
        ),
        ("cave", "spawns = [{ name = 'item', min = 2, max = 1 }]", Bad, &["row 1", "`max`"]),
        ("cave", "spawns = [{ name = 'item', first = 2, last = 1 }]", Bad, &["`last`"]),
        ("cave", "spawns = [{ kind = 16 }]", Bad, &["`name`"]),
        ("cave", "spawns = [{ name = 'orc' }]", Bad, &["`orc` needs a `kind`"]),
        ("cave", "spawns = [{ name = 'exit' }]", Bad, &["stairs"]),
        ("cave", "spawns = [{ name = 'item', kind = 16 }]", Bad, &["built in"]),
        (
            "cave",
            "spawns = [{ name = 'a', kind = 16 }, { name = 'b', kind = 16 }]",
            Bad,
            &["row 2", "`a`"],
        ),
        (
            "cave",
            "spawns = [{ name = 'item', max = 1048576 }, { name = 'item', max = 1 }]",
            Limit,
            &["1048577"],
        ),
        (
            "endless",
            "chunk_size = 16\nspawns = [{ name = 'item', max = 70 }]",
            Limit,
            &["`chunk_size`"],
        ),
    ];
    for (name, keys, kind, parts) in cases {
        let config = Config::from_toml(&format!("preset = '{name}'\n{keys}")).unwrap();
        let error = World::new(&config, 1).and_then(|world| world.level_bounds(0)).expect_err(keys);
        assert_eq!(error.kind(), *kind, "{error}");
        assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
    }
}

#[test]
fn levels_and_ids_that_do_not_exist_are_errors() {
    let bounded = preset("bsp", "", 1);
    for level in [-1, 10, i32::MAX, i32::MIN] {
        assert!(bounded.start(level).unwrap_err().to_string().contains("`levels` is 10"));
        assert_eq!(bounded.stairs_destination(level, 1).unwrap_err().kind(), ErrorKind::Argument);
    }
    for id in [0, -1, 9999, i64::MAX, i64::MIN] {
        assert_eq!(bounded.room_node(0, id).unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(bounded.stairs_destination(0, id).unwrap_err().kind(), ErrorKind::NotFound);
    }
    let monster = Level::whole(&bounded, 0).objects.pop().unwrap();
    assert!(
        bounded.stairs_destination(0, monster.id).unwrap_err().to_string().contains("not stairs")
    );
    assert!(world("", 1).main_path(0).unwrap_err().to_string().contains("endless"));
}
