//! Canonical Dijkstra, for octile fields over ground of one cost (Sturtevant and Rabin, "Canonical
//! Orderings on Grids", 2016). It fills tiles along the sweeps and runs of jump point search, and
//! queues only the jump points. The distances are those of the plain algorithm.

use super::dijkstra::{CLOSED, Dijkstra, Entry, length_of};
use crate::grid::Point;
use crate::grid::word::set_bits;
use crate::nav::bucket_queue::BucketQueue;
use crate::nav::moves::{Corners, DIAGONAL, STEPS, STRAIGHT};
use crate::nav::successors::on_even_ground;

/// In a larger area a path can be so long that a float cannot tell one step from the next.
pub(super) const MAX_AREA: usize = 1 << 22;
/// How far a sweep goes before it is queued again; a run goes twice as far. With no limit they
/// could cross the same ground over and over, ahead of a cheaper path.
const MAX_SWEEP: u64 = 24 * STRAIGHT;
/// The direction of a source, which is left in every direction.
const NO_DIRECTION: usize = 8;

/// Writes the cost from each loaded tile to a source, up to `limit`.
pub(super) fn measure(
    Dijkstra { ring, costs, queue, .. }: &mut Dijkstra,
    sources: impl Iterator<Item = Point>,
    limit: f32,
    distances: &mut [f32],
) {
    let offsets = STEPS.map(|step| (step.y * ring.width + step.x) as usize);
    let filler = &mut Filler { costs, queue, offsets, pause: 0 };
    filler.queue.reset(0, STRAIGHT);
    for tile in sources.map(|source| ring.index_of(source)) {
        if filler.improves(tile, 1) {
            filler.enqueue(tile, 1, NO_DIRECTION);
        }
    }
    // The margin covers rounding, and the order within a bucket.
    let last_cost = ((f64::from(limit) + 3.0) * STRAIGHT as f64) as u64;
    while let Some(entry) = filler.queue.pop().filter(|entry| entry.cost <= last_cost) {
        let (tile, cost, direction) = (entry.tile as usize, entry.cost, entry.note as usize);
        if filler.costs[tile] == cost {
            filler.expand(tile, cost, direction);
        }
    }
    let rows = costs.chunks_exact(ring.width as usize).skip(1);
    for (distances, costs) in distances.chunks_exact_mut(ring.width as usize - 2).zip(rows) {
        for (distance, &cost) in distances.iter_mut().zip(&costs[1..]) {
            let length = length_of(cost) as f32;
            *distance = if (length >= 0.0) & (length <= limit) { length } else { f32::INFINITY };
        }
    }
}

struct Filler<'a> {
    costs: &'a mut [u64],
    /// An entry's note is the direction that its tile was entered in.
    queue: &'a mut BucketQueue<Entry>,
    /// From a tile's index to that of each of its steps, wrapping round.
    offsets: [usize; 8],
    /// The cost at which the present sweeps stop and are queued.
    pause: u64,
}

impl Filler<'_> {
    fn expand(&mut self, tile: usize, cost: u64, direction: usize) {
        self.pause = cost + MAX_SWEEP;
        let open = (0..8).map(|step| u32::from(self.is_open(tile, step)) << step).sum();
        let ways = match direction {
            NO_DIRECTION => u8::MAX,
            _ => on_even_ground(Corners::Avoid, direction, open) as u8,
        };
        set_bits((ways & 15).into()).for_each(|direction| self.run(tile, cost, direction));
        set_bits((ways & !15).into()).for_each(|direction| self.sweep(tile, cost, direction));
    }

    /// Goes diagonally, with a run along each axis from every tile.
    fn sweep(&mut self, mut tile: usize, mut cost: u64, direction: usize) {
        let sides = [direction % 4, (direction + 1) % 4];
        while self.is_open(tile, sides[0]) & self.is_open(tile, sides[1]) {
            (tile, cost) = (tile.wrapping_add(self.offsets[direction % 8]), cost + DIAGONAL);
            if !self.improves(tile, cost) {
                return;
            }
            sides.into_iter().for_each(|side| self.run(tile, cost, side));
            if cost >= self.pause {
                return self.enqueue(tile, cost, direction);
            }
        }
    }

    /// Goes straight, up to a wall or a forced neighbour.
    fn run(&mut self, mut tile: usize, mut cost: u64, direction: usize) {
        let (ahead, aside) = (self.offsets[direction % 4], self.offsets[(direction + 1) % 4]);
        let walls_beside = |costs: &[u64], tile: usize| {
            u8::from(costs[tile.wrapping_add(aside)] == CLOSED)
                | u8::from(costs[tile.wrapping_sub(aside)] == CLOSED) << 1
        };
        let mut walls = walls_beside(self.costs, tile);
        loop {
            (tile, cost) = (tile.wrapping_add(ahead), cost + STRAIGHT);
            if !self.improves(tile, cost) {
                return;
            }
            let behind = std::mem::replace(&mut walls, walls_beside(self.costs, tile));
            if (behind & !walls != 0) | (cost >= self.pause + MAX_SWEEP) {
                return self.enqueue(tile, cost, direction);
            }
        }
    }

    fn is_open(&self, tile: usize, step: usize) -> bool {
        self.costs[tile.wrapping_add(self.offsets[step % 8])] != CLOSED
    }

    fn improves(&mut self, tile: usize, cost: u64) -> bool {
        let improves = cost < self.costs[tile];
        if improves {
            self.costs[tile] = cost;
        }
        improves
    }

    #[inline(never)]
    fn enqueue(&mut self, tile: usize, cost: u64, direction: usize) {
        self.queue.push(cost, Entry { cost, tile: tile as u32, note: direction as u32 });
    }
}
