//! Reading tiles, and what follows from the tiles alone.

use super::World;
use crate::Result;
use crate::grid::{ChunkPos, Flood, PAGE_SIZE, PagePos, Point, Rect, Tile, Tiles};

impl World {
    /// The tiles of a chunk.
    pub fn chunk_bounds(&self, chunk: ChunkPos) -> Result<Rect> {
        Ok(Rect::square(chunk.checked(self.chunk_size)?.origin(self.chunk_size), self.chunk_size))
    }

    /// Generates a chunk ahead of need, so that reading it later is only a copy.
    pub fn generate_chunk(&self, level: i32, chunk: ChunkPos) -> Result<()> {
        let area = self.chunk_bounds(chunk)?;
        self.view(level, |view| {
            PagePos::covering(area).for_each(|at| _ = view.page(at));
            Ok(())
        })
    }

    /// The kind of one tile.
    #[inline]
    pub fn tile(&self, level: i32, at: Point) -> Result<Tile> {
        let at = at.checked()?;
        self.view(level, |view| Ok(view.tile(at)))
    }

    /// The kinds in `area`, row by row.
    pub fn tiles(&self, level: i32, area: Rect) -> Result<Vec<u8>> {
        let mut tiles = vec![0; area.checked()?.area()];
        self.copy_tiles(level, area, &mut tiles)?;
        Ok(tiles)
    }

    /// Copies the kinds in `area` to the start of `tiles`, row by row.
    #[inline]
    pub fn read_tiles(&self, level: i32, area: Rect, tiles: &mut [u8]) -> Result<()> {
        self.copy_tiles(level, area.checked()?, tiles)
    }

    /// Copies the kinds of a chunk to the start of `tiles`, row by row.
    #[inline]
    pub fn read_chunk(&self, level: i32, chunk: ChunkPos, tiles: &mut [u8]) -> Result<()> {
        self.copy_tiles(level, self.chunk_bounds(chunk)?, tiles)
    }

    /// [`Self::read_tiles`] for an area that has been checked.
    pub(crate) fn copy_tiles(&self, level: i32, area: Rect, tiles: &mut [u8]) -> Result<()> {
        let tiles = area.buffer(tiles)?;
        self.view(level, |view| {
            view.copy_tiles(area, tiles);
            Ok(())
        })
    }

    /// Numbers the walkable regions of `area` from 1, in the order that a row-by-row scan meets
    /// them, and returns their count. Other tiles get 0. Regions are 4-connected, within the area.
    pub fn read_regions(&self, level: i32, area: Rect, regions: &mut [u32]) -> Result<u32> {
        let regions = area.checked()?.buffer(regions)?;
        let open = self.view(level, |view| Ok(view.walkable_bits(area)))?;
        regions.fill(0);
        Ok(Flood::default().regions(&open, |number, patches| {
            for at in patches.iter().flat_map(|patch| patch.points(&open)) {
                regions[open.bounds().index_of(at)] = number;
            }
        }))
    }

    /// The CRC-32 of the kinds in `area`, row by row.
    pub fn checksum(&self, level: i32, area: Rect) -> Result<u32> {
        let area = area.checked()?;
        self.view(level, |view| {
            let mut crc = crc32fast::Hasher::new();
            let mut tiles = vec![0; Rect { height: area.height.min(PAGE_SIZE), ..area }.area()];
            for y in (area.y..area.bottom()).step_by(PAGE_SIZE as usize) {
                let band = Rect { y, height: PAGE_SIZE.min(area.bottom() - y), ..area };
                view.copy_tiles(band, &mut tiles);
                crc.update(&tiles[..band.area()]);
            }
            Ok(crc.finalize())
        })
    }

    /// 32 random bits that depend only on the seed, the level, the tile and `salt`. Each salt gives
    /// an independent set, for decoration, loot and the like.
    pub fn tile_random(&self, level: i32, at: Point, salt: u32) -> Result<u32> {
        Ok(self.tile_randoms(level, salt)?(at.checked()?))
    }

    pub(super) fn tile_randoms(
        &self,
        level: i32,
        salt: u32,
    ) -> Result<impl Fn(Point) -> u32 + use<>> {
        let key = self.view(level, |view| Ok(view.key().named("tiles").with(salt.into())))?;
        Ok(move |at: Point| (key.at(at.x, at.y).bits() >> 32) as u32)
    }
}
