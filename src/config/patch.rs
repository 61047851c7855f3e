//! Content patches: new kinds, and new names, costs and looks, for a world that already exists.

use std::sync::Arc;

use super::Config;
use super::params::Params;
use super::rows::spawns::{ObjectKind, Spawn};
use super::rows::templates::LegendRow;
use super::rows::tiles::TileRow;
use super::schema::table::Table;
use super::schema::value::Value;
use crate::Result;
use crate::sort::sort_by_number;

impl Config {
    /// This config with the tile and object kinds of `patch`. Those that are new spawn nowhere.
    pub(crate) fn with_kinds_of(&self, patch: &Self) -> Result<Self> {
        patch.params().tile_kinds()?;
        patch.params().check_spawns()?;
        self.claim_copies();
        let mut patched = self.clone();
        let mut params = self.params().clone();
        params.spell_out_legends();
        params.take_tile_kinds(patch.params())?;
        params.take_object_kinds(patch.params())?;
        for ((key, new), (_, old)) in params.row().into_iter().zip(self.params().row()) {
            if new != old {
                patched.set_value(&key, new)?;
            }
        }
        Ok(patched)
    }
}

impl Params {
    fn take_tile_kinds(&mut self, patch: &Self) -> Result<()> {
        let before = self.tiles.clone();
        for (number, row) in (1..).zip(&patch.tiles) {
            let Some(own) = self.tiles.iter_mut().find(|own| own.kind == row.kind) else {
                self.tiles.push(row.clone());
                continue;
            };
            let TileRow { kind, name, .. } = row;
            ensure!(
                (own.walkable, own.opaque) == (row.walkable, row.opaque),
                Config,
                "`tiles` row {number}: tile kind {kind} `{name}` differs from the world's own in `walkable` or `opaque`: \
                 only its `name`, `cost` and `look` can change"
            );
            own.clone_from(row);
        }
        let row_of = |name: &str| patch.tiles.iter().position(|row| row.name == name);
        check_names("tiles", row_of, self.tiles.iter().map(|row| (row.kind as u32, &*row.name)))?;
        let renamed = before.iter().zip(&self.tiles).filter(|(old, new)| old.name != new.name);
        let renamed: Vec<_> =
            renamed.map(|(old, new)| (old.name.clone(), new.name.clone())).collect();
        self.for_each_tile_name(|name| rename(name, &renamed));
        // The order in which patches came must not show in the save.
        if self.tiles.len() > before.len() {
            sort_by_number(&mut self.tiles, |row| row.kind.into());
        }
        Ok(())
    }

    /// Visits each value that refers to a tile kind by its name.
    fn for_each_tile_name(&mut self, mut visit: impl FnMut(&mut String)) {
        visit(&mut self.blank_fill);
        for row in &mut self.features {
            visit(&mut row.tile);
            visit(&mut row.bridge);
        }
        for row in &mut self.spawns {
            row.on.iter_mut().chain([&mut row.tile]).for_each(&mut visit);
        }
        for row in &mut self.deposits {
            visit(&mut row.from);
            visit(&mut row.to);
        }
        for row in Arc::make_mut(&mut self.biomes) {
            visit(&mut row.keys.floor);
            visit(&mut row.keys.wall);
        }
        for row in self.legend_rows() {
            visit(&mut row.tile);
        }
        self.locks.iter_mut().for_each(|row| visit(&mut row.tile));
        for (key, value) in self.overrides.iter_mut().flat_map(|row| &mut row.changes) {
            if let ("blank.fill", Value::Text(name)) = (key.as_str(), value) {
                visit(name);
            }
        }
    }

    fn legend_rows(&mut self) -> impl Iterator<Item = &mut LegendRow> {
        let templates = Arc::make_mut(&mut self.templates).iter_mut();
        templates.flat_map(|template| &mut template.legend).flat_map(|(_, choices)| choices)
    }

    /// Moves each bare name of a legend to `tile` or `object`, so that no new kind makes it ambiguous.
    fn spell_out_legends(&mut self) {
        let tiles: Vec<String> = self.tile_names().map(|(_, name)| name.to_owned()).collect();
        let objects: Vec<String> =
            self.object_kinds().into_iter().map(|(_, name)| name.to_owned()).collect();
        for row in self.legend_rows() {
            match std::mem::take(&mut row.name) {
                name if tiles.contains(&name) && row.tile.is_empty() => row.tile = name,
                name if objects.contains(&name) && row.object.is_empty() => row.object = name,
                _ => {}
            }
        }
    }

    fn take_object_kinds(&mut self, patch: &Self) -> Result<()> {
        let count = self.spawns.len();
        let is_renamed = |(kind, old): (ObjectKind, &str)| {
            let (_, new) = patch.own_object_kinds().find(|new| new.0 == kind && new.1 != old)?;
            Some((old.to_owned(), new.to_owned()))
        };
        let renamed: Vec<_> = self.own_object_kinds().filter_map(is_renamed).collect();
        self.legend_rows().for_each(|row| rename(&mut row.object, &renamed));
        self.locks.iter_mut().for_each(|row| rename(&mut row.key, &renamed));
        for (kind, name) in patch.own_object_kinds() {
            let mut rows = self.spawns.iter_mut().filter(|row| row.kind() == kind).peekable();
            if rows.peek().is_some() {
                rows.for_each(|row| name.clone_into(&mut row.name));
            } else {
                self.spawns.push(declaration(kind, name));
            }
        }
        let costs = self.encounters.iter_mut().flat_map(|row| &mut row.costs);
        costs.for_each(|(name, _)| rename(name, &renamed));
        let row_of = |name: &str| patch.spawns.iter().position(|row| row.name == name);
        check_names("spawns", row_of, self.own_object_kinds().map(|(kind, name)| (kind.0, name)))?;
        if self.spawns.len() > count {
            let last_spawned = self.spawns.iter().rposition(|row| row.max > 0);
            let declarations = &mut self.spawns[last_spawned.map_or(0, |last| last + 1)..];
            sort_by_number(declarations, |row| row.kind().0.into());
        }
        Ok(())
    }

    fn own_object_kinds(&self) -> impl Iterator<Item = (ObjectKind, &str)> + Clone {
        self.object_kinds().into_iter().filter(|(kind, _)| *kind >= ObjectKind::FIRST_CUSTOM)
    }

    /// The same values, with the kinds declared in one order, however they came to be declared.
    pub(super) fn with_kinds_in_order(&self) -> Self {
        let mut ordered = self.clone();
        ordered.spell_out_legends();
        sort_by_number(&mut ordered.tiles, |row| row.kind.into());
        // A row that spawns nothing still counts towards the random keys of later rows of its kind.
        let shapes_levels = |&(index, row): &(usize, &Spawn)| {
            self.spawns[index..].iter().any(|later| later.name == row.name && later.max > 0)
        };
        let shaping = self.spawns.iter().enumerate().filter(shapes_levels);
        let declared = self.own_object_kinds().map(|(kind, name)| declaration(kind, name));
        ordered.spawns = shaping.map(|(_, row)| row.clone()).chain(declared).collect();
        ordered
    }
}

/// `renamed` holds old names, each with its new one.
fn rename(name: &mut String, renamed: &[(String, String)]) {
    if let Some((_, new)) = renamed.iter().find(|(old, _)| old == name) {
        name.clone_from(new);
    }
}

fn declaration(kind: ObjectKind, name: &str) -> Spawn {
    Spawn { name: name.to_owned(), number: kind.0 as i32, ..Spawn::default() }
}

/// Refuses a name that the patch gives to one number, while the world keeps it for another.
fn check_names<'a>(
    list: &str,
    row_of: impl Fn(&str) -> Option<usize>,
    kinds: impl Iterator<Item = (u32, &'a str)> + Clone,
) -> Result<()> {
    for (index, (number, name)) in kinds.clone().enumerate() {
        if let Some((other, _)) = kinds.clone().take(index).find(|earlier| earlier.1 == name) {
            let row = row_of(name).map_or(0, |place| place + 1);
            return Err(error!(
                Config,
                "`{list}` row {row}: `{name}` differs from the world's own kind of that name: it would name both \
                 {other} and {number}, and a kind's number cannot change"
            ));
        }
    }
    Ok(())
}
