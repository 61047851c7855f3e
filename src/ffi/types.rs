//! The small values that many calls share.

use crate::grid::{Point, Rect};

/// Coordinates run from minus this to plus this: 2^30.
pub const EVD_MAX_COORDINATE: i32 = 1073741824;
/// The most tiles that one call may cover: 8192 x 8192. Each side counts as at least 64.
pub const EVD_MAX_AREA: u32 = 67108864;

/// Tile: outside a bounded level.
pub const EVD_TILE_VOID: u8 = 0;
/// Tile: solid rock.
pub const EVD_TILE_WALL: u8 = 1;
/// Tile: cave floor. Walkable.
pub const EVD_TILE_FLOOR: u8 = 2;
/// Tile: corridor floor. Walkable.
pub const EVD_TILE_CORRIDOR: u8 = 3;
/// Tile: room floor. Walkable.
pub const EVD_TILE_ROOM: u8 = 4;
/// Tile: an open gap in a room's wall. Walkable.
pub const EVD_TILE_DOOR: u8 = 5;
/// Tile: the built wall round a room.
pub const EVD_TILE_ROOM_WALL: u8 = 6;
/// Tile: a door that a lock or a fight keeps shut, or a shortcut that has not been opened.
pub const EVD_TILE_LOCKED_DOOR: u8 = 7;
/// Tile: a door that looks like wall until it is found.
pub const EVD_TILE_SECRET_DOOR: u8 = 8;

/// Direction: up, towards lesser y. Directions count clockwise quarter turns from here.
pub const EVD_NORTH: u32 = 0;
/// Direction: right, towards greater x.
pub const EVD_EAST: u32 = 1;
/// Direction: down, towards greater y.
pub const EVD_SOUTH: u32 = 2;
/// Direction: left, towards lesser x.
pub const EVD_WEST: u32 = 3;

const _: () = assert!(EVD_MAX_COORDINATE == crate::grid::MAX_COORDINATE);
const _: () = assert!(EVD_MAX_AREA as u64 == crate::grid::MAX_AREA);

/// A position.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdPoint {
    /// Grows to the right.
    pub x: i32,
    /// Grows downwards.
    pub y: i32,
}

/// A rectangle of tiles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdRect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl From<Point> for EvdPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<EvdPoint> for Point {
    fn from(EvdPoint { x, y }: EvdPoint) -> Self {
        Self { x, y }
    }
}

impl From<Rect> for EvdRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<EvdRect> for Rect {
    fn from(EvdRect { x, y, width, height }: EvdRect) -> Self {
        Self { x, y, width, height }
    }
}
