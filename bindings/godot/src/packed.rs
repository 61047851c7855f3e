//! The library's lists and grids as packed arrays.

use everdelve::{Point, Rect};
use godot::{meta::PackedElement, prelude::*};

use crate::failure::{Failure, Result};

/// The tiles of an array of x, y pairs.
pub fn points(pairs: &PackedInt32Array, name: &str) -> Result<Vec<Point>> {
    Ok(groups(pairs, name)?.iter().map(|&[x, y]| Point::new(x, y)).collect())
}

/// An array's values, `N` at a time.
pub fn groups<'a, T: PackedElement, const N: usize>(
    values: &'a PackedArray<T>,
    name: &str,
) -> Result<&'a [[T; N]]> {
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
    column(points, |point| [point.x, point.y])
}

/// One packed array with `N` values from each item.
pub fn column<I, T: PackedElement, const N: usize>(
    items: &[I],
    values: impl Fn(&I) -> [T; N],
) -> PackedArray<T> {
    let mut packed = zeroed(items.len() * N);
    for (row, item) in packed.as_mut_slice().as_chunks_mut().0.iter_mut().zip(items) {
        *row = values(item);
    }
    packed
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
