//! `evd describe`: what a save file holds.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use everdelve::{Rect, SavedLevel, World};

use crate::output;

#[derive(clap::Args)]
pub struct Describe {
    /// The save file.
    save: PathBuf,
    /// Prints its config alone, as TOML with every key spelled out.
    #[arg(long)]
    config: bool,
    /// The level whose config is printed, if patches gave some levels another.
    #[arg(short, long, requires = "config")]
    level: Option<i32>,
}

impl Describe {
    pub fn run(self) -> Result<()> {
        let world = World::load_file(&self.save)?;
        let text = match self.level {
            Some(level) => world.level_config(level)?.to_resolved_toml(),
            None if self.config => world.config().to_resolved_toml(),
            None => summary(&world)?,
        };
        output::write(None, text.as_bytes())
    }
}

fn summary(world: &World) -> Result<String> {
    let count = world.level_count();
    let shape = match (0..count).filter(|&level| world.is_level_endless(level)).count() {
        0 => "bounded".to_owned(),
        endless if endless == count as usize => "endless".to_owned(),
        endless => format!("of which {endless} endless"),
    };
    let tiles = world.tile_kinds().into_iter().map(|known| (known.kind.0.into(), known.name));
    let objects = world.object_kinds().into_iter().map(|(kind, name)| (kind.0, name));
    let mut text = String::new();
    writeln!(text, "seed          {}", world.seed())?;
    writeln!(text, "preset        {}", world.config().get("preset")?.to_plain())?;
    writeln!(text, "fingerprint   {:016x}", world.fingerprint())?;
    writeln!(text, "levels        {count}, {shape}")?;
    for first in world.patches() {
        writeln!(text, "patched       from level {first}")?;
    }
    writeln!(text, "tile kinds    {}", list(tiles))?;
    writeln!(text, "object kinds  {}", list(objects))?;
    writeln!(text, "game data     {} bytes", world.game_data().len())?;
    for saved in world.saved_levels() {
        let SavedLevel { level, added_objects, altered_objects, removed_objects, .. } = saved;
        writeln!(
            text,
            "level {level:<7} {}; objects: {added_objects} added, {altered_objects} altered, {removed_objects} removed",
            tiles_of(&saved)
        )?;
    }
    Ok(text)
}

fn tiles_of(saved: &SavedLevel) -> String {
    match (saved.bounds, saved.first_changed) {
        (Some(Rect { width, height, .. }), _) => format!("{width}x{height}, saved whole"),
        (None, Some(Rect { x, y, width, height })) => {
            format!("changed pages: {}, from --area {x},{y},{width},{height}", saved.changed_pages)
        }
        (None, None) => "changed pages: 0".to_owned(),
    }
}

/// Names come from the file, so their control characters must not reach the terminal.
fn list(kinds: impl Iterator<Item = (u32, String)>) -> String {
    let entries = kinds.map(|(number, name)| format!("{number} {}", name.escape_debug()));
    entries.collect::<Vec<_>>().join(", ")
}
