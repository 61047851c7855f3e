//! Portals: passages between chunks, on which both sides agree without seeing each other.
//!
//! Chunks form 4x4 blocks. Each block has a spanning tree of portals, and one portal to each
//! neighbouring block, so every chunk connects whatever the chance of further portals.

use crate::Result;
use crate::config::Params;
use crate::generate::steps::corridors::{Cut, Router};
use crate::generate::steps::{
    Border, Draft, Miss, PlannedRoom, Site, Step, Style, edge_strip, sweep,
};
use crate::grid::{Direction, Point};
use crate::level::Portal;
use crate::random::{Key, Share};

/// Opens a chunk's portals, and joins each to the nearest room, or without rooms, to a junction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Portals {
    style: Style,
    chance: Share,
    /// The widest that a neighbour may make its side of a portal.
    widest: i32,
}

impl Portals {
    pub fn new(params: &Params, widest: i32) -> Result<Self> {
        Ok(Self {
            style: Style::new(params)?,
            chance: Share::new(params.portal_probability),
            widest,
        })
    }

    /// Where the portal on `side` of the site starts, if there is one.
    #[inline]
    pub fn place(&self, site: &Site, side: Direction) -> Option<i32> {
        let key = site.key.named("portals");
        // An edge belongs to the chunk below it or on its right.
        let owner = Point::new(
            site.chunk.x + i32::from(side == Direction::East),
            site.chunk.y + i32::from(side == Direction::South),
        );
        let edge = key.at(owner.x, owner.y).with(u64::from(side.is_horizontal()));
        let corner = (site.bounds.width / 8).max(2);
        let last = site.bounds.width - corner - self.widest;
        (self.chance.admits(edge.bits()) || is_required(key, owner, side.is_horizontal()))
            .then(|| edge.stream().around_middle(corner, last, self.style.entropy))
    }

    /// Opens the portals at `places`, clockwise from north, and digs their corridors.
    #[inline]
    pub fn join(&self, places: [Option<i32>; 4], draft: &mut Draft, site: &Site) {
        let (bounds, Style { corridor_width: width, entropy, .. }) = (site.local(), self.style);
        let inside = bounds.grown(-i32::from(site.border == Border::Walled));
        // This continues the rooms' stream: a key of its own would change released endless levels.
        let random =
            &mut draft.layout.random.take().unwrap_or_else(|| site.key_for("junction").stream());
        // In line with the portals, the junction leaves no stubs and no corridors side by side.
        let junction = draft.layout.rooms.is_empty().then(|| {
            let (first, last) = (bounds.width / 4, bounds.width * 3 / 4 - width);
            let [x, y] = [0, 1].map(|axis| {
                places[axis]
                    .or(places[axis + 2])
                    .unwrap_or_else(|| random.around_middle(first, last, entropy))
            });
            Point::new(x, y)
        });

        for (side, along) in Direction::ALL.into_iter().zip(places) {
            let Some(along) = along else { continue };
            let gap = edge_strip(bounds, side, along, width);
            draft.layout.portals.push(Portal { bounds: gap, side });
            let is_near = matches!(side, Direction::North | Direction::West);
            let lane = if is_near { inside.x } else { inside.right() - width };
            if let Some(junction) = junction {
                let turn = |at: Point| if side.is_horizontal() { at } else { at.transposed() };
                let [porch, elbow] = [lane, turn(junction).x].map(|x| turn(Point::new(x, along)));
                draft.layout.corridors.extend([
                    gap,
                    sweep(porch, elbow, width),
                    sweep(elbow, junction, width),
                ]);
            } else {
                let outside = PlannedRoom::new(edge_strip(inside.grown(2), side, along, width));
                let cut = Cut { is_horizontal: !side.is_horizontal(), lane };
                Router::new(draft, &self.style, random, cut, None).join_outside(outside, is_near);
            }
        }
    }
}

impl Step for Portals {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        self.join(Direction::ALL.map(|side| self.place(site, side)), draft, site);
        Ok(())
    }
}

/// Whether connectivity needs the portal on the west edge of `chunk`, or else on its north edge.
fn is_required(key: Key, chunk: Point, is_west: bool) -> bool {
    let block = key.named("block").at(chunk.x >> 2, chunk.y >> 2).bits();
    let cell = Point::new(chunk.x & 3, chunk.y & 3);
    let (towards, along) = if is_west { (cell.x, cell.y) } else { (cell.y, cell.x) };
    let two_bits = |index: u32| (block >> (2 * index) & 3) as i32;
    if towards == 0 {
        return along == two_bits(u32::from(is_west));
    }
    // Every cell but the root steps towards the root, along an axis of its own choosing: a tree.
    let root = Point::new(two_bits(2), two_bits(3));
    let step_of = |cell: Point| {
        let prefers_x = block >> (8 + cell.y * 4 + cell.x) & 1 == 1;
        let away = root - cell;
        if away.x != 0 && (prefers_x || away.y == 0) {
            Point::new(away.x.signum(), 0)
        } else {
            Point::new(0, away.y.signum())
        }
    };
    let other = cell.step(if is_west { Direction::West } else { Direction::North });
    cell + step_of(cell) == other || other + step_of(other) == cell
}
