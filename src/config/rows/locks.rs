//! What sets a lock apart from the usual one.

use super::common::{LAST_LEVEL, LEVEL, NAME};
use crate::config::schema::parameter::Allowed::Bool;
use crate::config::scope::Scope;

table! {
    /// One row of `locks`.
    LockRow {
        /// The lock, as links and roles name it.
        "name" name: String = String::new(), NAME, Scope::ALL;
        /// Any of its keys opens any of its doors, and is spent on it. A level has one key for each door.
        "consumed" is_consumed: bool = false, Bool, Scope::ALL;
        /// The tile kind of its doors, which is not walkable. It is `locked_door` if none is named.
        "tile" tile: String = String::new(), NAME, Scope::ALL;
        /// The object kind of its keys. It is `key` if none is named.
        "key" key: String = String::new(), NAME, Scope::ALL;
        /// The first level that the row applies to.
        "first" first: i32 = 0, LEVEL, Scope::ALL;
        /// The last level that the row applies to.
        "last" last: i32 = LAST_LEVEL, LEVEL, Scope::ALL;
    }
}
