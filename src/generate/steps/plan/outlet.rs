//! Where the door of a new room may be, to be joined to a room that has been laid.

use super::board::{Gap, Joint, Way};
use super::form::{Passage, Port};
use super::obstacles::Obstacles;
use crate::grid::{Direction, Point, Rect};

/// The shortest and the longest corridor that is dug straight, between its doors.
pub(super) const STRAIGHT: [i32; 2] = [2, 7];

/// How an outlet is reached from the laid room's wall.
#[derive(Clone, Copy, Debug)]
pub(super) enum Via<'a> {
    Door,
    Template(&'a Passage),
    Straight,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outlet<'a> {
    /// The tiles that the new room's door may take. Past a straight corridor, they are several rows deep.
    pub port: Port,
    /// The laid room's own port.
    source: Port,
    via: Via<'a>,
    pub weight: u32,
}

impl<'a> Outlet<'a> {
    pub fn new(source: Port, via: Via<'a>, weight: u32) -> Option<Self> {
        let port = match via {
            Via::Door => source,
            Via::Straight => {
                let Point { x, y } = source.side.offset();
                let [near, far] =
                    STRAIGHT.map(|own| source.wall.moved(Point::new(x * (own + 1), y * (own + 1))));
                source.opening().map(|_| Port { wall: near.hull(far), ..source })?
            }
            Via::Template(Passage { entry, exit, .. }) => {
                let origins = source.origins(source.width_with(entry, 0)?);
                let first = exit.wall.moved(origins.origin() - entry.wall.origin());
                let wall = Rect {
                    width: first.width + origins.width - 1,
                    height: first.height + origins.height - 1,
                    ..first
                };
                (!origins.is_empty()).then_some(Port { wall, ..*exit })?
            }
        };
        Some(Self { port, source, via, weight })
    }

    pub fn narrowed(self, port: Port) -> Self {
        Self { port, ..self }
    }

    /// The configuration space of a form with `port`: the positions at which it meets this outlet.
    #[inline]
    pub fn positions(&self, port: &Port, usual_width: i32) -> Option<Rect> {
        let width = self.port.width_with(port, usual_width)?;
        let (own, other) = (self.port.origins(width), port.origins(width));
        (!own.is_empty() && !other.is_empty()).then(|| overlapping(other, own))
    }

    /// Whether the wall that it starts from has its back to `middle`.
    #[inline]
    pub fn faces_away_from(&self, middle: Point) -> bool {
        let (out, step) = (self.source.wall.centre() - middle, self.source.side.offset());
        out.x * step.x + out.y * step.y > 0
    }

    /// A joint that `is_free`, from the room `laid` to `port` of the room `new`. A central one comes first.
    #[inline]
    pub fn find_joint(
        &self,
        [laid, new]: [usize; 2],
        port: Port,
        usual_width: i32,
        is_free: impl Fn(&Joint) -> bool,
    ) -> Option<Joint<'a>> {
        let width = self.port.width_with(&port, usual_width)?;
        let shared = self.port.origins(width).intersection(port.origins(width));
        let last = Point::new(shared.right() - 1, shared.bottom() - 1);
        let origins = [shared.centre(), shared.origin(), last].into_iter().take(shared.area());
        let mut joints = origins.map(|origin| {
            let door = Gap { tiles: port.door(origin, width), side: port.side };
            let (tiles, way) = self.way_to(door.tiles);
            Joint { doors: [(laid, Gap { tiles, side: self.source.side }), (new, door)], way }
        });
        joints.find(is_free)
    }

    /// The laid room's door, and what leads from it to `door`.
    fn way_to(&self, door: Rect) -> (Rect, Way<'a>) {
        let Port { wall, side, .. } = self.source;
        match self.via {
            Via::Door => (door, Way::Shared),
            Via::Template(passage) => {
                let at = door.origin() - passage.exit.wall.origin();
                (passage.entry.wall.moved(at), Way::Template(passage, at))
            }
            Via::Straight => {
                let own = if side.is_horizontal() {
                    Rect { x: wall.x, ..door }
                } else {
                    Rect { y: wall.y, ..door }
                };
                (own, Way::Straight(own.moved(side.offset()).hull(door.relative_to(side.offset()))))
            }
        }
    }
}

/// The offsets that make `moving` overlap `fixed`.
#[inline]
pub(super) fn overlapping(moving: Rect, fixed: Rect) -> Rect {
    let (x, y) = (fixed.x - moving.right() + 1, fixed.y - moving.bottom() + 1);
    Rect::new(x, y, fixed.width + moving.width - 1, fixed.height + moving.height - 1)
}

/// `port` without the ends that have an obstacle within `depth` before them, if any of it is left.
#[inline]
pub(super) fn trimmed(port: Port, depth: i32, obstacles: &Obstacles) -> Option<Port> {
    let run = port.wall.transposed_if(port.side.is_horizontal());
    if run.width > 64 || run.height > 1 {
        return Some(port);
    }
    let step = port.side.offset();
    let before = Rect::spanning(step, Point::new(step.x * depth, step.y * depth));
    let free = Some(obstacles.free_positions(port.wall, before)).filter(|&free| free != 0)?;
    let (first, last) = (free.trailing_zeros() as i32, free.ilog2() as i32);
    let run = Rect { x: run.x + first, width: last - first + 1, ..run };
    (run.width >= port.width)
        .then(|| Port { wall: run.transposed_if(port.side.is_horizontal()), ..port })
}

/// Whether a square of `side` fits before some tile of `port`.
#[inline]
pub(super) fn has_space(port: Port, side: i32, obstacles: &Obstacles) -> bool {
    let run = port.wall.transposed_if(port.side.is_horizontal());
    let y = if matches!(port.side, Direction::North | Direction::West) {
        run.y - side
    } else {
        run.y + 1
    };
    let line = Rect::new(run.x - side + 1, y, (run.width + side - 1).min(64), 1);
    let line = line.transposed_if(port.side.is_horizontal());
    obstacles.free_positions(line, Rect::square(Point::default(), side)) != 0
}
