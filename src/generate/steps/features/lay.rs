//! Lays each row of `features` on a site: in the rooms that it picks, and in the caves.

use super::canvas::{Canvas, Growth};
use super::table::{Feature, FeatureTable};
use super::{caves, rooms};
use crate::config::{Library, Pattern, RoleId};
use crate::generate::steps::populate::{Blocker, Places, note_blocked, note_start, roles_of};
use crate::generate::steps::{Draft, Miss, Site, Step};
use crate::grid::morphology::dilated;
use crate::grid::{BitGrid, Rect};
use crate::level::{Contents, Terrain};

/// Lays the features of one level, on a site that has its stairs.
#[derive(Debug)]
pub(crate) struct LayFeatures<'a> {
    pub(in crate::generate::steps) table: &'a FeatureTable,
    pub library: &'a Library,
    pub level: i32,
    /// The widest agent whose ways they must keep.
    pub width: i32,
}

/// What the rows share on one site. Positions count from its corner.
struct Ground<'a> {
    site: &'a Site,
    contents: &'a Contents,
    roles: Vec<RoleId>,
    blocker: Blocker,
    /// The tiles that a feature may replace, while they are walkable. A bridge stays.
    replaceable: BitGrid,
    /// What was unwalkable before any feature.
    walls: BitGrid,
}

impl LayFeatures<'_> {
    pub fn has_rows(&self) -> bool {
        self.table.rows_on(self.level).next().is_some()
    }
}

impl Step for LayFeatures<'_> {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        if !self.has_rows() {
            return Ok(());
        }
        let (biomes, roles) = (draft.terrain.biome_set(), roles_of(&draft.contents));
        let rows =
            || self.table.rows_on(self.level).filter(move |row| row.filter.biomes.admits(biomes));
        if !site.is_bounded() && !rows().any(|row| row.is_in_caves || row.filter.has_rooms(&roles))
        {
            return Ok(());
        }
        note_start(draft, site);
        let Draft { terrain, contents, starts, scratch, .. } = draft;
        let places = Places { site, terrain, contents, starts };
        places.mark_vacant(false, scratch);
        let (mut replaceable, mut walls) = (scratch.grids[0].clone(), terrain.open.clone());
        places.for_each_template_part(self.library, |part| replaceable.clear(part));
        places
            .stairs()
            .for_each(|at| replaceable.clear(Rect::square(at - site.bounds.origin(), 1)));
        walls.invert();
        let blocker = Blocker::new(places, self.width);
        let mut ground = Ground { site, contents, roles, blocker, replaceable, walls };
        rows().for_each(|feature| ground.lay(feature, terrain));
        if rows().any(|feature| !feature.is_walkable) {
            note_blocked(terrain, contents, site);
        }
        Ok(())
    }
}

impl Ground<'_> {
    fn lay(&mut self, feature: &Feature, terrain: &mut Terrain) {
        if !feature.is_in_caves && !feature.filter.has_rooms(&self.roles) {
            return;
        }
        let (free, laid) = (self.free_for(feature, terrain), self.blank());
        let Terrain { open, built, .. } = terrain;
        let mut canvas = Canvas { feature, blocker: &self.blocker, open, free, laid };
        let mut shape = self.blank();
        if feature.is_in_rooms {
            self.draw_in_rooms(&mut canvas, &mut shape);
        }
        if feature.is_in_caves {
            let mut caves = canvas.open.clone();
            caves.combine(built, |open, built| open & !built);
            self.draw_in_caves(&mut canvas, &caves, &mut shape);
        }
        let is_crossed = !matches!(feature.pattern, Pattern::Blobs | Pattern::Pillars);
        if shape.any_in(shape.bounds()) {
            canvas.fill(&shape, if is_crossed { Growth::FromWalls } else { Growth::Outwards });
        }
        let laid = canvas.laid;
        terrain.paint_tiles(&laid, feature.tile, feature.is_walkable);
        if let Some(bridge) = feature.bridge.filter(|_| is_crossed) {
            // A bridge has the feature on both sides. A ledge along a wall stays floor.
            shape.combine(&gaps_in(laid, self.blocker.width), |shape, gaps| shape & gaps);
            shape.combine(&terrain.open, |shape, open| shape & open);
            shape.combine(&self.replaceable, |shape, replaceable| shape & replaceable);
            terrain.retain_biomes(feature.filter.biomes, &mut shape);
            terrain.paint_tiles(&shape, bridge, true);
            self.replaceable.combine(&shape, |replaceable, bridges| replaceable & !bridges);
        }
    }

    fn blank(&self) -> BitGrid {
        BitGrid::new(self.site.bounds.width, self.site.bounds.height)
    }

    /// The tiles that `feature` may take. None is corridor.
    fn free_for(&self, feature: &Feature, terrain: &Terrain) -> BitGrid {
        let mut free = self.replaceable.clone();
        free.combine(&terrain.open, |free, open| free & open);
        free.combine(&terrain.paved, |free, paved| free & !paved);
        terrain.retain_biomes(feature.filter.biomes, &mut free);
        if !feature.is_walkable {
            free.combine(&self.blocker.kept, |free, kept| free & !kept);
            for room in &self.contents.rooms {
                free.set(room.centre() - self.site.bounds.origin(), false);
            }
        }
        free
    }

    /// Lays blobs and pillars at once, and adds the other patterns to `shape`.
    fn draw_in_rooms(&self, canvas: &mut Canvas, shape: &mut BitGrid) {
        let (feature, origin) = (canvas.feature, self.site.bounds.origin());
        let key = feature.key(self.site.key_for("room features"));
        for index in feature.filter.rooms(&self.roles) {
            let (room, random) =
                (&self.contents.rooms[index], &mut key.with(index as u64).stream());
            let floor = self.contents.shape(room).relative_to(origin);
            if !random.chance(feature.chance) || !canvas.free.any_in(floor.bounds) {
                continue;
            }
            match feature.pattern {
                Pattern::Blobs => rooms::blobs(canvas, floor, random),
                Pattern::Pillars => rooms::pillars(canvas, floor),
                Pattern::Border => floor.parts().for_each(|part| shape.fill(part)),
                Pattern::River | Pattern::Chasm => {
                    rooms::river(canvas, floor, room.centre() - origin, shape, random);
                }
            }
        }
        if feature.pattern == Pattern::Border {
            let mut outside = shape.clone();
            outside.invert();
            shape.combine(&dilated(outside, feature.size), |floor, near| floor & near);
        }
    }

    /// Lays pillars at once, and adds the other patterns to `shape`.
    fn draw_in_caves(&self, canvas: &mut Canvas, caves: &BitGrid, shape: &mut BitGrid) {
        let (feature, area) = (canvas.feature, self.site.bounds);
        if !caves.words().iter().zip(canvas.free.words()).any(|(cave, free)| cave & free != 0) {
            return;
        }
        let key = feature.key(self.site.key.named("cave features"));
        let mut drawn = match feature.pattern {
            Pattern::Pillars => return caves::pillars(canvas, caves, key, area),
            Pattern::Blobs => caves::blobs(feature, key, area),
            Pattern::Border => dilated(self.walls.clone(), feature.size),
            Pattern::River | Pattern::Chasm => caves::river(feature, key, area),
        };
        drawn.combine(caves, |drawn, caves| drawn & caves);
        shape.combine(&drawn, |shape, drawn| shape | drawn);
    }
}

/// The gaps in `tiles` of up to twice `reach`: what a morphological closing adds to them.
fn gaps_in(tiles: BitGrid, reach: i32) -> BitGrid {
    let mut far = dilated(tiles.clone(), reach);
    far.invert();
    let mut gaps = dilated(far, reach);
    gaps.combine(&tiles, |outside, tiles| outside | tiles);
    gaps.invert();
    gaps
}
