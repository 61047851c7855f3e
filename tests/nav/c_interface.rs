//! The C calls: the published lengths, buffers, batches, bad input and allocations.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr::{null, null_mut};

use everdelve::ffi::*;
use everdelve::nav::{Agent, Moves};
use everdelve::{Point, Rect, Tile};

use crate::common::heap;
use crate::common::last_error;
use crate::maps::Map;
use crate::oracle::Ground;
use crate::published::{self, Command, Problem};

struct Level(EvdWorld);

impl Drop for Level {
    fn drop(&mut self) {
        assert_eq!(evd_world_destroy(self.0), EVD_OK);
    }
}

impl Level {
    fn open(Rect { width, height, .. }: Rect) -> Self {
        let toml =
            format!("preset = 'blank'\nwidth = {width}\nheight = {height}\nblank.border = false");
        let (toml, mut config, mut world) =
            (CString::new(toml).unwrap(), EvdConfig::default(), EvdWorld::default());
        unsafe {
            assert_eq!(evd_config_create(toml.as_ptr(), &mut config), EVD_OK);
            assert_eq!(evd_world_create(config, 1, &mut world), EVD_OK);
        }
        assert_eq!(evd_config_destroy(config), EVD_OK);
        Self(world)
    }

    /// A level split by a wall down column 5, with a door at (5, 7).
    fn divided() -> Self {
        let level = Self::open(Rect::new(0, 0, 200, 8));
        level.write(Rect::new(5, 0, 1, 8), &[1, 1, 1, 1, 1, 1, 1, 5]);
        level
    }

    fn write(&self, area: Rect, tiles: &[u8]) {
        assert_eq!(
            unsafe {
                evd_world_write_tiles(self.0, 0, &area.into(), tiles.as_ptr(), tiles.len() as u32)
            },
            EVD_OK
        );
    }

    fn find(&self, query: &EvdPathQuery, points: &mut [EvdPoint]) -> (EvdStatus, EvdPathResult) {
        let mut result = EvdPathResult::default();
        (
            unsafe {
                evd_world_find_path(
                    self.0,
                    query,
                    points.as_mut_ptr(),
                    points.len() as u32,
                    &mut result,
                )
            },
            result,
        )
    }

    fn field(&self, query: &EvdFieldQuery, distances: &mut [f32]) -> EvdStatus {
        unsafe {
            evd_world_read_distance_field(
                self.0,
                query,
                &at(0, 0),
                1,
                distances.as_mut_ptr(),
                distances.len() as u32,
            )
        }
    }

    fn view(&self, eye: EvdPoint, radius: u32, visible: &mut [u8]) -> EvdStatus {
        unsafe {
            evd_world_read_field_of_view(
                self.0,
                0,
                eye.x,
                eye.y,
                radius,
                visible.as_mut_ptr(),
                visible.len() as u32,
            )
        }
    }

    /// Checks the length of a problem's path, and every step, with and without preparation.
    fn solve(&self, ground: &Ground, (start, goal, length): Problem, points: &mut [EvdPoint]) {
        for flags in [0, EVD_PATH_PREPARED] {
            let query =
                EvdPathQuery { moves: EVD_MOVES_EIGHT, flags, ..query(start.into(), goal.into()) };
            let (status, result) = self.find(&query, points);
            let path: Vec<Point> =
                points[..result.count as usize].iter().map(|&at| at.into()).collect();
            assert_eq!((status, path.first(), path.last()), (EVD_OK, Some(&start), Some(&goal)));
            for found in [ground.walk(&path), result.cost] {
                assert!(
                    (found - length).abs() <= 0.0051 + 1e-5 * length,
                    "{found} for {length}: {query:?}"
                );
            }
        }
    }
}

fn at(x: i32, y: i32) -> EvdPoint {
    EvdPoint { x, y }
}

fn query(start: EvdPoint, goal: EvdPoint) -> EvdPathQuery {
    let mut query = std::mem::MaybeUninit::uninit();
    assert_eq!(
        unsafe { evd_path_query_init(query.as_mut_ptr(), size_of::<EvdPathQuery>() as u32) },
        EVD_OK
    );
    EvdPathQuery { start, goal, ..unsafe { query.assume_init() } }
}

fn field_query(width: i32, height: i32) -> EvdFieldQuery {
    let mut query = std::mem::MaybeUninit::uninit();
    assert_eq!(
        unsafe { evd_field_query_init(query.as_mut_ptr(), size_of::<EvdFieldQuery>() as u32) },
        EVD_OK
    );
    EvdFieldQuery { area: Rect::new(0, 0, width, height).into(), ..unsafe { query.assume_init() } }
}

fn paste(level: &Level, map: &mut Map, area: Rect, tiles: &[u8]) -> Ground {
    level.write(area, tiles);
    area.points().zip(tiles).for_each(|(at, &kind)| map.fill(Rect::square(at, 1), Tile(kind)));
    Ground::new(map, &Agent { moves: Moves::Eight, ..Agent::default() })
}

#[test]
#[ignore = "needs EVERDELVE_TEST_DATA"]
fn every_moving_ai_row_has_its_published_length() {
    let (mut points, mut rows) = (vec![at(0, 0); 10_000], 0);
    for name in [
        "arena",
        "den312d",
        "brc202d",
        "16room_000",
        "AR0011SR",
        "Berlin_0_256",
        "maze512-8-0",
        "random512-10-0",
    ] {
        let (area, tiles) = published::map(name);
        let level = Level::open(area);
        let ground = paste(&level, &mut Map::open(area.width, area.height, 1), area, &tiles);
        for problem in published::scenario(name) {
            level.solve(&ground, problem, &mut points);
            rows += 1;
        }
    }
    assert_eq!(rows, 16_259);
}

#[test]
#[ignore = "needs EVERDELVE_TEST_DATA"]
fn every_row_between_edits_has_its_published_length() {
    let (area, commands) = published::edits();
    let (level, mut map, mut points) =
        (Level::open(area), Map::open(area.width, area.height, 1), vec![at(0, 0); 10_000]);
    let mut ground = paste(&level, &mut map, Rect::default(), &[]);
    assert_eq!(commands.len(), 2439);
    for command in commands {
        match command {
            Command::Paste(area, tiles) => ground = paste(&level, &mut map, area, &tiles),
            Command::Solve(problem) => level.solve(&ground, problem, &mut points),
        }
    }
}

#[test]
fn each_outcome_has_its_status() {
    let (level, points) = (Level::divided(), &mut [at(0, 0); 40]);
    let mut outcome = |query: EvdPathQuery| {
        let (status, result) = level.find(&query, points);
        assert_eq!(status, result.outcome);
        (status, result.count, result.cost)
    };
    let across = query(at(0, 0), at(9, 0));
    let no_doors = EvdKindCost { kind: 5, cost: EVD_COST_BLOCKED };
    let shut = EvdPathQuery { costs: &no_doors, cost_count: 1, ..across };
    assert_eq!(outcome(across), (EVD_OK, 24, 23.0));
    assert_eq!(outcome(query(at(3, 3), at(3, 3))), (EVD_OK, 1, 0.0));
    assert_eq!(outcome(query(at(5, 0), at(5, 1))), (EVD_START_BLOCKED, 0, 0.0));
    assert_eq!(outcome(query(at(0, 0), at(-1, 0))), (EVD_GOAL_BLOCKED, 0, 0.0));
    assert_eq!(outcome(shut), (EVD_NO_PATH, 0, 0.0));
    assert_eq!(outcome(EvdPathQuery { flags: EVD_PATH_PARTIAL, ..shut }), (EVD_NO_PATH, 5, 4.0));
    assert_eq!(
        outcome(EvdPathQuery { blocked: &at(5, 7), blocked_count: 1, ..across }).0,
        EVD_NO_PATH
    );
    assert_eq!(outcome(EvdPathQuery { agent_size: 2, ..across }).0, EVD_NO_PATH);
    assert_eq!(outcome(EvdPathQuery { budget: 1, ..across }), (EVD_BUDGET_SPENT, 0, 0.0));
    assert_eq!(outcome(EvdPathQuery { flags: EVD_PATH_TURNS_ONLY, ..across }), (EVD_OK, 4, 23.0));
    let diagonal = |flags| EvdPathQuery { moves: EVD_MOVES_EIGHT_EQUAL, flags, ..across };
    assert_eq!((outcome(diagonal(0)).2, outcome(diagonal(EVD_PATH_CUT_CORNERS)).2), (16.0, 14.0));
}

#[test]
fn a_missing_or_short_buffer_still_gives_the_count() {
    let (level, across, mut result) =
        (Level::divided(), query(at(0, 0), at(9, 0)), EvdPathResult::default());
    assert_eq!(
        unsafe { evd_world_find_path(level.0, &across, null_mut(), 0, &mut result) },
        EVD_OK
    );
    let mut points = [at(-1, -1); 23];
    assert_eq!((result.count, level.find(&across, &mut points)), (24, (EVD_ERROR_BUFFER, result)));
    assert_eq!(points, [at(-1, -1); 23]);
    assert_eq!(
        unsafe { evd_world_find_path(level.0, &across, null_mut(), 50, &mut result) },
        EVD_ERROR_ARGUMENT
    );
}

#[test]
fn a_batch_gives_what_single_queries_give() {
    let level = Level::divided();
    let mut queries =
        [(0, 9), (5, 0), (2, 2), (150, 1)].map(|(from, to)| query(at(from, 0), at(to, 0)));
    let (mut results, mut points, mut count) = ([EvdPathResult::default(); 4], [at(0, 0); 200], 0);
    let mut batch = |queries: &[EvdPathQuery], capacity: u32| {
        let status = unsafe {
            evd_world_find_paths(
                level.0,
                queries.as_ptr(),
                queries.len() as u32,
                results.as_mut_ptr(),
                points.as_mut_ptr(),
                capacity,
                &mut count,
            )
        };
        (status, count, results, points)
    };
    let (status, total, results, points) = batch(&queries, 200);
    assert_eq!((status, total), (EVD_OK, 24 + 1 + 164));
    for (query, result) in queries.iter().zip(results) {
        let mut alone = [at(0, 0); 200];
        assert_eq!(level.find(query, &mut alone).1, EvdPathResult { first: 0, ..result });
        assert_eq!(
            points[result.first as usize..][..result.count as usize],
            alone[..result.count as usize]
        );
    }
    assert_eq!(batch(&queries, 30), (EVD_ERROR_BUFFER, total, results, points));
    assert_eq!(batch(&[], 200).1, 0);
    queries[2].moves = 9;
    assert_eq!(batch(&queries, 200).0, EVD_ERROR_ARGUMENT);
    assert!(last_error().starts_with("query 2: `moves`"), "{}", last_error());
}

#[test]
fn fields_steps_and_sight_work_through_c() {
    let (level, query, mut field) = (Level::divided(), field_query(10, 8), [0.0; 80]);
    assert_eq!(level.field(&query, &mut field), EVD_OK);
    assert_eq!([field[0], field[5], field[9]], [0.0, f32::INFINITY, 23.0]);
    let mut walkers = [at(5, 7), at(0, 0), at(50, 0)];
    let mut step = |heading| {
        assert_eq!(
            unsafe {
                evd_world_follow_field(
                    level.0,
                    &query,
                    field.as_ptr(),
                    80,
                    heading,
                    walkers.as_mut_ptr(),
                    3,
                )
            },
            EVD_OK
        );
        walkers
    };
    assert_eq!(step(EVD_HEADING_TOWARDS), [at(4, 7), at(0, 0), at(50, 0)]);
    assert_eq!(step(EVD_HEADING_AWAY), [at(5, 7), at(1, 0), at(50, 0)]);
    let (mut visible, mut sees) = ([9; 25], 9);
    assert_eq!(level.view(at(4, 3), 2, &mut visible), EVD_OK);
    assert_eq!(visible[10..15], [1, 1, 1, 1, 0]);
    for (y, expected) in [(3, 0), (7, 1)] {
        assert_eq!(
            unsafe { evd_world_get_line_of_sight(level.0, 0, 0, y, 150, y, &mut sees) },
            EVD_OK
        );
        assert_eq!(sees, expected);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let refused = |status: EvdStatus, expected: EvdStatus, cause: &str| {
        assert!(
            status == expected && last_error().contains(cause),
            "{status} for {cause}: {}",
            last_error()
        );
    };
    let (level, good, far) = (Level::divided(), query(at(0, 0), at(9, 0)), at(i32::MIN, 0));
    let costs = [(2, 0), (2, 65536), (99, 1), (258, 1), (0, 1)]
        .map(|(kind, cost)| EvdKindCost { kind, cost });
    let costing = |index: usize| EvdPathQuery { costs: &costs[index], cost_count: 1, ..good };
    for (query, cause) in [
        (EvdPathQuery { start: far, ..good }, "the start"),
        (EvdPathQuery { goal: at(0, i32::MAX), ..good }, "the goal"),
        (EvdPathQuery { level: -1, ..good }, "level"),
        (EvdPathQuery { size: 8, ..good }, "size"),
        (EvdPathQuery { flags: EVD_FIELD_IGNORE_COSTS, ..good }, "`flags`"),
        (EvdPathQuery { agent_size: 0, ..good }, "size is 0"),
        (EvdPathQuery { agent_size: u32::MAX, ..good }, "from 1 to 32"),
        (EvdPathQuery { blocked_count: 1, ..good }, "`blocked` is NULL"),
        (EvdPathQuery { blocked: &far, blocked_count: 1, ..good }, "a blocked tile"),
        (costing(0), "is 0"),
        (costing(1), "is 65536"),
        (costing(2), "kind 99"),
        (costing(3), "kind 258"),
        (costing(4), "void"),
    ] {
        refused(level.find(&query, &mut [at(0, 0); 40]).0, EVD_ERROR_ARGUMENT, cause);
    }
    assert_eq!(level.find(&good, &mut [at(0, 0); 40]).1.cost, 23.0);

    let (small, field) = (field_query(3, 3), &mut [0.0; 9]);
    refused(level.field(&field_query(4097, 4096), field), EVD_ERROR_LIMIT, "too large");
    refused(level.field(&field_query(i32::MAX, i32::MAX), field), EVD_ERROR_LIMIT, "too large");
    refused(level.field(&field_query(-1, 3), field), EVD_ERROR_ARGUMENT, "negative");
    refused(level.field(&field_query(4, 3), field), EVD_ERROR_BUFFER, "12 are needed");
    refused(
        level.field(&EvdFieldQuery { max_distance: f32::NAN, ..small }, field),
        EVD_ERROR_ARGUMENT,
        "NaN",
    );
    assert_eq!(level.field(&field_query(0, 3), &mut []), EVD_OK);
    refused(level.view(at(0, 0), u32::MAX, &mut [0; 9]), EVD_ERROR_LIMIT, "radius");
    refused(level.view(far, 1, &mut [0; 9]), EVD_ERROR_ARGUMENT, "out of range");
    refused(level.view(at(0, 0), 2, &mut [0; 9]), EVD_ERROR_BUFFER, "25 are needed");
    unsafe {
        refused(
            evd_world_read_distance_field(level.0, &small, &far, 1, field.as_mut_ptr(), 9),
            EVD_ERROR_ARGUMENT,
            "a source",
        );
        refused(
            evd_world_follow_field(level.0, &small, field.as_ptr(), 8, 0, &mut at(0, 0), 1),
            EVD_ERROR_BUFFER,
            "9 are needed",
        );
        refused(
            evd_world_follow_field(level.0, &small, field.as_ptr(), 9, 2, &mut at(0, 0), 1),
            EVD_ERROR_ARGUMENT,
            "`heading`",
        );
        refused(
            evd_world_get_line_of_sight(level.0, 0, 0, 0, 1025, 0, &mut 0),
            EVD_ERROR_LIMIT,
            "too far",
        );
        refused(
            evd_world_find_path(level.0, null(), null_mut(), 0, &mut EvdPathResult::default()),
            EVD_ERROR_ARGUMENT,
            "`query`",
        );
    }
}

#[test]
fn warm_queries_allocate_nothing() {
    let level = Level::open(Rect::new(0, 0, 300, 100));
    for x in (4..290).step_by(5) {
        level.write(Rect::new(x, x % 2 * 3, 1, 97), &[1; 97]);
    }
    let (mud, mut points, mut field) =
        (EvdKindCost { kind: 5, cost: 3 }, vec![at(0, 0); 9000], vec![0.0; 30_000]);
    let plain = query(at(0, 0), at(298, 50));
    let mut run_all = || {
        for moves in [EVD_MOVES_FOUR, EVD_MOVES_EIGHT] {
            for query in [
                EvdPathQuery { moves, ..plain },
                EvdPathQuery { moves, flags: EVD_PATH_PREPARED, ..plain },
                EvdPathQuery { moves, flags: EVD_PATH_PARTIAL, goal: at(99, 50), ..plain },
                EvdPathQuery { moves, costs: &mud, cost_count: 1, ..plain },
                EvdPathQuery { moves, agent_size: 3, goal: at(296, 50), ..plain },
                EvdPathQuery {
                    moves,
                    agent_size: 2,
                    blocked: &at(200, 9),
                    blocked_count: 1,
                    ..plain
                },
            ] {
                assert!(level.find(&query, &mut points).1.count > 1000);
            }
            assert_eq!(
                level.field(&EvdFieldQuery { moves, ..field_query(300, 100) }, &mut field),
                EVD_OK
            );
        }
        assert_eq!(level.view(at(60, 60), 20, &mut [0; 41 * 41]), EVD_OK);
        heap::allocations()
    };
    assert_eq!(run_all(), run_all());
}
