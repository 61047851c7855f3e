//! Paths beside `pathfinding::astar`, and beside each other.

use everdelve_benches::*;

use crate::course::{Course, HEADLINE_MAPS, blank, once, write};
use crate::published::{self, Command};

const OPEN_MAPS: [&str; 2] = ["AR0011SR", "Berlin_0_256"];

pub fn find(world: &World, query: &EvdPathQuery, points: &mut [EvdPoint]) -> EvdPathResult {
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

pub fn buffer() -> Vec<EvdPoint> {
    vec![EvdPoint::default(); 1 << 14]
}

/// Seconds for a query on the first pass, and once warm.
pub fn per_query(world: &World, queries: &[EvdPathQuery]) -> [f64; 2] {
    let points = &mut buffer();
    let mut pass = || queries.iter().for_each(|query| _ = find(world, query, points));
    [once(&mut pass), median((0..5).map(|_| once(&mut pass)).collect())]
        .map(|seconds| seconds / queries.len() as f64)
}

/// Times queries like `like` on each map beside the peer, with each of `variants`: a name, flags and a target.
pub fn race(title: &str, count: usize, like: EvdPathQuery, variants: &[(&str, u32, f64)]) {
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

/// The same queries with and without corner cutting.
pub fn corners(eight: EvdPathQuery) {
    for name in HEADLINE_MAPS.into_iter().chain(OPEN_MAPS) {
        let course = Course::new(name);
        let [avoiding, cutting] = [0, EVD_PATH_CUT_CORNERS].map(|flags| {
            per_query(&course.world, &course.queries(120, EvdPathQuery { flags, ..eight }))[1]
        });
        report_against(&format!("corners: {name}, cut against avoided"), cutting, avoiding, 0.5);
    }
}

pub fn short_paths(eight: EvdPathQuery) {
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

pub fn open_maps(eight: EvdPathQuery) {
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

pub fn threads() {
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
