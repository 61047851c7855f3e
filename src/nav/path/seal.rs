//! Looks round the goal for walls that shut the start out. A search from the start alone could not
//! learn that on an endless level.

use crate::grid::{BitGrid, Flood, Patch, Point, Rect, Tiles};
use crate::nav::Corners;
use crate::nav::agent::{Rules, STEPS};

#[derive(Debug, Default)]
pub(super) struct Surroundings {
    /// The open tiles of the square that the last flood did not reach.
    dry: BitGrid,
    flood: Flood,
    flooded: Vec<Patch>,
    seeds: Vec<Patch>,
}

impl Surroundings {
    /// Whether the goal's region lies within `radius` of it, and does not hold the start.
    pub fn is_sealed(
        &mut self,
        tiles: &impl Tiles,
        rules: &Rules,
        [start, goal]: [Point; 2],
        radius: i32,
    ) -> bool {
        let square = Rect::square(goal, 1).grown(radius);
        rules.passable_in(tiles, square, &mut self.dry);
        self.seeds.clear();
        self.seeds.push(Patch::of(&self.dry, Point::new(radius, radius)));
        self.spread(rules);
        let first_column = |patch: &Patch| patch.word < self.dry.stride() && patch.bits & 1 == 1;
        let escapes = self.flooded.iter().filter(|patch| patch.bits != 0).any(|patch| {
            let origin = self.dry.origin_of(patch.word);
            let last_column = origin.x + patch.bits.ilog2() as i32 == 2 * radius;
            origin.y == 0 || origin.y == 2 * radius || first_column(patch) || last_column
        });
        !escapes && (!square.contains(start) || self.dry.get(start - square.origin()))
    }

    /// No tile that the start reaches has a lesser [`gap`] to the goal than this.
    pub fn least_gap(
        &mut self,
        tiles: &impl Tiles,
        rules: &Rules,
        [start, goal]: [Point; 2],
        radius: i32,
    ) -> u64 {
        let square = Rect::square(goal, 1).grown(radius);
        rules.passable_in(tiles, square, &mut self.dry);
        let last = 2 * radius;
        let rim = (0..=last).flat_map(|n| [(n, 0), (n, last), (0, n), (last, n)]);
        let inside = square.contains(start).then(|| start - square.origin());
        let entries = rim.map(|(x, y)| Point::new(x, y)).chain(inside);
        self.seeds.clear();
        self.seeds.extend(entries.map(|tile| Patch::of(&self.dry, tile)));
        self.spread(rules);
        let middle = Point::new(radius, radius);
        let mut least = (radius as u64 + 1).pow(2);
        for patch in &self.flooded {
            if u64::from(self.dry.origin_of(patch.word).y.abs_diff(radius)).pow(2) < least {
                least = patch.points(&self.dry).map(|tile| gap(tile, middle)).fold(least, u64::min);
            }
        }
        least
    }

    /// Floods from the seeds by the agent's steps.
    fn spread(&mut self, rules: &Rules) {
        self.flooded.clear();
        while !self.seeds.is_empty() {
            let patches = self.flood.take(&mut self.dry, self.seeds.drain(..));
            self.flooded.extend_from_slice(patches);
            // Any other diagonal step joins tiles that two straight steps join too.
            if rules.corners == Corners::Squeeze {
                let tiles = patches.iter().flat_map(|patch| patch.points(&self.dry));
                let corners =
                    tiles.flat_map(|tile| STEPS[4..].iter().map(move |&step| tile + step));
                let dry = corners.filter(|&tile| self.dry.get(tile));
                self.seeds.extend(dry.map(|tile| Patch::of(&self.dry, tile)));
            }
        }
    }
}

/// The square of the straight-line distance between two tiles.
#[inline(always)]
pub(super) fn gap(a: Point, b: Point) -> u64 {
    u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
}
