//! Tile kinds, and what each means for movement, sight and drawing.

use super::KindSet;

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
    const fn built_in(look: Look) -> Self {
        let walkable = matches!(look, Look::Floor | Look::Door);
        Self { walkable, opaque: !walkable, cost: 1, look }
    }
}

/// The tile kinds of one world: the built-in ones and those that its config declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileKinds {
    traits: [Option<TileTraits>; 256],
    walkable: KindSet,
    opaque: KindSet,
    /// By [`Look`].
    looks: [KindSet; 4],
}

impl Default for TileKinds {
    fn default() -> Self {
        use Look::{Door, Floor, Void, Wall};
        let (none, all) = (KindSet::default(), !KindSet::default());
        let mut kinds = Self {
            traits: [None; 256],
            walkable: none,
            opaque: all,
            looks: [all, none, none, none],
        };
        for (kind, look) in (0..).zip([Void, Wall, Floor, Floor, Floor, Door, Wall]) {
            kinds.declare(Tile(kind), TileTraits::built_in(look));
        }
        kinds
    }
}

impl TileKinds {
    /// Adds a kind that is not yet declared.
    pub(crate) fn declare(&mut self, kind: Tile, traits: TileTraits) {
        self.traits[usize::from(kind.0)] = Some(traits);
        self.walkable.set(kind, traits.walkable);
        self.opaque.set(kind, traits.opaque);
        self.looks[Look::Void as usize].set(kind, false);
        self.looks[traits.look as usize].set(kind, true);
    }

    /// Whether `kind` is built in or declared.
    #[inline]
    pub fn is_declared(&self, kind: Tile) -> bool {
        self.traits[usize::from(kind.0)].is_some()
    }

    /// The meaning of `kind`. An undeclared kind is like [`Tile::VOID`].
    #[inline]
    pub fn traits(&self, kind: Tile) -> TileTraits {
        self.traits[usize::from(kind.0)].unwrap_or(TileTraits::built_in(Look::Void))
    }

    /// Every kind, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, TileTraits)> {
        (0..=u8::MAX).zip(&self.traits).filter_map(|(kind, traits)| Some((Tile(kind), (*traits)?)))
    }

    pub(crate) fn walkable(&self) -> KindSet {
        self.walkable
    }

    pub(crate) fn opaque(&self) -> KindSet {
        self.opaque
    }

    pub(crate) fn drawn_as(&self, look: Look) -> KindSet {
        self.looks[look as usize]
    }
}
