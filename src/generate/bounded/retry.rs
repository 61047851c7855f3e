//! Generate and test: drafts a level until one meets the config's demands, within bounded work.

use crate::generate::steps::populate::AMPLE_SPACE;
use crate::generate::steps::{Demand, Miss, Steering};
use crate::grid::Rect;
use crate::{ErrorKind, Result};

const DRAFTS_PER_ATTEMPT: u64 = 64;
/// The drafts for each attempt after which a demand that none came near is given up.
const HOPELESS_DRAFTS_PER_ATTEMPT: u64 = 4;
/// The most work for one level, in tiles drafted: 16 drafts of the largest level.
const WORK: u64 = 1 << 28;
const MIN_DRAFTS: u64 = 8;

/// The free tiles that hold two stairs and a few spawns.
const ENOUGH_SPACE: u64 = 12;
/// The first drafts of a small level, which are held to more space, so that it is no closet.
const CHOOSY_DRAFTS: u64 = 4;

/// How often a level may be drafted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Retries {
    attempts: u64,
    drafts: u64,
    ample_space: u64,
}

impl Retries {
    /// `cost` is the work of one draft, in tiles.
    pub(super) fn new(attempts: i32, bounds: Rect, cost: u64) -> Self {
        let (attempts, tiles) = (attempts as u64, bounds.area() as u64);
        let wanted = if tiles <= 48 * 48 { tiles / 5 } else { 0 };
        Self {
            attempts,
            drafts: (WORK / cost).clamp(MIN_DRAFTS, attempts * DRAFTS_PER_ATTEMPT),
            ample_space: wanted.clamp(ENOUGH_SPACE, AMPLE_SPACE),
        }
    }

    /// A plan's rooms are as large as they are drawn, and each of its drafts is a search of its own.
    pub(super) fn for_plan(attempts: i32) -> Self {
        let attempts = attempts as u64;
        Self { attempts, drafts: attempts * MIN_DRAFTS, ample_space: 0 }
    }

    /// The first good level from `draft`, which is given its number and also returns the level's
    /// free tiles. A cramped level breaks no rule, so the roomiest serves if no better one comes.
    pub(super) fn run<T>(
        &self,
        mut draft: impl FnMut(u64, Steering) -> Result<(T, u64), Miss>,
    ) -> Result<T> {
        let patience = (self.attempts * HOPELESS_DRAFTS_PER_ATTEMPT).min(self.drafts / 2);
        let mut steering = Steering::default();
        let (mut roomiest, mut nearest): (Option<(T, u64)>, Option<Miss>) = (None, None);
        for number in 0..self.drafts {
            steering.is_lenient = number >= patience / 2;
            match draft(number, steering) {
                Ok(level) => {
                    steering.note_miss(Demand::Floor);
                    roomiest = roomiest.filter(|best| best.1 >= level.1).or(Some(level));
                }
                Err(miss) if miss.error.kind() != ErrorKind::Unsatisfiable => {
                    return Err(miss.error);
                }
                Err(miss) => {
                    miss.demand.inspect(|&demand| steering.note_miss(demand));
                    nearest = nearest.filter(|best| best.progress >= miss.progress).or(Some(miss));
                }
            }
            let wanted = if number < CHOOSY_DRAFTS { self.ample_space } else { ENOUGH_SPACE };
            let is_settled = match (&roomiest, &nearest) {
                (Some((_, space)), _) => *space >= wanted,
                (None, miss) => {
                    number >= patience && miss.as_ref().is_some_and(|own| own.progress < Miss::NEAR)
                }
            };
            if is_settled {
                break;
            }
        }
        roomiest.map(|(level, _)| level).ok_or_else(|| {
            let miss = nearest.expect("a draft is a level or a miss");
            miss.error.within(format_args!("after {} `attempts`", self.attempts))
        })
    }
}
