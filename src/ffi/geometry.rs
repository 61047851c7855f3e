//! Geometry for engines, from the tiles as they are now.

use super::pointers::{OutputList, initialise, input_area, output_slice};
use super::status::{EvdStatus, guard};
use super::types::{EvdPoint, EvdRect};
use super::world::EvdWorld;
use crate::geometry::{Autotile, BLOB_MASKS, Ends, Instance, Layer, Piece};
use crate::{Result, Tile};

/// Layer: the tiles drawn as wall. A layer from 0 to 255 is that one tile kind.
pub const EVD_LAYER_WALLS: u32 = 256;
/// Layer: the tiles drawn as floor or door.
pub const EVD_LAYER_FLOORS: u32 = 257;
/// Layer: the tiles that are not walkable, void included. Use it for colliders.
pub const EVD_LAYER_BLOCKED: u32 = 258;
/// Layer: the opaque tiles, void included. Use it for shadows.
pub const EVD_LAYER_OPAQUE: u32 = 259;

/// Autotile scheme of 16: the sides that continue the layer, as bits north 1, east 2, south 4, west
/// 8.
pub const EVD_AUTOTILE_SIDES: u32 = 0;
/// Autotile scheme of 47, by sides and corners. evd_read_blob_masks says what each index means.
pub const EVD_AUTOTILE_BLOB: u32 = 1;
/// Autotile scheme of 16, drawn centred on each tile's top left corner: the tiles round that corner
/// that are in the layer, as bits north-east 1, south-east 2, south-west 4, north-west 8.
pub const EVD_AUTOTILE_DUAL_GRID: u32 = 2;
/// The autotile index of a tile that is not in the layer. The dual grid does not use it.
pub const EVD_NOT_IN_LAYER: u8 = 255;
const _: () = assert!(EVD_NOT_IN_LAYER == crate::geometry::NOT_IN_LAYER);

/// Outlines stop at the area's edge, where the next area's carry on: for edge and chain colliders.
pub const EVD_OUTLINES_OPEN: u32 = 0;
/// Outlines follow the area's edge, so that each is a loop: for polygon colliders.
pub const EVD_OUTLINES_CLOSED: u32 = 1;

/// Piece: under each floor and door tile. Pieces are bits, to combine with `|`. Each is described
/// at turn 0, with its pivot at the centre of its tile.
pub const EVD_PIECE_FLOOR: u32 = 1;
/// Piece: over each floor and door tile.
pub const EVD_PIECE_CEILING: u32 = 2;
/// Piece: along the north side of a floor tile that has wall there.
pub const EVD_PIECE_WALL: u32 = 4;
/// Piece: in the north-east corner of a floor tile with walls to the north and east.
pub const EVD_PIECE_INNER_CORNER: u32 = 8;
/// Piece: at the north-east corner of a floor tile with wall there, but floor to the north and
/// east.
pub const EVD_PIECE_OUTER_CORNER: u32 = 16;
/// Piece: a whole door. It spans `width` tiles eastwards from its tile, or southwards at an odd
/// turn. It faces out of its room; a door with no room faces north or east.
pub const EVD_PIECE_DOOR: u32 = 32;
/// Every piece.
pub const EVD_PIECE_ALL: u32 = 63;

/// One polyline, as a stretch of a list of corners.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdOutline {
    /// The index of its first corner.
    pub first: u32,
    /// The number of its corners.
    pub count: u32,
    /// 1 if the last corner joins the first, else 0.
    pub closed: u32,
}

/// One placed piece of a modular 3D kit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdInstance {
    /// The id of the room that it stands in, or that a door belongs to, or 0.
    pub room: i64,
    /// The floor or door tile that it stands on.
    pub tile: EvdPoint,
    /// A door's width in tiles. Otherwise 1.
    pub width: u32,
    /// One of EVD_PIECE_*.
    pub piece: u16,
    /// Quarter turns, clockwise as seen from above.
    pub turns: u8,
    /// The tile kind of what it shows: the wall's for walls and corners, else its own tile's.
    pub kind: u8,
}

impl From<Instance> for EvdInstance {
    #[inline]
    fn from(Instance { piece, tile, turn, kind, width, room }: Instance) -> Self {
        Self {
            room: room.unwrap_or(0),
            tile: tile.into(),
            width,
            piece: 1 << piece as u32,
            turns: turn as u8,
            kind: kind.0,
        }
    }
}

pub(super) fn to_layer(layer: u32) -> Result<Layer> {
    Ok(match layer {
        0..=255 => Layer::Kind(Tile(layer as u8)),
        EVD_LAYER_WALLS => Layer::Walls,
        EVD_LAYER_FLOORS => Layer::Floors,
        EVD_LAYER_BLOCKED => Layer::Blocked,
        EVD_LAYER_OPAQUE => Layer::Opaque,
        _ => {
            return Err(error!(
                Argument,
                "`layer` is {layer}, but must be a tile kind or one of EVD_LAYER_*"
            ));
        }
    })
}

/// Gives each tile of an area its picture in a tileset: an index by `scheme`, one of
/// EVD_AUTOTILE_*. Walls continue into the void round a bounded level. `indices` needs `width *
/// height` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_autotiles(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    layer: u32,
    scheme: u32,
    indices: *mut u8,
    capacity: u32,
) -> EvdStatus {
    guard(|| {
        let area = unsafe { input_area(area) }?.checked()?;
        let scheme = match scheme {
            EVD_AUTOTILE_SIDES => Autotile::Sides,
            EVD_AUTOTILE_BLOB => Autotile::Blob,
            EVD_AUTOTILE_DUAL_GRID => Autotile::DualGrid,
            _ => {
                return Err(error!(
                    Argument,
                    "`scheme` is {scheme}, but must be one of EVD_AUTOTILE_*"
                ));
            }
        };
        let indices = unsafe { output_slice(indices, capacity, area.area(), "indices") }?;
        world.get()?.read_autotiles(level, area, to_layer(layer)?, scheme, initialise(indices))
    })
}

/// Lists, for each of the 47 blob indices, the neighbours that continue the layer: north 1, east 2,
/// south 4, west 8, north-east 16, south-east 32, south-west 64, north-west 128. A corner counts
/// only between two sides that do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_read_blob_masks(
    masks: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        unsafe { OutputList::new(masks, capacity, count, "masks") }?.write(BLOB_MASKS.into_iter())
    })
}

/// Gives each tile of an area a number below `variant_count`, from 1 to 256, to pick among pictures
/// that mean the same. It is evd_world_get_tile_random scaled down, so edits do not change it.
/// `variants` needs `width * height` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_variants(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    salt: u32,
    variant_count: u32,
    variants: *mut u8,
    capacity: u32,
) -> EvdStatus {
    guard(|| {
        let area = unsafe { input_area(area) }?.checked()?;
        let variants = unsafe { output_slice(variants, capacity, area.area(), "variants") }?;
        world.get()?.read_variants(level, area, salt, variant_count, initialise(variants))
    })
}

/// Covers a layer's tiles in an area with merged rectangles that do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_rectangles(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    layer: u32,
    rectangles: *mut EvdRect,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let area = unsafe { input_area(area) }?;
        let mut out = unsafe { OutputList::new(rectangles, capacity, count, "rectangles") }?;
        world
            .get()?
            .rectangles(level, area, to_layer(layer)?, |rectangle| out.push(rectangle.into()))?;
        out.finish()
    })
}

/// Traces the edges of a layer's tiles in an area. `ends` is one of EVD_OUTLINES_*. Corner x, y is
/// the top left of that tile. The layer lies on the right of the way that an outline runs, so
/// solids go clockwise on screen and holes anticlockwise. Both counts are reported if either buffer
/// is short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_outlines(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    layer: u32,
    ends: u32,
    outlines: *mut EvdOutline,
    capacity: u32,
    count: *mut u32,
    corners: *mut EvdPoint,
    corner_capacity: u32,
    corner_count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let area = unsafe { input_area(area) }?;
        let mut outlines = unsafe { OutputList::new(outlines, capacity, count, "outlines") }?;
        let mut corners =
            unsafe { OutputList::new(corners, corner_capacity, corner_count, "corners") }?;
        let ends = match ends {
            EVD_OUTLINES_OPEN => Ends::Open,
            EVD_OUTLINES_CLOSED => Ends::Closed,
            _ => {
                return Err(error!(
                    Argument,
                    "`ends` is {ends}, but must be one of EVD_OUTLINES_*"
                ));
            }
        };
        let mut first = 0;
        world.get()?.outlines(level, area, to_layer(layer)?, ends, |points, closed| {
            outlines.push(EvdOutline { first, count: points.len() as u32, closed: closed.into() });
            points.iter().for_each(|&point| corners.push(point.into()));
            first += points.len() as u32;
        })?;
        outlines.finish().and(corners.finish())
    })
}

/// Lists the kit pieces that stand on the tiles of an area, piece by piece. `pieces` is a
/// combination of EVD_PIECE_*. Areas that lie side by side give each instance once between them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_read_instances(
    world: EvdWorld,
    level: i32,
    area: *const EvdRect,
    pieces: u32,
    instances: *mut EvdInstance,
    capacity: u32,
    count: *mut u32,
) -> EvdStatus {
    guard(|| {
        let area = unsafe { input_area(area) }?;
        let mut out = unsafe { OutputList::new(instances, capacity, count, "instances") }?;
        ensure!(
            pieces <= EVD_PIECE_ALL,
            Argument,
            "`pieces` is {pieces}, but must be a combination of EVD_PIECE_*"
        );
        let pieces: Vec<_> =
            Piece::ALL.into_iter().filter(|&piece| pieces >> piece as u32 & 1 == 1).collect();
        world.get()?.instances(level, area, &pieces, |instance| out.push(instance.into()))?;
        out.finish()
    })
}
