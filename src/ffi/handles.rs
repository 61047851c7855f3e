//! The handle registry. A stale or foreign handle is an error, a destroy waits for the calls that
//! are using its object, and calls on different threads write no shared cache line.
//!
//! A call announces its handle in a cell of its own, and then checks that the handle is live. A
//! destroy retires the handle, and then waits until no cell announces it. Both orders are
//! sequentially consistent, so at least one of the two sees the other (Michael, "Hazard Pointers").

use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicPtr, AtomicU64};
use std::thread;

use crate::Result;
use crate::sync::{Padded, lock, thread_number};

const INDEX_BITS: u32 = 16;
const TAG_SHIFT: u32 = 56;
const SLOT_COUNT: usize = 1 << INDEX_BITS;
const CELL_COUNT: usize = 128;

/// A type that C holds by handle.
pub(super) trait Registered: Send + Sync + Sized {
    /// The top byte of its handles: not zero, below 128, and unique to the type.
    const TAG: u8;
    /// What messages call it.
    const NAME: &str;
}

struct Slot {
    /// The handle that is live in this slot, or zero.
    handle: AtomicU64,
    object: AtomicPtr<()>,
}

/// Which slots are free. It owns no heap memory, so unloading the library leaks nothing.
struct Vacancies {
    freed: [u16; SLOT_COUNT],
    freed_count: usize,
    ever_used: usize,
    serial: u64,
}

static SLOTS: [Slot; SLOT_COUNT] =
    [const { Slot { handle: AtomicU64::new(0), object: AtomicPtr::new(ptr::null_mut()) } };
        SLOT_COUNT];
static IN_USE: [Padded<AtomicU64>; CELL_COUNT] = [const { Padded(AtomicU64::new(0)) }; CELL_COUNT];
static VACANCIES: Mutex<Vacancies> =
    Mutex::new(Vacancies { freed: [0; SLOT_COUNT], freed_count: 0, ever_used: 0, serial: 0 });

#[inline]
fn slot_of<T: Registered>(handle: u64) -> Result<&'static Slot> {
    ensure!(
        handle >> TAG_SHIFT == u64::from(T::TAG),
        Handle,
        "the {} handle {}",
        T::NAME,
        if handle == 0 { "is zero" } else { "is of another type, or not a handle" }
    );
    Ok(&SLOTS[handle as usize % SLOT_COUNT])
}

#[cold]
#[inline(never)]
fn stale(name: &str) -> crate::Error {
    error!(Handle, "the {name} handle is stale: its {name} has been destroyed")
}

/// Takes ownership of `object`, and returns its handle.
pub(super) fn register<T: Registered>(object: T) -> Result<u64> {
    let mut vacancies = lock(&VACANCIES);
    let index = if vacancies.freed_count > 0 {
        vacancies.freed_count -= 1;
        usize::from(vacancies.freed[vacancies.freed_count])
    } else {
        ensure!(
            vacancies.ever_used < SLOT_COUNT,
            Limit,
            "{SLOT_COUNT} handles are alive, which is the limit: destroy some"
        );
        vacancies.ever_used += 1;
        vacancies.ever_used - 1
    };
    vacancies.serial = (vacancies.serial + 1) % (1 << (TAG_SHIFT - INDEX_BITS));
    let handle = u64::from(T::TAG) << TAG_SHIFT | vacancies.serial << INDEX_BITS | index as u64;
    SLOTS[index].object.store(Box::into_raw(Box::new(object)).cast(), Relaxed);
    SLOTS[index].handle.store(handle, SeqCst);
    Ok(handle)
}

/// Retires `handle`, waits for the calls that are using it, and drops its object.
pub(super) fn destroy<T: Registered>(handle: u64) -> Result<()> {
    let slot = slot_of::<T>(handle)?;
    slot.handle.compare_exchange(handle, 0, SeqCst, SeqCst).map_err(|_| stale(T::NAME))?;
    for cell in &IN_USE {
        while cell.0.load(SeqCst) == handle {
            thread::yield_now();
        }
    }
    // The tag proves the type, and no call can reach the object any more.
    drop(unsafe { Box::from_raw(slot.object.load(Relaxed).cast::<T>()) });
    let mut vacancies = lock(&VACANCIES);
    let top = vacancies.freed_count;
    vacancies.freed[top] = handle as u16;
    vacancies.freed_count += 1;
    Ok(())
}

/// An object that cannot be destroyed while this lives. Hold one at a time: there are only so many
/// cells, and a call that waited for a second could wait for ever.
pub(super) struct Borrowed<T> {
    object: NonNull<T>,
    cell: &'static AtomicU64,
}

/// The object behind `handle`.
#[inline]
pub(super) fn borrow<T: Registered>(handle: u64) -> Result<Borrowed<T>> {
    let slot = slot_of::<T>(handle)?;
    let mut index = thread_number();
    let cell = loop {
        let cell = &IN_USE[index % CELL_COUNT].0;
        if cell.compare_exchange(0, handle, SeqCst, Relaxed).is_ok() {
            break cell;
        }
        index += 1;
        if index.is_multiple_of(CELL_COUNT) {
            thread::yield_now();
        }
    };
    let live = slot.handle.load(SeqCst) == handle;
    match NonNull::new(slot.object.load(Relaxed).cast()) {
        Some(object) if live => Ok(Borrowed { object, cell }),
        _ => {
            cell.store(0, Release);
            Err(stale(T::NAME))
        }
    }
}

impl<T> Deref for Borrowed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // The cell keeps `destroy` waiting.
        unsafe { self.object.as_ref() }
    }
}

impl<T> Drop for Borrowed<T> {
    #[inline]
    fn drop(&mut self) {
        self.cell.store(0, Release);
    }
}
