//! Positions and directions. x grows right and y grows down.

use std::fmt;
use std::ops::{Add, Sub};

use crate::Result;

/// Coordinates run from minus this to plus this, which leaves `i32` room for sums.
pub const MAX_COORDINATE: i32 = 1 << 30;

/// The position of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Tiles to the right of the origin.
    pub x: i32,
    /// Tiles below the origin.
    pub y: i32,
}

impl Point {
    /// The tile at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point itself, or an error if it is past [`MAX_COORDINATE`].
    #[inline]
    pub fn checked(self) -> Result<Self> {
        ensure!(
            self.x.unsigned_abs().max(self.y.unsigned_abs()) <= MAX_COORDINATE as u32,
            Argument,
            "the point {self} is out of range: coordinates lie within +-{MAX_COORDINATE}"
        );
        Ok(self)
    }

    /// The neighbouring tile.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    /// The straight steps from here to `other` over open ground.
    #[inline]
    pub(crate) const fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The point with x and y exchanged.
    #[inline]
    pub const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The position of a chunk, counted in chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    /// Chunks to the right of the origin.
    pub x: i32,
    /// Chunks below the origin.
    pub y: i32,
}

impl ChunkPos {
    /// The chunk at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The chunk that holds `tile`. `size` is a power of two.
    #[inline]
    pub const fn containing(tile: Point, size: i32) -> Self {
        Self::new(tile.x >> size.trailing_zeros(), tile.y >> size.trailing_zeros())
    }

    /// The chunk itself, or an error if none of its tiles is within [`MAX_COORDINATE`].
    #[inline]
    pub fn checked(self, size: i32) -> Result<Self> {
        let limit = (MAX_COORDINATE >> size.trailing_zeros()) as u32;
        let Self { x, y } = self;
        ensure!(
            x.unsigned_abs().max(y.unsigned_abs()) <= limit,
            Argument,
            "the chunk ({x}, {y}) is out of range: chunks of {size} tiles lie within +-{limit}"
        );
        Ok(self)
    }

    /// The chunk's top left tile.
    #[inline]
    pub const fn origin(self, size: i32) -> Point {
        Point::new(self.x * size, self.y * size)
    }
}

/// A side of a tile, room or chunk. The value counts clockwise quarter turns from north, and is
/// also the side's bit in a mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Up: towards lesser y.
    #[default]
    North,
    /// Right: towards greater x.
    East,
    /// Down: towards greater y.
    South,
    /// Left: towards lesser x.
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// One step this way.
    #[inline]
    pub const fn offset(self) -> Point {
        [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)][self as usize]
    }

    /// The direction after some clockwise quarter turns.
    #[inline]
    pub const fn turned(self, quarters: u32) -> Self {
        Self::ALL[(self as usize + quarters as usize % 4) % 4]
    }

    /// The reverse direction.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// Whether this is east or west.
    #[inline]
    pub const fn is_horizontal(self) -> bool {
        self as u8 & 1 == 1
    }
}
