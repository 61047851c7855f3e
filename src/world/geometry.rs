//! Geometry for engines, from the tiles as they are now.

use super::access::pace_of;
use super::parts::World;
use super::view::View;
use crate::geometry::{self, Autotile, Ends, Instance, Layer, Piece};
use crate::grid::{PagePos, Point, Rect, Tiles};
use crate::level::Room;
use crate::{Result, heap};

impl World {
    /// Writes an autotile index for each tile of `area` to the start of `indices`, row by row.
    /// Walls continue into the void round a bounded level, so its border shows no outer edge.
    pub fn read_autotiles(
        &self,
        level: i32,
        area: Rect,
        layer: Layer,
        scheme: Autotile,
        indices: &mut [u8],
    ) -> Result<()> {
        let indices = area.checked()?.buffer(indices)?;
        self.view_layer(level, area, layer, 2, |view| {
            geometry::autotile(view, area, layer, scheme, indices)
        })
    }

    /// Writes a number below `count`, from 1 to 256, for each tile of `area`, to pick among pictures
    /// that mean the same. It is [`Self::tile_random`] scaled down, so edits do not change it.
    pub fn read_variants(
        &self,
        level: i32,
        area: Rect,
        salt: u32,
        count: u32,
        variants: &mut [u8],
    ) -> Result<()> {
        let variants = area.checked()?.buffer(variants)?;
        ensure!(
            (1..=256).contains(&count),
            Argument,
            "the count of variants is {count}, but must be from 1 to 256"
        );
        let random = self.tile_randoms(level, salt)?;
        for (y, row) in (area.y..).zip(variants.chunks_mut(area.width.max(1) as usize)) {
            for (x, variant) in (area.x..).zip(row) {
                *variant = ((u64::from(random(Point::new(x, y))) * u64::from(count)) >> 32) as u8;
            }
        }
        Ok(())
    }

    /// Passes to `emit` rectangles that cover the layer in `area` and do not overlap. Each is as wide
    /// as it can be and then as tall, and they come in the order of their top left tiles. `emit`
    /// must not call this world.
    pub fn rectangles(
        &self,
        level: i32,
        area: Rect,
        layer: Layer,
        emit: impl FnMut(Rect),
    ) -> Result<()> {
        self.view_layer(level, area, layer, 2, |view| geometry::rectangles(view, area, layer, emit))
    }

    /// Passes to `emit` the corners of each outline of the layer in `area`, and whether it is a
    /// loop. Corner `x`, `y` is the top left of that tile. `emit` must not call this world.
    ///
    /// The layer lies on the right of the way that an outline runs, so solids go clockwise on screen
    /// and holes anticlockwise. Tiles that touch only at a corner are not joined.
    pub fn outlines(
        &self,
        level: i32,
        area: Rect,
        layer: Layer,
        ends: Ends,
        emit: impl FnMut(&[Point], bool),
    ) -> Result<()> {
        self.view_layer(level, area, layer, 2, |view| {
            geometry::outlines(view, area, layer, ends, emit)
        })
    }

    /// Passes to `emit` each instance of `pieces` in `area`, piece by piece. `emit` must not call
    /// this world.
    pub fn instances(
        &self,
        level: i32,
        area: Rect,
        pieces: &[Piece],
        emit: impl FnMut(Instance),
    ) -> Result<()> {
        self.view_layer(level, area, Layer::Floors, 48, |view| {
            let rooms = view.rooms(area.grown(1));
            let parts = |&room: &Room| view.shape(&room).parts().map(move |part| (room.id, part));
            let rooms = heap::collect(rooms.iter().flat_map(parts));
            geometry::instances(view, area, pieces, &rooms, emit);
        })
    }

    /// `work` needs about `bits` of memory for each tile. It must not emit twice, so it is begun only
    /// once that memory has been found, and is never run again.
    fn view_layer(
        &self,
        level: i32,
        area: Rect,
        layer: Layer,
        bits: usize,
        work: impl FnOnce(&View),
    ) -> Result<()> {
        let mut work = Some(work);
        self.view(level, pace_of(area.checked()?), |view| {
            layer.checked_kinds(view.kinds())?;
            if work.is_some() {
                PagePos::covering(area.grown(1)).for_each(|at| _ = view.page(at));
                heap::claim(area.area() / 8 * bits);
            }
            work.take().unwrap_or_else(|| heap::fail())(view);
            Ok(())
        })
    }
}
