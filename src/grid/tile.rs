//! Tile kinds, and what each means for movement, sight and drawing.

/// The kind of a tile. Kinds from [`Tile::FIRST_CUSTOM`] up are the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub u8);

impl Tile {
    /// Outside a bounded level.
    pub const VOID: Self = Self(0);
    /// Solid rock.
    pub const WALL: Self = Self(1);
    /// Cave floor.
    pub const FLOOR: Self = Self(2);
    /// Corridor floor.
    pub const CORRIDOR: Self = Self(3);
    /// Room floor.
    pub const ROOM: Self = Self(4);
    /// An open gap in a room's wall.
    pub const DOOR: Self = Self(5);
    /// The built wall round a room.
    pub const ROOM_WALL: Self = Self(6);
    /// A door that a lock or a fight keeps shut, or a shortcut that has not been opened.
    pub const LOCKED_DOOR: Self = Self(7);
    /// A door that looks like wall until it is found.
    pub const SECRET_DOOR: Self = Self(8);
    /// The least number that a game may give a kind of its own.
    pub const FIRST_CUSTOM: Self = Self(16);
}

/// How a kind is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Not at all.
    Void,
    /// As a solid block.
    Wall,
    /// As ground.
    Floor,
    /// As ground with a door on it.
    Door,
}

/// What a tile kind means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTraits {
    /// Whether agents may stand on it.
    pub walkable: bool,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// The cost of a straight step onto it; at least 1.
    pub cost: u16,
    /// How it is drawn.
    pub look: Look,
}

impl TileTraits {
    pub(super) const fn built_in(look: Look) -> Self {
        let walkable = matches!(look, Look::Floor | Look::Door);
        Self { walkable, opaque: !walkable, cost: 1, look }
    }

    pub(crate) const fn shut(look: Look) -> Self {
        Self { walkable: false, opaque: true, cost: 1, look }
    }
}
