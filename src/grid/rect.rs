//! Rectangles of tiles.

use std::fmt;

use super::{ChunkPos, MAX_COORDINATE, Point};
use crate::Result;

/// The most tiles that one call may cover: 8192 x 8192.
pub const MAX_AREA: u64 = 1 << 26;

/// A rectangle of tiles. It is empty when a side is zero or less.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle with its top left tile at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The square with its top left tile at `origin`.
    #[inline]
    pub const fn square(origin: Point, side: i32) -> Self {
        Self::new(origin.x, origin.y, side, side)
    }

    /// The smallest rectangle that holds both tiles.
    #[inline]
    pub fn spanning(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    /// The rectangle itself, or an error if it is negative, out of range or too large.
    ///
    /// Work is done a page at a time, so a side counts as at least 64 towards [`MAX_AREA`].
    #[inline]
    pub fn checked(self) -> Result<Self> {
        ensure!(
            self.width >= 0 && self.height >= 0,
            Argument,
            "the area {self} has a negative size"
        );
        let limit = i64::from(MAX_COORDINATE);
        let fits = |start: i32, length: i32| {
            i64::from(start).abs() <= limit && i64::from(start) + i64::from(length) <= limit + 1
        };
        ensure!(
            fits(self.x, self.width) && fits(self.y, self.height),
            Argument,
            "the area {self} is out of range: coordinates lie within +-{MAX_COORDINATE}"
        );
        ensure!(
            self.width.max(64) as u64 * self.height.max(64) as u64 <= MAX_AREA,
            Limit,
            "the area {self} is too large: one call covers at most {MAX_AREA} tiles, \
             counting each side as at least 64"
        );
        Ok(self)
    }

    /// The start of `buffer` that has an element for each tile, or an error if it is too short.
    #[inline]
    pub(crate) fn buffer<T>(self, buffer: &mut [T]) -> Result<&mut [T]> {
        let (room, needed) = (buffer.len(), self.area());
        buffer.get_mut(..needed).ok_or_else(|| {
            error!(
                Buffer,
                "the buffer has room for {room} elements, but the area {self} needs {needed}"
            )
        })
    }

    /// The top left tile.
    #[inline]
    pub const fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column past the rectangle.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// The middle tile; of two, the one to the right or below.
    #[inline]
    pub const fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Whether it holds no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// The number of tiles.
    #[inline]
    pub const fn area(self) -> usize {
        if self.is_empty() { 0 } else { self.width as usize * self.height as usize }
    }

    /// Whether it holds `tile`.
    #[inline]
    pub const fn contains(self, tile: Point) -> bool {
        (tile.x >= self.x) & (tile.x < self.right()) & (tile.y >= self.y) & (tile.y < self.bottom())
    }

    /// Whether the two share a tile.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.x.max(other.x) < self.right().min(other.right()))
            & (self.y.max(other.y) < self.bottom().min(other.bottom()))
    }

    /// The tiles in both, which may be none.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).max(x) - x;
        Self::new(x, y, width, self.bottom().min(other.bottom()).max(y) - y)
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The rectangle with `margin` more tiles on every side, or fewer if it is negative.
    #[inline]
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// The rectangle shifted by `offset`.
    #[inline]
    pub const fn moved(self, offset: Point) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.width, self.height)
    }

    /// The rectangle as seen from `origin`.
    #[inline]
    pub const fn relative_to(self, origin: Point) -> Self {
        Self::new(self.x - origin.x, self.y - origin.y, self.width, self.height)
    }

    /// The rectangle with x and y exchanged.
    #[inline]
    pub const fn transposed(self) -> Self {
        Self::new(self.y, self.x, self.height, self.width)
    }

    /// The rectangle, transposed if `condition` holds.
    #[inline]
    pub(crate) fn transposed_if(self, condition: bool) -> Self {
        if condition { self.transposed() } else { self }
    }

    /// The place of `tile` in a row-major buffer of this rectangle.
    #[inline]
    pub const fn index_of(self, tile: Point) -> usize {
        (tile.y - self.y) as usize * self.width as usize + (tile.x - self.x) as usize
    }

    /// Every tile, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }

    /// Every chunk of side `size` that it overlaps, row by row.
    #[inline]
    pub fn chunks(self, size: i32) -> impl Iterator<Item = ChunkPos> + Clone {
        let first = ChunkPos::containing(self.origin(), size);
        let last = ChunkPos::containing(Point::new(self.right() - 1, self.bottom() - 1), size);
        let rows = if self.is_empty() { 0 } else { last.y - first.y + 1 };
        let chunks = Self::new(first.x, first.y, last.x - first.x + 1, rows);
        chunks.points().map(|at| ChunkPos::new(at.x, at.y))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{} at {}", self.width, self.height, self.origin())
    }
}
