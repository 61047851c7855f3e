//! Jump points: where a shortest path over uniform ground may have to turn.
//!
//! Among equal paths only one is followed: it *sweeps* first (diagonally, or with four moves
//! vertically) and then runs straight, and turns only just past the corner of a wall. A straight
//! run is found 64 tiles at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).

use std::num::NonZero;

use super::board::Board;
use super::layers::{self, COLUMNS, ROWS};
use super::route::run_between;
use crate::grid::Point;
use crate::nav::agent::STEPS;
use crate::nav::passable::{Bits, ones};
use crate::nav::{Moves, Terrain};

const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 3;

/// A run pauses at a node after this many pages, and a sweep at the first edge of a page after this
/// many steps, so that open ground is looked at only as far as the search needs.
const RUN_PAGES: u32 = 5;
const SWEEP_STEPS: i32 = 32;
/// More than the ends of four sweeps and four runs.
const MAX_JUMPS: usize = 1024;

/// The end of a run or a sweep.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    at: Point,
    heading: u32,
}

/// The nodes that one node leads to, each with the heading that it is reached in.
#[derive(Debug)]
pub(super) struct Jumps {
    ends: [End; MAX_JUMPS],
    count: usize,
}

impl Default for Jumps {
    fn default() -> Self {
        Self { ends: [End::default(); MAX_JUMPS], count: 0 }
    }
}

impl Jumps {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Point, usize)> {
        self.ends[..self.count].iter().map(|end| (end.at, end.heading as usize))
    }

    /// Writes an end and keeps it only if it is a node: a branch would be a coin toss.
    #[inline(always)]
    fn add(&mut self, at: Point, heading: usize, is_node: bool) {
        self.ends[self.count % MAX_JUMPS] = End { at, heading: heading as u32 };
        self.count += usize::from(is_node);
    }
}

/// Hears of the last tile of every run and sweep.
pub(super) trait Witness {
    /// Whether it needs even the runs that are known to end at a wall.
    const SEES_ALL: bool;

    fn saw(&mut self, tile: Point);
}

impl Witness for () {
    const SEES_ALL: bool = false;

    #[inline(always)]
    fn saw(&mut self, _: Point) {}
}

/// Finds the nodes that follow `at`, and the goal if it is on the way. With no heading, it looks
/// every way.
#[inline(always)]
pub(super) fn scan<W: Witness>(
    board: &mut Board<impl Terrain>,
    (at, heading): (Point, Option<usize>),
    goal: Point,
    jumps: &mut Jumps,
    witness: &mut W,
) {
    jumps.count = 0;
    let open = board.open_around(at);
    let (is_four, every_way) = (board.rules.moves == Moves::Four, || board.rules.legal_steps(open));
    let mut ways = heading
        .map_or_else(every_way, |heading| u32::from(WAYS_ON[heading & 7][open as usize & 255]));
    let scanner = &mut Scanner { goal, jumps, witness };
    if is_four {
        // A vertical sweep that paused has already made its runs.
        ways &= heading.filter(|heading| heading % 2 == 0).map_or(15, |heading| 1 << heading);
        for heading in ones(ways.into()) {
            match heading {
                NORTH => scanner.sweep::<NORTH, EAST, WEST>(board, at),
                EAST => scanner.run::<EAST>(board, at),
                SOUTH => scanner.sweep::<SOUTH, EAST, WEST>(board, at),
                _ => scanner.run::<WEST>(board, at),
            }
        }
        return;
    }
    for heading in ones(ways.into()) {
        match heading {
            NORTH => scanner.run::<NORTH>(board, at),
            EAST => scanner.run::<EAST>(board, at),
            SOUTH => scanner.run::<SOUTH>(board, at),
            WEST => scanner.run::<WEST>(board, at),
            4 => scanner.sweep::<4, NORTH, EAST>(board, at),
            5 => scanner.sweep::<5, SOUTH, EAST>(board, at),
            6 => scanner.sweep::<6, SOUTH, WEST>(board, at),
            _ => scanner.sweep::<7, NORTH, WEST>(board, at),
        }
    }
}

/// For the open steps round a node and its heading, the ways on: a bit for each run, then for each
/// diagonal sweep.
static WAYS_ON: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (heading, open) = (index / 256, index % 256);
        let mut ways = 1 << heading;
        if heading < 4 {
            let (right, back, left) = ((heading + 1) % 4, (heading + 2) % 4, (heading + 3) % 4);
            // A side is worth a turn where the tile behind it is a wall.
            if open >> (4 + right) & 1 == 0 {
                ways |= 1 << right | 1 << (4 + heading);
            }
            if open >> (4 + back) & 1 == 0 {
                ways |= 1 << left | 1 << (4 + left);
            }
        }
        let straight = open & 15;
        let legal = straight | open & (straight & (straight >> 1 | straight << 3)) << 4;
        table[heading][open] = (ways & legal) as u8;
        index += 1;
    }
    table
};

/// The way of a run. Its methods take x to be along the run.
struct Run<const HEADING: usize>;

impl<const HEADING: usize> Run<HEADING> {
    const IS_VERTICAL: bool = HEADING == NORTH || HEADING == SOUTH;
    const IS_FORWARD: bool = HEADING == EAST || HEADING == SOUTH;

    /// From the board's coordinates to the run's, or back.
    #[inline(always)]
    fn turn(at: Point) -> Point {
        if Self::IS_VERTICAL { at.transposed() } else { at }
    }

    /// The tiles of a page's line that lie past `x`.
    #[inline(always)]
    fn past(x: i32) -> u64 {
        if Self::IS_FORWARD { !1 << (x & 63) } else { !(!0 << (x & 63)) }
    }

    /// The walls of a line, and the tiles where a side opens after a wall. `earlier` are the same
    /// lines of the page before.
    #[inline(always)]
    fn stops([left, line, right]: [u64; 3], earlier: [u64; 3]) -> u64 {
        let behind = |side: u64, earlier: u64| {
            if Self::IS_FORWARD { side << 1 | earlier >> 63 } else { side >> 1 | earlier << 63 }
        };
        !line | left & !behind(left, earlier[0]) | right & !behind(right, earlier[2])
    }

    /// The place of the first of `stops`.
    #[inline(always)]
    fn first(stops: NonZero<u64>) -> i32 {
        (if Self::IS_FORWARD { stops.trailing_zeros() } else { stops.ilog2() }) as i32
    }
}

struct Scanner<'a, W> {
    goal: Point,
    jumps: &'a mut Jumps,
    witness: &'a mut W,
}

impl<W: Witness> Scanner<'_, W> {
    /// Sweeps from `from`, whose first step is legal, with a run each way from every tile.
    #[inline(never)]
    fn sweep<const HEADING: usize, const ONE_WAY: usize, const OTHER_WAY: usize>(
        &mut self,
        board: &mut Board<impl Terrain>,
        from: Point,
    ) {
        let step = STEPS[HEADING];
        let after = |at: Point, count: i32| at + Point::new(step.x * count, step.y * count);
        let mut first = from + step;
        loop {
            let (line, [gates, prospects]) = layers::of_sweep(first, step, HEADING);
            let (layers, y) = (board.layers(first), first.y & 63);
            let (prospects, gates) = (layers[prospects][line], layers[gates][line]);
            // The sweep's tiles on this page are `first` and `more` after it.
            let more = if step.y > 0 {
                (gates >> y).trailing_ones()
            } else {
                (gates << 1 << (63 - y)).leading_ones()
            };
            let tiles = !0 >> (63 - more) << if step.y > 0 { y } else { y - more as i32 };
            let tile = |row: usize| after(first, (row as i32 - y) * step.y);
            // What cannot be settled within the page is put off, to keep this loop small.
            let (mut one_way, mut other_way) = (0, 0);
            for row in ones(if W::SEES_ALL { tiles } else { tiles & prospects }) {
                one_way |= u64::from(!self.run_within::<ONE_WAY>(layers, tile(row))) << row;
                other_way |= u64::from(!self.run_within::<OTHER_WAY>(layers, tile(row))) << row;
            }
            ones(one_way).for_each(|row| self.run_across::<ONE_WAY>(board, tile(row)));
            ones(other_way).for_each(|row| self.run_across::<OTHER_WAY>(board, tile(row)));
            let to_goal = self.goal - first;
            let crossings = [to_goal.y * step.y, if step.x == 0 { -1 } else { to_goal.x * step.x }];
            for count in crossings.into_iter().filter(|&count| count as u32 <= more) {
                self.look_for_goal(board, after(first, count), [ONE_WAY, OTHER_WAY]);
            }

            let last = after(first, more as i32);
            first = last + step;
            if ((first.x ^ last.x) | (first.y ^ last.y)) < 64 || !board.allows(last, first) {
                return self.witness.saw(first);
            }
            if (last.y - from.y) * step.y >= SWEEP_STEPS {
                return self.end(last, HEADING, true);
            }
        }
    }

    /// Runs straight from `at` to a wall or a node.
    #[inline(always)]
    fn run<const HEADING: usize>(&mut self, board: &mut Board<impl Terrain>, at: Point) {
        if !self.run_within::<HEADING>(board.layers(at), at) {
            self.run_across::<HEADING>(board, at);
        }
        if Run::<HEADING>::turn(at).y == Run::<HEADING>::turn(self.goal).y {
            self.look_for_goal(board, at, [HEADING; 2]);
        }
    }

    /// Makes a run if it needs no other page than that of `layers`, and says whether it did.
    #[inline(always)]
    fn run_within<const HEADING: usize>(&mut self, layers: &[Bits], at: Point) -> bool {
        let from = Run::<HEADING>::turn(at);
        let lines = &layers[if Run::<HEADING>::IS_VERTICAL { COLUMNS } else { ROWS }];
        let before = ((from.y & 63) as usize).wrapping_sub(1);
        if before >= 62 {
            return false;
        }
        let lines = [lines[before], lines[before + 1], lines[before + 2]];
        let stops = Run::<HEADING>::stops(lines, [0; 3]) & Run::<HEADING>::past(from.x);
        NonZero::new(stops).map(|stops| self.stop::<HEADING>(from, lines[1], stops)).is_some()
    }

    /// Makes any run.
    #[inline(never)]
    fn run_across<const HEADING: usize>(&mut self, board: &mut Board<impl Terrain>, at: Point) {
        let mut from = Run::<HEADING>::turn(at);
        let (mut ahead, mut earlier) = (Run::<HEADING>::past(from.x), [0; 3]);
        for pages in 1.. {
            let at = Run::<HEADING>::turn(from);
            let lines = if Run::<HEADING>::IS_VERTICAL {
                board.lines::<true>(at)
            } else {
                board.lines::<false>(at)
            };
            let pause =
                u64::from(pages == RUN_PAGES) << if Run::<HEADING>::IS_FORWARD { 63 } else { 0 };
            if let Some(stops) = NonZero::new(Run::<HEADING>::stops(lines, earlier) & ahead | pause)
            {
                return self.stop::<HEADING>(from, lines[1], stops);
            }
            from.x += if Run::<HEADING>::IS_FORWARD { 64 } else { -64 };
            (ahead, earlier) = (!0, lines);
        }
    }

    /// Ends a run at the first of `stops` on `line`, which passes through `from`.
    #[inline(always)]
    fn stop<const HEADING: usize>(&mut self, from: Point, line: u64, stops: NonZero<u64>) {
        let place = Run::<HEADING>::first(stops);
        let at = Run::<HEADING>::turn(Point::new(from.x & !63 | place, from.y));
        self.end(at, HEADING, line >> place & 1 == 1);
    }

    /// Lists the goal if it is `at`, or if a run from there in one of `headings` could reach it.
    #[cold]
    fn look_for_goal(&mut self, board: &mut Board<impl Terrain>, at: Point, headings: [usize; 2]) {
        let (step, count) = run_between(at, self.goal);
        let is_ahead = count == 0 || headings.iter().any(|&heading| STEPS[heading] == step);
        if is_ahead && count <= RUN_PAGES as i32 * 64 && board.is_clear(at, self.goal) {
            self.jumps.add(self.goal, headings[0], true);
        }
    }

    #[inline(always)]
    fn end(&mut self, at: Point, heading: usize, is_node: bool) {
        self.witness.saw(at);
        self.jumps.add(at, heading, is_node);
    }
}
