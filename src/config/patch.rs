//! Content patches: new kinds for a world that already exists.

use super::table::Field;
use super::{Config, Spawn};
use crate::Result;
use crate::sort::sort_by_number;

impl Config {
    /// This config with the tile and object kinds that only `patch` has. They spawn nowhere.
    pub(crate) fn with_kinds_of(&self, patch: &Self) -> Result<Self> {
        let (own, new) = (&self.params, &patch.params);
        let (own_tiles, new_tiles) = (own.tile_kinds()?, new.tile_kinds()?);
        new.check_spawns()?;

        let mut tiles = own.tiles.clone();
        for row in &new.tiles {
            let (kind, name) = (row.tile(), &row.name);
            if !own_tiles.is_declared(kind) && own.tile_named(name).is_none() {
                tiles.push(row.clone());
                continue;
            }
            ensure!(
                own.tile_named(name) == Some(kind)
                    && own_tiles.traits(kind) == new_tiles.traits(kind),
                Config,
                "tile kind {} `{name}` differs from the world's own of that number or name: \
                 kinds can be added, but not changed",
                kind.0
            );
        }

        let (mut spawns, known) = (own.spawns.clone(), own.object_kinds());
        for (kind, name) in new.object_kinds().into_iter().filter(|kind| !known.contains(kind)) {
            ensure!(
                known.iter().all(|own| own.0 != kind && own.1 != name),
                Config,
                "object kind {} `{name}` differs from the world's own of that number or name: \
                 kinds can be added, but not changed",
                kind.0
            );
            spawns.push(Spawn { name: name.to_owned(), number: kind.0 as i32, ..Spawn::default() });
        }

        // The order in which patches came must not show in the fingerprint or the save.
        if tiles.len() > own.tiles.len() {
            sort_by_number(&mut tiles, |row| row.kind.into());
        }
        if spawns.len() > own.spawns.len() {
            let declarations =
                spawns.iter().rposition(|row| row.max > 0).map_or(0, |last| last + 1);
            sort_by_number(&mut spawns[declarations..], |row| row.kind().0.into());
        }

        let mut patched = self.clone();
        patched.set_value("tiles", tiles.value())?;
        patched.set_value("spawns", spawns.value())?;
        Ok(patched)
    }
}
