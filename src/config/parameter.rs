//! What is known about each key, and the check of a value against it.

use std::fmt;

use super::value::{Row, Value};
use crate::Result;

/// The most rows that a list may have.
pub const MAX_ROWS: usize = 256;

/// One key of the config, or of a list's rows.
#[derive(Debug)]
pub struct Parameter {
    /// The dotted key.
    pub key: &'static str,
    /// Its type and range.
    pub allowed: Allowed,
    /// The generators that it affects.
    pub scope: Scope,
    pub(super) help: &'static str,
}

/// The type and range of a parameter.
#[derive(Debug)]
pub enum Allowed {
    /// `true` or `false`.
    Bool,
    /// A whole number from the first to the second.
    Int(i32, i32),
    /// A power of two from the first to the second.
    PowerOfTwo(i32, i32),
    /// A number from the first to the second.
    Float(f64, f64),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Text of at most this many bytes.
    Text(usize),
    /// Rows with these keys.
    List {
        /// The keys of a row.
        fields: &'static [Parameter],
        /// A row with every default.
        defaults: fn() -> Row,
        /// Further keys that a row may set for some levels.
        level_keys: fn() -> &'static [Parameter],
    },
}

/// A set of generators, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(pub u32);

impl Scope {
    /// The generators' names, in the order of their bits.
    pub const NAMES: [&str; 8] =
        ["endless", "bsp", "rooms", "cave", "perlin", "walker", "wfc", "blank"];
    /// Every generator.
    pub const ALL: Self = Self(0xff);
    /// Every generator, and the same on all levels: an override cannot set it.
    pub const WORLD: Self = Self(Self::ALL.0 | Self::FIXED);
    const FIXED: u32 = 1 << 31;

    /// The generators named in `names`, which are separated by spaces.
    pub const fn of(names: &str) -> Self {
        let (mut bits, mut rest) = (0, names.as_bytes());
        while !rest.is_empty() {
            // An unknown name runs off the list, which fails the build.
            let mut index = 0;
            while !starts_with(rest, Self::NAMES[index].as_bytes()) {
                index += 1;
            }
            bits |= 1 << index;
            rest = rest.split_at(Self::NAMES[index].len()).1.trim_ascii_start();
        }
        Self(bits)
    }

    /// The same generators, for a key that an override cannot set.
    pub const fn fixed(self) -> Self {
        Self(self.0 | Self::FIXED)
    }

    /// Whether an override may set the key for some levels.
    pub const fn is_per_level(self) -> bool {
        self.0 & Self::FIXED == 0
    }

    /// The names of the generators.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..)
            .zip(Self::NAMES)
            .filter_map(move |(bit, name)| (self.0 >> bit & 1 == 1).then_some(name))
    }
}

const fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    match (text, prefix) {
        (_, []) => true,
        ([a, text @ ..], [b, prefix @ ..]) if *a == *b => starts_with(text, prefix),
        _ => false,
    }
}

impl Parameter {
    /// One line on what it does.
    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// The keys of a list's rows, each with its default.
    pub fn fields(&self) -> Option<Vec<(&'static Self, Value)>> {
        let Allowed::List { fields, defaults, .. } = self.allowed else { return None };
        Some(fields.iter().zip(defaults()).map(|(field, (_, value))| (field, value)).collect())
    }

    /// The parameter for `key`, or an error that suggests the nearest one.
    pub(super) fn find(
        among: impl Iterator<Item = &'static Self> + Clone,
        key: &str,
    ) -> Result<&'static Self> {
        if let Some(parameter) = among.clone().find(|parameter| parameter.key == key) {
            return Ok(parameter);
        }
        let key = &key[..key.floor_char_boundary(100)];
        // Leaving out the section, as in `fill` for `cave.fill`, counts as one slip.
        let slips = |known: &&str| {
            let last = known.rsplit('.').next().unwrap_or(known);
            strsim::osa_distance(key, known).min(1 + strsim::osa_distance(key, last))
        };
        let nearest = among.map(|parameter| parameter.key).min_by_key(slips).unwrap_or_default();
        Err(error!(Config, "unknown key `{key}`; did you mean `{nearest}`?"))
    }

    /// `value` in this parameter's own type, or an error that gives key, value and range.
    pub(super) fn check(&self, value: Value) -> Result<Value> {
        let value = match (&self.allowed, value) {
            (Allowed::Float(..), Value::Int(whole)) => Value::Float(whole as f64),
            // Adding zero turns -0.0 into 0.0, so that equal configs give equal text.
            (Allowed::Float(..), Value::Float(number)) => Value::Float(number + 0.0),
            (Allowed::Int(..) | Allowed::PowerOfTwo(..), Value::Float(number))
                if number.fract() == 0.0 && number.abs() < 1e15 =>
            {
                Value::Int(number as i64)
            }
            // One file, checked out on two systems, must give one fingerprint.
            (Allowed::Text(_), Value::Text(text)) if text.contains('\r') => {
                Value::Text(text.replace("\r\n", "\n").replace('\r', "\n"))
            }
            (Allowed::List { fields, level_keys, .. }, Value::List(rows)) => {
                return self.check_rows(rows, fields, level_keys());
            }
            (_, value) => value,
        };
        let within =
            |whole: i64, low: i32, high: i32| (i64::from(low)..=i64::from(high)).contains(&whole);
        let fits = match (&self.allowed, &value) {
            (Allowed::Bool, Value::Bool(_)) => true,
            (&Allowed::Int(low, high), &Value::Int(whole)) => within(whole, low, high),
            (&Allowed::PowerOfTwo(low, high), &Value::Int(whole)) => {
                within(whole, low, high) && whole.count_ones() == 1
            }
            (&Allowed::Float(low, high), Value::Float(number)) => (low..=high).contains(number),
            (Allowed::Choice(names), Value::Text(text)) => names.contains(&text.as_str()),
            (&Allowed::Text(most), Value::Text(text)) => text.len() <= most && !text.contains('\0'),
            _ => false,
        };
        if fits { Ok(value) } else { Err(self.refusal(&value.to_string())) }
    }

    /// The error for a value that this parameter does not allow.
    pub(super) fn refusal(&self, shown: &str) -> crate::Error {
        let start = &shown[..shown.floor_char_boundary(60)];
        let cut = if start.len() < shown.len() { "..." } else { "" };
        error!(Config, "`{}` is {start}{cut}, but must be {}", self.key, self.allowed)
    }

    fn check_rows(
        &self,
        rows: Vec<Row>,
        fields: &'static [Self],
        level_keys: &'static [Self],
    ) -> Result<Value> {
        ensure!(
            rows.len() <= MAX_ROWS,
            Limit,
            "`{}` has {} rows, and the limit is {MAX_ROWS}",
            self.key,
            rows.len()
        );
        let check_pair = |(key, value): (String, Value)| {
            let field = Self::find(fields.iter().chain(level_keys), &key)?;
            ensure!(
                field.scope.is_per_level() || fields.iter().any(|own| own.key == key),
                Config,
                "`{key}` is the same on all levels: set it above the list"
            );
            Ok((key, field.check(value)?))
        };
        let check_row = |(number, row): (usize, Row)| {
            // In one order, so that rows which mean the same are written the same.
            let mut sorted = Row::new();
            let insert = |pair: (String, Value)| {
                let (key, value) = check_pair(pair)?;
                let Err(place) = sorted.binary_search_by(|(other, _)| other.cmp(&key)) else {
                    return Err(error!(Config, "`{key}` is set twice"));
                };
                sorted.insert(place, (key, value));
                Ok(())
            };
            row.into_iter()
                .try_for_each(insert)
                .map(|()| sorted)
                .map_err(|cause| cause.within(format_args!("`{}` row {number}", self.key)))
        };
        (1..).zip(rows).map(check_row).collect::<Result<_>>().map(Value::List)
    }
}

impl Allowed {
    /// The values to pick from, as text, if they are few.
    pub fn choices(&self) -> Vec<String> {
        match *self {
            Self::Choice(names) => names.iter().map(ToString::to_string).collect(),
            Self::PowerOfTwo(low, high) => {
                (low.ilog2()..=high.ilog2()).map(|bit| (1 << bit).to_string()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool => write!(f, "true or false"),
            Self::Int(low, high) => write!(f, "a whole number from {low} to {high}"),
            Self::Float(low, high) => write!(f, "a number from {low} to {high}"),
            Self::PowerOfTwo(..) | Self::Choice(_) => {
                write!(f, "one of {}", self.choices().join(", "))
            }
            Self::Text(most) => write!(f, "text of at most {most} bytes"),
            Self::List { .. } => write!(f, "a list of tables"),
        }
    }
}
