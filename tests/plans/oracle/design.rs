//! A config's rows, as its designer wrote them.

use everdelve::Config;
use everdelve::config::{Row, Value};

use super::Level;

/// One row of a list.
#[derive(Clone)]
pub struct Fields(pub Row);

impl Fields {
    pub fn get(&self, key: &str) -> &Value {
        &self.0.iter().find(|pair| pair.0 == key).unwrap_or_else(|| panic!("no `{key}`")).1
    }

    pub fn text(&self, key: &str) -> &str {
        let Value::Text(text) = self.get(key) else { panic!("`{key}` is no text") };
        text
    }

    pub fn int(&self, key: &str) -> i32 {
        self.get(key).as_int().unwrap() as i32
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).as_bool().unwrap()
    }

    pub fn names(&self, key: &str) -> &[String] {
        let Value::Names(names) = self.get(key) else { panic!("`{key}` has no names") };
        names
    }

    pub fn is_for(&self, level: i32) -> bool {
        (self.int("first")..=self.int("last")).contains(&level)
    }
}

pub fn rows(list: &Value) -> Vec<Fields> {
    let Value::List(rows) = list else { panic!("{list} is no list") };
    rows.iter().cloned().map(Fields).collect()
}

pub struct Plan {
    row: Fields,
    pub rooms: Vec<Fields>,
    pub links: Vec<Fields>,
}

impl Plan {
    /// Each key that the plan lays itself: its lock and its room.
    pub fn drawn_keys(&self) -> Vec<(&str, &str)> {
        let all = self.rooms.iter().flat_map(|room| {
            room.names("keys").iter().map(move |lock| (lock.as_str(), room.text("name")))
        });
        all.collect()
    }
}

pub struct Design {
    pub config: Config,
    plans: Vec<Plan>,
    pub(super) templates: Vec<Fields>,
    pub(super) locks: Vec<Fields>,
    /// Every text in the rows that may lay tiles within rooms, which includes the names of those kinds.
    pub(super) furnishings: Vec<String>,
}

impl Design {
    #[track_caller]
    pub fn new(toml: &str) -> Self {
        let config = Config::from_toml(toml).unwrap_or_else(|error| panic!("{error}\n{toml}"));
        let list = |key| config.get(key).map_or(Vec::new(), |list| rows(&list));
        let plan = |row: Fields| Plan {
            rooms: rows(row.get("rooms")),
            links: rows(row.get("links")),
            row,
        };
        let laying = ["features", "spawns"].into_iter().flat_map(list);
        Self {
            plans: list("plans").into_iter().map(plan).collect(),
            templates: list("templates"),
            locks: list("locks"),
            furnishings: laying.flat_map(|row| row.0).map(|pair| pair.1.to_plain()).collect(),
            config,
        }
    }

    pub(super) fn plan_of(&self, level: &Level) -> &Plan {
        let name = level.rooms[0].plan.as_deref();
        assert!(level.rooms.iter().all(|room| room.plan.as_deref() == name));
        let plan = self.plans.iter().find(|plan| Some(plan.row.text("name")) == name).unwrap();
        assert!(plan.row.is_for(level.number));
        plan
    }

    /// The templates that may stand on `level`.
    pub(super) fn templates_for(&self, level: i32) -> impl Iterator<Item = &Fields> {
        self.templates.iter().filter(move |own| own.is_for(level))
    }
}
