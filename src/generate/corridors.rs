//! Routes corridors across a cut. A corridor meets a room only head on, at a door.
//!
//! A straight or L-shaped route is tried first. Failing that, one route always exists: no room
//! touches the lane along the cut, so a corridor can leave one room for the lane, follow it, and
//! turn off to the other. A room in the way is nearer to the lane, and serves in place of the first.

use std::ops::Range;

use super::layout::{Chamber, Layout, Style};
use crate::config::Links;
use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::{Point, Rect};
use crate::random::Stream;

/// A line with a room-free lane along it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub is_horizontal: bool,
    /// The least x of the lane, or the least y if the cut is horizontal.
    pub lane: i32,
}

/// Joins rooms across one cut. It works as if the cut were vertical, with the first room on the left.
pub(super) struct Router<'a> {
    pub layout: &'a mut Layout,
    pub style: &'a Style,
    pub random: &'a mut Stream,
    pub cut: Cut,
}

/// A door that a route would use.
#[derive(Clone, Copy)]
struct Exit {
    room: usize,
    side: Direction,
    along: i32,
    /// The corner of the corridor-wide square just outside the door.
    porch: Point,
}

impl Router<'_> {
    /// Joins the pair of rooms that `links` asks for across the cut, and by chance another pair.
    pub(super) fn join_sides(&mut self, [left, right]: [Range<usize>; 2], links: Links) {
        if left.is_empty() || right.is_empty() {
            return;
        }
        let rooms = left.start..right.end;
        let pair = match links {
            Links::Tree => self.closest_pair(left.clone(), right.clone()),
            Links::Order => [left.end - 1, right.start],
        };
        self.join(pair, rooms.clone(), [true; 2]);
        if rooms.len() > 2 && self.random.chance(self.style.loops) {
            let any = rooms.start + self.random.below(rooms.len() as u32) as usize;
            let facing = |room| if left.contains(&room) { right.clone() } else { left.clone() };
            let first = self.nearest(any, facing(any));
            let second = if self.ordered(any, first) == pair {
                any
            } else {
                self.nearest(first, facing(first))
            };
            let other = [self.ordered(first, second), self.ordered(any, first)]
                .into_iter()
                .find(|&other| other != pair);
            if let Some(other) = other {
                self.join(other, rooms, [true; 2]);
            }
        }
    }

    /// Joins `outside`, a stand-in for a room beyond the cut with one fixed door, to the nearest room.
    pub(super) fn join_outside(&mut self, outside: Chamber, is_first: bool) {
        let rooms = 0..self.layout.rooms.len();
        self.layout.rooms.push(outside);
        let nearest = self.nearest(rooms.end, rooms.clone());
        let pair = if is_first { [rooms.end, nearest] } else { [nearest, rooms.end] };
        self.join(pair, rooms, [!is_first, is_first]);
        self.layout.rooms.pop();
    }

    fn ordered(&self, a: usize, b: usize) -> [usize; 2] {
        [a.min(b), a.max(b)]
    }

    fn closest_pair(&mut self, left: Range<usize>, right: Range<usize>) -> [usize; 2] {
        // Any pair bounds how far from the lane the best can be, which leaves few rooms to compare.
        let lane = self.cut.lane;
        let first = left.clone().max_by_key(|&room| self.floor(room).right()).unwrap_or(left.start);
        let mut best = [first, self.nearest(first, right.clone())];
        let mut least = self.distance(best[0], best[1]);
        let mut shortlist = std::mem::take(&mut self.layout.shortlist);
        shortlist.clear();
        shortlist.extend(right.filter(|&room| self.floor(room).x - lane < least));
        for a in left {
            if lane - self.floor(a).right() < least {
                for &b in &shortlist {
                    let distance = self.distance(a, b);
                    if distance < least {
                        (best, least) = ([a, b], distance);
                    }
                }
            }
        }
        self.layout.shortlist = shortlist;
        best
    }

    fn nearest(&self, room: usize, among: Range<usize>) -> usize {
        among.min_by_key(|&other| self.distance(room, other)).unwrap_or(room)
    }

    /// The steps between two floors, counting a corridor's width of overlap as being in line.
    fn distance(&self, a: usize, b: usize) -> i32 {
        let (a, b) = (self.floor(a), self.floor(b));
        let across = a.x.max(b.x) - a.right().min(b.right());
        across + (a.y.max(b.y) - a.bottom().min(b.bottom()) + self.style.corridor_width).max(0)
    }

    /// Joins the pair, avoiding `rooms`. `sideways` says which may be entered from above or below.
    fn join(&mut self, pair: [usize; 2], rooms: Range<usize>, sideways: [bool; 2]) {
        for _ in 0..self.style.attempts {
            let Some((exits, elbow)) = self.direct_route(pair, sideways) else { break };
            let route = [exits[0].porch, elbow, exits[1].porch];
            if self.obstacle(&route, rooms.clone()).is_none() {
                return self.dig(exits, &route);
            }
        }
        let exits = [
            self.exit_to_lane(pair[0], East, rooms.clone()),
            self.exit_to_lane(pair[1], West, rooms.clone()),
        ];
        let [from, to] = exits.map(|exit| exit.porch);
        let jog = |x| [from, Point::new(x, from.y), Point::new(x, to.y), to];
        // Halfway looks better than the lane, which for a portal would trace the chunk's border.
        let halfway = jog(from.x.midpoint(to.x));
        let route =
            if self.obstacle(&halfway, rooms).is_none() { halfway } else { jog(self.cut.lane) };
        self.dig(exits, &route);
    }

    /// A random route with at most one bend, as its doors and its elbow, if the rooms allow any.
    fn direct_route(
        &mut self,
        [a, b]: [usize; 2],
        sideways: [bool; 2],
    ) -> Option<([Exit; 2], Point)> {
        let (from, to) = (self.door_range(a, East), self.door_range(b, West));
        let shared = (from.0.max(to.0), from.1.min(to.1));
        if shared.0 <= shared.1 {
            let along = self.pick(shared);
            let exits = [self.exit(a, East, along), self.exit(b, West, along)];
            return Some((exits, exits[0].porch));
        }
        let coin = self.random.coin();
        [coin, !coin].into_iter().filter(|&second| sideways[usize::from(second)]).find_map(
            |second| {
                if second {
                    self.bent_route(a, East, from, b)
                } else {
                    self.bent_route(b, West, to, a).map(|([b, a], elbow)| ([a, b], elbow))
                }
            },
        )
    }

    /// A route that leaves `room` by `side` at one of `rows`, and turns to enter `other` from above or below.
    fn bent_route(
        &mut self,
        room: usize,
        side: Direction,
        rows: (i32, i32),
        other: usize,
    ) -> Option<([Exit; 2], Point)> {
        let target = self.floor(other).grown(1);
        let above = (rows.0, rows.1.min(target.y - self.style.corridor_width));
        let below = (rows.0.max(target.bottom()), rows.1);
        let (rows, entry) =
            [(above, North), (below, South)].into_iter().find(|(rows, _)| rows.0 <= rows.1)?;
        let (row, column) = (self.pick(rows), self.pick(self.door_range(other, entry)));
        Some((
            [self.exit(room, side, row), self.exit(other, entry, column)],
            Point::new(column, row),
        ))
    }

    /// A door with a clear run to the lane, in `room` or in a room that stands in its way.
    fn exit_to_lane(&mut self, mut room: usize, side: Direction, rooms: Range<usize>) -> Exit {
        loop {
            let along = self.pick(self.door_range(room, side));
            let exit = self.exit(room, side, along);
            match self.obstacle(&[exit.porch, Point::new(self.cut.lane, along)], rooms.clone()) {
                Some(nearer) => room = nearer,
                None => return exit,
            }
        }
    }

    /// The first and last place at which the door on `side` may start.
    fn door_range(&self, room: usize, side: Direction) -> (i32, i32) {
        if let Some(along) = self.layout.rooms[room].doors[self.real_side(side) as usize] {
            return (along, along);
        }
        let floor = self.floor(room);
        let (start, end) =
            if side.is_horizontal() { (floor.y, floor.bottom()) } else { (floor.x, floor.right()) };
        let last = end - self.style.corridor_width;
        // Doors keep out of the corners where the wall is long enough.
        let inset = i32::from(last - start >= 2);
        (start + inset, last - inset)
    }

    fn pick(&mut self, (first, last): (i32, i32)) -> i32 {
        self.random.around_middle(first, last, self.style.entropy)
    }

    fn exit(&self, room: usize, side: Direction, along: i32) -> Exit {
        let (walls, width) = (self.floor(room).grown(1), self.style.corridor_width);
        let porch = match side {
            North => Point::new(along, walls.y - width),
            East => Point::new(walls.right(), along),
            South => Point::new(along, walls.bottom()),
            West => Point::new(walls.x - width, along),
        };
        Exit { room, side, along, porch }
    }

    /// One of `rooms` that the route would cut into.
    fn obstacle(&self, route: &[Point], rooms: Range<usize>) -> Option<usize> {
        route.windows(2).find_map(|ends| {
            let reach = self.stretch(ends[0], ends[1]).grown(1);
            Some(
                rooms.start
                    + self.layout.rooms[rooms.clone()]
                        .iter()
                        .position(|room| room.floor.overlaps(reach))?,
            )
        })
    }

    fn dig(&mut self, exits: [Exit; 2], route: &[Point]) {
        for Exit { room, side, along, .. } in exits {
            let side = self.real_side(side);
            let room = &mut self.layout.rooms[room];
            room.doors[side as usize] = Some(along);
            self.layout.corridors.push(room.gap(side, along, self.style.corridor_width));
        }
        for ends in route.windows(2) {
            self.layout.corridors.push(self.stretch(ends[0], ends[1]));
        }
    }

    /// The real tiles of a straight stretch.
    fn stretch(&self, from: Point, to: Point) -> Rect {
        self.turned(sweep(from, to, self.style.corridor_width))
    }

    fn floor(&self, room: usize) -> Rect {
        self.turned(self.layout.rooms[room].floor)
    }

    fn turned(&self, area: Rect) -> Rect {
        if self.cut.is_horizontal { area.transposed() } else { area }
    }

    fn real_side(&self, side: Direction) -> Direction {
        if self.cut.is_horizontal { [West, South, East, North][side as usize] } else { side }
    }
}

/// The tiles that a square of side `width` covers as its corner goes straight from one point to another.
#[inline]
pub(super) fn sweep(from: Point, to: Point, width: i32) -> Rect {
    let line = Rect::spanning(from, to);
    Rect { width: line.width + width - 1, height: line.height + width - 1, ..line }
}
