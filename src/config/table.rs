//! The macros that turn one definition into a struct, its TOML schema, its setters and its
//! parameter list.

use super::parameter::{Allowed, Parameter};
use super::value::{Row, Value};

/// A type that a checked [`Value`] can be stored in.
pub(super) trait Field {
    /// Stores a value that its parameter has accepted.
    fn store(&mut self, value: &Value);
    fn value(&self) -> Value;
}

macro_rules! plain_field {
    ($($type:ty: $pattern:pat => $stored:expr),*) => {$(
        impl Field for $type {
            fn store(&mut self, value: &Value) {
                if let $pattern = value {
                    *self = $stored;
                }
            }

            fn value(&self) -> Value {
                self.clone().into()
            }
        }
    )*};
}
plain_field!(
    bool: Value::Bool(value) => *value,
    i32: Value::Int(value) => *value as i32,
    f64: Value::Float(value) => *value,
    String: Value::Text(value) => value.clone()
);

/// A struct of keys: the config itself, or a row of one of its lists.
pub(super) trait Table: Default {
    const PARAMETERS: &[Parameter];

    /// Stores a value that the key's parameter has accepted.
    fn store(&mut self, key: &str, value: &Value);

    /// Every key with its value, in the order of the parameters.
    fn row(&self) -> Row;

    /// Stores each value of a checked row.
    fn apply(&mut self, row: &Row) {
        row.iter().for_each(|(key, value)| self.store(key, value));
    }
}

impl<T: Table> Field for Vec<T> {
    fn store(&mut self, value: &Value) {
        if let Value::List(rows) = value {
            self.clear();
            self.resize_with(rows.len(), T::default);
            self.iter_mut().zip(rows).for_each(|(item, row)| item.apply(row));
        }
    }

    fn value(&self) -> Value {
        Value::List(self.iter().map(T::row).collect())
    }
}

/// The type of a key that holds a `Vec<T>`.
pub(super) const fn list_of<T: Table>(level_keys: fn() -> &'static [Parameter]) -> Allowed {
    Allowed::List { fields: T::PARAMETERS, defaults: || T::default().row(), level_keys }
}

/// Defines a [`Table`]. Each entry reads `"key" field: Type = default, allowed, scope;` and its
/// one-line doc comment is its help.
macro_rules! table {
    ($(#[$meta:meta])* $name:ident {$(
        #[doc = $help:literal]
        $key:literal $field:ident: $type:ty = $default:expr, $allowed:expr, $scope:expr;
    )*}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {$(
            #[doc = $help]
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::config::table::Table for $name {
            const PARAMETERS: &[$crate::config::Parameter] = &[$(
                $crate::config::Parameter { key: $key, allowed: $allowed, scope: $scope, help: $help }
            ),*];

            fn store(&mut self, key: &str, value: &$crate::config::Value) {
                match key {
                    $($key => $crate::config::table::Field::store(&mut self.$field, value),)*
                    _ => {}
                }
            }

            fn row(&self) -> $crate::config::Row {
                let fields: &[&dyn $crate::config::table::Field] = &[$(&self.$field),*];
                let keys = Self::PARAMETERS.iter().map(|parameter| parameter.key.to_owned());
                keys.zip(fields.iter().map(|field| field.value())).collect()
            }
        }
    };
}

/// Defines an enum that a key holds by name. `Type::CHOICE` is its [`Allowed`].
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            const NAMES: &[&str] = &[$($text),*];
            pub(crate) const CHOICE: $crate::config::Allowed = $crate::config::Allowed::Choice(Self::NAMES);

            pub(crate) fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl $crate::config::table::Field for $name {
            fn store(&mut self, value: &$crate::config::Value) {
                match value.to_plain().as_str() {
                    $($text => *self = Self::$variant,)*
                    _ => {}
                }
            }

            fn value(&self) -> $crate::config::Value {
                self.name().into()
            }
        }
    };
}
