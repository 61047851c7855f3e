//! Jump points: where a shortest path over uniform ground may have to turn.
//!
//! Among equal paths only one is followed: it *sweeps* first (diagonally, or with four moves
//! vertically) and then runs straight, and turns only just past the corner of a wall. A straight
//! run is found 64 tiles at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).

use super::board::Board;
use super::layers;
use crate::grid::Point;
use crate::nav::agent::STEPS;
use crate::nav::passable::ones;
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
const CAPACITY: usize = 1024;

/// The nodes that one node leads to, each with the heading that it is reached in.
#[derive(Debug)]
pub(super) struct Jumps {
    ends: [(u16, u16, u8); CAPACITY],
    count: usize,
}

impl Default for Jumps {
    fn default() -> Self {
        Self { ends: [(0, 0, 0); CAPACITY], count: 0 }
    }
}

impl Jumps {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Point, usize)> {
        let ends = self.ends[..self.count].iter();
        ends.map(|&(x, y, heading)| (Point::new(x.into(), y.into()), heading.into()))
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

pub(super) struct Scanner<'a, 'b, T, W> {
    board: &'a mut Board<'b, T>,
    /// Runs and sweeps stop here too.
    goal: Point,
    ends: &'a mut [(u16, u16, u8); CAPACITY],
    count: usize,
    witness: &'a mut W,
}

/// Finds the nodes that follow `at`. With no heading, it looks every way.
#[inline(always)]
pub(super) fn scan(
    board: &mut Board<impl Terrain>,
    (at, heading): (Point, Option<usize>),
    goal: Point,
    jumps: &mut Jumps,
    witness: &mut impl Witness,
) {
    let moves = board.rules.moves;
    let mut scanner = Scanner { board, goal, ends: &mut jumps.ends, count: 0, witness };
    match moves {
        Moves::Four => scanner.with_four_moves(at, heading),
        _ => scanner.with_eight_moves(at, heading),
    }
    jumps.count = scanner.count;
}

/// For the open steps round a node and its heading, the ways on: a bit for each run, then for each
/// diagonal sweep.
#[inline(always)]
pub(super) fn ways_on(open: u32, heading: usize) -> u32 {
    u32::from(WAYS_ON[heading & 7][open as usize & 255])
}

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

impl<T: Terrain, W: Witness> Scanner<'_, '_, T, W> {
    #[inline(always)]
    fn with_eight_moves(&mut self, at: Point, heading: Option<usize>) {
        let open = self.board.open_around(at);
        let ways = heading
            .map_or_else(|| self.board.rules.legal_steps(open), |heading| ways_on(open, heading));
        for heading in ones(ways.into()) {
            match heading {
                NORTH => self.run::<NORTH>(at),
                EAST => self.run::<EAST>(at),
                SOUTH => self.run::<SOUTH>(at),
                WEST => self.run::<WEST>(at),
                4 => self.sweep::<4, NORTH, EAST>(at),
                5 => self.sweep::<5, SOUTH, EAST>(at),
                6 => self.sweep::<6, SOUTH, WEST>(at),
                _ => self.sweep::<7, NORTH, WEST>(at),
            }
        }
    }

    #[inline(always)]
    fn with_four_moves(&mut self, at: Point, heading: Option<usize>) {
        let open = self.board.open_around(at);
        let ways = match heading {
            Some(heading @ (EAST | WEST)) => ways_on(open, heading),
            Some(heading) => open & 1 << heading,
            None => open,
        };
        for heading in ones(u64::from(ways) & 15) {
            match heading {
                NORTH => self.sweep::<NORTH, EAST, WEST>(at),
                EAST => self.run::<EAST>(at),
                SOUTH => self.sweep::<SOUTH, EAST, WEST>(at),
                _ => self.run::<WEST>(at),
            }
        }
    }

    /// Sweeps from `from`, whose first step is legal, with a run each way from every tile.
    #[inline(always)]
    fn sweep<const HEADING: usize, const ONE_WAY: usize, const OTHER_WAY: usize>(
        &mut self,
        from: Point,
    ) {
        let step = STEPS[HEADING];
        let after = |at: Point, count: i32| at + Point::new(step.x * count, step.y * count);
        let mut first = from + step;
        loop {
            let (line, [gates, prospects]) = layers::of_sweep(first, step, HEADING);
            let (layers, y) = (self.board.layers(first), first.y & 63);
            let (gates, prospects) = (layers[gates][line], layers[prospects][line]);
            // The sweep's tiles on this page are `first` and `more` after it.
            let more = if step.y > 0 {
                (gates >> y).trailing_ones()
            } else {
                (gates << 1 << (63 - y)).leading_ones()
            };
            let tile = |count: i32| u64::from(count as u32 <= more) << ((y + step.y * count) & 63);
            let to_goal = self.goal - first;
            let facing_goal =
                tile(to_goal.y * step.y) | if step.x == 0 { 0 } else { tile(to_goal.x * step.x) };
            let tiles = !0 >> (63 - more) << if step.y > 0 { y } else { y - more as i32 };
            for row in ones(if W::SEES_ALL { tiles } else { tiles & prospects | facing_goal }) {
                let at = after(first, (row as i32 - y) * step.y);
                if at == self.goal {
                    self.end(at, HEADING, true);
                }
                self.run::<ONE_WAY>(at);
                self.run::<OTHER_WAY>(at);
            }
            let last = after(first, more as i32);
            first = last + step;
            let leaves_page = ((first.x ^ last.x) | (first.y ^ last.y)) >= 64;
            let passed = [first, Point::new(first.x, last.y), Point::new(last.x, first.y)];
            if !(leaves_page && passed.into_iter().all(|at| self.board.is_open(at))) {
                return self.witness.saw(first);
            }
            if (last.y - from.y) * step.y >= SWEEP_STEPS {
                return self.end(last, HEADING, true);
            }
        }
    }

    /// Runs straight from `at` to a wall or a node.
    #[inline(always)]
    fn run<const HEADING: usize>(&mut self, at: Point) {
        let (is_vertical, is_forward) =
            (HEADING.is_multiple_of(2), HEADING == EAST || HEADING == SOUTH);
        // From here on x is along the run.
        let turn = |point: Point| if is_vertical { point.transposed() } else { point };
        let (from, goal) = (turn(at), turn(self.goal));
        let mut first = from.x & !63;
        let mut ahead = if is_forward { !1 << (from.x & 63) } else { !(!0 << (from.x & 63)) };
        // Whether the tiles beside the last of the previous page are open, at this page's near end.
        let mut carries = [0; 2];
        let mut pages_left = RUN_PAGES;
        loop {
            let at = turn(Point::new(first, from.y));
            let [left, line, right] = if is_vertical {
                self.board.lines::<true>(at)
            } else {
                self.board.lines::<false>(at)
            };
            let behind =
                |side: u64, carry: u64| carry | if is_forward { side << 1 } else { side >> 1 };
            let mut stops =
                !line | left & !behind(left, carries[0]) | right & !behind(right, carries[1]);
            if from.y == goal.y && first == goal.x & !63 {
                stops |= 1 << (goal.x & 63);
            }
            stops &= ahead;
            if stops != 0 {
                let place = if is_forward { stops.trailing_zeros() } else { stops.ilog2() };
                let (x, is_open) = (first + place as i32, line >> place & 1 == 1);
                self.end(turn(Point::new(x, from.y)), HEADING, is_open);
                return;
            }
            pages_left -= 1;
            if pages_left == 0 {
                self.end(
                    turn(Point::new(first + if is_forward { 63 } else { 0 }, from.y)),
                    HEADING,
                    true,
                );
                return;
            }
            carries = [left, right].map(|side| if is_forward { side >> 63 } else { side << 63 });
            (first, ahead) = (first + if is_forward { 64 } else { -64 }, !0);
        }
    }

    /// Writes an end and keeps it only if it is a node: a branch would be a coin toss.
    #[inline(always)]
    fn end(&mut self, at: Point, heading: usize, is_node: bool) {
        self.witness.saw(at);
        self.ends[self.count % CAPACITY] = (at.x as u16, at.y as u16, heading as u8);
        self.count += usize::from(is_node);
    }
}
