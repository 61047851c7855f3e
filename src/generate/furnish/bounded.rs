//! The stairs and spawns of a bounded level.

use super::places::Site;
use super::spawns::{Landmarks, Shortfall, pick};
use super::{Furnishing, Workshop, object, register};
use crate::Result;
use crate::config::ObjectKind;
use crate::generate::contents::{Contents, Ids};
use crate::generate::terrain::Terrain;
use crate::grid::{BitGrid, Flood, Point};
use crate::random::Key;

impl Furnishing {
    /// Puts the entrance and the exit far apart: one sweep finds an end of the level, and a second
    /// finds the other. On a map with loops, some other pair may be farther still.
    pub(in crate::generate) fn add_stairs(
        &self,
        terrain: &Terrain,
        contents: &mut Contents,
        key: Key,
        workshop: &mut Workshop,
    ) -> Result<()> {
        if !self.has_stairs {
            return Ok(());
        }
        self.find_vacant(Site { terrain, contents, origin: Point::default() }, workshop);
        let Workshop { vacant, allowed, shortlist, wave, .. } = workshop;
        allowed.copy_from(vacant);
        if !contents.rooms.is_empty() {
            allowed.combine(&terrain.built, |vacant, built| vacant & built);
        }
        let key = key.named("stairs");
        shortlist.clear();
        let anywhere = pick(allowed, shortlist, &mut key.stream());
        let ends = anywhere.map(|start| wave.far_apart(&terrain.open, start, allowed));
        let Some((entrance, (exit, distance @ 1..))) = ends else {
            return Err(error!(
                Unsatisfiable,
                "there is no floor for two stairs: raise `width` and `height`, or turn `stairs.enabled` off"
            ));
        };
        ensure!(
            distance >= self.min_distance,
            Unsatisfiable,
            "`stairs.min_distance` is {}, but the stairs were {distance} steps apart: lower it, or \
             raise `width` and `height`",
            self.min_distance
        );
        for (kind, at) in [(ObjectKind::ENTRANCE, entrance), (ObjectKind::EXIT, exit)] {
            vacant.set(at, false);
            contents.objects.push(object(kind, at, &terrain.open, key.with(kind.0.into())));
        }
        Ok(())
    }

    /// Adds the spawns after [`Self::add_stairs`], with the same `workshop`, and numbers the objects.
    pub(in crate::generate) fn add_spawns(
        &self,
        terrain: &Terrain,
        contents: &mut Contents,
        (level, key): (i32, Key),
        workshop: &mut Workshop,
    ) -> Result<()> {
        if !self.has_stairs && self.rows_on(level).next().is_none() {
            return Ok(());
        }
        let [entrance, exit] = contents.stairs().map(|stairs| Some(stairs?.position));
        let mut objects = std::mem::take(&mut contents.objects);
        let site = Site { terrain, contents, origin: Point::default() };
        if !self.has_stairs {
            self.find_vacant(site, workshop);
        }
        let start = entrance.or_else(|| middle_of_largest_region(&terrain.open));
        let landmarks = Landmarks { entrances: start.as_slice(), exit, has_neighbours: false };
        let shortfall = self.stock(site, &landmarks, (level, key), workshop, &mut objects);
        if let Some(Shortfall { row, placed }) = shortfall {
            let spawn = &self.rows[row];
            return Err(error!(
                Unsatisfiable,
                "`spawns` row {}: `min` is {}, but `place` `{}` has space for {placed} of `{}`: \
                 lower `min`, `spacing` or `safe_radius`, or raise `width` and `height`",
                row + 1,
                spawn.min,
                spawn.place.name(),
                spawn.name
            ));
        }
        register(&mut objects, site, Ids::BOUNDED, &mut workshop.buckets);
        contents.objects = objects;
        Ok(())
    }

    fn find_vacant(&self, site: Site, workshop: &mut Workshop) {
        if self.has_pockets {
            workshop.flood.largest_region(&site.terrain.open, &mut workshop.vacant);
        } else {
            workshop.vacant.copy_from(&site.terrain.open);
        }
        site.clear_doorways(&mut workshop.vacant);
    }
}

/// Where a bounded level with no entrance starts.
pub(crate) fn middle_of_largest_region(open: &BitGrid) -> Option<Point> {
    let (mut main, middle) = (BitGrid::default(), open.bounds().centre());
    Flood::default().largest_region(open, &mut main);
    main.points().min_by_key(|at| at.steps_to(middle))
}
