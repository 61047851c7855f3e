//! Sets of biomes, and the values that hold within one.

use super::params::Params;
use super::rows::biomes::BiomeRow;
use super::schema::table::Table;
use crate::Result;
use crate::error::suggestion;

/// The keys that a biome may set, and the sections of which it may set all.
const OWN_KEYS: [&str; 11] = [
    "cave.",
    "rooms.",
    "bsp.",
    "corridors.",
    "districts.caves",
    "districts.rooms",
    "floor_density",
    "entropy",
    "attempts",
    "portal_probability",
    "pockets.min_size",
];

/// Some biomes: a bit for each row of `biomes`. As a filter, an empty set lets all pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BiomeSet(pub u64);

impl BiomeSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(biome: usize) -> Self {
        Self(1 << biome)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, biome: usize) -> bool {
        self.0 >> biome & 1 == 1
    }

    /// Whether this filter lets any of `present` pass. With no biome present, only an empty one does.
    pub fn admits(self, present: Self) -> bool {
        self.is_empty() || self.0 & present.0 != 0
    }
}

impl FromIterator<usize> for BiomeSet {
    fn from_iter<T: IntoIterator<Item = usize>>(biomes: T) -> Self {
        Self(biomes.into_iter().fold(0, |set, biome| set | 1 << biome))
    }
}

impl Params {
    /// The place in `biomes` of the one called `name`, or what to say of it.
    pub(crate) fn find_biome(&self, name: &str) -> Result<usize, String> {
        let names = || self.biomes.iter().map(|row| row.keys.name.as_str());
        names().position(|own| own == name).ok_or_else(|| {
            let name = &name[..name.floor_char_boundary(100)];
            format!("no row of `biomes` is called `{name}`{}", suggestion(name, names()))
        })
    }

    /// The biomes that a row's `biomes` names.
    pub(crate) fn find_biomes(&self, names: &[String]) -> Result<BiomeSet> {
        let find = |name: &String| self.find_biome(name).map_err(|why| error!(Config, "{why}"));
        names.iter().map(find).collect()
    }

    /// These values, with the keys that a biome sets.
    pub(crate) fn in_biome(&self, row: &BiomeRow) -> Result<Self> {
        for (key, _) in &row.changes {
            ensure!(
                OWN_KEYS.iter().any(|own| key.starts_with(own)),
                Config,
                "`{key}` is the same in all biomes: set it above the list"
            );
        }
        let mut own = self.clone();
        own.apply(&row.changes);
        Ok(own)
    }
}
