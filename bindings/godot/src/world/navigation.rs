//! Paths, distance fields and sight. Where a method takes an agent, null is the default one.

use everdelve::nav::{
    FieldOptions, FieldQuery, Heading, PathOptions, PathQuery, field_of_view_area,
};
use everdelve::{Point, Rect};
use godot::prelude::*;

use super::{EverdelveWorld, world};
use crate::agent::{EverdelveAgent, Queries, with_queries};
use crate::convert::{point, rect};
use crate::failure::{Failure, answer};
use crate::packed::{groups, pairs, per_tile, points, zeroed};
use crate::path::EverdelvePath;
use crate::sight::{EverdelveSight, sight_query};

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Finds a cheapest path. A null agent is one tile wide and takes straight steps.
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        level: i64,
        start: Vector2i,
        goal: Vector2i,
        agent: Option<Gd<EverdelveAgent>>,
    ) -> Option<Gd<EverdelvePath>> {
        answer(|| {
            with_queries(agent, |Queries { path: query, path_options: options, .. }| {
                let query = PathQuery { start: point(start), goal: point(goal), ..query };
                let mut points = Vec::new();
                let path =
                    world(&this).find_path_with(int!(level), &query, &options, &mut points)?;
                Ok(Some(EverdelvePath::wrap(path)))
            })
        })
    }

    /// Finds the cheapest path to within the agent's `reach` of any of `targets`, which has four
    /// values for each: x, y, width and height. The path's `target` says which.
    #[func(gd_self)]
    fn find_path_with(
        this: Gd<Self>,
        level: i64,
        start: Vector2i,
        targets: PackedInt32Array,
        agent: Option<Gd<EverdelveAgent>>,
    ) -> Option<Gd<EverdelvePath>> {
        answer(|| {
            let area = |&[x, y, width, height]: &[i32; 4]| Rect::new(x, y, width, height);
            let targets: Vec<Rect> = groups(&targets, "targets")?.iter().map(area).collect();
            if targets.is_empty() {
                return Err(Failure::argument("`targets` is empty".into()));
            }
            with_queries(agent, |queries| {
                let query = PathQuery { start: point(start), ..queries.path };
                let options = PathOptions { targets: &targets, ..queries.path_options };
                let mut points = Vec::new();
                let path =
                    world(&this).find_path_with(int!(level), &query, &options, &mut points)?;
                Ok(Some(EverdelvePath::wrap(path)))
            })
        })
    }

    /// Finds a path for each four values of `ends`: a start's x and y, and a goal's.
    #[func(gd_self)]
    fn find_paths(
        this: Gd<Self>,
        level: i64,
        ends: PackedInt32Array,
        agent: Option<Gd<EverdelveAgent>>,
    ) -> Array<Gd<EverdelvePath>> {
        answer(|| {
            with_queries(agent, |Queries { path: query, path_options: options, .. }| {
                let (level, mut points) = (int!(level), Vec::new());
                let find = |(index, &[x, y, goal_x, goal_y]): (usize, &[i32; 4])| {
                    let (start, goal) = (Point::new(x, y), Point::new(goal_x, goal_y));
                    world(&this)
                        .find_path_with(
                            level,
                            &PathQuery { start, goal, ..query },
                            &options,
                            &mut points,
                        )
                        .map(EverdelvePath::wrap)
                        .map_err(|error| Failure::from(error).within(format_args!("query {index}")))
                };
                groups(&ends, "ends")?.iter().enumerate().map(find).collect()
            })
        })
    }

    /// For each tile of an area, the cost of the cheapest way to the nearest of `sources` (x, y
    /// pairs), or `INF`. With the agent's `flee`, it is a field that leads downhill to safety.
    #[func(gd_self)]
    fn read_distance_field(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        sources: PackedInt32Array,
        agent: Option<Gd<EverdelveAgent>>,
    ) -> PackedFloat32Array {
        Self::read_distance_field_with(this, level, area, sources, PackedArray::new(), agent)
    }

    /// Like `read_distance_field`, with a starting value for each source. A lower one draws from
    /// farther away, and `INF` leaves its source out.
    #[func(gd_self)]
    fn read_distance_field_with(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        sources: PackedInt32Array,
        values: PackedFloat32Array,
        agent: Option<Gd<EverdelveAgent>>,
    ) -> PackedFloat32Array {
        answer(|| {
            with_queries(agent, |Queries { field: query, flee, .. }| {
                let query = FieldQuery { area: rect(area), ..query };
                let (sources, mut field) =
                    (points(&sources, "sources")?, zeroed(query.tile_count()?));
                world(&this).read_distance_field_with(
                    int!(level),
                    &query,
                    &FieldOptions { values: values.as_slice(), flee },
                    &sources,
                    field.as_mut_slice(),
                )?;
                Ok(field)
            })
        })
    }

    /// Where each of `positions` (x, y pairs) is after one step over an area's distance field.
    /// `heading` is `Everdelve.HEADING_TOWARDS` or `HEADING_AWAY`.
    #[func(gd_self)]
    fn follow_field(
        this: Gd<Self>,
        level: i64,
        area: Rect2i,
        field: PackedFloat32Array,
        heading: i64,
        positions: PackedInt32Array,
        agent: Option<Gd<EverdelveAgent>>,
    ) -> PackedInt32Array {
        answer(|| {
            with_queries(agent, |Queries { field: query, .. }| {
                let query = FieldQuery { area: rect(area), ..query };
                let heading = pick!(heading, [Heading::Towards, Heading::Away]);
                let mut moved = points(&positions, "positions")?;
                world(&this).follow_field(
                    int!(level),
                    &query,
                    field.as_slice(),
                    heading,
                    &mut moved,
                )?;
                Ok(pairs(&moved))
            })
        })
    }

    /// A byte for each tile of the square round `eye` whose side is 2 x radius + 1: 1 if it is seen.
    #[func(gd_self)]
    fn read_field_of_view(
        this: Gd<Self>,
        level: i64,
        eye: Vector2i,
        radius: i64,
    ) -> PackedByteArray {
        answer(|| {
            let (level, eye, radius) = (int!(level), point(eye), int!(radius));
            per_tile(field_of_view_area(eye, radius)?, |_, visible| {
                world(&this).read_field_of_view(level, eye, radius, visible)
            })
        })
    }

    /// Whether two tiles see each other. It agrees with `read_field_of_view`.
    #[func(gd_self)]
    fn get_line_of_sight(this: Gd<Self>, level: i64, from: Vector2i, to: Vector2i) -> bool {
        answer(|| Ok(world(&this).line_of_sight(int!(level), point(from), point(to))?))
    }

    /// Like `read_field_of_view`, with the radius and options of `sight`. `facing` is the middle of
    /// its cone, and may have any length but 0.
    #[func(gd_self)]
    fn read_field_of_view_with(
        this: Gd<Self>,
        level: i64,
        eye: Vector2i,
        sight: Option<Gd<EverdelveSight>>,
        #[opt(default = Vector2::RIGHT)] facing: Vector2,
    ) -> PackedByteArray {
        answer(|| {
            let (level, query) = (int!(level), sight_query(sight, eye, facing)?);
            per_tile(field_of_view_area(query.eye, query.radius)?, |_, visible| {
                world(&this).read_field_of_view_with(level, &query, visible)
            })
        })
    }

    /// Whether `read_field_of_view_with` would hold `tile`, which may lie at any distance.
    #[func(gd_self)]
    fn get_line_of_sight_with(
        this: Gd<Self>,
        level: i64,
        eye: Vector2i,
        tile: Vector2i,
        sight: Option<Gd<EverdelveSight>>,
        #[opt(default = Vector2::RIGHT)] facing: Vector2,
    ) -> bool {
        answer(|| {
            let query = sight_query(sight, eye, facing)?;
            Ok(world(&this).line_of_sight_with(int!(level), &query, point(tile))?)
        })
    }
}
