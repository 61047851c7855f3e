//! The course of a winding tunnel, by midpoint displacement (Fournier, Fussell and Carpenter, 1982).

use crate::grid::{BitGrid, Direction, Point};
use crate::heap::Grow;
use crate::random::{Key, Stream};

/// The courses that are tried, before a tunnel takes the shortest way.
const TRIES: usize = 4;
/// A stretch of at most this many steps is not bent again.
const STRAIGHT: i32 = 5;

/// Makes `course` the steps of a winding way between two tiles, all on `diggable`, if one is found.
pub(super) fn wind(
    ends: [Point; 2],
    diggable: &BitGrid,
    key: Key,
    course: &mut Vec<Direction>,
) -> bool {
    let mut random = key.stream();
    (0..TRIES).any(|_| {
        course.clear();
        let sign = if random.coin() { 1 } else { -1 };
        bend(ends, sign, diggable, &mut random, course)
    })
}

/// Adds a stretch that bows to the side `sign`. Its halves bow in opposite ways, as a river's do.
fn bend(
    [from, to]: [Point; 2],
    sign: i32,
    diggable: &BitGrid,
    random: &mut Stream,
    course: &mut Vec<Direction>,
) -> bool {
    if from.steps_to(to) <= STRAIGHT {
        return go_straight([from, to], diggable, course);
    }
    let way = to - from;
    // In 64ths of the stretch. Under a quarter, each half is sure to take fewer steps than the whole.
    let bow = random.between(7, 15);
    let [near, far] = [sign * bow, -sign * bow].map(|bow| {
        Point::new(
            from.x.midpoint(to.x) - way.y * bow / 64,
            from.y.midpoint(to.y) + way.x * bow / 64,
        )
    });
    // Along the edge of a chunk it can only bow inwards.
    let middle = if diggable.get(near) { near } else { far };
    let sign = if random.coin() { 1 } else { -1 };
    diggable.get(middle)
        && bend([from, middle], sign, diggable, random, course)
        && bend([middle, to], -sign, diggable, random, course)
}

fn go_straight([mut at, to]: [Point; 2], diggable: &BitGrid, course: &mut Vec<Direction>) -> bool {
    while at != to {
        let left = to - at;
        let way = match (left.x.abs() > left.y.abs(), left.x > 0, left.y > 0) {
            (true, true, _) => Direction::East,
            (true, false, _) => Direction::West,
            (false, _, true) => Direction::South,
            (false, _, false) => Direction::North,
        };
        at = at.step(way);
        course.checked_push(way);
        if !diggable.get(at) {
            return false;
        }
    }
    true
}
