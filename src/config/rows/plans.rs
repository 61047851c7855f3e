//! Floor plans, as the config spells them.

use super::common::{LAST_LEVEL, LEVEL, NAME, WEIGHT};
use crate::config::schema::parameter::Allowed::{Bool, Choice, Int, Names};
use crate::config::schema::table::list_of;
use crate::config::scope::Scope;

/// The most rooms of a plan, with each chain at its `max`.
pub const MAX_PLAN_ROOMS: usize = 512;

choices! {
    /// How the two rooms of a link meet.
    Join {
        Any = "any",
        Door = "door",
        Corridor = "corridor",
    }
}

table! {
    /// A room of a plan, or a chain of like rooms.
    PlanRoomRow {
        /// What links call it. Each room of a plan has its own.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// Its role. `start` and `exit` hold the stairs.
        "role" role: String = "room".to_owned(), NAME, Scope::ALL;
        /// The fewest rooms in the chain. With 0, it is optional.
        "min" min: i32 = 1, Int(0, MAX_PLAN_ROOMS as i32), Scope::ALL;
        /// The most rooms in the chain. 0 is the same as `min`, and at least 1.
        "max" max: i32 = 0, Int(0, MAX_PLAN_ROOMS as i32), Scope::ALL;
        /// The templates that it may be. With none, it is one that serves its role, or else a generated shape.
        "templates" templates: Vec<String> = Vec::new(), Names, Scope::ALL;
        /// The locks whose keys lie in it. A chain has them in its last room.
        "keys" keys: Vec<String> = Vec::new(), Names, Scope::ALL;
    }
}

table! {
    /// A way between two rooms of a plan.
    PlanLinkRow {
        /// The room that it leaves. Of a chain, it leaves the last.
        "from" from: String = String::new(), NAME, Scope::ALL;
        /// The room that it enters. Of a chain, it enters the first.
        "to" to: String = String::new(), NAME, Scope::ALL;
        /// `door` is wall to wall. `any` prefers that, and has a corridor where that does not fit.
        "join" join: Join = Join::Any, Choice(Join::NAMES), Scope::ALL;
        /// The name of the lock on its door.
        "lock" lock: String = String::new(), NAME, Scope::ALL;
        /// Its door looks like wall until it is found.
        "secret" is_secret: bool = false, Bool, Scope::ALL;
        /// Its door is shut until it is opened from the `from` side.
        "shortcut" is_shortcut: bool = false, Bool, Scope::ALL;
    }
}

table! {
    /// One floor plan.
    PlanRow {
        /// What errors call it. Each plan has its own.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// Its rooms.
        "rooms" rooms: Vec<PlanRoomRow> = Vec::new(), list_of::<PlanRoomRow>(|| &[]).with_most_rows(MAX_PLAN_ROOMS), Scope::ALL;
        /// The ways between them. A level has these, and no others.
        "links" links: Vec<PlanLinkRow> = Vec::new(), list_of::<PlanLinkRow>(|| &[]).with_most_rows(3 * MAX_PLAN_ROOMS), Scope::ALL;
        /// How often a level draws it. With 0, none does.
        "weight" weight: f64 = 1.0, WEIGHT, Scope::ALL;
        /// The first level that may draw it.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that may draw it.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
    }
}

impl PlanRow {
    /// What the `plan` generator lays out if the config has no plan: a loop with two branches.
    pub(in crate::config) fn sample() -> Self {
        let room = |(name, role, min, max): (&str, &str, i32, i32)| PlanRoomRow {
            name: name.to_owned(),
            role: role.to_owned(),
            min,
            max,
            ..PlanRoomRow::default()
        };
        let link = |(from, to): (&str, &str)| PlanLinkRow {
            from: from.to_owned(),
            to: to.to_owned(),
            ..PlanLinkRow::default()
        };
        let rooms = [
            ("start", "start", 1, 1),
            ("loop", "room", 2, 4),
            ("hub", "room", 1, 1),
            ("side", "room", 0, 2),
            ("exit", "exit", 1, 1),
        ];
        let links = [
            ("start", "loop"),
            ("loop", "hub"),
            ("hub", "start"),
            ("hub", "side"),
            ("loop", "exit"),
        ];
        Self {
            name: "sample".to_owned(),
            rooms: rooms.map(room).into(),
            links: links.map(link).into(),
            ..Self::default()
        }
    }
}
