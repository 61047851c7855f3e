//! Dijkstra's algorithm outwards from the sources, for fields with diagonals or tile costs
//! (Dijkstra, "A Note on Two Problems in Connexion with Graphs", 1959). Costs are exact until they
//! are written.

use crate::grid::word::set_bits;
use crate::grid::{BitGrid, PagePos, Point, Rect, Tile, Tiles};
use crate::heap::Grow;
use crate::nav::bucket_queue::BucketQueue;
use crate::nav::moves::{STEPS, STRAIGHT};
use crate::nav::resolved_agent::ResolvedAgent;

/// The cost of a closed tile, which no path can improve on. To leave room for it, a source costs 1.
pub(super) const CLOSED: u64 = 0;

/// A path to a tile, as it waits in the queue.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub cost: u64,
    pub tile: u32,
    /// Whatever else the search needs to know of the path.
    pub note: u32,
}

/// The area, row by row, within a ring of closed tiles.
#[derive(Debug, Default)]
pub(super) struct Dijkstra {
    pub ring: Rect,
    tile_costs: Vec<u16>,
    pub costs: Vec<u64>,
    pub queue: BucketQueue<Entry>,
    /// The least value of a source, which costs are counted from.
    base: f64,
}

impl Dijkstra {
    /// Takes in the tiles that are passable.
    pub fn load(&mut self, open: &BitGrid) {
        self.ring = open.bounds().grown(1);
        self.costs.clear();
        self.costs.checked_resize(self.ring.area(), CLOSED);
        for strip in 0..open.strips() {
            for (y, &row) in open.strip(strip).iter().enumerate() {
                let costs =
                    &mut self.costs[self.ring.index_of(Point::new(strip as i32 * 64, y as i32))..];
                set_bits(row).for_each(|x| costs[x] = u64::MAX);
            }
        }
    }

    /// Takes in what the tiles of `area` cost.
    pub fn load_tile_costs(&mut self, tiles: &impl Tiles, agent: &ResolvedAgent, area: Rect) {
        self.tile_costs.clear();
        self.tile_costs.checked_resize(self.ring.area(), agent.costs.least as u16);
        let mut kinds = [0; 4096];
        for page in PagePos::covering(area).filter(|_| !agent.is_uniform()) {
            agent.paid_kinds(tiles, page, &mut kinds);
            let part = area.intersection(page.bounds());
            for first in (Rect { width: 1, ..part }).points() {
                let kinds = &kinds[page.bounds().index_of(first)..][..part.width as usize];
                let tile_costs = &mut self.tile_costs[self.ring.index_of(first - area.origin())..];
                for (tile_cost, &kind) in tile_costs.iter_mut().zip(kinds) {
                    *tile_cost = agent.costs.of(Tile(kind)) as u16;
                }
            }
        }
    }

    /// Queues the sources, which are loaded tiles, each with its starting value.
    pub fn add_sources(
        &mut self,
        agent: &ResolvedAgent,
        sources: impl Iterator<Item = (Point, f64)> + Clone,
    ) {
        self.base = sources.clone().fold(f64::INFINITY, |least, (_, value)| least.min(value));
        // No step is shorter than a bucket is wide, so a tile's cost is final when it comes out.
        self.queue.reset(0, STRAIGHT * agent.costs.least);
        for (source, value) in sources {
            let tile = self.ring.index_of(source);
            let cost = 1 + ((value - self.base) * STRAIGHT as f64 + 0.5) as u64;
            if cost < self.costs[tile] {
                self.costs[tile] = cost;
                self.queue.push(cost, Entry { cost, tile: tile as u32, note: f32::MIN.to_bits() });
            }
        }
    }

    /// Keeps paths off every tile that is not a source. Such a tile is as good as it can be, so none
    /// improves on it, yet a diagonal step may still pass it.
    pub fn confine_to_sources(&mut self) {
        self.costs.iter_mut().filter(|cost| **cost == u64::MAX).for_each(|cost| *cost = 1);
    }

    /// Writes the cost from each tile to a source, plus that source's value, up to `limit`.
    pub fn measure(&mut self, agent: &ResolvedAgent, limit: f32, distances: &mut [f32]) {
        let Self { ring, ref tile_costs, ref mut costs, ref mut queue, base } = *self;
        let stride = ring.width as u32;
        let offsets = STEPS.map(|step| (step.y * ring.width + step.x) as isize);
        let lengths = agent.step_lengths();
        distances.fill(f32::INFINITY);
        // An entry's note is the bits of the least distance that its tile may be given. Where
        // floats are too coarse to tell one step from the next, that keeps the field leading
        // downhill.
        while let Some(Entry { cost, tile, note }) = queue.pop() {
            let (index, distance) =
                (tile as usize, ((length_of(cost) + base) as f32).max(f32::from_bits(note)));
            if costs[index] != cost || distance > limit {
                continue;
            }
            distances[(tile + 1 - stride - tile / stride * 2) as usize] = distance;
            // A path from a neighbour to the source pays for this tile.
            let onwards = lengths.map(|length| cost + length * u64::from(tile_costs[index]));
            let (mut open, mut improved) = (0, 0);
            for step in 0..8 {
                let known = costs[index.wrapping_add_signed(offsets[step])];
                open |= u32::from(known != CLOSED) << step;
                improved |= u32::from(onwards[step] < known) << step;
            }
            for step in set_bits((improved & agent.legal_steps(open)).into()) {
                let (cost, next) = (onwards[step], index.wrapping_add_signed(offsets[step]));
                costs[next] = cost;
                queue.push(
                    cost,
                    Entry { cost, tile: next as u32, note: distance.next_up().to_bits() },
                );
            }
        }
    }
}

/// A cost in tiles. That of a closed or unreached tile comes out negative.
pub(super) fn length_of(cost: u64) -> f64 {
    cost.wrapping_sub(1) as i64 as f64 / STRAIGHT as f64
}
