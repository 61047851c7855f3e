//! Rooms, doors, portals and BSP nodes agree with the tiles and with each other.

use std::collections::BTreeSet;

use everdelve::config::Value;
use everdelve::grid::MAX_COORDINATE;
use everdelve::{ChunkPos, ErrorKind, Point, Rect, Tile, World};

use crate::common::{Map, world};
use crate::{PRESETS, random_worlds};

fn worlds() -> impl Iterator<Item = (String, World, Rect)> {
    let presets = PRESETS
        .into_iter()
        .flat_map(|toml| (0..4).map(move |seed| (toml.to_owned(), world(toml, seed))));
    presets
        .chain(random_worlds(3, 150))
        .map(|(about, world)| (about, world, Rect::new(-256, -256, 512, 256)))
}

fn setting(world: &World, key: &str) -> Value {
    world.config().get(key).unwrap()
}

#[test]
fn rooms_and_doors_match_the_tiles() {
    for (about, world, area) in worlds() {
        let map = Map::read(&world, 0, area);
        let has_walls = setting(&world, "rooms.walls") == Value::Bool(true);
        let width = setting(&world, "corridors.width").as_int().unwrap() as usize;
        let mut expected = vec![0; area.area()];
        for room in world.rooms(0, area).unwrap() {
            for at in room.bounds.grown(1).points() {
                assert_eq!(expected[area.index_of(at)], 0, "rooms overlap at {at}: {about}");
                let ring = if has_walls { Tile::ROOM_WALL } else { Tile::VOID };
                expected[area.index_of(at)] =
                    if room.bounds.contains(at) { Tile::ROOM } else { ring }.0;
            }
            let doors = world.doors(0, room.id).unwrap();
            let gaps: Vec<Point> = doors.iter().flat_map(|door| door.bounds.points()).collect();
            assert!(!doors.is_empty() && gaps.len() == doors.len() * width, "{about}");
            for (door, at) in
                doors.iter().flat_map(|door| door.bounds.points().map(move |at| (door, at)))
            {
                assert!(room.bounds.contains(at.step(door.side.opposite())), "{about}");
                assert_eq!(
                    map.kind(at.step(door.side)),
                    Tile::CORRIDOR.0,
                    "not head on at {at}: {about}"
                );
                if has_walls {
                    expected[area.index_of(at)] = Tile::DOOR.0;
                    for beside in [1, 3].map(|quarters| at.step(door.side.turned(quarters))) {
                        assert!(
                            door.bounds.contains(beside) || map.kind(beside) == Tile::ROOM_WALL.0,
                            "{about}"
                        );
                    }
                }
            }
            // No corridor runs along a room's side.
            let paved = room
                .bounds
                .grown(1)
                .points()
                .filter(|&at| [Tile::CORRIDOR.0, Tile::DOOR.0].contains(&map.kind(at)));
            assert_eq!(paved.collect::<BTreeSet<_>>(), gaps.into_iter().collect(), "{about}");
        }
        let built = map.tiles.iter().map(|&kind| if kind >= Tile::ROOM.0 { kind } else { 0 });
        assert!(built.eq(expected), "{about}");
    }
}

#[test]
fn portals_are_open_and_face_each_other() {
    for (about, world, area) in worlds() {
        let map = Map::read(&world, 0, area.grown(1));
        let is_ringed = setting(&world, "seamless") == Value::Bool(false);
        for chunk in area.chunks(world.chunk_size()) {
            let (bounds, portals) =
                (world.chunk_bounds(chunk).unwrap(), world.portals(0, chunk).unwrap());
            assert!(!portals.is_empty(), "{about}");
            for portal in &portals {
                let facing = portal.bounds.moved(portal.side.offset());
                assert!(
                    portal.bounds.points().all(|at| bounds.contains(at) && map.is_walkable(at)),
                    "{about}"
                );
                let theirs = world.portals(0, world.chunk_at(facing.origin()).unwrap()).unwrap();
                assert!(theirs.iter().any(|other| other.bounds == facing && other.side == portal.side.opposite()), "{about}");
            }
            let mut openings =
                bounds.points().filter(|&at| !bounds.grown(-1).contains(at) && map.is_walkable(at));
            assert!(
                !is_ringed
                    || openings.all(|at| portals.iter().any(|portal| portal.bounds.contains(at))),
                "{about}"
            );
        }
    }
}

#[test]
fn portal_probability_adds_to_the_required_portals() {
    let per_block = |chance: f64| {
        let world = world(&format!("portal_probability = {chance}"), 1);
        let chunks = Rect::new(-20, -20, 40, 40).points();
        chunks.map(|at| world.portals(0, ChunkPos::new(at.x, at.y)).unwrap().len()).sum::<usize>()
            as f64
            / 2.0
            / 100.0
    };
    // A tree of 15, and two of a block's four edges; 32 edges in all.
    assert_eq!((per_block(0.0), per_block(1.0)), (17.0, 32.0));
    assert!((per_block(0.5) - 24.5).abs() < 0.7);
}

#[test]
fn bsp_children_split_their_parent_and_leaves_hold_the_rooms() {
    for (about, world, _) in worlds() {
        let chunk = ChunkPos::new(-1, 2);
        let least = setting(&world, "bsp.min_region").as_int().unwrap() as i32;
        let may_stay_whole = setting(&world, "bsp.hall_chance") != Value::Float(0.0);
        let nodes = world.bsp_nodes(0, chunk).unwrap();
        let rooms = world.rooms(0, world.chunk_bounds(chunk).unwrap()).unwrap();
        assert!(
            nodes.iter().filter_map(|node| node.room).eq(rooms.iter().map(|room| room.id)),
            "{about}"
        );
        for (index, node) in (0..).zip(&nodes) {
            let children: Vec<_> =
                nodes.iter().filter(|child| child.parent == Some(index)).collect();
            if let [a, b] = children[..] {
                assert!(!node.is_leaf && a.depth == node.depth + 1 && !a.bounds.overlaps(b.bounds));
                assert_eq!(a.bounds.area() + b.bounds.area(), node.bounds.area());
                assert!(
                    [a, b].iter().all(|child| child.bounds.width.min(child.bounds.height) >= least),
                    "{about}"
                );
            } else {
                assert!(node.is_leaf && children.is_empty());
                assert!(
                    may_stay_whole || node.bounds.width.max(node.bounds.height) < 2 * least,
                    "{about}"
                );
            }
            if let Some(room) = rooms.iter().find(|room| Some(room.id) == node.room) {
                assert_eq!(node.bounds.grown(-2).intersection(room.bounds), room.bounds, "{about}");
            }
        }
    }
}

#[test]
fn room_ids_are_unique_and_lead_back_to_their_room() {
    for size in [16, 64, 256] {
        let world = world(
            &format!(
                "chunk_size = {size}\nbsp.min_region = 6\nbsp.empty_chance = 0\ndistricts.rooms = 0"
            ),
            1,
        );
        let mut ids = BTreeSet::new();
        let places = [-MAX_COORDINATE, -(1 << 29), -64, 1 << 29, MAX_COORDINATE - 127];
        for (x, y) in places.into_iter().flat_map(|x| places.map(|y| (x, y))) {
            for room in world.rooms(0, Rect::new(x, y, 128, 128)).unwrap() {
                assert!(room.id > 0 && ids.insert(room.id));
                assert!(
                    world
                        .doors(0, room.id)
                        .unwrap()
                        .iter()
                        .all(|door| door.bounds.overlaps(room.bounds.grown(1)))
                );
            }
        }
        for id in [0, -1, 1 << 61 | 0x3fff, i64::MAX, i64::MIN] {
            assert_eq!(world.doors(0, id).unwrap_err().kind(), ErrorKind::NotFound);
        }
    }
}
