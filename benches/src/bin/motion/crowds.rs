//! Crowds of 1,000 beside `dodgy_2d`, which runs on open ground with a grid to find its neighbours.

use std::borrow::Cow;
use std::time::Instant;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use everdelve::{Point, Rect};
use everdelve_benches::*;

use crate::terrain::Terrain;

const COUNT: usize = 1000;
const RADIUS: f64 = 0.3;
const SPEED: f64 = 4.0;
const TICK: f64 = 1.0 / 60.0;
/// The ticks that are timed, which all the bodies take part in.
const TIMED_TICKS: usize = 300;
/// Then bodies leave as they come this near the goal, until this many ticks have passed.
const GOAL_RADIUS: f64 = 2.0;
const TICKS: usize = 7200;
/// The peer looks this many tiles round each agent, and this many seconds ahead.
const PEER_RANGE: f32 = 2.0;
const PEER_HORIZON: f32 = 0.5;

/// Runs a crowd, prints its overlaps and arrivals, and gives the median seconds for a tick.
fn run(name: &str, starts: &[EvdVec2], goal: EvdVec2, mut tick: impl FnMut(&mut [EvdBody])) -> f64 {
    let body = |&position: &EvdVec2| EvdBody {
        position,
        radius: RADIUS,
        speed: SPEED,
        ..EvdBody::default()
    };
    let mut bodies: Vec<EvdBody> = starts.iter().map(body).collect();
    let distance = |a: EvdVec2, b: EvdVec2| ((a.x - b.x).powi(2) + (a.y - b.y).powi(2)).sqrt();
    let (mut times, mut most_overlaps, mut deepest) = (Vec::new(), 0, 0.0_f64);
    while times.len() < TICKS && !bodies.is_empty() {
        let began = Instant::now();
        tick(&mut bodies);
        times.push(began.elapsed().as_secs_f64());
        if times.len() % 60 == 0 {
            let pairs = bodies
                .iter()
                .enumerate()
                .flat_map(|(index, a)| bodies[..index].iter().map(move |b| (a, b)));
            let depths =
                pairs.map(|(a, b)| 1.0 - distance(a.position, b.position) / (2.0 * RADIUS));
            let overlaps =
                depths.filter(|&depth| depth > 0.01).inspect(|&depth| deepest = deepest.max(depth));
            most_overlaps = most_overlaps.max(overlaps.count());
        }
        if times.len() >= TIMED_TICKS {
            bodies.retain(|body| distance(body.position, goal) > GOAL_RADIUS);
        }
    }
    let overlaps = format!("{most_overlaps} pairs, by {:.0}%", 100.0 * deepest);
    report(&format!("crowd: {name}, most overlaps"), &overlaps, None);
    let arrivals = format!("{} in {:.0} s", starts.len() - bodies.len(), times.len() as f64 * TICK);
    report(&format!("crowd: {name}, arrivals"), &arrivals, None);
    median(times[..TIMED_TICKS].to_vec())
}

fn peer_tick(area: Rect, goal: EvdVec2) -> impl FnMut(&mut [EvdBody]) {
    let narrow = |at: EvdVec2| Vec2::new(at.x as f32, at.y as f32);
    let wide = |at: Vec2| EvdVec2 { x: at.x.into(), y: at.y.into() };
    let cell_of = |at: Vec2| Point::new((at.x / PEER_RANGE) as i32, (at.y / PEER_RANGE) as i32);
    let grid = Rect::square(Point::default(), area.width / PEER_RANGE as i32).grown(8);
    let mut cells: Vec<Vec<usize>> = vec![Vec::new(); grid.area()];
    let options = AvoidanceOptions {
        obstacle_margin: 0.0,
        time_horizon: PEER_HORIZON,
        obstacle_time_horizon: PEER_HORIZON,
    };
    move |bodies| {
        let agents = Vec::from_iter(bodies.iter().map(|body| Agent {
            position: narrow(body.position),
            velocity: narrow(body.velocity),
            radius: RADIUS as f32,
            avoidance_responsibility: 1.0,
        }));
        (0..)
            .zip(&agents)
            .for_each(|(index, agent)| cells[grid.index_of(cell_of(agent.position))].push(index));
        let mut near: Vec<Cow<Agent>> = Vec::new();
        for (index, (agent, body)) in agents.iter().zip(bodies).enumerate() {
            let Point { x, y } = cell_of(agent.position);
            near.clear();
            for row in y - 1..y + 2 {
                let first = grid.index_of(Point::new(x - 1, row));
                let others =
                    cells[first..first + 3].iter().flatten().filter(|&&other| other != index);
                let is_near = |other: &&Agent| {
                    other.position.distance_squared(agent.position) < PEER_RANGE.powi(2)
                };
                near.extend(others.map(|&other| &agents[other]).filter(is_near).map(Cow::Borrowed));
            }
            let wanted = (narrow(goal) - agent.position).normalize_or_zero() * SPEED as f32;
            let velocity = agent.compute_avoiding_velocity(
                &near,
                &[],
                wanted,
                SPEED as f32,
                TICK as f32,
                &options,
            );
            (body.position, body.velocity) =
                (wide(agent.position + velocity * TICK as f32), wide(velocity));
        }
        agents.iter().for_each(|agent| cells[grid.index_of(cell_of(agent.position))].clear());
    }
}

/// A goal near the middle, the field that leads to it, and starts on every eighth of the nearest tiles.
fn plan(terrain: &Terrain) -> (EvdVec2, EvdFieldQuery, Vec<f32>, Vec<EvdVec2>) {
    let Terrain { world, area, floors } = terrain;
    let off_centre = |at: &&Point| (at.x - area.centre().x).abs() + (at.y - area.centre().y).abs();
    let goal = *floors.iter().min_by_key(off_centre).unwrap();
    let query =
        EvdFieldQuery { area: (*area).into(), moves: EVD_MOVES_EIGHT, ..EvdFieldQuery::default() };
    let mut field = vec![0.0_f32; area.area()];
    call!(evd_world_read_distance_field(
        world.0,
        &query,
        &EvdPoint::from(goal),
        1,
        field.as_mut_ptr(),
        field.len() as u32
    ));
    let mut nearest = floors.clone();
    nearest.sort_by(|&a, &b| field[area.index_of(a)].total_cmp(&field[area.index_of(b)]));
    let centre = |&at: &Point| EvdVec2::from(everdelve::Vec2::centre_of(at));
    let starts = nearest.iter().step_by(8).take(COUNT).map(centre).collect();
    (centre(&goal), query, field, starts)
}

pub fn race() {
    let area = Rect::new(0, 0, 256, 256);
    let open = Terrain::of((area, vec![EVD_TILE_FLOOR; area.area()]));
    let (goal, _, _, starts) = plan(&open);
    let peer = run("dodgy_2d, open", &starts, goal, peer_tick(area, goal));
    let walled =
        ["endless", "brc202d", "16room_000", "cave", "bsp"].map(|name| (name, Terrain::new(name)));
    for (name, terrain) in [("open", open)].into_iter().chain(walled) {
        let (goal, query, field, starts) = plan(&terrain);
        let seconds = run(name, &starts, goal, |bodies| {
            let (count, bodies) = (bodies.len() as u32, bodies.as_mut_ptr());
            call!(evd_world_steer_crowd(
                terrain.world.0,
                &query,
                field.as_ptr(),
                field.len() as u32,
                TICK,
                bodies,
                count
            ));
        });
        report_against(&format!("crowd: {name}, a tick of {}", starts.len()), seconds, peer, 1.0);
    }
}
