//! Changing tiles. An edit is checked whole before any tile changes.

use super::cache::PageMut;
use super::streaming::Change;
use super::{State, View, World};
use crate::grid::{PAGE_SIZE, PagePos, Point, Rect, Tile, TileKinds, Tiles};
use crate::sync::unlocked;
use crate::{Result, geometry};

impl World {
    /// Changes one tile.
    #[inline]
    pub fn set_tile(&self, level: i32, at: Point, kind: Tile) -> Result<()> {
        let area = Rect::square(at.checked()?, 1);
        self.change(|state| {
            check_kind(&state.kinds, kind)?;
            state.check_holds(level, area)?;
            let own = PagePos::containing(at);
            let PageMut { page, data, is_edited } = match state.cache.page_mut(level, own) {
                Some(cached) => cached,
                None => {
                    View::new(self, state, level)?.page(own);
                    state.cache.page_mut(level, own).expect("the page was just read")
                }
            };
            let before = page.get(at);
            if before == kind {
                return Ok(());
            }
            page.set(at, kind, &state.kinds);
            if let Some(data) = data {
                data.tile_changed(at);
            }
            if !std::mem::replace(is_edited, true) {
                state.changes.note_edit(level, at, before);
            }
            let may_touch_door = unlocked(&mut state.streams).is_watched()
                && geometry::may_touch_door(page, &state.kinds, at);
            let moves_walls =
                state.kinds.traits(before).walkable != state.kinds.traits(kind).walkable;
            state.announce_edit(level, area, moves_walls);
            if may_touch_door { state.announce_doors(self, level, area) } else { Ok(()) }
        })
    }

    /// Gives every tile of `area` one kind.
    pub fn fill_tiles(&self, level: i32, area: Rect, kind: Tile) -> Result<()> {
        let row = [kind.0; PAGE_SIZE as usize];
        self.edit_area(level, area.checked()?, &[kind.0], &|_| &row)
    }

    /// Replaces the kinds in `area` by `tiles`, which holds exactly that many, row by row.
    pub fn write_tiles(&self, level: i32, area: Rect, tiles: &[u8]) -> Result<()> {
        let (given, needed) = (tiles.len(), area.checked()?.area());
        ensure!(
            given == needed,
            Argument,
            "{given} tiles were given, but the area {area} has {needed}"
        );
        self.edit_area(level, area, tiles, &|at| &tiles[area.index_of(at)..])
    }

    /// `row_from` gives the new kinds from a tile rightwards. They all occur in `kinds`.
    fn edit_area<'a>(
        &self,
        level: i32,
        area: Rect,
        kinds: &[u8],
        row_from: &dyn Fn(Point) -> &'a [u8],
    ) -> Result<()> {
        let (least, most) = kinds
            .iter()
            .fold((u8::MAX, 0), |(least, most), &kind| (least.min(kind), most.max(kind)));
        self.change(|state| {
            // If every kind from the least to the greatest is allowed, no tile needs a look.
            let check = |kind| check_kind(&state.kinds, Tile(kind));
            if least == Tile::VOID.0
                || !(least..=most).all(|kind| state.kinds.is_declared(Tile(kind)))
            {
                kinds.iter().copied().try_for_each(check)?;
            }
            state.check_holds(level, area)?;
            View::new(self, state, level)?;
            // Each part lies in one page and in one chunk.
            let side = self.chunk_size.min(PAGE_SIZE);
            for square in area.chunks(side) {
                let part = area.intersection(Rect::square(square.origin(side), side));
                View::new(self, state, level)?.page(PagePos::containing(part.origin()));
                if let Some(changed) = state.edit_part(level, part, row_from) {
                    state.announce_doors(self, level, changed)?;
                }
                state.tidy(self);
            }
            Ok(())
        })
    }
}

impl State {
    /// Edits part of one cached page, and returns the box round the tiles that changed.
    fn edit_part<'a>(
        &mut self,
        level: i32,
        part: Rect,
        row_from: &dyn Fn(Point) -> &'a [u8],
    ) -> Option<Rect> {
        let cached = self.cache.page_mut(level, PagePos::containing(part.origin()));
        let PageMut { page, data, is_edited } = cached.expect("the page was just read");
        let (walkable, mut columns, mut rows) = (*page.walkable(), 0, 0);
        for start in (part.y..part.bottom()).map(|y| Point::new(part.x, y)) {
            let before = page.rows()[(start.y & 63) as usize];
            let changed = page.set_run(start, &row_from(start)[..part.width as usize], &self.kinds);
            if changed != 0 && !std::mem::replace(is_edited, true) {
                let x = changed.trailing_zeros();
                let at = Point::new(part.x & !63 | x as i32, start.y);
                self.changes.note_edit(level, at, Tile(before[x as usize]));
            }
            columns |= changed;
            rows |= u64::from(changed != 0) << (start.y & 63);
        }
        if rows == 0 {
            return None;
        }
        let first = Point::new(columns.trailing_zeros() as i32, rows.trailing_zeros() as i32);
        let last = Point::new(columns.ilog2() as i32, rows.ilog2() as i32);
        let area = Rect::spanning(first, last).moved(Point::new(part.x & !63, part.y & !63));
        if let Some(data) = data {
            data.tiles_changed(area);
        }
        let moves_walls = walkable != *page.walkable();
        self.announce_edit(level, area, moves_walls);
        Some(area)
    }

    /// Tells whatever looks on that `area`, within one page and one chunk, has changed.
    #[inline]
    fn announce_edit(&mut self, level: i32, area: Rect, moves_walls: bool) {
        self.streams_mut().note(level, area, Change::Tiles);
        if moves_walls {
            self.cache.note_moved_walls(level, area);
        }
    }

    /// A door is one piece of geometry, so an edit beside it changes the look of all its tiles.
    #[inline]
    fn announce_doors(&mut self, world: &World, level: i32, area: Rect) -> Result<()> {
        if self.streams_mut().is_watched() {
            let reach = geometry::with_doors_beside(&View::new(world, self, level)?, area);
            if reach != area {
                self.streams_mut().note(level, reach, Change::Look);
            }
        }
        Ok(())
    }

    /// Refuses an area that reaches outside a bounded level, without generating the level.
    #[inline]
    pub(super) fn check_holds(&self, level: i32, area: Rect) -> Result<()> {
        if let Some(bounds) = self.levels.bounds(level) {
            ensure!(
                area.is_empty() || bounds.intersection(area) == area,
                Argument,
                "the area {area} reaches outside level {level}, which is {bounds}"
            );
        }
        Ok(())
    }
}

#[inline]
fn check_kind(kinds: &TileKinds, kind: Tile) -> Result<()> {
    ensure!(
        kind != Tile::VOID,
        Argument,
        "tile kind 0 is the void outside a level, and cannot be written"
    );
    ensure!(
        kinds.is_declared(kind),
        Argument,
        "tile kind {} is unknown: it is not built in, and no row of `tiles` declares it",
        kind.0
    );
    Ok(())
}
