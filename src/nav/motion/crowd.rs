//! Crowd steering by position-based dynamics (Müller and others, 2007), with right of way.
//!
//! Bodies move one at a time, from the lowest on the field to the highest. Each steps along the field,
//! and is then pushed out of the walls and out of the bodies that have already moved. So a body gives
//! way to those ahead of it and never to those behind: no pressure builds up to squeeze a crowd, and no
//! arch can form across a doorway.

use super::flow::{Course, Flow};
use super::line_cost::TileCosts;
use super::obstacles::{Obstacles, PageCache};
use crate::Result;
use crate::grid::fixed::{FRACTION_BITS, Fixed, ONE, radius_in_range, to_fixed};
use crate::grid::{PagePos, Point, Tiles, Vec2};
use crate::heap::{Grow, Reserve};
use crate::nav::agent::Agent;
use crate::nav::field::FieldQuery;
use crate::nav::moves::Corners;
use crate::nav::resolved_agent::ResolvedAgent;

/// A smaller body counts as this large. No step is longer than the radius, so none passes a wall.
const MIN_RADIUS: i64 = ONE / 16;
/// The longest step, which keeps a body from passing over a tile of the field.
const MAX_STEP: i64 = ONE / 4;
/// The most steps that one call is split into.
const MAX_STEPS: i64 = 64;
/// In tiles a second. Greater speeds count as this.
const MAX_SPEED: f64 = 1024.0;
/// One second, in the units of a step's duration.
const SECOND: i64 = 1 << 24;
const MAX_SECONDS: f64 = 16.0;
/// The time in which a body takes up most of a new velocity.
const RESPONSE: i64 = SECOND / 8;
/// How often a body is pushed out of all that it overlaps, in one step.
const ROUNDS: usize = 6;
/// The most bodies that one looks at in a cell, and gives way to in all. They bound the work in a heap.
const MAX_SEEN: usize = 256;
const MAX_NEIGHBOURS: usize = 24;
/// An overlap this small is a rounding error.
const TOLERANCE: i64 = 4;
const NONE: u32 = u32::MAX;

/// One member of a crowd.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Its centre.
    pub position: Vec2,
    /// In tiles a second. Start it at zero, and keep it from call to call.
    pub velocity: Vec2,
    /// From 0 to [`crate::grid::MAX_RADIUS`].
    pub radius: f64,
    /// Its top speed, in tiles a second. At 0 it stands fast, and the others go round it.
    pub speed: f64,
    /// What the latest call found.
    pub state: BodyState,
}

impl Body {
    /// A body at rest.
    pub fn new(position: Vec2, radius: f64, speed: f64) -> Self {
        Self { position, radius, speed, ..Self::default() }
    }
}

/// How a body fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyState {
    /// It is on its way, or waits behind others.
    #[default]
    Moving,
    /// It is on a source, or another low point of the field.
    Arrived,
    /// The field does not reach it. It still makes way for others.
    NoPath,
    /// It is in a wall, and was left as it is.
    Blocked,
    /// One of its numbers is not finite or out of range, and it was left as it is.
    Invalid,
}

/// A body that takes part, in fixed point.
#[derive(Clone, Copy, Debug)]
struct Mover {
    index: usize,
    at: Fixed,
    /// Its latest step, and the longest that it chooses to take. Until the duration of a step is known,
    /// both are for a second.
    step: Fixed,
    stride: i64,
    radius: i64,
    wish: Fixed,
    state: BodyState,
}

/// A body that has moved in this step.
#[derive(Clone, Copy, Debug)]
struct Placed {
    at: Fixed,
    radius: i64,
    /// The one that was placed before it in its cell.
    next: u32,
}

/// A spatial hash of the bodies that have moved: a square of cells that wraps round.
#[derive(Debug, Default)]
struct Cells {
    origin: Fixed,
    /// The side of a cell is 2 to this power.
    shift: u32,
    side: i64,
    latest: Vec<u32>,
    placed: Vec<Placed>,
}

impl Cells {
    /// Empties it, for `count` bodies that look up to `reach` away.
    fn reset(&mut self, origin: Fixed, count: usize, reach: i64) {
        (self.origin, self.shift) = (origin, reach.ilog2() + 1);
        self.side = (2 * count.isqrt()).next_power_of_two().max(4) as i64;
        self.latest.clear();
        self.latest.checked_resize((self.side * self.side) as usize, NONE);
        self.placed.clear();
        self.placed.checked_reserve(count);
    }

    #[inline]
    fn cell_of(&self, at: Fixed) -> [i64; 2] {
        [(at.x - self.origin.x) >> self.shift, (at.y - self.origin.y) >> self.shift]
    }

    #[inline]
    fn index_of(&self, [x, y]: [i64; 2]) -> usize {
        ((y & (self.side - 1)) * self.side + (x & (self.side - 1))) as usize
    }

    #[inline]
    fn add(&mut self, at: Fixed, radius: i64) {
        let cell = self.index_of(self.cell_of(at));
        let next = std::mem::replace(&mut self.latest[cell], self.placed.len() as u32);
        self.placed.push(Placed { at, radius, next });
    }

    /// Lists the bodies whose edge is within `reach` of `at`. None has a radius over `largest`.
    #[inline]
    fn near(&self, at: Fixed, reach: i64, largest: i64, found: &mut Vec<Placed>) {
        let around = Fixed::splat(reach + largest);
        let ([left, top], [right, bottom]) = (self.cell_of(at - around), self.cell_of(at + around));
        found.clear();
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                let (mut link, mut seen) = (self.latest[self.index_of([x, y])], 0);
                while let Some(other) = self.placed.get(link as usize).filter(|_| seen < MAX_SEEN) {
                    let (offset, range) = (other.at - at, reach + other.radius);
                    if offset.span() < range && offset.length_squared() < range * range {
                        found.push(*other);
                    }
                    (link, seen) = (other.next, seen + 1);
                }
            }
        }
        if found.len() > MAX_NEIGHBOURS {
            crate::sort::sort_by_number(found, |other| (other.at - at).length() - other.radius);
            found.truncate(MAX_NEIGHBOURS);
        }
    }
}

/// Moves crowds.
#[derive(Debug, Default)]
pub(crate) struct CrowdSteering {
    /// An agent of one tile, and the field's.
    agents: [ResolvedAgent; 2],
    caches: [PageCache; 2],
    movers: Vec<Mover>,
    /// The movers by right of way: each one's distance on the field, and its index.
    order: Vec<(i64, usize)>,
    cells: Cells,
    neighbours: Vec<Placed>,
}

impl CrowdSteering {
    /// Moves `bodies` down a field for `seconds`. They change only once nothing more can fail.
    pub fn steer(
        &mut self,
        tiles: &impl Tiles,
        query: &FieldQuery,
        distances: &[f32],
        seconds: f64,
        bodies: &mut [Body],
    ) -> Result<()> {
        ensure!(
            seconds >= 0.0 && seconds.is_finite(),
            Argument,
            "the time is {seconds} seconds, but must be finite and 0 or more"
        );
        ensure!(
            query.agent.corners != Corners::Squeeze,
            Argument,
            "the field lets agents squeeze between two walls, which a round body cannot"
        );
        let Self {
            agents: [point, square],
            caches: [walls, closed],
            movers,
            order,
            cells,
            neighbours,
        } = self;
        query.resolve(tiles, distances.len(), square)?;
        point.set(&Agent { size: 1, ..query.agent }, tiles.kinds())?;
        let fetch_walls = |at: PagePos| point.passable(tiles, at).map(|row| !row);
        let fetch_closed = |at: PagePos| square.passable(tiles, at).map(|row| !row);
        let walls = &mut Obstacles::new(walls, &fetch_walls);
        let flow = &mut Flow {
            area: query.area,
            distances,
            size: square.size,
            closed: Obstacles::new(closed, &fetch_closed),
            costs: TileCosts::new(tiles, &square.costs),
        };

        movers.clear();
        movers.checked_extend(bodies.iter().enumerate().filter_map(|(index, body)| {
            let mover = Mover::new(index, body)?;
            Some(match out_of_walls(walls, mover.at, mover.radius) {
                Some(at) => Mover { at, ..mover },
                None => Mover { state: BodyState::Blocked, stride: 0, ..mover },
            })
        }));
        let time = (seconds.min(MAX_SECONDS) * SECOND as f64) as i64;
        let (steps, duration) = split(time, movers);
        for mover in movers.iter_mut() {
            mover.stride = (mover.stride * duration / SECOND).min(mover.longest_step());
            mover.step = mover.step.scaled(duration, SECOND).at_most(mover.stride);
        }
        let largest = movers.iter().map(|mover| mover.radius).max().unwrap_or(MIN_RADIUS);
        let fastest = movers.iter().map(|mover| mover.stride).max().unwrap_or(0);
        let response = duration * ONE / (duration + RESPONSE);
        for _ in 0..steps {
            order.clear();
            let active = movers.iter_mut().enumerate().filter(|(_, mover)| mover.is_active());
            order.checked_extend(active.map(|(index, mover)| (mover.plan(flow, response), index)));
            order.sort_unstable();
            cells.reset(Fixed::corner_of(query.area.origin()), order.len(), 2 * largest + fastest);
            for &(_, index) in order.iter() {
                let mover = &mut movers[index];
                if mover.stride > 0 {
                    // To make way, a slow body may move as fast as the fastest.
                    let limit = fastest.min(mover.longest_step());
                    cells.near(mover.at, mover.radius + limit, largest, neighbours);
                    mover.advance(neighbours, walls, limit);
                }
                cells.add(mover.at, mover.radius);
            }
        }

        bodies.iter_mut().for_each(|body| body.state = BodyState::Invalid);
        for mover in movers.iter() {
            let body = &mut bodies[mover.index];
            body.state = mover.state;
            if mover.is_active() && duration > 0 {
                body.position = mover.at.into();
                body.velocity = mover.step.scaled(SECOND, duration).into();
            }
        }
        Ok(())
    }
}

/// Splits `time` into steps that are short enough for every mover: their number, and their duration.
fn split(time: i64, movers: &[Mover]) -> (i64, i64) {
    let steps = movers.iter().fold(1, |steps, mover| {
        let distance = mover.stride * time / SECOND;
        if distance > steps * mover.longest_step() {
            1 + distance / mover.longest_step()
        } else {
            steps
        }
    });
    (steps.min(MAX_STEPS), time / steps.min(MAX_STEPS))
}

/// A place near `at` where a body is clear of the walls, unless its centre is in one or it has no room.
#[inline]
fn out_of_walls(walls: &mut Obstacles, mut at: Fixed, radius: i64) -> Option<Fixed> {
    for _ in 0..4 {
        match walls.nearest(at, radius - TOLERANCE) {
            None => return Some(at),
            Some(Fixed::ZERO) if walls.contains(at.tile()) => return None,
            Some(Fixed::ZERO) => at = at.clamped_to(at.tile(), radius.min(ONE / 2)),
            Some(offset) => at = at - offset + offset.with_length(radius),
        }
    }
    None
}

impl Mover {
    /// `None` if the body is invalid.
    fn new(index: usize, body: &Body) -> Option<Self> {
        let (at, radius) = (body.position.in_range()?, radius_in_range(body.radius)?);
        let numbers = [body.velocity.x, body.velocity.y, body.speed];
        let [x, y, stride] = numbers.map(|speed| to_fixed(speed.clamp(-MAX_SPEED, MAX_SPEED)));
        (numbers.iter().all(|number| number.is_finite()) && body.speed >= 0.0).then_some(Self {
            index,
            at,
            step: Fixed::new(x, y),
            stride,
            radius: radius.max(MIN_RADIUS),
            wish: Fixed::ZERO,
            state: BodyState::Moving,
        })
    }

    fn is_active(&self) -> bool {
        self.state != BodyState::Blocked
    }

    fn longest_step(&self) -> i64 {
        (self.radius - 2 * TOLERANCE).min(MAX_STEP)
    }

    /// Chooses the next step, and gives the body's rank: the lowest moves first. `response` is how
    /// much of a change in velocity one step makes.
    #[inline]
    fn plan(&mut self, flow: &mut Flow, response: i64) -> i64 {
        let (wanted, rank);
        (self.state, wanted, rank) = match flow.course(self.at, self.radius) {
            None => (BodyState::NoPath, Fixed::ZERO, i64::MAX),
            Some(Course { direction, distance, is_at_low_point: false }) => {
                (BodyState::Moving, direction.with_length(self.stride), distance)
            }
            // A quarter of the response damps the approach critically.
            Some(Course { direction, distance, .. }) => {
                let gentle = direction.scaled(response, 4 * ONE).at_most(self.stride);
                (BodyState::Arrived, gentle, distance)
            }
        };
        self.wish = wanted + (self.step - wanted).scaled(ONE - response, 1 << FRACTION_BITS);
        if self.stride == 0 { i64::MIN } else { rank }
    }

    /// Takes the planned step, as far as `neighbours` and walls allow, and goes no farther than `limit`.
    #[inline]
    fn advance(&mut self, neighbours: &[Placed], walls: &mut Obstacles, limit: i64) {
        let mut to = self.at + self.wish;
        for _ in 0..ROUNDS {
            let wanted = to;
            for other in neighbours {
                let (offset, apart) = (to - other.at, self.radius + other.radius);
                if offset.length_squared() < (apart - TOLERANCE).pow(2) {
                    to = other.at + self.way_out(offset).with_length(apart);
                }
            }
            let is_free = to == wanted;
            let step = (to - self.at).at_most(limit);
            to = out_of_walls(walls, self.at + step, self.radius).unwrap_or(self.at);
            if is_free && (to == wanted || neighbours.is_empty()) {
                break;
            }
        }
        (self.step, self.at) = (to - self.at, to);
    }

    /// The direction in which to leave a body that it is `offset` from.
    #[inline]
    fn way_out(&self, offset: Fixed) -> Fixed {
        if offset == Fixed::ZERO {
            // Bodies on one spot scatter, each its own way.
            let index = (self.index % 61) as i32;
            return Fixed::centre_of(Point::new(index * 3 % 8 - 4, index * 5 / 8 % 8 - 4));
        }
        // Head on, nothing would choose a side to pass on.
        if offset.cross(self.wish) == 0 { offset + offset.turned().scaled(1, 64) } else { offset }
    }
}
