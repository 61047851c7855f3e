//! The parts of the level model that no preset uses: room masks, protected tiles and margins.

use std::sync::{Arc, Mutex};

use super::connect::Enclose;
use super::populate::FarStairs;
use super::rooms::{Bsp, Carve, FindDoors, Record, ScatterRooms, Walker};
use super::*;
use crate::grid::{BitGrid, Direction, Point, Rect};
use crate::level::RoomGraph;
use crate::random::Key;
use crate::{Config, ObjectKind};

fn config(keys: &str) -> Config {
    Config::from_toml(&format!("preset = 'rooms'\n{keys}")).unwrap()
}

/// The tiles of a picture that show one of `glyphs`.
fn grid_of(picture: &[&str], glyphs: &str) -> BitGrid {
    let mut grid = BitGrid::new(picture[0].len() as i32, picture.len() as i32);
    for at in grid.bounds().points() {
        grid.set(at, glyphs.contains(picture[at.y as usize].as_bytes()[at.x as usize] as char));
    }
    grid
}

/// Runs `steps` on a bounded level that `prepare` has begun.
fn drafted(
    bounds: Rect,
    seed: u64,
    prepare: impl FnOnce(&mut Draft),
    steps: &[&dyn Step],
) -> Draft {
    let mut draft = Draft::default();
    draft.begin_level(bounds);
    prepare(&mut draft);
    run(steps, &mut draft, Site::level(Key::new(seed), bounds, Steering::default())).unwrap();
    draft
}

#[test]
fn a_masked_room_owns_only_its_own_tiles() {
    // `a` and `b` are rooms, and `c` is corridor. `b` lies within the bounding box of `a`.
    let picture = [
        "###############",
        "###############",
        "##aaaaaaaaaaa##",
        "##aaaaaaaaaaa##",
        "##aaaaaaaaaaa##",
        "##aaa####c#c###",
        "##aaa####c#c###",
        "##aaa####c#c###",
        "##aaacccbbbbb##",
        "##aaa###bbbbb##",
        "##aaa###bbbbb##",
        "###############",
        "###############",
    ];
    let (own, bounds) = (grid_of(&picture, "a"), Rect::new(2, 2, 11, 9));
    let prepare = |draft: &mut Draft| {
        draft.layout.rooms.extend([bounds, Rect::new(8, 8, 5, 3)].map(PlannedRoom::new));
        draft.layout.rooms[0].centre = Point::new(7, 4);
        let parts: Vec<Rect> = own.points().map(|at| Rect::square(at, 1)).collect();
        draft.layout.masks.add(0, bounds, &parts);
        draft
            .layout
            .corridors
            .extend(grid_of(&picture, "c").points().map(|at| Rect::square(at, 1)));
    };
    let config = config("spawns = [{ name = 'item', max = 99, min = 4, place = 'exit_room' }]");
    let params = config.params();
    let tables = FurnishingTables::new(params, &Default::default(), config.library().unwrap());
    let furnishing = Furnishing::new(params, &Arc::new(tables.unwrap())).unwrap();
    let steps: [&dyn Step; 5] = [
        &Carve::new(params),
        &Record::new(params),
        &FindDoors,
        &FarStairs::new(params).unwrap(),
        &furnishing.objects(0),
    ];
    for seed in 0..20 {
        let Draft { terrain, contents, .. } = drafted(own.bounds(), seed, prepare, &steps);
        assert_eq!(terrain.open, grid_of(&picture, "abc"));
        assert!(terrain.built.get(Point::new(5, 6)) && !terrain.built.get(Point::new(6, 6)));

        let doors: Vec<_> =
            contents.doors_of(1).iter().map(|door| (door.side, door.bounds.origin())).collect();
        let expected =
            [(Direction::East, 5, 8), (Direction::South, 9, 5), (Direction::South, 11, 5)];
        assert_eq!(doors, expected.map(|(side, x, y)| (side, Point::new(x, y))));
        assert_eq!(contents.rooms[0].centre(), Point::new(7, 4));

        let exit = contents.objects.iter().find(|object| object.kind == ObjectKind::EXIT).unwrap();
        for object in &contents.objects {
            assert_eq!(object.room, Some(if own.get(object.position) { 1 } else { 2 }));
            assert!(object.kind.is_stairs() || object.room == exit.room);
        }
        let graph = RoomGraph::new(&contents, own.bounds());
        assert_eq!([graph.neighbours(0), graph.neighbours(1)], [[1], [0]]);
        assert!(graph.nodes[exit.room.unwrap() as usize - 1].is_exit);
    }
}

#[test]
fn tunnels_and_corner_repair_leave_protected_tiles_as_they_are() {
    // `X` is protected wall and `v` protected floor. Two `X` on the right meet at a corner.
    let picture = [
        "#################",
        "#.....XXXXX...###",
        "#.....XvvvX...###",
        "#.....XXXXX...X##",
        "#.....XXXXX##X.##",
        "#.....########.##",
        "#################",
    ];
    let (before, protected) = (grid_of(&picture, ".v"), grid_of(&picture, "Xv"));
    let prepare = |draft: &mut Draft| {
        (draft.terrain.open, draft.layout.protected) = (before.clone(), protected.clone())
    };
    let enclose = Enclose::new(config("pockets.min_size = 1").params(), "");
    let open = drafted(before.bounds(), 1, prepare, &[&enclose]).terrain.open;
    assert!(protected.points().all(|at| open.get(at) == before.get(at)));
    // The only way to the pockets on the right is under the protected block.
    assert!((6..11).all(|x| open.get(Point::new(x, 5))) && open.get(Point::new(12, 1)));
}

#[test]
fn loops_go_round_protected_tiles() {
    let [tree, looped] = [0, 1].map(|chance| {
        config(&format!("corridors.loops = {chance}\nwalker.loop_chance = {chance}"))
    });
    let bounds = Rect::new(0, 0, 80, 50);
    let layouts = |config: &Config| -> [Box<dyn Step>; 3] {
        [
            Box::new(ScatterRooms::new(config.params()).unwrap()),
            Box::new(Walker::new(config.params()).unwrap()),
            Box::new(Bsp::for_level(config.params()).unwrap()),
        ]
    };
    for (index, (tree, looped)) in layouts(&tree).iter().zip(layouts(&looped)).enumerate() {
        let protect_all = |draft: &mut Draft| {
            draft.layout.protected.reset(bounds.width, bounds.height);
            draft.layout.protected.fill(bounds);
        };
        let plain = drafted(bounds, 3, |_| (), &[&**tree]).layout;
        let free = drafted(bounds, 3, |_| (), &[&*looped]).layout;
        let barred = drafted(bounds, 3, protect_all, &[&*looped, &Carve::new(config("").params())]);
        assert!(free.corridors.len() > plain.corridors.len(), "{index}");
        assert_eq!(barred.layout.links.len(), barred.layout.rooms.len() - 1);
        assert!(index == 2 || barred.layout.corridors.len() == plain.corridors.len());
        assert_eq!(barred.terrain.paved.count(), 0);
    }
}

#[test]
fn links_join_every_room_and_take_no_id_from_the_rest() {
    let config = config("");
    let (params, bounds) = (config.params(), Rect::new(0, 0, 80, 50));
    let layouts: [&dyn Step; 3] = [
        &Bsp::for_level(params).unwrap(),
        &ScatterRooms::new(params).unwrap(),
        &Walker::new(params).unwrap(),
    ];
    for layout in layouts {
        let contents = drafted(bounds, 3, |_| (), &[layout, &Record::new(params)]).contents;
        let mut reached = vec![1];
        for link in contents.links.iter().cycle().take(contents.links.len().pow(2)) {
            assert!(link.id >= 1 << 32);
            if reached.contains(&link.rooms[0]) != reached.contains(&link.rooms[1]) {
                reached.extend(link.rooms);
            }
        }
        assert!(
            contents.rooms.len() > 9
                && contents.rooms.iter().all(|room| reached.contains(&room.id))
        );
    }
}

#[test]
fn a_step_is_told_how_far_the_later_ones_read() {
    #[derive(Debug)]
    struct Reader<'a>(i32, &'a Mutex<Vec<i32>>);

    impl Step for Reader<'_> {
        fn run(&self, _: &mut Draft, site: &Site) -> Result<(), Miss> {
            self.1.lock().unwrap().push(site.margin);
            Ok(())
        }

        fn reach(&self, _: &Site) -> i32 {
            self.0
        }
    }

    let margins = Mutex::default();
    let [a, b, c] = [7, 2, 30].map(|reach| Reader(reach, &margins));
    drafted(Rect::new(0, 0, 8, 8), 1, |_| (), &[&a, &b, &c]);
    assert_eq!(*margins.lock().unwrap(), [32, 30, 0]);
}
