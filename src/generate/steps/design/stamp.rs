//! Turning placed templates into tiles and objects.

use std::sync::Arc;

use crate::config::{Choice, Library};
use crate::generate::steps::populate::new_object;
use crate::generate::steps::{Draft, Miss, Site, Step};
use crate::grid::{Rect, Tile};
use crate::heap::Grow;
use crate::level::{Contents, Family, Object, Placement, Terrain};

/// Draws the template of each placement that has been recorded, with its doors and objects. It also
/// records which tiles are walkable, since the room graph cannot tell that from the other records.
#[derive(Debug)]
pub(crate) struct StampTemplates(pub Arc<Library>);

impl Step for StampTemplates {
    fn run(&self, draft: &mut Draft, site: &Site) -> Result<(), Miss> {
        let (Draft { terrain, contents, .. }, key) = (draft, site.key_for("templates"));
        let (mut random, mut chosen, origin) = (key.stream(), Vec::new(), site.bounds.origin());
        for index in 0..contents.placements.len() {
            let Placement { template, pose, .. } = contents.placements[index];
            let pose = pose.at(pose.bounds.origin() - origin);
            let template = &self.0.templates[template as usize];
            let is_corridor = template.is_corridor;
            for &(area, choice) in &template.fixed {
                match choice.tile {
                    // A room's own floor has been carved, and nothing else has been in its footprint.
                    Tile::ROOM if !is_corridor => {}
                    Tile::ROOM_WALL => terrain.built.fill(pose.rect(area)),
                    _ => lay(terrain, pose.rect(area), choice, is_corridor),
                }
            }
            for &(at, mark) in &template.varied {
                let choices = template.choices[mark].iter().map(|&choice| (choice, choice.weight));
                let choice = random.by_weight(choices).expect("an entry has a choice");
                lay(terrain, Rect::square(pose.point(at), 1), choice, is_corridor);
                let kind = choice.object.filter(|kind| !kind.is_stairs());
                chosen.checked_extend(
                    kind.map(|kind| {
                        (kind, pose.point(at), choice.facing.map(|side| pose.side(side)))
                    }),
                );
            }
            if !template.takes_deposits {
                template.footprint.iter().for_each(|&part| terrain.keep(pose.rect(part)));
            }

            let Contents { objects, sealed, .. } = contents;
            sealed
                .checked_extend(template.sealed.iter().map(|&part| pose.rect(part).moved(origin)));
            let spare_ids = site.ids().family_size.min(i32::MAX.into()) as usize - objects.len();
            for (kind, at, facing) in chosen.drain(..).take(spare_ids) {
                let object = new_object(kind, at, &terrain.open, key.with(objects.len() as u64));
                let id = site.ids().in_family(Family::TemplateObject, objects.len());
                objects.checked_push(Object {
                    id,
                    position: at + origin,
                    facing: facing.unwrap_or(object.facing),
                    ..object
                });
            }
        }
        // Last, since a door may be in a wall that two templates share.
        for (room, doors) in contents.rooms_with_doors() {
            let is_drawn = !contents.names.is_empty() || contents.placement_of(room.id).is_some();
            for door in doors.iter().filter(|_| is_drawn) {
                [&mut terrain.open, &mut terrain.paved, &mut terrain.built]
                    .into_iter()
                    .for_each(|grid| grid.fill(door.bounds.relative_to(origin)));
            }
        }
        contents.walkable = site.is_bounded().then(|| terrain.open.clone());
        Ok(())
    }
}

fn lay(
    terrain: &mut Terrain,
    area: Rect,
    Choice { tile, is_walkable, .. }: Choice,
    is_corridor: bool,
) {
    let is_paved = is_corridor && is_walkable;
    let is_built = tile != Tile::WALL && !is_paved;
    let Terrain { open, paved, built, .. } = terrain;
    for (grid, is_set) in [(open, is_walkable), (paved, is_paved), (built, is_built)] {
        if is_set { grid.fill(area) } else { grid.clear(area) }
    }
    let floor = if is_corridor { Tile::CORRIDOR } else { Tile::ROOM };
    if ![Tile::WALL, floor, Tile::ROOM_WALL].contains(&tile) {
        terrain.paint_bare(area, tile, is_walkable);
    }
}
