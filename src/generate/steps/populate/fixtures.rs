//! The walls and doors of a site, and whether a spot stands by them as its row's `place` asks.

use super::occupancy::{Occupancy, Spot};
use super::places::Area;
use crate::config::{Barrier, Library, Place};
use crate::grid::morphology::{dilate, mark_corner_tiles};
use crate::grid::{BitGrid, Rect, Tile};

/// What props stand on or by, as it was before any was placed. Positions count from the site's corner.
#[derive(Default)]
pub(super) struct Fixtures {
    /// The unwalkable tiles that block sight. So a pillar is a wall, and a pit is none.
    walls: BitGrid,
    /// The walls on which spawns hang.
    pub hung: BitGrid,
    /// The floor that an object on a wall may face.
    pub floor: BitGrid,
    /// The tiles that templates keep as they are.
    pub templates: BitGrid,
    doorways: BitGrid,
}

impl Fixtures {
    pub fn new(floor: &Occupancy, opaque: &[Tile], library: &Library) -> Self {
        let (Rect { width, height, .. }, origin) = (floor.site.bounds, floor.site.bounds.origin());
        let [mut walls, hung, mut templates, mut doorways] =
            std::array::from_fn(|_| BitGrid::new(width, height));
        floor.terrain.mark_walls(|kind| opaque.contains(&kind), &mut walls);
        floor.places().for_each_template_part(library, |part| templates.fill(part));
        for door in &floor.contents.doors {
            doorways.fill(door.bounds.relative_to(origin));
        }
        // Nothing beside a secret door may give it away.
        for lock in floor.contents.locks.iter().filter(|lock| lock.barrier == Barrier::Secret) {
            doorways.clear(lock.door.relative_to(origin));
        }
        Self { walls, hung, floor: floor.vacant.clone(), templates, doorways }
    }

    /// Makes `tiles` the walls that have nothing on them, and are near a tile of `faced`.
    pub fn mark_bare_walls(&self, faced: &BitGrid, floor: &Occupancy, tiles: &mut BitGrid) {
        tiles.copy_from(faced);
        dilate(faced, tiles);
        tiles.combine(&self.walls, |near, walls| near & walls);
        tiles.combine(&self.hung, |walls, hung| walls & !hung);
        for object in &floor.contents.objects {
            tiles.set(object.position - floor.site.bounds.origin(), false);
        }
    }

    /// Takes out of `tiles` most of those on which an object of one tile would not suit `area`.
    pub fn narrow(&self, area: Area, tiles: &mut BitGrid) {
        let mut near = self.walls.clone();
        match area {
            Area::Place(Place::AgainstWall) => dilate(&self.walls, &mut near),
            Area::Place(Place::BesideDoor) => dilate(&self.doorways, &mut near),
            Area::Place(Place::Corners) => {
                let mut rest = self.walls.clone();
                rest.invert();
                mark_corner_tiles(&rest, &mut near);
            }
            _ => return,
        }
        tiles.combine(&near, |tiles, near| tiles & near);
    }

    /// Whether `spot` has the walls and doors about it that `area` asks for.
    pub fn suit(&self, area: Area, spot: Spot) -> bool {
        let is_wall = |side: Rect| self.walls.all_in(side);
        match area {
            Area::Place(Place::AgainstWall) => is_wall(spot.back()),
            Area::Place(Place::Corners) => {
                is_wall(spot.back()) && (is_wall(spot.beside(1)) || is_wall(spot.beside(3)))
            }
            Area::Place(Place::BesideDoor) => {
                let (back, along) = (spot.back(), spot.facing.turned(1).offset());
                is_wall(back)
                    && self.doorways.any_in(back.moved(along).hull(back.relative_to(along)))
            }
            _ => true,
        }
    }
}
