//! The letter and colour of everything that is drawn.

use everdelve::Tile;

use crate::picture::Colour;

#[derive(Clone, Copy)]
pub struct Style {
    pub glyph: char,
    pub colour: Colour,
}

const fn style(glyph: char, rgb: u32) -> Style {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Style { glyph, colour: [red, green, blue] }
}

pub const ROOM_EDGE: Style = style('r', 0x3fae6a);
pub const CHUNK_EDGE: Style = style(':', 0x4f9dde);
pub const BSP_EDGE: Style = style('b', 0xb07ae0);
pub const PORTAL: Style = style('O', 0x37e0d8);
pub const PATH: Style = style('o', 0xff3d6e);

pub fn of_tile(tile: Tile) -> Style {
    match tile {
        Tile::VOID => style(' ', 0x000000),
        Tile::WALL => style('#', 0x17161f),
        Tile::FLOOR => style('.', 0x6f6656),
        Tile::CORRIDOR => style(',', 0xb39a66),
        Tile::ROOM => style('_', 0xdcd5c3),
        Tile::DOOR => style('+', 0xe0662f),
        Tile::ROOM_WALL => style('#', 0x3d4763),
        _ => style('?', 0xff00ff),
    }
}
