//! Clearings: open ground round a shape, whose edge the cellular automaton makes ragged.

use super::automaton::{Rule, smooth};
use crate::grid::morphology::dilated;
use crate::grid::noise::white::{fill_white_noise, uniform};
use crate::grid::simd::vectorized;
use crate::grid::{BitGrid, Flood, Point};
use crate::random::Key;

const PASSES: usize = 4;
/// The chance, in 256ths, that a tile of the ragged band starts as floor.
const FLOOR_CHANCE: u8 = 136;

/// `shape`, all tiles within `least` of it, and some of those within `most`. They all connect to it.
pub(crate) fn clearing_round(shape: &BitGrid, [least, most]: [i32; 2], key: Key) -> BitGrid {
    let core = dilated(shape.clone(), least);
    let limit = dilated(core.clone(), most - least);
    let (mut floor, mut spare) = (core.clone(), core.clone());
    vectorized!(simd => {
        fill_white_noise(simd, &mut spare, Point::default(), key, |_| uniform(FLOOR_CHANCE));
        for _ in 0..PASSES {
            spare.combine(&limit, |floor, limit| floor & limit);
            spare.combine(&core, |floor, core| floor | core);
            smooth(simd, &spare, &mut floor, Rule::MAJORITY);
            std::mem::swap(&mut floor, &mut spare);
        }
    });
    spare.combine(&limit, |floor, limit| floor & limit);
    spare.combine(&core, |floor, core| floor | core);
    floor.copy_from(&spare);
    Flood::default().take_all(&mut spare, &core);
    floor.combine(&spare, |floor, apart| floor & !apart);
    floor
}
