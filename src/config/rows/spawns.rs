//! The spawn table: the kinds of object that levels are stocked with.

use super::common::{LAST_LEVEL, LEVEL, NAME, check_levels};
use crate::Result;
use crate::config::schema::parameter::Allowed::{Choice, Int, Names};
use crate::config::scope::Scope;

/// The most objects that the spawn table may ask for on one bounded level.
pub(crate) const MAX_SPAWNS: i32 = 1 << 20;
/// The longest side of an object or a pillar.
pub(crate) const MAX_FOOTPRINT: i32 = 16;

/// The kind of an object. Kinds from [`ObjectKind::FIRST_CUSTOM`] up are the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectKind(pub u32);

impl ObjectKind {
    /// Stairs to the level before.
    pub const ENTRANCE: Self = Self(1);
    /// Stairs to the next level.
    pub const EXIT: Self = Self(2);
    /// The default table's `item`.
    pub const ITEM: Self = Self(3);
    /// The default table's `monster`.
    pub const MONSTER: Self = Self(4);
    /// What opens a lock, unless `locks` gives that another kind.
    pub const KEY: Self = Self(5);
    /// The least number that a game may give a kind of its own.
    pub const FIRST_CUSTOM: Self = Self(16);

    /// Whether it is an entrance or an exit.
    pub fn is_stairs(self) -> bool {
        matches!(self, Self::ENTRANCE | Self::EXIT)
    }

    pub(in crate::config) const BUILT_IN: [(Self, &str); 4] = [
        (Self::ENTRANCE, "entrance"),
        (Self::EXIT, "exit"),
        (Self::ITEM, "item"),
        (Self::MONSTER, "monster"),
    ];
}

choices! {
    /// Where the objects of a row may stand.
    Place {
        Anywhere = "anywhere",
        Rooms = "rooms",
        Caves = "caves",
        Corridors = "corridors",
        ExitRoom = "exit_room",
        DeadEnds = "dead_ends",
        OnWall = "on_wall",
        AgainstWall = "against_wall",
        Corners = "corners",
        Centre = "centre",
        BesideDoor = "beside_door",
    }
}

choices! {
    /// What a row's `min` and `max` are counted for.
    Per {
        Level = "level",
        Room = "room",
    }
}

table! {
    /// One row of the spawn table.
    Spawn {
        /// The name of the kind. `item` and `monster` are built in.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// The number that its objects carry: 16 or more. `item` and `monster` need none.
        "kind" number: i32 = 0, Int(0, 65_535), Scope::ALL;
        /// The fewest on a bounded level, or in an endless chunk that has space for them.
        "min" min: i32 = 0, Int(0, MAX_SPAWNS), Scope::ALL;
        /// The most on a bounded level, or in an endless chunk. With 0, the row only declares its kind.
        "max" max: i32 = 0, Int(0, MAX_SPAWNS), Scope::ALL;
        /// The first level that the row applies to.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that the row applies to.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
        /// Where its objects may stand.
        "place" place: Place = Place::Anywhere, Choice(Place::NAMES), Scope::ALL;
        /// The least distance between two of the row's objects, in tiles as the crow flies.
        "spacing" spacing: i32 = 0, Int(0, 1024), Scope::ALL;
        /// The least distance from an entrance or the start, in tiles as the crow flies.
        "safe_radius" safe_radius: i32 = 0, Int(0, 128), Scope::ALL;
        /// What `min` and `max` are for: a bounded level or an endless chunk, or each room.
        "per" per: Per = Per::Level, Choice(Per::NAMES), Scope::ALL;
        /// If any are named, its objects belong only to rooms of these roles.
        "roles" roles: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// If any are named, its objects stand only in these biomes. A chunk's count shrinks with their share of it.
        "biomes" biomes: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// If any are named, its objects stand only on tiles of these kinds.
        "on" on: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// Its objects stand together in groups of up to this many. `spacing` then holds between groups.
        "group" group: i32 = 1, Int(1, 64), Scope::ALL;
        /// The tiles that an object covers from side to side. Its position is its top left tile.
        "width" width: i32 = 1, Int(1, MAX_FOOTPRINT), Scope::ALL;
        /// The tiles that an object covers from back to front.
        "depth" depth: i32 = 1, Int(1, MAX_FOOTPRINT), Scope::ALL;
        /// The name of a tile kind that is laid under each object. An unwalkable one makes a solid prop.
        "tile" tile: String = String::new(), NAME, Scope::ALL;
    }
}

impl Spawn {
    pub(in crate::config) fn defaults() -> Vec<Self> {
        let row = |name: &str, max, safe_radius| Self {
            name: name.to_owned(),
            min: 3,
            max,
            safe_radius,
            ..Self::default()
        };
        vec![row("item", 10, 0), row("monster", 7, 5)]
    }

    /// The kind of the row's objects.
    pub(crate) fn kind(&self) -> ObjectKind {
        let built_in = ObjectKind::BUILT_IN.iter().find(|(_, name)| *name == self.name);
        built_in.filter(|_| self.number == 0).map_or(ObjectKind(self.number as u32), |row| row.0)
    }

    /// Whether it asks only for single tiles of floor, so that any will do as a last resort.
    pub(crate) fn is_plain(&self) -> bool {
        use Place::{AgainstWall, BesideDoor, Centre, Corners, OnWall};
        !matches!(self.place, OnWall | AgainstWall | Corners | Centre | BesideDoor)
            && self.per == Per::Level
            && self.roles.is_empty()
            && self.biomes.is_empty()
            && self.on.is_empty()
            && self.width * self.depth == 1
            && self.tile.is_empty()
    }

    pub(in crate::config) fn check(&self, earlier: &[Self]) -> Result<()> {
        let Self { name, min, max, first, last, .. } = self;
        let kind = self.kind();
        ensure!(!name.is_empty(), Config, "it needs a `name`");
        match ObjectKind::BUILT_IN.iter().find(|row| row.1 == name) {
            Some(&(ObjectKind::ENTRANCE | ObjectKind::EXIT, _)) => {
                return Err(error!(Config, "the `name` `{name}` is kept for stairs"));
            }
            Some(&(own, _)) => {
                ensure!(kind == own, Config, "`{name}` is built in, and its `kind` is {}", own.0);
            }
            None => {
                ensure!(
                    kind >= ObjectKind::FIRST_CUSTOM,
                    Config,
                    "`{name}` needs a `kind` of {} or more, which its objects will carry",
                    ObjectKind::FIRST_CUSTOM.0
                );
            }
        }
        if let Some(other) = earlier.iter().find(|row| (row.name == *name) != (row.kind() == kind))
        {
            return Err(error!(
                Config,
                "`{name}` has `kind` {}, and an earlier row gives `{}` `kind` {}: \
                 each `name` has one `kind` of its own",
                kind.0,
                other.name,
                other.kind().0
            ));
        }
        ensure!(min <= max, Config, "`min` is {min}, which is more than `max`, {max}");
        let needs_rooms = self.per == Per::Room || !self.roles.is_empty();
        ensure!(
            !needs_rooms || !matches!(self.place, Place::Caves | Place::Corridors),
            Config,
            "`place` is `{}`, but `roles` and `per = \"room\"` keep a row to rooms",
            self.place.name()
        );
        ensure!(
            self.place != Place::OnWall || self.depth == 1,
            Config,
            "`depth` is {}, but an object `on_wall` is one tile deep",
            self.depth
        );
        check_levels(*first, *last)
    }
}
