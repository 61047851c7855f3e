//! Digs a corridor between two rooms that have been laid, round whatever lies between them.

use super::board::{Board, Gap, Joint, Way};
use crate::generate::steps::design::{Digger, Doorway, Goal};
use crate::grid::{BitGrid, Point, Rect};
use crate::sort::sort_by_number;

/// The doors of the second room that are aimed for in turn.
const GOALS: usize = 3;

/// The area that a corridor between `rooms` may cross. It keeps the layout within `space`.
pub(super) fn window(board: &Board, rooms: [usize; 2], margin: i32, space: Rect) -> Rect {
    let ([a, b], extent) =
        (rooms.map(|room| board.piece(room).bounds()), board.extent.unwrap_or_default());
    let (x, y) = (extent.right() - space.width, extent.bottom() - space.height);
    let allowed = Rect::new(x, y, 2 * space.width - extent.width, 2 * space.height - extent.height);
    // The digger leaves the outermost tiles alone.
    a.hull(b).grown(margin).intersection(allowed).grown(1)
}

/// A joint within `window`, with a corridor of `width`.
pub(super) fn route<'a>(
    board: &Board,
    rooms: [usize; 2],
    window: Rect,
    width: i32,
    grids: &mut [BitGrid; 4],
) -> Option<Joint<'a>> {
    let (origin, local) = (window.origin(), window.relative_to(window.origin()));
    let mut digger = Digger::new(local, width, grids);
    board.edges().for_each(|core| digger.block(core.area().grown(1).relative_to(origin)));
    let [starts, ends] = [[0, 1], [1, 0]].map(|[own, other]| {
        let (piece, aim) =
            (board.piece(rooms[own]), board.piece(rooms[other]).bounds().centre() - origin);
        let openings =
            piece.form.ports.iter().filter_map(|port| port.moved(piece.at - origin).opening());
        let free = openings.filter_map(|opening| {
            let far = Point::new(opening.wall.right(), opening.wall.bottom());
            let aims = [aim, opening.wall.centre(), opening.wall.origin(), far];
            aims.into_iter()
                .map(|aim| Doorway::new(opening, aim, width))
                .find(|own| digger.is_free(own.porch))
        });
        let mut doorways: Vec<Doorway> = free.collect();
        sort_by_number(&mut doorways, |own| own.cost_to(aim).into());
        doorways
    });
    let end = ends.iter().take(GOALS).find(|end| {
        let goal = Goal { anchor: Some(end.anchor), may_join: false, cave: None };
        starts.first().is_some_and(|start| digger.find_plain(start.anchor, start.side, end.anchor))
            || digger.search(starts.iter().map(|start| (start.anchor, start.side)), goal, local)
    })?;
    let start = starts.iter().find(|start| start.anchor == digger.path[0])?;
    let stretches =
        digger.stretches().chain([start.porch, end.porch]).map(|part| part.moved(origin));
    let door = |room, own: &Doorway| (room, Gap { tiles: own.gap.moved(origin), side: own.side });
    Some(Joint {
        doors: [door(rooms[0], start), door(rooms[1], end)],
        way: Way::Routed(stretches.collect()),
    })
}
