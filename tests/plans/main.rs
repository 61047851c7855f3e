//! Floor plans, locks and keys.

mod bad_input;
mod calls;
#[path = "../common/mod.rs"]
mod common;
mod graphs;
mod guarantee;
mod layouts;
mod oracle;
mod public_plans;
mod random_plans;
mod roles;
#[cfg(feature = "cli")]
mod tool;
mod validation;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The TOML of a plan called `test`. A room is its name and then any further keys, and a link is
/// `FROM>TO` and then any further keys. Semicolons part them.
fn plan(rooms: &str, links: &str) -> String {
    let rows = |list: &str, head: &dyn Fn(&str) -> String| {
        let row = |own: &str| match own.split_once(' ') {
            Some((first, keys)) => format!("{{ {}, {keys} }},\n", head(first)),
            None => format!("{{ {} }},\n", head(own)),
        };
        list.split(';').map(str::trim).filter(|own| !own.is_empty()).map(row).collect::<String>()
    };
    let rooms = rows(rooms, &|name| format!("name = '{name}'"));
    let links = rows(links, &|ends| format!("from = '{}'", ends.replace('>', "', to = '")));
    format!("[[plans]]\nname = 'test'\nrooms = [\n{rooms}]\nlinks = [\n{links}]\n")
}

/// The TOML of a template. Slashes part the rows of its picture.
fn template(name: &str, keys: &str, picture: &str) -> String {
    let picture = picture.replace('/', "\n");
    format!("[[templates]]\nname = '{name}'\n{keys}\npicture = '''\n{picture}\n'''\n")
}

/// Runs `check`, and says what `case` it was if it fails.
#[track_caller]
fn naming<T>(case: impl FnOnce() -> String, check: impl FnOnce() -> T) -> T {
    match catch_unwind(AssertUnwindSafe(check)) {
        Ok(found) => found,
        Err(_) => panic!("it failed on {}", case()),
    }
}

/// The length of a long sweep: `EVERDELVE_SEEDS`, or else `usual`.
fn seed_count(usual: u64) -> u64 {
    std::env::var("EVERDELVE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
