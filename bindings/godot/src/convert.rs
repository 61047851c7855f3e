//! Conversions between Godot's values and the library's.

use everdelve::{ChunkPos, Direction, Point, Rect};
use godot::{meta::PackedElement, prelude::*};

use crate::failure::{Failure, Result};

pub type Records = Array<VarDictionary>;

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

/// A dictionary of some of a value's fields, and then of further pairs.
macro_rules! record {
    ($from:expr => $($field:ident),* $(; $($key:ident: $value:expr),*)?) => {{
        let from = $from;
        record!($($field: from.$field),* $($(, $key: $value)*)?)
    }};
    ($($key:ident: $value:expr),*) => {{
        let mut record = VarDictionary::new();
        $(record.set(stringify!($key), &$crate::convert::Field::variant($value));)*
        record
    }};
}

/// A value of a record.
pub trait Field {
    fn variant(self) -> Variant;
}

macro_rules! fields {
    ($($($source:ty),* => |$value:ident| $converted:expr;)*) => {$($(
        impl Field for $source {
            fn variant(self) -> Variant {
                let $value = self;
                $converted.to_variant()
            }
        }
    )*)*};
}

fields! {
    bool, u8, u16, u32, i32, i64, f64, &str, Variant, VarDictionary => |value| value;
    PackedByteArray, PackedInt32Array, PackedInt64Array, PackedStringArray => |array| array;
    u64, Direction => |value| value as i64;
    Point, ChunkPos => |point| Vector2i::new(point.x, point.y);
    Rect => |area| rect2i(area);
    everdelve::ffi::EvdRect => |area| rect2i(area.into());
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

pub fn chunk_pos(Vector2i { x, y }: Vector2i) -> ChunkPos {
    ChunkPos::new(x, y)
}

pub fn rect(Rect2i { position, size }: Rect2i) -> Rect {
    Rect::new(position.x, position.y, size.x, size.y)
}

pub fn rect2i(area: Rect) -> Rect2i {
    Rect2i::from_components(area.x, area.y, area.width, area.height)
}

/// The tiles of an array of x, y pairs.
pub fn points(pairs: &PackedInt32Array, name: &str) -> Result<Vec<Point>> {
    Ok(groups(pairs, name)?.iter().map(|&[x, y]| Point::new(x, y)).collect())
}

/// An array's values, `N` at a time.
pub fn groups<'a, const N: usize>(
    values: &'a PackedInt32Array,
    name: &str,
) -> Result<&'a [[i32; N]]> {
    match values.as_slice().as_chunks() {
        (groups, []) => Ok(groups),
        _ => Err(Failure::argument(format!(
            "`{name}` has {} values, but must hold groups of {N}",
            values.len()
        ))),
    }
}

/// Tiles as x, y pairs, which are exact where a `PackedVector2Array` would round.
pub fn pairs(points: &[Point]) -> PackedInt32Array {
    let mut pairs = zeroed(points.len() * 2);
    for (pair, point) in pairs.as_mut_slice().as_chunks_mut().0.iter_mut().zip(points) {
        *pair = [point.x, point.y];
    }
    pairs
}

pub fn zeroed<T: PackedElement>(length: usize) -> PackedArray<T> {
    let mut array = PackedArray::new();
    array.resize(length);
    array
}

/// An array with an element for each tile of an area, which the library writes in place.
pub fn per_tile<T: PackedElement>(
    area: Rect,
    fill: impl FnOnce(Rect, &mut [T]) -> everdelve::Result<()>,
) -> Result<PackedArray<T>> {
    let mut array = zeroed(area.checked()?.area());
    fill(area, array.as_mut_slice())?;
    Ok(array)
}

/// The inside of an argument that must not be null.
pub fn required<T: GodotClass>(object: Option<Gd<T>>, name: &str) -> Result<Gd<T>> {
    object.ok_or_else(|| Failure::argument(format!("`{name}` is null")))
}
