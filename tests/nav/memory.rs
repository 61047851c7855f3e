//! What searches allocate, and what they keep.

use everdelve::nav::{Moves, Outcome, PathQuery};
use everdelve::{Point, Rect, Tile};

use crate::common::{heap, world};
use crate::maps::Map;

#[test]
fn wide_searches_of_a_bounded_level_allocate_nothing_once_warm() {
    let mut map = Map::open(2304, 2304, 1);
    map.fill(Rect::new(2200, 0, 1, 2304), Tile::WALL);
    let mut query = PathQuery::new(Point::new(0, 0), Point::new(2250, 2250));
    // A large agent also needs layers of its own for each page.
    (query.agent.moves, query.agent.size) = (Moves::Eight, 2);
    let run = || {
        assert_eq!(map.world.find_path(0, &query, &mut vec![]).unwrap().outcome, Outcome::NoPath);
        heap::allocations()
    };
    assert_eq!(run(), run());
}

#[test]
fn a_wide_search_of_an_endless_level_gives_its_memory_back() {
    let (world, points) = (world("cache_mib = 1", 1), &mut Vec::new());
    let plain = PathQuery::new(Point::new(25, 0), Point::new(1_000_000, 1_000_000));
    let before = heap::held();
    world.fill_tiles(0, Rect::square(plain.goal, 1).grown(100), Tile::FLOOR).unwrap();
    let query = PathQuery { partial: true, budget: Some(400_000), ..plain };
    assert_eq!(world.find_path(0, &query, points).unwrap().outcome, Outcome::BudgetSpent);
    let kept = heap::held() - before;
    assert!(kept < 4 << 20, "{kept} bytes");
}

#[test]
fn a_search_with_no_budget_stays_within_its_stated_memory() {
    let mut query = PathQuery::new(Point::new(25, 0), Point::new(1_000_000, 1_000_000));
    (query.agent.moves, query.partial) = (Moves::Eight, true);
    for (kind, outcome) in [(Tile::FLOOR, Outcome::BudgetSpent), (Tile::WALL, Outcome::GoalBlocked)]
    {
        let (world, points) = (world("", 1), &mut Vec::new());
        world.fill_tiles(0, Rect::square(query.goal, 1).grown(100), kind).unwrap();
        let peak = heap::peak_of(|| {
            assert_eq!(world.find_path(0, &query, points).unwrap().outcome, outcome);
        });
        let end = points[points.len() - 1];
        assert!(peak < 90_000_000 && end.x + end.y > 4000, "{peak} bytes, to {end}");
    }
}
