//! Line of sight between two tiles, by Bresenham's line algorithm. Where the line passes exactly
//! between two tiles either may let it through, which makes it the same from both ends.

use super::query::{Cone, MAX_SIGHT, SightQuery, field_of_view_area};
use crate::Result;
use crate::grid::{PagePos, Point};
use crate::nav::page_data::{NavTiles, PageData};

/// Whether the field of view of `query` holds `target`.
pub(crate) fn is_in_view(tiles: &impl NavTiles, query: &SightQuery, target: Point) -> Result<bool> {
    let (eye, target) = (query.eye, target.checked()?);
    field_of_view_area(eye, query.radius)?;
    let cone = query.cone.map(Cone::test).transpose()?;
    let offset =
        [(target.x, eye.x), (target.y, eye.y)].map(|(to, from)| i64::from(to) - i64::from(from));
    Ok(query.is_in_range(offset)
        && cone.is_none_or(|holds| holds(target - eye))
        && see_each_other(tiles, [eye, target], query.closes_gaps))
}

/// Whether `a` and `b` see each other.
pub(crate) fn line_of_sight(tiles: &impl NavTiles, a: Point, b: Point) -> Result<bool> {
    let (a, b) = (a.checked()?, b.checked()?);
    ensure!(
        a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= MAX_SIGHT,
        Limit,
        "{a} and {b} are too far apart: sight reaches {MAX_SIGHT} tiles along each axis"
    );
    Ok(see_each_other(tiles, [a, b], false))
}

#[inline(always)]
fn see_each_other(tiles: &impl NavTiles, [a, b]: [Point; 2], closes_gaps: bool) -> bool {
    let mut page = (PagePos::containing(a), PageData::opaque(tiles, PagePos::containing(a)));
    let mut is_opaque = |at: Point| {
        if page.0 != PagePos::containing(at) {
            page = (PagePos::containing(at), PageData::opaque(tiles, PagePos::containing(at)));
        }
        page.1[(at.y & 63) as usize] >> (at.x & 63) & 1 == 1
    };
    if is_clear(a, b, closes_gaps, &mut is_opaque) {
        return true;
    }
    let (wall, eye) = match (is_opaque(a), is_opaque(b)) {
        (true, false) => (a, b),
        (false, true) => (b, a),
        _ => return false,
    };
    let (x, y) = ((eye.x - wall.x).signum(), (eye.y - wall.y).signum());
    let mut facing = [(x, 0), (0, y), (x, y)].into_iter().map(|(x, y)| wall + Point::new(x, y));
    facing.any(|side| !is_opaque(side) && is_clear(side, eye, closes_gaps, &mut is_opaque))
}

/// Whether the line between the centres of two tiles is clear.
#[inline(always)]
fn is_clear(
    from: Point,
    to: Point,
    closes_gaps: bool,
    is_opaque: &mut impl FnMut(Point) -> bool,
) -> bool {
    let Point { x, y } = to - from;
    let (along_x, along_y) = (Point::new(x.signum(), 0), Point::new(0, y.signum()));
    let (ahead, aside) = if x.abs() >= y.abs() { (along_x, along_y) } else { (along_y, along_x) };
    let (depth, drift) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    // How far the line is from the centre of `at`, where `depth` is half a tile.
    let (mut at, mut error, mut last) = (from, 0, from);
    for _ in 1..depth {
        (at, error) = (at + ahead, error + 2 * drift);
        if error > depth {
            (at, error) = (at + aside, error - 2 * depth);
        }
        let passed = if error == depth && is_opaque(at) { at + aside } else { at };
        if is_opaque(passed) || closes_gaps && is_gap(last, passed, &mut *is_opaque) {
            return false;
        }
        last = passed;
    }
    !(closes_gaps && is_gap(last, to, is_opaque))
}

/// Whether two neighbours are transparent, and two opaque tiles meet at the corner between them.
pub(super) fn is_gap(a: Point, b: Point, mut is_opaque: impl FnMut(Point) -> bool) -> bool {
    is_opaque(Point::new(a.x, b.y))
        && is_opaque(Point::new(b.x, a.y))
        && !is_opaque(a)
        && !is_opaque(b)
}
