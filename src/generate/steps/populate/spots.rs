//! Finds the spots where the objects of one spawn row may stand.
//!
//! Whole grids narrow the site down to the allowed tiles. What depends on an object's facing, or on
//! what it would block, is then tested tile by tile.

use std::collections::VecDeque;

use super::fixtures::Fixtures;
use super::occupancy::{Occupancy, Spot};
use super::places::{Area, DARTS, open_side, pick_in, random_side, towards};
use super::spawn_table::{Row, SpawnTable};
use crate::config::Place;
use crate::grid::morphology::clear_disc;
use crate::grid::{BitGrid, Direction, Point, Rect};
use crate::heap;
use crate::level::{Fallbacks, Object};
use crate::random::Key;

/// Where the next object of a row may stand. They start as the row's own, and relax from there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Limits {
    pub area: Area,
    pub spacing: i32,
    pub safe_radius: i32,
}

impl Limits {
    /// The next weaker limits, for a row that has `placed` of its `min` and no space for more.
    pub fn relaxed(self, placed: i32, min: i32) -> Option<Self> {
        let shrunk = |distance: i32| distance - (distance / 8).max(1);
        if let Some(area) = self.area.next_best() {
            Some(Self { area, ..self })
        } else if self.spacing > 1 {
            // The number that fit grows with the inverse square of their spacing, at best.
            let fitting =
                (i64::from(self.spacing).pow(2) * i64::from(placed) / i64::from(min)).isqrt();
            Some(Self { spacing: shrunk(self.spacing).min(fitting as i32), ..self })
        } else {
            (self.safe_radius > 0).then(|| Self { safe_radius: shrunk(self.safe_radius), ..self })
        }
    }

    /// Counts `objects` under the last of the `asked` limits that gave way for them, if any did.
    pub fn count(self, asked: Self, objects: u32, fallbacks: &mut Fallbacks) {
        if self.safe_radius != asked.safe_radius {
            fallbacks.safe_radius += objects;
        } else if self.spacing != asked.spacing {
            fallbacks.spacing += objects;
        } else if self.area != asked.area {
            fallbacks.place += objects;
        }
    }
}

/// The search for the spots of the row in hand. Positions count from the site's corner.
pub(super) struct Spots<'a> {
    table: &'a SpawnTable,
    level: i32,
    pub fixtures: Fixtures,
    /// The tiles that the row may cover.
    allowed: &'a mut BitGrid,
    /// The floor that a row on the wall may face.
    faced: &'a mut BitGrid,
    shortlist: &'a mut Vec<Point>,
    area: Area,
    /// The room that the search keeps to.
    room: Option<usize>,
    /// The rooms whose centres take turns, each with the steps from it within which no spot is left.
    centres: VecDeque<(usize, i32)>,
}

impl<'a> Spots<'a> {
    pub fn new(
        table: &'a SpawnTable,
        level: i32,
        fixtures: Fixtures,
        [allowed, faced]: [&'a mut BitGrid; 2],
        shortlist: &'a mut Vec<Point>,
    ) -> Self {
        let (area, room, centres) = (Area::Place(Place::Anywhere), None, VecDeque::new());
        Self { table, level, fixtures, allowed, faced, shortlist, area, room, centres }
    }

    /// Marks the tiles that meet `limits`, for a row that has `placed` some objects already.
    pub fn mark_allowed(
        &mut self,
        row: &Row,
        limits: Limits,
        placed: &[Object],
        floor: &Occupancy,
    ) {
        let (Limits { area, spacing, safe_radius }, site) = (limits, floor.site);
        floor.places().mark(area, self.allowed);
        if !row.filter.roles.is_empty() {
            floor.places().mark_rooms(row.filter.rooms(&floor.roles), self.faced);
            self.allowed.combine(self.faced, |area, rooms| area & rooms);
        }
        if row.is_on_wall() {
            self.faced.copy_from(self.allowed);
            self.faced.combine(&self.fixtures.floor, |area, floor| area & floor);
            self.fixtures.mark_bare_walls(self.faced, floor, self.allowed);
        } else {
            self.allowed.combine(floor.vacant, |area, vacant| area & vacant);
        }
        if !row.is_plain {
            self.narrow(row, area, floor);
        }
        for &start in floor.starts {
            clear_disc(self.allowed, start - site.bounds.origin(), safe_radius);
        }
        if !site.is_bounded() {
            // Half of the spacing on each side of a chunk's edge makes up the whole.
            clear_edges(self.allowed, (spacing / 2).max(1));
        }
        self.keep_away(placed, spacing);
    }

    /// Takes out the allowed tiles that the row's `on`, `tile` and `place` rule out.
    fn narrow(&mut self, row: &Row, area: Area, floor: &Occupancy) {
        floor.terrain.retain_biomes(row.filter.biomes, self.allowed);
        if !row.on.is_empty() {
            self.table.deposits.retain(&row.on, self.level, floor.places(), self.allowed);
        }
        if row.tile.is_some() {
            self.allowed.combine(&self.fixtures.templates, |tiles, templates| tiles & !templates);
        }
        if row.is_solid() && area != Area::Place(Place::Centre) {
            let origin = floor.site.bounds.origin();
            let centres = floor.contents.rooms.iter().map(|room| room.centre() - origin);
            centres.for_each(|at| self.allowed.set(at, false));
        }
        if row.spawn.width * row.spawn.depth == 1 {
            self.fixtures.narrow(area, self.allowed);
        }
    }

    /// Keeps the row's later objects `spacing` from these.
    pub fn keep_away(&mut self, objects: &[Object], spacing: i32) {
        if spacing > 1 {
            objects.iter().for_each(|object| clear_disc(self.allowed, object.position, spacing));
        }
    }

    /// Notes that an object of `row` stands on `spot`.
    pub fn take(&mut self, row: &Row, spot: Spot) {
        self.allowed.clear(spot.tiles);
        if row.is_on_wall() {
            self.fixtures.hung.fill(spot.tiles);
        }
    }

    /// Begins a search in one room, or in the whole site.
    pub fn begin(
        &mut self,
        row: &Row,
        area: Area,
        room: Option<usize>,
        key: Key,
        floor: &Occupancy,
    ) {
        (self.area, self.room) = (area, room);
        self.shortlist.clear();
        if area == Area::Place(Place::Centre) {
            let mut rooms = match room {
                Some(room) => vec![(room, 0)],
                None => heap::collect(row.filter.rooms(&floor.roles).map(|room| (room, 0))),
            };
            key.named("centres").stream().shuffle(&mut rooms);
            self.centres = rooms.into();
        }
    }

    /// A spot for an object that stands alone, or for the first of a group.
    pub fn find(&mut self, row: &Row, key: Key, floor: &Occupancy) -> Option<Spot> {
        if self.area == Area::Place(Place::Centre) {
            return self.find_central(row, floor);
        }
        let (first, origin) = (random_side(key), floor.site.bounds.origin());
        let within = self.room.map_or(floor.site.local(), |room| {
            floor.contents.rooms[room].bounds.relative_to(origin).grown(row.is_on_wall().into())
        });
        let mut shortlist = std::mem::take(self.shortlist);
        // Few of a room's tiles suit a prop, so listing them beats throwing darts.
        let darts = if self.room.is_some() && !row.is_plain { 0 } else { DARTS };
        let spot = pick_in(self.allowed, within, darts, &mut shortlist, &mut key.stream(), |at| {
            if row.is_plain {
                return Some(row.spot(at, open_side(at, &floor.terrain.open, first)));
            }
            self.fit(row, at, first, floor)
        });
        *self.shortlist = shortlist;
        spot
    }

    /// The spot that is nearest to the centre of the room whose turn it is. It faces a door.
    fn find_central(&mut self, row: &Row, floor: &Occupancy) -> Option<Spot> {
        while let Some((index, least)) = self.centres.pop_front() {
            let room = &floor.contents.rooms[index];
            let facing = towards(floor.contents.doors_of(room.id), room.centre());
            let half = row.spot(Point::default(), facing).tiles.centre();
            let corner = room.centre() - floor.site.bounds.origin() - half;
            self.room = Some(index);
            for steps in least..room.bounds.width + room.bounds.height {
                let mut ring = (-steps..=steps)
                    .flat_map(|x| [1, -1].map(|sign| Point::new(x, sign * (steps - x.abs()))));
                if let Some(spot) = ring.find_map(|to| self.fit(row, corner + to, facing, floor)) {
                    self.centres.push_back((index, steps));
                    return Some(spot);
                }
            }
        }
        None
    }

    /// A spot that touches an object of `group`: the earliest that has one, which keeps them close.
    pub fn find_beside(
        &self,
        row: &Row,
        group: &[Object],
        key: Key,
        floor: &Occupancy,
    ) -> Option<Spot> {
        let (mut random, reach) = (key.stream(), row.spawn.width.max(row.spawn.depth));
        group.iter().find_map(|member| {
            let near = row.spot(member.position, member.facing).tiles.grown(1);
            let within = Rect::square(member.position, 1).grown(reach);
            let mut corners = heap::collect(self.allowed.points_in(within));
            random.shuffle(&mut corners);
            let mut spots =
                corners.into_iter().filter_map(|at| self.fit(row, at, member.facing, floor));
            // On a wall, one that faced another way could be on its far side.
            spots.find(|spot| {
                spot.tiles.overlaps(near) && (!row.is_on_wall() || spot.facing == member.facing)
            })
        })
    }

    /// The spot with its corner `at`, if the row may have it. Its facings are tried from `first`.
    fn fit(&self, row: &Row, at: Point, first: Direction, floor: &Occupancy) -> Option<Spot> {
        let Occupancy { site, contents, terrain, blocker, .. } = floor;
        let is_in_room = |home: Rect, room: usize| {
            let shape = contents.shape(&contents.rooms[room]).relative_to(site.bounds.origin());
            home.points().all(|at| shape.contains(at))
        };
        let suits = |&spot: &Spot| {
            let home = if row.is_on_wall() { spot.front() } else { spot.tiles };
            self.fixtures.suit(self.area, spot)
                && self.allowed.all_in(spot.tiles)
                && terrain.open.all_in(spot.front())
                && (!row.is_on_wall() || self.faced.all_in(home))
                && self.room.is_none_or(|room| is_in_room(home, room))
        };
        let spot = (0..4).map(|turn| row.spot(at, first.turned(turn))).find(suits)?;
        let blocker = blocker.as_ref().filter(|_| row.is_solid());
        blocker.is_none_or(|blocker| blocker.allows(&terrain.open, spot.tiles)).then_some(spot)
    }
}

/// Takes the tiles within `margin` of its edges out of a square grid.
fn clear_edges(tiles: &mut BitGrid, margin: i32) {
    let bounds = tiles.bounds();
    let inset = bounds.width - margin.min(bounds.width);
    for offset in [Point::new(inset, 0), Point::new(0, inset)] {
        tiles.clear(bounds.moved(offset));
        tiles.clear(bounds.relative_to(offset));
    }
}
