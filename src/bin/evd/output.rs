//! Where results go.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes to the file at `path`, or else to standard output.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    match path {
        Some(path) => {
            std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
        }
        None => Ok(io::stdout().lock().write_all(bytes)?),
    }
}
