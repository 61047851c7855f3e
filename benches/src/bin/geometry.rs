//! Geometry for a cached 64x64 chunk, and for a large area off the grid.

use everdelve_benches::*;

fn main() {
    let custom = "tiles = [{ kind = 16, name = 'water', look = 'floor' }, { kind = 17, name = 'gate', look = 'door' }]";
    for (name, toml, size) in [
        ("endless", "", 64),
        ("classic", "preset = 'classic'", 64),
        ("own kinds", custom, 64),
        ("1000x1000", "", 1000),
    ] {
        if wanted(name) {
            run(name, &Config::new(toml).world(1), size);
        }
    }
}

fn run(name: &str, world: &World, size: i32) {
    let places = if size == 64 { 16 } else { 1 };
    let area = |index: u64| EvdRect {
        x: (index % places) as i32 * size,
        y: (index / places % places) as i32 * size,
        width: size,
        height: size,
    };
    let line = |what: &str, limit: Option<f64>, seconds: f64| match limit.filter(|_| size == 64) {
        Some(limit) => report_under(&format!("{name}: {what}"), seconds, limit),
        None => report_time(&format!("{name}: {what}"), seconds),
    };
    let (room, mut count, mut corner_count) = ((size * size) as u32, 0, 0);
    let mut bytes = vec![0; room as usize];
    for (what, scheme) in [
        ("16 autotiles", EVD_AUTOTILE_SIDES),
        ("47 autotiles", EVD_AUTOTILE_BLOB),
        ("dual grid", EVD_AUTOTILE_DUAL_GRID),
    ] {
        line(
            what,
            Some(3e-6),
            time(|index| {
                _ = call!(evd_world_read_autotiles(
                    world.0,
                    0,
                    &area(index),
                    EVD_LAYER_WALLS,
                    scheme,
                    bytes.as_mut_ptr(),
                    room
                ))
            }),
        );
    }
    line(
        "variants",
        None,
        time(|index| {
            _ = call!(evd_world_read_variants(
                world.0,
                0,
                &area(index),
                0,
                4,
                bytes.as_mut_ptr(),
                room
            ))
        }),
    );

    let mut rectangles = vec![EvdRect::default(); room as usize];
    line(
        "rectangles",
        Some(15e-6),
        time(|index| {
            call!(evd_world_read_rectangles(
                world.0,
                0,
                &area(index),
                EVD_LAYER_BLOCKED,
                rectangles.as_mut_ptr(),
                room,
                &mut count
            ));
        }),
    );
    let (mut outlines, mut corners) =
        (vec![EvdOutline::default(); room as usize], vec![EvdPoint::default(); room as usize]);
    line(
        "outlines",
        Some(15e-6),
        time(|index| {
            call!(evd_world_read_outlines(
                world.0,
                0,
                &area(index),
                EVD_LAYER_BLOCKED,
                EVD_OUTLINES_OPEN,
                outlines.as_mut_ptr(),
                room,
                &mut count,
                corners.as_mut_ptr(),
                room,
                &mut corner_count
            ));
        }),
    );
    let mut instances = vec![EvdInstance::default(); 4 * room as usize];
    line(
        "all instances",
        None,
        time(|index| {
            call!(evd_world_read_instances(
                world.0,
                0,
                &area(index),
                EVD_PIECE_ALL,
                instances.as_mut_ptr(),
                4 * room,
                &mut count
            ));
        }),
    );
}
