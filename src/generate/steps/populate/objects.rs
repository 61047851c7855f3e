//! Makes a site's objects: its stairs, the enemies of its encounters, and then its spawns.

use super::blocker::Blocker;
use super::encounters::EncounterTable;
use super::filter::roles_of;
use super::fixtures::Fixtures;
use super::occupancy::Occupancy;
use super::places::{Places, note_start};
use super::spawn_table::{Row, SpawnTable};
use super::spawns::{Spawner, new_object};
use super::spots::Spots;
use crate::Result;
use crate::config::{BiomeSet, Library, ObjectKind, Place, RoleId, Spawn};
use crate::generate::steps::draft::Scratch;
use crate::generate::steps::{Demand, Draft, Miss, Site, Step};
use crate::grid::{BitGrid, Point, SpatialHash};
use crate::heap::Grow;
use crate::level::{Contents, Object, Room, Terrain};

/// Gives a site its objects, on the stairs' tiles that an earlier step chose and from the tables.
#[derive(Debug)]
pub(crate) struct Populate<'a> {
    pub table: &'a SpawnTable,
    pub encounters: &'a EncounterTable,
    pub library: &'a Library,
    pub level: i32,
    /// Whether some floor may be cut off.
    pub has_pockets: bool,
    /// The widest agent whose ways solid props must keep.
    pub width: i32,
    /// The biomes that the site has, or may have.
    pub biomes: BiomeSet,
    /// Whether it leaves out the rows that are not for rooms, as a landmark does.
    pub is_for_rooms: bool,
}

impl Populate<'_> {
    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.table.rows_on(self.level).filter(|row| {
            row.filter.biomes.admits(self.biomes) && (!self.is_for_rooms || row.needs_rooms())
        })
    }

    fn has_row(&self, is_wanted: impl Fn(&Row) -> bool) -> bool {
        self.rows().any(is_wanted)
    }

    /// Whether it places more than stairs.
    pub fn has_spawns(&self) -> bool {
        self.has_row(|_| true) || self.encounters.has_rows_on(self.level)
    }

    /// Whether it changes the terrain.
    pub fn lays_tiles(&self) -> bool {
        self.has_row(|row| row.tile.is_some())
    }

    /// Whether it changes the terrain of a site with these records.
    pub fn lays_tiles_among(&self, contents: &Contents) -> bool {
        let roles: Vec<RoleId> = roles_of(contents);
        self.has_row(|row| {
            row.tile.is_some() && (!row.needs_rooms() || row.filter.has_rooms(&roles))
        })
    }

    /// Whether a prop may block a room's centre, which then moves.
    pub fn moves_centres(&self) -> bool {
        self.has_row(|row| row.is_solid() && row.spawn.place == Place::Centre)
    }

    /// What is left of `vacant` tiles once every plain row has its `min`.
    fn spare_tiles(&self, vacant: u64) -> Result<u64, Miss> {
        let plain_rows = || self.rows().filter(|row| row.is_plain);
        let needed = plain_rows().map(|row| row.spawn.min as usize).sum();
        plain_rows().try_fold(vacant, |spare, row| {
            let Row { number, spawn: Spawn { name, min, .. }, .. } = row;
            spare.checked_sub(*min as u64).ok_or_else(|| {
                let error = error!(
                    Unsatisfiable,
                    "`spawns` row {number}: `min` is {min}, but the level has space for {spare} of `{name}`: \
                     lower `min`, or raise `width` and `height`"
                );
                Miss::short(Demand::Floor, vacant as usize, needed, error)
            })
        })
    }

    /// Adds the spawns to `objects`. Returns the enemies, and the walls on which spawns hang.
    fn spawn(
        &self,
        draft: &mut Draft,
        site: &Site,
        objects: &mut Vec<Object>,
    ) -> Result<(Vec<Object>, BitGrid), Miss> {
        note_start(draft, site);
        let Draft { terrain, contents, starts, reserved, scratch, .. } = draft;
        let (origin, places) = (site.bounds.origin(), Places { site, terrain, contents, starts });
        places.mark_vacant(self.has_pockets, scratch);
        let Scratch { grids: [vacant, allowed, faced, _], points: shortlist, .. } = scratch;
        // A chunk reserves tiles for stairs that it does not have. Those are often a room's centre.
        let is_idle =
            |at: &Point| vacant.get(*at - origin) && !places.stairs().any(|own| own == *at);
        let mut idle: Vec<Point> = Vec::new();
        if self.has_row(|row| row.spawn.place == Place::Centre) {
            idle.extend(reserved.iter().copied().filter(is_idle));
        }
        reserved.iter().for_each(|&at| vacant.set(at - origin, false));

        let (has_props, has_enemies) =
            (self.has_row(|row| !row.is_plain), self.encounters.has_rows_on(self.level));
        let mut floor = Occupancy {
            roles: if has_props || has_enemies { roles_of(contents) } else { Vec::new() },
            spare: site.is_bounded().then(|| self.spare_tiles(vacant.count())).transpose()?,
            blocker: self.has_row(Row::is_solid).then(|| Blocker::new(places, self.width)),
            site,
            terrain,
            contents,
            starts,
            vacant,
        };
        let fixtures = has_props.then(|| Fixtures::new(&floor, &self.table.opaque, self.library));
        let enemies = has_enemies.then(|| self.encounters.place(self.level, &mut floor));
        let grids = [allowed, faced];
        let spots =
            Spots::new(self.table, self.level, fixtures.unwrap_or_default(), grids, shortlist);
        let mut spawner = Spawner { floor, spots, objects, fallbacks: contents.fallbacks };
        for row in self.rows() {
            if row.spawn.place == Place::Centre {
                idle.drain(..).for_each(|at| spawner.floor.vacant.set(at - origin, true));
            }
            if !row.needs_rooms() || row.filter.has_rooms(&spawner.floor.roles) {
                spawner.place_spawns(row, site.key_for("objects"));
            }
        }
        let Spawner { spots: Spots { fixtures, .. }, fallbacks, .. } = spawner;
        if self.has_row(Row::is_solid) {
            note_blocked(terrain, contents, site);
        }
        contents.fallbacks = fallbacks;
        Ok((enemies.unwrap_or_default(), fixtures.hung))
    }
}

impl Step for Populate<'_> {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let Draft { terrain, contents, reserved, .. } = draft;
        let (key, origin, mut objects) =
            (site.key_for("objects"), site.bounds.origin(), Vec::new());
        let stairs = [
            (ObjectKind::ENTRANCE, contents.stairs.entrance),
            (ObjectKind::EXIT, contents.stairs.exit),
        ];
        for (index, (kind, at)) in (0..).zip(stairs) {
            objects
                .extend(at.map(|at| new_object(kind, at - origin, &terrain.open, key.with(index))));
            reserved.extend(at);
        }
        let (enemies, hung) = if self.has_spawns() {
            self.spawn(draft, site, &mut objects)?
        } else {
            Default::default()
        };
        let contents = &mut draft.contents;
        for (index, object) in objects.iter_mut().enumerate() {
            object.id = site.ids().get(contents.rooms.len() + index);
            object.position = object.position + origin;
        }
        // The objects of earlier steps, and then the enemies, have their ids already, which come later.
        objects.checked_extend_from_slice(&contents.objects);
        objects.checked_extend(
            enemies.into_iter().map(|own| Object { position: own.position + origin, ..own }),
        );
        note_rooms(&mut objects, &hung, contents, site);
        objects.shrink_to_fit();
        contents.objects = objects;
        Ok(())
    }

    fn reach(&self, _: &Site) -> i32 {
        self.table.rows_on(self.level).map(|row| row.spawn.safe_radius).max().unwrap_or(0)
    }
}

/// Brings the records up to date with tiles that have become unwalkable.
pub(in crate::generate::steps) fn note_blocked(
    Terrain { open, .. }: &Terrain,
    contents: &mut Contents,
    site: &Site,
) {
    if site.is_bounded() && !contents.rooms.is_empty() {
        let walkable = contents.walkable.get_or_insert_with(|| open.clone());
        walkable.combine(open, |before, now| before & now);
    }
    let is_open = |at: &Point| open.get(*at - site.bounds.origin());
    for room in contents.rooms.iter_mut().filter(|room| !is_open(&room.centre())) {
        let tiles =
            contents.masks.shape(room.id, room.bounds).parts().flat_map(|part| part.points());
        let nearest = tiles.filter(is_open).min_by_key(|at| at.steps_to(room.centre()));
        *room = Room::new(room.id, room.bounds, nearest.unwrap_or(room.centre()));
    }
}

/// An object belongs to the room that it stands in, or if its tile is in `hung`, that it faces.
fn note_rooms(objects: &mut [Object], hung: &BitGrid, contents: &Contents, site: &Site) {
    let home = |&Object { position, facing, .. }: &Object| {
        if hung.get(position - site.bounds.origin()) { position.step(facing) } else { position }
    };
    let hash = SpatialHash::new(site.bounds, objects.iter().map(home));
    for room in &contents.rooms {
        let shape = contents.shape(room);
        hash.near(room.bounds, |index| {
            if shape.contains(home(&objects[index])) {
                objects[index].room = Some(room.id);
            }
        });
    }
}
