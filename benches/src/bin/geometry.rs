//! Geometry for a cached 64x64 chunk, and for areas and kinds that nothing was tuned to.

use everdelve_benches::*;

fn main() {
    let row = |kind: i32| {
        let look = ["wall", "floor", "door"][kind as usize % 3];
        format!("[[tiles]]\nkind = {kind}\nname = 'k{kind}'\nlook = '{look}'\n")
    };
    let every_kind: String = (16..=255).map(row).collect();
    for (name, toml, corner, width, height) in [
        ("endless", "", 0, 64, 64),
        ("classic", "preset = 'classic'", 0, 64, 64),
        ("240 own kinds", &every_kind, 0, 64, 64),
        ("untuned 3x3", "", 7, 3, 3),
        ("untuned 16x16", "chunk_size = 16", 0, 16, 16),
        ("untuned 2x2000", "", 7, 2, 2000),
        ("untuned 2000x2", "", 7, 2000, 2),
        ("untuned 1000x1000, far away", "", -1_000_000_007, 1000, 1000),
    ] {
        if wanted(name) {
            run(name, &Config::new(toml).world(1), EvdRect { x: corner, y: corner, width, height });
        }
    }
}

/// Times each call on `first`, and on areas like it side by side if it is small.
fn run(name: &str, world: &World, first: EvdRect) {
    let EvdRect { x, y, width, height } = first;
    let places = if width.max(height) <= 64 { 16 } else { 1 };
    let area = |index: u64| EvdRect {
        x: x + (index % places) as i32 * width,
        y: y + (index / places % places) as i32 * height,
        ..first
    };
    let line = |what: &str, limit: Option<f64>, seconds: f64| match limit.filter(|_| width == 64) {
        Some(limit) => report_under(&format!("{name}: {what}"), seconds, limit),
        None => report_time(&format!("{name}: {what}"), seconds),
    };
    let (room, mut count, mut corner_count) = ((width * height) as u32, 0, 0);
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
