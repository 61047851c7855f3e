use std::ptr::null;

use everdelve::ffi::*;

use crate::{assert_limit, c_text, padded, share_handles};

const XML: &str = "<set><tiles><tile name='a'/></tiles>\
                   <neighbors><neighbor left='a' right='a'/></neighbors></set>";

/// Makes rules, and if that works, solves `query` with them.
fn solve(query: EvdWfcQuery, make: impl FnOnce(&mut EvdWfcRules) -> EvdStatus) -> EvdStatus {
    let (mut rules, mut ids) =
        (EvdWfcRules::default(), vec![0; (query.width * query.height) as usize]);
    let mut status = make(&mut rules);
    if status == EVD_OK {
        status = unsafe { evd_wfc_solve(rules, &query, ids.as_mut_ptr(), ids.len() as u32) };
        ok!(evd_wfc_rules_destroy(rules));
    }
    assert!(status <= EVD_OK, "the rules allow anything, but the outcome is {status}");
    status
}

fn grid(width: i64, height: i64) -> EvdWfcQuery {
    let mut query = EvdWfcQuery::default();
    ok!(evd_wfc_query_init(&mut query, size_of_val(&query) as u32));
    EvdWfcQuery { width: width as u32, height: height as u32, ..query }
}

fn sample_query() -> EvdWfcSampleQuery {
    let mut query = EvdWfcSampleQuery::default();
    ok!(evd_wfc_sample_query_init(&mut query, size_of_val(&query) as u32));
    query
}

/// A tileset whose tiles may all touch.
fn tiles(count: i64) -> String {
    (0..count)
        .map(|tile| format!("[[tiles]]\nname = 't{tile}'\nsockets = ['a', 'a', 'a', 'a']\n"))
        .collect()
}

fn solve_tiles(count: i64, query: EvdWfcQuery) -> EvdStatus {
    solve(query, |rules| unsafe {
        evd_wfc_rules_from_toml(c_text(&tiles(count)).as_ptr(), null(), rules)
    })
}

fn solve_sample(values: &[u16], width: i64, pattern_size: i64) -> EvdStatus {
    let options =
        EvdWfcSampleQuery { pattern_size: pattern_size as u32, symmetry: 1, ..sample_query() };
    solve(grid(8, 8), |rules| unsafe {
        evd_wfc_rules_from_sample(
            values.as_ptr(),
            values.len() as u32,
            width as u32,
            &options,
            rules,
        )
    })
}

#[test]
fn variants_and_patterns() {
    let (_handles, limit) = (share_handles(), EVD_WFC_MAX_VARIANTS.into());
    assert_limit(limit, EVD_ERROR_LIMIT, limit, |count| solve_tiles(count, grid(4, 4)));
    assert_limit(limit, EVD_ERROR_LIMIT, limit, |count| {
        solve_sample(&Vec::from_iter((0..2 * count).map(|at| (at % count) as u16)), count, 2)
    });
}

#[test]
fn a_sample() {
    let _handles = share_handles();
    assert_limit(512, EVD_ERROR_LIMIT, 1 << 18, |rows| {
        solve_sample(&vec![0; 512 * rows as usize], 512, 2)
    });
    assert_limit(8, EVD_ERROR_CONFIG, 8, |size| solve_sample(&[0; 100], 10, size));
    assert_limit(0xffff, EVD_ERROR_CONFIG, "U+FFFF", |code| {
        let row = char::from_u32(code as u32).unwrap().to_string().repeat(3) + "\n";
        let (text, options) = (c_text(&row.repeat(3)), sample_query());
        solve(grid(8, 8), |rules| unsafe {
            evd_wfc_rules_from_text(text.as_ptr(), &options, rules)
        })
    });
}

#[test]
fn attributes_of_an_xml_element() {
    let _handles = share_handles();
    assert_limit(32, EVD_ERROR_CONFIG, 32, |count| {
        let attributes: String = (0..count).map(|number| format!(" a{number}=''")).collect();
        let xml = c_text(&XML.replace("<set", &format!("<set{attributes}")));
        solve(grid(2, 2), |rules| unsafe { evd_wfc_rules_from_xml(xml.as_ptr(), null(), rules) })
    });
}

#[test]
fn counts() {
    let _handles = share_handles();
    assert_limit(256, EVD_ERROR_LIMIT, 256, |count| {
        let mut constraints = EvdWfcConstraints::default();
        ok!(evd_wfc_constraints_create(&mut constraints));
        let add =
            |id: i64| unsafe { evd_wfc_constraints_count(constraints, &(id as u16), 1, 1, 9) };
        let added = (0..count).map(add).min().unwrap();
        let status = if added == EVD_OK {
            solve_tiles(300, EvdWfcQuery { constraints, ..grid(24, 24) })
        } else {
            added
        };
        ok!(evd_wfc_constraints_destroy(constraints));
        status
    });
}

#[test]
#[ignore = "slow"]
fn text() {
    let (_handles, limit, options) = (share_handles(), 1 << 24, sample_query());
    for (format, text) in [XML, &tiles(1), "###\n###\n###"].into_iter().enumerate() {
        assert_limit(limit, EVD_ERROR_LIMIT, limit, |bytes| {
            let text = padded(text, bytes);
            solve(grid(8, 8), |rules| unsafe {
                match format {
                    0 => evd_wfc_rules_from_xml(text.as_ptr(), null(), rules),
                    1 => evd_wfc_rules_from_toml(text.as_ptr(), null(), rules),
                    _ => evd_wfc_rules_from_text(text.as_ptr(), &options, rules),
                }
            })
        });
    }
}

#[test]
#[ignore = "slow"]
fn cells() {
    let _handles = share_handles();
    for (variants, cells) in [(2, EVD_WFC_MAX_CELLS.into()), (8192, (1 << 31) / 8192)] {
        assert_limit(cells / 4096, EVD_ERROR_LIMIT, cells, |height: i64| {
            solve_tiles(variants, EvdWfcQuery { order: EVD_WFC_SCANLINE, ..grid(4096, height) })
        });
    }
}
