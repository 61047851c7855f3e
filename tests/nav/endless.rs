//! Paths on endless levels: across chunks, far apart, sealed in, and the same in any state of the cache.

use everdelve::grid::MAX_COORDINATE;
use everdelve::nav::{Agent, FieldQuery, KindCost, Moves, Outcome, PathQuery};
use everdelve::{Point, Rect, Tile, World};

use crate::common::{self, world};
use crate::maps::{Dice, Map};
use crate::oracle::{Ground, same_cost};

const DEAR_DOORS: [KindCost; 1] = [KindCost::new(Tile::DOOR, 9)];

type Answer = (Outcome, Vec<Point>, f64, u32);

fn answer(world: &World, query: &PathQuery) -> Answer {
    let mut points = Vec::new();
    let path = world.find_path(0, query, &mut points).unwrap();
    (path.outcome, path.points.to_vec(), path.cost, path.budget_used)
}

fn floor_in(world: &World, area: Rect) -> Point {
    let map = common::Map::read(world, 0, area);
    area.points().find(|&at| map.is_walkable(at)).unwrap()
}

fn floor_near(world: &World, x: i32, y: i32) -> Point {
    floor_in(world, Rect::new(x, y, 64, 64))
}

/// The same query for each of the searches.
fn each_search(query: PathQuery) -> [PathQuery; 5] {
    let eight = Agent { moves: Moves::Eight, ..query.agent };
    [
        query,
        PathQuery { prepared: true, ..query },
        PathQuery { agent: eight, ..query },
        PathQuery { agent: eight, prepared: true, ..query },
        PathQuery { agent: Agent { costs: &DEAR_DOORS, ..eight }, ..query },
    ]
}

#[test]
fn paths_across_chunks_and_edits_are_cheapest() {
    let (world, dice) = (world("chunk_size = 32", 3), &mut Dice::new(3));
    let area = Rect::new(-200, -200, 400, 400);
    // A wall round the area keeps the cheapest ways within the oracle's copy.
    let mut tiles = world.tiles(0, area).unwrap();
    area.points()
        .filter(|&at| !area.grown(-1).contains(at))
        .for_each(|at| tiles[area.index_of(at)] = 1);
    world.write_tiles(0, area, &tiles).unwrap();
    let mut copy = Map::open(400, 400, 1);
    area.points()
        .zip(tiles)
        .for_each(|(at, kind)| copy.fill(Rect::square(at - area.origin(), 1), Tile(kind)));
    for query in each_search(PathQuery::new(floor_near(&world, -100, -100), Point::default())) {
        let ground = Ground::new(&copy, &query.agent);
        let costs = ground.costs_from(query.start - area.origin());
        let mut walked = Vec::new();
        for goal in (0..150).map(|_| dice.point_in(area)) {
            let (outcome, points, cost, _) = answer(&world, &PathQuery { goal, ..query });
            let points: Vec<_> = points.iter().map(|&at| at - area.origin()).collect();
            assert_eq!(outcome == Outcome::Found, costs[area.index_of(goal)].is_finite());
            assert!(
                points.is_empty()
                    || same_cost(cost, costs[area.index_of(goal)])
                        && same_cost(cost, ground.walk(&points))
            );
            walked.extend(points.iter().skip(30));
        }
        for at in (0..40).map(|_| dice.pick(&walked)) {
            world.set_tile(0, at + area.origin(), Tile::WALL).unwrap();
            copy.fill(Rect::square(at, 1), Tile::WALL);
        }
    }
}

#[test]
fn tiles_two_thousand_apart_get_their_path() {
    for toml in ["", "preset = 'classic'\nportal_probability = 0.0"] {
        let world = world(toml, 11);
        let query =
            PathQuery::new(floor_near(&world, -1000, 1000), floor_near(&world, 1000, -1000));
        let (plain, prepared) =
            (answer(&world, &query), answer(&world, &PathQuery { prepared: true, ..query }));
        assert_eq!((plain.0, prepared.0, plain.2), (Outcome::Found, Outcome::Found, prepared.2));
    }
}

#[test]
fn a_sealed_start_or_goal_is_noticed_quickly() {
    let world = world("", 5);
    let (inside, outside, cell) =
        (Point::new(300, 300), floor_near(&world, -500, 0), Rect::new(290, 290, 40, 40));
    world.fill_tiles(0, cell, Tile::WALL).unwrap();
    world.fill_tiles(0, cell.grown(-1), Tile::FLOOR).unwrap();
    for (start, goal) in [(inside, outside), (outside, inside)] {
        for query in each_search(PathQuery::new(start, goal)) {
            let (outcome, _, _, steps) = answer(&world, &query);
            assert!(outcome == Outcome::NoPath && steps < 2000, "{outcome:?} after {steps}");
        }
    }
    let hurried = PathQuery { budget: Some(5), ..PathQuery::new(outside, inside) };
    assert_eq!(answer(&world, &hurried).0, Outcome::NoPath);
    world.fill_tiles(0, Rect::new(200, 300, 90, 1), Tile::FLOOR).unwrap();
    let (outcome, points, ..) =
        answer(&world, &PathQuery { partial: true, ..PathQuery::new(outside, inside) });
    assert_eq!((outcome, points.last()), (Outcome::NoPath, Some(&Point::new(289, 300))));
}

/// Walls in the floor of `cell`.
fn seal(world: &World, cell: Rect) {
    world.fill_tiles(0, cell.grown(1), Tile::WALL).unwrap();
    world.fill_tiles(0, cell, Tile::FLOOR).unwrap();
}

#[test]
fn a_spent_budget_keeps_the_progress_and_the_proven_outcome() {
    let (world, start) = (world("", 1), Point::new(25, 0));
    seal(&world, Rect::new(301, 301, 8, 8));
    for (goal, proven) in [(304, Outcome::NoPath), (300, Outcome::GoalBlocked)] {
        let goal = Point::new(goal, goal);
        let query = PathQuery { partial: true, budget: Some(1000), ..PathQuery::new(start, goal) };
        for query in each_search(query) {
            let (outcome, points, ..) = answer(&world, &query);
            let end = points[points.len() - 1];
            assert_eq!((outcome, points[0]), (proven, start));
            assert!(end.x + end.y > start.x + 40, "{end}: {query:?}");
        }
    }
}

#[test]
fn a_partial_path_to_a_wall_jumps() {
    let world = world("", 1);
    let mut query = PathQuery::new(Point::new(25, 0), Point::new(1005, 1000));
    query.agent.moves = Moves::Eight;
    for query in [query, PathQuery { prepared: true, ..query }] {
        let (outcome, points, cost, steps) = answer(&world, &PathQuery { partial: true, ..query });
        let direct = answer(&world, &PathQuery { goal: points[points.len() - 1], ..query });
        println!("{steps} steps, and {} to its end", direct.3);
        assert_eq!((outcome, cost), (Outcome::GoalBlocked, direct.2));
        assert!(steps <= 4 * direct.3);
    }
}

#[test]
fn a_long_sealed_region_is_noticed() {
    let world = world("", 1);
    seal(&world, Rect::new(-39, -39, 1098, 1));
    world
        .fill_tiles(0, Rect::spanning(Point::new(-41, -100), Point::new(0, -41)), Tile::FLOOR)
        .unwrap();
    for query in each_search(PathQuery::new(Point::new(0, -100), Point::new(-39, -39))) {
        let (outcome, _, _, steps) = answer(&world, &query);
        println!("{steps} steps");
        assert!(outcome == Outcome::NoPath && steps <= 16_384, "{outcome:?} after {steps}");
        let (outcome, points, _, steps) = answer(&world, &PathQuery { partial: true, ..query });
        assert_eq!((outcome, points.last()), (Outcome::NoPath, Some(&Point::new(-39, -41))));
        assert!(steps < 30_000, "{steps}");
    }
}

#[test]
fn a_far_off_goal_spends_the_budget_and_a_partial_path_heads_for_it() {
    let world = world("", 5);
    let (start, goal) = (floor_near(&world, 0, 0), floor_near(&world, -MAX_COORDINATE, 0));
    assert_eq!(answer(&world, &PathQuery::new(start, goal)).0, Outcome::BudgetSpent);
    for query in each_search(PathQuery {
        budget: Some(20_000),
        partial: true,
        ..PathQuery::new(start, goal)
    }) {
        let (outcome, points, _, steps) = answer(&world, &query);
        assert_eq!((outcome, points[0], steps), (Outcome::BudgetSpent, start, 20_000));
        assert!(points[points.len() - 1].x < -100);
    }
}

#[test]
fn nothing_steps_past_the_last_coordinate() {
    let world = world("", 5);
    for last in [MAX_COORDINATE, -MAX_COORDINATE] {
        let inwards =
            |x: i32, y: i32| Point::new(last - x * last.signum(), last - y * last.signum());
        let area = Rect::spanning(inwards(0, 0), inwards(69, 69));
        world.fill_tiles(0, area, Tile::WALL).unwrap();
        world.fill_tiles(0, Rect::spanning(inwards(0, 0), inwards(68, 68)), Tile::FLOOR).unwrap();
        world.fill_tiles(0, Rect::spanning(inwards(0, 5), inwards(67, 5)), Tile::WALL).unwrap();
        let query = PathQuery::new(inwards(0, 0), inwards(0, 10));
        assert_eq!(answer(&world, &query).2, 146.0);
        for query in each_search(query) {
            let (outcome, points, ..) = answer(&world, &query);
            assert!(outcome == Outcome::Found && points.iter().all(|&at| area.contains(at)));
        }
        let mut field = vec![0.0; area.area()];
        world.read_distance_field(0, &FieldQuery::new(area), &[query.start], &mut field).unwrap();
        assert_eq!(field[area.index_of(query.goal)], 146.0);
        let mut visible = [0; 9];
        world.read_field_of_view(0, query.start, 1, &mut visible).unwrap();
        assert_eq!(visible, [0, 1, 0, 1, 1, 1, 0, 1, 0]);
    }
}

#[test]
fn answers_are_the_same_cold_warm_evicted_edited_and_in_parallel() {
    let (fresh, dice) = (|| world("", 8), &mut Dice::new(8));
    let shared = fresh();
    let mut end = || floor_near(&shared, dice.below(400) - 200, dice.below(400) - 200);
    let budgets = [None, None, Some(40), Some(300)].repeat(3).into_iter();
    let queries: Vec<_> = budgets
        .flat_map(|budget| {
            each_search(PathQuery { budget, partial: true, ..PathQuery::new(end(), end()) })
        })
        .collect();
    let cold: Vec<_> = queries.iter().map(|query| answer(&fresh(), query)).collect();
    let check = |world: &World| {
        queries
            .iter()
            .zip(&cold)
            .rev()
            .for_each(|(query, cold)| assert_eq!(&answer(world, query), cold))
    };
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| check(&shared))));
    // Edits that are undone leave prepared graphs that were mended, not built anew.
    for (query, (_, points, ..)) in queries.iter().zip(&cold) {
        let at = points[points.len() / 2];
        let kind = Tile(shared.tiles(0, Rect::square(at, 1)).unwrap()[0]);
        shared.set_tile(0, at, Tile::WALL).unwrap();
        answer(&shared, query);
        shared.set_tile(0, at, kind).unwrap();
    }
    check(&shared);
    check(&world("cache_mib = 1", 8));
}
