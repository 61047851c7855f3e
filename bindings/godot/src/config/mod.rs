//! The config resource.

mod editor;
mod inspector;
pub mod loader;
mod values;

use everdelve::{Config, World};
use godot::{global::Error, prelude::*, register::info::PropertyInfo};

use crate::convert::{file_text, is_blank, required};
use crate::failure::{Failure, Result, answer, status};
use crate::record::Records;

/// A preset, and the keys that override it.
///
/// Each key is also a property, with a slash for its dot: `cave/fill`. `load("res://run.toml")`
/// gives a config too. One that failed to load carries its error: `get_problem` gives it, and every
/// use of the config fails with it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct EverdelveConfig {
    #[init(val = Ok(Config::default()))]
    content: Content,
    /// The TOML that it was read from, until it is edited. Unlike `to_toml`, this keeps `append`, and
    /// does not repeat the rows that were appended to.
    source: Option<String>,
    base: Base<Resource>,
}

type Content = std::result::Result<Config, FailedLoad>;

/// The text is kept so that saving the resource loses nothing.
struct FailedLoad {
    text: String,
    failure: Failure,
}

const EXTENSION: &str = "toml";

fn is_toml(path: &GString) -> bool {
    path.get_extension().to_lower() == EXTENSION
}

fn parse(text: &str) -> Content {
    file_text(text)
        .and_then(|text| Ok(Config::from_toml(text)?))
        .map_err(|failure| FailedLoad { text: text.into(), failure })
}

#[godot_api]
impl EverdelveConfig {
    /// Reads a config from TOML. Text that is empty or invalid gives a config that carries the
    /// error. For the defaults, use `new`.
    #[func]
    fn from_toml(toml: String) -> Gd<Self> {
        Self::from_content(parse(&toml), Some(toml))
    }

    /// Adds TOML, such as a file of rooms or a mod. Its keys are set, but its lists' rows are
    /// appended, and a row that has the `name` of an earlier one replaces that one, except in
    /// `spawns`. Empty text is an error, since that is what a missing file gives.
    #[func]
    fn add_toml(&mut self, toml: String) -> Error {
        self.edit(|config| Ok(config.add_toml(file_text(&toml)?)?))
    }

    /// Adds another config, as `add_toml` adds its text: `config.add_config(load("res://rooms.toml"))`.
    /// The other need not be valid alone, so its templates may use this one's kinds.
    #[func(gd_self)]
    fn add_config(mut this: Gd<Self>, other: Option<Gd<EverdelveConfig>>) -> Error {
        // The text is taken first, since `other` may be this config.
        match required(other, "other").and_then(|other| other.bind().text_to_add()) {
            Ok(toml) => this.bind_mut().edit(|config| Ok(config.add_toml(&toml)?)),
            Err(failure) => failure.report(),
        }
    }

    /// The keys that were set, as TOML that `from_toml` takes. After a failed load, the text that
    /// failed.
    #[func]
    fn to_toml(&self) -> String {
        match self.content.as_ref().map(Config::to_toml) {
            Ok(text) if text.is_empty() => "# No key is set.\n".into(),
            Ok(text) => text,
            Err(failed) => failed.text.clone(),
        }
    }

    /// Sets a key to a bool, a number, a string, an array of names, a dictionary for a map, or an
    /// array of dictionaries for a list. Keys may be set in any order.
    /// Rules that span keys wait for `validate` or for a world's creation.
    #[func]
    fn set_value(&mut self, key: String, value: Variant) -> Error {
        self.edit(|config| Ok(config.set(&key, values::from_variant(&key, &value)?)?))
    }

    /// Sets a key of any type from text: `classic`, `0.5`, `true` or a TOML list.
    #[func]
    fn set_text(&mut self, key: String, text: String) -> Error {
        self.edit(|config| Ok(config.set_text(&key, &text)?))
    }

    /// Gives a key back the preset's value.
    #[func]
    fn reset(&mut self, key: String) -> Error {
        self.edit(|config| Ok(config.reset(&key)?))
    }

    /// A key's value, in the form that `set_value` takes.
    #[func]
    fn get_value(&self, key: String) -> Variant {
        answer(|| Ok(values::to_variant(&self.config()?.get(&key)?)))
    }

    /// A key's value, in the form that `set_text` takes.
    #[func]
    fn get_text(&self, key: String) -> String {
        answer(|| Ok(self.config()?.get(&key)?.to_plain()))
    }

    /// Checks that it loaded, and the rules that span keys, as a world's creation does.
    #[func]
    fn validate(&self) -> Error {
        status(|| self.create_world(0).map(drop))
    }

    /// The message that `validate` would print, or an empty string.
    #[func]
    fn get_problem(&self) -> String {
        self.create_world(0).err().map(|failure| failure.message().into()).unwrap_or_default()
    }

    /// Lists the keys, or with a list's key, the keys of its rows. For rows within rows, `list` is the
    /// keys on the way: `outer[].inner`.
    ///
    /// - `key`, `help` (String): its name, and what it is for.
    /// - `type` (int): a `Variant.Type`.
    /// - `default_value` (Variant): in the form that `set_value` takes.
    /// - `minimum`, `maximum` (float): the range of a number.
    /// - `choices` (PackedStringArray): the names that it may be, if they are fixed.
    /// - `generators` (PackedStringArray): those that it affects.
    /// - `per_level` (bool): whether it may differ from level to level.
    #[func]
    fn read_parameters(#[opt(default = "")] list: GString) -> Records {
        answer(|| {
            let described = match list.to_string().as_str() {
                "" => Config::default().values(),
                path => Config::row_parameters(path)?,
            };
            Ok(described.into_iter().map(inspector::describe).collect())
        })
    }
}

impl EverdelveConfig {
    pub fn wrap(config: Config) -> Gd<Self> {
        Self::from_content(Ok(config), None)
    }

    /// Prints the error of a failed load.
    fn from_content(content: Content, source: Option<String>) -> Gd<Self> {
        if let Err(failed) = &content {
            failed.failure.clone().report();
        }
        Gd::from_init_fn(|base| Self { content, source, base })
    }

    /// The config, or the reason why it did not load.
    pub fn config(&self) -> Result<&Config> {
        self.content.as_ref().map_err(|failed| failed.failure.clone())
    }

    pub fn create_world(&self, seed: u64) -> Result<World> {
        Ok(World::new(self.config()?, seed)?)
    }

    fn text_to_add(&self) -> Result<String> {
        let config = self.config()?;
        Ok(self.source.clone().unwrap_or_else(|| config.to_toml()))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Config) -> Result<()>) -> Error {
        status(|| {
            let mut config = self.config()?.clone();
            change(&mut config)?;
            self.replace(Ok(config));
            Ok(())
        })
    }

    /// Takes new content, and tells the inspector and the nodes that use this config.
    fn replace(&mut self, content: Content) {
        let (same_keys, same_values) = match (&self.content, &content) {
            (Ok(old), Ok(new)) => (
                inspector::shown_keys(old) == inspector::shown_keys(new),
                old.to_resolved_toml() == new.to_resolved_toml(),
            ),
            (old, new) => (old.is_ok() == new.is_ok(), false),
        };
        (self.content, self.source) = (content, None);
        // A rebuilt inspector drops the slider that is being dragged, so only rebuild on need.
        if !same_keys {
            self.base_mut().notify_property_list_changed();
        }
        // A map answers this signal with a new world, so the same values must not send it.
        if !same_values {
            self.base_mut().emit_changed();
        }
    }

    /// Takes the text that a resource file, `duplicate` or the inspector gives.
    fn set_stored_text(&mut self, text: &str) {
        if !is_blank(text) {
            self.replace(parse(text));
            self.source = Some(text.into());
            status(|| self.config().map(drop));
        } else if self.content.is_ok() {
            self.replace(Ok(Config::default()));
        }
    }
}

#[godot_api]
impl IResource for EverdelveConfig {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let properties = match &self.content {
            Ok(config) => inspector::properties(config),
            Err(_) => inspector::failure_properties(),
        };
        // Godot cannot write a .toml file, so edits in the inspector would be lost.
        if is_toml(&self.base().get_path()) {
            properties.into_iter().map(inspector::read_only).collect()
        } else {
            properties
        }
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        match (property.to_string().as_str(), &self.content) {
            (inspector::TEXT, _) => Some(self.to_toml().to_variant()),
            (inspector::LOAD_ERROR, Err(failed)) => Some(failed.failure.message().to_variant()),
            (_, Err(_)) => None,
            (_, Ok(config)) => {
                Some(values::to_variant(&config.get(inspector::key_of(&property)?).ok()?))
            }
        }
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == inspector::TEXT {
            self.set_stored_text(&value.to_string());
        } else if property == inspector::LOAD_ERROR {
            let failure = Failure::new(Error::ERR_INVALID_DATA, &value.to_string());
            self.replace(Err(FailedLoad { text: String::new(), failure }));
        } else {
            let Some(key) = inspector::key_of(&property) else { return false };
            // As with any resource, a property at its default is not stored, and follows the preset.
            if self.on_property_get_revert(property).as_ref() == Some(&value) {
                self.reset(key.into());
            } else {
                self.set_value(key.into(), value);
            }
        }
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        inspector::preset_value(self.content.as_ref().ok()?, inspector::key_of(&property)?)
    }
}
