//! Sight. One rule serves fields of view and single lines, and it is the same from both ends.
//!
//! Two tiles see each other when the line between their centres is clear: in each row or column
//! that it crosses between them, it passes through or touches a transparent tile. So that walls
//! show without gaps, an opaque tile and a transparent one also see each other when that line is
//! clear from a transparent neighbour of the opaque tile, on a side that faces the other.
//!
//! A *gap* is where two opaque tiles meet at a corner between two transparent ones. Where gaps are
//! closed, a line is not clear if it goes from one of those transparent tiles to the other.

mod line;
mod query;
mod shadowcast;
mod view;

pub(crate) use line::{is_in_view, line_of_sight};
pub use query::{Cone, MAX_SIGHT, SightQuery, field_of_view_area};
pub(crate) use view::FieldOfView;
