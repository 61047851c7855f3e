//! A breadth-first sweep over a bit grid, which keeps only its front.

use crate::grid::{BitGrid, Patch, Point};

/// Scratch space for sweeps.
#[derive(Debug, Default)]
pub(crate) struct Wave {
    remaining: BitGrid,
    front: Vec<Patch>,
    next: Vec<Patch>,
}

impl Wave {
    /// Passes `visit` each distance from `start`, a tile of `open`, with the tiles that far away.
    #[inline]
    pub(crate) fn spread(
        &mut self,
        open: &BitGrid,
        start: Point,
        mut visit: impl FnMut(u32, &[Patch]),
    ) {
        let Self { remaining, front, next } = self;
        remaining.copy_from(open);
        remaining.set(start, false);
        front.clear();
        front.push(Patch::of(open, start));
        let (words, mut length, mut distance) = (remaining.words_mut(), 1, 0);
        while length > 0 {
            visit(distance, &front[..length]);
            if next.len() < 5 * length {
                next.resize(10 * length + 64, Patch::default());
            }
            let mut added = 0;
            let mut take = |word: usize, bits: u64| {
                if let Some(row) = words.get_mut(word) {
                    // It is written either way, and kept only if it has tiles: that saves a branch.
                    next[added] = Patch { word, bits: bits & *row };
                    added += usize::from(bits & *row != 0);
                    *row &= !bits;
                }
            };
            for &Patch { word, bits } in &front[..length] {
                take(word - 1, bits);
                take(word, bits << 1 | bits >> 1);
                take(word + 1, bits);
                if bits & (1 << 63 | 1) != 0 {
                    take(word.wrapping_sub(open.stride()), bits << 63);
                    take(word + open.stride(), bits >> 63);
                }
            }
            std::mem::swap(front, next);
            (length, distance) = (added, distance + 1);
        }
    }

    /// The tile of `among` that is most steps through `open` from `start`, and those steps.
    pub(crate) fn farthest(
        &mut self,
        open: &BitGrid,
        start: Point,
        among: &BitGrid,
    ) -> (Point, u32) {
        let mut best = (Patch::of(open, start), 0);
        self.spread(open, start, |distance, front| {
            if let Some(patch) = front.iter().find_map(|patch| within(*patch, among)) {
                best = (patch, distance);
            }
        });
        (best.0.points(open).next().unwrap_or(start), best.1)
    }
}

/// The part of `patch` that is set in `grid`, if there is any.
#[inline]
pub(super) fn within(patch: Patch, grid: &BitGrid) -> Option<Patch> {
    let bits = patch.bits & grid.words()[patch.word];
    (bits != 0).then_some(Patch { bits, ..patch })
}
