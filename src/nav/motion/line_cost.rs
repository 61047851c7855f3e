//! The cost of a straight line: its length in each tile times that tile's cost. The tiles are walked
//! as by Amanatides and Woo (1987).

use crate::grid::fixed::{Fixed, ONE};
use crate::grid::{Page, PagePos, Point, Rect, Tiles};
use crate::nav::resolved_agent::Costs;

/// The time at which a line ends.
const END: i64 = 1 << 31;

/// Looks up what tiles cost.
pub(super) struct TileCosts<'a> {
    tiles: &'a dyn Tiles,
    costs: &'a Costs,
    /// The page of the latest look-up.
    page: Option<(PagePos, &'a Page)>,
}

impl<'a> TileCosts<'a> {
    pub fn new(tiles: &'a dyn Tiles, costs: &'a Costs) -> Self {
        Self { tiles, costs, page: None }
    }

    /// The cost of the cheapest kind.
    pub fn least(&self) -> i64 {
        self.costs.least as i64
    }

    pub fn is_uniform(&self) -> bool {
        self.costs.least == self.costs.most
    }

    /// The cost of one tile. A closed one, which a line can only touch, counts as the cheapest.
    #[inline]
    pub fn of_tile(&mut self, tile: Point) -> i64 {
        let at = PagePos::containing(tile);
        let page = match self.page {
            Some((known, page)) if known == at => page,
            _ => self.page.insert((at, self.tiles.page(at))).1,
        };
        (self.costs.of(page.get(tile)) as i64).max(self.least())
    }

    /// The cost of the costliest tile in a square.
    #[inline]
    pub fn of_square(&mut self, corner: Point, size: i32) -> i64 {
        match (self.is_uniform(), size) {
            (true, _) => self.least(),
            (_, 1) => self.of_tile(corner),
            _ => Rect::square(corner, size).points().fold(0, |most, at| self.of_tile(at).max(most)),
        }
    }

    /// The cost of a line, in fixed point.
    pub fn of_line(&mut self, from: Fixed, to: Fixed) -> i64 {
        let (travel, length) = (to - from, (to - from).length());
        if self.is_uniform() {
            return length * self.least();
        }
        let (mut tile, last) = (from.tile(), to.tile());
        let step = Point::new(travel.x.signum() as i32, travel.y.signum() as i32);
        let speed = Fixed::new(travel.x.abs(), travel.y.abs());
        // The distance along each axis from `from` to the next edge.
        let within = from - Fixed::corner_of(tile);
        let to_edge = |within: i64, step: i32| if step > 0 { ONE - within } else { within };
        let mut edge = Fixed::new(to_edge(within.x, step.x), to_edge(within.y, step.y));
        let (mut cost, mut since, mut sum) = (self.of_tile(tile), 0, 0);
        while tile != last {
            let is_across =
                tile.y == last.y || tile.x != last.x && edge.x * speed.y < edge.y * speed.x;
            let (distance, speed) = if is_across { (edge.x, speed.x) } else { (edge.y, speed.y) };
            if is_across {
                (tile.x, edge.x) = (tile.x + step.x, edge.x + ONE);
            } else {
                (tile.y, edge.y) = (tile.y + step.y, edge.y + ONE);
            }
            let next = self.of_tile(tile);
            if next != cost {
                let now = distance * END / speed;
                (sum, since, cost) = (sum + (now - since) * cost, now, next);
            }
        }
        (i128::from(sum + (END - since) * cost) * i128::from(length) / i128::from(END)) as i64
    }
}
