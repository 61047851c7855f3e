//! The world class. Its methods are spread over this folder by subject.

mod geometry;
mod locks;
mod motion;
mod navigation;
mod objects;
mod realm;
mod roles;
mod rooms;
mod saves;
mod streaming;
mod tile_map;
mod tiles;

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use everdelve::{Config, Fallbacks, Validation, World};
use godot::{global::Error, prelude::*};

use crate::config::EverdelveConfig;
use crate::convert::{rect, rect2i, required};
use crate::failure::{answer, status};
use crate::record::Records;

/// The levels that one seed and one config give. They are generated as they are read.
///
/// Any method may be called from any thread, and readers run in parallel. A call that fails prints
/// an error and changes nothing. It returns its error code, or else null, zero or an empty value.
#[derive(GodotClass)]
#[class(no_init)]
pub struct EverdelveWorld {
    world: Arc<World>,
}

#[godot_api]
impl EverdelveWorld {
    /// Creates a world from a copy of `config`, or from the defaults if that is null. A config that
    /// failed to load gives no world. A negative seed stands for the unsigned number with the same
    /// bits.
    #[func]
    fn create(config: Option<Gd<EverdelveConfig>>, seed: i64) -> Option<Gd<Self>> {
        answer(|| {
            let world = match config {
                Some(config) => config.bind().create_world(seed as u64)?,
                None => World::new(&Config::default(), seed as u64)?,
            };
            Ok(Self::wrap(world))
        })
    }

    /// The seed that it was created from.
    #[func(gd_self)]
    fn get_seed(this: Gd<Self>) -> i64 {
        world(&this).seed() as i64
    }

    /// The number of levels, which count from 0.
    #[func(gd_self)]
    fn get_level_count(this: Gd<Self>) -> i32 {
        world(&this).level_count()
    }

    /// The side of a chunk, in tiles.
    #[func(gd_self)]
    fn get_chunk_size(this: Gd<Self>) -> i32 {
        world(&this).chunk_size()
    }

    /// Whether its first level is endless. `get_level_bounds` tells for any level.
    #[func(gd_self)]
    fn is_endless(this: Gd<Self>) -> bool {
        world(&this).is_endless()
    }

    /// A copy of the config that it was created with.
    #[func(gd_self)]
    fn copy_config(this: Gd<Self>) -> Gd<EverdelveConfig> {
        EverdelveConfig::wrap(world(&this).config())
    }

    /// Lists the tile kinds.
    ///
    /// - `kind` (int): one of `Everdelve.TILE_*`, or a declared kind.
    /// - `name` (String): its name in configs.
    /// - `walkable` (bool): whether it can be walked on.
    /// - `opaque` (bool): whether it stops sight.
    /// - `cost` (int): what a step into it costs.
    /// - `look` (int): one of `Everdelve.LOOK_*`.
    #[func(gd_self)]
    fn read_tile_kinds(this: Gd<Self>) -> Records {
        let describe = |it: everdelve::TileKind| {
            record!(it.traits => walkable, opaque, cost;
                look: it.traits.look as u32, kind: it.kind.0, name: it.name.as_str())
        };
        world(&this).tile_kinds().into_iter().map(describe).collect()
    }

    /// Lists the object kinds.
    ///
    /// - `kind` (int): one of `Everdelve.OBJECT_*`, or a declared kind.
    /// - `name` (String): its name in configs.
    #[func(gd_self)]
    fn read_object_kinds(this: Gd<Self>) -> Records {
        let kinds = world(&this).object_kinds();
        kinds.iter().map(|(kind, name)| record!(kind: kind.0, name: name.as_str())).collect()
    }

    /// Takes on the new tile and object kinds of `config`, and its names, costs and looks for known
    /// ones, so that a content patch reaches old saves.
    #[func(gd_self)]
    fn add_kinds(this: Gd<Self>, config: Option<Gd<EverdelveConfig>>) -> Error {
        status(|| Ok(world(&this).add_kinds(required(config, "config")?.bind().config()?)?))
    }

    /// Gives it today's `config`, so that a shipped game can change what old saves have yet to see.
    /// It takes the kinds as `add_kinds` does. The config then generates all levels from `first` on,
    /// or from the first past every level that a save would hold anything of, whichever is later.
    /// Gives that level, for peers to pass as their `first`, or -1 if the patch is refused.
    #[func(gd_self)]
    fn patch(
        this: Gd<Self>,
        config: Option<Gd<EverdelveConfig>>,
        #[opt(default = 0)] first: i64,
    ) -> i32 {
        answer(|| {
            let config = required(config, "config")?;
            Ok(Some(world(&this).patch(config.bind().config()?, int!(first))?))
        })
        .unwrap_or(-1)
    }

    /// The extent of a bounded level. It is empty for an endless one.
    #[func(gd_self)]
    fn get_level_bounds(this: Gd<Self>, level: i64) -> Rect2i {
        answer(|| Ok(rect2i(world(&this).level_bounds(int!(level))?.unwrap_or_default())))
    }

    /// The tile where a player who does not come by the stairs should appear, or `Vector2i.MIN` if
    /// nothing is walkable.
    #[func(gd_self)]
    fn get_start(this: Gd<Self>, level: i64) -> Vector2i {
        answer(|| {
            let start = world(&this).start(int!(level))?;
            Ok(start.map_or(Vector2i::MIN, |tile| Vector2i::new(tile.x, tile.y)))
        })
    }

    /// Where the entrance or exit with id `stairs` leads. It is empty if they lead nowhere.
    ///
    /// - `level` (int): the level that they lead to.
    /// - `position` (Vector2i): the tile to arrive on.
    /// - `stairs` (int): the id of the stairs there.
    #[func(gd_self)]
    fn get_stairs_destination(this: Gd<Self>, level: i64, stairs: i64) -> VarDictionary {
        answer(|| {
            let arrival = world(&this).stairs_destination(int!(level), stairs)?;
            Ok(arrival.map(|it| record!(it => level, position, stairs)).unwrap_or_default())
        })
    }

    /// Checks that an area's rooms, portals and objects reach each other, through any locks that a
    /// player can open.
    ///
    /// - `connected` (bool): whether they all do, and no lock can strand a player.
    /// - `rooms`, `portals`, `objects` (int): how many of each were checked.
    /// - `missed_by_flood`, `missed_by_path` (int): how many of them each method did not reach.
    /// - `cut_off_tiles` (int): the walkable tiles that were not reached.
    #[func(gd_self)]
    fn validate(this: Gd<Self>, level: i64, area: Rect2i) -> VarDictionary {
        answer(|| Ok(validation(world(&this).validate(int!(level), rect(area))?)))
    }

    /// Measures how an area plays.
    ///
    /// - `tiles`, `floor_tiles`, `reachable_tiles` (int): all its tiles, the walkable ones, and those
    ///   that a player can reach.
    /// - `floor_share`, `reachable_share` (float): the second over the first, and the third over the
    ///   second.
    /// - `regions` (int): its separate walkable regions.
    /// - `longest_path` (int): the steps between two far-apart reachable tiles.
    /// - `exit_distance` (int): the steps from the start to the exit, or -1.
    /// - `dead_ends` (int): its rooms with one door and no stairs, and its tiles with one way out.
    /// - `validation` (Dictionary): as `validate` gives it.
    /// - `fallbacks` (Dictionary): as `get_fallbacks` gives it.
    #[func(gd_self)]
    fn get_report(this: Gd<Self>, level: i64, area: Rect2i) -> VarDictionary {
        answer(|| {
            let it = world(&this).report(int!(level), rect(area))?;
            Ok(
                record!(&it => tiles, floor_tiles, reachable_tiles, regions, longest_path, dead_ends;
                floor_share: it.floor_share(),
                reachable_share: it.reachable_share(),
                exit_distance: it.exit_distance.map_or(-1, i64::from),
                validation: validation(it.validation),
                fallbacks: fallbacks(it.fallbacks)),
            )
        })
    }

    /// Counts what gave way when a bounded level was generated.
    ///
    /// - `place` (int): the spawns that stand in another place than their row asked.
    /// - `spacing` (int): those that stand closer together.
    /// - `safe_radius` (int): those that stand nearer to the start.
    /// - `spread_layout` (int): 1 if its plan's rooms are spread out along long corridors.
    /// - `stock_layout` (int): 1 if it has the layout that was found when the world was created.
    #[func(gd_self)]
    fn get_fallbacks(this: Gd<Self>, level: i64) -> VarDictionary {
        answer(|| Ok(fallbacks(world(&this).fallbacks(int!(level))?)))
    }
}

impl EverdelveWorld {
    fn wrap(world: World) -> Option<Gd<Self>> {
        Some(Gd::from_object(Self { world: Arc::new(world) }))
    }
}

/// The `World` behind a Godot object. Methods call this instead of taking `&self`, which would cost
/// a system call in godot-rust's lock, though a world needs no outer lock. Each thread caches the
/// latest world by its instance id, which Godot never reuses.
fn world(this: &Gd<EverdelveWorld>) -> Arc<World> {
    thread_local! {
        static LATEST: RefCell<Option<(InstanceId, Weak<World>)>> = const { RefCell::new(None) };
    }
    let id = this.instance_id_unchecked();
    LATEST.with_borrow_mut(|latest| {
        let known = latest.as_ref().filter(|(its_id, _)| *its_id == id);
        known.and_then(|(_, world)| world.upgrade()).unwrap_or_else(|| {
            let world = this.bind().world.clone();
            *latest = Some((id, Arc::downgrade(&world)));
            world
        })
    })
}

fn fallbacks(it: Fallbacks) -> VarDictionary {
    record!(it => place, spacing, safe_radius, spread_layout, stock_layout)
}

fn validation(it: Validation) -> VarDictionary {
    record!(&it => rooms, portals, objects, missed_by_flood, missed_by_path, cut_off_tiles;
        connected: it.is_connected())
}
