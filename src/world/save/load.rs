//! Reading a save. A valid checksum proves nothing, so all that other code relies on is checked.

use super::envelope::Sections;
use super::wire::Reader;
use super::{GAME, LEVEL, OBJECTS, PAGES, WORLD, checked_game_data};
use crate::Result;
use crate::config::Config;
use crate::generate::{Contents, Object};
use crate::grid::{MAX_COORDINATE, PAGE_SIZE, PagePos, Rect};
use crate::world::changes::{Changes, PageKey};
use crate::world::ledger::FIRST_ADDED_ID;
use crate::world::objects::checked_payload;
use crate::world::packed::{Extent, Packed};
use crate::world::{State, World};

/// The longest side of a bounded level.
const MAX_SIDE: i32 = 4096;
/// No corridor or door is wider than this.
const MAX_PASSAGE: i32 = 64;

impl World {
    /// The world that [`World::save`] gave `bytes` for. Its pages are unpacked as they are read.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let mut sections = Sections::open(bytes)?;
        let (world, generator_version) = sections.read(WORLD, read_world)?;
        world.change(|state| {
            let mut loader = Loader { state, pages: Vec::new() };
            while sections.is_next(LEVEL) {
                sections.read(LEVEL, |bytes| loader.read_level(bytes))?;
            }
            sections.read(OBJECTS, |bytes| loader.read_ledger(bytes))?;
            sections.read(PAGES, |bytes| loader.read_pages(bytes))?;
            state.changes = Changes::from_pages(loader.pages);
            if state.levels.made().next().is_some() {
                state.generator_version = generator_version;
            }
            state.game_data =
                sections.read(GAME, |bytes| checked_game_data(bytes.take(bytes.0.len())?))?;
            sections.finish()
        })?;
        Ok(world)
    }
}

fn read_world(bytes: &mut Reader) -> Result<(World, u32)> {
    let seed = u64::from_le_bytes(bytes.array()?);
    let generator_version: u32 = bytes.read()?;
    let text =
        str::from_utf8(bytes.counted()?).map_err(|_| error!(BadSave, "the config is not UTF-8"))?;
    // A release can add keys and choices, or relax a rule, without changing the format.
    let world = Config::from_resolved_toml(text).and_then(|config| World::new(&config, seed));
    let is_newer = |cause| {
        error!(
            NewerSave,
            "the save's config seems to be from a newer version of Everdelve: {cause}"
        )
    };
    Ok((world.map_err(is_newer)?, generator_version))
}

struct Loader<'a> {
    state: &'a mut State,
    /// In order.
    pages: Vec<(PageKey, Packed)>,
}

impl Loader<'_> {
    fn read_level(&mut self, bytes: &mut Reader) -> Result<()> {
        let (level, width, height): (i32, i32, i32) = (bytes.read()?, bytes.read()?, bytes.read()?);
        ensure!(
            [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)),
            BadSave,
            "level {level} is {width}x{height}"
        );
        let bounds = Rect::new(0, 0, width, height);
        let contents = Contents {
            rooms: bytes.read()?,
            doors: bytes.read()?,
            nodes: bytes.read()?,
            corridors: bytes.read()?,
            cells: bytes.read()?,
            objects: bytes.read()?,
            ..Contents::default()
        };
        self.check_contents(&contents, bounds)
            .map_err(|cause| cause.within(format_args!("level {level}")))?;
        self.state.levels.restore(level, bounds, contents)?;
        PagePos::covering(bounds)
            .try_for_each(|at| self.read_page(PageKey::new(level, at), Some(bounds), bytes))
    }

    fn check_contents(&self, contents: &Contents, bounds: Rect) -> Result<()> {
        let Contents { rooms, doors, nodes, corridors, cells, objects, .. } = contents;
        let is_sane = |area: Rect| {
            [area.x, area.y].iter().all(|start| (-MAX_SIDE..=MAX_SIDE).contains(start))
                && [area.width, area.height].iter().all(|side| (0..=2 * MAX_SIDE).contains(side))
        };
        let is_inside =
            |area: Rect| is_sane(area) && !area.is_empty() && bounds.intersection(area) == area;
        let is_room = |id: i64| rooms.binary_search_by_key(&id, |room| room.id).is_ok();
        let check = |holds: bool, records: &str| {
            ensure!(holds, BadSave, "its {records} make no sense");
            Ok(())
        };

        let ids = || rooms.iter().map(|room| room.id).chain(objects.iter().map(|object| object.id));
        check(
            [0].into_iter().chain(ids()).chain([FIRST_ADDED_ID]).is_sorted_by(|a, b| a < b),
            "ids",
        )?;
        // Limits on area keep the work of the room graph in proportion to the save.
        check(
            rooms.iter().all(|room| is_inside(room.bounds))
                && rooms.iter().map(|room| room.bounds.area() as u64).sum::<u64>()
                    <= bounds.area() as u64,
            "rooms",
        )?;
        check(
            doors.is_sorted_by_key(|door| door.room)
                && doors.iter().all(|door| {
                    is_room(door.room)
                        && is_inside(door.bounds)
                        && door.bounds.area() <= MAX_PASSAGE as usize
                }),
            "doors",
        )?;
        check(
            corridors
                .iter()
                .all(|&area| is_sane(area) && area.width.min(area.height) <= MAX_PASSAGE),
            "corridors",
        )?;
        check(
            (0..).zip(nodes).all(|(index, node)| {
                is_sane(node.bounds) && node.parent < Some(index) && node.room.is_none_or(is_room)
            }),
            "BSP nodes",
        )?;
        check(
            cells.iter().all(|cell| {
                is_sane(cell.bounds) && cell.doors < 16 && cell.room.is_none_or(is_room)
            }),
            "cells",
        )?;
        check(objects.iter().all(|object| object.room.is_none_or(is_room)), "objects")?;
        objects.iter().try_for_each(|object| self.check_object(object, Some(bounds)))
    }

    fn check_object(
        &self,
        &Object { id, kind, position, .. }: &Object,
        bounds: Option<Rect>,
    ) -> Result<()> {
        ensure!(
            self.state.object_kinds.binary_search(&kind).is_ok(),
            BadSave,
            "object {id} is of an unknown kind"
        );
        ensure!(
            position.checked().is_ok() && bounds.is_none_or(|bounds| bounds.contains(position)),
            BadSave,
            "object {id} stands outside its level"
        );
        Ok(())
    }

    fn read_ledger(&mut self, bytes: &mut Reader) -> Result<()> {
        let added: i64 = bytes.read()?;
        let next_id = FIRST_ADDED_ID
            .checked_add(added)
            .ok_or_else(|| error!(BadSave, "it counts {added} added objects"))?;
        self.state.ledger.added = added;
        let mut last = (0, 0);
        while !bytes.is_empty() {
            let (level, is_removed) = (bytes.read()?, bytes.read()?);
            let bounds = self.state.levels.saved_bounds(level)?;
            let (id, limit) = if is_removed {
                let id = bytes.read()?;
                self.state.ledger.remove(level, id);
                (id, FIRST_ADDED_ID)
            } else {
                let object = bytes.read()?;
                self.check_object(&object, bounds)?;
                self.state.ledger.alter(level, object, Some(checked_payload(bytes.counted()?)?));
                (object.id, next_id)
            };
            ensure!(
                last < (level, id) && (1..limit).contains(&id),
                BadSave,
                "the id {id} is out of place"
            );
            last = (level, id);
        }
        Ok(())
    }

    fn read_pages(&mut self, bytes: &mut Reader) -> Result<()> {
        while !bytes.is_empty() {
            let mut number = || bytes.array().map(i32::from_le_bytes);
            let (level, y, x) = (number()?, number()?, number()?);
            ensure!(
                self.state.levels.saved_bounds(level)?.is_none()
                    && x.unsigned_abs().max(y.unsigned_abs())
                        <= (MAX_COORDINATE / PAGE_SIZE) as u32,
                BadSave,
                "level {level} has no endless page ({x}, {y})"
            );
            self.read_page(PageKey { level, y, x }, None, bytes)?;
        }
        Ok(())
    }

    fn read_page(&mut self, key: PageKey, bounds: Option<Rect>, bytes: &mut Reader) -> Result<()> {
        ensure!(
            self.pages.last().is_none_or(|last| last.0 < key),
            BadSave,
            "its pages are out of order"
        );
        let extent = Extent::new(key.page().bounds(), bounds);
        self.pages.push((key, Packed::read(bytes, extent, &self.state.kinds)?));
        Ok(())
    }
}
