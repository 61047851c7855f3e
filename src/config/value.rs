//! Config values, and their TOML form in both directions.

use std::fmt;

use toml::de::{DeTable, DeValue};
use toml_writer::ToTomlValue;

use crate::sort::sort_by_number;
use crate::{Result, toml_text};

/// The most bytes of config text that one call accepts.
pub const MAX_CONFIG_BYTES: usize = 1 << 20;

/// Dotted keys with their values.
pub type Row = Vec<(String, Value)>;

/// The value of one key.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Free text, or the name of a choice.
    Text(String),
    /// The rows of a list.
    List(Vec<Row>),
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text);

impl Value {
    /// Reads one TOML value, such as `0.5` or `[{ first = 1 }]`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        check_size(text, MAX_CONFIG_BYTES)?;
        convert(
            DeValue::parse(text.trim())
                .map_err(|cause| error!(Config, "{}", cause.message()))?
                .get_ref(),
        )
    }

    /// The value, if it is true or false.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The value, if it is a whole number.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = *self { Some(value) } else { None }
    }

    /// The value, if it is any number.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(value) = *self {
            Some(value)
        } else {
            self.as_int().map(|whole| whole as f64)
        }
    }

    /// The value as a person types it: like its TOML form, but text has no quotes.
    pub fn to_plain(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            other => other.to_string(),
        }
    }
}

/// The value as TOML.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => f.write_str(&value.to_toml_value()),
            Self::Text(text) => f.write_str(&text.to_toml_value()),
            Self::List(rows) if rows.is_empty() => f.write_str("[]"),
            Self::List(rows) => {
                f.write_str("[\n")?;
                for row in rows {
                    let pairs: Vec<_> =
                        row.iter().map(|(key, value)| format!("{key} = {value}")).collect();
                    writeln!(f, "  {{ {} }},", pairs.join(", "))?;
                }
                f.write_str("]")
            }
        }
    }
}

/// One assignment of a TOML document.
pub(super) struct Assignment {
    pub key: String,
    pub value: Result<Value>,
    /// Where its key starts, in bytes.
    pub offset: usize,
}

/// The assignments of a document, in the order written.
pub(super) fn parse_document(text: &str) -> Result<Vec<Assignment>> {
    Ok(flatten(toml_text::parse(text)?.get_ref()))
}

pub(super) fn check_size(text: &str, limit: usize) -> Result<()> {
    ensure!(
        text.len() <= limit,
        Limit,
        "the config is {} bytes long, and the limit is {limit}",
        text.len()
    );
    Ok(())
}

fn flatten(table: &DeTable) -> Vec<Assignment> {
    fn visit(table: &DeTable, prefix: &str, found: &mut Vec<Assignment>) {
        for (name, value) in table {
            // No real key is this long, and a huge prefix must not be copied for each key below it.
            let mut key = format!("{prefix}{}", name.get_ref());
            key.truncate(key.floor_char_boundary(100));
            match value.get_ref() {
                DeValue::Table(inner) => visit(inner, &format!("{key}."), found),
                other => {
                    found.push(Assignment { key, value: convert(other), offset: name.span().start })
                }
            }
        }
    }
    let mut found = Vec::new();
    visit(table, "", &mut found);
    sort_by_number(&mut found, |assignment| assignment.offset as i64);
    found
}

fn convert(value: &DeValue) -> Result<Value> {
    let bad_number = |number: &str| error!(Config, "the number {number} is out of range");
    Ok(match value {
        DeValue::Boolean(value) => Value::Bool(*value),
        DeValue::Integer(number) => Value::Int(
            i64::from_str_radix(number.as_str(), number.radix())
                .map_err(|_| bad_number(number.as_str()))?,
        ),
        DeValue::Float(number) => {
            Value::Float(number.as_str().parse().map_err(|_| bad_number(number.as_str()))?)
        }
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Array(items) => Value::List(
            items.iter().map(|item| convert_row(item.get_ref())).collect::<Result<_>>()?,
        ),
        DeValue::Datetime(_) | DeValue::Table(_) => {
            return Err(error!(Config, "a {} is not allowed here", value.type_str()));
        }
    })
}

fn convert_row(item: &DeValue) -> Result<Row> {
    let DeValue::Table(table) = item else {
        return Err(error!(
            Config,
            "a list holds tables, such as [{{ key = 1 }}], not {} values",
            item.type_str()
        ));
    };
    let pair = |Assignment { key, value, .. }| match value {
        Ok(value) => Ok((key, value)),
        Err(cause) => Err(cause.within(format_args!("`{key}`"))),
    };
    flatten(table).into_iter().map(pair).collect()
}
