//! Jump point pruning masks: which jump points of a page a search needs, and which runs lead to
//! them. They are worked out a whole row at a time.
//!
//! A tile *leads on* if a canonical path through it can come to the page's edge, or to a jump point
//! that is kept, as every marked tile is. Pruning the others changes no path that crosses the page.

use crate::grid::word::{PageBits, spread_down, spread_up};
use crate::nav::moves::{Corners, EAST, Moves, NORTH, SOUTH, WEST};

/// The first and last tiles of a line.
pub(crate) const SIDES: u64 = 1 | 1 << 63;

/// Which jump points of a page are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    /// None, as on the goal's page.
    KeepAll,
    /// Those from which no turn leads to the page's edge, which in a cave is most of them.
    DeadEnds,
}

/// What an index is built for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IndexStyle {
    pub moves: Moves,
    pub corners: Corners,
    pub pruning: Pruning,
}

impl IndexStyle {
    /// How many different indexes a page can have.
    pub const COUNT: usize = 8;

    /// Which of those it is.
    pub fn number(self) -> usize {
        let rule = if self.moves == Moves::Four { 0 } else { 1 + self.corners as usize };
        2 * rule + self.pruning as usize
    }
}

/// The outer index of each array is north or south, and the inner east or west. Every word is a
/// row.
pub(crate) struct PruningMasks {
    /// Where a horizontal run turns north or south.
    pub turns: [[PageBits; 2]; 2],
    /// The stops of vertical runs.
    pub stops: [PageBits; 2],
    /// The tiles of a diagonal sweep from which a run leads on.
    pub run_masks: [[PageBits; 2]; 2],
    /// The tiles at which a diagonal sweep stops, and those from which a diagonal step leads on. Both
    /// are worked out only where corners are cut.
    pub sweep_stops: [[PageBits; 2]; 2],
    slants: [[PageBits; 2]; 2],
    /// For each straight direction, the lines on which a run that enters the page leads on.
    pub entering: [u64; 4],
}

impl PruningMasks {
    pub fn of(rows: &PageBits, marked: &PageBits, style: IndexStyle) -> Self {
        let mut masks = Self {
            turns: [[[0; 64]; 2]; 2],
            stops: [[0; 64]; 2],
            run_masks: [[[!0; 64]; 2]; 2],
            sweep_stops: [[[!0; 64]; 2]; 2],
            slants: [[[!0; 64]; 2]; 2],
            entering: [0; 4],
        };
        let cuts = style.corners != Corners::Avoid;
        for (y, &below) in rows[1..].iter().enumerate() {
            [masks.turns[1][0][y], masks.turns[1][1][y]] = turns_past(below, cuts);
        }
        // Every jump point is kept at first, and each pass prunes some. Further passes would prune
        // few more.
        let narrow = if cuts { Self::narrow::<true> } else { Self::narrow::<false> };
        for pass in 0..if style.pruning == Pruning::KeepAll { 2 } else { 3 } {
            narrow(&mut masks, [rows, marked], pass % 2, style);
        }
        masks
    }

    /// Works out which tiles lead on northwards, or with a `side` of 1 southwards, from that edge
    /// of the page inwards. It uses the turns towards the other side that the last pass left.
    fn narrow<const CUTS: bool>(
        &mut self,
        [rows, marked]: [&PageBits; 2],
        side: usize,
        IndexStyle { moves, corners, pruning }: IndexStyle,
    ) {
        let corners = if CUTS { corners } else { Corners::Avoid };
        let diagonals = if moves == Moves::Four { 0 } else { !0 };
        // The tiles of the row ahead that lead on when entered straight, or diagonally each way.
        let (mut ahead, mut straight, mut slanting) = (0, !0, [0; 2]);
        let mut entering = [0; 2];
        for depth in 0..63 {
            let (y, y_behind) = (depth ^ (63 * side), (depth + 1) ^ (63 * side));
            let (row, behind, marked) = (rows[y], rows[y_behind], marked[y]);
            let kept = if pruning == Pruning::KeepAll || depth == 0 { !0 } else { 0 };
            let slants = [
                slanting[0] >> 1 & corners.allow(ahead, row >> 1) & diagonals,
                slanting[1] << 1 & corners.allow(ahead, row << 1) & diagonals,
            ];
            let [east, west] = [0, 1].map(|way| {
                let onwards = slants[way] | kept | if CUTS { SIDES } else { straight };
                self.turns[side][way][y] = turns_past(ahead, CUTS)[way] & onwards;
                row & (self.turns[0][way][y] | self.turns[1][way][y] | SIDES | marked)
            });
            // The tiles from which a run east, or west, comes to one of those.
            let runs = [spread_down(east, row) >> 1, spread_up(west, row) << 1];
            entering[0] |= (runs[0] & 1) << y;
            entering[1] |= runs[1] >> 63 << y;
            let runs = runs.map(|runs| runs | SIDES);
            // A tile off the page is taken to be whatever would force a neighbour.
            let walls = beside(!row);
            let open_ahead = beside(if depth == 0 { !0 } else { ahead });
            let turning = [0, 1].map(|way| open_ahead[way] & (slants[way] | kept | SIDES));
            let jump_points = marked
                | if CUTS {
                    walls[0] & turning[0] | walls[1] & turning[1]
                } else {
                    (row & !behind) >> 1 & (runs[0] | slants[0] | kept)
                        | (row & !behind) << 1 & (runs[1] | slants[1] | kept)
                };
            self.stops[side][y] = (!row | jump_points) & !SIDES;
            let either = (runs[0] | runs[1]) & !diagonals;
            for way in 0..2 {
                self.run_masks[side][way][y] =
                    runs[way] | either | straight & diagonals | outermost(y);
                let mut stops = marked;
                if CUTS {
                    let turning_back = self.slants[1 - side][way][y] | kept | SIDES;
                    stops |= walls[1 - way] & turning[1 - way]
                        | !behind & beside(behind)[way] & turning_back;
                    (self.sweep_stops[side][way][y], self.slants[side][way][y]) =
                        (stops, slants[way]);
                }
                slanting[way] = row & (runs[way] | straight | slants[way] | stops);
            }
            let stops = marked | jump_points & diagonals;
            (ahead, straight) = (row, row & (straight | SIDES | either | stops));
        }
        [self.entering[EAST], self.entering[WEST]] = entering;
        self.entering[[NORTH, SOUTH][side]] = straight;
    }
}

/// All of row `y` if it is the first or the last, or else none.
pub(crate) fn outermost(y: usize) -> u64 {
    if y == 0 || y == 63 { !0 } else { 0 }
}

/// The tiles whose neighbour to the east, or to the west, is in `row` or off the page.
fn beside(row: u64) -> [u64; 2] {
    [row >> 1 | 1 << 63, row << 1 | 1]
}

/// Where a run beside `row` has a forced neighbour in it, going east and going west: at the last tile
/// of a wall if it `cuts` corners, and otherwise one tile later.
pub(crate) fn turns_past(row: u64, cuts: bool) -> [u64; 2] {
    if cuts { beside(row).map(|open| open & !row) } else { [row & !(row << 1), row & !(row >> 1)] }
}
