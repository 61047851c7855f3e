//! Config values as variants. A list is an array with a dictionary for each row.

use everdelve::config::{Row, Value};
use godot::prelude::*;

use crate::failure::{Failure, Result};
use crate::record::Records;

pub fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Bool(value) => value.to_variant(),
        Value::Int(value) => value.to_variant(),
        Value::Float(value) => value.to_variant(),
        Value::Text(value) => value.to_variant(),
        Value::List(rows) => rows.iter().map(to_dictionary).collect::<Records>().to_variant(),
    }
}

fn to_dictionary(row: &Row) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in row {
        dictionary.set(key.as_str(), &to_variant(value));
    }
    dictionary
}

pub fn from_variant(key: &str, value: &Variant) -> Result<Value> {
    let Ok(rows) = value.try_to::<AnyArray>() else { return scalar(key, value) };
    let row = |row: Variant| -> Result<Row> {
        let row = row
            .try_to::<AnyDictionary>()
            .map_err(|_| Failure::argument(format!("each row of `{key}` must be a dictionary")))?;
        let pair = |(key, value): (Variant, Variant)| {
            let key = key.to_string();
            scalar(&key, &value).map(|value| (key, value))
        };
        row.iter_shared().map(pair).collect()
    };
    rows.iter_shared().map(row).collect::<Result<_>>().map(Value::List)
}

fn scalar(key: &str, value: &Variant) -> Result<Value> {
    Ok(match value.get_type() {
        VariantType::BOOL => Value::Bool(value.to()),
        VariantType::INT => Value::Int(value.to()),
        VariantType::FLOAT => Value::Float(value.to()),
        VariantType::STRING | VariantType::STRING_NAME => Value::Text(value.to_string()),
        other => {
            let name = other.godot_type_name();
            return Err(Failure::argument(format!("`{key}` cannot hold a value of type {name}")));
        }
    })
}
