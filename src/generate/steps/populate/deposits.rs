//! Deposits: veins of one kind in another. They never change which tiles are walkable.
//!
//! A vein is where Gaussian noise passes the threshold that gives its `share`.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

use super::filter::convert_rows;
use super::places::Places;
use crate::Result;
use crate::config::{BiomeSet, DepositRow, Params, check_levels};
use crate::grid::noise::GaussianNoise;
use crate::grid::simd::vectorized;
use crate::grid::word::set_bits;
use crate::grid::{BitGrid, Page, PagePos, Point, Tile, TileKinds, bytes_of};
use crate::level::Terrain;
use crate::random::{Key, Share};

/// A row of the config, checked and converted to integers.
#[derive(Debug)]
struct Deposit {
    from: Tile,
    /// The kinds that stand for `from` in the row's biomes, if it is `wall` or `floor`.
    stand_ins: Vec<Tile>,
    to: Tile,
    biomes: BiomeSet,
    levels: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
    threshold: i16,
    noise: GaussianNoise,
}

/// A world's deposits, in the order that they apply.
#[derive(Debug, Default)]
pub(crate) struct Deposits(Vec<Deposit>);

impl Deposits {
    pub fn new(params: &Params, kinds: &TileKinds) -> Result<Self> {
        convert_rows("deposits", &params.deposits, |row, _| Deposit::new(row, params, kinds))
            .map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes the page at `at` of `terrain`, with the deposits of the level whose key is `key`.
    /// `origin` is where the page's corner lies in the level.
    #[inline]
    pub fn write_page(
        &self,
        level: i32,
        key: Key,
        terrain: &Terrain,
        at: PagePos,
        origin: Point,
        page: &mut Page,
    ) {
        terrain.write_page(at, page);
        let lay = |page: &mut Page| {
            for deposit in self.0.iter().filter(|deposit| deposit.levels.contains(&level)) {
                deposit.lay(key, (terrain, at), origin, page);
            }
        };
        let Some(kept) = terrain.kept_on(at).filter(|_| !self.is_empty()) else { return lay(page) };
        let before = *page.rows();
        lay(page);
        for ((row, before), &kept) in page.rows_mut().iter_mut().zip(before).zip(kept) {
            set_bits(kept).for_each(|x| row[x] = before[x]);
        }
    }

    /// Leaves in `tiles` those of a site that are of one of `kinds`, once the deposits are laid.
    pub(super) fn retain(&self, kinds: &[Tile], level: i32, places: Places, tiles: &mut BitGrid) {
        let (Places { site, terrain, .. }, mut page) = (places, Page::VOID);
        for at in PagePos::covering(site.local()) {
            if tiles.any_in(at.bounds()) {
                let origin = site.bounds.origin() + at.bounds().origin();
                self.write_page(level, site.key, terrain, at, origin, &mut page);
                let rows = &mut tiles.strip_mut(at.x as usize)[at.bounds().y as usize..];
                for (row, wanted) in rows.iter_mut().zip(page.mask_of(kinds.iter().copied())) {
                    *row &= wanted;
                }
            }
        }
    }
}

impl Deposit {
    fn new(row: &DepositRow, params: &Params, kinds: &TileKinds) -> Result<Self> {
        let DepositRow { first, last, min_y, max_y, size, .. } = *row;
        let (from, to) = (params.find_tile("from", &row.from)?, params.find_tile("to", &row.to)?);
        ensure!(
            kinds.traits(from).walkable == kinds.traits(to).walkable,
            Config,
            "only one of `{}` and `{}` is walkable, so the deposit would cut tiles off",
            row.from,
            row.to
        );
        check_levels(first, last)?;
        ensure!(min_y <= max_y, Config, "`min_y` is {min_y}, which is past `max_y`, {max_y}");
        let biomes = params.find_biomes(&row.biomes)?;
        let rows = (0..).zip(params.biomes.iter()).filter(|own| biomes.admits(BiomeSet::of(own.0)));
        let stand_ins = rows.filter_map(|(_, biome)| match from {
            Tile::WALL => params.tile_named(&biome.keys.wall),
            Tile::FLOOR => params.tile_named(&biome.keys.floor),
            _ => None,
        });
        Ok(Self {
            from,
            stand_ins: stand_ins.collect(),
            to,
            biomes,
            levels: first..=last,
            rows: min_y..=max_y,
            threshold: GaussianNoise::threshold(Share::new(row.share)),
            noise: GaussianNoise::new(size),
        })
    }

    /// The tiles that it may replace, on the page at `at` of `terrain`.
    fn replaceable(&self, (terrain, at): (&Terrain, PagePos), page: &Page) -> [u64; 64] {
        let stand_ins = self.stand_ins.iter().filter(|_| !terrain.biomes.is_empty());
        let mut tiles = page.mask_of(stand_ins.copied().chain([self.from]));
        for others in
            terrain.biome_tiles(BiomeSet(!self.biomes.0)).filter(|_| !self.biomes.is_empty())
        {
            let rows = &others.strip(at.x as usize)[at.bounds().y as usize..];
            tiles.iter_mut().zip(rows).for_each(|(tiles, others)| *tiles &= !others);
        }
        tiles
    }

    fn lay(&self, level: Key, source: (&Terrain, PagePos), origin: Point, page: &mut Page) {
        if origin.y + 63 < *self.rows.start()
            || origin.y > *self.rows.end()
            || !self.biomes.admits(source.0.biome_set())
        {
            return;
        }
        let replaceable = self.replaceable(source, page);
        if replaceable == [0; 64] {
            return;
        }
        // The kinds name the noise, so that adding or reordering rows moves no other row's veins.
        let key = level.named("deposits").at(self.from.0.into(), self.to.0.into());
        vectorized!(simd => {
            let mut noise = [[0; 64]; 64];
            self.noise.add(key, origin, &mut noise);
            let (to, threshold, mut is_open_to) = (self.to.0, self.threshold, [0; 64]);
            for (y, (tiles, noise)) in page.rows_mut().iter_mut().zip(&noise).enumerate() {
                if self.rows.contains(&(origin.y + y as i32)) {
                    bytes_of(simd, replaceable[y], 0xff).store_slice(&mut is_open_to);
                    for ((tile, &noise), is_open_to) in tiles.iter_mut().zip(noise).zip(is_open_to) {
                        let replaced = is_open_to & u8::from(noise > threshold).wrapping_neg();
                        *tile ^= (*tile ^ to) & replaced;
                    }
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::simd::tests::at_every_level;
    use crate::{Config, Rect, World};

    #[test]
    fn every_instruction_set_lays_the_same_deposits() {
        let config = Config::from_toml("preset = 'mine'").unwrap();
        let checksums =
            at_every_level(|| World::new(&config, 1)?.checksum(5, Rect::new(-100, -100, 300, 300)));
        assert!(checksums.iter().all(|checksum| checksum.is_ok() && *checksum == checksums[0]));
    }
}
