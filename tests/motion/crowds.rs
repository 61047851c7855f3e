//! Crowd steering.

use everdelve::nav::{Agent, Body, BodyState, Corners, FieldQuery, Moves};
use everdelve::{Point, Rect, Tile, Vec2};

use crate::maps::{Dice, MUD, Map};
use crate::oracle::*;

const TICK: f64 = 1.0 / 60.0;
/// The share of their radii by which bodies may overlap as they jostle.
const SQUEEZE: f64 = 0.1;

/// A crowd that follows a field over a whole map.
struct Run<'a> {
    map: &'a Map,
    query: FieldQuery<'static>,
    field: Vec<f32>,
    bodies: Vec<Body>,
    /// The deepest that two bodies have overlapped, as a share of the sum of their radii.
    worst_overlap: f64,
}

impl<'a> Run<'a> {
    fn new(map: &'a Map, goal: Point, moves: Moves, size: u32, bodies: Vec<Body>) -> Self {
        let query = FieldQuery {
            agent: Agent { moves, size, ..Agent::default() },
            ..FieldQuery::new(map.area)
        };
        let mut field = vec![0.0; map.area.area()];
        map.world.read_distance_field(0, &query, &[goal], &mut field).unwrap();
        Self { map, query, field, bodies, worst_overlap: 0.0 }
    }

    /// Moves the crowd, and checks that no body is in a wall or outruns the fastest.
    fn tick(&mut self, seconds: f64) {
        let before = self.bodies.clone();
        self.map.world.steer_crowd(0, &self.query, &self.field, seconds, &mut self.bodies).unwrap();
        let fastest = before.iter().map(|body| body.speed).fold(0.0, f64::max);
        for (old, &Body { position, radius, .. }) in before.iter().zip(&self.bodies) {
            assert!(clearance(self.map, position, position, radius) > radius - ROUNDING, "{old:?}");
            assert!(
                distance(old.position, position) < fastest * seconds + ROUNDING,
                "{old:?} {position}"
            );
        }
        self.worst_overlap = self.worst_overlap.max(self.overlap());
    }

    fn overlap(&self) -> f64 {
        let mut worst = 0.0_f64;
        for (index, a) in self.bodies.iter().enumerate() {
            for b in self.bodies[..index]
                .iter()
                .filter(|b| (a.position.x - b.position.x).abs() < a.radius + b.radius)
            {
                worst = worst.max(1.0 - distance(a.position, b.position) / (a.radius + b.radius));
            }
        }
        worst
    }

    /// Ticks until every body has left by `has_left`, which must take under `limit` seconds.
    fn empty(&mut self, tick: f64, limit: f64, has_left: impl Fn(&Body) -> bool) {
        let mut seconds = 0.0;
        while !self.bodies.is_empty() {
            assert!(seconds < limit, "{} are left: {:?}", self.bodies.len(), self.bodies[0]);
            self.tick(tick);
            self.bodies.retain(|body| !has_left(body));
            seconds += tick;
        }
    }
}

fn has_arrived(body: &Body) -> bool {
    body.state == BodyState::Arrived
}

/// Two rooms, with a door of some width between them at column 20.
fn two_rooms(door: i32) -> Map {
    let mut map = Map::open(44, 21, 1);
    map.fill(Rect::new(20, 0, 1, 21), Tile::WALL);
    map.fill(Rect::new(20, 10, 1, door), Tile::DOOR);
    map
}

#[test]
fn a_crowd_passes_a_door_without_jamming_or_stacking() {
    for (radii, door, tick) in [
        (&[0.2][..], 1, TICK),
        (&[0.3], 1, TICK),
        (&[0.4], 1, TICK),
        (&[0.5], 1, TICK),
        (&[0.45], 2, TICK),
        (&[0.15, 0.3, 0.48], 1, TICK),
        (&[0.3], 1, 0.2),
    ] {
        let map = two_rooms(door);
        let places = Rect::new(8, 4, 10, 12).points().map(Vec2::centre_of);
        let bodies =
            places.zip(radii.iter().cycle()).map(|(at, &radius)| Body::new(at, radius, 4.0));
        let mut run = Run::new(&map, Point::new(40, 10), Moves::Eight, 1, bodies.collect());
        // In single file at full speed, the 120 would take 60 seconds for each tile of radius.
        let limit = 10.0 + 2.0 * 60.0 * radii[radii.len() - 1];
        run.empty(tick, limit, |body| body.position.x > 30.0);
        assert!(run.worst_overlap < SQUEEZE, "{radii:?}: {}", run.worst_overlap);
    }
}

#[test]
fn random_crowds_arrive_over_any_field() {
    // In the later ones, bodies wedge each other in a gap.
    for seed in (0..40).chain([299, 1103, 1408, 2162, 2318, 2722, 3041, 3123]) {
        let dice = &mut Dice::new(seed);
        let mud_cost = dice.pick(&[1, 4]);
        let map = cluttered(dice, &[16, 30], mud_cost);
        let (size, moves) = (dice.pick(&[1, 1, 1, 2]), dice.moves());
        let mut run = Run::new(&map, dice.point_in(map.area), moves, size, Vec::new());
        let (side, shift) = (size as i32, f64::from(size) / 2.0);
        for (at, distance) in map.area.points().zip(&run.field) {
            if distance.is_finite() && at.x % side == 0 && at.y % side == 0 && dice.one_in(8) {
                let centre = Vec2::new(f64::from(at.x) + shift, f64::from(at.y) + shift);
                let radius = shift * dice.pick(&[0.0, 0.4, 0.7, 0.9, 1.0]);
                run.bodies.push(Body::new(centre, radius, dice.pick(&[3.0, 4.0, 9.0])));
            }
        }
        run.empty(dice.pick(&[TICK, 0.1]), 90.0, has_arrived);
        assert!(
            run.worst_overlap < if seed < 40 { SQUEEZE } else { 0.5 },
            "seed {seed}: {}",
            run.worst_overlap
        );
    }
}

#[test]
fn a_crowd_comes_to_rest_at_its_goal_even_from_one_spot() {
    let map = Map::open(40, 30, 1);
    let bodies = vec![Body::new(Vec2::new(8.5, 15.5), 0.35, 4.0); 150];
    let mut run = Run::new(&map, Point::new(28, 15), Moves::Eight, 1, bodies);
    (0..240).for_each(|_| run.tick(TICK));
    run.worst_overlap = 0.0;
    (0..1200).for_each(|_| run.tick(TICK));
    let speeds = run.bodies.iter().map(|body| body.velocity.x.hypot(body.velocity.y));
    let mean_speed = speeds.sum::<f64>() / 150.0;
    assert!(run.worst_overlap < SQUEEZE && mean_speed < 0.25, "{} {mean_speed}", run.overlap());
    let mut gaps = Vec::from_iter(
        run.bodies.iter().map(|body| distance(body.position, Vec2::new(28.5, 15.5))),
    );
    gaps.sort_by(f64::total_cmp);
    assert!(gaps[75] < 6.5 && gaps[149] < 12.0, "{gaps:?}");
}

#[test]
fn a_lone_body_turns_gently_keeps_out_of_mud_and_stops_on_its_goal() {
    let mut map = Map::open(30, 20, 9);
    map.fill(Rect::new(12, 4, 5, 16), MUD);
    let mut run = Run::new(
        &map,
        Point::new(26, 15),
        Moves::Eight,
        1,
        vec![Body::new(Vec2::new(2.2, 14.7), 0.3, 4.0)],
    );
    let mut line = vec![run.bodies[0].position];
    for _ in 0..720 {
        let before = run.bodies[0].velocity;
        run.tick(TICK);
        assert!(distance(before, run.bodies[0].velocity) < 0.7, "{before} {:?}", run.bodies);
        line.push(run.bodies[0].position);
    }
    assert!(cost_of(&map, &line) < 40.0, "{}", cost_of(&map, &line));
    assert!(has_arrived(&run.bodies[0]) && distance(line[720], Vec2::new(26.5, 15.5)) < 0.01);
}

#[test]
fn a_body_with_no_speed_stands_fast_and_is_passed() {
    let (map, post) = (Map::open(20, 9, 1), Vec2::new(9.5, 4.5));
    let bodies = vec![Body::new(Vec2::new(2.5, 4.5), 0.4, 4.0), Body::new(post, 0.4, 0.0)];
    let mut run = Run::new(&map, Point::new(17, 4), Moves::Four, 1, bodies);
    (0..480).for_each(|_| run.tick(TICK));
    assert!(
        has_arrived(&run.bodies[0]) && run.bodies[1].position == post && run.worst_overlap < 0.01
    );
}

#[test]
fn a_body_passes_one_that_stands_by_a_wall_on_the_open_side() {
    let map = Map::open(40, 9, 1);
    for y in [0.4, 0.5, 0.62, 0.7, 0.89, 1.05] {
        let bodies = [(5.5, 0.5, 4.0), (15.5, y, 0.0)]
            .map(|(x, y, speed)| Body::new(Vec2::new(x, y), 0.3, speed));
        let mut run = Run::new(&map, Point::new(35, 0), Moves::Eight, 1, bodies.into());
        (0..720).for_each(|_| run.tick(TICK));
        assert!(has_arrived(&run.bodies[0]), "{y}: {:?}", run.bodies);
    }
}

#[test]
fn a_body_has_its_speed_at_any_frame_rate() {
    let map = Map::open(40, 9, 1);
    for (speed, rate) in
        [0.25, 1.0, 4.0].into_iter().flat_map(|own| [30, 240, 1000].map(|rate| (own, rate)))
    {
        let body = Body::new(Vec2::new(2.5, 4.5), 0.3, speed);
        let mut run = Run::new(&map, Point::new(35, 4), Moves::Eight, 1, vec![body]);
        (0..3 * rate).for_each(|_| run.tick(1.0 / f64::from(rate)));
        // It takes an eighth of a second to get going.
        let share = (run.bodies[0].position.x - 2.5) / (2.875 * speed);
        assert!((0.96..1.04).contains(&share), "{speed} at {rate}: {share}");
    }
}

#[test]
fn those_who_come_through_a_door_in_single_file_gather_and_leave_it_clear() {
    let map = two_rooms(1);
    for (radius, moves, rate) in
        [(0.45, Moves::Eight, 60), (0.4, Moves::EightEqual, 60), (0.3, Moves::Four, 300)]
    {
        let places = Rect::new(8, 6, 5, 8).points().map(Vec2::centre_of);
        let bodies = places.map(|at| Body::new(at, radius, 4.0)).collect();
        let mut run = Run::new(&map, Point::new(35, 10), moves, 1, bodies);
        (0..45 * rate).for_each(|_| run.tick(1.0 / f64::from(rate)));
        let gaps = run.bodies.iter().map(|body| distance(body.position, Vec2::new(35.5, 10.5)));
        let farthest = gaps.fold(0.0, f64::max);
        assert!(farthest < 8.0, "{moves:?}: {farthest}");
    }
}

#[test]
fn a_bad_body_has_its_own_outcome_and_disturbs_no_other() {
    let mut map = two_rooms(1);
    map.fill(Rect::new(0, 2, 20, 1), Tile::WALL);
    let good = Body::new(Vec2::new(5.5, 9.5), 0.3, 4.0);
    let at = |x: f64, y: f64| Body { position: Vec2::new(x, y), ..good };
    let cases = [
        (at(f64::NAN, 9.5), BodyState::Invalid),
        (at(5.5, f64::NEG_INFINITY), BodyState::Invalid),
        (Body { radius: -0.3, ..good }, BodyState::Invalid),
        (Body { speed: -1.0, ..good }, BodyState::Invalid),
        (Body { velocity: Vec2::new(f64::NAN, 0.0), ..good }, BodyState::Invalid),
        (at(20.5, 3.5), BodyState::Blocked),
        (Body { radius: 2.0, ..at(20.5, 10.5) }, BodyState::Blocked),
        (at(5.5, 0.5), BodyState::NoPath),
    ];
    let mut run = Run::new(&map, Point::new(40, 10), Moves::Eight, 1, vec![good]);
    let mut bodies = Vec::from_iter(cases.iter().map(|case| case.0).chain([good]));
    map.world.steer_crowd(0, &run.query, &run.field, TICK, &mut bodies).unwrap();
    run.tick(TICK);
    assert!(bodies.pop() == Some(run.bodies[0]) && run.bodies[0].position != good.position);
    for (body, (before, state)) in bodies.iter().zip(cases) {
        assert_eq!(format!("{body:?}"), format!("{:?}", Body { state, ..before }));
    }

    let steer = |query: &FieldQuery, field: &[f32], seconds: f64| {
        map.world.steer_crowd(0, query, field, seconds, &mut [good]).unwrap_err().to_string()
    };
    assert!(steer(&run.query, &run.field, f64::NAN).contains("the time is NaN"));
    assert!(steer(&run.query, &run.field[1..], TICK).contains("are needed"));
    run.query.agent.corners = Corners::Squeeze;
    assert!(steer(&run.query, &run.field, TICK).contains("squeeze"));
    (run.query.agent.moves, run.query.agent.corners) = (Moves::EightEqual, Corners::Cut);
    assert!(steer(&run.query, &run.field, TICK).contains("cut corners"));
}
