//! The patterns of features in a room. Positions count from the site's corner.

use super::canvas::Canvas;
use crate::config::Pattern;
use crate::grid::{BitGrid, Direction, Point, Rect};
use crate::heap::{Grow, Reserve};
use crate::level::RoomShape;
use crate::random::Stream;

/// The places that a river tries, to find one with little in its way.
const COURSES: i32 = 4;

/// Covers the feature's share of the room with blobs, by Eden's growth model (1961).
pub(super) fn blobs(canvas: &mut Canvas, room: RoomShape, random: &mut Stream) {
    let floor: u32 = room.parts().map(|part| canvas.open.count_in(part)).sum();
    // Rounding at random keeps the share right in small rooms.
    let mut left =
        (u64::from(floor) * canvas.feature.share.raw() as u64 + (random.bits() >> 48)) >> 16;
    let mut seeds = Vec::new();
    seeds.checked_reserve(floor as usize);
    room.parts().flat_map(|part| canvas.free.points_in(part)).for_each(|at| seeds.push(at));
    let (disc, mut rim) = (canvas.feature.size.pow(2) * 3 / 4, Vec::new());
    while left > 0 && !seeds.is_empty() {
        let size = random.between(disc / 2 + 1, disc + 1) as u64;
        // A blob takes along what would be too little for another.
        let after = if left < size + size / 2 { 0 } else { left - size };
        rim.clear();
        rim.push(seeds.swap_remove(random.below(seeds.len() as u32) as usize));
        while left > after && !rim.is_empty() {
            // The older half of the rim goes first, which keeps a blob round.
            let at: Point = rim.remove(random.below(rim.len().div_ceil(2) as u32) as usize);
            if room.contains(at) && canvas.lay(Rect::square(at, 1)) {
                left -= 1;
                rim.checked_extend(Direction::ALL.map(|side| at.step(side)));
            }
        }
    }
}

/// Stands pillars in rows that mirror each other, with an aisle down the middle of the room.
pub(super) fn pillars(canvas: &mut Canvas, room: RoomShape) {
    let (size, aisle) = (canvas.feature.size, canvas.blocker.width);
    let pitch =
        if canvas.feature.spacing > 0 { canvas.feature.spacing } else { size + aisle.max(2) };
    let offsets = |length: i32| {
        let is_wide = length >= 2 * (2 + size) + 2;
        let margin = aisle.max(1 + i32::from(is_wide));
        let near_half = (margin..=(length - aisle.max(2)) / 2 - size).step_by(pitch as usize);
        near_half.flat_map(move |offset| [offset, length - offset - size])
    };
    for y in offsets(room.bounds.height) {
        for x in offsets(room.bounds.width) {
            let pillar = Rect::square(room.bounds.origin() + Point::new(x, y), size);
            if pillar.points().all(|at| room.contains(at)) {
                canvas.lay_apart(pillar);
            }
        }
    }
}

/// Adds to `course` a band that winds across the room's shorter side, with a bridge in line with `centre`.
pub(super) fn river(
    canvas: &mut Canvas,
    room: RoomShape,
    centre: Point,
    course: &mut BitGrid,
    random: &mut Stream,
) {
    // The river is worked out as running down, and turned if it runs across.
    let is_turned = room.bounds.height > room.bounds.width;
    let turned = |area: Rect| area.transposed_if(is_turned);
    let (bounds, size, width) = (turned(room.bounds), canvas.feature.size, canvas.blocker.width);
    let bank = width.max(2);
    let (least, most) = (bounds.x + bank, bounds.right() - bank - size);
    if least > most {
        return;
    }
    let straight = |x: i32| turned(Rect { x, width: size, ..bounds });
    let tries = (0..COURSES).map(|_| random.between(least, most));
    let mut x = tries.max_by_key(|&x| canvas.free.count_in(straight(x))).unwrap_or(least);
    let middle = turned(Rect::square(centre, 1)).y;
    let bridge = Rect { y: middle - width / 2, height: width, ..bounds };
    let has_bridge = !canvas.feature.is_walkable || canvas.feature.bridge.is_some();
    let mut drift = random.between(-1, 1);
    for y in bounds.y..bounds.bottom() {
        let mut row = Rect::new(x, y, size, 1);
        // It runs straight under the bridge.
        if !(bridge.y - 1..=bridge.bottom()).contains(&y) {
            if canvas.feature.pattern == Pattern::Chasm {
                let [left, right] = [(); 2].map(|()| i32::from(random.below(3) == 0));
                row = Rect::new(x - left, y, size + left + right, 1);
            }
            drift = if random.below(3) == 0 { random.between(-1, 1) } else { drift };
            x = if y % 2 == 0 { (x + drift).clamp(least, most) } else { x };
            // Each row shares a column with the next.
            row = row.hull(Rect::new(x + (size - 1) / 2, y, 1, 1));
        }
        for part in room.parts().map(|part| part.intersection(turned(row))) {
            course.fill(part);
            if has_bridge && row.overlaps(bridge) {
                canvas.free.clear(part);
            }
        }
    }
}
