//! Makes a .toml config a resource, which `load` reads and an export includes.
//!
//! A project's other .toml files stay as they are: the editor treats them as text, an export leaves
//! them out, and another add-on's loader still gets them.

use std::cell::Cell;

use everdelve::config::MAX_CONFIG_BYTES;
use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::{global::Error, prelude::*};

use super::{EXTENSION, EverdelveConfig, FailedLoad, is_toml, parse};
use crate::convert::is_blank;
use crate::failure::{Failure, Result};

pub const CLASS: &str = "EverdelveConfig";

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct EverdelveConfigLoader;

thread_local! {
    static REGISTERED: Cell<Option<InstanceId>> = const { Cell::new(None) };
}

pub fn register() {
    let loader = EverdelveConfigLoader::new_gd();
    REGISTERED.set(Some(loader.instance_id()));
    ResourceLoader::singleton().add_resource_format_loader(&loader);
}

pub fn unregister() {
    // When a game ends, Godot may already have dropped its loaders.
    let find = |id| Gd::<EverdelveConfigLoader>::try_from_instance_id(id).ok();
    if let Some(loader) = REGISTERED.take().and_then(find) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[godot_api]
impl IResourceFormatLoader for EverdelveConfigLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == CLASS
    }

    /// It also takes a broken or missing file that no other loader could, since `load` would
    /// otherwise give null, and a map takes null for the default config.
    fn recognize_path(&self, path: GString, class: StringName) -> bool {
        let takes_any = class.is_empty() || class == "Resource";
        is_toml(&path) && (class == CLASS || takes_any && (!has_other_loader() || is_config(&path)))
    }

    fn exists(&self, path: GString) -> bool {
        is_config(&path)
    }

    /// An export includes every file that a loader recognises, unless its type is `TextFile`.
    fn get_resource_type(&self, path: GString) -> GString {
        if is_config(&path) {
            CLASS.into()
        } else if is_toml(&path) && !has_other_loader() {
            "TextFile".into()
        } else {
            GString::new()
        }
    }

    /// Without this, the editor would write a .uid file beside every .toml file.
    fn get_resource_uid(&self, _path: GString) -> i64 {
        -1
    }

    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        let text = read(&path);
        let content = text
            .as_ref()
            .map_err(|failure| FailedLoad { text: String::new(), failure: failure.clone() })
            .and_then(|text| parse(text))
            .map_err(|failed| FailedLoad { failure: failed.failure.within(&path), ..failed });
        EverdelveConfig::from_content(content, text.ok()).to_variant()
    }
}

/// Whether another loader or an importer also reads .toml files.
fn has_other_loader() -> bool {
    let extensions = ResourceLoader::singleton().get_recognized_extensions_for_type("");
    extensions.as_slice().iter().filter(|&extension| *extension == EXTENSION).count() > 1
}

/// Whether a file is meant as a config: it is a valid one that sets a key, or it names a preset.
pub fn is_config(path: &GString) -> bool {
    let sets_a_key = |text: &str| parse(text).is_ok_and(|config| !config.to_toml().is_empty());
    let names_preset = |line: &str| line.trim_start().starts_with("preset") && sets_a_key(line);
    is_toml(path)
        && read(path).is_ok_and(|text| sets_a_key(&text) || text.lines().any(names_preset))
}

fn read(path: &GString) -> Result<String> {
    const MISSING: &str = "the file is missing or cannot be read. An export includes a .toml file \
        only if it is a valid config that sets a key, or has a valid `preset` line";
    let mut file = FileAccess::open(path, ModeFlags::READ)
        .ok_or_else(|| Failure::new(Error::ERR_FILE_CANT_OPEN, MISSING))?;
    let invalid = |message: &str| Failure::new(Error::ERR_INVALID_DATA, message);
    let length = file.get_length();
    if length > MAX_CONFIG_BYTES as u64 {
        return Err(invalid(&format!("a config has at most {MAX_CONFIG_BYTES} bytes")));
    }
    match String::from_utf8(file.get_buffer(length as i64).to_vec()) {
        Ok(text) if is_blank(&text) => Err(invalid("the file is empty")),
        Ok(text) => Ok(text),
        Err(_) => Err(invalid("the file is not UTF-8 text; save it as UTF-8")),
    }
}
