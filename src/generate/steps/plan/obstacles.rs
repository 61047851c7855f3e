//! The rectangles that a new piece must keep clear of. Each is packed in a word, so that one subtraction
//! compares its four edges with another's (SIMD within a register).

use crate::grid::Rect;
use crate::grid::word::{set_bits, span};
use crate::heap::Reserve;

/// Makes a coordinate a positive number of 15 bits. No layout that fits a level comes near it.
const BIAS: i32 = (1 << 14) - 1;
/// The top bit of each 16-bit lane.
const SIGNS: u64 = 0x8000_8000_8000_8000;

#[inline]
fn pack(lanes: [i32; 4]) -> u64 {
    lanes.iter().rfold(0, |word, lane| word << 16 | (lane.clamp(&-BIAS, &BIAS) + BIAS) as u64)
}

/// A rectangle's left and top edges, and its right and bottom edges negated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edges(u64);

impl Edges {
    #[inline]
    pub fn of(area: Rect) -> Self {
        Self(pack([area.x, area.y, -area.right(), -area.bottom()]))
    }

    #[inline]
    pub fn area(self) -> Rect {
        let [x, y, right, bottom] =
            [0, 16, 32, 48].map(|shift| i32::from((self.0 >> shift) as u16) - BIAS);
        Rect::new(x, y, -right - x, -bottom - y)
    }

    /// A test for the rectangles that overlap `area`, or touch it at a side or a corner.
    #[inline]
    pub fn touching(area: Rect) -> impl Fn(Self) -> bool + Copy {
        let limits = pack([area.right(), area.bottom(), -area.x, -area.y]) | SIGNS;
        // A lane keeps its top bit unless the edge is past the limit.
        move |edges| (limits - edges.0) & SIGNS == SIGNS
    }
}

#[derive(Debug, Default)]
pub(super) struct Obstacles(Vec<Edges>);

impl Obstacles {
    /// Holds those of `all` that touch `area`, in place of what it held.
    pub fn gather(&mut self, all: impl ExactSizeIterator<Item = Edges>, area: Rect) {
        let (is_near, mut count) = (Edges::touching(area), 0);
        self.0.clear();
        self.0.checked_reserve(all.len());
        self.0.extend(all);
        // Which are near is as good as random, so a branch would often be mispredicted.
        for place in 0..self.0.len() {
            let edges = self.0[place];
            self.0[count] = edges;
            count += usize::from(is_near(edges));
        }
        self.0.truncate(count);
    }

    #[inline]
    pub fn touch(&self, area: Rect) -> bool {
        self.0.iter().copied().any(Edges::touching(area))
    }

    /// Of up to 64 positions in a line, a bit for each at which `part` touches nothing.
    #[inline]
    pub fn free_positions(&self, line: Rect, part: Rect) -> u64 {
        let (is_vertical, mut free) = (line.width == 1, span(0, line.width.max(line.height)));
        let first = part.moved(line.origin());
        let is_in_the_way = Edges::touching(Rect {
            width: first.width + line.width - 1,
            height: first.height + line.height - 1,
            ..first
        });
        for batch in self.0.chunks(64) {
            let hits =
                batch.iter().rfold(0, |hits, &own| hits << 1 | u64::from(is_in_the_way(own)));
            for place in set_bits(hits) {
                let [own, other] =
                    [first, batch[place].area()].map(|area| area.transposed_if(is_vertical));
                free &= !span(other.x - own.right(), other.right() - own.x + 1);
            }
        }
        free
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::touch;
    use super::*;
    use crate::grid::Point;
    use crate::random::Key;

    #[test]
    fn packed_rectangles_touch_as_plain_ones_do() {
        let mut random = Key::new(1).stream();
        for middle in [0, 8000, -8000] {
            let mut draw = || {
                let [x, y, width, height] = [(); 4].map(|()| random.between(1, 12));
                Rect::new(middle + 3 * x - 18, 3 * y - middle - 18, width, height)
            };
            for count in 0..100 {
                let (all, part) = (Vec::from_iter((0..count % 9).map(|_| draw())), draw());
                let mut obstacles = Obstacles::default();
                obstacles.gather(all.iter().map(|&own| Edges::of(own)), part.grown(30));
                let free = obstacles.free_positions(Rect::new(0, 0, 1, 20), part);
                for y in 0..20 {
                    let moved = part.moved(Point::new(0, y));
                    let is_touched = all.iter().any(|&own| touch(own, moved));
                    assert_eq!(
                        (free >> y & 1 == 0, obstacles.touch(moved)),
                        (is_touched, is_touched)
                    );
                }
            }
        }
    }
}
