//! Gives each kind, role and lock of a world a colour that nothing else has.

use std::collections::BTreeMap;

use everdelve::{ObjectKind, Tile, World};

use super::style::{self, Style};
use crate::picture::Colour;

/// The square of the distance at which two colours are easy to tell apart.
const CLEAR_APART: u32 = 36 * 36;
/// The step between the values of a channel, among the colours that stand in for one that is taken.
const STEP: usize = 17;

/// Something that has a colour. A legend lists them in this order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Tile(u8),
    Object(ObjectKind),
    Role(String),
    Lock(String),
    Shortcut,
}

#[derive(Clone)]
pub struct Palette {
    /// By kind.
    pub tiles: [Style; 256],
    /// Each with what a legend calls it.
    entries: BTreeMap<Subject, (String, Style)>,
    /// The stand-in colours, each with the square of its distance from the nearest that is taken.
    spares: Vec<(Colour, u32)>,
}

impl Palette {
    pub fn new(world: &World) -> Self {
        let values = || (0..=u8::MAX).step_by(STEP);
        let spares = values().flat_map(|red| {
            values().flat_map(move |green| values().map(move |blue| ([red, green, blue], u32::MAX)))
        });
        let mut palette =
            Self { tiles: [style::VOID; 256], entries: BTreeMap::new(), spares: spares.collect() };
        let tiles = world.tile_kinds().into_iter().map(|own| {
            (
                own.kind < Tile::FIRST_CUSTOM,
                Subject::Tile(own.kind.0),
                style::of_tile(&own),
                own.name,
            )
        });
        let objects = world.object_kinds().into_iter().map(|(kind, name)| {
            (kind <= ObjectKind::KEY, Subject::Object(kind), style::of_object(kind, &name), name)
        });
        let shortcut = (true, Subject::Shortcut, style::SHORTCUT, "shortcut".to_owned());
        let (built_in, own): (Vec<_>, Vec<_>) =
            tiles.chain(objects).chain([shortcut]).partition(|entry| entry.0);
        for (is_built_in, subject, wish, name) in built_in.into_iter().chain(own) {
            let style = if is_built_in { wish } else { palette.free_style(wish) };
            palette.take(subject, name, style);
        }
        palette
    }

    pub fn entry(&self, subject: &Subject) -> &(String, Style) {
        &self.entries[subject]
    }

    pub fn object(&self, kind: ObjectKind) -> Style {
        self.entry(&Subject::Object(kind)).1
    }

    /// A role has the colour that it was given when it was first met.
    pub fn role(&mut self, name: &str) -> Style {
        self.named(Subject::Role(name.to_owned()), format!("{name} room"), style::of_role(name))
    }

    /// The same for a lock.
    pub fn lock(&mut self, name: &str) -> Style {
        self.named(Subject::Lock(name.to_owned()), format!("{name} lock"), style::of_lock(name))
    }

    fn named(&mut self, subject: Subject, name: String, wish: Style) -> Style {
        if !self.entries.contains_key(&subject) {
            self.take(subject.clone(), name, self.free_style(wish));
        }
        self.entry(&subject).1
    }

    /// `wish`, or the colour most like it that stands clear of all that are taken, or as clear as any does.
    fn free_style(&self, wish: Style) -> Style {
        let taken = self.entries.values().map(|(_, own)| distance(own.colour, wish.colour));
        let own = (wish.colour, taken.min().unwrap_or(u32::MAX));
        let rank = |&(colour, clearance): &(Colour, u32)| {
            (CLEAR_APART.saturating_sub(clearance), distance(colour, wish.colour))
        };
        let (colour, _) = self.spares.iter().copied().chain([own]).min_by_key(rank).unwrap_or(own);
        Style { colour, ..wish }
    }

    fn take(&mut self, subject: Subject, name: String, style: Style) {
        if let Subject::Tile(kind) = subject {
            self.tiles[usize::from(kind)] = style;
        }
        for (colour, clearance) in &mut self.spares {
            *clearance = distance(*colour, style.colour).min(*clearance);
        }
        self.entries.insert(subject, (name, style));
    }
}

/// Squared.
fn distance(a: Colour, b: Colour) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
