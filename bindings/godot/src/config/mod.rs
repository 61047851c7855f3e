//! The config resource.

mod inspector;
mod values;

use everdelve::{Config, World};
use godot::{global::Error, prelude::*, register::info::PropertyInfo};

use crate::failure::{Failure, answer, status};
use crate::record::Records;

/// A preset, and the keys that override it.
///
/// Each key is also a property, with a slash for its dot: `cave/fill`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct EverdelveConfig {
    pub config: Config,
    base: Base<Resource>,
}

#[godot_api]
impl EverdelveConfig {
    /// Reads a config from TOML. Gives null if the text is not a valid config.
    #[func]
    fn from_toml(toml: String) -> Option<Gd<Self>> {
        answer(|| Ok(Some(Self::wrap(Config::from_toml(&toml)?))))
    }

    /// The keys that were set, as TOML.
    #[func]
    fn to_toml(&self) -> String {
        self.config.to_toml()
    }

    /// Sets a key to a bool, a number, a string, or for a list an array of dictionaries. Keys may
    /// be set in any order. Rules that span keys wait for `validate` or for a world's creation.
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
        answer(|| Ok(values::to_variant(&self.config.get(&key)?)))
    }

    /// A key's value, in the form that `set_text` takes.
    #[func]
    fn get_text(&self, key: String) -> String {
        answer(|| Ok(self.config.get(&key)?.to_plain()))
    }

    /// Checks the rules that span keys, as a world's creation does.
    #[func]
    fn validate(&self) -> Error {
        status(|| Ok(World::new(&self.config, 0).map(drop)?))
    }

    /// The message that `validate` would print, or an empty string.
    #[func]
    fn get_problem(&self) -> String {
        World::new(&self.config, 0).err().map(|error| error.to_string()).unwrap_or_default()
    }

    /// Lists the keys, or with a list's key, the keys of its rows: `key`, `type` (a `Variant.Type`),
    /// `default_value`, `minimum`, `maximum`, `choices`, `generators`, `per_level` and `help`.
    #[func]
    fn read_parameters(#[opt(default = "")] list: GString) -> Records {
        answer(|| {
            let described = match list.to_string().as_str() {
                "" => Config::default().values(),
                key => Config::parameter(key)?
                    .fields()
                    .ok_or_else(|| Failure::argument(format!("`{key}` is not a list")))?,
            };
            Ok(described.into_iter().map(inspector::describe).collect())
        })
    }
}

impl EverdelveConfig {
    pub fn wrap(config: Config) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { config, base })
    }

    /// Makes a change, and tells the inspector and the nodes that use this config.
    fn edit(&mut self, change: impl FnOnce(&mut Config) -> Result<(), Failure>) -> Error {
        status(|| {
            let shown = inspector::shown_keys(&self.config);
            let before = self.config.to_resolved_toml();
            change(&mut self.config)?;
            // A rebuilt inspector drops the slider that is being dragged, so only rebuild on need.
            if shown != inspector::shown_keys(&self.config) {
                self.base_mut().notify_property_list_changed();
            }
            // A map answers this signal with a new world, so the same values must not send it.
            if before != self.config.to_resolved_toml() {
                self.base_mut().emit_changed();
            }
            Ok(())
        })
    }
}

#[godot_api]
impl IResource for EverdelveConfig {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        inspector::properties(&self.config)
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        if property == inspector::STORED {
            return Some(self.to_toml().to_variant());
        }
        Some(values::to_variant(&self.config.get(inspector::key_of(&property)?).ok()?))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == inspector::STORED {
            self.edit(|config| {
                *config = Config::from_toml(&value.to_string())?;
                Ok(())
            });
            return true;
        }
        let Some(key) = inspector::key_of(&property) else { return false };
        // As with any resource, a property at its default is not stored, and follows the preset.
        if inspector::preset_value(&self.config, key).as_ref() == Some(&value) {
            self.reset(key.into());
        } else {
            self.set_value(key.into(), value);
        }
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        inspector::preset_value(&self.config, inspector::key_of(&property)?)
    }
}
