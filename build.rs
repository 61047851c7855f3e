//! Writes the C header into `OUT_DIR`. A test compares it with the committed copy in `include/`.

use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    // The tests compile C programs for the same target.
    println!("cargo::rustc-env=EVERDELVE_TARGET={}", env::var("TARGET")?);
    let header = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/ffi/mod.rs")
        .generate();
    match header {
        Ok(header) => {
            _ = header.write_to_file(Path::new(&env::var("OUT_DIR")?).join("everdelve.h"))
        }
        // The compiler is about to report this with a file and a line.
        Err(cbindgen::Error::ParseSyntaxError { .. }) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
