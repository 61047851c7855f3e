//! What a site is given once it has its walls and stairs: features, then encounters, then spawns.

use std::sync::Arc;

use super::draft::Draft;
use super::features::{FeatureTable, LayFeatures};
use super::populate::{EncounterTable, Populate, SpawnTable};
use super::{Miss, Site, Step};
use crate::Result;
use crate::config::{BiomeSet, Generator, Library, Params, PocketMode};
use crate::grid::TileKinds;

/// A world's `features`, `encounters` and `spawns`, checked once.
#[derive(Debug)]
pub(crate) struct FurnishingTables {
    features: FeatureTable,
    encounters: EncounterTable,
    spawns: SpawnTable,
    library: Arc<Library>,
}

impl FurnishingTables {
    pub fn new(params: &Params, kinds: &TileKinds, library: &Arc<Library>) -> Result<Self> {
        Ok(Self {
            spawns: SpawnTable::new(params, kinds, library)?,
            features: FeatureTable::new(params, kinds, library)?,
            encounters: EncounterTable::new(params, library)?,
            library: library.clone(),
        })
    }
}

/// The tables, with what they need to know of one recipe.
#[derive(Debug)]
pub(crate) struct Furnishing {
    tables: Arc<FurnishingTables>,
    has_pockets: bool,
    /// Those that its sites may have.
    biomes: BiomeSet,
    /// The width of the corridors.
    width: i32,
}

impl Furnishing {
    pub fn new(params: &Params, tables: &Arc<FurnishingTables>) -> Result<Self> {
        tables.spawns.check_limits(params)?;
        let is_walker = params.generator == Generator::Walker;
        Ok(Self {
            tables: tables.clone(),
            has_pockets: params.pocket_mode == PocketMode::Leave,
            biomes: if params.generator == Generator::Endless {
                BiomeSet::ALL
            } else {
                BiomeSet::default()
            },
            width: if is_walker { params.walker_corridor_width } else { params.corridor_width },
        })
    }

    /// The first of its steps.
    pub fn features(&self, level: i32) -> LayFeatures<'_> {
        let FurnishingTables { features: table, library, .. } = &*self.tables;
        LayFeatures { table, library, level, width: self.width }
    }

    /// The second of its steps.
    pub fn objects(&self, level: i32) -> Populate<'_> {
        let FurnishingTables { spawns: table, encounters, library, .. } = &*self.tables;
        Populate {
            table,
            encounters,
            library,
            level,
            has_pockets: self.has_pockets,
            width: self.width,
            biomes: self.biomes,
            is_for_rooms: false,
        }
    }

    /// Runs both steps on a bounded site.
    pub fn run(&self, level: i32, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        self.features(level).run(draft, site)?;
        self.objects(level).run(draft, site)
    }
}
