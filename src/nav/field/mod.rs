//! Distance fields: for each tile of an area, the cost of the cheapest path to the nearest source.
//!
//! | Ground | Search |
//! |---|---|
//! | Every step costs 1 | Breadth-first search, in `counters` |
//! | Every tile costs 1, with octile diagonals that cut no corner | Canonical Dijkstra, in `canonical` |
//! | Any other, or sources with starting values | Dijkstra's algorithm, in `dijkstra` |
//!
//! A flee field is made as in Brogue: every tile becomes a source, whose starting value is its
//! distance times a negative factor.

mod canonical;
mod counters;
mod dijkstra;
mod follow;
mod query;

pub use follow::Heading;
pub use query::{FieldOptions, FieldQuery, MAX_FIELD_AREA};

use super::moves::{Corners, Moves};
use super::resolved_agent::ResolvedAgent;
use crate::Result;
use crate::grid::{BitGrid, Point, Rect, Tiles};

/// The memory of a larger field than this is not kept for the next query.
const KEPT_AREA: usize = 1 << 21;

/// Makes and follows distance fields.
#[derive(Debug, Default)]
pub(crate) struct FieldMaker {
    agent: ResolvedAgent,
    open: BitGrid,
    bfs: counters::CountingBfs,
    dijkstra: dijkstra::Dijkstra,
}

impl FieldMaker {
    /// See [`crate::World::read_distance_field_with`].
    pub fn measure(
        &mut self,
        tiles: &impl Tiles,
        (query, options): (&FieldQuery, &FieldOptions),
        sources: &[Point],
        distances: &mut [f32],
    ) -> Result<()> {
        let Self { agent, open, bfs, dijkstra } = self;
        query.resolve(tiles, distances.len(), agent)?;
        options.check(sources.len())?;
        for source in sources {
            source.checked().map_err(|error| error.within("a source"))?;
        }
        let (area, limit) = (query.area, query.max_distance.unwrap_or(f32::INFINITY));
        if area.is_empty() {
            return Ok(());
        }
        let distances = &mut distances[..area.area()];
        agent.passable_in(tiles, area, open);
        let values = options.values.iter().copied().chain(std::iter::repeat(0.0));
        let valued = sources.iter().zip(values).filter(|(_, value)| value.is_finite());
        let valued = valued.flat_map(|(&source, value)| {
            let covering = agent.covering(Rect::square(source, 1)).intersection(area);
            covering.points().map(move |at| (at - area.origin(), f64::from(value)))
        });
        let valued = valued.filter(|&(at, _)| open.get(at));
        let sources = valued.clone().map(|(at, _)| at);
        let is_even =
            options.values.is_empty() && agent.costs.least == 1 && agent.is_uniform_in(tiles, area);
        if is_even && agent.moves != Moves::Eight {
            bfs.measure(agent, open, sources, limit as u32, distances);
        } else if is_even && agent.corners == Corners::Avoid && area.area() <= canonical::MAX_AREA {
            dijkstra.load(open);
            canonical::measure(dijkstra, sources, limit, distances);
        } else {
            dijkstra.load(open);
            dijkstra.load_tile_costs(tiles, agent, area);
            dijkstra.add_sources(agent, valued);
            dijkstra.measure(agent, limit, distances);
        }
        if let Some(flee) = options.flee {
            let reached =
                open.bounds().points().zip(&*distances).filter(|(_, far)| far.is_finite());
            dijkstra.load(open);
            dijkstra.load_tile_costs(tiles, agent, area);
            dijkstra.add_sources(
                agent,
                reached.map(|(at, &far)| (at, -f64::from(flee) * f64::from(far))),
            );
            dijkstra.confine_to_sources();
            dijkstra.measure(agent, f32::INFINITY, distances);
        }
        if area.area() > KEPT_AREA {
            *self = Self::default();
        }
        Ok(())
    }

    /// See [`crate::World::follow_field`].
    pub fn follow(
        &mut self,
        tiles: &impl Tiles,
        query: &FieldQuery,
        distances: &[f32],
        heading: Heading,
        positions: &mut [Point],
    ) -> Result<()> {
        query.resolve(tiles, distances.len(), &mut self.agent)?;
        for position in &*positions {
            position.checked().map_err(|error| error.within("a position"))?;
        }
        for at in positions.iter_mut().filter(|at| query.area.contains(**at)) {
            *at = follow::next_tile(tiles, &self.agent, query.area, distances, heading, *at);
        }
        Ok(())
    }
}
