//! The library's version.

use super::pointers::c_char;

/// The version of this header, as `major * 1000000 + minor * 1000 + patch`.
pub const EVD_VERSION: u32 = 1000;

/// The version of the library, in the form of EVD_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn evd_version() -> u32 {
    EVD_VERSION
}

/// The version of the library as static text, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn evd_version_text() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_number_matches_the_package() {
        let parts = crate::VERSION.split('.').map(|part| part.parse::<u32>().unwrap());
        assert_eq!(super::evd_version(), parts.fold(0, |number, part| number * 1000 + part));
    }
}
