//! Swept circles: a ray against tiles that are grown by the radius into rounded boxes (Ericson,
//! "Real-Time Collision Detection", 5.5.7).
//!
//! Bit rows pick out the few tiles near the ray, and exact tests decide on those. Touching is not
//! hitting. A circle that already overlaps a tile is stopped only if it moves further in.

use super::obstacles::Obstacles;
use crate::grid::Point;
use crate::grid::fixed::{FRACTION_BITS, Fixed, ONE, edge_of, tile_of};
use crate::grid::word::set_bits;

/// The time at which a sweep ends.
pub(super) const END: i64 = 1 << 31;
/// A ray is scanned in pieces of this width, so that a near hit spares the rest of each row. With
/// the largest radius, a piece spans under 64 columns.
const PIECE_WIDTH: i64 = 28 * ONE;
/// A piece's height is limited too, which limits the error of its slope.
const PIECE_HEIGHT: i64 = 128 * ONE;
/// More than the rounding error in a piece's columns.
const MARGIN: i64 = ONE / 256;

/// Where a swept circle first meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// From 0 to [`END`].
    pub time: i64,
    /// The circle's centre.
    pub centre: Fixed,
    /// The point of the tile that it touches.
    pub point: Fixed,
    /// Away from the tile, and of any length.
    pub normal: Fixed,
    pub tile: Point,
}

/// A circle that moves in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    from: Fixed,
    travel: Fixed,
    radius: i64,
}

impl Sweep {
    pub fn new(from: Fixed, to: Fixed, radius: i64) -> Self {
        Self { from, travel: to - from, radius }
    }

    pub fn is_clear(self, obstacles: &mut Obstacles) -> bool {
        self.scan::<true>(obstacles).is_none()
    }

    pub fn first_contact(self, obstacles: &mut Obstacles) -> Option<Contact> {
        self.scan::<false>(obstacles)
    }

    fn centre_at(self, time: i64) -> Fixed {
        self.from + self.travel.scaled(time, END)
    }

    /// The first contact, or with `ANY` whichever is found first.
    fn scan<const ANY: bool>(self, obstacles: &mut Obstacles) -> Option<Contact> {
        let Self { from, travel, radius } = self;
        let pieces = 1 + (travel.x.abs() / PIECE_WIDTH).max(travel.y.abs() / PIECE_HEIGHT);
        // Rows are counted in the direction of travel, so `y` is mirrored for a ray that goes up.
        let is_upward = travel.y < 0;
        let mirrored = |at: Fixed| if is_upward { Fixed::new(at.x, -at.y) } else { at };
        let slope = (travel.x << FRACTION_BITS) / travel.y.abs().max(1);
        let (mut first, mut start): (Option<Contact>, Fixed) = (None, mirrored(from));
        for piece in 1..pieces + 1 {
            let time = if piece == pieces { END } else { END * piece / pieces };
            let end = mirrored(self.centre_at(time));
            let (least, most) = (start.x.min(end.x), start.x.max(end.x));
            // The column of the ray where it is level with `y`, given that `y` may be out by `error`.
            let column = |y: i64, error: i64| {
                let rise = (y - start.y + error).max(-2).min(end.y - start.y + 2);
                (start.x + ((rise * slope) >> FRACTION_BITS)).max(least).min(most)
            };
            let mut row = tile_of(start.y - radius - 1);
            let mut last_row = tile_of(end.y + radius + 1);
            while row <= last_row {
                let enters = column(edge_of(row) - radius, -2);
                let leaves = column(edge_of(row + 1) + radius, 2);
                let (left, right) = if travel.y == 0 {
                    (least, most)
                } else {
                    (enters.min(leaves), enters.max(leaves))
                };
                let left = tile_of((left - MARGIN).max(least) - radius - 1);
                let right = tile_of((right + MARGIN).min(most) + radius + 1);
                let y = if is_upward { !row } else { row };
                for x in set_bits(obstacles.row(left, right, y)) {
                    let Some(contact) = self.against(Point::new(left + x as i32, y), obstacles)
                    else {
                        continue;
                    };
                    if ANY {
                        return Some(contact);
                    }
                    if first.is_none_or(|first| contact.time < first.time) {
                        last_row = last_row.min(tile_of(mirrored(contact.centre).y + radius + 2));
                        first = Some(contact);
                    }
                }
                row += 1;
            }
            if first.is_some_and(|first| first.time <= time) {
                break;
            }
            start = end;
        }
        first
    }

    /// The contact with one tile, on a face or a corner that no other tile covers.
    #[inline]
    fn against(self, tile: Point, obstacles: &mut Obstacles) -> Option<Contact> {
        // Most tiles near a ray lie wholly to one side of it.
        let aside = self.travel.cross(Fixed::centre_of(tile) - self.from).abs();
        if aside > (self.travel.x.abs() + self.travel.y.abs()) * (ONE / 2 + self.radius) {
            return None;
        }
        self.against_side(tile, &mut |tile| obstacles.contains(tile))
            .or_else(|| self.against_top_or_bottom(tile, obstacles))
            .or_else(|| self.against_corners(tile, obstacles))
    }

    /// The contact with the tile's west or east face.
    #[inline]
    fn against_side(
        self,
        tile: Point,
        is_solid: &mut impl FnMut(Point) -> bool,
    ) -> Option<Contact> {
        let Self { from, travel, radius } = self;
        let (heading, speed) = (travel.x.signum(), travel.x.abs());
        let face = edge_of(tile.x + i32::from(heading < 0));
        let distance = (face - from.x) * heading;
        let gap = (distance - radius).max(0);
        if distance < 0 || gap >= speed {
            return None;
        }
        // How far down the face the centre is when it gets there, times `speed`.
        let down = (from.y - edge_of(tile.y)) * speed + travel.y * gap;
        let before = tile.x - heading as i32;
        if !(0..=ONE * speed).contains(&down) || is_solid(Point::new(before, tile.y)) {
            return None;
        }
        if radius == 0 && (down == 0 || down == ONE * speed) {
            // A point that only grazes the corner passes, unless a tile on its other side shuts the gap.
            let outward: i32 = if down == 0 { -1 } else { 1 };
            let is_shut = match (travel.y.signum() as i32) * outward {
                -1 => true,
                0 => is_solid(Point::new(tile.x, tile.y + outward)),
                _ => false,
            };
            if !is_shut && !is_solid(Point::new(before, tile.y + outward)) {
                return None;
            }
        }
        let centre = from + Fixed::new(gap * heading, travel.y * gap / speed);
        let (point, normal) = (Fixed::new(face, centre.y), Fixed::new(-heading, 0));
        Some(Contact { time: gap * END / speed, centre, point, normal, tile })
    }

    #[inline]
    fn against_top_or_bottom(self, tile: Point, obstacles: &mut Obstacles) -> Option<Contact> {
        let sweep = Self { from: self.from.transposed(), travel: self.travel.transposed(), ..self };
        let is_solid = &mut |tile: Point| obstacles.contains(tile.transposed());
        sweep.against_side(tile.transposed(), is_solid).map(|contact| Contact {
            centre: contact.centre.transposed(),
            point: contact.point.transposed(),
            normal: contact.normal.transposed(),
            tile,
            ..contact
        })
    }

    fn against_corners(self, tile: Point, obstacles: &mut Obstacles) -> Option<Contact> {
        let contacts = [(-1, -1), (1, -1), (1, 1), (-1, 1)].into_iter().filter_map(|(x, y)| {
            let point = Fixed::centre_of(tile) + Fixed::new(x.into(), y.into()) * (ONE / 2);
            let time = self.time_to_reach(point)?;
            let centre = self.centre_at(time);
            let normal = centre - point;
            // An overlap at the start counts for a corner only if no face is nearer.
            let faces_it = time > 0 || normal.x * i64::from(x) >= 0 && normal.y * i64::from(y) >= 0;
            let is_exposed = !obstacles.contains(tile + Point::new(x, 0))
                && !obstacles.contains(tile + Point::new(0, y));
            (faces_it && is_exposed).then_some(Contact { time, centre, point, normal, tile })
        });
        contacts.min_by_key(|contact| contact.time)
    }

    /// When the circle comes to cover `point`, if it does while moving towards it.
    #[inline]
    fn time_to_reach(self, point: Fixed) -> Option<i64> {
        let (offset, travel) = (point - self.from, self.travel);
        let (along, length_squared) = (offset.dot(travel), travel.length_squared());
        let reach = self.radius * self.radius;
        let discriminant = i128::from(reach) * i128::from(length_squared)
            - i128::from(offset.cross(travel)).pow(2);
        let stops_short = || along > length_squared && (offset - travel).length_squared() >= reach;
        if along <= 0 || discriminant <= 0 || stops_short() {
            return None;
        }
        let ahead = (i128::from(along) - discriminant.isqrt() - 1).max(0);
        Some((ahead * i128::from(END) / i128::from(length_squared)) as i64)
    }
}
