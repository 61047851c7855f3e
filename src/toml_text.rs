//! TOML as configs and tilesets both read it, with errors that give their line.

use toml::Spanned;
use toml::de::DeTable;

use crate::{Error, Result};

/// Parses a document. An error quotes its line, since the parser's own words rarely name the cause.
pub(crate) fn parse(text: &str) -> Result<Spanned<DeTable<'_>>> {
    DeTable::parse(text).map_err(|cause| {
        let offset = text.floor_char_boundary(cause.span().map_or(0, |span| span.start));
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let mut shown = String::new();
        // A curly quote or a no-break space looks right until it is spelled out.
        for character in text[start..].lines().next().unwrap_or("").chars().take(60) {
            match character {
                ' '..='~' => shown.push(character),
                _ => shown.extend(character.escape_default()),
            }
        }
        on_line(text, offset, error!(Config, "bad TOML in `{shown}`: {}", cause.message()))
    })
}

/// `cause`, prefixed with the number of the line that holds the byte at `offset`.
pub(crate) fn on_line(text: &str, offset: usize, cause: Error) -> Error {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    cause.within(format_args!("line {line}"))
}
