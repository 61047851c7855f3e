//! The pieces of a modular 3D kit, each with its place and quarter turn.

use super::doors::door_from;
use super::layer::{Layer, Surroundings, bits_where, each_row};
use crate::grid::{Direction, Look, Point, Rect, Tile, Tiles};

/// A mesh of a kit. Each is described at turn 0, with its pivot at the centre of its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Under each floor and door tile.
    Floor,
    /// Over each floor and door tile.
    Ceiling,
    /// Along the north side of a floor tile that has wall there.
    Wall,
    /// In the north-east corner of a floor tile with walls to the north and east.
    InnerCorner,
    /// At the north-east corner of a floor tile with wall there, but floor to the north and east.
    OuterCorner,
    /// Spans `width` tiles eastwards from its tile, or southwards at an odd turn. It faces out of
    /// its room; a door with no room faces north or east.
    Door,
}

impl Piece {
    /// Every piece, in the order of their numbers.
    pub const ALL: [Self; 6] =
        [Self::Floor, Self::Ceiling, Self::Wall, Self::InnerCorner, Self::OuterCorner, Self::Door];

    /// The tiles of a row that have this piece at `turn`, where the row marks the floor.
    #[inline(always)]
    fn tiles(self, Surroundings { own, sides, corners, .. }: Surroundings, turn: usize) -> u64 {
        let (side, next) = (sides[turn], sides[(turn + 1) % 4]);
        own & match self {
            Self::Wall => !side,
            Self::InnerCorner => !side & !next,
            Self::OuterCorner => side & next & !corners[turn],
            Self::Floor | Self::Ceiling | Self::Door => u64::from(turn == 0).wrapping_neg(),
        }
    }

    /// From the piece's tile to the tile whose kind it shows.
    #[inline(always)]
    fn reach(self, turn: Direction) -> Point {
        match self {
            Self::Wall | Self::InnerCorner => turn.offset(),
            Self::OuterCorner => turn.offset() + turn.turned(1).offset(),
            Self::Floor | Self::Ceiling | Self::Door => Point::default(),
        }
    }
}

/// One placed piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance {
    /// Which mesh.
    pub piece: Piece,
    /// The floor or door tile that it stands on. An area gives the instances of its own tiles.
    pub tile: Point,
    /// Where north of the mesh points.
    pub turn: Direction,
    /// The kind of what it shows: the wall's for walls and corners, else its own tile's.
    pub kind: Tile,
    /// A door's width in tiles. Otherwise 1.
    pub width: u32,
    /// The id of the room that it stands in, or that a door belongs to.
    pub room: Option<i64>,
}

/// Passes each instance of `pieces` in `area` to `emit`, piece by piece. `rooms` are the id and
/// floor of each room within a tile of the area.
pub fn instances(
    tiles: &impl Tiles,
    area: Rect,
    pieces: &[Piece],
    rooms: &[(i64, Rect)],
    mut emit: impl FnMut(Instance),
) {
    let around = area.grown(1);
    let mut kinds = vec![0; around.area()];
    tiles.copy_tiles(around, &mut kinds);
    let mut room_numbers = vec![u32::MAX; around.area()];
    for (number, &(_, floor)) in (0..).zip(rooms) {
        let floor = floor.intersection(around);
        for y in (floor.y..floor.bottom()).filter(|_| floor.width > 0) {
            room_numbers[around.index_of(Point::new(floor.x, y))..][..floor.width as usize]
                .fill(number);
        }
    }
    let room_at =
        |at: Point| rooms.get(room_numbers[around.index_of(at)] as usize).map(|&(id, _)| id);

    let floors = Layer::Floors.bits(tiles, around);
    for &piece in pieces {
        let doors = (piece == Piece::Door)
            .then(|| bits_where(tiles, around, &|_, traits| traits.look == Look::Door));
        each_row(doors.as_ref().unwrap_or(&floors), |row| {
            for turn in Direction::ALL {
                let mut bits = piece.tiles(row, turn as usize) & !0 >> (64 - row.length);
                while bits != 0 {
                    let tile = area.origin() + row.at + Point::new(bits.trailing_zeros() as i32, 0);
                    bits &= bits - 1;
                    let kind = Tile(kinds[around.index_of(tile + piece.reach(turn))]);
                    let instance =
                        Instance { piece, tile, turn, kind, width: 1, room: room_at(tile) };
                    if piece != Piece::Door {
                        emit(instance);
                    } else if let Some((span, width)) = door_from(tiles, tile) {
                        let facing = span.turned(3);
                        let owned = [facing, facing.opposite()]
                            .into_iter()
                            .find_map(|turn| Some((turn, room_at(tile.step(turn.opposite()))?)));
                        let turn = owned.map_or(facing, |(turn, _)| turn);
                        emit(Instance {
                            turn,
                            width,
                            room: owned.map(|(_, room)| room),
                            ..instance
                        });
                    }
                }
            }
        });
    }
}
