//! Roles: the rooms that a level must have, and where.

use super::common::{LAST_LEVEL, LEVEL, NAME};
use crate::config::schema::parameter::Allowed::{Bool, Choice, Int};
use crate::config::scope::Scope;

/// The most rooms that one row may ask for.
const MAX_COUNT: i32 = 4096;

choices! {
    /// Where a role's rooms lie on the way through a level.
    RolePlace {
        Anywhere = "anywhere",
        MainPath = "main_path",
        OffPath = "off_path",
        DeadEnds = "dead_ends",
        BeforeExit = "before_exit",
    }
}

impl RolePlace {
    /// Whether the way through the level must cross such a room.
    pub(crate) fn is_gate(self) -> bool {
        matches!(self, Self::MainPath | Self::BeforeExit)
    }
}

table! {
    /// One row of `roles`.
    RoleRow {
        /// The role. Its rooms are templates if any serve it, and else generated.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// The fewest on a level. Every seed has them.
        "min" min: i32 = 0, Int(0, MAX_COUNT), Scope::ALL;
        /// The most on a level. 0 is the same as `min`.
        "max" max: i32 = 0, Int(0, MAX_COUNT), Scope::ALL;
        /// Where its rooms lie. Every way to the exit crosses those that are `before_exit`.
        "place" place: RolePlace = RolePlace::Anywhere, Choice(RolePlace::NAMES), Scope::ALL;
        /// The name of a lock, which shuts each of its rooms on the start's side.
        "lock" lock: String = String::new(), NAME, Scope::ALL;
        /// Its rooms lie behind secret doors.
        "secret" is_secret: bool = false, Bool, Scope::ALL;
        /// The first level that the row applies to.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that the row applies to.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
    }
}
