//! The steps and values that hold within one biome, or all over a level that has none.

use super::portals::Portals;
use crate::Result;
use crate::config::{Params, Passages};
use crate::generate::steps::cave::Cave;
use crate::generate::steps::connect::Pockets;
use crate::generate::steps::design::Shapes;
use crate::generate::steps::rooms::{Bsp, Carve, Record};
use crate::generate::steps::{self, Draft, Site, Step};
use crate::random::Share;

/// From the edge of a chunk to a room's floor, with natural passages: its wall, the tile before its door,
/// and the outermost tile, which no tunnel opens.
const NATURAL_MARGIN: i32 = 3;

/// Runs steps of the endless recipe, none of which has a demand to miss.
pub(super) fn run(steps: &[&dyn Step], draft: &mut Draft, site: Site) {
    steps::run(steps, draft, site).expect("endless steps never report a miss");
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Zone {
    pub bsp: Bsp,
    pub portals: Portals,
    /// Before its density is corrected.
    pub cave: Cave,
    carve: Carve,
    pub pockets: Pockets,
    pub record: Record,
    pub has_walls: bool,
    /// `None` if all rooms are rectangles.
    pub shapes: Option<Shapes>,
    pub template_chance: Share,
    /// The chance that a corridor crosses a cut.
    pub corridor_chance: Share,
}

impl Zone {
    /// `widest` is the greatest width of a corridor on the level.
    pub fn new(params: &Params, widest: i32) -> Result<Self> {
        let (bsp, is_natural) = (Bsp::for_chunks(params)?, params.passages == Passages::Natural);
        let shapes = (!params.room_shapes.is_empty())
            .then(|| Shapes::new(&params.room_shapes, params.corridor_width));
        Ok(Self {
            bsp: if is_natural { bsp.with_margin(NATURAL_MARGIN) } else { bsp },
            portals: Portals::new(params, widest)?,
            cave: Cave::new(params),
            carve: Carve::new(params),
            pockets: Pockets::new(params),
            record: Record::new(params),
            has_walls: params.room_walls,
            shapes: shapes.transpose()?,
            template_chance: Share::new(params.room_template_chance),
            corridor_chance: if is_natural {
                Share::new(params.corridor_chance)
            } else {
                Share::ONE
            },
        })
    }

    /// Gives `draft` the layout of a chunk of a plain level, unless it has it already.
    pub fn plan(&self, site: Site, draft: &mut Draft) {
        if draft.layout.begin_chunk(&site) {
            run(&[&self.bsp, &self.portals], draft, site);
        }
    }

    /// Makes the tiles of a chunk of a plain level.
    pub fn make_chunk(&self, cave: &Cave, site: Site, draft: &mut Draft) {
        self.plan(site, draft);
        draft.terrain.reset(site.bounds.width, site.bounds.height);
        run(&[cave, &self.carve, &self.pockets], draft, site);
    }
}
