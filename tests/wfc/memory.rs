//! Memory grows no faster than the grid, and a refused request takes none.

use everdelve::wfc::{Query, Rules, SampleOptions};

use crate::common::heap;
use crate::oracle::*;

/// The bytes that a solve leaves with the rules, and the most that it takes.
fn bytes_of(rules: &Rules, query: &Query) -> (isize, isize) {
    let before = heap::held();
    let peak = heap::peak_of(|| drop(rules.solve(query)));
    (heap::held() - before, peak)
}

#[test]
fn a_cell_takes_no_more_memory_in_a_large_grid() {
    let halls = || Rules::from_text(HALLS, &SampleOptions::default()).unwrap();
    for (make, order, limit) in [(dungeon as fn() -> Rules, ORDERS[0], 40), (halls, ORDERS[1], 8)] {
        let [(_, small), (kept, large)] =
            [64, 1024].map(|side| bytes_of(&make(), &Query { order, ..Query::new(1, side, side) }));
        println!("{} and {} bytes a cell", small >> 12, large >> 20);
        assert!(large >> 20 <= (small >> 12).min(limit) && kept < 1 << 18);
    }
}

#[test]
fn a_grid_past_the_limit_is_refused_before_it_is_allocated() {
    assert!(bytes_of(&dungeon(), &Query::new(1, 5000, 5000)).1 < 1 << 16);
}
