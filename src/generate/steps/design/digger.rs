//! Finds the way for one corridor: a straight, L or Z shape if one is free, and else by A* with a
//! cost for each bend.
//!
//! A corridor is the path of a square as wide as it is. The grids here are of that square's top left
//! tile, its anchor. A path that touches a corridor of its own zone joins it there, so that no two
//! run side by side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::generate::steps::sweep;
use crate::grid::{BitGrid, Direction, Point, Rect};
use crate::heap::{self, Grow, Reserve};

const STEP_COST: u32 = 2;
const BEND_COST: u32 = 3;
const BAND_ROWS: i32 = 64;
const UNSEEN: u32 = u32::MAX;

/// Where a path may end.
#[derive(Clone, Copy)]
pub(in crate::generate::steps) struct Goal<'a> {
    /// The place that it heads for.
    pub anchor: Option<Point>,
    /// Whether it may end in a corridor of its zone. If not, it keeps clear of them.
    pub may_join: bool,
    pub cave: Option<&'a BitGrid>,
}

pub(in crate::generate::steps) struct Digger<'a> {
    width: i32,
    /// Rooms, the border, and the corridors of finished zones.
    blocked: &'a mut BitGrid,
    /// The places before gates that later zones will need.
    reserved: &'a mut BitGrid,
    /// The anchors on the corridors of the zone in hand, and those that touch them.
    own: &'a mut BitGrid,
    touching: &'a mut BitGrid,
    /// For each band of rows, its corridors, each with a piece that has a door on it.
    owners: Vec<Vec<(Rect, usize)>>,
    /// The corners of the path last found, from its start.
    pub path: Vec<Point>,
    /// For each anchor of the search's window: its cost, over the direction that it was reached in.
    costs: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

impl<'a> Digger<'a> {
    pub fn new(level: Rect, width: i32, grids: &'a mut [BitGrid; 4]) -> Self {
        grids.iter_mut().for_each(|grid| grid.reset(level.width, level.height));
        let [blocked, reserved, own, touching] = grids;
        blocked.fill(level);
        blocked.clear(Rect::new(1, 1, level.width - 1 - width, level.height - 1 - width));
        let (path, costs, queue) = Default::default();
        let owners = heap::filled(Vec::new(), (level.height / BAND_ROWS + 1) as usize);
        Self { width, blocked, reserved, own, touching, owners, path, costs, queue }
    }

    pub fn level(&self) -> Rect {
        self.blocked.bounds()
    }

    /// The anchors whose squares overlap `area`.
    fn anchors_over(&self, area: Rect) -> Rect {
        let more = self.width - 1;
        Rect::new(area.x - more, area.y - more, area.width + more, area.height + more)
    }

    /// The anchors whose squares lie within `area`.
    fn anchors_in(&self, area: Rect) -> Rect {
        Rect { width: area.width - self.width + 1, height: area.height - self.width + 1, ..area }
    }

    pub fn block(&mut self, area: Rect) {
        self.blocked.fill(self.anchors_over(area));
    }

    /// Keeps corridors from touching `area`, or lets them again.
    pub fn reserve(&mut self, area: Rect, is_reserved: bool) {
        let anchors = self.anchors_over(area.grown(1));
        if is_reserved { self.reserved.fill(anchors) } else { self.reserved.clear(anchors) }
    }

    /// Whether `area`, at least as wide as a corridor, may be dug.
    pub fn is_free(&self, area: Rect) -> bool {
        let anchors = self.anchors_in(area);
        self.blocked.bounds().intersection(anchors) == anchors
            && !self.blocked.any_in(anchors)
            && !self.reserved.any_in(anchors)
    }

    pub fn touches_own(&self, area: Rect) -> bool {
        self.touching.any_in(self.anchors_in(area))
    }

    /// A piece with a door on the corridor that the path last found ends in, if it ends in one.
    pub fn piece_met(&self) -> Option<usize> {
        let end = *self.path.last().filter(|&&end| self.own.get(end))?;
        let band = &self.owners[(end.y / BAND_ROWS) as usize];
        band.iter().rev().find(|own| own.0.contains(end)).map(|own| own.1)
    }

    pub fn add_corridor(&mut self, area: Rect, piece: usize) {
        for band in area.y / BAND_ROWS..=(area.bottom() - 1) / BAND_ROWS {
            self.owners[band as usize].checked_push((area, piece));
        }
        self.own.fill(self.anchors_in(area));
        self.touching.fill(self.anchors_over(area.grown(1)));
    }

    /// Makes one of the zone's corridors an obstacle to the zones after it.
    pub fn finish_corridor(&mut self, area: Rect) {
        self.own.clear(area);
        self.touching.clear(self.anchors_over(area.grown(1)));
        self.block(area.grown(1));
    }

    /// The stretches of the path last found.
    pub fn stretches(&self) -> impl Iterator<Item = Rect> {
        self.path
            .windows(2)
            .filter(|leg| leg[0] != leg[1])
            .map(|leg| sweep(leg[0], leg[1], self.width))
    }

    /// Finds a path with at most two bends that touches no corridor. It leaves `from` towards `side`.
    pub fn find_plain(&mut self, from: Point, side: Direction, to: Point) -> bool {
        let middle = Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        let turning_at = |at: Point| match side.is_horizontal() {
            true => [from, Point::new(at.x, from.y), Point::new(at.x, to.y), to],
            false => [from, Point::new(from.x, at.y), Point::new(to.x, at.y), to],
        };
        let is_clear = |leg: &[Point]| {
            let stretch = sweep(leg[0], leg[1], self.width);
            self.is_free(stretch) && !self.touches_own(stretch)
        };
        let found = [middle, to, from]
            .map(turning_at)
            .into_iter()
            .find(|path| path.windows(2).all(is_clear));
        self.path.clear();
        self.path.extend(found.into_iter().flatten());
        found.is_some()
    }

    /// Finds a cheapest path within `window` from any of `starts`, each left in its direction.
    pub fn search(
        &mut self,
        starts: impl Iterator<Item = (Point, Direction)>,
        goal: Goal,
        window: Rect,
    ) -> bool {
        let window = window.intersection(self.blocked.bounds());
        self.costs.clear();
        self.costs.checked_resize(window.area(), UNSEEN);
        self.queue.clear();
        starts.for_each(|(at, side)| self.reach(at, 0, side, goal, window));
        while let Some(Reverse((_, index))) = self.queue.pop() {
            let at = window.origin()
                + Point::new(index as i32 % window.width, index as i32 / window.width);
            let (cost, way) = self.state(at, window);
            if let Some(ending) = self.ending(at, goal) {
                self.trace_back(at, window);
                self.path.extend(ending);
                return true;
            }
            for turn in [0, 1, 3] {
                let (way, extra) = (way.turned(turn), if turn == 0 { 0 } else { BEND_COST });
                self.reach(at.step(way), cost + STEP_COST + extra, way, goal, window);
            }
        }
        false
    }

    fn state(&self, at: Point, window: Rect) -> (u32, Direction) {
        let packed = self.costs[window.index_of(at)];
        (packed >> 2, Direction::ALL[packed as usize & 3])
    }

    fn reach(&mut self, at: Point, cost: u32, way: Direction, goal: Goal, window: Rect) {
        let is_shut = |own: &Self| {
            own.blocked.get(at) || own.reserved.get(at) || !goal.may_join && own.touching.get(at)
        };
        if window.contains(at) && cost < self.state(at, window).0 && !is_shut(self) {
            self.costs[window.index_of(at)] = cost << 2 | way as u32;
            // The estimate is a little high, which heads straight for the goal among equal paths.
            let rest = goal.anchor.map_or(0, |anchor| at.steps_to(anchor) as u32 * (STEP_COST + 1));
            self.queue.checked_reserve(1);
            self.queue.push(Reverse((cost + rest, window.index_of(at) as u32)));
        }
    }

    /// The last two corners of a path that ends at `at`, or goes from there into a corridor.
    fn ending(&self, at: Point, goal: Goal) -> Option<[Point; 2]> {
        if self.touching.get(at) {
            let near =
                Rect::square(at, 1).grown(self.width).points().filter(|&own| self.own.get(own));
            let ways =
                near.flat_map(|to| [[Point::new(to.x, at.y), to], [Point::new(at.x, to.y), to]]);
            let is_free = |&[corner, to]: &[Point; 2]| {
                self.is_free(sweep(at, corner, self.width))
                    && self.is_free(sweep(corner, to, self.width))
            };
            return ways.filter(is_free).min_by_key(|way| at.steps_to(way[1]));
        }
        let is_in_cave = goal.cave.is_some_and(|cave| cave.any_in(Rect::square(at, self.width)));
        (goal.anchor == Some(at) || is_in_cave).then_some([at; 2])
    }

    fn trace_back(&mut self, mut at: Point, window: Rect) {
        self.path.clear();
        let mut last_way = None;
        loop {
            let (cost, way) = self.state(at, window);
            if cost == 0 || last_way.replace(way) != Some(way) {
                self.path.checked_push(at);
            }
            if cost == 0 {
                return self.path.reverse();
            }
            at = at.step(way.opposite());
        }
    }
}
