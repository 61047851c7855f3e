//! What the test binaries share. The oracles here use none of the library's algorithms.
#![allow(dead_code, reason = "each test binary uses a part")]

pub mod heap;

use everdelve::{Config, Direction, Point, Rect, World};

pub fn world(toml: &str, seed: u64) -> World {
    let config = Config::from_toml(toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
    World::new(&config, seed).unwrap_or_else(|error| panic!("{error}\n{toml}"))
}

/// The message of the calling thread's last C error.
pub fn last_error() -> String {
    let mut message = [0u8; 1024];
    let length = copy_last_error(&mut message);
    String::from_utf8(message[..length].to_vec()).unwrap()
}

#[allow(unsafe_code)]
fn copy_last_error(message: &mut [u8; 1024]) -> usize {
    unsafe { everdelve::ffi::evd_last_error(message.as_mut_ptr().cast(), 1024) as usize }
}

/// A copy of some tiles.
pub struct Map {
    pub area: Rect,
    pub tiles: Vec<u8>,
}

impl Map {
    pub fn read(world: &World, level: i32, area: Rect) -> Self {
        Self { area, tiles: world.tiles(level, area).unwrap() }
    }

    /// The kind at `at`, or 0 outside the copy.
    pub fn kind(&self, at: Point) -> u8 {
        if self.area.contains(at) { self.tiles[self.area.index_of(at)] } else { 0 }
    }

    /// Whether the tile is of a built-in walkable kind.
    pub fn is_walkable(&self, at: Point) -> bool {
        (2..=5).contains(&self.kind(at))
    }

    pub fn floor_share(&self) -> f64 {
        self.tiles.iter().filter(|kind| (2..=5).contains(*kind)).count() as f64
            / self.tiles.len() as f64
    }

    /// A region number from 1 for each walkable tile, by a plain tile-at-a-time flood fill.
    pub fn regions(&self) -> Vec<u32> {
        let (mut regions, mut count) = (vec![0; self.tiles.len()], 0);
        let mut stack = Vec::new();
        for first in self.area.points() {
            if self.is_walkable(first) && regions[self.area.index_of(first)] == 0 {
                count += 1;
                regions[self.area.index_of(first)] = count;
                stack.push(first);
            }
            while let Some(at) = stack.pop() {
                for next in Direction::ALL.map(|side| at.step(side)) {
                    if self.is_walkable(next) && regions[self.area.index_of(next)] == 0 {
                        regions[self.area.index_of(next)] = count;
                        stack.push(next);
                    }
                }
            }
        }
        regions
    }

    /// A walkable tile of `within` that cannot reach the first one, even through the rest of the copy.
    pub fn cut_off_tile(&self, within: Rect) -> Option<Point> {
        let regions = self.regions();
        let mut walkable = within.points().filter(|&at| self.is_walkable(at));
        let main = regions[self.area.index_of(walkable.next()?)];
        walkable.find(|&at| regions[self.area.index_of(at)] != main)
    }
}

pub fn is_refreshing() -> bool {
    std::env::var_os("EVERDELVE_REFRESH").is_some()
}

/// Checks a generated file that is committed, or rewrites it if `EVERDELVE_REFRESH` is set.
pub fn assert_current(file: &str, generated: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if is_refreshing() {
        std::fs::write(&path, generated).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(
        committed == generated,
        "{file} is out of date: run `EVERDELVE_REFRESH=1 cargo test is_current`"
    );
}
