//! The tile kinds of one world.

use super::{KindSet, Look, Tile, TileTraits};

/// The built-in kinds, and those that the world's config declares.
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
        // Any world may have a door shut for a fight, though only some declare its kind.
        kinds.draw_as(Tile::LOCKED_DOOR, Look::Door);
        kinds
    }
}

impl TileKinds {
    /// Adds a kind that is not yet declared.
    pub(crate) fn declare(&mut self, kind: Tile, traits: TileTraits) {
        self.traits[usize::from(kind.0)] = Some(traits);
        self.walkable.set(kind, traits.walkable);
        self.opaque.set(kind, traits.opaque);
        self.draw_as(kind, traits.look);
    }

    fn draw_as(&mut self, kind: Tile, look: Look) {
        self.looks[Look::Void as usize].set(kind, false);
        self.looks[look as usize].set(kind, true);
    }

    /// Whether `kind` is built in or declared.
    #[inline]
    pub fn is_declared(&self, kind: Tile) -> bool {
        self.traits[usize::from(kind.0)].is_some()
    }

    /// The meaning of `kind`. An undeclared kind is like [`Tile::VOID`], but for a locked door's look.
    #[inline]
    pub fn traits(&self, kind: Tile) -> TileTraits {
        let look = if kind == Tile::LOCKED_DOOR { Look::Door } else { Look::Void };
        self.traits[usize::from(kind.0)].unwrap_or(TileTraits::shut(look))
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
