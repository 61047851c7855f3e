//! The same calls on inputs that nothing was tuned to.

use everdelve_benches::*;

use crate::{place_viewer, pump, save, scattered, seconds_of, time_edit_at, time_objects};

const LARGE_BSP: &str = "preset = 'bsp'\nwidth = 4096\nheight = 4096";

fn world(toml: &str) -> World {
    Config::new(toml).world(1)
}

fn every_kind() -> String {
    (16..=255).map(|kind| format!("[[tiles]]\nkind = {kind}\nname = 'k{kind}'\n")).collect()
}

/// Tiles of all 240 kinds, with no runs.
fn noise(area: EvdRect) -> Vec<u8> {
    (0..(area.width * area.height) as u64)
        .map(|at| 16 + (scattered(at, 16).0 % 240) as u8)
        .collect()
}

fn write(world: &World, area: EvdRect, tiles: &[u8]) {
    call!(evd_world_write_tiles(world.0, 0, &area, tiles.as_ptr(), tiles.len() as u32));
}

pub fn tiles() {
    for (name, toml, corner, bits) in [
        ("chunk_size 16", "chunk_size = 16", 0, 8),
        ("chunk_size 256", "chunk_size = 256", 0, 8),
        ("far from the origin", "", -1_000_000_007, 8),
        ("2048x2048 with a cache of 1 MiB", "cache_mib = 1", 0, 11),
    ] {
        report_time(&format!("one edit: {name}"), time_edit_at(&world(toml), corner, bits));
    }
    for (toml, width, height) in
        [("", 1, 20_000), ("", 20_000, 1), ("", 777, 333), ("chunk_size = 16", 777, 333)]
    {
        let (world, area) = (world(toml), EvdRect { x: -99, y: -33, width, height });
        let fill =
            |index| _ = call!(evd_world_fill_tiles(world.0, 0, &area, 1 + (index & 1) as u8));
        report_time(&format!("fill {width}x{height} {toml}"), time(fill));
    }
    let area = EvdRect { x: -99, y: -33, width: 777, height: 333 };
    let (many, tiles) = (world(&every_kind()), noise(EvdRect { height: 334, ..area }));
    let seconds = time(|index| write(&many, area, &tiles[index as usize & 1..][..777 * 333]));
    report_time("write 777x333 of 240 kinds", seconds);

    let (watched, area) = (world(""), EvdRect { x: 0, y: 0, width: 1024, height: 1024 });
    place_viewer(&watched, 512, 512, 512);
    pump(&watched, &mut [EvdEvent::default(); 512]);
    let fill = || _ = call!(evd_world_fill_tiles(watched.0, 0, &area, EVD_TILE_DOOR));
    report_time("fill 1024x1024 with doors, streamed", seconds_of(fill));

    let level = world("preset = 'cave'");
    let seconds = time(|index| {
        let (x, y) = scattered(index, 5);
        level.read(0, EvdRect { x, y, width: 3, height: 3 }, &mut [0; 9]);
    });
    report_time("read 3x3 of a bounded level", seconds);
}

pub fn crowds() {
    let crowded = world("");
    time_objects("endless", &crowded, 1_000_000, 12);
    time_state("a million objects", &crowded);
    let stocked =
        format!("{LARGE_BSP}\nspawns = [{{ name = 'item', min = 500000, max = 500000 }}]");
    time_objects("500,000 spawns", &world(&stocked), 1000, 12);
}

pub fn viewers() {
    let events = &mut vec![EvdEvent::default(); 100_000];
    for (name, toml, apart, radius) in [
        ("apart", "", 10_000, 64),
        ("together", "", 3, 256),
        ("apart, chunk_size 16", "chunk_size = 16", 10_000, 64),
    ] {
        let world = world(toml);
        let place = |id: u32, shift: i32| {
            let position = EvdPoint { x: id as i32 * apart + shift, y: id as i32 * 7 };
            let viewer = EvdViewer { position, radius, margin: 128, ..EvdViewer::default() };
            call!(evd_world_set_viewer(world.0, id, &viewer));
        };
        (0..256).for_each(|id| place(id, 0));
        let pace = |budget: u32, events: &mut [EvdEvent]| {
            time(|index| {
                place(index as u32 & 255, !index as i32 >> 8 << 6 & 64);
                call!(evd_world_update(world.0, budget));
                call!(evd_world_drain_events(world.0, events.as_mut_ptr(), 256, &mut 0));
            })
        };
        report_time(&format!("256 viewers {name}: one moves, chunks waiting"), pace(0, events));
        for shift in [64, 0] {
            (0..256).for_each(|id| place(id, shift));
            pump(&world, events);
        }
        report_time(&format!("256 viewers {name}: one moves"), pace(8, events));
    }
}

fn time_state(name: &str, world: &World) {
    let (mut bytes, mut copy) = (Vec::new(), EvdWorld::default());
    let saving = seconds_of(|| save(world, &mut bytes));
    let loading =
        seconds_of(|| _ = call!(evd_world_load(bytes.as_ptr(), bytes.len() as u32, &mut copy)));
    drop(World(copy));
    let figure = format!("{}, {}, {} kB", duration(saving), duration(loading), bytes.len() / 1000);
    report(&format!("save and load: {name}"), &figure, None);
}

pub fn states() {
    let (many, area) = (world(&every_kind()), EvdRect { x: 1, y: 1, width: 1000, height: 1000 });
    let mut tiles = noise(area);
    write(&many, area, &tiles);
    time_state("256 pages of 240 kinds", &many);
    call!(evd_world_set_cache_limit(many.0, 0));
    report_time("unpack those pages", seconds_of(|| many.read(0, area, &mut tiles)));
    for (name, toml, levels) in [
        ("a 4096x4096 level", LARGE_BSP, 1),
        ("10,000 levels", "preset = 'bsp'\nlevels = 10000", 10_000),
    ] {
        let world = world(toml);
        (0..levels).for_each(|level| _ = call!(evd_world_generate_chunk(world.0, level, 0, 0)));
        time_state(name, &world);
    }
}

pub fn surveys() {
    for (name, toml, width, height) in [
        ("endless", "", 1000, 700),
        ("endless", "", 3, 20_000),
        ("mine", "preset = 'mine'", 1000, 700),
        ("chunk_size 16", "chunk_size = 16", 1000, 700),
        ("bsp", LARGE_BSP, 4096, 4096),
        ("bsp", LARGE_BSP, 50, 50),
        ("cave", "preset = 'cave'\nwidth = 4096\nheight = 4096", 4096, 4096),
    ] {
        let (world, area) = (world(toml), EvdRect { x: 0, y: 0, width, height });
        call!(evd_world_get_checksum(world.0, 0, &area, &mut 0));
        let validate =
            || _ = call!(evd_world_validate(world.0, 0, &area, &mut EvdValidation::default()));
        let measure =
            || _ = call!(evd_world_get_report(world.0, 0, &area, &mut EvdReport::default()));
        let figure = [seconds_of(validate), seconds_of(measure)].map(duration).join(", ");
        report(&format!("validate, report: {width}x{height} of {name}"), &figure, None);
    }
}
