//! The `blank` generator: one kind of tile, for the game to write over.

use crate::Result;
use crate::config::Params;
use crate::generate::steps::{Draft, Miss, Site, Step, Steps};
use crate::grid::{Tile, TileKinds};

pub(super) fn steps(params: &Params, kinds: &TileKinds) -> Result<Steps> {
    let kind = params.find_tile("blank.fill", &params.blank_fill)?;
    let (is_walkable, border) = (kinds.traits(kind).walkable, params.blank_border.into());
    Ok(vec![Box::new(Fill { kind, is_walkable, border })])
}

/// Fills the site inside a border of wall.
#[derive(Debug)]
struct Fill {
    kind: Tile,
    is_walkable: bool,
    border: i32,
}

impl Step for Fill {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let inside = site.local().grown(-self.border);
        match self.kind {
            Tile::WALL => {}
            Tile::FLOOR => draft.terrain.open.fill(inside),
            kind => draft.terrain.paint(inside, kind, self.is_walkable),
        }
        Ok(())
    }
}
