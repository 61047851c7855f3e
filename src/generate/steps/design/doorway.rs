//! Where a dug corridor meets a room: a door in its wall, and the first piece of corridor before it.

use crate::config::Opening;
use crate::generate::steps::edge_strip;
use crate::grid::{Direction, Point, Rect};

#[derive(Clone, Copy)]
pub(in crate::generate::steps) struct Doorway {
    pub gap: Rect,
    pub side: Direction,
    /// The corridor before the door: as wide as the door or a corridor, whichever is more.
    pub porch: Rect,
    /// The top left tile of the square in the porch that the corridor starts from.
    pub anchor: Point,
}

impl Doorway {
    /// The door of `opening` that is nearest to `aim`. It keeps out of corners where it can.
    pub fn new(
        Opening { wall, side, width, .. }: Opening,
        aim: Point,
        corridor_width: i32,
    ) -> Self {
        let is_horizontal = side.is_horizontal();
        let (run, aim) =
            (wall.transposed_if(is_horizontal), if is_horizontal { aim.y } else { aim.x });
        let width = if width == 0 { corridor_width.min(run.width) } else { width };
        let inset = i32::from(run.width >= width + 2);
        let along = (aim - (width - 1) / 2).min(run.right() - width - inset).max(run.x + inset);
        let gap = edge_strip(wall, side, along, width);
        let porch = Self::porch_of(gap, side, corridor_width);
        let spare =
            Point::new((porch.width - corridor_width) / 2, (porch.height - corridor_width) / 2);
        Self { gap, side, porch, anchor: porch.origin() + spare }
    }

    pub fn porch_of(gap: Rect, side: Direction, corridor_width: i32) -> Rect {
        let door = gap.transposed_if(side.is_horizontal());
        let width = door.width.max(corridor_width);
        let y = if matches!(side, Direction::North | Direction::West) {
            door.y - corridor_width
        } else {
            door.y + 1
        };
        Rect::new(door.x - (width - door.width) / 2, y, width, corridor_width)
            .transposed_if(side.is_horizontal())
    }

    /// The steps to `aim`, and more if it faces away from there.
    pub fn cost_to(&self, aim: Point) -> i32 {
        let (way, out) = (aim - self.anchor, self.side.offset());
        self.anchor.steps_to(aim) + 2 * (-(way.x * out.x + way.y * out.y)).max(0)
    }
}
