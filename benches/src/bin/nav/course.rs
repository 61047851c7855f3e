//! The levels that are timed, and the peers that run on copies of them.

use std::time::Instant;

use everdelve::{Point, Rect};
use everdelve_benches::*;

use crate::published;

pub const HEADLINE_MAPS: [&str; 5] =
    ["brc202d", "16room_000", "maze512-8-0", "random512-10-0", "endless"];
/// The kind that costs more in the runs with tile costs.
pub const COSTLY: EvdKindCost = EvdKindCost { kind: 3, cost: 3 };
/// The peer's integer step lengths.
const LENGTHS: [u32; 2] = [2378, 3363];

/// A level, a plain copy for the peers, and pairs of tiles to join.
pub struct Course {
    pub world: World,
    pub area: Rect,
    /// The kinds within a ring of wall, with 0 for every kind that is not walkable.
    pub kinds: Vec<u8>,
    pub pairs: Vec<(Point, Point)>,
}

pub fn blank(Rect { width, height, .. }: Rect) -> World {
    Config::new(&format!(
        "preset = 'blank'\nwidth = {width}\nheight = {height}\nblank.border = false"
    ))
    .world(1)
}

pub fn write(world: &World, area: Rect, tiles: &[u8]) {
    call!(evd_world_write_tiles(
        world.0,
        0,
        &EvdRect::from(area),
        tiles.as_ptr(),
        tiles.len() as u32
    ));
}

pub fn scramble(number: u64) -> u64 {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32
}

/// Pairs of walkable tiles in `window`. `kinds` are those of `ring`.
pub fn random_pairs(kinds: &[u8], ring: Rect, window: Rect) -> Vec<(Point, Point)> {
    let side = window.width as u64;
    let offsets = (0..).map(scramble).map(|bits| [bits % side, bits / side % side]);
    let points = offsets.map(|[x, y]| window.origin() + Point::new(x as i32, y as i32));
    let ends: Vec<_> = points.filter(|&at| kinds[ring.index_of(at)] != 0).take(2000).collect();
    ends.chunks(2).map(|ends| (ends[0], ends[1])).collect()
}

impl Course {
    pub fn new(name: &str) -> Self {
        let (world, area, pairs);
        if name == "endless" {
            // The peer's copy has room for the detours round a 512x512 window.
            (world, area, pairs) =
                (Config::new("").world(1), Rect::new(0, 0, 1024, 1024), Vec::new());
        } else {
            let mut tiles;
            (area, tiles) = published::map(name);
            // A quarter of the 8x8 squares get the costly kind.
            for (at, kind) in area.points().zip(&mut tiles).filter(|(_, kind)| **kind == 2) {
                *kind += u8::from(scramble((at.y / 8 * 1000 + at.x / 8) as u64).is_multiple_of(4));
            }
            world = blank(area);
            write(&world, area, &tiles);
            pairs = published::scenario(name)
                .into_iter()
                .map(|(start, goal, _)| (start, goal))
                .collect();
        }
        Self::of(world, area, pairs)
    }

    /// The course over `area` of a world. With no `pairs`, it draws some from the middle.
    pub fn of(world: World, area: Rect, mut pairs: Vec<(Point, Point)>) -> Self {
        let ring = area.grown(1);
        let mut kinds = vec![0; ring.area()];
        world.read(0, ring.into(), &mut kinds);
        for (at, kind) in ring.points().zip(&mut kinds) {
            *kind *= u8::from((2..=5).contains(kind) && area.contains(at));
        }
        if pairs.is_empty() {
            pairs = random_pairs(&kinds, ring, area.grown(-area.width / 4));
        }
        Self { world, area, kinds, pairs }
    }

    /// Makes the floor costly where `is_wet`, and cheap elsewhere.
    pub fn flood(&mut self, is_wet: impl Fn(Point) -> bool) {
        let ring = self.area.grown(1);
        for (at, kind) in ring.points().zip(&mut self.kinds).filter(|(_, kind)| **kind != 0) {
            *kind = if is_wet(at) { COSTLY.kind as u8 } else { 2 };
        }
        let tiles: Vec<u8> =
            self.area.points().map(|at| self.kinds[ring.index_of(at)].max(1)).collect();
        write(&self.world, self.area, &tiles);
    }

    /// About `count` queries, spread evenly over the pairs.
    pub fn queries(&self, count: usize, like: EvdPathQuery) -> Vec<EvdPathQuery> {
        let pairs = self.pairs.iter().step_by(self.pairs.len().div_ceil(count));
        pairs
            .map(|&(start, goal)| EvdPathQuery { start: start.into(), goal: goal.into(), ..like })
            .collect()
    }

    /// The cost of the path that `pathfinding::astar` finds, in tiles.
    pub fn peer(&self, query: &EvdPathQuery) -> f64 {
        let (ring, goal) = (self.area.grown(1), (query.goal.x, query.goal.y));
        let kind = |x: i32, y: i32| u32::from(self.kinds[ring.index_of(Point::new(x, y))]);
        let is_four = query.moves == EVD_MOVES_FOUR;
        let steps = &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]
            [..if is_four { 4 } else { 8 }];
        let successors = |&(x, y): &(i32, i32)| {
            steps.iter().filter_map(move |&(dx, dy)| {
                let (entered, is_diagonal) = (kind(x + dx, y + dy), dx != 0 && dy != 0);
                let cost =
                    if query.cost_count > 0 && entered == COSTLY.kind { COSTLY.cost } else { 1 };
                let is_legal =
                    entered != 0 && (!is_diagonal || kind(x + dx, y) != 0 && kind(x, y + dy) != 0);
                is_legal.then(|| ((x + dx, y + dy), cost * LENGTHS[usize::from(is_diagonal)]))
            })
        };
        let extra = if is_four { LENGTHS[0] } else { LENGTHS[1] - LENGTHS[0] };
        let estimate = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            dx.max(dy) * LENGTHS[0] + dx.min(dy) * extra
        };
        let found = pathfinding::prelude::astar(
            &(query.start.x, query.start.y),
            successors,
            estimate,
            |&at| at == goal,
        );
        f64::from(found.expect("the pairs are connected").1) / f64::from(LENGTHS[0])
    }

    /// Breadth-first search over a flat array. Returns the number of tiles reached.
    pub fn bfs(
        &self,
        start: Point,
        unvisited: &[u32],
        distances: &mut [u32],
        queue: &mut [u32],
    ) -> usize {
        let (ring, mut head, mut tail) = (self.area.grown(1), 0, 1);
        distances.copy_from_slice(unvisited);
        (queue[0], distances[ring.index_of(start)]) = (ring.index_of(start) as u32, 0);
        while head < tail {
            let tile = queue[head] as usize;
            let onwards = distances[tile] + 1;
            head += 1;
            for next in [tile - 1, tile + 1, tile - ring.width as usize, tile + ring.width as usize]
            {
                if distances[next] == u32::MAX {
                    (distances[next], queue[tail]) = (onwards, next as u32);
                    tail += 1;
                }
            }
        }
        tail
    }
}

pub fn once(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
