//! Picks the instruction set at run time. Kernels are integer-only, so the choice changes nothing
//! but speed.

/// The best instruction set of this CPU, or the one that a test has forced.
#[inline]
pub(crate) fn level() -> fearless_simd::Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }
    fearless_simd::Level::new()
}

/// Compiles an expression once for each instruction set, and runs the best: `vectorized!(simd =>
/// kernel(simd))`. Only `#[inline(always)]` functions are compiled with it.
#[cfg(any(test, not(target_arch = "x86_64")))]
macro_rules! vectorized {
    ($simd:pat => $body:expr) => {
        fearless_simd::dispatch!($crate::grid::simd::level(), $simd => $body)
    };
}

/// On x86-64 only AVX2 and the baseline ship: the other two copies of each kernel gain too little
/// for their size.
#[cfg(not(any(test, not(target_arch = "x86_64"))))]
macro_rules! vectorized {
    (@with $token:ident, $simd:pat => $body:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $body)
    }};
    ($simd:pat => $body:expr) => {{
        let level = $crate::grid::simd::level();
        match level.as_avx2() {
            Some(token) => $crate::grid::simd::vectorized!(@with token, $simd => $body),
            None => {
                let token = level.as_sse2().expect("x86-64 has SSE2");
                $crate::grid::simd::vectorized!(@with token, $simd => $body)
            }
        }
    }};
}
pub(crate) use vectorized;

#[cfg(test)]
pub(crate) mod tests {
    use std::cell::Cell;

    use fearless_simd::{Level, Simd};

    thread_local! {
        pub(super) static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
    }

    /// What `work` gives at each instruction set that this CPU has, plain scalar code included.
    pub(crate) fn at_every_level<T>(work: impl Fn() -> T) -> Vec<T> {
        let best = Level::new();
        let mut levels = vec![Level::fallback(), Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(best.as_sse4_2().map(Level::Sse4_2));
            levels.extend(best.as_avx2().map(Simd::level));
        }
        let run = |level| {
            FORCED.set(Some(level));
            let result = work();
            FORCED.set(None);
            result
        };
        levels.into_iter().map(run).collect()
    }
}
