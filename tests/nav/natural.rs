//! How often paths turn, against the fewest turns that a cheapest path can have.

use everdelve::grid::{Point, Rect, Tile};
use everdelve::nav::{Agent, Corners, Moves, PathQuery};

use crate::maps::{Dice, MUD, Map};
use crate::oracle::{Ground, same_cost};

const RULES: [(Moves, Corners); 5] = [
    (Moves::Four, Corners::Avoid),
    (Moves::Eight, Corners::Avoid),
    (Moves::Eight, Corners::Cut),
    (Moves::EightEqual, Corners::Avoid),
    (Moves::EightEqual, Corners::Squeeze),
];

fn turns(map: &Map, agent: Agent, start: Point, goal: Point) -> usize {
    let query = PathQuery { agent, turns_only: true, ..PathQuery::new(start, goal) };
    map.world.find_path(0, &query, &mut vec![]).unwrap().points.len().saturating_sub(2)
}

/// The fewest turns of a cheapest path from `start` to each tile.
fn fewest_turns(ground: &Ground, start: Point) -> Vec<usize> {
    let (area, costs) = (ground.area, ground.costs_from(start));
    let cost = |at: Point| costs[area.index_of(at)];
    let mut order: Vec<Point> = area.points().filter(|&at| cost(at).is_finite()).collect();
    order.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    // For each tile, by the step that enters it.
    let mut fewest = vec![[usize::MAX / 2; 9]; area.area()];
    fewest[area.index_of(start)] = [0; 9];
    for at in order {
        let here = fewest[area.index_of(at)];
        for (way, to) in Rect::square(at, 1).grown(1).points().enumerate() {
            if ground.step(at, to).is_some_and(|step| same_cost(cost(at) + step, cost(to))) {
                fewest[area.index_of(to)][way] = here[way].min(here.iter().min().unwrap() + 1);
            }
        }
    }
    fewest.iter().map(|by_step| *by_step.iter().min().unwrap()).collect()
}

#[test]
fn a_path_over_open_ground_turns_at_most_once() {
    let (mut map, dice) = (Map::open(900, 700, 3), &mut Dice::new(1));
    map.fill(Rect::new(0, 699, 900, 1), MUD);
    let dry = Rect::new(0, 0, 900, 699);
    for (moves, corners) in RULES {
        let agent = Agent { moves, corners, ..Agent::default() };
        for _ in 0..60 {
            let (start, goal) = (dice.point_in(dry), dice.point_in(dry));
            assert!(turns(&map, agent, start, goal) <= 1, "{start} to {goal}: {agent:?}");
            assert_eq!(turns(&map, agent, start, Point::new(goal.x, start.y)), 0, "{agent:?}");
        }
    }
}

#[test]
fn a_path_along_a_slope_is_an_l() {
    for kind in [Tile::WALL, MUD] {
        let mut map = Map::open(40, 40, 3);
        (1..40).for_each(|y| map.fill(Rect::new(0, y, y - 1, 1), kind));
        let ends = [Point::new(39, 39), Point::new(0, 0)];
        assert_eq!(turns(&map, Agent::default(), ends[0], ends[1]), 1);
        assert_eq!(turns(&map, Agent::default(), ends[1], ends[0]), 1);
    }
}

#[test]
fn paths_in_caves_turn_little_more_than_they_must() {
    let levels = ["'cave'", "'perlin'", "'cave'\nwidth = 200\nheight = 150"];
    let maps = levels
        .map(|level| [1, 2, 3].map(|seed| Map::generated(&format!("preset = {level}"), seed)));
    for (moves, corners) in RULES {
        let (agent, dice) = (Agent { moves, corners, ..Agent::default() }, &mut Dice::new(1));
        let (mut taken, mut needed) = (0, 0);
        for map in maps.iter().flatten().cycle().take(27) {
            let ground = Ground::new(map, &agent);
            let start = ground.open_tile(dice);
            let fewest = fewest_turns(&ground, start);
            for goal in (0..30).map(|_| ground.open_tile(dice)) {
                taken += turns(map, agent, start, goal);
                needed += fewest[map.area.index_of(goal)];
            }
        }
        println!("{moves:?}, {corners:?}: {taken} turns for {needed}");
        assert!(4 * taken <= 5 * needed);
    }
}
