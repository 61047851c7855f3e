//! Makes a path natural, by taking out turns at no cost.
//!
//! A search's path hugs the corners that it passes. From each turn in order, this finds the farthest
//! later turn that two straight legs reach as cheaply. The first leg's end is the next turn, so each
//! leg is drawn out for as long as the path can still be rejoined.

use super::route::{Route, run_between};
use super::window::SearchWindow;
use crate::grid::Point;
use crate::nav::moves::Moves;
use crate::nav::page_data::NavTiles;

/// The most legs that are replaced at once.
const MAX_LEGS: usize = 16;

/// Straightens a route in place, from its end to its start.
pub(super) fn straighten(window: &mut SearchWindow<impl NavTiles>, route: &mut Route) {
    let (turns, moves) = (&mut route.turns, window.agent.moves);
    if turns.len() < 3 {
        return;
    }
    // The turns up to `kept` are settled, and those from `next` on are still to come.
    let (mut kept, mut next) = (0, 1);
    while next < turns.len() {
        let from = turns[kept];
        let (before, ahead) = (turns[kept.saturating_sub(1)], &turns[next..]);
        let taut = &ahead[..taut_legs(moves, from, ahead)];
        if taut.len() >= fewest_replaced(moves)
            && let Some((bend, skipped)) = shortcut(window, [before, from], taut)
        {
            next += skipped;
            if turns.get(next + 1).is_some_and(|&after| goes_on([bend, turns[next], after])) {
                next += 1;
            }
            if bend != from {
                next -= 1;
                turns[next] = bend;
            }
            kept -= usize::from(goes_on([before, from, turns[next]]));
            if skipped + 2 >= MAX_LEGS {
                // It went about as far as it looked, so two legs may reach farther still.
                continue;
            }
        }
        kept += 1;
        turns[kept] = turns[next];
        next += 1;
    }
    turns.truncate(kept + 1);
    if !window.agent.is_uniform() {
        route.reprice(|at| window.cost(at));
    }
}

/// Whether the legs between three turns have one direction.
fn goes_on([first, middle, last]: [Point; 3]) -> bool {
    run_between(first, middle).0 == run_between(middle, last).0
}

/// How many of the legs from `from` through `turns` make a path as short as any between its ends. Only
/// such a stretch is no shorter than two legs.
#[inline(always)]
fn taut_legs(moves: Moves, mut from: Point, turns: &[Point]) -> usize {
    // By the signs of a step, row by row: a bit for each sector whose steps mix in a shortest path.
    let sectors: &[u8; 9] = match moves {
        Moves::Four => &[0, 9, 0, 12, 0, 3, 0, 6, 0],
        Moves::Eight => &[192, 129, 3, 96, 0, 6, 48, 24, 12],
        Moves::EightEqual => &[9, 1, 3, 8, 0, 2, 12, 4, 6],
    };
    let mut shared = u8::MAX;
    let is_taut = |&&turn: &&Point| {
        let step = run_between(std::mem::replace(&mut from, turn), turn).0;
        shared &= sectors[(3 * step.y + step.x + 4) as usize];
        shared != 0
    };
    turns.iter().take(MAX_LEGS).take_while(is_taut).count()
}

/// The fewest legs that a shortcut can replace. Only where diagonals cost no more can two be as short
/// as one.
fn fewest_replaced(moves: Moves) -> usize {
    if moves == Moves::EightEqual { 2 } else { 3 }
}

/// The bend of a path with fewer legs from `from` to one of the taut `turns`, and that turn's place. A
/// path of one leg has its bend at `from`. The turn `before` has had its own try.
fn shortcut(
    window: &mut SearchWindow<impl NavTiles>,
    [before, from]: [Point; 2],
    turns: &[Point],
) -> Option<(Point, usize)> {
    let (moves, last) = (window.agent.moves, turns.len() - 1);
    let (tried, span) = (run_between(before, from).0, run_between(from, turns[last]).1);
    let (mut best, mut allowances, mut nearest) = (None, None, fewest_replaced(moves) - 1);
    for is_swept_first in [true, false] {
        let bend_to =
            |to: Point| if is_swept_first { moves.bend(from, to) } else { moves.bend(to, from) };
        // The latest first step, and how often it can be taken.
        let mut ray = (tried, 0);
        for place in (nearest..=last).rev() {
            let (to, bend) = (turns[place], bend_to(turns[place]));
            let is_one_leg = bend == from || bend == to;
            let (step, count) = run_between(from, if is_one_leg { to } else { bend });
            // The turn before, with the same bend, gives the same path.
            if !is_one_leg && (place == 1 || place > nearest && bend == bend_to(turns[place - 1])) {
                continue;
            }
            if step != ray.0 {
                ray = (step, window.free_steps(from, step, span));
            }
            let bend = if is_one_leg { from } else { bend };
            if count > ray.1 || !is_one_leg && !window.is_clear(bend, to) {
                continue;
            }
            if !window.agent.is_uniform() {
                let allowance =
                    allowances.get_or_insert_with(|| surcharges(window, from, turns))[place];
                let first = surcharge(window, [from, bend], allowance);
                if first > allowance || first + surcharge(window, [bend, to], allowance) > allowance
                {
                    continue;
                }
            }
            (best, nearest) = (Some((bend, place)), place + 1);
            break;
        }
    }
    best
}

/// The [`surcharge`] of the path from each of `turns` back to `from`.
fn surcharges(
    window: &mut SearchWindow<impl NavTiles>,
    mut from: Point,
    turns: &[Point],
) -> [u64; MAX_LEGS] {
    let (mut sums, mut total) = ([0; MAX_LEGS], 0);
    for (sum, &turn) in sums.iter_mut().zip(turns) {
        total += surcharge(window, [from, turn], u64::MAX);
        (*sum, from) = (total, turn);
    }
    sums
}

/// What a leg that is walked from `start` to `end` costs beyond the cheapest ground. It stops counting
/// once past `limit`.
fn surcharge(
    window: &mut SearchWindow<impl NavTiles>,
    [mut end, start]: [Point; 2],
    limit: u64,
) -> u64 {
    let (agent, step) = (window.agent, run_between(end, start).0);
    let (length, mut total) = (agent.moves.metric().length(step), 0);
    while end != start && total <= limit {
        total += length * (window.cost(end) - agent.costs.least);
        end = end + step;
    }
    total
}
