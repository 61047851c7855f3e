//! Which recipe makes each level, and the bounded levels made so far.

use once_cell::sync::OnceCell;

use crate::Result;
use crate::config::{Generator, Params};
use crate::generate::{self, BoundedLevel, Endless, Recipe};
use crate::random::Key;
use crate::sync::Pool;

#[derive(Debug)]
pub(super) struct Levels {
    seed: Key,
    count: i32,
    /// Each recipe with the last level that it makes, in order.
    recipes: Vec<(i32, Recipe)>,
    /// A place for each level, if they are bounded.
    bounded: Vec<OnceCell<Box<BoundedLevel>>>,
}

/// Where a level's tiles and records come from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    Endless(&'a Endless),
    Bounded(&'a BoundedLevel),
}

impl Levels {
    pub(super) fn new(params: &Params, seed: u64) -> Result<Self> {
        let mut first_generator = None;
        let mut recipes = Vec::new();
        for (levels, own) in params.runs()? {
            let (first, last) = levels.into_inner();
            let generator = *first_generator.get_or_insert(own.generator);
            ensure!(
                (generator == Generator::Endless) == (own.generator == Generator::Endless),
                Config,
                "`generator` is `{}` on level 0 and `{}` on level {first}, but a world's levels are all endless or all bounded",
                generator.name(),
                own.generator.name()
            );
            let recipe = Recipe::new(&own).map_err(|cause| {
                if params.overrides.is_empty() {
                    cause
                } else {
                    cause.within(format_args!("levels {first} to {last}"))
                }
            })?;
            recipes.push((last, recipe));
        }
        let bounded_count =
            if first_generator == Some(Generator::Endless) { 0 } else { params.levels };
        let bounded = (0..bounded_count).map(|_| OnceCell::new()).collect();
        Ok(Self { seed: Key::new(seed), count: params.levels, recipes, bounded })
    }

    pub(super) fn count(&self) -> i32 {
        self.count
    }

    pub(super) fn are_endless(&self) -> bool {
        self.bounded.is_empty()
    }

    /// The root of a level's randomness.
    #[inline]
    pub(super) fn key(&self, level: i32) -> Key {
        self.seed.with(level as u64)
    }

    /// The source of `level`. A bounded level is made now if it has not been.
    #[inline]
    pub(super) fn source(
        &self,
        level: i32,
        scratch: &Pool<generate::Scratch>,
    ) -> Result<Source<'_>> {
        ensure!(
            (0..self.count).contains(&level),
            Argument,
            "level {level} is out of range: `levels` is {}, and they count from 0",
            self.count
        );
        match &self.recipes[self.recipes.partition_point(|&(last, _)| last < level)].1 {
            Recipe::Endless(recipe) => Ok(Source::Endless(recipe)),
            Recipe::Bounded(recipe) => {
                let generate = || {
                    let made =
                        scratch.with(|scratch| recipe.generate(level, self.key(level), scratch));
                    made.map(Box::new).map_err(|cause| cause.within(format_args!("level {level}")))
                };
                Ok(Source::Bounded(self.bounded[level as usize].get_or_try_init(generate)?))
            }
        }
    }
}
