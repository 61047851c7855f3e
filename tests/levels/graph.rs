//! The room graph, against searches over the tiles.

use everdelve::{ObjectKind, Room, Tile};

use crate::oracle::*;

fn neighbours_by_walking(level: &Level, room: &Room) -> Vec<i64> {
    let may_leave = |at| room.bounds.contains(at) || level.map.kind(at) != Tile::ROOM.0;
    let steps = level.steps_over(room.centre(), may_leave);
    let is_reached = |other: &&Room| {
        other.bounds.points().any(|at| steps[level.map.area.index_of(at)].is_some())
    };
    level
        .rooms
        .iter()
        .filter(is_reached)
        .map(|other| other.id)
        .filter(|&id| id != room.id)
        .collect()
}

#[test]
fn it_agrees_with_the_tiles() {
    for (name, seed) in
        WITH_ROOMS.into_iter().flat_map(|name| (0..60).map(move |seed| (name, seed)))
    {
        let _case = Case(format!("{name}, seed {seed}"));
        let keys = format!("corridors.width = {}\nrooms.walls = {}", 1 + seed % 2, seed % 3 > 0);
        let world = preset(name, &keys, seed);
        let level = Level::whole(&world, 0);
        let [entrance, exit] =
            [ObjectKind::ENTRANCE, ObjectKind::EXIT].map(|kind| level.only(kind));
        let [from_entrance, from_exit] =
            [entrance, exit].map(|stairs| level.steps_from(stairs.position));
        let path = world.main_path(0).unwrap();
        assert_eq!([path.first(), path.last()], [entrance.room.as_ref(), exit.room.as_ref()]);

        for room in &level.rooms {
            let (node, neighbours) =
                (world.room_node(0, room.id).unwrap(), world.room_neighbours(0, room.id).unwrap());
            assert_eq!(neighbours, neighbours_by_walking(&level, room));
            assert_eq!(node.distance, room.bounds.points().filter_map(&from_entrance).min());
            assert_eq!(
                [node.is_start, node.is_exit],
                [entrance, exit].map(|own| own.room == Some(room.id))
            );
            assert_eq!(
                node.is_dead_end,
                level.door_count(room.id) == 1 && !node.is_start && !node.is_exit
            );

            let nearest =
                neighbours.iter().filter_map(|&id| world.room_node(0, id).unwrap().depth).min();
            assert_eq!(
                node.depth,
                if node.is_start { Some(0) } else { nearest.map(|depth| depth + 1) }
            );

            let place = path.iter().position(|&id| id == room.id);
            assert_eq!(node.is_on_main_path, place.is_some());
            if let Some(place) = place {
                assert!(path.get(place + 1).is_none_or(|next| neighbours.contains(next)));
                let via =
                    room.bounds.points().filter_map(|at| Some(from_entrance(at)? + from_exit(at)?));
                assert_eq!(via.min(), from_entrance(exit.position));
            }
        }
    }
}

#[test]
fn without_stairs_rooms_still_have_neighbours() {
    let world = preset("bsp", "stairs.enabled = false", 1);
    let level = Level::whole(&world, 0);
    assert_eq!(world.main_path(0), Ok(Vec::new()));
    assert_eq!(world.room_node(0, 1).unwrap().distance, None);
    assert_eq!(
        world.room_neighbours(0, 1).unwrap(),
        neighbours_by_walking(&level, &level.rooms[0])
    );
}
