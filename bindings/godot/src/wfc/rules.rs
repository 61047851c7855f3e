//! Making rules, and asking what they say.

use std::sync::Arc;

use everdelve::wfc::{Rules, Sample, SampleOptions, Side, Variant as TileVariant};
use godot::prelude::*;

use super::{packed_ids, tileset::EverdelveWfcTileset, to_ids};
use crate::convert::{file_text, required};
use crate::failure::{Result, answer};
use crate::record::Records;

/// Rules for wave function collapse. They never change, and any number of threads may use them.
///
/// For a tileset, an id is the index of a variant. For a sample, it is one of the sample's values.
#[derive(GodotClass)]
#[class(no_init)]
pub struct EverdelveWfcRules {
    pub rules: Arc<Rules>,
}

#[godot_api]
impl EverdelveWfcRules {
    /// Reads a tileset XML, in the format of mxgmn/WaveFunctionCollapse, or one of its subsets.
    #[func]
    fn from_xml(xml: String, #[opt(default = "")] subset: GString) -> Option<Gd<Self>> {
        Self::wrap(|| Ok(Rules::from_xml(file_text(&xml)?, named(&subset).as_deref())?))
    }

    /// Reads a TOML tileset, or one of its subsets.
    #[func]
    fn from_toml(toml: String, #[opt(default = "")] subset: GString) -> Option<Gd<Self>> {
        Self::wrap(|| Ok(Rules::from_toml(file_text(&toml)?, named(&subset).as_deref())?))
    }

    /// Makes rules from a tileset as it now stands.
    #[func]
    fn from_tileset(tileset: Option<Gd<EverdelveWfcTileset>>) -> Option<Gd<Self>> {
        Self::wrap(|| Ok(required(tileset, "tileset")?.bind().tileset.rules(None)?))
    }

    /// Learns from values in rows of `width`. Every square of `pattern_size` in a result occurs in
    /// the sample. `symmetry` is 1, 2 (mirrored), 4 (turned) or 8 (both). A `periodic` sample wraps
    /// round, and with `ground`, results stand on the patterns of its bottom edge.
    #[func]
    fn from_sample(
        values: PackedInt32Array,
        width: i64,
        #[opt(default = 3)] pattern_size: i64,
        #[opt(default = 8)] symmetry: i64,
        #[opt(default = true)] periodic: bool,
        #[opt(default = false)] ground: bool,
    ) -> Option<Gd<Self>> {
        Self::wrap(|| {
            let options = sample_options(pattern_size, symmetry, periodic, ground)?;
            Ok(Rules::from_sample(&Sample::new(&to_ids(&values)?, int!(width))?, &options)?)
        })
    }

    /// Learns as `from_sample` does, from text with a row on each line. Its ids are code points.
    #[func]
    fn from_text(
        sample: String,
        #[opt(default = 3)] pattern_size: i64,
        #[opt(default = 8)] symmetry: i64,
        #[opt(default = true)] periodic: bool,
        #[opt(default = false)] ground: bool,
    ) -> Option<Gd<Self>> {
        Self::wrap(|| {
            Ok(Rules::from_text(
                file_text(&sample)?,
                &sample_options(pattern_size, symmetry, periodic, ground)?,
            )?)
        })
    }

    /// Describes them.
    ///
    /// - `tile_count`, `variant_count` (int): their tiles, and those with turns and mirrors counted.
    /// - `dimensions` (int): 2 or 3.
    /// - `pattern_size` (int): the side of a sample's patterns, or 0.
    #[func]
    fn get_info(&self) -> VarDictionary {
        record!(
            tile_count: self.rules.tile_count() as i64,
            variant_count: self.rules.variant_count() as i64,
            dimensions: 2 + i64::from(self.rules.is_3d()),
            pattern_size: self.rules.pattern_size().unwrap_or(0)
        )
    }

    /// What each id of a tileset stands for.
    ///
    /// - `tile` (int): the index of its tile.
    /// - `rotation` (int): its counter-clockwise quarter turns.
    /// - `mirrored` (bool): whether it is then mirrored.
    /// - `weight` (float): how often it is chosen.
    /// - `walkable` (int): the mask of its walkable sides.
    #[func]
    fn read_variants(&self) -> Records {
        let describe = |it: &TileVariant| record!(it => tile, rotation, mirrored, weight; walkable: it.walkable.bits());
        self.rules.variants().iter().map(describe).collect()
    }

    /// The name of a tile.
    #[func]
    fn get_tile_name(&self, tile: i64) -> GString {
        answer(|| Ok(self.rules.tile_name(int!(tile))?.into()))
    }

    /// The ids of all variants of a tile, for "corner", or of one, for "corner 1".
    #[func]
    fn find_ids(&self, name: String) -> PackedInt32Array {
        answer(|| Ok(packed_ids(&self.rules.ids(&name)?)))
    }

    /// The ids that may stand on one side of a variant.
    #[func]
    fn read_neighbours(&self, id: i64, side: i64) -> PackedInt32Array {
        answer(|| Ok(packed_ids(&self.rules.neighbours(int!(id), pick!(side, Side::ALL))?)))
    }
}

impl EverdelveWfcRules {
    fn wrap(make: impl FnOnce() -> Result<Rules>) -> Option<Gd<Self>> {
        answer(|| Ok(Some(Gd::from_object(Self { rules: Arc::new(make()?) }))))
    }
}

fn named(subset: &GString) -> Option<String> {
    (!subset.is_empty()).then(|| subset.to_string())
}

fn sample_options(
    pattern_size: i64,
    symmetry: i64,
    periodic: bool,
    ground: bool,
) -> Result<SampleOptions> {
    Ok(SampleOptions {
        pattern_size: int!(pattern_size),
        symmetry: int!(symmetry),
        periodic,
        ground,
    })
}
