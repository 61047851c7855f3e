//! The recipes of a world, and the bounded levels made so far.

use std::sync::{Mutex, OnceLock};

use crate::config::Config;
use crate::generate::{Bounded, Draft, Endless, Recipe, Recipes};
use crate::grid::{Rect, SpatialHash, TileKinds};
use crate::level::{Contents, Room, Terrain};
use crate::sync::{Pool, lock};
use crate::{Error, ErrorKind, Result, heap};

/// The scratch space of a level with more tiles than this is freed, rather than kept for the next.
const POOLED_TILES: usize = 1 << 20;

#[derive(Debug)]
pub(in crate::world) struct Levels {
    pub recipes: Recipes,
    /// A slot for each level, if they are bounded.
    bounded: Vec<LevelSlot>,
    /// Scratch space, for the pages and records of endless levels too.
    pub drafts: Pool<Draft>,
}

#[derive(Debug, Default)]
struct LevelSlot {
    level: OnceLock<Box<Level>>,
    /// Locked while the level is generated. A refusal is kept, being as costly to reach.
    refusal: Mutex<Option<Error>>,
}

/// A bounded level that has been generated or loaded.
#[derive(Debug)]
pub(in crate::world) struct Level {
    pub bounds: Rect,
    pub contents: Contents,
    /// Its tiles before any edit. A loaded level has none: all its pages are among the changed ones.
    pub generated: Option<Terrain>,
    /// The rooms by their top left tiles, and the longest side of any.
    room_finder: OnceLock<(SpatialHash, i32)>,
}

impl Level {
    fn new(bounds: Rect, contents: Contents, generated: Option<Terrain>) -> Box<Self> {
        let level = Box::new(Self { bounds, contents, generated, room_finder: OnceLock::new() });
        heap::note(level.bytes());
        level
    }

    /// Passes `visit` every room that overlaps `area`, and some near it, in no set order.
    pub(in crate::world) fn rooms_near(&self, area: Rect, mut visit: impl FnMut(&Room)) {
        let (rooms, area) = (&self.contents.rooms, area.intersection(self.bounds));
        let (corners, longest) = self.room_finder.get_or_init(|| {
            let corners =
                SpatialHash::new(self.bounds, rooms.iter().map(|room| room.bounds.origin()));
            let sides = rooms.iter().map(|room| room.bounds.width.max(room.bounds.height));
            (corners, sides.max().unwrap_or(0))
        });
        corners.near(area.grown(*longest), |index| visit(&rooms[index]));
    }

    pub(in crate::world) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.contents.heap_bytes()
            + self.generated.as_ref().map_or(0, Terrain::heap_bytes)
    }
}

/// Where a level's tiles and records come from.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) enum Source<'a> {
    Endless(&'a Endless),
    Bounded(&'a Level),
}

impl Levels {
    pub(in crate::world) fn new(config: &Config, kinds: &TileKinds, seed: u64) -> Result<Self> {
        let recipes = Recipes::new(config, kinds, seed)?;
        let bounded_count = if recipes.endless(0).is_some() { 0 } else { config.params().levels };
        let bounded = heap::collect((0..bounded_count).map(|_| LevelSlot::default()));
        Ok(Self { recipes, bounded, drafts: Pool::default() })
    }

    pub(in crate::world) fn count(&self) -> i32 {
        self.recipes.level_count()
    }

    pub(in crate::world) fn are_endless(&self) -> bool {
        self.bounded.is_empty()
    }

    /// The bounded levels that have been generated or loaded, in order.
    pub(in crate::world) fn all_made(&self) -> impl Iterator<Item = (i32, &Level)> {
        (0..self.count()).filter_map(|number| Some((number, self.made(number)?)))
    }

    /// A bounded level, if it has been generated or loaded.
    #[inline]
    pub(in crate::world) fn made(&self, level: i32) -> Option<&Level> {
        self.bounded.get(level as usize)?.level.get().map(Box::as_ref)
    }

    /// Puts back a bounded level from a save.
    pub(in crate::world) fn restore(
        &self,
        level: i32,
        bounds: Rect,
        contents: Contents,
    ) -> Result<()> {
        let slot = self.bounded.get(level as usize);
        ensure!(
            slot.is_some_and(|slot| slot.level.set(Level::new(bounds, contents, None)).is_ok()),
            BadSave,
            "level {level} is not a bounded level of this world, or comes twice"
        );
        Ok(())
    }

    /// The extent of a level that a save refers to, without generating it.
    pub(in crate::world) fn saved_bounds(&self, level: i32) -> Result<Option<Rect>> {
        let bounds = self.made(level).map(|made| made.bounds);
        ensure!(
            bounds.is_some() || self.are_endless() && (0..self.count()).contains(&level),
            BadSave,
            "it refers to level {level}, which the save does not have"
        );
        Ok(bounds)
    }

    /// The extent that a bounded level has, or the most that it may have.
    #[inline]
    pub(in crate::world) fn bounds(&self, level: i32) -> Result<Option<Rect>> {
        if let Some(made) = self.made(level) {
            return Ok(Some(made.bounds));
        }
        Ok(match self.recipes.get(level)? {
            Recipe::Bounded(recipe) => Some(recipe.bounds),
            Recipe::Endless(_) => None,
        })
    }

    /// The source of `level`. A bounded level is generated now if it has not been, and then `made`
    /// is called.
    #[inline(always)]
    pub(in crate::world) fn source(&self, level: i32, made: impl FnOnce()) -> Result<Source<'_>> {
        if let Some(made) = self.made(level) {
            return Ok(Source::Bounded(made));
        }
        match self.recipes.get(level)? {
            Recipe::Endless(recipe) if recipe.is_calibrated() => Ok(Source::Endless(recipe)),
            recipe => self.prepare(level, recipe, made),
        }
    }

    #[cold]
    fn prepare<'a>(
        &'a self,
        level: i32,
        recipe: &'a Recipe,
        made: impl FnOnce(),
    ) -> Result<Source<'a>> {
        let source = match recipe {
            Recipe::Endless(recipe) => recipe.calibrate().map(|()| Source::Endless(recipe)),
            Recipe::Bounded(recipe) => {
                let generated = self.generate(level, recipe);
                made();
                generated.map(Source::Bounded)
            }
        };
        source.map_err(|cause| cause.within(format_args!("level {level}")))
    }

    /// Generates a level once. Other threads that want it wait.
    #[cold]
    fn generate(&self, level: i32, recipe: &Bounded) -> Result<&Level> {
        let slot = &self.bounded[level as usize];
        let mut refusal = lock(&slot.refusal);
        if let Some(made) = slot.level.get() {
            return Ok(made);
        }
        refusal.clone().map_or(Ok(()), Err)?;
        let generate = |scratch: &mut _| recipe.generate(level, self.recipes.key(level), scratch);
        let generated = if recipe.bounds.area() <= POOLED_TILES {
            self.drafts.with(generate)
        } else {
            generate(&mut Draft::default())
        };
        let (terrain, contents) = generated.inspect_err(|cause| {
            *refusal = (cause.kind() != ErrorKind::Memory).then(|| cause.clone());
        })?;
        Ok(slot.level.get_or_init(|| Level::new(terrain.bounds(), contents, Some(terrain))))
    }
}
