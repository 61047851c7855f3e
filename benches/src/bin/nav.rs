//! Paths beside `pathfinding::astar`, distance fields beside an array BFS, and sight.
//! It needs `EVERDELVE_TEST_DATA`.

#[path = "../../../tests/nav/published.rs"]
mod published;

use std::hint::black_box;
use std::time::Instant;

use everdelve::{Point, Rect};
use everdelve_benches::*;
use published::Command;

const HEADLINE_MAPS: [&str; 5] =
    ["brc202d", "16room_000", "maze512-8-0", "random512-10-0", "endless"];
const OPEN_MAPS: [&str; 2] = ["AR0011SR", "Berlin_0_256"];
/// The kind that costs more in the runs with tile costs.
const DEAR: EvdKindCost = EvdKindCost { kind: 3, cost: 3 };
/// The peer's integer step lengths.
const LENGTHS: [u32; 2] = [2378, 3363];

/// A level, a plain copy for the peers, and pairs of tiles to join.
struct Course {
    world: World,
    area: Rect,
    /// The kinds within a ring of wall, with 0 for every kind that is not walkable.
    kinds: Vec<u8>,
    pairs: Vec<(Point, Point)>,
}

fn blank(Rect { width, height, .. }: Rect) -> World {
    Config::new(&format!(
        "preset = 'blank'\nwidth = {width}\nheight = {height}\nblank.border = false"
    ))
    .world(1)
}

fn write(world: &World, area: Rect, tiles: &[u8]) {
    call!(evd_world_write_tiles(
        world.0,
        0,
        &EvdRect::from(area),
        tiles.as_ptr(),
        tiles.len() as u32
    ));
}

fn scramble(number: u64) -> u64 {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32
}

impl Course {
    fn new(name: &str) -> Self {
        let (world, area, mut pairs);
        if name == "endless" {
            // The peer's copy has room for the detours round a 512x512 window.
            (world, area, pairs) =
                (Config::new("").world(1), Rect::new(0, 0, 1024, 1024), Vec::new());
        } else {
            let mut tiles;
            (area, tiles) = published::map(name);
            // A quarter of the 8x8 squares get the dear kind.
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
        let ring = area.grown(1);
        let mut kinds = vec![0; ring.area()];
        world.read(0, ring.into(), &mut kinds);
        for (at, kind) in ring.points().zip(&mut kinds) {
            *kind *= u8::from((2..=5).contains(kind) && area.contains(at));
        }
        if pairs.is_empty() {
            let points = (0..)
                .map(scramble)
                .map(|bits| Point::new(256 + (bits % 512) as i32, 256 + (bits / 512 % 512) as i32));
            let ends: Vec<_> =
                points.filter(|&at| kinds[ring.index_of(at)] != 0).take(2000).collect();
            pairs = ends.chunks(2).map(|ends| (ends[0], ends[1])).collect();
        }
        Self { world, area, kinds, pairs }
    }

    /// About `count` queries, spread evenly over the pairs.
    fn queries(&self, count: usize, like: EvdPathQuery) -> Vec<EvdPathQuery> {
        let pairs = self.pairs.iter().step_by(self.pairs.len().div_ceil(count));
        pairs
            .map(|&(start, goal)| EvdPathQuery { start: start.into(), goal: goal.into(), ..like })
            .collect()
    }

    /// The cost of the path that `pathfinding::astar` finds, in tiles.
    fn peer(&self, query: &EvdPathQuery) -> f64 {
        let (ring, goal) = (self.area.grown(1), (query.goal.x, query.goal.y));
        let kind = |x: i32, y: i32| u32::from(self.kinds[ring.index_of(Point::new(x, y))]);
        let is_four = query.moves == EVD_MOVES_FOUR;
        let steps = &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]
            [..if is_four { 4 } else { 8 }];
        let successors = |&(x, y): &(i32, i32)| {
            steps.iter().filter_map(move |&(dx, dy)| {
                let (entered, is_diagonal) = (kind(x + dx, y + dy), dx != 0 && dy != 0);
                let cost = if query.cost_count > 0 && entered == DEAR.kind { DEAR.cost } else { 1 };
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
    fn bfs(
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

fn find(world: &World, query: &EvdPathQuery, points: &mut [EvdPoint]) -> EvdPathResult {
    let mut result = EvdPathResult::default();
    assert_eq!(
        call!(evd_world_find_path(
            world.0,
            query,
            points.as_mut_ptr(),
            points.len() as u32,
            &mut result
        )),
        EVD_OK
    );
    result
}

fn buffer() -> Vec<EvdPoint> {
    vec![EvdPoint::default(); 1 << 14]
}

fn once(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Seconds for a query on the first pass, and once warm.
fn per_query(world: &World, queries: &[EvdPathQuery]) -> [f64; 2] {
    let points = &mut buffer();
    let mut pass = || queries.iter().for_each(|query| _ = find(world, query, points));
    [once(&mut pass), median((0..5).map(|_| once(&mut pass)).collect())]
        .map(|seconds| seconds / queries.len() as f64)
}

/// Times queries like `like` on each map beside the peer, with each of `variants`: a name, flags and a target.
fn race(title: &str, count: usize, like: EvdPathQuery, variants: &[(&str, u32, f64)]) {
    let mut products = vec![1.0; variants.len()];
    for name in HEADLINE_MAPS {
        let (course, mut costs) = (Course::new(name), Vec::new());
        let queries = course.queries(count, like);
        let peer = once(|| costs.extend(queries.iter().map(|query| course.peer(query))))
            / queries.len() as f64;
        for (&(variant, flags, _), product) in variants.iter().zip(&mut products) {
            let queries = course.queries(count, EvdPathQuery { flags, ..like });
            let [first, warm] = per_query(&course.world, &queries);
            for (query, cost) in queries.iter().zip(&costs) {
                assert!((find(&course.world, query, &mut buffer()).cost - cost).abs() < 1e-3);
            }
            let figure = format!(
                "{}, {:.1}x {} (first pass {})",
                duration(warm),
                peer / warm,
                duration(peer),
                duration(first)
            );
            report(&format!("{title}, {variant}: {name}"), &figure, None);
            *product *= peer / warm;
        }
    }
    for (&(variant, _, target), product) in variants.iter().zip(products) {
        let mean = product.powf(1.0 / HEADLINE_MAPS.len() as f64);
        report(
            &format!("{title}, {variant}: geometric mean"),
            &format!("{mean:.1}x"),
            Some((&format!("at least {target}x"), mean >= target)),
        );
    }
}

fn short_paths(eight: EvdPathQuery) {
    let mut course = Course::new("16room_000");
    let short = published::scenario("16room_000")
        .into_iter()
        .filter(|problem| (8.0..=64.0).contains(&problem.2));
    course.pairs = short.map(|(start, goal, _)| (start, goal)).collect();
    let (queries, points) = (course.queries(1000, eight), &mut buffer());
    let seconds =
        time(|call| _ = find(&course.world, &queries[call as usize % queries.len()], points));
    report_under("short: 8 to 64 tiles on 16room_000", seconds, 2e-6);
}

fn open_maps(eight: EvdPathQuery) {
    for name in OPEN_MAPS {
        let course = Course::new(name);
        let [plain, prepared] = [0, EVD_PATH_PREPARED].map(|flags| {
            per_query(&course.world, &course.queries(500, EvdPathQuery { flags, ..eight }))[1]
        });
        report_against(&format!("open: {name}, prepared against plain"), prepared, plain, 1.0);
    }
    let ((area, commands), points) = (published::edits(), &mut buffer());
    let count = commands.iter().filter(|command| matches!(command, Command::Solve(_))).count();
    let mut replay = |flags: u32| {
        let world = blank(area);
        once(|| {
            for command in &commands {
                match *command {
                    Command::Paste(area, ref tiles) => write(&world, area, tiles),
                    Command::Solve((start, goal, _)) => {
                        _ = find(
                            &world,
                            &EvdPathQuery {
                                start: start.into(),
                                goal: goal.into(),
                                flags,
                                ..eight
                            },
                            points,
                        )
                    }
                }
            }
        }) / count as f64
    };
    let [plain, prepared] =
        [0, EVD_PATH_PREPARED].map(|flags| median((0..7).map(|_| replay(flags)).collect()));
    report_against("open: the edits file, prepared against plain", prepared, plain, 1.0);
}

fn threads() {
    let course = Course::new("endless");
    for (variant, flags) in [("plain", 0), ("prepared", EVD_PATH_PREPARED)] {
        let work = || {
            _ = per_query(
                &course.world,
                &course.queries(
                    100,
                    EvdPathQuery { flags, moves: EVD_MOVES_EIGHT, ..EvdPathQuery::default() },
                ),
            )
        };
        let [one, two] = [1, 2].map(|threads| {
            let run = || {
                once(|| {
                    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)))
                })
            };
            median((0..5).map(|_| run()).collect()) / f64::from(600 * threads)
        });
        report_against(&format!("threads: two against one, {variant}"), two, one, 1.7);
    }
}

fn fields() {
    let mut product = 1.0;
    for name in HEADLINE_MAPS {
        let course = Course::new(name);
        let sources: Vec<_> = course
            .pairs
            .iter()
            .step_by(course.pairs.len() / 4)
            .take(4)
            .map(|pair| pair.0)
            .collect();
        let unvisited: Vec<u32> =
            course.kinds.iter().map(|&kind| if kind == 0 { 0 } else { u32::MAX }).collect();
        let (mut distances, mut queue, mut reached) = (unvisited.clone(), unvisited.clone(), 0);
        let peer = time(|_| {
            reached = sources
                .iter()
                .map(|&source| course.bfs(source, &unvisited, &mut distances, &mut queue))
                .sum()
        });
        let mut field = vec![0.0; course.area.area()];
        let query = EvdFieldQuery { area: course.area.into(), ..EvdFieldQuery::default() };
        let mut measure = |query: &EvdFieldQuery| {
            for &source in &sources {
                call!(evd_world_read_distance_field(
                    course.world.0,
                    query,
                    &EvdPoint::from(source),
                    1,
                    field.as_mut_ptr(),
                    field.len() as u32
                ));
            }
        };
        let [equal, eight] = [EVD_MOVES_EIGHT_EQUAL, EVD_MOVES_EIGHT].map(|moves| {
            duration(
                median(
                    (0..3).map(|_| once(|| measure(&EvdFieldQuery { moves, ..query }))).collect(),
                ) / reached as f64,
            )
        });
        let four = time(|_| measure(&query));
        assert_eq!(
            field.iter().filter(|distance| distance.is_finite()).count() * sources.len(),
            reached
        );
        let per_tile = |seconds: f64| duration(seconds / reached as f64);
        let figure = format!(
            "{}, {:.2}x {} (eight equal {equal}, eight {eight})",
            per_tile(four),
            peer / four,
            per_tile(peer)
        );
        report(&format!("fields, for each tile reached: {name}"), &figure, None);
        product *= peer / four;
    }
    let mean = product.powf(1.0 / HEADLINE_MAPS.len() as f64);
    report("fields: geometric mean", &format!("{mean:.2}x"), Some(("at least 2x", mean >= 2.0)));
}

fn sight() {
    for name in HEADLINE_MAPS {
        let (course, mut visible) = (Course::new(name), [0; 41 * 41]);
        let seconds = time(|call| {
            let eye = EvdPoint::from(course.pairs[call as usize % course.pairs.len()].0);
            call!(evd_world_read_field_of_view(
                course.world.0,
                0,
                eye.x,
                eye.y,
                20,
                visible.as_mut_ptr(),
                41 * 41
            ));
            black_box(&visible);
        });
        report_under(&format!("sight, radius 20: {name}"), seconds, 2.5e-6);
    }
}

fn main() {
    let four = EvdPathQuery::default();
    let eight = EvdPathQuery { moves: EVD_MOVES_EIGHT, ..four };
    let groups: [(&str, &dyn Fn()); 8] = [
        ("eight", &|| {
            race(
                "eight moves",
                120,
                eight,
                &[("plain", 0, 30.0), ("prepared", EVD_PATH_PREPARED, 75.0)],
            )
        }),
        ("four", &|| {
            race(
                "four moves",
                120,
                four,
                &[("plain", 0, 40.0), ("prepared", EVD_PATH_PREPARED, 40.0)],
            )
        }),
        ("costs", &|| {
            race(
                "tile costs",
                30,
                EvdPathQuery { costs: &DEAR, cost_count: 1, ..eight },
                &[("plain", 0, 4.0)],
            )
        }),
        ("short", &|| short_paths(eight)),
        ("open", &|| open_maps(eight)),
        ("threads", &threads),
        ("fields", &fields),
        ("sight", &sight),
    ];
    groups.iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
}
