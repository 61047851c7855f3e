//! The report, against plain counts.

use everdelve::{Direction, ObjectKind, Point, Rect, Tile};

use crate::common::world;
use crate::oracle::*;

#[test]
fn it_matches_plain_counts() {
    for (name, seed) in PRESETS.into_iter().flat_map(|name| (0..20).map(move |seed| (name, seed))) {
        let _case = Case(format!("{name}, seed {seed}"));
        let world = preset(name, "pockets.mode = 'leave'", seed);
        let level = Level::whole(&world, 0);
        let report = world.report(0, level.map.area.grown(9)).unwrap();
        let floor: Vec<Point> =
            level.map.area.points().filter(|&at| level.map.is_walkable(at)).collect();
        let steps = level.steps_from(level.only(ObjectKind::ENTRANCE).position);
        let blind = floor.iter().filter(|&&at| level.open_sides(at) == 1).count();
        let closets =
            level.rooms.iter().filter(|room| world.room_node(0, room.id).unwrap().is_dead_end);

        assert_eq!([report.tiles, report.floor_tiles], [4000, floor.len() as u32]);
        assert_eq!(
            report.reachable_tiles as usize,
            floor.iter().filter_map(|&at| steps(at)).count()
        );
        assert_eq!(Some(report.regions), level.map.regions().into_iter().max());
        assert_eq!(report.exit_distance, steps(level.only(ObjectKind::EXIT).position));
        assert!(Some(report.longest_path) >= floor.iter().filter_map(|&at| steps(at)).max());
        assert_eq!(report.dead_ends as usize, blind + closets.count());
        assert_eq!(report.validation.rooms as usize, level.rooms.len());
        assert_eq!(report.validation.objects as usize, level.objects.len());
        assert!(report.validation.is_connected());
    }
}

#[test]
fn it_measures_a_map_that_the_game_wrote() {
    let world = preset("blank", "width = 10\nheight = 8\nblank.fill = 'wall'", 1);
    let all = Rect::new(0, 0, 10, 8);
    assert_eq!(world.report(0, all).unwrap().reachable_share(), 1.0);
    for part in [Rect::new(1, 1, 8, 1), Rect::new(1, 2, 1, 4), Rect::new(5, 5, 2, 2)] {
        world.write_tiles(0, part, &vec![Tile::FLOOR.0; part.area()]).unwrap();
    }
    world.add_object(0, ObjectKind::ITEM, Point::new(5, 5), Direction::North, &[]).unwrap();
    let report = world.report(0, all).unwrap();
    assert_eq!([report.floor_share(), report.reachable_share()], [0.2, 0.75]);
    assert_eq!([report.regions, report.longest_path, report.dead_ends], [2, 11, 2]);
    assert_eq!([report.validation.missed_by_flood, report.validation.missed_by_path], [1, 1]);
    for nothing in [Rect::new(50, 50, 9, 9), Rect::new(-50, -50, 9, 9), Rect::new(3, 3, 0, 0)] {
        assert_eq!(world.report(0, nothing), Ok(Default::default()));
        assert_eq!(world.validate(0, nothing), Ok(Default::default()));
    }
}

#[test]
fn on_an_endless_level_a_way_round_counts() {
    let report = world("", 1).report(0, Rect::new(1000, -700, 150, 150)).unwrap();
    assert!(report.regions > 1 && report.reachable_share() == 1.0, "{report:?}");
    assert!(report.validation.is_connected() && report.validation.objects > 20);
    assert_eq!(report.exit_distance, None);
}
