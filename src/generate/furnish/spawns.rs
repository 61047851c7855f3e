//! Stocks a site from the spawn table.
//!
//! Rows are placed in order, and every object draws from a stream of its own. So a row added at the
//! end moves nothing, and one added earlier moves only objects whose tiles it takes.

use super::places::{Site, clear_disc};
use super::{Furnishing, Workshop, object};
use crate::config::{Params, Spawn};
use crate::generate::contents::Object;
use crate::grid::{BitGrid, Point};
use crate::random::{Key, Stream};

/// Random tiles that an object tries before it picks from a list of the allowed ones.
const DARTS: usize = 48;

/// What spawns keep away from, or gather round.
pub(super) struct Landmarks<'a> {
    pub entrances: &'a [Point],
    pub exit: Option<Point>,
    /// Whether another site lies beyond the edges, with objects that spacing must allow for.
    pub has_neighbours: bool,
}

/// The first row of the user's that got fewer objects than its `min`.
pub(super) struct Shortfall {
    pub row: usize,
    pub placed: i32,
}

impl Furnishing {
    /// The rows that put objects on `level`, with their places in the table.
    pub(super) fn rows_on(&self, level: i32) -> impl Iterator<Item = (usize, &Spawn)> {
        let applies = move |row: &Spawn| row.max > 0 && (row.first..=row.last).contains(&level);
        self.rows.iter().enumerate().filter(move |(_, row)| applies(row))
    }

    /// Adds the spawns of `level` to `objects`, on tiles that it takes out of `workshop.vacant`.
    pub(super) fn stock(
        &self,
        site: Site,
        landmarks: &Landmarks,
        (level, key): (i32, Key),
        workshop: &mut Workshop,
        objects: &mut Vec<Object>,
    ) -> Option<Shortfall> {
        let Workshop { vacant, allowed, shortlist, .. } = workshop;
        let mut shortfall = None;
        for (index, row) in self.rows_on(level) {
            site.mark(row.place, landmarks, allowed);
            allowed.combine(vacant, |place, vacant| place & vacant);
            for &entrance in landmarks.entrances {
                clear_disc(allowed, entrance, row.safe_radius);
            }
            if landmarks.has_neighbours {
                keep_off_edges(allowed, (row.spacing / 2).max(1));
            }
            shortlist.clear();

            let kind = row.kind();
            let namesakes = self.rows[..index].iter().filter(|other| other.name == row.name);
            let key = key.named("spawns").with(kind.0.into()).with(namesakes.count() as u64);
            for placed in 0..key.stream().between(row.min, row.max) {
                let key = key.with(placed as u64 + 1);
                let Some(at) = pick(allowed, shortlist, &mut key.stream()) else {
                    // A chunk takes what it has space for.
                    if placed < row.min && !landmarks.has_neighbours {
                        shortfall.get_or_insert(Shortfall { row: index, placed });
                    }
                    break;
                };
                vacant.set(at, false);
                allowed.set(at, false);
                clear_disc(allowed, at, row.spacing);
                objects.push(object(kind, at, &site.terrain.open, key));
            }
        }
        // So does the default table, which nobody asked for. A save spells it out, so its rows
        // identify it.
        shortfall
            .filter(|_| !self.rows.iter().filter(|row| row.max > 0).eq(&Params::default().spawns))
    }
}

/// Half of the spacing on each side of an edge makes up the whole.
fn keep_off_edges(tiles: &mut BitGrid, margin: i32) {
    let bounds = tiles.bounds();
    let inset = bounds.width - margin.min(bounds.width);
    for offset in [Point::new(inset, 0), Point::new(0, inset)] {
        tiles.clear(bounds.moved(offset));
        tiles.clear(bounds.relative_to(offset));
    }
}

/// A random tile of `allowed`. `shortlist` is empty, or holds every allowed tile and some stale
/// ones.
pub(super) fn pick(
    allowed: &BitGrid,
    shortlist: &mut Vec<Point>,
    random: &mut Stream,
) -> Option<Point> {
    let bounds = allowed.bounds();
    for _ in 0..DARTS {
        let at =
            Point::new(random.between(0, bounds.width - 1), random.between(0, bounds.height - 1));
        if allowed.get(at) {
            return Some(at);
        }
    }
    if shortlist.is_empty() {
        shortlist.extend(allowed.points());
    }
    while !shortlist.is_empty() {
        let at = shortlist.swap_remove(random.below(shortlist.len() as u32) as usize);
        if allowed.get(at) {
            return Some(at);
        }
    }
    None
}
