//! What the benchmarks share: calls into the shipped library, timing, and the table of results.

use std::ffi::CString;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use everdelve::ffi::*;
use libloading::Library;

/// The release build of the shared library, or the one that `EVERDELVE_LIBRARY` names.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let name = libloading::library_filename("everdelve");
    let built =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/release").join(name);
    let path = std::env::var_os("EVERDELVE_LIBRARY").unwrap_or(built.into());
    unsafe { Library::new(&path) }
        .unwrap_or_else(|cause| panic!("{path:?}: {cause}; use benches/run"))
});

/// Calls an export of the shared library, with the signature that the crate gives it.
#[macro_export]
macro_rules! raw {
    (@infer $argument:expr) => { _ };
    ($name:ident($($argument:expr),* $(,)?)) => {{
        static ADDRESS: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| $crate::address_of(stringify!($name)));
        let signature: unsafe extern "C" fn($($crate::raw!(@infer $argument)),*) -> _ = $crate::$name;
        #[allow(clippy::macro_metavars_in_unsafe)]
        unsafe { $crate::typed_like(signature, *ADDRESS)($($argument),*) }
    }};
}

/// Like [`raw`], but panics with the library's message on an error.
#[macro_export]
macro_rules! call {
    ($($call:tt)*) => { $crate::checked($crate::raw!($($call)*)) };
}

#[doc(hidden)]
pub fn address_of(name: &str) -> usize {
    *unsafe { LIBRARY.get::<usize>(name) }.unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

/// # Safety
/// `address` is that of a function of type `F`.
#[doc(hidden)]
#[inline(always)]
pub unsafe fn typed_like<F: Copy>(_: F, address: usize) -> F {
    unsafe { std::mem::transmute_copy(&address) }
}

#[doc(hidden)]
#[inline(always)]
pub fn checked(status: EvdStatus) -> EvdStatus {
    assert!(status >= 0, "{}", last_error());
    status
}

fn last_error() -> String {
    let mut message = [0u8; 1024];
    let length = raw!(evd_last_error(message.as_mut_ptr().cast(), 1024));
    String::from_utf8_lossy(&message[..length as usize]).into_owned()
}

/// A config that is destroyed when dropped.
pub struct Config(pub EvdConfig);

impl Config {
    pub fn new(toml: &str) -> Self {
        let (toml, mut config) = (CString::new(toml).unwrap(), EvdConfig::default());
        call!(evd_config_create(toml.as_ptr(), &mut config));
        Self(config)
    }

    pub fn world(&self, seed: u64) -> World {
        let mut world = EvdWorld::default();
        call!(evd_world_create(self.0, seed, &mut world));
        World(world)
    }
}

impl Drop for Config {
    fn drop(&mut self) {
        call!(evd_config_destroy(self.0));
    }
}

/// A world that is destroyed when dropped.
pub struct World(pub EvdWorld);

impl World {
    /// Reads `area` of `level` into `tiles`.
    #[inline]
    pub fn read(&self, level: i32, area: EvdRect, tiles: &mut [u8]) {
        call!(evd_world_read_tiles(self.0, level, &area, tiles.as_mut_ptr(), tiles.len() as u32));
    }
}

impl Drop for World {
    fn drop(&mut self) {
        call!(evd_world_destroy(self.0));
    }
}

/// Whether the command line asks for the group `name`: it has no filter, or `name` contains one.
pub fn wanted(name: &str) -> bool {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

/// Seconds for one call of `work`, which gets a count of the calls so far: the median of 15 batches
/// of at least 10 ms each, or of 3 if one call takes longer than 100 ms.
pub fn time(mut work: impl FnMut(u64)) -> f64 {
    let mut calls = 0;
    let mut batch = |size: u64| {
        let start = Instant::now();
        (calls..calls + size).for_each(&mut work);
        calls += size;
        start.elapsed()
    };
    let mut size = 1;
    let warm_up = loop {
        match batch(size) {
            taken if taken >= Duration::from_millis(10) => break taken,
            _ => size *= 2,
        }
    };
    let batches = if warm_up > Duration::from_millis(100) { 3 } else { 15 };
    median((0..batches).map(|_| batch(size).as_secs_f64() / size as f64).collect())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Seconds in a readable unit.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    format!("{value:.*} {unit}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
}

/// Prints one line of the results. `target` is its text, and whether it was met.
pub fn report(name: &str, figure: &str, target: Option<(&str, bool)>) {
    let verdict =
        target.map(|(text, met)| format!("{text}: {}", if met { "met" } else { "MISSED" }));
    println!("{name:<58} {figure:<34} {}", verdict.unwrap_or_default());
}

/// Prints a time that has no target.
pub fn report_time(name: &str, seconds: f64) {
    report(name, &duration(seconds), None);
}

/// Prints a time that should be under `limit` seconds.
pub fn report_under(name: &str, seconds: f64, limit: f64) {
    report(
        name,
        &duration(seconds),
        Some((&format!("under {}", duration(limit)), seconds < limit)),
    );
}

/// Prints a time that should be at least `factor` times shorter than `peer`'s.
pub fn report_against(name: &str, seconds: f64, peer: f64, factor: f64) {
    let figure = format!("{}, {:.2}x {}", duration(seconds), peer / seconds, duration(peer));
    report(name, &figure, Some((&format!("at least {factor:.2}x"), peer / seconds >= factor)));
}

/// The peer for caves: `mapgen`'s automaton, with its step that culls what cannot be reached.
pub fn mapgen_cave(width: usize, height: usize) -> mapgen::MapBuffer {
    use mapgen::{
        AreaStartingPosition, CellularAutomata, CullUnreachable, MapBuilder, NoiseGenerator,
        XStart, YStart,
    };
    MapBuilder::new(width, height)
        .with(NoiseGenerator::uniform())
        .with(CellularAutomata::new())
        .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
        .with(CullUnreachable::new())
        .build()
}
