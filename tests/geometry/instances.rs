use everdelve::geometry::{Instance, Piece};
use everdelve::{Direction, Point, Rect, Tile, World};

use crate::common::world;
use crate::{GATE, KINDS, LAYERS, each_case};

fn sorted(mut instances: Vec<Instance>) -> Vec<Instance> {
    instances.sort_by_key(|instance| (instance.piece as u8, instance.tile, instance.turn));
    instances
}

fn read(world: &World, area: Rect, pieces: &[Piece]) -> Vec<Instance> {
    let mut found = Vec::new();
    world.instances(0, area, pieces, |instance| found.push(instance)).unwrap();
    sorted(found)
}

#[test]
fn floors_walls_and_corners_follow_from_the_tiles() {
    each_case(|world, area, map| {
        let is_floor = |at| LAYERS[1].1.contains(&map.kind(at));
        let mut expected = Vec::new();
        for tile in area.points().filter(|&at| is_floor(at)) {
            let room = world.room_at(0, tile).unwrap().map(|room| room.id);
            let mut add = |piece, turn, shown| {
                expected.push(Instance {
                    piece,
                    tile,
                    turn,
                    kind: Tile(map.kind(shown)),
                    width: 1,
                    room,
                })
            };
            add(Piece::Floor, Direction::North, tile);
            add(Piece::Ceiling, Direction::North, tile);
            for turn in Direction::ALL {
                let (ahead, right) = (tile.step(turn), tile.step(turn.turned(1)));
                let diagonal = ahead.step(turn.turned(1));
                if !is_floor(ahead) {
                    add(Piece::Wall, turn, ahead);
                }
                match [ahead, diagonal, right].map(is_floor) {
                    [false, _, false] => add(Piece::InnerCorner, turn, ahead),
                    [true, false, true] => add(Piece::OuterCorner, turn, diagonal),
                    _ => {}
                }
            }
        }
        assert!(read(world, area, &Piece::ALL[..5]) == sorted(expected), "{area}");
    });
}

#[test]
fn areas_side_by_side_give_each_instance_once_and_doors_cover_each_door_tile_once() {
    each_case(|world, area, _| {
        let split = area.width / 3;
        let parts = [
            Rect { width: split, ..area },
            Rect { x: area.x + split, width: area.width - split, ..area },
        ];
        assert!(
            sorted(parts.map(|part| read(world, part, &Piece::ALL)).concat())
                == read(world, area, &Piece::ALL)
        );

        let tiles_of = |door: Instance| {
            let (eastwards, span) =
                (!door.turn.is_horizontal(), Rect::new(0, 0, door.width as i32, 1));
            (if eastwards { span } else { span.transposed() }).moved(door.tile).points()
        };
        let mut covered: Vec<Point> = read(world, area.grown(20), &[Piece::Door])
            .into_iter()
            .flat_map(tiles_of)
            .filter(|&at| area.contains(at))
            .collect();
        covered.sort_by_key(|at| (at.y, at.x));
        assert!(
            covered
                .into_iter()
                .eq(area.points().filter(|&at| [5, GATE].contains(&world.tile(0, at).unwrap().0)))
        );
    });
}

#[test]
fn a_generated_door_is_one_instance_that_faces_out_of_its_room() {
    for width in 1..=4 {
        let (world, area) =
            (world(&format!("corridors.width = {width}"), 1), Rect::new(0, 0, 256, 256));
        let doors = world
            .rooms(0, area)
            .unwrap()
            .into_iter()
            .flat_map(|room| world.doors(0, room.id).unwrap());
        let expected = doors.map(|door| Instance {
            piece: Piece::Door,
            tile: door.bounds.origin(),
            turn: door.side,
            kind: Tile::DOOR,
            width,
            room: Some(door.room),
        });
        let found = read(&world, area, &[Piece::Door]);
        assert!(found.len() > 20 && found == sorted(expected.collect()));
    }
}

#[test]
fn built_doors_span_from_wall_to_wall() {
    let world = world(&format!("preset = 'blank'\n{KINDS}"), 1);
    let drawing = ["#########", ".GG..D...", "####.D.##", "####.D.##", "#########"];
    let kinds: Vec<u8> = drawing
        .concat()
        .bytes()
        .map(|glyph| match glyph {
            b'#' => 1,
            b'.' => 2,
            b'D' => 5,
            _ => GATE,
        })
        .collect();
    world.write_tiles(0, Rect::new(10, 10, 9, 5), &kinds).unwrap();
    let doors = read(&world, Rect::new(0, 0, 30, 30), &[Piece::Door]);
    assert!(doors.iter().all(|door| door.turn == Direction::East && door.tile.y == 11));
    assert_eq!(
        doors.iter().map(|door| (door.tile.x, door.width)).collect::<Vec<_>>(),
        [(11, 1), (12, 1), (15, 3)]
    );
}

#[test]
fn an_endless_run_of_doors_is_cut_where_pages_begin() {
    let doors = |from| format!("{{ from = '{from}', to = 'gate', share = 1 }}");
    let world = crate::world(
        &format!(
            "{}\ndeposits = [{}]\ncave.fill = 1\nbsp.empty_chance = 1",
            crate::KINDS,
            doors("wall")
        ),
        1,
    );
    world.set_viewer(0, everdelve::Viewer::default()).unwrap();
    world.update(9).unwrap();
    let area = Rect::new(-300, 0, 600, 100);
    world.fill_tiles(0, area, Tile(GATE)).unwrap();
    let found = read(&world, Rect::new(-128, 50, 256, 1), &[Piece::Door]);
    let spans: Vec<_> = found.iter().map(|door| (door.tile.x, door.width)).collect();
    assert_eq!(spans, [(-128, 64), (-64, 64), (0, 64), (64, 64)]);
}
