//! The way down a distance field from an exact position: the upwind gradient, turned aside from the
//! corners that the body would catch on.

use super::line_cost::TileCosts;
use super::obstacles::Obstacles;
use crate::grid::fixed::{Fixed, ONE, to_fixed};
use crate::grid::{Point, Rect};

/// Larger distances are cut to this, which is more than any field holds.
const MAX_DISTANCE: f32 = (1_u64 << 42) as f32;
/// A fall of more than this from one tile to the next counts as this.
const MAX_FALL: i64 = ONE << 12;

/// Where a field leads one body.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// The way to go. At a low point it is the offset to the tile's centre, and otherwise of any length.
    pub direction: Fixed,
    /// The field's value at the body's exact position.
    pub distance: i64,
    pub is_at_low_point: bool,
}

/// A distance field, and the tiles as they are now.
pub(super) struct Flow<'a> {
    pub area: Rect,
    pub distances: &'a [f32],
    /// The side of the agent that the field was made for.
    pub size: i32,
    /// The tiles where that agent cannot stand.
    pub closed: Obstacles<'a>,
    pub costs: TileCosts<'a>,
}

/// A step to a lower tile.
#[derive(Clone, Copy)]
struct Descent {
    step: Point,
    fall: i64,
    cost: i64,
}

impl Flow<'_> {
    /// The course of a body, or `None` if the field does not reach it.
    pub fn course(&mut self, centre: Fixed, radius: i64) -> Option<Course> {
        // The field is for the top left tile of a square about the centre.
        let shift = i64::from(self.size - 1) * ONE / 2;
        let (at, inset) = (centre - Fixed::splat(shift), (radius - shift).clamp(0, ONE / 2));
        let tile = at.tile();
        let Some(here) = self.distance(tile) else {
            return self.course_back(at);
        };
        let to_centre = Fixed::centre_of(tile) - at;
        let across = self.descent(tile, here, Point::new(1, 0));
        let along = self.descent(tile, here, Point::new(0, 1));
        let (main, other) = match (across, along) {
            (Some(a), Some(b)) if b.is_better_than(a) => (b, Some(a)),
            (Some(a), b) => (a, b),
            (None, b) => match b.or_else(|| self.descent_round_corner(tile, here)) {
                Some(descent) => (descent, None),
                None => {
                    let distance = here + to_centre.length() / 2;
                    return Some(Course { direction: to_centre, distance, is_at_low_point: true });
                }
            },
        };
        let other = other.filter(|other| {
            let diagonal = tile + main.step + other.step;
            self.distance(diagonal).is_some_and(|there| there < here - main.fall.max(other.fall))
                && other.cost.max(self.cost(diagonal)) <= main.cost
        });
        let gradient = main.gradient() + other.map_or(Fixed::ZERO, Descent::gradient);
        let direction = match other {
            Some(_) => gradient,
            None => self.clear_of_corners(at, inset, main.step),
        };
        let mut rise = gradient.dot(to_centre) / ONE;
        if rise > 0 && main.cost > 1 {
            // Behind the centre, the field rises at this tile's cost and not the next one's. Otherwise two
            // bodies could keep swapping their right of way at its edge.
            rise = rise * self.cost(tile).min(main.cost) / main.cost;
        }
        Some(Course { direction, distance: here + rise, is_at_low_point: false })
    }

    /// The field's value at a tile, if it has one and the tile is open.
    #[inline(always)]
    fn distance(&mut self, tile: Point) -> Option<i64> {
        let distance =
            self.area.contains(tile).then(|| self.distances[self.area.index_of(tile)])?;
        (distance.is_finite() && !self.closed.contains(tile))
            .then(|| to_fixed(distance.clamp(-MAX_DISTANCE, MAX_DISTANCE).into()))
    }

    #[inline]
    fn cost(&mut self, tile: Point) -> i64 {
        self.costs.of_square(tile, self.size)
    }

    /// The better of the two steps along `axis` that lead down from `here`.
    #[inline(always)]
    fn descent(&mut self, tile: Point, here: i64, axis: Point) -> Option<Descent> {
        let mut best: Option<Descent> = None;
        for step in [axis, Point::default() - axis] {
            if let Some(there) = self.distance(tile + step).filter(|&there| there < here) {
                let descent = Descent { step, fall: here - there, cost: self.cost(tile + step) };
                best = best.filter(|&best| !descent.is_better_than(best)).or(Some(descent));
            }
        }
        best
    }

    /// A step towards a lower diagonal neighbour, for fields in which no straight step leads down.
    fn descent_round_corner(&mut self, tile: Point, here: i64) -> Option<Descent> {
        [(1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter().find_map(|(x, y)| {
            let there = self.distance(tile + Point::new(x, y)).filter(|&there| there < here)?;
            let step = match [(x, 0), (0, y)].map(|(x, y)| self.distance(tile + Point::new(x, y))) {
                [Some(_), Some(_)] => Point::new(x, y),
                [Some(_), None] => Point::new(x, 0),
                [None, Some(_)] => Point::new(0, y),
                [None, None] => return None,
            };
            Some(Descent { step, fall: (here - there) / 2, cost: 0 })
        })
    }

    /// The direction of `step`, turned so that the body misses a corner beside the next tile.
    #[inline]
    fn clear_of_corners(&mut self, at: Fixed, inset: i64, step: Point) -> Fixed {
        let (tile, ahead) = (at.tile(), Fixed::corner_of(step));
        let inwards = at.clamped_to(tile, inset) - at;
        let aside =
            Fixed::new(inwards.x * i64::from(step.x == 0), inwards.y * i64::from(step.y == 0));
        let side = Point::new(aside.x.signum() as i32, aside.y.signum() as i32);
        if aside == Fixed::ZERO || !self.closed.contains(tile + step - side) {
            return ahead;
        }
        let room = (Fixed::centre_of(tile) - at).dot(ahead) / ONE + ONE / 2;
        aside + ahead.scaled((room - inset).max(inset / 2), ONE)
    }

    /// The course to the nearest tile with a value, for a round body whose square overlaps a wall.
    fn course_back(&mut self, at: Fixed) -> Option<Course> {
        let near = Rect::square(at.tile(), 1).grown(self.size / 2);
        let courses = near.points().filter_map(|tile| {
            let (there, direction) = (self.distance(tile)?, Fixed::centre_of(tile) - at);
            Some(Course { direction, distance: there + direction.length(), is_at_low_point: false })
        });
        courses.min_by_key(|course| course.direction.length_squared())
    }
}

impl Descent {
    fn is_better_than(self, other: Self) -> bool {
        self.cost * ONE - self.fall < other.cost * ONE - other.fall
    }

    fn gradient(self) -> Fixed {
        Fixed::new(self.step.x.into(), self.step.y.into()) * self.fall.min(MAX_FALL)
    }
}
