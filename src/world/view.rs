//! One level as a reader sees it, with pages and records generated on first use.

use super::cache::CachedPage;
use super::levels::Source;
use super::{State, World};
use crate::Result;
use crate::generate::{Contents, Ids};
use crate::grid::{ChunkPos, Page, PagePos, Rect, Tile, TileKinds, Tiles};
use crate::nav::{self, PageData};
use crate::random::Key;

/// One level, unchanging for as long as this lives. See [`World::view`].
#[derive(Debug)]
pub struct View<'a> {
    pub(super) world: &'a World,
    pub(super) state: &'a State,
    pub(super) level: i32,
    pub(super) source: Source<'a>,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn new(world: &'a World, state: &'a State, level: i32) -> Result<Self> {
        Ok(Self { world, state, level, source: state.levels.source(level, &world.generators)? })
    }

    pub(super) fn key(&self) -> Key {
        self.state.levels.key(self.level)
    }

    #[inline]
    fn cached(&self, at: PagePos) -> &'a CachedPage {
        if self.bounds().is_some_and(|bounds| !bounds.contains(at.bounds().origin())) {
            return self.outside();
        }
        match self.state.cache.entry(self.level, at.x, at.y).page() {
            Some(cached) => cached,
            None => self.generate(at),
        }
    }

    /// All pages outside a bounded level share one entry, at a position that is outside too.
    #[cold]
    fn outside(&self) -> &'a CachedPage {
        self.state.cache.entry(self.level, -1, -1).page_or(|_| ())
    }

    /// Caches the page at `wanted`, and any that are generated along with it.
    #[cold]
    fn generate(&self, wanted: PagePos) -> &'a CachedPage {
        let entry = |at: PagePos| self.state.cache.entry(self.level, at.x, at.y);
        let changed = |at: PagePos| self.state.changes.get(self.level, at);
        if let Some(packed) = changed(wanted) {
            let unpack = |page: &mut Page| packed.unpack(self.extent(wanted), self.kinds(), page);
            return entry(wanted).page_or(unpack);
        }
        self.with_terrain(wanted, |made, write| {
            for at in PagePos::covering(made).filter(|&at| at != wanted && changed(at).is_none()) {
                entry(at).page_or(|page| write(at, page));
            }
            entry(wanted).page_or(|page| write(wanted, page))
        })
    }

    /// Like [`Tiles::copy_tiles`], but caches no page that is as quick to expand again.
    pub(super) fn copy_bounded_tiles(&self, area: Rect, out: &mut [u8]) {
        let Source::Bounded(level) = self.source else { return self.copy_tiles(area, out) };
        let plain = level
            .generated
            .as_ref()
            .filter(|level| level.ground == Tile::FLOOR && self.state.deposits.is_empty());
        let mut page = Page::VOID;
        for at in PagePos::covering(area) {
            let is_untouched = || {
                self.state.cache.entry(self.level, at.x, at.y).page().is_none()
                    && self.state.changes.get(self.level, at).is_none()
            };
            match plain {
                Some(plain) if level.bounds.contains(at.bounds().origin()) && is_untouched() => {
                    plain.terrain.write_page(at, &mut page);
                    page.copy_to(at, area, out);
                }
                _ => self.page(at).copy_to(at, area, out),
            }
        }
    }

    /// Writes the page at `at` as it was before any edit.
    pub(super) fn write_generated(&self, at: PagePos, page: &mut Page) {
        self.with_terrain(at, |_, write| write(at, page));
    }

    /// Gives `work` the area that is generated along with the page at `at`, and a way to write its pages.
    fn with_terrain<R>(
        &self,
        at: PagePos,
        work: impl FnOnce(Rect, &dyn Fn(PagePos, &mut Page)) -> R,
    ) -> R {
        let lay_deposits =
            |at, page: &mut Page| self.state.deposits.lay(self.level, self.key(), at, page);
        match self.source {
            Source::Bounded(level) => {
                let generated =
                    level.generated.as_ref().expect("a loaded level's pages are packed");
                work(at.bounds(), &|at, page| {
                    generated.write_page(at, self.kinds(), page);
                    lay_deposits(at, page);
                })
            }
            Source::Endless(recipe) => self.world.generators.with(|scratch| {
                let sector = recipe.sector_of(at.bounds().origin());
                let terrain = recipe.terrain(self.key(), sector, scratch);
                let first = PagePos::containing(sector.origin());
                work(sector, &|at, page| {
                    terrain.write_page(PagePos::new(at.x - first.x, at.y - first.y), page);
                    lay_deposits(at, page);
                })
            }),
        }
    }

    /// The records of an endless chunk, or of the whole bounded level.
    pub(super) fn contents(&self, chunk: ChunkPos) -> &'a Contents {
        match self.source {
            Source::Bounded(level) => &level.contents,
            Source::Endless(recipe) => {
                self.state.cache.entry(self.level, chunk.x, chunk.y).contents_or(|| {
                    self.world
                        .generators
                        .with(|scratch| recipe.contents(self.key(), chunk, scratch))
                })
            }
        }
    }

    /// A chunk for each set of records that can have something in `area`.
    pub(super) fn record_chunks(&self, area: Rect) -> impl Iterator<Item = ChunkPos> + use<> {
        area.chunks(self.world.chunk_size).take(if self.bounds().is_some() {
            1
        } else {
            usize::MAX
        })
    }

    /// Each set of records that can have something in `area`, once.
    pub(super) fn contents_in(&self, area: Rect) -> impl Iterator<Item = &'a Contents> {
        self.record_chunks(area).map(|chunk| self.contents(chunk))
    }

    /// The chunk among whose records a generated `id` would be.
    pub(super) fn chunk_of_id(&self, id: i64) -> Option<ChunkPos> {
        match self.source {
            Source::Bounded(_) => Some(ChunkPos::default()),
            Source::Endless(_) => Ids::chunk_of(id, self.world.chunk_size),
        }
    }

    /// The records among which a generated `id` would be.
    pub(super) fn contents_with(&self, id: i64) -> Option<&'a Contents> {
        Some(self.contents(self.chunk_of_id(id)?))
    }
}

impl Tiles for View<'_> {
    #[inline(always)]
    fn page(&self, at: PagePos) -> &Page {
        &self.cached(at).page
    }

    #[inline]
    fn kinds(&self) -> &TileKinds {
        &self.state.kinds
    }

    #[inline]
    fn bounds(&self) -> Option<Rect> {
        match self.source {
            Source::Endless(_) => None,
            Source::Bounded(level) => Some(level.bounds),
        }
    }
}

impl nav::Terrain for View<'_> {
    #[inline]
    fn page_with_data(&self, at: PagePos) -> (&Page, &PageData) {
        let cached = self.cached(at);
        (&cached.page, &cached.data)
    }

    fn charge(&self, at: PagePos, bytes: usize) {
        self.state.cache.entry(self.level, at.x, at.y).charge_derived(bytes);
    }
}
