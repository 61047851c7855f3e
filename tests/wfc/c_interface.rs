//! The exports, called as a C program would call them.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr::{null, null_mut};

use everdelve::ffi::*;
use everdelve::wfc::{Constraints, Order, Query, Rules, SampleOptions, Sides};

use crate::endless::plane;
use crate::oracle::*;

fn last_error() -> String {
    let mut message = [0u8; 1024];
    let length = unsafe { evd_last_error(message.as_mut_ptr().cast(), 1024) };
    String::from_utf8_lossy(&message[..length as usize]).into_owned()
}

macro_rules! ok {
    ($call:expr) => {
        #[allow(unused_unsafe)]
        let status = unsafe { $call };
        assert_eq!(status, EVD_OK, "{}", last_error());
    };
}

fn query(seed: u64, width: u32, height: u32) -> EvdWfcQuery {
    let mut query = EvdWfcQuery { depth: 99, ..EvdWfcQuery::default() };
    ok!(evd_wfc_query_init(&mut query, size_of::<EvdWfcQuery>() as u32));
    EvdWfcQuery { seed, width, height, ..query }
}

fn solve(rules: EvdWfcRules, query: &EvdWfcQuery) -> Vec<u16> {
    let mut ids = vec![0; (query.width * query.height * query.depth) as usize];
    ok!(evd_wfc_solve(rules, query, ids.as_mut_ptr(), ids.len() as u32));
    ids
}

fn dungeon_handle() -> EvdWfcRules {
    let (toml, mut rules) = (CString::new(DUNGEON).unwrap(), EvdWfcRules::default());
    ok!(evd_wfc_rules_from_toml(toml.as_ptr(), null(), &mut rules));
    rules
}

#[test]
fn a_tileset_made_by_calls_describes_its_variants() {
    let (mut tileset, mut rules) = (EvdWfcTileset::default(), EvdWfcRules::default());
    let (grass, road) = (c"grass".as_ptr(), c"road".as_ptr());
    ok!(evd_wfc_tileset_create(&mut tileset));
    ok!(evd_wfc_tileset_add_tile(tileset, grass, c"X".as_ptr(), 3.0));
    ok!(evd_wfc_tileset_add_tile(tileset, road, c"I".as_ptr(), 0.5));
    ok!(evd_wfc_tileset_allow(tileset, grass, EVD_EAST, grass));
    ok!(evd_wfc_tileset_allow(tileset, grass, EVD_EAST, road));
    for side in [EVD_NORTH, EVD_SOUTH] {
        ok!(evd_wfc_tileset_set_socket(tileset, road, side, road));
    }
    ok!(evd_wfc_tileset_set_walkable(tileset, road, 1 << EVD_NORTH | 1 << EVD_SOUTH));
    assert_eq!(unsafe { evd_wfc_tileset_allow(tileset, grass, 6, road) }, EVD_ERROR_ARGUMENT);
    ok!(evd_wfc_rules_from_tileset(tileset, &mut rules));
    ok!(evd_wfc_tileset_destroy(tileset));

    let (mut info, mut variants, mut count) =
        (EvdWfcRulesInfo::default(), [EvdWfcVariant::default(); 3], 0);
    ok!(evd_wfc_rules_get_info(rules, &mut info));
    assert_eq!(
        info,
        EvdWfcRulesInfo { tile_count: 2, variant_count: 3, dimensions: 2, pattern_size: 0 }
    );
    ok!(evd_wfc_rules_read_variants(rules, variants.as_mut_ptr(), 3, &mut count));
    assert_eq!(
        variants[2],
        EvdWfcVariant { tile: 1, rotation: 1, mirrored: 0, walkable: 0b1010, weight: 0.5 }
    );
    let (mut name, mut ids) = ([1u8; 5], [0; 8]);
    ok!(evd_wfc_rules_get_tile_name(rules, 1, name.as_mut_ptr().cast(), 5, &mut count));
    assert_eq!((&name, count), (b"road\0", 4));
    ok!(evd_wfc_rules_find_ids(rules, road, ids.as_mut_ptr(), 8, &mut count));
    assert_eq!(ids[..count as usize], [1, 2]);
    ok!(evd_wfc_rules_read_neighbours(rules, 0, EVD_SOUTH, ids.as_mut_ptr(), 8, &mut count));
    assert_eq!(ids[..count as usize], [0, 2]);
    ok!(evd_wfc_rules_destroy(rules));
    assert_eq!(evd_wfc_rules_destroy(rules), EVD_ERROR_HANDLE);
}

#[test]
fn a_constrained_solve_gives_what_rust_gives() {
    let (mut handle, mut constraints) = (EvdWfcConstraints::default(), Constraints::default());
    let cells = EvdWfcBox { x: 4, y: 5, z: 0, width: 3, height: 2, depth: 1 };
    ok!(evd_wfc_constraints_create(&mut handle));
    ok!(evd_wfc_constraints_fix(handle, 12, 3, 0, 1));
    ok!(evd_wfc_constraints_allow(handle, &cells, [0, 1, 2].as_ptr(), 3));
    ok!(evd_wfc_constraints_forbid(handle, &cells, &1, 1));
    ok!(evd_wfc_constraints_border(handle, 1 << EVD_NORTH, &0, 1));
    ok!(evd_wfc_constraints_count(handle, &15, 1, 2, 3));
    ok!(evd_wfc_constraints_set_walkable(handle, 11, 0));
    ok!(evd_wfc_constraints_connect(handle));
    constraints.fix([12, 3, 0], 1).allow([4, 5, 0], [3, 2, 1], &[0, 1, 2]).forbid(
        [4, 5, 0],
        [3, 2, 1],
        &[1],
    );
    constraints
        .border(Sides::from_bits(1).unwrap(), &[0])
        .count(&[15], 2, 3)
        .set_walkable(11, Sides::NONE)
        .connect();
    let asked = EvdWfcQuery {
        order: EVD_WFC_SCANLINE,
        wrap: EVD_WFC_WRAP_X,
        constraints: handle,
        ..query(5, 20, 14)
    };
    let same = Query {
        order: Order::Scanline,
        wrap: [true, false, false],
        constraints: Some(&constraints),
        ..Query::new(5, 20, 14)
    };
    assert_eq!(solve(dungeon_handle(), &asked), solved(&dungeon(), &same));
    ok!(evd_wfc_constraints_destroy(handle));
    assert_eq!(unsafe { evd_wfc_solve(dungeon_handle(), &asked, null_mut(), 0) }, EVD_ERROR_HANDLE);
}

#[test]
fn samples_and_endless_planes_give_what_rust_gives() {
    let (text, values) = (CString::new(GARDEN).unwrap(), text_rows(HALLS).concat());
    let (mut options, mut rules, mut endless) = Default::default();
    ok!(evd_wfc_sample_query_init(&mut options, size_of::<EvdWfcSampleQuery>() as u32));
    options =
        EvdWfcSampleQuery { symmetry: 2, flags: options.flags | EVD_WFC_SAMPLE_GROUND, ..options };
    ok!(evd_wfc_rules_from_text(text.as_ptr(), &options, &mut rules));
    let garden = Rules::from_text(
        GARDEN,
        &SampleOptions { symmetry: 2, ground: true, ..Default::default() },
    );
    assert_eq!(solve(rules, &query(2, 30, 20)), solved(&garden.unwrap(), &Query::new(2, 30, 20)));

    ok!(evd_wfc_rules_from_sample(values.as_ptr(), 256, 16, null(), &mut rules));
    ok!(evd_wfc_endless_create(rules, &query(8, 0, 0), &mut endless));
    ok!(evd_wfc_rules_destroy(rules));
    let (area, mut ids) = (EvdRect { x: -9, y: 400, width: 20, height: 10 }, [0; 200]);
    ok!(evd_wfc_endless_read_tiles(endless, &area, ids.as_mut_ptr(), 200));
    let halls = Rules::from_text(HALLS, &SampleOptions::default()).unwrap();
    assert_eq!(ids[..], plane(halls, &Query::new(8, 1, 1)).tiles(area.into()).unwrap());
    ok!(evd_wfc_endless_destroy(endless));
}

#[test]
fn a_solve_without_a_result_says_why_and_leaves_the_buffer() {
    let (rules, mut constraints, mut ids) =
        (dungeon_handle(), EvdWfcConstraints::default(), [7; 64]);
    ok!(evd_wfc_constraints_create(&mut constraints));
    ok!(evd_wfc_constraints_fix(constraints, 2, 6, 0, 0));
    ok!(evd_wfc_constraints_fix(constraints, 2, 6, 0, 1));
    let plain = query(1, 8, 8);
    for (query, status, words) in [
        (EvdWfcQuery { constraints, ..plain }, EVD_IMPOSSIBLE, "(2, 6)"),
        (EvdWfcQuery { budget: 5, ..plain }, EVD_BUDGET_SPENT, "budget"),
        (EvdWfcQuery { height: 9, ..plain }, EVD_ERROR_BUFFER, "72"),
        (EvdWfcQuery { width: u32::MAX, ..plain }, EVD_ERROR_LIMIT, "at most"),
        (EvdWfcQuery { order: 2, ..plain }, EVD_ERROR_ARGUMENT, "`order`"),
        (EvdWfcQuery { wrap: 8, ..plain }, EVD_ERROR_ARGUMENT, "`wrap`"),
        (EvdWfcQuery { size: 0, ..plain }, EVD_ERROR_ARGUMENT, "_init"),
    ] {
        assert_eq!(unsafe { evd_wfc_solve(rules, &query, ids.as_mut_ptr(), 64) }, status);
        assert!(last_error().contains(words), "{}", last_error());
        assert_eq!(ids, [7; 64]);
    }
    let mut none = EvdWfcRules::default();
    assert_eq!(
        unsafe { evd_wfc_rules_from_xml(c"<set".as_ptr(), null(), &mut none) },
        EVD_ERROR_CONFIG
    );
    assert_eq!(unsafe { evd_wfc_rules_from_xml(null(), null(), &mut none) }, EVD_ERROR_ARGUMENT);
    assert_eq!(none.id, 0);
}
