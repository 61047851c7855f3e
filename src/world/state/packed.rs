//! A page at rest: the same bytes in memory and in a save. docs/saves.md gives the layout.
//!
//! A palette lists the kinds that occur, and bit planes give each tile's place in it. A plane keeps
//! only the rows that differ from the row above. Equal tiles always give equal bytes.

use super::reader::Reader;
use crate::grid::{Page, Rect, Tile, TileKinds};
use crate::{Result, heap};

type Plane = [u64; 64];

/// The tiles of a page that lie within its level.
#[derive(Clone, Debug)]
pub(in crate::world) struct Packed(Box<[u8]>);

/// How much of a page lies within its level, from its top left corner.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Extent {
    columns: usize,
    rows: usize,
}

impl Extent {
    /// The extent of `page`, which overlaps the level.
    pub(in crate::world) fn new(page: Rect, level: Option<Rect>) -> Self {
        let Rect { width, height, .. } = level.map_or(page, |level| level.intersection(page));
        Self { columns: width as usize, rows: height as usize }
    }

    fn row_bytes(self) -> usize {
        self.columns.div_ceil(8)
    }
}

fn plane_count(kinds: usize) -> usize {
    kinds.next_power_of_two().ilog2() as usize
}

impl Packed {
    pub(in crate::world) fn new(page: &Page, extent: Extent) -> Self {
        // Void lies just where the extent ends.
        let palette: Vec<u8> = page.kinds().filter(|&kind| kind != Tile::VOID.0).collect();
        let planes = plane_count(palette.len());
        let mut bytes = Vec::with_capacity(1 + palette.len() + planes * (8 + size_of::<Plane>()));
        bytes.push(palette.len() as u8);
        bytes.extend(&palette);
        for bit in 0..planes {
            let with_bit = palette.iter().enumerate().filter(|(place, _)| place >> bit & 1 == 1);
            write_plane(&page.mask_of(with_bit.map(|(_, &kind)| Tile(kind))), extent, &mut bytes);
        }
        // A copy, because shrinking in place would leave a hole after every page.
        Self::copy_of(&bytes)
    }

    /// Takes one page off `bytes`, checking all that [`Self::unpack`] relies on.
    pub(in crate::world) fn read(
        bytes: &mut Reader,
        extent: Extent,
        kinds: &TileKinds,
    ) -> Result<Self> {
        let start = bytes.0;
        let [count] = bytes.array()?;
        let palette = bytes.take(count.into())?;
        ensure!(
            palette.first() > Some(&Tile::VOID.0)
                && palette.is_sorted_by(|a, b| a < b)
                && palette
                    .iter()
                    .all(|&kind| kinds.is_declared(Tile(kind)) || Tile(kind) == Tile::LOCKED_DOOR),
            BadSave,
            "a page's tile kinds are unknown or out of order"
        );
        for _ in 0..plane_count(palette.len()) {
            let rows = u64::from_le_bytes(bytes.array()?).count_ones();
            bytes.take(rows as usize * extent.row_bytes())?;
        }
        Ok(Self::copy_of(&start[..start.len() - bytes.0.len()]))
    }

    fn copy_of(bytes: &[u8]) -> Self {
        heap::claim(bytes.len());
        Self(bytes.into())
    }

    pub(in crate::world) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Writes every tile of `page`. What lies past the extent is void.
    pub(in crate::world) fn unpack(&self, extent: Extent, kinds: &TileKinds, page: &mut Page) {
        let (palette, mut rest) = self.0[1..].split_at(self.0[0].into());
        let mut planes = [[0; 64]; 8];
        planes[..plane_count(palette.len())].fill_with(|| read_plane(&mut rest, extent));
        page.set_planes(&planes, &[0; 64]);
        page.look_up(palette);
        for (y, row) in page.rows_mut().iter_mut().enumerate() {
            if let inside @ ..64 = if y < extent.rows { extent.columns } else { 0 } {
                row[inside..].fill(Tile::VOID.0);
            }
        }
        page.find_walkable(kinds);
    }
}

fn write_plane(plane: &Plane, extent: Extent, bytes: &mut Vec<u8>) {
    let mut record = [0; 8 + size_of::<Plane>()];
    let (mut length, mut changes, mut above) = (8, 0, 0);
    for (y, &row) in plane[..extent.rows].iter().enumerate() {
        record[length..length + 8].copy_from_slice(&row.to_le_bytes());
        length += usize::from(row != above) * extent.row_bytes();
        changes |= u64::from(row != above) << y;
        above = row;
    }
    record[..8].copy_from_slice(&changes.to_le_bytes());
    bytes.extend(&record[..length]);
}

fn read_plane(bytes: &mut &[u8], extent: Extent) -> Plane {
    let mut word = |length: usize| {
        let word = bytes
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
        *bytes = &bytes[length..];
        u64::from_le_bytes(word)
    };
    // Bits of the next row lie past the extent, where nothing looks.
    let (changes, mut row) = (word(8), 0);
    std::array::from_fn(|y| {
        if changes >> y & 1 == 1 {
            row = word(extent.row_bytes());
        }
        row
    })
}
