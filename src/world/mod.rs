//! Worlds: the safe API. Every call works from any thread, and readers run in parallel.

mod cache;
mod changes;
mod edits;
mod geometry;
mod graph;
mod hash;
mod kinds;
mod ledger;
mod levels;
mod memory;
mod navigation;
mod objects;
mod packed;
mod report;
mod rooms;
mod save;
mod stairs;
mod streaming;
mod tiles;
mod validation;
mod view;

use std::sync::Mutex;

use cache::{Cache, Evicted};
use changes::Changes;
pub use kinds::TileKind;
pub use ledger::FIRST_ADDED_ID;
use ledger::Ledger;
use levels::Levels;
pub use memory::{Memory, SavedLevel};
pub use objects::MAX_PAYLOAD_BYTES;
pub use report::Report;
pub use save::{GENERATOR_VERSION, MAX_GAME_DATA_BYTES, SAVE_FORMAT};
pub use stairs::Arrival;
use streaming::Streams;
pub use streaming::{Changed, Event, EventKind, MAX_VIEW_CHUNKS, MAX_VIEWERS, Viewer};
pub use validation::Validation;
use view::View;

use crate::config::{Config, ObjectKind};
use crate::grid::{ChunkPos, Point, TileKinds};
use crate::sync::{LaneLock, Pool, Settle};
use crate::{Result, generate, nav};

/// The levels that one seed and one config give. They are generated as they are read.
///
/// ```
/// use everdelve::{Config, Rect, World};
///
/// let world = World::new(&Config::from_toml("preset = 'classic'")?, 7)?;
/// let area = Rect::new(-64, -64, 128, 128);
/// assert_eq!(world.tiles(0, area)?.len(), 128 * 128);
/// assert_eq!(world.rooms(0, area)?.len(), 16);
/// # Ok::<(), everdelve::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    seed: u64,
    chunk_size: i32,
    state: LaneLock<State>,
    generators: Pool<generate::Scratch>,
    searches: Pool<nav::Scratch>,
}

/// Everything that a reader must see unchanged from the start of its call to the end.
#[derive(Debug)]
struct State {
    config: Config,
    kinds: TileKinds,
    /// In order.
    object_kinds: Vec<ObjectKind>,
    deposits: generate::Deposits,
    levels: Levels,
    /// The version that made the oldest bounded level, which a save may have brought along.
    generator_version: u32,
    changes: Changes,
    ledger: Ledger,
    game_data: Box<[u8]>,
    streams: Mutex<Streams>,
    cache: Cache,
}

impl State {
    /// Brings the cache back under its cap, if that is due.
    #[inline]
    fn tidy(&mut self, world: &World) -> Option<Evicted> {
        self.cache.is_untidy().then(|| {
            self.pack_edits(world);
            self.cache.tidy()
        })
    }
}

impl Settle for State {
    #[inline]
    fn is_settled(&self) -> bool {
        self.cache.is_settled()
    }

    fn settle(&mut self) {
        self.cache.settle();
    }
}

impl World {
    /// Creates a world. This is where rules that span the config's keys are checked.
    pub fn new(config: &Config, seed: u64) -> Result<Self> {
        let params = config.params();
        let kinds = params.tile_kinds()?;
        let state = State {
            config: config.clone(),
            deposits: generate::Deposits::new(params, &kinds)?,
            kinds,
            object_kinds: params.object_numbers(),
            changes: Changes::default(),
            ledger: Ledger::default(),
            game_data: Box::default(),
            streams: Mutex::new(Streams::new(params.chunk_size)),
            levels: Levels::new(params, seed)?,
            generator_version: GENERATOR_VERSION,
            cache: Cache::new((params.cache_mib as u64) << 20),
        };
        Ok(Self {
            seed,
            chunk_size: params.chunk_size,
            state: LaneLock::new(state),
            generators: Pool::default(),
            searches: Pool::default(),
        })
    }

    /// The seed that it was created from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A copy of its config.
    pub fn config(&self) -> Config {
        self.state.read(|state| state.config.clone())
    }

    /// The number of levels.
    pub fn level_count(&self) -> i32 {
        self.state.read(|state| state.levels.count())
    }

    /// Whether its levels are endless. They are all endless or all bounded.
    pub fn is_endless(&self) -> bool {
        self.state.read(|state| state.levels.are_endless())
    }

    /// The side of a chunk, in tiles.
    pub fn chunk_size(&self) -> i32 {
        self.chunk_size
    }

    /// The chunk that holds `tile`.
    pub fn chunk_at(&self, tile: Point) -> Result<ChunkPos> {
        Ok(ChunkPos::containing(tile.checked()?, self.chunk_size))
    }

    /// Runs `read` on one level, which cannot change meanwhile. `read` must not call this world.
    #[inline(always)]
    fn view<R>(&self, level: i32, read: impl FnOnce(&View) -> Result<R>) -> Result<R> {
        self.read(
            #[inline(always)]
            |state| View::new(self, state, level).and_then(|view| read(&view)),
        )
    }

    /// Runs `read` beside other readers.
    #[inline(always)]
    fn read<R>(&self, read: impl FnOnce(&State) -> R) -> R {
        let (result, is_untidy) = self.state.read(
            #[inline(always)]
            |state| (read(state), state.cache.is_untidy()),
        );
        if is_untidy {
            self.tidy();
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn tidy(&self) {
        self.change(|_| ());
    }

    /// Runs `change` with the world to itself.
    #[inline(always)]
    fn change<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        // The evicted pages are freed after the other threads have been let back in.
        let (result, _evicted) = self.state.write(|state| (change(state), state.tidy(self)));
        result
    }
}
