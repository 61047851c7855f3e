//! The endless recipe: the steps that give a chunk its layout, its tiles and its records.

use std::cell::LazyCell;
use std::sync::OnceLock;

use super::portals::Portals;
use crate::Result;
use crate::config::Params;
use crate::generate::shared::Shared;
use crate::generate::steps::cave::{Cave, Density};
use crate::generate::steps::connect::Pockets;
use crate::generate::steps::rooms::{Bsp, Carve, Record};
use crate::generate::steps::{self, Border, Districts, Draft, Furnishing, Site, Step, sector_of};
use crate::grid::{ChunkPos, PAGE_SIZE, Point, Rect};
use crate::level::{Contents, Terrain};
use crate::random::{Key, Share};
use crate::sort::sort_by_number;

/// The recipe of an endless level.
#[derive(Debug)]
pub(crate) struct Endless {
    chunk_size: i32,
    border: Border,
    /// `None` when districts change nothing.
    district_size: Option<i32>,
    bsp: Bsp,
    portals: Portals,
    /// Before its density is corrected.
    cave: Cave,
    density: Density,
    calibrated: OnceLock<Cave>,
    carve: Carve,
    pockets: Pockets,
    pub(super) record: Record,
    /// The share of chunks with an exit, if there are stairs.
    pub(super) exit_chance: Option<Share>,
    pub(super) furnishing: Furnishing,
}

/// Runs steps of the endless recipe, none of which has a demand to miss.
pub(super) fn run(steps: &[&dyn Step], draft: &mut Draft, site: Site) {
    steps::run(steps, draft, site).expect("endless steps never report a miss");
}

impl Endless {
    pub(in crate::generate) fn new(params: &Params, shared: &mut Shared) -> Result<Self> {
        let has_districts = params.district_caves > 0.0 || params.district_rooms > 0.0;
        let district_size = has_districts.then_some(params.district_size);
        let border = if params.seamless { Border::Seamless } else { Border::Walled };
        let (bsp, portals) = (Bsp::for_chunks(params)?, Portals::new(params)?);
        let (cave, carve, pockets) = (Cave::new(params), Carve::new(params), Pockets::new(params));
        let furnishing = Furnishing::new(params, &shared.furnishing)?;
        let shape = (border, district_size, bsp, portals, cave, carve, pockets);
        Ok(Self {
            chunk_size: params.chunk_size,
            border,
            district_size,
            bsp,
            portals,
            cave,
            density: Density::new(params, shape, &mut shared.memos),
            calibrated: OnceLock::new(),
            carve,
            pockets,
            record: Record::new(params),
            exit_chance: params.stairs.then(|| Share::new(params.stairs_chance)),
            furnishing,
        })
    }

    /// Gives `draft` the layout of a chunk, unless it has it already.
    pub(super) fn plan(&self, site: Site, draft: &mut Draft) {
        if draft.layout.chunk != Some((site.key, site.chunk)) {
            draft.layout.clear();
            run(&[&self.bsp, &self.portals], draft, site);
            draft.layout.chunk = Some((site.key, site.chunk));
        }
    }

    /// Makes the tiles of a chunk, and then runs the steps of `furnish`, if there are any.
    fn make_chunk(&self, cave: &Cave, site: Site, furnish: &[&dyn Step], draft: &mut Draft) {
        self.plan(site, draft);
        draft.terrain.reset(self.chunk_size, self.chunk_size);
        run(&[cave, &self.carve, &self.pockets], draft, site);
        run(furnish, draft, site);
    }

    /// The records of one chunk. They do not depend on its cave, so no tile is made.
    pub(super) fn contents(&self, level: Key, chunk: ChunkPos, draft: &mut Draft) -> Contents {
        let site = self.site(level, chunk);
        self.plan(site, draft);
        run(&[&self.record], draft, site);
        std::mem::take(&mut draft.contents)
    }

    /// The square that is generated together with `tile`.
    pub fn sector_of(&self, tile: Point) -> Rect {
        sector_of(tile, self.chunk_size)
    }

    /// The tiles of a sector or a chunk of the level whose key is `level`, with `furnish` run on each
    /// chunk. [`Self::calibrate`] has passed.
    pub(super) fn terrain<'a>(
        &self,
        level: Key,
        sector: Rect,
        furnish: &[&dyn Step],
        draft: &'a mut Draft,
    ) -> &'a Terrain {
        let cave = self.calibrated.get().expect("it is calibrated");
        self.make_sector(cave, level, sector, furnish, draft)
    }

    fn make_sector<'a>(
        &self,
        cave: &Cave,
        level: Key,
        sector: Rect,
        furnish: &[&dyn Step],
        draft: &'a mut Draft,
    ) -> &'a Terrain {
        let first = self.site(level, ChunkPos::containing(sector.origin(), self.chunk_size));
        draft.halo.sector = None;
        if sector == first.bounds {
            self.make_chunk(cave, first, furnish, draft);
            return &draft.terrain;
        }
        draft.sector.reset(sector.width, sector.height);
        for site in sector.chunks(self.chunk_size).map(|chunk| first.moved_to(chunk)) {
            self.make_chunk(cave, site, furnish, draft);
            draft.sector.stamp(site.bounds.origin() - sector.origin(), &draft.terrain);
        }
        &draft.sector
    }

    pub(super) fn site(&self, level: Key, chunk: ChunkPos) -> Site {
        let bounds = Rect::square(chunk.origin(self.chunk_size), self.chunk_size);
        let districts = self.district_size.map(|size| Districts::new(level, size));
        Site {
            chunk,
            border: self.border,
            districts,
            ..Site::level(level, bounds, Default::default())
        }
    }

    #[inline]
    pub fn is_calibrated(&self) -> bool {
        self.calibrated.get().is_some()
    }

    /// Finds the cave that gives the config's floor density. It is the same for every seed.
    pub fn calibrate(&self) -> Result<()> {
        if !self.is_calibrated() {
            _ = self.calibrated.set(self.corrected_cave()?);
        }
        Ok(())
    }

    #[cold]
    fn corrected_cave(&self) -> Result<Cave> {
        let level = Key::new(0).named("probes");
        let probes = LazyCell::new(|| self.probes(level));
        self.density.correct(self.cave, |cave, thinning, draft| {
            let sectors = probes.iter().skip(thinning / 2).step_by(thinning);
            sectors.fold((0, 0), |(floor, tiles), &sector| {
                (
                    floor + self.make_sector(cave, level, sector, &[], draft).open.count(),
                    tiles + sector.area() as u64,
                )
            })
        })
    }

    /// Sectors that stand for the whole level: evenly spread from the most open district to the rockiest.
    fn probes(&self, level: Key) -> Vec<Rect> {
        let districts = self.site(level, ChunkPos::default()).districts;
        let (pages, candidates_each) = if districts.is_some() { (256, 16) } else { (64, 1) };
        let pages_each = (self.chunk_size.max(PAGE_SIZE) / PAGE_SIZE).pow(2) as usize;
        let count = pages / pages_each.min(8);
        let mut random = level.stream();
        let mut anywhere =
            || self.sector_of(Point::new(random.between(0, 1 << 28), random.between(0, 1 << 28)));
        let mut candidates = crate::heap::collect((0..count * candidates_each).map(|_| anywhere()));
        if let Some(districts) = districts {
            sort_by_number(&mut candidates, |area| districts.rockiness(area.centre()).into());
        }
        candidates.into_iter().skip(candidates_each / 2).step_by(candidates_each).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::MAX_COORDINATE;
    use crate::grid::simd::tests::at_every_level;
    use crate::{Config, Rect, World};

    #[test]
    fn every_instruction_set_gives_the_same_tiles() {
        for toml in [
            "",
            "preset = 'classic'",
            "chunk_size = 16\ncave.survival = 5",
            "chunk_size = 128\nfloor_density = 0.6",
        ] {
            let results = at_every_level(|| {
                let world = World::new(&Config::from_toml(toml).unwrap(), 1).unwrap();
                let places = (-20..=20).map(|step| step * ((MAX_COORDINATE - 64) / 20));
                places
                    .map(|place| world.checksum(0, Rect::new(place, -place, 64, 64)).unwrap())
                    .collect::<Vec<_>>()
            });
            assert!(results.iter().all(|checksums| *checksums == results[0]), "{toml}");
        }
    }
}
