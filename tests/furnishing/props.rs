//! Spawn rows that count by room, stand by walls and doors, come in groups or cover several tiles.

use std::collections::HashSet;

use everdelve::{Object, Point, Rect};

use crate::oracle::{Level, beside, footprint, squared_distance};
use crate::{CLUTTER, PROP, WATER, level, props};

/// Calls `check` on each object of a row with `keys`, on bounded and endless levels.
fn each_prop(keys: &str, check: impl Fn(&Level, &Object) -> bool) {
    for (preset, seed) in
        ["bsp", "walker", "endless"].into_iter().flat_map(|own| [(own, 1), (own, 2)])
    {
        let level = level(preset, &props(keys), seed);
        let objects = level.objects_of(PROP);
        assert!(!objects.is_empty(), "{preset}: {keys}");
        for object in &objects {
            assert!(check(&level, object), "{preset}: {keys}: {object:?}");
        }
    }
}

#[test]
fn each_room_has_from_min_to_max() {
    for place in ["anywhere", "on_wall", "against_wall", "corners", "centre", "beside_door"] {
        for preset in ["bsp", "endless"] {
            let level = level(
                preset,
                &props(&format!("per = 'room', min = 2, max = 4, place = '{place}'")),
                1,
            );
            for room in &level.rooms {
                let count = level.objects_in(room).filter(|object| object.kind == PROP).count();
                assert!((2..=4).contains(&count), "{preset}, {place}: {count} in {room:?}");
            }
        }
    }
}

#[test]
fn an_object_on_a_wall_faces_its_room() {
    for (per, width) in [("level", 1), ("room", 1), ("room", 2)] {
        let keys = format!("per = '{per}', min = 3, max = 9, place = 'on_wall', width = {width}");
        each_prop(&keys, |level, object| {
            let tiles = footprint(object, width, 1);
            tiles.points().all(|at| level.is_wall(at) && level.is_walkable(at.step(object.facing)))
                && level.room_at(object.position.step(object.facing)).map(|room| room.id)
                    == object.room
        });
    }
}

#[test]
fn an_object_by_a_wall_has_its_back_to_it() {
    for (place, width, depth) in
        [("against_wall", 1, 1), ("against_wall", 3, 1), ("corners", 1, 1), ("corners", 1, 2)]
    {
        let keys =
            format!("per = 'room', max = 3, place = '{place}', width = {width}, depth = {depth}");
        each_prop(&keys, |level, object| {
            let tiles = footprint(object, width, depth);
            let has_wall =
                |turn| beside(tiles, object.facing.turned(turn)).all(|at| level.is_wall(at));
            has_wall(2)
                && (place != "corners" || has_wall(1) || has_wall(3))
                && beside(tiles, object.facing).all(|at| level.is_walkable(at))
        });
    }
}

#[test]
fn an_object_beside_a_door_faces_into_the_room() {
    each_prop("per = 'room', max = 4, place = 'beside_door'", |level, object| {
        level.doors(&level.room_at(object.position).unwrap()).iter().any(|door| {
            let front = door.bounds.moved(object.facing.offset());
            object.facing == door.side.opposite()
                && [1, 3].iter().any(|&turn| {
                    beside(front, object.facing.turned(turn)).any(|at| at == object.position)
                })
        })
    });
}

#[test]
fn an_object_at_the_centre_faces_a_door() {
    for per in ["level", "room"] {
        each_prop(
            &format!("per = '{per}', min = 1, max = 1, place = 'centre', roles = 'room'"),
            |level, object| {
                let room = level.room_at(object.position).unwrap();
                let is_nearer = |door: Point| {
                    squared_distance(door, object.position.step(object.facing))
                        < squared_distance(door, object.position)
                };
                object.position == room.centre()
                    && level
                        .doors(&room)
                        .iter()
                        .flat_map(|door| door.bounds.points())
                        .any(is_nearer)
            },
        );
    }
}

#[test]
fn a_solid_prop_at_the_centre_moves_the_rooms_own() {
    let keys = props(
        "per = 'room', min = 1, max = 1, place = 'centre', roles = 'room', width = 3, depth = 3, tile = 'clutter'",
    );
    for preset in ["bsp", "endless"] {
        let level = level(preset, &format!("rooms.min_size = 9\n{keys}"), 1);
        let rooms = level.rooms.iter().filter(|room| {
            level.role(room.id) == "room" && room.bounds.width.min(room.bounds.height) > 8
        });
        assert!(rooms.clone().count() > 0);
        for room in rooms {
            assert!(
                Rect::square(room.bounds.centre(), 1)
                    .grown(1)
                    .points()
                    .all(|at| level.map.kind(at) == CLUTTER)
            );
            assert!(
                level.is_walkable(room.centre())
                    && squared_distance(room.centre(), room.bounds.centre()) == 4
            );
        }
    }
}

#[test]
fn footprints_do_not_overlap_and_have_their_tile() {
    for preset in ["bsp", "cave", "endless"] {
        let level =
            level(preset, &props("min = 30, max = 30, width = 3, depth = 2, tile = 'water'"), 1);
        let objects = level.objects_of(PROP);
        let covered: HashSet<Point> =
            objects.iter().flat_map(|own| footprint(own, 3, 2).points()).collect();
        assert!(objects.len() >= 30 && covered.len() == 6 * objects.len());
        assert_eq!(covered, level.tiles_of(WATER).into_iter().collect());
    }
}

#[test]
fn groups_stand_together_and_apart_from_each_other() {
    for preset in ["bsp", "cave"] {
        let objects = level(
            preset,
            &props("min = 18, max = 18, group = 4, spacing = 9, place = 'anywhere'"),
            1,
        )
        .objects_of(PROP);
        let mut groups: Vec<Vec<Point>> = Vec::new();
        for at in objects.iter().map(|object| object.position) {
            match groups
                .last_mut()
                .filter(|group| group.iter().any(|&own| squared_distance(own, at) <= 2))
            {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
            let mut others = groups[..groups.len() - 1].iter().flatten();
            assert!(others.all(|&other| squared_distance(other, at) >= 81));
        }
        assert_eq!(groups.iter().map(Vec::len).collect::<Vec<_>>(), [4, 4, 4, 4, 2]);
    }
}

#[test]
fn on_sees_features_and_deposits() {
    for preset in ["cave", "endless"] {
        for (source, row, kind) in [
            ("features = [{ tile = 'water' }]", "on = ['water']", WATER),
            ("deposits = [{ from = 'floor', to = 'water', share = 0.1 }]", "on = 'water'", WATER),
            (
                "deposits = [{ to = 'pillar', share = 0.2 }]",
                "on = 'pillar', place = 'on_wall'",
                crate::PILLAR,
            ),
        ] {
            let keys = format!(
                "chunk_size = 32\n{source}\n{}",
                props(&format!("min = 5, max = 5, {row}"))
            );
            let level = level(preset, &keys, 1);
            let objects = level.objects_of(PROP);
            assert!(
                objects.len() >= 5
                    && objects.iter().all(|own| level.map.kind(own.position) == kind)
            );
        }
    }
}

#[test]
fn fallbacks_never_leave_the_roles_or_the_wall() {
    for place in ["dead_ends", "centre", "corners", "on_wall"] {
        for per in ["level", "room"] {
            let row = format!(
                "per = '{per}', min = 300, max = 300, roles = ['shop'], place = '{place}', spacing = 5"
            );
            let level = level(
                "bsp",
                &format!("roles = [{{ name = 'shop', min = 1 }}]\n{}", props(&row)),
                1,
            );
            let objects = level.objects_of(PROP);
            assert!(objects.len() > 8 && level.world.fallbacks(0).unwrap().spacing > 0);
            for object in objects {
                assert_eq!(level.role(object.room.unwrap()), "shop");
                assert_eq!(level.is_wall(object.position), place == "on_wall");
                assert!(
                    place != "corners"
                        || level.is_wall(object.position.step(object.facing.opposite()))
                );
            }
        }
    }
}

#[test]
fn a_row_for_each_room_keeps_its_safe_radius() {
    each_prop("per = 'room', min = 2, max = 2, safe_radius = 12", |level, object| {
        squared_distance(level.world.start(0).unwrap().unwrap(), object.position) >= 144
    });
}

#[test]
fn props_leave_space_for_the_min_of_a_later_row() {
    let keys = "width = 20\nheight = 20\nencounters = [{ budget = 999, costs = { monster = 1 } }]
        spawns = [{ name = 'prop', kind = 30, per = 'room', min = 400, max = 400 }, { name = 'item', min = 20, max = 20 }]";
    for seed in 0..20 {
        assert_eq!(level("bsp", keys, seed).objects_of(everdelve::ObjectKind::ITEM).len(), 20);
    }
}

#[test]
fn a_chunk_stops_when_its_ids_run_out() {
    let keys = format!(
        "chunk_size = 32\nbsp.empty_chance = 0\nencounters = [{{ budget = 999, costs = {{ monster = 1 }} }}]\n{}",
        props("per = 'room', min = 999, max = 999")
    );
    let level = level("endless", &keys, 1);
    assert!(level.objects.len() > 2000);
    assert!(level.objects.iter().all(|own| level.world.object(0, own.id).unwrap() == *own));
}
