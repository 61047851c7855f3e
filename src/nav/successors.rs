//! The neighbour pruning rule of jump point search, with tile costs and each corner rule, after
//! JPSW (Carlson et al., 2023).
//!
//! A step from a tile is pruned if the tile's parent reaches its end more cheaply without that tile.
//! Ties go by the last step: horizontal, then vertical, then diagonal. So the first of a tile's
//! cheapest last steps in that order is never pruned, and every tile keeps a cheapest path.

use super::moves::{Corners, Moves, STRAIGHT};

/// Stands for the cost of a closed tile. No step to an open tile comes near it.
const WALL: u64 = 1 << 20;

/// [`successors`] on ground of one cost: by whether corners are cut, the direction that a tile is
/// entered in, and a bit for each open step round it.
static ON_EVEN_GROUND: [[[u8; 256]; 8]; 2] = [table(Corners::Avoid), table(Corners::Squeeze)];

const fn table(corners: Corners) -> [[u8; 256]; 8] {
    let mut table = [[0; 256]; 8];
    let mut open = 0;
    while open < 256 {
        let (mut costs, mut index) = ([0; 8], 0);
        while index < 8 {
            costs[index] = (open as u64) >> index & 1;
            index += 1;
        }
        while index > 0 {
            index -= 1;
            let ways = successors(Moves::EightEqual, corners, index, 1, &costs);
            // Where no corner is cut, a diagonal scan stops only to pause, with its runs made.
            let is_pause = index >= 4 && matches!(corners, Corners::Avoid);
            let ways = if is_pause { 1 << index } else { ways };
            table[index][open] = (ways & corners.legal_steps(open as u32)) as u8;
        }
        open += 1;
    }
    table
}

/// The legal steps to the natural and forced neighbours of a jump point on ground of one cost. `open`
/// has a bit for each step that leads to an open tile.
#[inline(always)]
pub(super) fn on_even_ground(corners: Corners, direction: usize, open: u32) -> u32 {
    let cuts = corners != Corners::Avoid;
    let ways = u32::from(ON_EVEN_GROUND[usize::from(cuts)][direction & 7][open as usize & 255]);
    if cuts { ways & corners.legal_steps(open) } else { ways }
}

/// A bit for each step that is not pruned, legal or not, from a tile that costs `own` and was entered
/// in `direction`. `costs` are those of the tiles at each step, with 0 for a closed one.
#[inline(always)]
pub(super) const fn successors(
    moves: Moves,
    corners: Corners,
    direction: usize,
    own: u64,
    costs: &[u64; 8],
) -> u32 {
    let around = Around { moves, cuts: !matches!(corners, Corners::Avoid), own, costs };
    let (first, right, back, left) =
        (direction % 4, (direction + 1) % 4, (direction + 2) % 4, (direction + 3) % 4);
    1 << direction
        | if direction < 4 {
            around.beside_straight(4 + right, right, 4 + first)
                | around.beside_straight(4 + back, left, 4 + left)
        } else {
            around.beside_diagonal(left, 4 + left, first)
                | around.beside_diagonal(back, 4 + right, right)
        }
}

/// A tile and its neighbours. Each method takes the three neighbours on one side of the step that
/// entered it, from the back to the front.
struct Around<'a> {
    moves: Moves,
    cuts: bool,
    own: u64,
    costs: &'a [u64; 8],
}

impl Around<'_> {
    #[inline(always)]
    const fn cost(&self, step: usize) -> u64 {
        if self.costs[step] == 0 { WALL } else { self.costs[step] }
    }

    #[inline(always)]
    const fn beside_straight(&self, behind: usize, abeam: usize, ahead: usize) -> u32 {
        let diagonal = self.moves.diagonal();
        let can_slant =
            !matches!(self.moves, Moves::Four) & (self.cuts | (self.costs[behind] != 0));
        // The parent's two ways to the tile abeam.
        let slanting = diagonal * if can_slant { self.cost(abeam) } else { 4 * WALL };
        let stepping = STRAIGHT * (self.cost(behind) + self.cost(abeam));
        let through = STRAIGHT * (self.own + self.cost(abeam));
        let is_horizontal = abeam as u64 % 2;
        let keeps_abeam = (through <= slanting) & (through < stepping + is_horizontal);
        let around = if slanting < stepping { slanting } else { stepping };
        let keeps_ahead = STRAIGHT * self.own + diagonal * self.cost(ahead)
            < around + STRAIGHT * self.cost(ahead);
        (keeps_abeam as u32) << abeam | (keeps_ahead as u32) << ahead
    }

    #[inline(always)]
    const fn beside_diagonal(&self, behind: usize, abeam: usize, ahead: usize) -> u32 {
        let (diagonal, aside) = (self.moves.diagonal(), STRAIGHT * self.cost(behind));
        let keeps = diagonal * (self.own + self.cost(abeam)) < aside + STRAIGHT * self.cost(abeam);
        let can_slant = self.cuts | (self.costs[abeam] != 0);
        let is_no_dearer = diagonal * self.own + STRAIGHT * self.cost(ahead)
            <= aside + diagonal * self.cost(ahead);
        (keeps as u32) << abeam | ((!can_slant | is_no_dearer) as u32) << ahead
    }
}
