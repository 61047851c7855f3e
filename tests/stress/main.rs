//! Calls every export with seeded random arguments, stale handles and short buffers. No call may
//! crash, panic, leak or pass a memory cap. `EVERDELVE_SWEEP` sets the number of seeds.
#![allow(unsafe_code)]

#[path = "../common/mod.rs"]
mod common;

mod arguments;
mod exports;

use std::collections::{BTreeMap, BTreeSet};

use arguments::Arguments;
use common::heap;
use everdelve::ffi::{EVD_ERROR_INTERNAL, EVD_OK};
use exports::EXPORTS;

const CALLS_PER_SEED: usize = 2000;
const MEMORY_CAP: isize = 512 << 20;

#[test]
fn random_calls_never_crash_panic_or_leak() {
    let seeds = std::env::var("EVERDELVE_SWEEP").map_or(20, |count| count.parse().unwrap());
    let mut successes: BTreeMap<&str, u32> = EXPORTS.iter().map(|(name, _)| (*name, 0)).collect();
    for seed in 0..seeds {
        let before = heap::held();
        let mut arguments = Arguments::new(seed);
        for call in 0..CALLS_PER_SEED {
            let (name, export) = arguments.pick(EXPORTS);
            let mut status = EVD_OK;
            let peak = heap::held() + heap::peak_of(|| status = export(&mut arguments));
            assert_ne!(
                status,
                EVD_ERROR_INTERNAL,
                "seed {seed}, call {call}, {name}: {}",
                common::last_error()
            );
            assert!(peak < MEMORY_CAP, "seed {seed}, call {call}, {name}: {peak} bytes");
            *successes.get_mut(name).unwrap() += u32::from(status >= EVD_OK);
            arguments.finish_call();
        }
        drop(arguments);
        assert_eq!(heap::held(), before, "seed {seed} leaked");
    }
    successes.retain(|_, count| *count == 0);
    assert!(
        seeds < 20 || successes.is_empty(),
        "never got past their checks: {:?}",
        successes.keys()
    );
}

#[test]
fn every_export_is_called() {
    let header = include_str!(concat!(env!("OUT_DIR"), "/everdelve.h"));
    let declared =
        header.lines().filter_map(|line| line.strip_prefix("EvdStatus ")?.split_once('('));
    let declared: BTreeSet<&str> = declared.map(|(name, _)| name).collect();
    let called: BTreeSet<&str> = EXPORTS.iter().map(|(name, _)| *name).collect();
    assert_eq!(declared.difference(&called).collect::<Vec<_>>(), [] as [&&str; 0]);
}
