//! Deposits: veins of one kind in another. They never change which tiles are walkable.
//!
//! A vein is where Gaussian noise passes the threshold that gives its `share`.

use std::ops::RangeInclusive;

use super::filter::convert_rows;
use super::places::Places;
use crate::Result;
use crate::config::{DepositRow, Params, check_levels};
use crate::grid::noise::GaussianNoise;
use crate::grid::simd::vectorized;
use crate::grid::word::set_bits;
use crate::grid::{BitGrid, Page, PagePos, Point, Tile, TileKinds};
use crate::level::Terrain;
use crate::random::{Key, Share};

/// A row of the config, checked and converted to integers.
#[derive(Debug)]
struct Deposit {
    from: Tile,
    to: Tile,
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
                deposit.lay(key, origin, page);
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
        Ok(Self {
            from,
            to,
            levels: first..=last,
            rows: min_y..=max_y,
            threshold: GaussianNoise::threshold(Share::new(row.share)),
            noise: GaussianNoise::new(size),
        })
    }

    fn lay(&self, level: Key, origin: Point, page: &mut Page) {
        if origin.y + 63 < *self.rows.start()
            || origin.y > *self.rows.end()
            || page.mask_of([self.from]) == [0; 64]
        {
            return;
        }
        // The kinds name the noise, so that adding or reordering rows moves no other row's veins.
        let key = level.named("deposits").at(self.from.0.into(), self.to.0.into());
        vectorized!(_ => {
            let mut noise = [[0; 64]; 64];
            self.noise.add(key, origin, &mut noise);
            let (from, to, threshold) = (self.from.0, self.to.0, self.threshold);
            for ((y, tiles), noise) in (origin.y..).zip(page.rows_mut()).zip(&noise) {
                if self.rows.contains(&y) {
                    for (tile, &noise) in tiles.iter_mut().zip(noise) {
                        *tile = if (*tile == from) & (noise > threshold) { to } else { *tile };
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
