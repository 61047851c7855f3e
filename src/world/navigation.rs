//! Paths, distance fields and sight on a world's levels.

use super::{View, World};
use crate::Result;
use crate::grid::Point;
use crate::nav::{self, FieldQuery, Heading, Path, PathQuery, Scratch};

impl World {
    /// Finds a cheapest path. Its points replace those in `points`, which can serve query after query.
    ///
    /// ```
    /// use everdelve::nav::{Moves, Outcome, PathQuery};
    /// use everdelve::{Config, Rect, World};
    ///
    /// let world = World::new(&Config::from_toml("preset = 'classic'")?, 7)?;
    /// let rooms = world.rooms(0, Rect::new(0, 0, 128, 128))?;
    /// let mut query = PathQuery::new(rooms[0].bounds.centre(), rooms[9].bounds.centre());
    /// query.agent.moves = Moves::Eight;
    /// let mut points = Vec::new();
    /// let path = world.find_path(0, &query, &mut points)?;
    /// assert_eq!(path.outcome, Outcome::Found);
    /// assert_eq!(path.points.last(), Some(&query.goal));
    /// # Ok::<(), everdelve::Error>(())
    /// ```
    pub fn find_path<'a>(
        &self,
        level: i32,
        query: &PathQuery,
        points: &'a mut Vec<Point>,
    ) -> Result<Path<'a>> {
        self.with_path(level, query, |path| {
            path.points.clone_into(points);
            Ok(Path { points, outcome: path.outcome, cost: path.cost, steps: path.steps })
        })
    }

    /// Finds a cheapest path, and lends it to `read`, which must not call this world.
    #[inline]
    pub(crate) fn with_path<R>(
        &self,
        level: i32,
        query: &PathQuery,
        read: impl FnOnce(Path) -> Result<R>,
    ) -> Result<R> {
        self.navigate(level, |view, scratch| read(nav::find_path(view, scratch, query)?))
    }

    /// Writes the cost from each tile of an area to its nearest source. See [`nav::distance_field`].
    pub fn distance_field(
        &self,
        level: i32,
        query: &FieldQuery,
        sources: &[Point],
        distances: &mut [f32],
    ) -> Result<()> {
        self.navigate(level, |view, scratch| {
            nav::distance_field(view, scratch, query, sources, distances)
        })
    }

    /// Moves each of `positions` one step over a distance field. See [`nav::field_steps`].
    pub fn field_steps(
        &self,
        level: i32,
        query: &FieldQuery,
        distances: &[f32],
        heading: Heading,
        positions: &mut [Point],
    ) -> Result<()> {
        self.navigate(level, |view, scratch| {
            nav::field_steps(view, scratch, query, distances, heading, positions)
        })
    }

    /// Writes which tiles `eye` sees within `radius`. See [`nav::field_of_view`].
    pub fn field_of_view(
        &self,
        level: i32,
        eye: Point,
        radius: u32,
        visible: &mut [u8],
    ) -> Result<()> {
        self.navigate(level, |view, scratch| {
            nav::field_of_view(view, scratch, eye, radius, visible)
        })
    }

    /// Whether two tiles see each other.
    pub fn line_of_sight(&self, level: i32, a: Point, b: Point) -> Result<bool> {
        self.view(level, |view| nav::line_of_sight(view, a, b))
    }

    #[inline(always)]
    fn navigate<R>(
        &self,
        level: i32,
        work: impl FnOnce(&View, &mut Scratch) -> Result<R>,
    ) -> Result<R> {
        self.view(level, |view| self.searches.with(|scratch| work(view, scratch)))
    }
}
