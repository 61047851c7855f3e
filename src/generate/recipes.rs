//! Which recipe makes each level of a world.

use std::sync::Arc;

use super::bounded::Bounded;
use super::endless::{Endless, EndlessLevel};
use super::memo::Memos;
use super::shared::Shared;
use super::steps::FurnishingTables;
use super::steps::design::check_templates_fit;
use super::steps::populate::Deposits;
use crate::config::{Config, Generator, Library, Params};
use crate::grid::{Page, PagePos, Rect, TileKinds};
use crate::level::Terrain;
use crate::random::Key;
use crate::{Result, heap};

/// One level's parameters, checked and converted to steps.
#[derive(Debug)]
pub(crate) enum Recipe {
    Endless(Endless),
    Bounded(Bounded),
}

impl Recipe {
    /// Checks the rules that span keys. Slow checks wait for the level's first use, unless `is_eager`.
    fn new(params: &Params, shared: &mut Shared, is_eager: bool) -> Result<Self> {
        let recipe = match params.generator {
            Generator::Endless => Self::Endless(Endless::new(params, shared)?),
            _ => Self::Bounded(Bounded::new(params, shared)?),
        };
        match &recipe {
            Self::Endless(endless) if is_eager => endless.calibrate()?,
            Self::Bounded(bounded) if is_eager => bounded.calibrate()?,
            _ => {}
        }
        Ok(recipe)
    }
}

/// Levels in a row that have one recipe.
#[derive(Debug)]
struct Run {
    last: i32,
    has_stairs: bool,
    recipe: Recipe,
}

/// The recipes of one world.
#[derive(Debug)]
pub(crate) struct Recipes {
    seed: Key,
    /// In order.
    runs: Vec<Run>,
    deposits: Deposits,
    pub library: Arc<Library>,
    pub memos: Memos,
}

impl Recipes {
    pub fn new(config: &Config, kinds: &TileKinds, seed: u64) -> Result<Self> {
        let (params, library) = (config.params(), config.library()?);
        let deposits = Deposits::new(params, kinds)?;
        let furnishing = Arc::new(FurnishingTables::new(params, kinds, library)?);
        let mut shared = Shared {
            kinds,
            library,
            levels: 0..=0,
            furnishing,
            forms: None,
            memos: Memos::default(),
        };
        let (mut runs, mut spaces, mut first_generator) = (Vec::new(), Vec::new(), None);
        let mut takes_roles = false;
        for (levels, own) in params.runs()? {
            let (first, last) = levels.clone().into_inner();
            shared.levels = levels.clone();
            if !matches!(own.generator, Generator::Endless | Generator::Blank) {
                // A plan's rooms need no border of rock round them.
                let is_plan = own.generator == Generator::Plan;
                spaces.push((levels, Rect::new(0, 0, own.width, own.height).grown(is_plan.into())));
                takes_roles |= !is_plan;
            }
            let generator = *first_generator.get_or_insert(own.generator);
            ensure!(
                (generator == Generator::Endless) == (own.generator == Generator::Endless),
                Config,
                "`generator` is `{}` on level 0 and `{}` on level {first}, but a world's levels are all endless or all bounded",
                generator.name(),
                own.generator.name()
            );
            heap::claim(size_of::<Run>() + own.wfc_sample.len());
            // Level 0 is always played, so its density is checked now. The other levels' can wait.
            let recipe = Recipe::new(&own, &mut shared, first == 0).map_err(|cause| {
                if params.overrides.is_empty() {
                    cause
                } else {
                    cause.within(format_args!("levels {first} to {last}"))
                }
            })?;
            let has_stairs = own.stairs && own.generator != Generator::Blank;
            runs.push(Run { last, has_stairs, recipe });
        }
        check_templates_fit(library, takes_roles, &spaces)?;
        Ok(Self {
            seed: Key::new(seed),
            runs,
            deposits,
            library: library.clone(),
            memos: shared.memos,
        })
    }

    #[inline]
    pub fn level_count(&self) -> i32 {
        self.runs.last().map_or(0, |run| run.last + 1)
    }

    #[inline]
    pub fn get(&self, level: i32) -> Result<&Recipe> {
        Ok(&self.run(level)?.recipe)
    }

    #[inline]
    fn run(&self, level: i32) -> Result<&Run> {
        let count = self.level_count();
        ensure!(
            (0..count).contains(&level),
            Argument,
            "level {level} is out of range: `levels` is {count}, and they count from 0"
        );
        Ok(&self.runs[self.runs.partition_point(|run| run.last < level)])
    }

    /// The root of a level's randomness.
    #[inline]
    pub fn key(&self, level: i32) -> Key {
        self.seed.with(level as u64)
    }

    /// Whether there is such a level, and its recipe makes stairs.
    pub fn has_stairs(&self, level: i32) -> bool {
        self.run(level).is_ok_and(|run| run.has_stairs)
    }

    /// What gives the stairs and objects of `level`, if it is endless.
    pub fn endless(&self, level: i32) -> Option<EndlessLevel<'_>> {
        let keyed = |level: i32| match self.get(level).ok()? {
            Recipe::Endless(recipe) => Some((recipe, self.key(level))),
            Recipe::Bounded(_) => None,
        };
        let (recipe, key) = keyed(level)?;
        Some(EndlessLevel {
            recipe,
            level,
            key,
            above: (level > 0).then(|| keyed(level - 1)).flatten(),
        })
    }

    /// Whether a page costs much more to write than its terrain does to copy.
    pub fn has_deposits(&self) -> bool {
        !self.deposits.is_empty()
    }

    /// Writes the finished page at `at` of `level`, from terrain whose first page is `first`.
    pub fn write_page(
        &self,
        level: i32,
        terrain: &Terrain,
        first: PagePos,
        at: PagePos,
        page: &mut Page,
    ) {
        let own = PagePos::new(at.x - first.x, at.y - first.y);
        self.deposits.write_page(level, self.key(level), terrain, own, at.bounds().origin(), page);
    }
}
