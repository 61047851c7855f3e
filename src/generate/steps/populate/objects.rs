//! Makes a site's objects: its stairs, and then its spawns.

use super::places::{Places, middle_of_largest_region};
use super::spawn_table::{Row, SpawnTable};
use super::spawns::{Spawner, new_object};
use crate::Result;
use crate::config::{ObjectKind, Spawn};
use crate::generate::steps::draft::Scratch;
use crate::generate::steps::{Demand, Draft, Miss, Site, Step};
use crate::grid::SpatialHash;
use crate::heap::Grow;
use crate::level::{Contents, Object};

/// Gives a site its objects, on the stairs' tiles that an earlier step chose and from the spawn table.
#[derive(Debug)]
pub(crate) struct Populate<'a> {
    pub table: &'a SpawnTable,
    pub level: i32,
    /// Whether some floor may be cut off.
    pub has_pockets: bool,
}

impl Populate<'_> {
    pub fn has_spawns(&self) -> bool {
        self.table.rows_on(self.level).next().is_some()
    }

    /// What is left of `vacant` tiles once every row has its `min`.
    fn spare_tiles(&self, vacant: u64) -> Result<u64, Miss> {
        let needed = self.table.rows_on(self.level).map(|row| row.spawn.min as usize).sum();
        self.table.rows_on(self.level).try_fold(vacant, |spare, row| {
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
}

impl Step for Populate<'_> {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let Draft { terrain, contents, starts, reserved, scratch, .. } = draft;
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
        if self.has_spawns() {
            if site.is_bounded() {
                starts.extend(contents.start().or_else(|| middle_of_largest_region(&terrain.open)));
            }
            let places = Places { site, terrain, contents, starts };
            places.mark_vacant(self.has_pockets, scratch);
            let Scratch { grids: [vacant, allowed, ..], points: shortlist, .. } = scratch;
            reserved.iter().for_each(|&at| vacant.set(at - origin, false));
            let spare = site.is_bounded().then(|| self.spare_tiles(vacant.count())).transpose()?;
            let mut spawner = Spawner {
                places,
                vacant,
                allowed,
                shortlist,
                spare,
                objects: &mut objects,
                fallbacks: contents.fallbacks,
            };
            self.table.rows_on(self.level).for_each(|row| spawner.place_spawns(row, key));
            contents.fallbacks = spawner.fallbacks;
        }
        for (index, object) in objects.iter_mut().enumerate() {
            object.id = site.ids().get(contents.rooms.len() + index);
            object.position = object.position + origin;
        }
        // The objects of templates have their ids already, which come later.
        objects.checked_extend_from_slice(&contents.objects);
        note_rooms(&mut objects, contents, site);
        objects.shrink_to_fit();
        contents.objects = objects;
        Ok(())
    }

    fn reach(&self, _: &Site) -> i32 {
        self.table.rows_on(self.level).map(|row| row.spawn.safe_radius).max().unwrap_or(0)
    }
}

fn note_rooms(objects: &mut [Object], contents: &Contents, site: &Site) {
    let hash = SpatialHash::new(site.bounds, objects.iter().map(|object| object.position));
    for room in &contents.rooms {
        let shape = contents.shape(room);
        hash.near(room.bounds, |index| {
            if shape.contains(objects[index].position) {
                objects[index].room = Some(room.id);
            }
        });
    }
}
