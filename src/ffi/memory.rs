//! The cache's cap, and the report of memory in use.

use super::pointers::output;
use super::status::{EvdStatus, guard};
use super::world::EvdWorld;
use crate::Memory;

/// A world's use of memory, leaving out the scratch space of calls and the allocator's own.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdMemory {
    /// The bytes of what can be generated again. Between calls, it is within the cap.
    pub cache_bytes: u64,
    /// The cap on that.
    pub cache_limit: u64,
    /// The bytes of what a save holds, which are never evicted.
    pub state_bytes: u64,
    /// The 64x64 pages that are kept packed: the changed ones, and all of a loaded bounded level.
    pub stored_pages: u64,
    /// The objects that are added, removed, moved or have a payload.
    pub changed_objects: u64,
}

/// Reports the memory that a world uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn evd_world_get_memory(
    world: EvdWorld,
    memory: *mut EvdMemory,
) -> EvdStatus {
    guard(|| {
        let out = unsafe { output(memory, "memory") }?;
        let Memory { cache_bytes, cache_limit, state_bytes, stored_pages, changed_objects } =
            world.get()?.memory();
        out.write(EvdMemory {
            cache_bytes,
            cache_limit,
            state_bytes,
            stored_pages,
            changed_objects,
        });
        Ok(())
    })
}

/// Replaces the cap that the config's `cache_mib` gave, and evicts down to it at once. It changes
/// no result, and is not saved. A cap that cannot hold the area in use makes every call generate.
#[unsafe(no_mangle)]
pub extern "C" fn evd_world_set_cache_limit(world: EvdWorld, bytes: u64) -> EvdStatus {
    guard(|| world.get().map(|world| world.set_cache_limit(bytes)))
}
