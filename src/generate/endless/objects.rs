//! The stairs and furnishing of an endless chunk.
//!
//! A share of chunks have an exit, and the same chunk of the next level has its entrance. Where
//! stairs stand depends on the layout alone, so a chunk can keep clear of its neighbours' entrances
//! without making their tiles.

use super::recipe::{Endless, run};
use crate::generate::steps::{Draft, Layout, Miss, Site, Step};
use crate::grid::{ChunkPos, Point, Rect};
use crate::level::{Contents, Object, StairTiles, Terrain};
use crate::random::Key;

/// The chunk in which every level starts.
const START: ChunkPos = ChunkPos::new(0, 0);

/// One endless level, with what it needs to know of the level before. As a step, it places a
/// chunk's stairs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EndlessLevel<'a> {
    pub recipe: &'a Endless,
    pub level: i32,
    pub key: Key,
    /// The level before, unless that has a single exit, or there is none.
    pub above: Option<(&'a Endless, Key)>,
    /// Whether a bounded level follows it.
    pub has_one_exit: bool,
}

impl EndlessLevel<'_> {
    pub fn start_chunk(&self) -> ChunkPos {
        START
    }

    /// A reachable tile near the origin, which spawns keep their safe radius from.
    pub fn start(&self, draft: &mut Draft) -> Point {
        self.stair_tiles(self.recipe.site(self.key, START), draft)[0]
    }

    /// The tiles of a sector, with its features and what lies under its props.
    pub fn terrain<'a>(&self, sector: Rect, draft: &'a mut Draft) -> &'a Terrain {
        let Self { recipe, level, key, .. } = *self;
        let (features, objects) =
            (recipe.furnishing.features(level), recipe.furnishing.objects(level));
        let steps: &[&dyn Step] = if objects.lays_tiles() {
            &[&recipe.record, self, &features, &objects]
        } else if features.has_rows() {
            &[&recipe.record, self, &features]
        } else {
            &[]
        };
        recipe.terrain(key, sector, steps, draft)
    }

    /// The records of a chunk, without its objects.
    pub fn contents(&self, chunk: ChunkPos, draft: &mut Draft) -> Contents {
        let mut contents = self.recipe.contents(self.key, chunk, draft);
        if self.recipe.furnishing.objects(self.level).moves_centres() {
            self.terrain(self.recipe.site(self.key, chunk).bounds, draft);
            contents.rooms = std::mem::take(&mut draft.contents).rooms;
        }
        contents
    }

    /// The objects of a chunk, in order of id. `sector` is the unedited terrain of the sector that
    /// holds it.
    pub fn objects(&self, chunk: ChunkPos, sector: &Terrain, draft: &mut Draft) -> Vec<Object> {
        let Self { recipe, level, key, .. } = *self;
        let populate = recipe.furnishing.objects(level);
        if !(populate.has_spawns() || self.has_entrance(chunk) || self.has_exit(chunk)) {
            return Vec::new();
        }
        let site = recipe.site(key, chunk);
        if populate.lays_tiles() {
            // The sector has the props' tiles already, so they are placed again on a new chunk.
            self.terrain(site.bounds, draft);
        } else {
            recipe.plan(site, draft);
            let corner = recipe.sector_of(site.bounds.origin()).origin();
            draft.terrain.crop(sector, site.bounds.relative_to(corner));
            run(&[&recipe.record, self, &populate], draft, site);
        }
        std::mem::take(&mut draft.contents).objects
    }

    /// The chunk of its exit, if it has only one. That lies two or three chunks from the start.
    pub fn only_exit(&self) -> Option<ChunkPos> {
        let mut random = self.has_one_exit.then(|| self.key.named("only exit").stream())?;
        let way = Point::new(
            random.between(2, 3) * if random.coin() { 1 } else { -1 },
            random.between(-3, 3),
        );
        let Point { x, y } = if random.coin() { way } else { way.transposed() };
        Some(ChunkPos::new(x, y))
    }

    fn has_exit(&self, chunk: ChunkPos) -> bool {
        match self.only_exit() {
            Some(only) => self.recipe.exit_chance.is_some() && chunk == only,
            None => has_exit(self.recipe, self.key, chunk),
        }
    }

    fn has_entrance(&self, chunk: ChunkPos) -> bool {
        self.recipe.exit_chance.is_some()
            && self.above.map_or(chunk == START, |(above, key)| has_exit(above, key, chunk))
    }

    /// Where a chunk's entrance and exit would stand: in rooms if it has any, else on the corridor
    /// from its first portal. It leaves the chunk's layout in `draft`.
    fn stair_tiles(&self, site: Site, draft: &mut Draft) -> [Point; 2] {
        self.recipe.plan(site, draft);
        let layout @ Layout { rooms, corridors, .. } = &draft.layout;
        let tiles = match rooms.len() as u32 {
            0 => {
                let (portal, stretch, middle) = (corridors[0], corridors[1], site.local().centre());
                let inner = Point::new(
                    middle.x.clamp(stretch.x, stretch.right() - 1),
                    middle.y.clamp(stretch.y, stretch.bottom() - 1),
                );
                [inner, Point::new(inner.x.midpoint(portal.x), inner.y.midpoint(portal.y))]
            }
            1 => [
                layout.rooms[0].centre,
                layout.shape(0).parts().next().unwrap_or_default().origin(),
            ],
            count => {
                let mut random = site.key_for("stairs").stream();
                let first = random.below(count);
                let second = (first + 1 + random.below(count - 1)) % count;
                [first, second].map(|room| layout.rooms[room as usize].centre)
            }
        };
        tiles.map(|at| at + site.bounds.origin())
    }
}

impl Step for EndlessLevel<'_> {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let [entrance, exit] = self.stair_tiles(*site, draft);
        draft.contents.stairs = StairTiles {
            entrance: self.has_entrance(site.chunk).then_some(entrance),
            exit: self.has_exit(site.chunk).then_some(exit),
        };
        // The tiles stay free even without stairs, so that `stairs.chance` moves few spawns.
        draft.reserved.clear();
        draft.reserved.extend([entrance, exit]);
        draft.starts.clear();
        for near in site.bounds.grown(site.margin).chunks(site.bounds.width) {
            if near == START || self.has_entrance(near) {
                let [start, _] = self.stair_tiles(site.moved_to(near), draft);
                draft.starts.push(start);
            }
        }
        Ok(())
    }
}

fn has_exit(recipe: &Endless, level: Key, chunk: ChunkPos) -> bool {
    recipe
        .exit_chance
        .is_some_and(|chance| chance.admits(level.named("exits").at(chunk.x, chunk.y).bits()))
}
