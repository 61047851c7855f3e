//! Joins what a chunk must connect, through its caves: portals, rooms, stairs and clearings.
//!
//! A region that holds any of those tunnels to the nearest other floor, and goes on from there until it
//! meets the main region, as a component grows in Boruvka's algorithm. So it digs only between caves.

use fearless_simd::Simd;

use super::corners::open_corner_gaps_within;
use super::pockets::{Pockets, WINDING_MARGIN, mark_diggable};
use crate::generate::steps::draft::Scratch;
use crate::generate::steps::tunnel::TunnelGrids;
use crate::generate::steps::{Draft, Miss, Site, Step};
use crate::grid::simd::vectorized;
use crate::grid::word::lowest_bit;
use crate::grid::{BitGrid, Flood, Patch};
use crate::heap::Grow;
use crate::level::Terrain;
use crate::random::Key;

/// Connects a chunk's rooms, its waypoints and what is off limits, and then repairs its pockets.
#[derive(Debug)]
pub(crate) struct Passages {
    pub pockets: Pockets,
    /// If not, its corridors already join its rooms and portals.
    pub is_natural: bool,
}

impl Step for Passages {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let winding = self.is_natural.then(|| site.key_for("tunnels"));
        vectorized!(simd => join(simd, draft, winding));
        self.pockets.repair_round_main(draft, site, winding);
        if self.is_natural {
            let (Terrain { open, built, .. }, diggable) =
                (&mut draft.terrain, &mut draft.scratch.grids[0]);
            mark_diggable([open, built], &draft.layout, 1, diggable);
            open_corner_gaps_within(open, diggable);
        }
        Ok(())
    }
}

/// Leaves the main region in the first scratch grid.
#[inline(always)]
fn join<S: Simd>(simd: S, draft: &mut Draft, winding: Option<Key>) {
    let Draft { layout, terrain: Terrain { open, paved, built, off_limits, .. }, scratch, .. } =
        draft;
    let Scratch { grids: [main, rest, diggable, wanted], flood, tunneller, .. } = scratch;
    wanted.copy_from(paved);
    wanted.combine(built, |paved, built| paved | built);
    if winding.is_some() {
        mark_large_region(open, flood, [main, rest]);
    } else {
        main.copy_from(wanted);
        spread(open, flood, [main, rest]);
    }
    layout.waypoints.iter().for_each(|&patch| wanted.fill(patch));
    if let Some(clearings) = off_limits {
        wanted.combine(clearings, |wanted, clearings| wanted | clearings);
    }
    wanted.combine(open, |wanted, open| wanted & open);

    let (mut nowhere, mut region) = (None, Vec::<Patch>::new());
    for word in 0..wanted.words().len() {
        while let bits @ 1.. = wanted.words()[word] & !main.words()[word] {
            let pending = nowhere.get_or_insert_with(|| {
                mark_diggable([open, built], layout, WINDING_MARGIN, diggable);
                BitGrid::new(open.bounds().width, open.bounds().height)
            });
            region.clear();
            let mut next = Some(Patch { word, bits: lowest_bit(bits) });
            while let Some(seed) = next {
                rest.copy_from(open);
                rest.combine(main, |open, main| open & !main);
                region.iter().for_each(|patch| rest.words_mut()[patch.word] &= !patch.bits);
                region.checked_extend_from_slice(flood.take(rest, [seed]));
                let end =
                    tunneller.dig(simd, &region, TunnelGrids { diggable, open, pending, winding });
                next = end.filter(|&end| !main.get(end)).map(|end| Patch::of(open, end));
            }
            region.iter().for_each(|patch| main.words_mut()[patch.word] |= patch.bits);
        }
    }
}

/// Grows `region` over all of `open` that connects to it.
#[inline(always)]
fn spread(open: &BitGrid, flood: &mut Flood, [region, rest]: [&mut BitGrid; 2]) {
    rest.copy_from(open);
    flood.take_all(rest, region);
    region.copy_from(open);
    region.combine(rest, |open, rest| open & !rest);
}

/// Makes `region` the one that crosses the fullest row. Finding the very largest would take a flood of each.
#[inline(always)]
fn mark_large_region(open: &BitGrid, flood: &mut Flood, [region, rest]: [&mut BitGrid; 2]) {
    let rows = open
        .words()
        .iter()
        .enumerate()
        .map(|(word, bits)| u64::from(bits.count_ones()) << 32 | word as u64);
    let word = rows.fold(0, u64::max) as u32 as usize;
    // Each round shortens every run of the row by a tile, so the longest is the last to go.
    let mut bits = open.words()[word];
    while bits & bits << 1 != 0 {
        bits &= bits << 1;
    }
    region.reset(open.bounds().width, open.bounds().height);
    region.words_mut()[word] = lowest_bit(bits);
    spread(open, flood, [region, rest]);
}
