//! The endless dungeon: new chunks, cached reads, threads, and a world's first chunk.

use std::hint::black_box;
use std::time::Instant;

use everdelve_benches::*;

fn main() {
    let groups: [(&str, fn()); 5] = [
        ("new", new_chunks),
        ("threads", threads),
        ("cached", cached),
        ("create", create),
        ("untuned", untuned),
    ];
    groups.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run());
}

/// The `index`th page of a band that is `across` pages wide.
fn page(index: u64, across: u64) -> EvdRect {
    EvdRect {
        x: (index % across) as i32 * 64,
        y: (index / across) as i32 * 64,
        width: 64,
        height: 64,
    }
}

/// Seconds for a new 64x64 area in a world whose cache is full, so that eviction is paid for.
fn time_new(toml: &str) -> f64 {
    let (world, mut tiles) = (Config::new(toml).world(1), [0; 4096]);
    (0..20_000).for_each(|index| world.read(1, page(index, 128), &mut tiles));
    time(|index| world.read(0, page(index, 128), &mut tiles))
}

/// The same with the area's objects, from `origin` on a level that has entrances.
fn time_furnished(toml: &str, level: i32, origin: i32) -> f64 {
    let world = Config::new(&format!("cache_mib = 4\n{toml}")).world(1);
    let (mut tiles, mut objects) = ([0; 4096], [EvdObject::default(); 1024]);
    time(|index| {
        let near = page(index, 128);
        let area = EvdRect { x: origin + near.x, y: origin + near.y, ..near };
        world.read(level, area, &mut tiles);
        call!(evd_world_read_objects(world.0, level, &area, objects.as_mut_ptr(), 1024, &mut 0));
    })
}

fn new_chunks() {
    let peer = time(|_| _ = black_box(mapgen_cave(64, 64)));
    for (preset, factor) in [("classic", 200.0), ("endless", 100.0)] {
        let toml = format!("preset = '{preset}'");
        // The first run of all takes its memory from the system, a page fault for each chunk.
        let (world, mut tiles, start) = (Config::new(&toml).world(2), [0; 4096], Instant::now());
        (0..10_000).for_each(|index| world.read(0, page(index, 128), &mut tiles));
        let filling = start.elapsed().as_secs_f64() / 1e4;
        report_against(&format!("{preset}: new chunk, cache full"), time_new(&toml), peer, factor);
        report_against(&format!("{preset}: new chunk, cache still growing"), filling, peer, factor);
    }
}

/// Seconds for a call of `work` when `threads` threads share `calls` calls: the median of 9 runs.
fn shared(threads: u64, calls: u64, work: impl Fn(u64) + Sync) -> f64 {
    let run = |run: u64| {
        let (start, work, each) = (Instant::now(), &work, calls / threads);
        std::thread::scope(|scope| {
            for first in (0..threads).map(|thread| run * calls + thread * each) {
                scope.spawn(move || (first..first + each).for_each(work));
            }
        });
        start.elapsed().as_secs_f64() / calls as f64
    };
    median((0..9).map(run).collect())
}

fn threads() {
    let [one, two] = [1, 2].map(|threads| {
        let world = Config::new("").world(1);
        shared(threads, 12_800, |index| world.read(0, page(index, 128), &mut [0; 4096]))
    });
    report_against("new chunks, two threads against one", two, one, 1.7);

    let world = Config::new("").world(1);
    let [one, two] = [1, 2].map(|threads| {
        shared(threads, 2_000_000, |index| {
            let (scattered, mut tile) = (index.wrapping_mul(0x9e37_79b9_7f4a_7c15), 0);
            call!(evd_world_get_tile(
                world.0,
                0,
                (scattered >> 56) as i32,
                (scattered >> 48 & 255) as i32,
                &mut tile
            ));
        })
    });
    report_time("one cached tile", one);
    report_against("cached tiles, two threads against one", two, one, 1.7);
}

fn cached() {
    for count in [1, 64, 4096] {
        let (world, mut tiles) = (Config::new("").world(1), [0; 4096]);
        let copies: Vec<_> = (0..count).map(|index| Box::new([index as u8; 4096])).collect();
        (0..count).for_each(|index| world.read(0, page(index, 64), &mut tiles));
        let memcpy = time(|index| {
            black_box(&mut tiles).copy_from_slice(&*copies[(index & (count - 1)) as usize])
        });
        let read = time(|index| world.read(0, page(index & (count - 1), 64), &mut tiles));
        report_against(
            &format!("cached chunk, of {count}, against memcpy"),
            read,
            memcpy,
            1.0 / 3.0,
        );
    }
    let (world, mut tiles) = (Config::new("").world(1), vec![0; 1000 * 700]);
    let area = EvdRect { x: -333, y: -77, width: 1000, height: 700 };
    let copy = vec![1; tiles.len()];
    let memcpy = time(|_| black_box(&mut tiles).copy_from_slice(&copy));
    report_against(
        "cached 1000x700 off the grid, against memcpy",
        time(|_| world.read(0, area, &mut tiles)),
        memcpy,
        1.0 / 3.0,
    );
}

fn create() {
    for (toml, limit) in [
        ("preset = 'endless'", 1e-3),
        ("preset = 'classic'", 20e-3),
        ("floor_density = 0.4", 20e-3),
        ("floor_density = 0.7\nchunk_size = 16", 20e-3),
        ("floor_density = 0.7\nchunk_size = 256", 20e-3),
    ] {
        let seconds =
            time(|seed| Config::new(toml).world(seed).read(0, page(0, 1), &mut [0; 4096]));
        report_under(&format!("first chunk: {}", toml.replace('\n', ", ")), seconds, limit);
    }
}

fn untuned() {
    let row = |size| format!("{{ from = 'wall', to = 'room_wall', share = 0.02, size = {size} }},");
    let deposits = format!("# 16 rows\ndeposits = [{}]", (4..20).map(row).collect::<String>());
    for toml in [
        "chunk_size = 16",
        "chunk_size = 32",
        "chunk_size = 128",
        "chunk_size = 256",
        "cave.fill = 0.2",
        "cave.fill = 0.65",
        "cave.iterations = 0",
        "floor_density = 0.4",
        "corridors.width = 4",
        "preset = 'mine'",
        &deposits,
        "preset = 'classic'\nchunk_size = 16",
        "preset = 'classic'\nchunk_size = 256",
    ] {
        report_time(&format!("new 64x64: {:.40}", toml.replace('\n', ", ")), time_new(toml));
    }
    for toml in [
        "",
        "preset = 'classic'",
        "chunk_size = 16",
        "chunk_size = 256",
        "spawns = [{ name = 'item', min = 900, max = 900 }]",
        "spawns = [{ name = 'item', max = 5, safe_radius = 128 }]",
    ] {
        report_time(&format!("with objects: {toml}"), time_furnished(toml, 1, 0));
    }
    let far = time_furnished("levels = 10000", 9999, -(1 << 30));
    report_time("with objects: level 9999, at -2^30", far);
}
