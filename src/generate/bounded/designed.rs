//! Step lists that wrap a generator's own step with roles, templates and room shapes.

use crate::Result;
use crate::config::Params;
use crate::generate::steps::connect::Enclose;
use crate::generate::steps::design::{Brief, Design, Finish, StampTemplates};
use crate::generate::steps::populate::FarStairs;
use crate::generate::steps::rooms::{Carve, Record, RequireRooms};
use crate::generate::steps::{Step, Steps};

/// For a generator whose step `rooms` places plain rooms, and digs no corridor.
pub(super) fn among_rooms(
    rooms: impl Step + 'static,
    require: RequireRooms,
    brief: &Brief,
    params: &Params,
) -> Result<Steps> {
    Ok(vec![
        Box::new(rooms),
        Box::new(Design::among_rooms(brief, params)?),
        Box::new(require),
        Box::new(Carve::new(params)),
        Box::new(Record::new(params)),
        Box::new(StampTemplates(brief.library.clone())),
        Box::new(Finish { is_cave: false }),
        Box::new(FarStairs::new(params)?),
    ])
}

/// For a generator whose step `cave` draws a mask of floor. Without a brief, it is only enclosed.
pub(super) fn cave(
    cave: impl Step + 'static,
    enclose: Enclose,
    brief: Option<&Brief>,
    params: &Params,
) -> Result<Steps> {
    let Some(brief) = brief else {
        return Ok(vec![Box::new(cave), Box::new(enclose), Box::new(FarStairs::new(params)?)]);
    };
    Ok(vec![
        Box::new(cave),
        Box::new(Design::in_cave(brief, params)?),
        Box::new(Carve::new(params)),
        Box::new(Record::new(params)),
        Box::new(StampTemplates(brief.library.clone())),
        Box::new(enclose),
        Box::new(Finish { is_cave: true }),
        Box::new(FarStairs::new(params)?),
    ])
}
