//! Where a path may end, and how far that is at least. Each goal is a rectangle of positions.

use super::query::{MAX_REACH, MAX_TARGETS, PathOptions};
use super::window::WINDOW_SIZE;
use crate::Result;
use crate::grid::{MAX_AREA, Point, Rect, Tiles};
use crate::heap::Grow;
use crate::nav::moves::Metric;
use crate::nav::resolved_agent::ResolvedAgent;

/// A goal this far from the start along either axis is well outside the search window.
const MAX_SPAN: u32 = 2 * WINDOW_SIZE as u32;
/// How often many goals are halved into groups. The heuristic looks at each group's bounding box.
const HALVINGS: u32 = 3;

/// What a query asks for, in the level's coordinates.
#[derive(Debug, Default)]
pub(super) struct Destination {
    /// For each target, the positions at which the agent covers part of it.
    pub targets: Vec<Rect>,
    /// The goals, less those where the agent cannot stand.
    pub goals: Vec<Rect>,
}

impl Destination {
    /// Checks the goal or the targets of a query, and takes their place.
    pub fn set(
        &mut self,
        tiles: &impl Tiles,
        agent: &ResolvedAgent,
        goal: Point,
        &PathOptions { targets, reach, .. }: &PathOptions,
    ) -> Result<()> {
        ensure!(reach <= MAX_REACH, Limit, "the reach is {reach}, but must be at most {MAX_REACH}");
        ensure!(
            targets.len() <= MAX_TARGETS as usize,
            Limit,
            "there are {} targets, but a path takes at most {MAX_TARGETS}: use a distance field",
            targets.len()
        );
        self.targets.clear();
        self.goals.clear();
        for (index, &target) in targets.iter().enumerate() {
            check_target(target).map_err(|error| error.within(format_args!("target {index}")))?;
            self.targets.checked_push(agent.covering(target));
        }
        if targets.is_empty() {
            let goal = Rect::square(goal.checked().map_err(|error| error.within("the goal"))?, 1);
            self.targets.push(agent.covering(goal));
            if reach == 0 {
                self.goals.extend(agent.fits_in(tiles, goal).then_some(goal));
                return Ok(());
            }
        }
        let goals = self.targets.iter().map(|target| target.grown(reach as i32));
        let area: u64 = goals.clone().map(|goal| goal.area() as u64).sum();
        ensure!(
            area <= MAX_AREA,
            Limit,
            "with their reach the targets cover {area} tiles, but must cover at most {MAX_AREA}"
        );
        self.goals.checked_extend(goals.filter(|&goal| agent.fits_in(tiles, goal)));
        Ok(())
    }

    /// The squared distance from the agent's body at `at` to the closest target.
    pub fn gap(&self, at: Point) -> u64 {
        self.targets.iter().fold(u64::MAX, |least, &target| least.min(squared_gap(at, target)))
    }

    /// The first of the targets that are closest to the agent at `at`, of those within `reach` if
    /// there are any.
    pub fn target_at(&self, at: Point, reach: u32) -> usize {
        let rank =
            |target: Rect| (!target.grown(reach as i32).contains(at), squared_gap(at, target));
        (0..self.targets.len()).min_by_key(|&index| rank(self.targets[index])).unwrap_or(0)
    }

    /// The point that a search from `start` heads for.
    pub fn aim(&self, start: Point) -> Point {
        let areas = if self.goals.is_empty() { &self.targets } else { &self.goals };
        let nearest = areas.iter().min_by_key(|&&area| squared_gap(start, area));
        nearest.map_or(start, |&area| drawn_in(start, closest_in(area, start)))
    }
}

fn check_target(target: Rect) -> Result<()> {
    ensure!(target.width > 0 && target.height > 0, Argument, "the area {target} has no tiles");
    ensure!(
        target.width.max(target.height) as u32 <= MAX_REACH,
        Limit,
        "the area {target} is too large: each side is at most {MAX_REACH}"
    );
    target.checked().map(drop)
}

/// The goals of one search.
#[derive(Debug, Default)]
pub(super) struct Goals {
    /// In the level's coordinates.
    pub areas: Vec<Rect>,
    /// A few boxes that hold them all, in the window's. Far ones are drawn in towards the start.
    pub boxes: Vec<Rect>,
}

impl Goals {
    /// Takes `areas` for a search from `start`, in a window whose 0, 0 is `origin`.
    pub fn set(&mut self, areas: &[Rect], start: Point, origin: Point) {
        let Self { areas: own, boxes } = self;
        own.clear();
        own.checked_extend_from_slice(areas);
        boxes.clear();
        boxes.checked_extend(areas.iter().map(|area| {
            Rect { x: 0, y: 0, ..*area }.moved(drawn_in(start, area.origin()) - origin)
        }));
        let count = boxes.len();
        if count > 1 << HALVINGS {
            group(boxes, 0..count, HALVINGS);
            boxes.drain(..count);
        }
    }

    /// A lower bound on the length of a path to any goal.
    #[inline(always)]
    pub fn distance(&self, metric: Metric, at: Point) -> u64 {
        let lengths = self.boxes.iter().map(|&area| metric.length(closest_in(area, at) - at));
        lengths.fold(u64::MAX, u64::min)
    }
}

/// Halves `range` of `boxes` across its longer side, again and again, and appends the bounding box of
/// each part.
fn group(boxes: &mut Vec<Rect>, range: std::ops::Range<usize>, halvings: u32) {
    let part = &mut boxes[range.clone()];
    let hull = part.iter().copied().fold(part[0], Rect::hull);
    if halvings == 0 {
        return boxes.checked_push(hull);
    }
    part.sort_unstable_by_key(|area| {
        let Rect { x, y, width, height } = area.transposed_if(hull.height > hull.width);
        (x, y, width, height)
    });
    let middle = range.start.midpoint(range.end);
    group(boxes, range.start..middle, halvings - 1);
    group(boxes, middle..range.end, halvings - 1);
}

/// The tile of `area` that is closest to `at`.
#[inline(always)]
fn closest_in(area: Rect, at: Point) -> Point {
    Point::new(at.x.min(area.right() - 1).max(area.x), at.y.min(area.bottom() - 1).max(area.y))
}

/// The square of the straight-line distance from a tile to an area.
pub(super) fn squared_gap(at: Point, area: Rect) -> u64 {
    let closest = closest_in(area, at);
    u64::from(at.x.abs_diff(closest.x)).pow(2) + u64::from(at.y.abs_diff(closest.y)).pow(2)
}

/// The goal, or if it is too far off to reach, a point on the line to it.
fn drawn_in(start: Point, goal: Point) -> Point {
    let span = start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y));
    if span <= MAX_SPAN {
        return goal;
    }
    let along = |from: i32, to: i32| {
        from + ((i64::from(to) - i64::from(from)) * i64::from(MAX_SPAN) / i64::from(span)) as i32
    };
    Point::new(along(start.x, goal.x), along(start.y, goal.y))
}
