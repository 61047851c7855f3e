//! Movement between exact positions: any-angle paths, rays, crowds and navigation meshes.

use super::access::pace_of;
use super::parts::World;
use crate::Result;
use crate::geometry::{self, Layer, NavMesh};
use crate::grid::fixed::checked_radius;
use crate::grid::{KindSet, Rect, Tile, Tiles, Vec2};
use crate::heap::Grow;
use crate::nav::{AnyAnglePath, AnyAngleQuery, Body, Cast, FieldQuery, Ray};
use crate::sync::Pace;

/// The most rays or bodies in a brief call.
const BRIEF_COUNT: usize = 4096;

fn pace_of_count(count: usize) -> Pace {
    if count <= BRIEF_COUNT { Pace::Brief } else { Pace::Long }
}

impl World {
    /// Finds a path of straight legs at any angle, along which a round body touches no wall. Its
    /// points replace those in `points`, which can serve query after query.
    ///
    /// ```
    /// use everdelve::nav::AnyAngleQuery;
    /// use everdelve::{Config, Vec2, World};
    ///
    /// let world = World::new(&Config::from_toml("preset = 'blank'")?, 7)?;
    /// let query = AnyAngleQuery::new(Vec2::new(2.5, 2.25), Vec2::new(14.5, 7.25), 0.4);
    /// let mut points = Vec::new();
    /// let path = world.find_any_angle_path(0, &query, &mut points)?;
    /// assert_eq!((path.points, path.cost), (&[query.start, query.goal][..], 13.0));
    /// # Ok::<(), everdelve::Error>(())
    /// ```
    pub fn find_any_angle_path<'a>(
        &self,
        level: i32,
        query: &AnyAngleQuery,
        points: &'a mut Vec<Vec2>,
    ) -> Result<AnyAnglePath<'a>> {
        let summary = self.with_any_angle_path(level, query, |path| {
            points.clear();
            points.checked_extend_from_slice(path.points);
            Ok(AnyAnglePath { points: &[], ..path })
        });
        summary.map(|path| AnyAnglePath { points, ..path })
    }

    /// Finds an any-angle path, and lends it to `read`, which must not call this world.
    pub(crate) fn with_any_angle_path<R>(
        &self,
        level: i32,
        query: &AnyAngleQuery,
        mut read: impl FnMut(AnyAnglePath) -> Result<R>,
    ) -> Result<R> {
        self.navigate(level, Pace::Long, |view, scratch| {
            read(scratch.motion.paths.find(view, &mut scratch.paths, query)?)
        })
    }

    /// Moves each ray until a tile of `layer` stops it, and writes how it ended to the start of `casts`.
    pub fn cast_rays(
        &self,
        level: i32,
        layer: Layer,
        rays: &[Ray],
        casts: &mut [Cast],
    ) -> Result<()> {
        let (room, needed) = (casts.len(), rays.len());
        ensure!(room >= needed, Buffer, "there is room for {room} casts, but {needed} are needed");
        self.with_casts(level, layer, rays, &mut |index, cast| casts[index] = cast)
    }

    /// Passes `write` each ray's index and how it ended, perhaps twice. It must not call this world.
    pub(crate) fn with_casts(
        &self,
        level: i32,
        layer: Layer,
        rays: &[Ray],
        write: &mut dyn FnMut(usize, Cast),
    ) -> Result<()> {
        self.navigate(level, pace_of_count(rays.len()), |view, scratch| {
            scratch.motion.rays.cast(view, layer.checked_kinds(view.kinds())?, rays, write);
            Ok(())
        })
    }

    /// Moves a crowd down the field `distances` for `seconds`, clear of walls and of each other. The
    /// tiles and the agent are those of this call, as in [`Self::follow_field`].
    pub fn steer_crowd(
        &self,
        level: i32,
        query: &FieldQuery,
        distances: &[f32],
        seconds: f64,
        bodies: &mut [Body],
    ) -> Result<()> {
        self.navigate(level, pace_of_count(bodies.len()), |view, scratch| {
            scratch.motion.crowd.steer(view, query, distances, seconds, bodies)
        })
    }

    /// The ground of `area` that is at least `radius` from the void and from every tile of `layer`, along
    /// both axes. Areas that share a whole side have the same edges along it.
    pub fn nav_mesh(&self, level: i32, area: Rect, layer: Layer, radius: f64) -> Result<NavMesh> {
        let radius = checked_radius(radius)?;
        self.view(level, pace_of(area.checked()?), |view| {
            let closed = layer.checked_kinds(view.kinds())? | KindSet::from_iter([Tile::VOID]);
            Ok(geometry::nav_mesh(view, area, !closed, radius))
        })
    }
}
