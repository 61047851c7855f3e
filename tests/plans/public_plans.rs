//! The graphs and rooms of Edgar's benchmark, from `EVERDELVE_TEST_DATA`.

use std::path::Path;

use crate::oracle::Design;
use crate::{naming, seed_count};

/// Its loop has about 17 rooms inside, so it is given `any`, and may be spread.
const CROWDED: &str = "rand_0";

fn sweep(seeds: u64, is_wanted: impl Fn(&str) -> bool) {
    let folder = std::env::var("EVERDELVE_TEST_DATA").expect("EVERDELVE_TEST_DATA");
    let files = std::fs::read_dir(Path::new(&folder).join("plans")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names.filter(|name| name.ends_with(".toml") && is_wanted(name)));
    names.sort();
    assert!(!names.is_empty());
    names.retain(|name| {
        let mut toml =
            std::fs::read_to_string(Path::new(&folder).join("plans").join(name)).unwrap();
        if name.starts_with(CROWDED) {
            toml = toml.replace("join = \"corridor\"", "join = \"any\"");
        }
        let [spread, stock] = naming(|| name.clone(), || Design::new(&toml).sweep(0..seeds, 0..1));
        println!("{name}: {spread} spread and {stock} stock layouts in {seeds}");
        stock > 0 || spread > 0 && !name.starts_with(CROWDED)
    });
    assert!(names.is_empty(), "{names:?} fell back");
}

#[test]
#[ignore = "needs EVERDELVE_TEST_DATA"]
fn each_public_plan_is_laid_out_by_its_own_seed() {
    sweep(10, |name| !name.starts_with(CROWDED));
}

#[test]
#[ignore = "needs EVERDELVE_TEST_DATA"]
fn the_crowded_public_plan_has_a_layout_with_any() {
    sweep(3, |name| name.starts_with(CROWDED));
}

#[test]
#[ignore = "needs EVERDELVE_TEST_DATA"]
fn public_plans_are_laid_out_over_many_seeds() {
    sweep(seed_count(1000).min(1000), |_| true);
}
