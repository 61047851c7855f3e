//! The ids of generated records. They stay below 2^62, where the ids of added objects begin.
//!
//! An id packs a chunk's position over an index within the chunk, because hashes would collide.
//! Saves key their changes by id, so no id may ever shift: a chunk's own rooms and then its stairs
//! and spawns count up from its first id, and every other [`Family`] has a range of its own.
//! The last range has an id for each small square of the level, which a landmark takes from its box.

use crate::grid::{ChunkPos, MAX_COORDINATE, Point, Rect};

/// A kind of record that is numbered apart from the rest. There is space for [`FAMILIES`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Family {
    Link,
    TemplateObject,
    /// Locks, and then their keys.
    Lock,
    Enemy,
}

const FAMILIES: i64 = 4;
/// The ids of each family on a bounded level.
const BOUNDED_FAMILY_SIZE: i64 = 1 << 32;

/// The ids of one chunk or bounded level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ids {
    first: i64,
    first_of_families: i64,
    /// The ids of each family.
    pub family_size: i64,
}

/// How the chunks of one size share out the ids.
struct Packing {
    /// Bits for each chunk coordinate. Larger chunks need fewer, which leaves more for the index.
    coordinate_bits: u32,
    index_bits: u32,
    /// The values that a zigzag-encoded coordinate takes: half of what its bits hold, and one more.
    span: i64,
}

impl Packing {
    fn of(chunk_size: i32) -> Self {
        let coordinate_bits = 32 - chunk_size.ilog2();
        Self {
            coordinate_bits,
            index_bits: 62 - 2 * coordinate_bits,
            span: (1 << (coordinate_bits - 1)) + 1,
        }
    }

    /// The first packed position that no chunk uses. Family ids start here, in a block for each chunk.
    fn second_positions(&self) -> i64 {
        self.span << self.coordinate_bits
    }
}

impl Ids {
    /// The ids of a bounded level, which count from 1 however many they are.
    pub const BOUNDED: Self =
        Self { first: 1, first_of_families: BOUNDED_FAMILY_SIZE, family_size: BOUNDED_FAMILY_SIZE };

    /// The ids of one chunk: `chunk_size^2 / 4 - 1`, and `chunk_size^2 / 16` for each family.
    pub fn of(chunk: ChunkPos, chunk_size: i32) -> Self {
        let packing = Packing::of(chunk_size);
        let [x, y] = [chunk.x, chunk.y].map(|value| i64::from((value << 1 ^ value >> 31) as u32));
        let second = packing.second_positions() + y * packing.span + x;
        Self {
            first: ((y << packing.coordinate_bits | x) << packing.index_bits) + 1,
            first_of_families: second << packing.index_bits,
            family_size: (1 << packing.index_bits) / FAMILIES,
        }
    }

    /// The id of a room, or counting on from the rooms, of stairs or a spawn.
    pub fn get(self, index: usize) -> i64 {
        self.first + index as i64
    }

    /// The ids that rooms, stairs and spawns share.
    pub fn size(self) -> i64 {
        (FAMILIES * self.family_size).min(BOUNDED_FAMILY_SIZE) - 1
    }

    pub fn in_family(self, family: Family, index: usize) -> i64 {
        debug_assert!((index as i64) < self.family_size);
        self.first_of_families + family as i64 * self.family_size + index as i64
    }

    /// The chunk that `id` would belong to, if it could be a generated id.
    pub fn chunk_of(id: i64, chunk_size: i32) -> Option<ChunkPos> {
        let packing = Packing::of(chunk_size);
        let position = (1..1 << 62).contains(&id).then_some(id >> packing.index_bits)?;
        let zigzags = match position - packing.second_positions() {
            ..0 => [
                position & ((1 << packing.coordinate_bits) - 1),
                position >> packing.coordinate_bits,
            ],
            second => [second % packing.span, second / packing.span],
        };
        let [x, y] = zigzags.map(|bits| (bits >> 1) as i32 ^ -((bits & 1) as i32));
        ChunkPos::new(x, y).checked(chunk_size).ok()
    }
}

/// The ids of a landmark. No two boxes overlap, so each takes those of the squares within its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxIds(pub Rect);

impl BoxIds {
    /// The tiles that give one id. The chunks leave under a quarter of the ids, so four would be too few.
    const SQUARE: [i64; 2] = [3, 2];
    const ROW: i64 = (1 << 31) / Self::SQUARE[0] + 1;
    const FIRST: i64 = (1 << 62) - Self::ROW * ((1 << 31) / Self::SQUARE[1] + 1);

    /// The columns and rows of squares that it has, wherever it lies.
    fn squares(self) -> [i64; 2] {
        let sides = [self.0.width, self.0.height];
        [0, 1].map(|axis| (i64::from(sides[axis]) + 1) / Self::SQUARE[axis] - 1)
    }

    pub fn count(self) -> usize {
        self.squares().iter().product::<i64>() as usize
    }

    /// They rise with `index`. The first is that of the landmark itself.
    pub fn get(self, index: usize) -> i64 {
        let (corner, [columns, _]) = ([self.0.x, self.0.y], self.squares());
        let [x, y] = [0, 1].map(|axis| {
            (i64::from(corner[axis]) + i64::from(MAX_COORDINATE) - 1).div_euclid(Self::SQUARE[axis])
                + 1
        });
        Self::FIRST + (y + index as i64 / columns) * Self::ROW + x + index as i64 % columns
    }

    /// A tile in the box of the landmark that `id` would belong to, if it could be such an id.
    pub fn tile_of(id: i64) -> Option<Point> {
        let square = (Self::FIRST..1 << 62).contains(&id).then(|| id - Self::FIRST)?;
        let place = [square % Self::ROW, square / Self::ROW];
        let [x, y] =
            [0, 1].map(|axis| place[axis] * Self::SQUARE[axis] - i64::from(MAX_COORDINATE));
        Some(Point::new(x as i32, y as i32))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn boxes_that_touch_share_no_id_and_none_is_a_chunks() {
        for corner in [-MAX_COORDINATE, -20, 1, MAX_COORDINATE - 50] {
            let mut seen = HashSet::new();
            for Point { x, y } in Rect::new(0, 0, 3, 3).points() {
                let ids = BoxIds(Rect::new(corner + 17 * x, corner + 17 * y, 17, 17));
                for id in (0..ids.count()).map(|index| ids.get(index)) {
                    assert!(seen.insert(id) && ids.0.contains(BoxIds::tile_of(id).unwrap()));
                    assert!([16, 64, 256].iter().all(|&size| Ids::chunk_of(id, size).is_none()));
                }
            }
        }
    }

    #[test]
    fn every_id_is_unique_and_names_its_chunk_even_at_the_edge_of_the_world() {
        for size in [16, 64, 256] {
            let (limit, count) = (MAX_COORDINATE / size, (size * size / 4) as usize);
            let places = [-limit, 1 - limit, -1, 0, 1, limit - 1, limit];
            let mut seen = HashSet::new();
            for chunk in places.into_iter().flat_map(|x| places.map(|y| ChunkPos::new(x, y))) {
                let ids = Ids::of(chunk, size);
                let first_link = ids.in_family(Family::Link, 0);
                for id in
                    [ids.get(0), ids.get(count - 2), first_link, first_link + count as i64 - 1]
                {
                    assert_eq!(Ids::chunk_of(id, size), Some(chunk));
                    assert!(seen.insert(id));
                }
            }
        }
    }
}
