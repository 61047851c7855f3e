//! Reads a tileset from TOML. It walks the parsed tree, whose spans give each error its line.

use toml::Spanned;
use toml::de::DeValue;

use super::tileset::checked_text;
use super::{Rules, Side, Sides, Symmetry, Tileset};
use crate::toml_text::{self, on_line};
use crate::{Error, Result};

/// `colours` and `picture` are for tools that draw the result.
const KEYS: [&str; 4] = ["tiles", "pairs", "subsets", "colours"];
const TILE_KEYS: [&str; 6] = ["name", "symmetry", "weight", "sockets", "walkable", "picture"];

impl Rules {
    /// The rules of a TOML tileset, or of its named subset.
    pub fn from_toml(toml: &str, subset: Option<&str>) -> Result<Self> {
        Tileset::from_toml(toml)?.rules(subset)
    }
}

impl Tileset {
    /// Reads `[[tiles]]`, `pairs` and `[subsets]`, as docs/wfc.md describes them.
    pub fn from_toml(toml: &str) -> Result<Self> {
        let text = checked_text(toml)?;
        let table = toml_text::parse(text)?;
        let value = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let root = Item { text, value: &value };
        root.check_keys(&KEYS)?;
        let mut tileset = Self::default();
        for tile in root.get("tiles").map_or(Ok(vec![]), Item::list)? {
            tileset.read_toml_tile(tile)?;
        }
        for pair in root.get("pairs").map_or(Ok(vec![]), Item::list)? {
            let [tile, side, neighbour] = pair.list()?[..] else {
                return Err(pair.expected("a pair such as [\"road 1\", \"east\", \"bridge\"]"));
            };
            pair.here(tileset.allow(tile.string()?, side.side()?, neighbour.string()?))?;
        }
        for (name, tiles) in root.get("subsets").map_or(Ok(vec![]), Item::entries)? {
            tileset.add_subset(name);
            for tile in tiles.list()? {
                tile.here(tileset.add_to_subset(tile.string()?))?;
            }
        }
        Ok(tileset)
    }

    fn read_toml_tile(&mut self, tile: Item) -> Result<()> {
        tile.check_keys(&TILE_KEYS)?;
        let name =
            tile.get("name").ok_or_else(|| tile.expected("a `name` for this tile"))?.string()?;
        let symmetry = tile.get("symmetry").map_or(Ok(Symmetry::Fixed), |item| {
            item.here(Symmetry::of_tile(name, item.string()?))
        })?;
        let weight = tile.get("weight").map_or(Ok(1.0), Item::number)?;
        tile.here(self.add_tile(name, symmetry, weight))?;
        if let Some(item) = tile.get("sockets") {
            let sockets = item.list()?;
            if !matches!(sockets.len(), 4 | 6) {
                return Err(
                    item.expected("sockets for north, east, south, west and, in 3D, up and down")
                );
            }
            for (side, socket) in Side::ALL.into_iter().zip(sockets) {
                socket.here(self.set_socket(name, side, socket.string()?))?;
            }
        }
        self.set_walkable(name, tile.get("walkable").map_or(Ok(Sides::NONE), Item::sides)?)
    }
}

/// A value, with the text that it came from.
#[derive(Clone, Copy)]
struct Item<'a> {
    text: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    fn here<T>(self, result: Result<T>) -> Result<T> {
        result.map_err(|cause| on_line(self.text, self.value.span().start, cause))
    }

    fn expected(self, what: &str) -> Error {
        on_line(self.text, self.value.span().start, error!(Config, "expected {what}"))
    }

    fn get(self, key: &str) -> Option<Self> {
        Some(Self { value: self.value.get_ref().get(key)?, ..self })
    }

    fn entries(self) -> Result<Vec<(&'a str, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().map(|(key, value)| (&**key.get_ref(), Self { value, ..self })).collect())
    }

    fn check_keys(self, known: &[&str]) -> Result<()> {
        match self.entries()?.into_iter().find(|(key, _)| !known.contains(key)) {
            Some((key, item)) => {
                item.here(Err(error!(Config, "unknown key `{key}`: here go {}", known.join(", "))))
            }
            None => Ok(()),
        }
    }

    fn list(self) -> Result<Vec<Self>> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(array.iter().map(|value| Self { value, ..self }).collect())
    }

    fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    fn number(self) -> Result<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        };
        number.ok_or_else(|| self.expected("a number"))
    }

    fn side(self) -> Result<Side> {
        self.here(self.string()?.parse())
    }

    fn sides(self) -> Result<Sides> {
        match self.value.get_ref() {
            DeValue::Boolean(true) => Ok(Sides::AROUND),
            DeValue::Boolean(false) => Ok(Sides::NONE),
            DeValue::Array(_) => self.list()?.into_iter().map(Self::side).collect(),
            _ => Err(self.expected("true, false or a list of sides")),
        }
    }
}
