//! The crate's own API, built with Cargo's default release settings, beside the shipped library.

use std::hint::black_box;

use everdelve::geometry::{Autotile, Layer};
use everdelve::nav::{FieldQuery, PathQuery};
use everdelve::wfc::{Query, Rules};
use everdelve::{Point, Rect, Tile};
use everdelve_benches::*;

const ROOM: u32 = 1 << 20;

fn compare(name: &str, mut from_c: impl FnMut(u64) -> EvdStatus, from_rust: impl FnMut(u64)) {
    if wanted(name) {
        let in_c = time(|call| _ = from_c(call));
        report_against(name, time(from_rust), in_c, 1.0 / 1.1);
    }
}

fn buffers<T: Clone + Default>() -> [Vec<T>; 2] {
    [(); 2].map(|()| vec![T::default(); ROOM as usize])
}

fn main() {
    let shipped = Config::new("").world(1);
    let (c, world) = (shipped.0, everdelve::World::new(&Default::default(), 1).unwrap());
    let ([mut theirs, mut ours], mut count) = (buffers::<u8>(), 0);

    let at = |call: u64| Point::new(call as i32 & 63, call as i32 >> 6 & 63);
    compare(
        "one tile",
        |call| call!(evd_world_get_tile(c, 0, at(call).x, at(call).y, theirs.as_mut_ptr())),
        |call| _ = black_box(world.tile(0, at(call)).unwrap()),
    );
    let kind = |call: u64| 1 + (call >> 12 & 1) as u8;
    compare(
        "one edit",
        |call| call!(evd_world_set_tile(c, 1, at(call).x, at(call).y, kind(call))),
        |call| world.set_tile(1, at(call), Tile(kind(call))).unwrap(),
    );
    let fresh = |call: u64| Rect::new(call as i32 % 1024 * 64, call as i32 / 1024 * 64, 64, 64);
    compare(
        "a new chunk",
        |call| call!(evd_world_read_tiles(c, 2, &fresh(call).into(), theirs.as_mut_ptr(), ROOM)),
        |call| world.read_tiles(2, fresh(call), &mut ours).unwrap(),
    );

    let start = world.start(0).unwrap().unwrap();
    let [mut their_floats, mut our_floats] = buffers::<f32>();
    let (mut rectangles, mut our_rectangles) = (vec![EvdRect::default(); ROOM as usize], vec![]);
    for (width, height) in [(37, 23), (701, 533)] {
        let area = Rect::new(start.x - 11, start.y - 7, width, height);
        let (given, bytes) = (EvdRect::from(area), theirs.as_mut_ptr());
        let name = |what: &str| format!("{what}, {width}x{height}");
        compare(
            &name("tiles"),
            |_| call!(evd_world_read_tiles(c, 0, &given, bytes, ROOM)),
            |_| world.read_tiles(0, area, &mut ours).unwrap(),
        );
        let (walls, blob) = (EVD_LAYER_WALLS, EVD_AUTOTILE_BLOB);
        compare(
            &name("autotiles"),
            |_| call!(evd_world_read_autotiles(c, 0, &given, walls, blob, bytes, ROOM)),
            |_| world.read_autotiles(0, area, Layer::Walls, Autotile::Blob, &mut ours).unwrap(),
        );
        let out = rectangles.as_mut_ptr();
        compare(
            &name("rectangles"),
            |_| call!(evd_world_read_rectangles(c, 0, &given, walls, out, ROOM, &mut count)),
            |_| {
                our_rectangles.clear();
                world.rectangles(0, area, Layer::Walls, |it| our_rectangles.push(it)).unwrap();
            },
        );
        let (field, out) =
            (EvdFieldQuery { area: given, ..Default::default() }, their_floats.as_mut_ptr());
        compare(
            &name("distance field"),
            |_| call!(evd_world_read_distance_field(c, &field, &start.into(), 1, out, ROOM)),
            |_| {
                world
                    .read_distance_field(0, &FieldQuery::new(area), &[start], &mut our_floats)
                    .unwrap()
            },
        );
        let goal =
            area.points().filter(|&it| world.tile(0, it).unwrap() == Tile::FLOOR).last().unwrap();
        let query = EvdPathQuery { start: start.into(), goal: goal.into(), ..Default::default() };
        let (mut points, mut our_points) = (vec![EvdPoint::default(); ROOM as usize], vec![]);
        let mut result = EvdPathResult::default();
        compare(
            &name("path"),
            |_| call!(evd_world_find_path(c, &query, points.as_mut_ptr(), ROOM, &mut result)),
            |_| _ = world.find_path(0, &PathQuery::new(start, goal), &mut our_points).unwrap(),
        );
    }

    let text = include_str!("../../../assets/wfc/dungeon.toml");
    let (mut rules, our_rules) = (EvdWfcRules::default(), Rules::from_toml(text, None).unwrap());
    let (text, [mut ids, _]) = (std::ffi::CString::new(text).unwrap(), buffers::<u16>());
    call!(evd_wfc_rules_from_toml(text.as_ptr(), std::ptr::null(), &mut rules));
    let query = |seed| EvdWfcQuery { seed, width: 47, height: 31, ..Default::default() };
    compare(
        "wave function collapse, 47x31",
        |seed| call!(evd_wfc_solve(rules, &query(seed), ids.as_mut_ptr(), ROOM)),
        |seed| _ = black_box(our_rules.solve(&Query::new(seed, 47, 31)).unwrap()),
    );
    call!(evd_wfc_rules_destroy(rules));
}
