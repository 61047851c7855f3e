//! The walker's cells.

use std::collections::HashMap;

use everdelve::{Cell, CellKind, CellShape, Direction, Point};

use crate::oracle::*;

fn opens(cell: &Cell, side: Direction) -> bool {
    cell.doors >> side as u8 & 1 == 1
}

fn count(cells: &[Cell], kind: CellKind) -> usize {
    cells.iter().filter(|cell| cell.kind == kind).count()
}

fn by_position(cells: &[Cell]) -> HashMap<Point, Cell> {
    cells.iter().map(|&cell| (cell.position, cell)).collect()
}

/// Checks the target size and the quota, and that cells agree with each other and with the tiles.
pub fn assert_sound(cells: &[Cell], level: &Level, [corridors, quota]: [usize; 2]) {
    assert_eq!([count(cells, CellKind::Hub), count(cells, CellKind::Corridor)], [1, corridors]);
    assert!(count(cells, CellKind::Room) >= quota);
    let grid = by_position(cells);
    for cell in cells {
        match cell.kind {
            CellKind::Corridor => assert!(cell.doors.count_ones() >= 2, "{cell:?} ends in nothing"),
            CellKind::Room => assert_eq!(cell.doors.count_ones(), 1),
            CellKind::Hub => {}
        }
        let room = level.rooms.iter().find(|room| room.bounds == cell.bounds.grown(-1));
        assert_eq!(cell.room, room.map(|room| room.id));
        assert_eq!(room.is_none(), cell.kind == CellKind::Corridor);
        for side in Direction::ALL {
            let other = grid.get(&cell.position.step(side));
            assert_eq!(opens(cell, side), other.is_some_and(|other| opens(other, side.opposite())));
            let mut edge = cell.bounds.points().filter(|at| !cell.bounds.contains(at.step(side)));
            assert_eq!(opens(cell, side), edge.any(|at| level.map.is_walkable(at)));
        }
    }
}

#[test]
fn it_meets_its_target_size_and_its_quota() {
    for (keys, expected) in [
        ("room_chance = 0, min_rooms = 22, steps = 10", [30, 22]),
        ("room_chance = 1, steps = 8", [24, 16]),
        ("branches = 1, steps = 40, cell_size = 5, corridor_width = 1", [40, 13]),
        ("branches = 4, steps = 11, loop_chance = 1", [44, 14]),
    ] {
        for seed in 0..150 {
            let _case = Case(format!("{keys}, seed {seed}"));
            let world = preset("walker", &format!("walker = {{ {keys} }}"), seed);
            assert_sound(&world.cells(0).unwrap(), &Level::whole(&world, 0), expected);
        }
    }
}

#[test]
fn a_narrow_level_gets_the_cells_that_fit() {
    for (width, height, least) in [(8, 8, 1), (14, 8, 2), (8, 200, 5), (200, 14, 10)] {
        let world = preset("walker", &format!("width = {width}\nheight = {height}"), 1);
        for number in 0..10 {
            let cells = world.cells(number).unwrap();
            assert!(cells.len() >= least, "{width}x{height}");
            assert_sound(
                &cells,
                &Level::whole(&world, number),
                [count(&cells, CellKind::Corridor), 0],
            );
        }
    }
}

#[test]
fn branches_leave_left_right_and_down_and_never_run_long_without_a_room() {
    for seed in 0..200 {
        let keys = "walker = { room_chance = 0, loop_chance = 0, max_run = 3, min_rooms = 1 }";
        let cells = preset("walker", keys, seed).cells(0).unwrap();
        let hub = *cells.iter().find(|cell| cell.kind == CellKind::Hub).unwrap();
        assert_eq!(hub.doors, 0b1110);

        let (mut unvisited, mut stack) = (by_position(&cells), vec![(hub, 0)]);
        unvisited.remove(&hub.position);
        while let Some((cell, run)) = stack.pop() {
            let sides = Direction::ALL.into_iter().filter(|&side| opens(&cell, side));
            let next: Vec<Cell> =
                sides.filter_map(|side| unvisited.remove(&cell.position.step(side))).collect();
            let is_bare = cell.kind == CellKind::Corridor && count(&next, CellKind::Room) == 0;
            let run = if is_bare { run + 1 } else { 0 };
            assert!(run <= 3, "seed {seed}");
            stack.extend(next.into_iter().map(|cell| (cell, run)));
        }
        let doors: u32 = cells.iter().map(|cell| cell.doors.count_ones()).sum();
        assert_eq!(doors as usize, 2 * (cells.len() - 1), "without loops, the cells form a tree");
    }
}

#[test]
fn the_turned_kit_piece_has_the_cells_doors() {
    use Direction::{East, North, South, West};
    let any = preset("walker", "", 1).cells(0).unwrap()[0];
    for doors in 1..16 {
        let (shape, turns) = Cell { doors, ..any }.piece();
        let openings: &[Direction] = match shape {
            CellShape::End => &[North],
            CellShape::Straight => &[North, South],
            CellShape::Corner => &[North, East],
            CellShape::Tee => &[North, East, South],
            CellShape::Cross => &[North, East, South, West],
        };
        assert_eq!(openings.iter().map(|side| 1 << side.turned(turns) as u8).sum::<u8>(), doors);
    }
    assert_eq!(preset("bsp", "", 1).cells(0), Ok(Vec::new()));
}
