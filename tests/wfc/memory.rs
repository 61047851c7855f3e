//! Memory grows no faster than the grid, and a refused request takes none.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use everdelve::wfc::{Query, Rules, SampleOptions};

use crate::oracle::*;

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn record(change: isize) {
    let (held, most) = BYTES.get();
    BYTES.set((held + change, most.max(held + change)));
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The bytes that a solve leaves with the rules, and the most that it takes.
fn bytes_of(rules: &Rules, query: &Query) -> (isize, isize) {
    BYTES.set((0, 0));
    drop(rules.solve(query));
    BYTES.get()
}

#[test]
fn a_cell_takes_no_more_memory_in_a_large_grid() {
    let halls = || Rules::from_text(HALLS, &SampleOptions::default()).unwrap();
    for (make, order, limit) in [(dungeon as fn() -> Rules, ORDERS[0], 40), (halls, ORDERS[1], 52)]
    {
        let [(_, small), (kept, large)] =
            [64, 1024].map(|side| bytes_of(&make(), &Query { order, ..Query::new(1, side, side) }));
        println!("{} and {} bytes a cell", small >> 12, large >> 20);
        assert!(large >> 20 <= (small >> 12).min(limit) && kept < 1 << 16);
    }
}

#[test]
fn a_grid_past_the_limit_is_refused_before_it_is_allocated() {
    assert!(bytes_of(&dungeon(), &Query::new(1, 5000, 5000)).1 < 1 << 16);
}
