//! The records that stand beside the tiles: rooms, doors, portals and BSP nodes.

use crate::grid::{ChunkPos, Direction, Point, Rect};

/// A rectangular room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// Positive, and unique within the level.
    pub id: i64,
    /// The floor. Walls and doors lie just outside it.
    pub bounds: Rect,
}

/// The place where a corridor enters a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    /// The room's id.
    pub room: i64,
    /// The gap: one tile deep, as wide as the corridor, and just outside the room's floor.
    pub bounds: Rect,
    /// The side of the room that it is on.
    pub side: Direction,
}

/// A guaranteed passage to a neighbouring chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portal {
    /// Its tiles within this chunk, on the outermost row or column.
    pub bounds: Rect,
    /// The side of the chunk that it is on.
    pub side: Direction,
}

/// A region of a binary space partition. A list of them is in depth-first order, root first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BspNode {
    /// The region.
    pub bounds: Rect,
    /// The index of its parent in the list.
    pub parent: Option<u32>,
    /// The cuts between it and the root.
    pub depth: u32,
    /// Whether it was left whole.
    pub is_leaf: bool,
    /// The id of the room in a leaf.
    pub room: Option<i64>,
}

/// The records of one endless chunk or one bounded level, in the level's coordinates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    /// In order of id.
    pub rooms: Vec<Room>,
    /// In order of room.
    pub doors: Vec<Door>,
    pub portals: Vec<Portal>,
    pub nodes: Vec<BspNode>,
}

impl Contents {
    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.rooms)
            + size_of_val(&*self.doors)
            + size_of_val(&*self.portals)
            + size_of_val(&*self.nodes)
    }
}

/// The ids of generated records, which stay below 2^62.
///
/// An id packs a chunk's position over an index within the chunk, because hashes would collide.
/// A bounded level numbers its records as the chunk at 0, 0 does, from 1, however many they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ids {
    first: i64,
}

impl Ids {
    /// The bits of a chunk coordinate and of an index: what a larger chunk saves on one, it gains on the other.
    fn bit_widths(chunk_size: i32) -> (u32, u32) {
        let coordinate = 32 - chunk_size.ilog2();
        (coordinate, 62 - 2 * coordinate)
    }

    /// The ids of one chunk. There are `chunk_size^2 / 4 - 1` of them.
    pub(crate) fn of(chunk: ChunkPos, chunk_size: i32) -> Self {
        let (coordinate, index) = Self::bit_widths(chunk_size);
        let zigzag = |value: i32| i64::from((value << 1 ^ value >> 31) as u32);
        Self { first: ((zigzag(chunk.y) << coordinate | zigzag(chunk.x)) << index) + 1 }
    }

    pub(crate) fn get(self, index: usize) -> i64 {
        self.first + index as i64
    }

    /// The chunk that `id` would belong to, if it could be a generated id.
    pub(crate) fn chunk_of(id: i64, chunk_size: i32) -> Option<ChunkPos> {
        let (coordinate, index) = Self::bit_widths(chunk_size);
        let unzigzag = |bits: i64| (bits >> 1) as i32 ^ -((bits & 1) as i32);
        let position = (1..1 << 62).contains(&id).then_some(id >> index)?;
        let chunk = ChunkPos::new(
            unzigzag(position & ((1 << coordinate) - 1)),
            unzigzag(position >> coordinate),
        );
        chunk.checked(chunk_size).ok()
    }
}

impl Room {
    /// The middle tile of the floor.
    pub fn centre(&self) -> Point {
        self.bounds.centre()
    }
}
