use std::sync::Barrier;
use std::{ptr, thread};

use everdelve::ffi::*;

use crate::common::last_error;

fn create() -> EvdWorld {
    let (mut config, mut world) = Default::default();
    unsafe {
        assert_eq!(evd_config_create(ptr::null(), &mut config), EVD_OK);
        assert_eq!(evd_world_create(config, 1, &mut world), EVD_OK);
    }
    assert_eq!(evd_config_destroy(config), EVD_OK);
    world
}

#[test]
fn a_destroy_during_calls_turns_later_ones_into_errors() {
    // More threads than there are lanes or cells to announce a handle in.
    for threads in [2, 3, 20, 140] {
        let (world, started) = (create(), Barrier::new(threads + 1));
        thread::scope(|scope| {
            for row in 0..threads as i32 {
                let started = &started;
                scope.spawn(move || {
                    assert_eq!(evd_world_generate_chunk(world, 0, 0, row), EVD_OK);
                    started.wait();
                    let mut statuses =
                        (0..).map(|x| evd_world_generate_chunk(world, 0, x % 999, row));
                    assert_eq!(statuses.find(|&status| status != EVD_OK), Some(EVD_ERROR_HANDLE));
                });
            }
            started.wait();
            assert_eq!(evd_world_destroy(world), EVD_OK);
        });
    }
}

#[test]
fn of_two_destroys_at_once_exactly_one_succeeds() {
    for _ in 0..200 {
        let world = create();
        let other = thread::spawn(move || evd_world_destroy(world));
        assert_eq!(evd_world_destroy(world) + other.join().unwrap(), EVD_OK + EVD_ERROR_HANDLE);
    }
}

#[test]
fn each_thread_has_its_own_last_error() {
    evd_world_destroy(EvdWorld::default());
    thread::spawn(|| {
        assert_eq!(last_error(), "");
        evd_config_destroy(EvdConfig::default());
    })
    .join()
    .unwrap();
    assert_eq!(last_error(), "the world handle is zero");
}
