//! What to solve: a grid, a seed and constraints.

use everdelve::wfc::{Constraints, Order, Query};
use godot::{global::Error, prelude::*};

use super::{to_ids, to_sides};
use crate::convert::narrow;
use crate::failure::{Result, status};

/// A grid to solve, and the constraints that its result must meet.
///
/// In two dimensions, z is 0 and the depth is 1. The solve checks the constraints' ids and cells.
#[derive(GodotClass)]
#[class(init)]
pub struct EverdelveWfcQuery {
    /// Each seed gives a result of its own.
    #[var]
    seed: i64,
    /// The numbers of columns, rows and layers.
    #[var]
    #[init(val = Vector3i::new(32, 32, 1))]
    size: Vector3i,
    /// The last column neighbours the first.
    #[var]
    wrap_x: bool,
    /// The last row neighbours the first.
    #[var]
    wrap_y: bool,
    /// The highest layer neighbours the lowest.
    #[var]
    wrap_z: bool,
    /// `Everdelve.WFC_ENTROPY` or `WFC_SCANLINE`.
    #[var]
    order: i64,
    /// The most visits to cells. 0 allows about a thousand for each cell and a few million more.
    #[var]
    budget: i64,
    constraints: Option<Constraints>,
}

#[godot_api]
impl EverdelveWfcQuery {
    /// One cell holds `id`.
    #[func]
    fn fix(&mut self, cell: Vector3i, id: i64) -> Error {
        self.add(|all| Ok(all.fix(axes(cell, "cell")?, int!(id))))
    }

    /// Each cell of a box holds one of `ids`.
    #[func]
    fn allow(&mut self, corner: Vector3i, size: Vector3i, ids: PackedInt32Array) -> Error {
        self.add(|all| Ok(all.allow(axes(corner, "corner")?, axes(size, "size")?, &to_ids(&ids)?)))
    }

    /// No cell of a box holds one of `ids`.
    #[func]
    fn forbid(&mut self, corner: Vector3i, size: Vector3i, ids: PackedInt32Array) -> Error {
        self.add(|all| Ok(all.forbid(axes(corner, "corner")?, axes(size, "size")?, &to_ids(&ids)?)))
    }

    /// Each outermost cell on a mask of sides, such as `Everdelve.WFC_AROUND`, holds one of `ids`.
    #[func]
    fn border(&mut self, sides: i64, ids: PackedInt32Array) -> Error {
        self.add(|all| Ok(all.border(to_sides(sides)?, &to_ids(&ids)?)))
    }

    /// From `least` to `most` cells hold one of `ids`.
    #[func]
    fn count(
        &mut self,
        ids: PackedInt32Array,
        least: i64,
        #[opt(default = i64::from(u32::MAX))] most: i64,
    ) -> Error {
        self.add(|all| Ok(all.count(&to_ids(&ids)?, int!(least), int!(most))))
    }

    /// Gives the mask of the sides through which `id` can be walked, in place of what the rules say.
    #[func]
    fn set_walkable(&mut self, id: i64, sides: i64) -> Error {
        self.add(|all| Ok(all.set_walkable(int!(id), to_sides(sides)?)))
    }

    /// Every walkable cell reaches every other.
    #[func]
    fn connect_walkable(&mut self) -> Error {
        self.add(|all| Ok(all.connect()))
    }
}

impl EverdelveWfcQuery {
    fn add(&mut self, add: impl FnOnce(&mut Constraints) -> Result<&mut Constraints>) -> Error {
        status(|| {
            match &mut self.constraints {
                Some(constraints) => _ = add(constraints)?,
                none => *none = Some(add(&mut Constraints::default())?.clone()),
            }
            Ok(())
        })
    }

    pub fn checked(&self) -> Result<Query<'_>> {
        let Self { order, budget, .. } = *self;
        Ok(Query {
            seed: self.seed as u64,
            size: axes(self.size, "size")?,
            wrap: [self.wrap_x, self.wrap_y, self.wrap_z],
            order: pick!(order, [Order::Entropy, Order::Scanline]),
            budget: (budget != 0).then_some(int!(budget)),
            constraints: self.constraints.as_ref(),
        })
    }
}

fn axes(Vector3i { x, y, z }: Vector3i, name: &str) -> Result<[u32; 3]> {
    Ok([narrow(x.into(), name)?, narrow(y.into(), name)?, narrow(z.into(), name)?])
}
