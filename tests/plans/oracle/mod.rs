//! Checks a level on its tiles, with its own reading of the config and none of the library's algorithms.
//! The records only put names to the rooms, doors and keys that the tiles show.

mod design;
mod game;
mod level;
mod links;
mod pictures;

use std::ops::Range;

pub use design::Design;
use everdelve::{Fallbacks, World};
pub use game::Game;
pub use level::Level;

use crate::naming;

impl Design {
    /// Checks all that a plan promises of one level.
    pub fn assert_followed(&self, level: &Level) {
        let plan = self.plan_of(level);
        let drawn = pictures::assert_templates_stand_as_drawn(self, level);
        links::assert_as_planned(self, plan, level, &drawn);
        let game = Game::new(level, None, &[]);
        game.assert_playable();
        game.assert_keys_lie_well(&plan.drawn_keys());
    }

    /// Checks `levels` of each seed, and gives the sums of the spread and of the stock layouts.
    #[track_caller]
    pub fn sweep(&self, seeds: Range<u64>, levels: Range<i32>) -> [u32; 2] {
        let mut sums = [0; 2];
        for seed in seeds {
            let world = World::new(&self.config, seed).unwrap_or_else(|error| {
                panic!("{error}\n{}", self.config.to_toml());
            });
            for number in levels.clone() {
                let case = || format!("seed {seed}, level {number} of\n{}", self.config.to_toml());
                naming(case, || self.assert_followed(&Level::new(&world, number)));
                let Fallbacks { spread_layout, stock_layout, .. } =
                    world.fallbacks(number).unwrap();
                sums = [sums[0] + spread_layout, sums[1] + stock_layout];
            }
        }
        sums
    }
}
