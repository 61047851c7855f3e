//! Saves as files.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::envelope::{HEADER_BYTES, read_header};
use crate::Result;
use crate::world::World;

impl World {
    /// Saves to a file, atomically: after an error, a full disk or a crash, `path` still holds what
    /// it held before. Other calls wait for the snapshot, but not for the disk.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        replace(path, &self.save()?)
            .map_err(|cause| error!(Io, "cannot write {}: {cause}", path.display()))
    }

    /// Loads the world that is saved in a file.
    pub fn load_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes =
            read(path).map_err(|cause| error!(Io, "cannot read {}: {cause}", path.display()))?;
        Self::load(&bytes).map_err(|cause| cause.within(path.display()))
    }
}

/// Writes a new file beside `path`, flushes it to the disk, and renames it over `path`.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing at the save, and the save keeps its permissions.
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut links = std::iter::successors(Some(std::path::absolute(path)?), target).take(40);
    let path = links
        .find(|path| !path.is_symlink())
        .ok_or_else(|| io::Error::other("its links form a loop"))?;
    let previous = fs::metadata(&path).ok();
    if previous.as_ref().is_some_and(|previous| !previous.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let temporary =
        path.with_file_name(format!(".evd-{:016x}.tmp", RandomState::new().hash_one(())));
    let mut file = File::create_new(&temporary)?;
    let written = file.write_all(bytes).and_then(|()| {
        // Some file systems have no permissions to set.
        previous.map(|previous| file.set_permissions(previous.permissions()));
        file.sync_all()
    });
    drop(file);
    written
        .and_then(|()| fs::rename(&temporary, &path))
        .inspect_err(|_| _ = fs::remove_file(&temporary))?;
    // This makes the rename last. Not every system can flush a folder, and the save is whole anyway.
    path.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

/// Reads as much of a file as it takes to load it or to refuse it.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    if let Ok((_, length)) = read_header(&bytes) {
        bytes.try_reserve_exact(file.metadata()?.len().min(length.into()) as usize)?;
        file.take(length.into()).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
