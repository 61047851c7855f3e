//! The outline of a landmark, and the doors that lead in from outside it.
//!
//! Those are all in the room that it starts in, so its locks are as safe as they are on a bounded level.

use crate::config::Library;
use crate::generate::endless::pieces::{door_width, gaps_in};
use crate::generate::steps::connect::open_corner_gaps;
use crate::generate::steps::{Draft, Miss, edge_strip};
use crate::grid::morphology::dilate;
use crate::grid::{BitGrid, Direction, Flood, Patch, Point, Rect};
use crate::heap::{self, Grow};
use crate::level::{Door, Terrain};
use crate::random::Key;
use crate::sort::sort_by_number;

/// The open ground before a gate that is worth having.
const FORECOURT: i32 = 6;

/// What a landmark covers.
pub(super) struct Outline {
    /// Its tiles and all that they enclose, in a grid that is larger than its terrain by a margin on each side.
    pub solid: BitGrid,
    pub margin: i32,
    /// The tile of its terrain's grid that lies before its first gate.
    pub gate: Point,
}

/// A place that a gate could take, and the bit of its socket if it is one.
#[derive(Clone, Copy)]
struct Candidate {
    door: Door,
    socket: u64,
}

/// Walls a finished draft in, and opens its gates: in a plan one, and in a lone template each socket.
pub(super) fn open_gates(
    draft: &mut Draft,
    library: &Library,
    (width, margin): (i32, i32),
    key: Key,
) -> Result<Outline, Miss> {
    let (solid, offset) = (enclose(draft, library, margin), Point::new(margin, margin));
    let Draft { terrain, contents, .. } = draft;
    let start = contents.stairs.entrance.and_then(|at| contents.room_index_at(at)).unwrap_or(0);
    let (room, mut drawn, mut others) = (contents.rooms[start], Vec::new(), Vec::new());
    let add = |list: &mut Vec<Candidate>, wall: Rect, side: Direction, width: i32, socket: u64| {
        let doors = gaps_in(wall, side, width).map(|bounds| Door { room: room.id, bounds, side });
        list.checked_extend(doors.map(|door| Candidate { door, socket }));
    };
    if let Some(placement) = contents.placement_of(room.id) {
        let (template, pose) = (&library.templates[placement.template as usize], placement.pose);
        for own in &template.openings {
            add(
                &mut drawn,
                pose.rect(own.wall),
                pose.side(own.side),
                door_width(own, width),
                own.socket,
            );
        }
    }
    let is_outside = |area: Rect| !solid.any_in(area.moved(offset));
    let is_usable = |Candidate { door: Door { bounds, side, .. }, .. }: &Candidate| {
        let (along, inside) = (side.turned(1).offset(), bounds.relative_to(side.offset()));
        is_outside(bounds.moved(side.offset()))
            && !terrain.open.any_in(bounds.moved(along).hull(bounds.relative_to(along)))
            && terrain.open.any_in(inside)
            && contents.objects.iter().all(|own| !bounds.contains(own.position))
            && contents.sealed.iter().all(|part| !part.overlaps(inside))
    };
    drawn.retain(is_usable);
    if drawn.is_empty() {
        // A room whose sockets are all taken, or that has none, is broken into.
        for (part, side) in
            contents.shape(&room).parts().flat_map(|part| Direction::ALL.map(|side| (part, side)))
        {
            let run = part.transposed_if(side.is_horizontal());
            add(&mut others, edge_strip(part.grown(1), side, run.x, run.width), side, width, 0);
        }
        others.retain(|own| {
            is_usable(own)
                && terrain.open.all_in(own.door.bounds.relative_to(own.door.side.offset()))
        });
    }
    let rank = |Candidate { door: Door { bounds, side, .. }, .. }: &Candidate| {
        let ahead = std::iter::successors(Some(bounds.moved(side.offset())), |own| {
            Some(own.moved(side.offset()))
        });
        let forecourt = ahead
            .skip(1)
            .take(FORECOURT as usize)
            .take_while(|own| is_outside(own.grown(1)))
            .count();
        let [gap, middle] = [bounds.centre(), room.centre()]
            .map(|at| if side.is_horizontal() { at.y } else { at.x });
        let luck = key.named("gate").at(bounds.x, bounds.y).bits();
        (bounds.area().min(width as usize), forecourt, -(gap - middle).abs() / 2, luck)
    };
    let best = *drawn.iter().chain(&others).max_by_key(|own| rank(own)).ok_or_else(|| {
        error!(Config, "the room that it starts in has no outer wall that a gate fits: give that room fewer links, or a straight wall")
    })?;
    let is_lone = contents.stairs.entrance.is_none();
    let further =
        drawn.iter().filter(|own| is_lone && own.socket != 0 && own.socket != best.socket);
    for Candidate { door, socket } in heap::collect([best].into_iter().chain(further.copied())) {
        let Terrain { open, paved, built, .. } = terrain;
        [open, paved, built].into_iter().for_each(|grid| grid.fill(door.bounds));
        contents.doors.checked_push(door);
        contents
            .placements
            .iter_mut()
            .filter(|own| own.room == room.id)
            .for_each(|own| own.used_sockets |= socket);
    }
    sort_by_number(&mut contents.doors, |door| door.room << 2 | door.side as i64);
    Ok(Outline { solid, margin, gate: best.door.bounds.centre().step(best.door.side) })
}

/// Builds a wall along the corridors, and returns the outline's tiles.
fn enclose(
    Draft { terrain, contents, scratch, .. }: &mut Draft,
    library: &Library,
    margin: i32,
) -> BitGrid {
    let (walled, offset) = (&mut scratch.grids[0], Point::new(margin, margin));
    walled.copy_from(&terrain.open);
    dilate(&terrain.open, walled);
    walled.combine(&terrain.open, |near, open| near & !open);
    let Rect { width, height, .. } = terrain.bounds().grown(margin);
    let mut solid = BitGrid::new(width, height);
    for own in &contents.placements {
        for part in library.templates[own.template as usize]
            .footprint
            .iter()
            .map(|&part| own.pose.rect(part))
        {
            solid.fill(part.moved(offset));
            walled.clear(part);
        }
    }
    terrain.built.combine(walled, |built, walls| built | walls);
    [&terrain.built, &terrain.open].into_iter().for_each(|own| solid.stamp_grid(offset, own));
    open_corner_gaps(&mut solid, &BitGrid::default());
    let mut holes = solid.clone();
    holes.invert();
    Flood::default().take(&mut holes, [Patch::of(&solid, Point::default())]);
    solid.combine(&holes, |solid, holes| solid | holes);
    solid
}
