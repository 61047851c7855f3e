//! Where results go.

use std::io::{self, IsTerminal, Write};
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

/// Whether what is written to `path` appears in a terminal.
pub fn is_terminal(path: Option<&Path>) -> bool {
    path.is_none() && io::stdout().is_terminal()
}

/// Whether text that is written to `path` may be coloured.
pub fn takes_colour(path: Option<&Path>) -> bool {
    is_terminal(path) && std::env::var_os("NO_COLOR").is_none()
}
