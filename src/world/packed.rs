//! A page at rest: the same bytes in memory and in a save. docs/saves.md gives the layout.
//!
//! A palette lists the kinds that occur, and bit planes give each tile's place in it. A plane keeps
//! only the rows that differ from the row above. Equal tiles always give equal bytes.

use super::save::Reader;
use crate::Result;
use crate::grid::{Page, Point, Rect, Tile, TileKinds};
use crate::sort::sort_by_number;

type Plane = [u64; 64];

/// The tiles of a page that lie within its level.
#[derive(Clone, Debug)]
pub(super) struct Packed(Box<[u8]>);

/// How much of a page lies within its level, from its top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    columns: u64,
    row_bytes: usize,
    rows: usize,
}

impl Extent {
    /// The extent of `page`, which overlaps the level.
    pub(super) fn new(page: Rect, level: Option<Rect>) -> Self {
        let Rect { width, height, .. } = level.map_or(page, |level| level.intersection(page));
        Self {
            columns: !0 >> (64 - width),
            row_bytes: (width as usize).div_ceil(8),
            rows: height as usize,
        }
    }

    fn mask(self) -> Plane {
        std::array::from_fn(|y| if y < self.rows { self.columns } else { 0 })
    }
}

fn plane_count(kinds: usize) -> usize {
    kinds.next_power_of_two().ilog2() as usize
}

impl Packed {
    pub(super) fn new(page: &Page, extent: Extent) -> Self {
        let (mut masks, mut unseen) = (Vec::with_capacity(8), extent.mask());
        while let Some(y) = unseen.iter().position(|&row| row != 0) {
            let kind = page.get(Point::new(unseen[y].trailing_zeros() as i32, y as i32));
            let mask = page.mask_of([kind]);
            unseen.iter_mut().zip(&mask).for_each(|(unseen, row)| *unseen &= !row);
            masks.push((kind, mask));
        }
        let mut palette: Vec<u8> = masks.iter().map(|(kind, _)| kind.0).collect();
        sort_by_number(&mut palette, |&kind| kind.into());

        let planes = plane_count(palette.len());
        let mut bytes = Vec::with_capacity(1 + palette.len() + planes * (8 + size_of::<Plane>()));
        bytes.push(palette.len() as u8);
        bytes.extend(&palette);
        for bit in 0..planes {
            let mut plane = [0; 64];
            for (kind, mask) in &masks {
                if palette.partition_point(|&lesser| lesser < kind.0) >> bit & 1 == 1 {
                    plane.iter_mut().zip(mask).for_each(|(word, row)| *word |= row);
                }
            }
            write_plane(&plane, extent, &mut bytes);
        }
        // A copy, because shrinking in place would leave a hole after every page.
        Self(bytes.as_slice().into())
    }

    /// Takes one page off `bytes`, checking all that [`Self::unpack`] relies on.
    pub(super) fn read(bytes: &mut Reader, extent: Extent, kinds: &TileKinds) -> Result<Self> {
        let start = bytes.0;
        let [count] = bytes.array()?;
        let palette = bytes.take(count.into())?;
        ensure!(
            palette.first() > Some(&Tile::VOID.0)
                && palette.is_sorted_by(|a, b| a < b)
                && palette.iter().all(|&kind| kinds.is_declared(Tile(kind))),
            BadSave,
            "a page's tile kinds are unknown or out of order"
        );
        for _ in 0..plane_count(palette.len()) {
            let rows = u64::from_le_bytes(bytes.array()?).count_ones();
            bytes.take(rows as usize * extent.row_bytes)?;
        }
        Ok(Self(start[..start.len() - bytes.0.len()].into()))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Writes every tile of `page`. What lies past the extent is void.
    pub(super) fn unpack(&self, extent: Extent, kinds: &TileKinds, page: &mut Page) {
        let (palette, mut rest) = self.0[1..].split_at(self.0[0].into());
        let places: Vec<Plane> =
            (0..plane_count(palette.len())).map(|_| read_plane(&mut rest, extent)).collect();
        let (mut planes, mut walkable, mut unseen) = ([[0; 64]; 8], [0; 64], extent.mask());
        for (place, &kind) in palette.iter().enumerate() {
            let mut mask = unseen;
            // The last kind takes whatever is left, so that any planes give a valid page.
            for (bit, plane) in places.iter().enumerate().filter(|_| place + 1 < palette.len()) {
                let flip = if place >> bit & 1 == 1 { 0 } else { !0 };
                mask.iter_mut().zip(plane).for_each(|(word, row)| *word &= row ^ flip);
            }
            let toggle = |plane: &mut Plane| {
                plane.iter_mut().zip(&mask).for_each(|(word, row)| *word ^= row);
            };
            toggle(&mut unseen);
            (0..8).filter(|bit| kind >> bit & 1 == 1).for_each(|bit| toggle(&mut planes[bit]));
            if kinds.traits(Tile(kind)).walkable {
                toggle(&mut walkable);
            }
        }
        page.set_planes(&planes, &walkable);
    }
}

fn write_plane(plane: &Plane, extent: Extent, bytes: &mut Vec<u8>) {
    let mut record = [0; 8 + size_of::<Plane>()];
    let (mut length, mut changes, mut above) = (8, 0, 0);
    for (y, &row) in plane[..extent.rows].iter().enumerate() {
        record[length..length + 8].copy_from_slice(&row.to_le_bytes());
        length += usize::from(row != above) * extent.row_bytes;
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
            row = word(extent.row_bytes);
        }
        row
    })
}
