//! One body's step in a crowd.
//!
//! It keeps a little room from the bodies that have right of way, and backs off when they take that
//! room. It moves into no body, ahead of it or behind, except to squeeze out of a jam.

use super::flow::{Course, Flow};
use super::obstacles::Obstacles;
use crate::grid::Point;
use crate::grid::fixed::{Fixed, ONE, square_root};

/// One second, in the units of a step's duration.
pub(super) const SECOND: i64 = 1 << 24;
/// The time in which a body takes up most of a new velocity.
const RESPONSE_TIME: i64 = SECOND / 8;
/// An overlap this small is a rounding error.
const TOLERANCE: i64 = 4;
/// The longest step, which keeps a body from passing over a tile of the field.
const MAX_STEP: i64 = ONE / 4;
/// How often a step is corrected for the room that it keeps, and then for contact.
const ROOM_ROUNDS: usize = 3;
const CONTACT_ROUNDS: usize = 2;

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

/// How fast bodies react, as shares of one in fixed point. They follow from the duration of a step.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    duration: i64,
    /// The share of a change in velocity that one step makes.
    response: i64,
    /// The share of its lost room that a body wins back in one step.
    recovery: i64,
    /// The share of its step that a body keeps behind one that waits.
    braking: i64,
}

impl Rates {
    pub fn new(duration: i64) -> Self {
        let response = duration * ONE / (duration + RESPONSE_TIME);
        Self {
            duration: duration.max(1),
            response,
            recovery: (response * 5 / 2).min(ONE),
            braking: ONE * ONE / (ONE + 2 * response),
        }
    }

    /// How far `speed` goes in one step, to the nearest unit.
    #[inline]
    fn distance(self, speed: i64) -> i64 {
        (speed * self.duration + speed.signum() * (SECOND / 2)) / SECOND
    }

    #[inline]
    fn step(self, velocity: Fixed) -> Fixed {
        Fixed::new(self.distance(velocity.x), self.distance(velocity.y))
    }
}

/// A body that takes part, in fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mover {
    /// Its place in the caller's list.
    pub index: usize,
    pub at: Fixed,
    pub radius: i64,
    /// Both are for a second. At a high frame rate, a step is too few units to speed up smoothly.
    pub velocity: Fixed,
    pub speed: i64,
    pub last_step: Fixed,
    /// The step that the field asks for.
    pub wanted: Fixed,
    /// The step that it plans.
    pub step: Fixed,
    /// The longest step that it chooses to take.
    pub stride: i64,
    pub state: BodyState,
    /// Where the body that has arrived stands, if this is it or waits in the queue behind it.
    pub head: Option<Fixed>,
}

/// Another body, as a mover sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    /// Its centre, from the mover's.
    offset: Fixed,
    /// The nearest that the two may come: until they touch, or no nearer than now. It is 0 once they overlap deeply.
    contact: i64,
    /// How much nearer still, if the other should make way and has not. That breaks an arch in a doorway.
    give: i64,
    /// The distance that the mover keeps in this step, or 0 if it has right of way itself.
    room: i64,
    /// Whether it is just in front, and slow.
    is_holding_up: bool,
    /// Whether it stands fast on the way, so that the mover must walk round it.
    is_post: bool,
    /// Whether the mover has lost over half of its room to it.
    is_crowding: bool,
    head: Option<Fixed>,
}

impl Neighbour {
    pub fn overlaps(&self) -> bool {
        self.contact == 0
    }
}

/// The distance that a body likes to keep from another, which it would touch at `contact`.
pub(super) fn with_room(contact: i64) -> i64 {
    contact + contact / 7
}

/// A place near `at` where a body is clear of the walls, unless its centre is in one or it has no room.
#[inline]
pub(super) fn out_of_walls(walls: &mut Obstacles, mut at: Fixed, radius: i64) -> Option<Fixed> {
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
    /// No step is as long as the radius, so none takes the centre into a wall.
    pub fn longest_step(&self) -> i64 {
        (self.radius - 2 * TOLERANCE).min(MAX_STEP)
    }

    /// Works out its steps from its speeds.
    pub fn set_pace(&mut self, rates: Rates) {
        if rates.distance(self.speed) > self.longest_step() {
            self.speed = self.longest_step() * SECOND / rates.duration;
        }
        self.velocity = self.velocity.at_most(self.speed);
        self.stride = rates.distance(self.speed).max(self.speed.signum());
        self.last_step = rates.step(self.velocity);
    }

    /// A step that is too short to see.
    fn creep(&self, rates: Rates) -> i64 {
        (self.stride * rates.response / ONE / 4).max(2)
    }

    /// Whether it could move, and hardly did.
    fn is_stalled(&self, rates: Rates) -> bool {
        self.last_step.length_squared() < (2 * self.creep(rates)).pow(2)
    }

    /// Plans the next step, and gives the body's rank: the lowest has right of way.
    #[inline]
    pub fn plan(&mut self, flow: &mut Flow, rates: Rates) -> i64 {
        let (wanted, rank);
        (self.state, wanted, rank) = match flow.course(self.at, self.radius) {
            None => (BodyState::NoPath, Fixed::ZERO, i64::MAX),
            Some(Course { direction, distance, is_at_low_point: false }) => {
                (BodyState::Moving, direction.with_length(self.speed), distance)
            }
            // A quarter of the response damps the approach critically.
            Some(Course { direction, distance, .. }) => {
                let gentle = direction
                    .scaled(SECOND, 4 * (rates.duration + RESPONSE_TIME))
                    .at_most(self.speed);
                (BodyState::Arrived, gentle, distance)
            }
        };
        // A body that was pushed back does not coast on, or a queue would bounce.
        let coasting = if self.velocity.dot(wanted) < 0 { Fixed::ZERO } else { self.velocity };
        self.velocity =
            (wanted + (coasting - wanted).scaled(ONE - rates.response, ONE)).at_most(self.speed);
        (self.wanted, self.step) = (rates.step(wanted), rates.step(self.velocity));
        self.head = (self.state == BodyState::Arrived).then_some(self.at);
        if self.stride == 0 { i64::MIN } else { rank }
    }

    /// How it sees `other`, if a step of up to `limit` could bring it too near.
    #[inline]
    pub fn look_at(
        &self,
        other: &Self,
        gives_way: bool,
        limit: i64,
        rates: Rates,
    ) -> Option<Neighbour> {
        let (offset, touching) = (other.at - self.at, self.radius + other.radius);
        let liked = if other.stride > 0 { with_room(touching) } else { touching };
        let range = limit + if gives_way { liked } else { touching };
        if offset.span() >= range || offset.length_squared() >= range * range {
            return None;
        }
        let contact = match is_within(offset, touching) {
            true if is_within(offset, touching - touching / 8) => 0,
            true => offset.length(),
            false => touching,
        };
        if !gives_way {
            return Some(Neighbour {
                offset,
                contact,
                give: if self.is_stalled(rates) { self.creep(rates) } else { 0 },
                room: 0,
                is_holding_up: false,
                is_post: false,
                is_crowding: false,
                head: None,
            });
        }
        let (distance, pace) = (offset.length(), self.step.length());
        let is_post = other.stride == 0 && other.state != BodyState::Arrived;
        let is_in_front = 2 * offset.dot(self.step) > distance * pace;
        let is_slow = 3 * other.last_step.dot(self.step) < self.stride.min(other.stride) * pace;
        Some(Neighbour {
            offset,
            contact,
            give: 0,
            room: liked - (liked - distance).max(0) * (ONE - rates.recovery) / ONE,
            is_holding_up: is_in_front && is_slow && !is_post,
            is_post,
            is_crowding: 2 * distance < touching + liked - 2 * TOLERANCE,
            head: other.head,
        })
    }

    /// Takes the planned step, as far as `neighbours` and walls allow, and goes no farther than `limit`.
    /// `gathered` is the sum of the squared radii of the bodies that wait at a goal ahead of it.
    #[inline]
    pub fn advance(
        &mut self,
        neighbours: &[Neighbour],
        walls: &mut Obstacles,
        limit: i64,
        gathered: i64,
        rates: Rates,
    ) {
        let holders = || neighbours.iter().filter(|other| other.is_holding_up);
        let is_held_up = holders().next().is_some();
        self.head = self.head.or_else(|| holders().find_map(|other| other.head));
        let mut step = if is_held_up {
            let way_round = self.way_round(neighbours, gathered, rates);
            way_round.unwrap_or(self.step.scaled(rates.braking, ONE))
        } else {
            self.way_past_post(neighbours, walls).unwrap_or(self.step)
        };
        let mut beside_walls = |step: Fixed| {
            out_of_walls(walls, self.at + step.at_most(limit), self.radius)
                .map(|to| to - self.at)
                .filter(|step| step.length_squared() <= (limit + TOLERANCE).pow(2))
                .unwrap_or_default()
        };
        for _ in 0..ROOM_ROUNDS {
            let wanted = step;
            step = beside_walls(self.pushed_out(step, neighbours, |other| other.room));
            if step == wanted || neighbours.is_empty() {
                break;
            }
        }
        let nearest = |other: &Neighbour| other.contact - if is_held_up { 0 } else { other.give };
        let collides = |step: Fixed| {
            neighbours.iter().any(|other| is_within(step - other.offset, nearest(other)))
        };
        let mut rounds = 0;
        while collides(step) {
            rounds += 1;
            step = match rounds <= CONTACT_ROUNDS {
                true => beside_walls(self.pushed_out(step, neighbours, nearest)),
                false => Fixed::ZERO,
            };
        }
        let is_pinned = step.length_squared() < (self.creep(rates) / 2).pow(2);
        if is_pinned && !is_held_up && neighbours.iter().any(|other| other.give > 0) {
            // Even the least headway ends a jam in time.
            let least = beside_walls(self.step.at_most(self.creep(rates)));
            step = if collides(least) { step } else { least };
        }
        // Static friction, which lets a waiting crowd come to rest.
        if is_held_up
            && step.length_squared() < self.creep(rates).pow(2)
            && !neighbours.iter().any(|other| other.is_crowding)
        {
            step = Fixed::ZERO;
        }
        self.velocity = match step {
            _ if step == self.step => self.velocity,
            Fixed::ZERO => Fixed::ZERO,
            _ => self.velocity + (step - self.step).scaled(SECOND, rates.duration),
        };
        (self.last_step, self.at) = (step, self.at + step);
    }

    /// A step round a body that stands fast in its way. Sliding would stall wherever the field points at
    /// that body, so it keeps its pace, and the side that it set out on unless a wall closes that.
    fn way_past_post(&self, neighbours: &[Neighbour], walls: &mut Obstacles) -> Option<Fixed> {
        let post = neighbours
            .iter()
            .find(|other| other.is_post && is_within(self.step - other.offset, other.room))?;
        let sides = [self.last_step, self.step].map(|step| post.offset.cross(step).signum());
        let side = sides.into_iter().find(|&side| side != 0).unwrap_or(1);
        let is_open = |side: &i64| {
            let abreast = post.offset + self.wanted.turned().with_length(side * post.room);
            walls.fits(self.at + abreast, self.radius - TOLERANCE)
        };
        let side = [side, -side].into_iter().find(is_open).unwrap_or(side);
        Some(post.offset.turned().with_length(side * self.step.length()))
    }

    /// A free step along the edge of the bodies that hold it up, if that still leads down the field.
    /// One that waits far from where a crowd of that size could stand will also go a little way back up.
    /// Sliding alone stalls on each ledge of a crowd, which then trails far behind its goal.
    fn way_round(&self, neighbours: &[Neighbour], gathered: i64, rates: Rates) -> Option<Fixed> {
        if self.state != BodyState::Moving {
            return None;
        }
        let reach = 2 * square_root(gathered) + 3 * self.radius;
        let is_straggling = self.head.is_some_and(|head| {
            let gap = head - self.at;
            gap.span() > reach || gap.length() > reach
        });
        // In sixteenths of its pace.
        let least_headway = if is_straggling { -7 } else { 1 };
        let gain = 12 * self.creep(rates);
        let pace = (self.last_step.length() + gain).min(self.stride);
        let holders = neighbours.iter().filter(|other| other.is_holding_up);
        let ways = holders.flat_map(|other| {
            let way = other.offset.turned().with_length(pace);
            [way, Fixed::ZERO - way]
        });
        let runs_into = |way: Fixed, other: &Neighbour| {
            way.dot(other.offset) > TOLERANCE * other.offset.span()
                && is_within(way - other.offset, other.room.max(other.contact))
        };
        // A body that turned back, or went round for no gain, would never come to rest.
        ways.filter(|way| {
            16 * way.dot(self.wanted) > least_headway * pace * self.stride
                && way.dot(self.last_step) >= 0
        })
        .filter(|&way| !neighbours.iter().any(|other| runs_into(way, other)))
        .max_by_key(|way| way.dot(self.step))
    }

    /// `step`, moved out to the `distance` of each neighbour in turn.
    #[inline]
    fn pushed_out(
        &self,
        step: Fixed,
        neighbours: &[Neighbour],
        distance: impl Fn(&Neighbour) -> i64,
    ) -> Fixed {
        neighbours.iter().fold(step, |step, other| {
            match is_within(step - other.offset, distance(other)) {
                true => {
                    other.offset + self.way_out(step - other.offset).with_length(distance(other))
                }
                false => step,
            }
        })
    }

    /// The direction in which to leave a body that it is `offset` from.
    #[inline]
    fn way_out(&self, offset: Fixed) -> Fixed {
        if offset.span() <= TOLERANCE {
            // Bodies on one spot scatter, each its own way.
            let index = (self.index % 61) as i32;
            return Fixed::centre_of(Point::new(index * 3 % 8 - 4, index * 5 / 8 % 8 - 4));
        }
        // Head on, nothing would choose a side to pass on.
        if offset.cross(self.step) == 0 { offset + offset.turned().scaled(1, 32) } else { offset }
    }
}

/// Whether `offset` is shorter than `distance` by more than a rounding error.
#[inline]
fn is_within(offset: Fixed, distance: i64) -> bool {
    offset.length_squared() < (distance - TOLERANCE).max(0).pow(2)
}
