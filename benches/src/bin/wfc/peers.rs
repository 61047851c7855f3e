//! The peers, each in its fastest form that honours weights. Both stop at a contradiction.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use crate::model::Model;

/// How long each peer gets.
const TURN: Duration = Duration::from_millis(400);

/// Seconds for each valid result of `attempt`, failures included, or infinity if there is none.
fn time_valid(model: &Model, side: usize, mut attempt: impl FnMut(u64) -> Option<Vec<u16>>) -> f64 {
    let (mut spent, mut valid, mut seed) = (Duration::ZERO, 0u32, 0);
    while spent < TURN {
        let start = Instant::now();
        let result = attempt(seed);
        spent += start.elapsed();
        valid += u32::from(result.is_some_and(|variants| model.accepts_variants(&variants, side)));
        seed += 1;
    }
    spent.as_secs_f64() / f64::from(valid)
}

/// Four directions, which spares `hyperwfc` the two of its own `Axis` that a flat grid lacks.
#[derive(Clone, Copy)]
struct Flat(usize);

impl hyperwfc::Direction for Flat {
    const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3)];

    fn as_index(&self) -> usize {
        self.0
    }

    fn opposite(&self) -> Self {
        Self(self.0 ^ 2)
    }

    fn apply(
        &self,
        x: u32,
        y: u32,
        z: u32,
        width: u32,
        height: u32,
        _: u32,
    ) -> Option<(u32, u32, u32)> {
        let (x, y) = (
            x.wrapping_add_signed([0, 1, 0, -1][self.0]),
            y.wrapping_add_signed([-1, 0, 1, 0][self.0]),
        );
        (x < width && y < height).then_some((x, y, z))
    }
}

fn hyperwfc_with<const WORDS: usize, E: hyperwfc::Entropy>(model: &Model, side: usize) -> f64 {
    use rand09::SeedableRng;
    let mut tileset = hyperwfc::Tileset::<Flat, WORDS>::default();
    model.weights.iter().for_each(|&weight| _ = tileset.add(weight as f32));
    for (variant, lists) in model.neighbours.iter().enumerate() {
        for direction in [1, 2] {
            lists[direction]
                .iter()
                .for_each(|&other| tileset.connect(variant, other.into(), &[Flat(direction)]));
        }
    }
    let mut solver = tileset.into_wfc::<E>((side as u32, side as u32, 1));
    time_valid(model, side, |seed| {
        let mut random = rand09::rngs::SmallRng::seed_from_u64(seed);
        solver.reset();
        while let Some((cell, variant)) = solver.select_from_lowest_entropy(&mut random) {
            if solver.collapse(cell, variant) {
                return None;
            }
        }
        Some(solver.values().into_iter().map(u16::from).collect())
    })
}

/// The better of its two measures of entropy. It takes at most 255 variants.
pub fn hyperwfc(model: &Model, side: usize) -> f64 {
    fn either<const WORDS: usize>(model: &Model, side: usize) -> f64 {
        let linear = hyperwfc_with::<WORDS, hyperwfc::entropy::LinearEntropy>(model, side);
        linear.min(hyperwfc_with::<WORDS, hyperwfc::ShannonEntropy>(model, side))
    }
    match model.weights.len() {
        ..=64 => either::<1>(model, side),
        65..=128 => either::<2>(model, side),
        129..=255 => either::<4>(model, side),
        _ => f64::INFINITY,
    }
}

pub fn wfc(model: &Model, side: usize) -> f64 {
    use rand08::SeedableRng;
    let describe = |(lists, weight): (&[Vec<u16>; 4], &f64)| {
        let mut description = wfc::PatternDescription::new(
            NonZeroU32::new((weight * 100.0) as u32),
            Default::default(),
        );
        for (allowed, list) in description.allowed_neighbours.iter_mut().zip(lists) {
            allowed.extend(list.iter().map(|&id| u32::from(id)));
        }
        description
    };
    let stats =
        wfc::GlobalStats::new(model.neighbours.iter().zip(&model.weights).map(describe).collect());
    let (mut context, mut wave) =
        (wfc::Context::new(), wfc::Wave::new(wfc::Size::new(side as u32, side as u32)));
    time_valid(model, side, |seed| {
        let mut random = rand08::rngs::SmallRng::seed_from_u64(seed);
        let mut run = wfc::RunBorrow::new_wrap(
            &mut context,
            &mut wave,
            &stats,
            wfc::wrap::WrapNone,
            &mut random,
        );
        run.collapse(&mut random).ok()?;
        wave.grid().iter().map(|cell| cell.chosen_pattern_id().ok().map(|id| id as u16)).collect()
    })
}
