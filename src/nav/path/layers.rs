//! A page's open tiles, laid out so that a run or a sweep across the page reads one word.
//!
//! Layer [`ROWS`] comes first. The other layers of the sweeps have a word for each line that a sweep
//! can follow, with bit `y` for its tile in row `y`; diagonals wrap round at the page's sides. A
//! *gate* is set where the step between that row and the next is legal. A *prospect* is set where a
//! run from the sweep may end at a node: most runs end at a wall, and need not be made.

use std::array::from_fn;

use crate::grid::Point;
use crate::nav::Moves;
use crate::nav::passable::{Bits, transposed};

/// A word for each row.
pub(super) const ROWS: usize = 0;
/// With diagonal moves, a word for each column.
pub(super) const COLUMNS: usize = 1;

/// The first and last tiles of a row.
const SIDES: u64 = 1 | 1 << 63;

/// The word of a sweep's layers that holds `at`, and the layers of its gates and its prospects.
#[inline(always)]
pub(super) fn of_sweep(at: Point, step: Point, heading: usize) -> (usize, [usize; 2]) {
    let line = ((at.x - at.y * step.x * step.y) & 63) as usize;
    (line, if heading < 4 { [1, 2] } else { [2 + heading % 2, heading] })
}

/// Appends the layers that `moves` needs.
pub(in crate::nav) fn push_layers(rows: &Bits, moves: Moves, layers: &mut Vec<Bits>) {
    let below = |y: usize| rows.get(y + 1).copied().unwrap_or(0);
    let [east, west] = horizontal_prospects(rows);
    if moves == Moves::Four {
        let (gates, prospects) = (from_fn(|y| rows[y] & below(y)), from_fn(|y| east[y] | west[y]));
        return layers.extend([*rows, transposed(&gates), transposed(&prospects)]);
    }
    let [north, south] = vertical_prospects(rows);
    let squares: Bits = from_fn(|y| rows[y] & below(y) & (rows[y] & below(y)) >> 1);
    let rising = |bits: Bits| transposed(&from_fn(|y| bits[y].rotate_left(y as u32)));
    let falling = |bits: Bits| transposed(&from_fn(|y| bits[y].rotate_right(y as u32)));
    let either = |a: &Bits, b: &Bits| from_fn(|y| a[y] | b[y]);
    layers.extend([
        *rows,
        transposed(rows),
        rising(squares.map(|row| row << 1)),
        falling(squares),
        rising(either(&north, &east)),
        falling(either(&south, &east)),
        rising(either(&south, &west)),
        falling(either(&north, &west)),
    ]);
}

/// The tiles from which a run east, and a run west, may end at a node. One that touches the page's
/// edge always may, so that the layers depend on no other page.
fn horizontal_prospects(rows: &Bits) -> [Bits; 2] {
    let [mut east, mut west] = [*rows; 2];
    for y in 1..63 {
        let (above, below) = (rows[y - 1], rows[y + 1]);
        east[y] &= above & !(above << 1) | below & !(below << 1) | SIDES;
        west[y] &= above & !(above >> 1) | below & !(below >> 1) | SIDES;
    }
    let eastwards = |y: usize| {
        // Spreads the turns back along the open tiles, doubling the stride each time.
        let (mut leads, mut through) = (east[y], rows[y]);
        for stride in [1, 2, 4, 8, 16, 32] {
            leads |= through & leads >> stride;
            through &= through >> stride;
        }
        leads >> 1 | 1 << 63
    };
    // This way, the carries of a sum do the spreading.
    let westwards = |y: usize| (west[y] | rows[y] & !rows[y].wrapping_add(west[y])) << 1 | 1;
    [from_fn(eastwards), from_fn(westwards)]
}

/// The same for runs north and south.
fn vertical_prospects(rows: &Bits) -> [Bits; 2] {
    let leads = |from: usize, to: usize, onwards: u64| {
        let turns = rows[to] & !rows[from];
        rows[to] & (turns << 1 | turns >> 1 | SIDES | onwards)
    };
    let [mut north, mut south] = [[!0; 64]; 2];
    for y in 1..64 {
        north[y] = leads(y, y - 1, north[y - 1]);
        south[63 - y] = leads(63 - y, 64 - y, south[64 - y]);
    }
    [north, south]
}
