//! Writing a save.

use super::envelope::{self, CHECKSUM_BYTES, HEADER_BYTES, SECTION_HEADER_BYTES};
use super::wire::Wire;
use super::{GAME, LEVEL, OBJECTS, PAGES, WORLD};
use crate::Result;
use crate::generate::Contents;
use crate::grid::{Page, PagePos};
use crate::world::changes::PageKey;
use crate::world::ledger::{Altered, Fate};
use crate::world::levels::Level;
use crate::world::packed::Packed;
use crate::world::{State, View, World};

/// A page's level, row and column. Their fixed width gives a save's length without a pass over it.
const PAGE_KEY_BYTES: usize = 12;
/// Objects are gathered into pieces of about this size, which the checksum takes far faster.
const PIECE_BYTES: usize = 16 << 10;

/// A save whose length is known. Its bulk goes from the state to where it is wanted, a piece at a time.
pub(crate) struct Snapshot<'a> {
    state: &'a State,
    /// The sections before the objects.
    front: Vec<u8>,
    ledger_bytes: usize,
    page_bytes: usize,
    length: u32,
}

impl<'a> Snapshot<'a> {
    /// The state's edits have been packed.
    pub(super) fn new(world: &World, state: &'a State) -> Result<Self> {
        let config = state.config.to_resolved_toml();
        let mut front = Vec::new();
        envelope::section(&mut front, WORLD, &mut |out| {
            out.extend(world.seed.to_le_bytes());
            state.generator_version.write(out);
            (config.len() as u64).write(out);
            out.extend(config.as_bytes());
        });
        for (number, level) in state.levels.made() {
            let view = View::new(world, state, number)?;
            envelope::section(&mut front, LEVEL, &mut |out| write_level(&view, level, out));
        }

        let mut record = Vec::new();
        state.ledger.added.write(&mut record);
        let ledger_bytes = state.ledger.iter().fold(record.len(), |sum, fate| {
            record.clear();
            let payload = write_fate(fate, &mut record);
            sum + record.len() + payload.len()
        });
        let (pages, packed_bytes) =
            if state.levels.are_endless() { state.changes.totals() } else { (0, 0) };
        let page_bytes = pages * PAGE_KEY_BYTES + packed_bytes;
        let frame = HEADER_BYTES + 3 * SECTION_HEADER_BYTES + CHECKSUM_BYTES;
        let parts = [frame, front.len(), ledger_bytes, page_bytes, state.game_data.len()];
        let length: u64 = parts.into_iter().map(|bytes| bytes as u64).sum();
        let too_long = |_| {
            error!(Limit, "the save would be {length} bytes long, and the limit is {}", u32::MAX)
        };
        Ok(Self {
            state,
            front,
            ledger_bytes,
            page_bytes,
            length: length.try_into().map_err(too_long)?,
        })
    }

    pub(crate) fn len(&self) -> u32 {
        self.length
    }

    /// Gives `sink` the save, part by part.
    pub(crate) fn write(&self, sink: &mut dyn FnMut(&[u8])) {
        let mut checksum = crc32fast::Hasher::new();
        let mut put = |part: &[u8]| {
            checksum.update(part);
            sink(part);
        };
        put(&envelope::header(self.length));
        put(&self.front);
        put(&envelope::section_header(OBJECTS, self.ledger_bytes));
        let mut piece = Vec::new();
        self.state.ledger.added.write(&mut piece);
        for fate in self.state.ledger.sorted() {
            let payload = write_fate(fate, &mut piece);
            piece.extend(payload);
            if piece.len() >= PIECE_BYTES {
                put(&piece);
                piece.clear();
            }
        }
        put(&piece);
        put(&envelope::section_header(PAGES, self.page_bytes));
        if self.state.levels.are_endless() {
            for (PageKey { level, y, x }, packed) in self.state.changes.iter() {
                put([level, y, x].map(i32::to_le_bytes).as_flattened());
                put(packed.bytes());
            }
        }
        put(&envelope::section_header(GAME, self.state.game_data.len()));
        put(&self.state.game_data);
        sink(&checksum.finalize().to_le_bytes());
    }
}

fn write_level(view: &View, level: &Level, out: &mut Vec<u8>) {
    [view.level, level.bounds.width, level.bounds.height]
        .iter()
        .for_each(|number| number.write(out));
    let Contents { rooms, doors, nodes, corridors, cells, objects, .. } = &level.contents;
    rooms.write(out);
    doors.write(out);
    nodes.write(out);
    corridors.write(out);
    cells.write(out);
    objects.write(out);
    let mut page = Page::VOID;
    for at in PagePos::covering(level.bounds) {
        if let Some(packed) = view.state.changes.get(view.level, at) {
            out.extend(packed.bytes());
        } else {
            view.write_generated(at, &mut page);
            out.extend(Packed::new(&page, view.extent(at)).bytes());
        }
    }
}

/// Writes an object's record up to the bytes of its payload, and returns those.
fn write_fate<'a>((level, id, fate): (i32, i64, Fate<'a>), out: &mut Vec<u8>) -> &'a [u8] {
    level.write(out);
    matches!(fate, Fate::Removed).write(out);
    let Fate::Altered(Altered { object, payload }) = fate else {
        id.write(out);
        return &[];
    };
    object.write(out);
    (payload.len() as u64).write(out);
    payload
}
