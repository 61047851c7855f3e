//! The `realm` preset: new chunks with their landmarks, the worst chunk, searches and memory.

use std::hint::black_box;
use std::time::Instant;

use everdelve_benches::*;

const REALM: &str = "preset = 'realm'";
/// The columns and rows of the block of chunks that is timed.
const BLOCK: [i32; 2] = [50, 40];

/// A name, and what to run with the time of the peer.
type Group = (&'static str, fn(f64));

fn main() {
    let peer = time(|_| _ = black_box(mapgen_cave(64, 64)));
    let groups: [Group; 4] =
        [("new", new_chunks), ("nearest", nearest), ("memory", memory), ("untuned", untuned)];
    groups.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run(peer));
}

fn page(x: i32, y: i32) -> EvdRect {
    EvdRect { x: x * 64, y: y * 64, width: 64, height: 64 }
}

/// The seconds that each 64x64 area of a block round the origin takes in a new world.
fn time_block(config: &Config, seed: u64, level: i32, with_objects: bool) -> Vec<f64> {
    let (world, mut tiles, mut objects) =
        (config.world(seed), [0; 4096], [EvdObject::default(); 1024]);
    let areas = (0..BLOCK[0] * BLOCK[1])
        .map(|index| page(index % BLOCK[0] - BLOCK[0] / 2, index / BLOCK[0] - BLOCK[1] / 2));
    let timed = areas.map(|area| {
        let start = Instant::now();
        if with_objects {
            call!(evd_world_read_objects(
                world.0,
                level,
                &area,
                objects.as_mut_ptr(),
                1024,
                &mut 0
            ));
        }
        world.read(level, area, &mut tiles);
        start.elapsed().as_secs_f64()
    });
    timed.collect()
}

/// The mean and the worst area over nine seeds. Each area counts at the median of three runs, since a
/// single one may hold a pause of the machine's.
fn mean_and_worst(toml: &str, level: i32, with_objects: bool) -> (f64, f64) {
    let (config, mut times) = (Config::new(toml), Vec::new());
    for seed in 1..=9 {
        let runs = [(); 3].map(|()| time_block(&config, seed, level, with_objects));
        times.extend(
            (0..runs[0].len()).map(|area| median(runs.iter().map(|run| run[area]).collect())),
        );
    }
    (times.iter().sum::<f64>() / times.len() as f64, times.into_iter().fold(0.0, f64::max))
}

fn new_chunks(peer: f64) {
    for level in [0, 9] {
        let (mean, worst) = mean_and_worst(REALM, level, false);
        report_against(&format!("level {level}: new chunk, mean of 50x40"), mean, peer, 50.0);
        report_against(&format!("level {level}: worst chunk of 18,000"), worst, peer, 0.5);
    }
    report_time("level 0: new chunk with its objects", mean_and_worst(REALM, 0, true).0);
}

fn nearest(peer: f64) {
    let far = "append = true\nlandmarks = [
        { name = 'banded', template = 'hoard', cell_size = 400, min_distance = 5000 },
        { name = 'dense', template = 'hoard', cell_size = 40, min_distance = 5000 },
        { name = 'rare', template = 'hoard', cell_size = 400, chance = 0.014, biomes = ['ruins'] },
        { name = 'never', template = 'hoard', cell_size = 400, chance = 0 },
    ]";
    let world = Config::new(&format!("{REALM}\n{far}")).world(1);
    let search = |name: &std::ffi::CStr, x: i32, y: i32| {
        let mut found = EvdLandmark::default();
        call!(evd_world_get_nearest_landmark(world.0, 0, x, y, name.as_ptr(), &mut found));
        f64::from(found.bounds.x - x).hypot(f64::from(found.bounds.y - y))
    };
    for name in [c"banded", c"dense"] {
        let title = format!("nearest landmark, {:.0} tiles away: {name:?}", search(name, 0, 0));
        report_against(&title, time(|_| _ = search(name, 0, 0)), peer, 10.0);
    }
    let mut starts = (0..).map(|step| step * 1000);
    let x = starts.find(|&x| (4800.0..5200.0).contains(&search(c"rare", x, 0))).unwrap();
    let title = format!("nearest landmark, {:.0} tiles away: \"rare\"", search(c"rare", x, 0));
    report_against(&title, time(|_| _ = search(c"rare", x, 0)), peer, 10.0);
    report_time("nearest keep", time(|step| _ = search(c"keep", step as i32 % 9999, 0)));
    report_time("nearest landmark that never occurs", time(|_| _ = search(c"never", 0, 0)));

    let (mut tile, mut stairs, mut biome) = (EvdPoint::default(), EvdObject::default(), 0);
    let x = |step: u64| (step % 9999) as i32 * 500;
    let seconds = time(|step| {
        _ = call!(evd_world_get_nearest_biome(world.0, 0, x(step), 0, c"ruins".as_ptr(), &mut tile))
    });
    report_time("nearest biome", seconds);
    let seconds = time(|step| {
        _ = call!(evd_world_get_nearest_stairs(
            world.0,
            0,
            x(step),
            0,
            EVD_OBJECT_EXIT,
            &mut stairs
        ))
    });
    report_time("nearest exit, in a chunk that is not cached", seconds);
    report_time(
        "biome of a tile",
        time(|step| _ = call!(evd_world_get_biome(world.0, 0, x(step), 0, &mut biome))),
    );
    let mut biomes = [0; 4096];
    let seconds = time(|step| {
        _ = call!(evd_world_read_biomes(
            world.0,
            0,
            &page(step as i32, 0),
            biomes.as_mut_ptr(),
            4096
        ))
    });
    report_time("biomes of 64x64 tiles", seconds);
}

/// The memory that the process holds, in MiB. It is read from Linux.
fn resident_mib() -> f64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').nth(1).unwrap().parse::<f64>().unwrap() * 4096.0 / f64::from(1 << 20)
}

fn memory(_: f64) {
    let (world, mut tiles) = (Config::new(REALM).world(1), [0; 4096]);
    let marks = [0..100, 100..1000].map(|rows| {
        rows.for_each(|y| (0..1000).for_each(|x| world.read(0, page(x, y), &mut tiles)));
        resident_mib()
    });
    let figure = format!("{:.1} MiB, then {:.1} MiB", marks[0], marks[1]);
    report(
        "memory after 100,000 chunks, and after a million",
        &figure,
        Some(("flat", marks[1] < 1.1 * marks[0])),
    );
}

fn untuned(_: f64) {
    for toml in [
        "preset = 'realm'\nchunk_size = 16",
        "preset = 'realm'\nchunk_size = 256",
        "preset = 'realm'\nbiome_size = 64",
        "preset = 'realm'\npassages = 'straight'",
        "passages = 'natural'",
    ] {
        report_time(
            &format!("new 64x64: {}", toml.replace('\n', ", ")),
            mean_and_worst(toml, 0, false).0,
        );
    }
    let seconds = time(|seed| Config::new(REALM).world(seed).read(0, page(0, 0), &mut [0; 4096]));
    report_time("a config, a world and its first chunk", seconds);
}
