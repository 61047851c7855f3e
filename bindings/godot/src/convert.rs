//! Conversions between single values of Godot and of the library.

use everdelve::{ChunkPos, Point, Rect, Vec2};
use godot::{global::Error, prelude::*};

use crate::failure::{Failure, Result};

/// Narrows one of Godot's 64-bit integers, or returns a failure that names it.
macro_rules! int {
    ($name:ident) => {
        $crate::convert::narrow($name, stringify!($name))?
    };
}

/// Picks the option that a constant stands for, or returns a failure that names the argument.
macro_rules! pick {
    ($name:ident, $options:expr) => {
        $crate::convert::pick($name, stringify!($name), &$options)?
    };
}

#[inline]
pub fn narrow<T: TryFrom<i64>>(value: i64, name: &str) -> Result<T> {
    T::try_from(value).map_err(|_| out_of_range(value, name))
}

#[cold]
fn out_of_range(value: i64, name: &str) -> Failure {
    Failure::argument(format!("`{name}` is {value}, which is out of range"))
}

pub fn pick<T: Copy>(value: i64, name: &str, options: &[T]) -> Result<T> {
    usize::try_from(value).ok().and_then(|index| options.get(index).copied()).ok_or_else(|| {
        Failure::argument(format!(
            "`{name}` is {value}, but must be from 0 to {}",
            options.len() - 1
        ))
    })
}

pub fn point(Vector2i { x, y }: Vector2i) -> Point {
    Point::new(x, y)
}

pub fn vec2(Vector2 { x, y }: Vector2) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

pub fn vector2(Vec2 { x, y }: Vec2) -> Vector2 {
    Vector2::new(x as f32, y as f32)
}

pub fn chunk_pos(Vector2i { x, y }: Vector2i) -> ChunkPos {
    ChunkPos::new(x, y)
}

pub fn rect(Rect2i { position, size }: Rect2i) -> Rect {
    Rect::new(position.x, position.y, size.x, size.y)
}

pub fn rect2i(area: Rect) -> Rect2i {
    Rect2i::from_components(area.x, area.y, area.width, area.height)
}

pub fn is_blank(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim().is_empty()
}

/// Text that may have come from a file. Godot gives an empty string for a file that it cannot read.
pub fn file_text(text: &str) -> Result<&str> {
    const CAUSE: &str = "the text is empty, so its file is probably missing. An export leaves out \
        .toml, .xml and .txt files that are read as text: read a config with \
        `load(\"res://run.toml\")`, and add other files to the export preset's non-resource filter";
    if is_blank(text) { Err(Failure::new(Error::ERR_INVALID_DATA, CAUSE)) } else { Ok(text) }
}

/// Unwraps an object argument, or returns a failure if it is null.
pub fn required<T: GodotClass>(object: Option<Gd<T>>, name: &str) -> Result<Gd<T>> {
    object.ok_or_else(|| Failure::argument(format!("`{name}` is null")))
}
