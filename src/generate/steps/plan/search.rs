//! Lays a floor's rooms in turn, with dependency-directed backtracking: a room that finds no place takes
//! back an earlier one and what rests on it, and leaves the rest. Each failure reaches farther back.

use super::board::Board;
use super::fit::{Fitter, Request};
use super::floor::{End, Floor};
use super::route::{route, window};
use super::schedule::{Schedule, Turn};
use crate::config::Join;
use crate::grid::{BitGrid, Rect};
use crate::heap;

/// The tiles of a routed corridor's window that count as one unit of work.
const TILES_PER_WORK: usize = 64;

pub(super) struct Search<'a, 'b> {
    pub fitter: &'b mut Fitter<'a>,
    pub floor: &'b Floor,
    pub schedule: &'b Schedule,
    pub grids: &'b mut [BitGrid; 4],
    pub board: Board<'a>,
}

impl<'a> Search<'a, '_> {
    /// The board with every room laid, or the room that failed most, once the fitter's work passes `limit`.
    pub fn run(mut self, limit: u64) -> Result<Board<'a>, usize> {
        let turns = &self.schedule.turns;
        let (mut failures, mut totals) =
            (heap::filled(0, turns.len()), heap::filled(0, turns.len()));
        let mut next = 0;
        while let Some(turn) = turns.get(next) {
            if self.board.pieces[turn.room].is_some() {
                next += 1;
            } else if self.lay(turn, failures[next]) {
                failures[next] = 0;
                next += 1;
            } else {
                failures[next] += 1;
                totals[next] += 1;
                if self.fitter.work > limit {
                    let worst = (0..turns.len()).max_by_key(|&place| totals[place]);
                    return Err(turns[worst.unwrap_or(0)].room);
                }
                next = self.back_up(next, failures[next]);
            }
        }
        Ok(self.board)
    }

    /// Takes back a turn that the one at `place` rests on, and all that rests on that. Returns its place.
    fn back_up(&mut self, mut place: usize, failures: i32) -> usize {
        let Schedule { turns, places } = self.schedule;
        for _ in 0..=(failures - 1) / 3 {
            place = turns[place].supports().map(|room| places[room]).max().unwrap_or(0);
        }
        let pieces = &mut self.board.pieces;
        pieces[turns[place].room] = None;
        for turn in &turns[place + 1..] {
            if pieces[turn.room].is_some() && turn.supports().any(|room| pieces[room].is_none()) {
                pieces[turn.room] = None;
            }
        }
        self.board.sweep();
        place
    }

    fn lay(&mut self, turn: &Turn, failures: i32) -> bool {
        let has_choice = turn.ends.iter().any(|end| self.floor.links[end.link].join == Join::Any);
        let request = Request {
            room: turn.room,
            ends: &turn.ends,
            prefers_doors: true,
            aim: self.aim(turn, failures),
        };
        self.lay_tight(request)
            || has_choice && self.lay_tight(Request { prefers_doors: false, ..request })
            || failures >= 3 && self.lay_routed(turn, failures)
    }

    fn lay_tight(&mut self, request: Request) -> bool {
        self.fitter.lay(&mut self.board, self.floor, request) && self.keep_if(request.room, true)
    }

    /// Takes a room back, unless it `is_whole` and the layout still fits its space.
    fn keep_if(&mut self, room: usize, is_whole: bool) -> bool {
        let is_kept = is_whole && self.board.fits(self.fitter.kit.space);
        if !is_kept {
            self.board.pieces[room] = None;
            self.board.sweep();
        }
        is_kept
    }

    /// The area from which the rest of its ear can reach the other end.
    fn aim(&self, turn: &Turn, failures: i32) -> Option<Rect> {
        let (guide, between) = turn.guide?;
        let [guide, own] = [guide, turn.ends[0].other].map(|room| self.board.piece(room).bounds());
        let side = (guide.width + guide.height + own.width + own.height) / 4 + 2;
        Some(guide.grown(side * (between * 10 + -4 + failures * 1) / 16 + 3))
    }

    /// Lays a room with as many tight links as it can, and routes the others.
    fn lay_routed(&mut self, turn: &Turn, failures: i32) -> bool {
        let (floor, room, kit) = (self.floor, turn.room, self.fitter.kit);
        let (mut routed, mut tight): (Vec<End>, Vec<End>) =
            turn.ends.iter().partition(|end| self.fitter.may_dig(floor.links[end.link].join));
        if routed.is_empty() {
            return false;
        }
        self.fitter.random.shuffle(&mut routed);
        let is_spare = tight.is_empty() && routed.len() > 1;
        tight.extend(routed.pop_if(|_| is_spare));
        let other = self.board.piece(routed[0].other).bounds();
        let reach = kit.style.corridor_width + 4;
        let aims = [1, 3, 9].map(|factor| Some(other.grown(factor * reach)));
        let mut lay = |ends: &[End], aim| {
            self.fitter.lay(
                &mut self.board,
                floor,
                Request { room, ends, prefers_doors: false, aim },
            )
        };
        let mut is_laid =
            aims.into_iter().any(|aim| lay(&tight, aim)) || !tight.is_empty() && lay(&tight, None);
        if !is_laid && is_spare {
            routed.append(&mut tight);
            is_laid = aims.into_iter().any(|aim| lay(&[], aim));
        }
        let is_whole = is_laid
            && routed.iter().all(|end| {
                let rooms = [room, end.other];
                let window = window(
                    &self.board,
                    rooms,
                    reach * (failures - 3 + 2).pow(2).min(64) / 2,
                    kit.space,
                );
                self.fitter.work += (window.area() / TILES_PER_WORK) as u64;
                let joint = route(&self.board, rooms, window, kit.style.corridor_width, self.grids);
                joint.map(|joint| self.board.add_joint(room, end.link, joint)).is_some()
            });
        self.keep_if(room, is_whole)
    }
}
