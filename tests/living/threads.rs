//! Every call through the C interface, on several threads at once. `.ci/sanitizers` runs these too.
#![allow(unsafe_code, reason = "the C interface")]

use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use everdelve::ffi::*;

use crate::common::last_error;

/// It crosses pages and chunks, and is always written whole.
const PATCH: EvdRect = EvdRect { x: 58, y: 10, width: 12, height: 4 };

/// A task of the host's: some calls on a world, which stop at the first error.
type Task = fn(EvdWorld, i32) -> Result<(), EvdStatus>;

fn check(status: EvdStatus) -> Result<(), EvdStatus> {
    if status < 0 { Err(status) } else { Ok(()) }
}

fn read(world: EvdWorld, _round: i32) -> Result<(), EvdStatus> {
    let mut tiles = [0; 48];
    check(unsafe { evd_world_read_tiles(world, 0, &PATCH, tiles.as_mut_ptr(), 48) })?;
    assert_eq!(tiles, [tiles[0]; 48], "a reader saw half an edit");
    Ok(())
}

fn write(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    let kind = 1 + (round % 6) as u8;
    check(unsafe { evd_world_write_tiles(world, 0, &PATCH, [kind; 48].as_ptr(), 48) })?;
    check(evd_world_set_tile(world, round % 10, round % 80, 40, kind))
}

fn search(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    let (mut query, mut result) = (EvdPathQuery::default(), EvdPathResult::default());
    (query.start, query.goal) = (EvdPoint { x: 59, y: 11 }, EvdPoint { x: 68, y: 12 + round % 30 });
    query.flags = EVD_PATH_PREPARED * (round as u32 & 1);
    check(unsafe { evd_world_find_path(world, &query, null_mut(), 0, &mut result) })
}

fn shuffle_objects(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    let (level, mut id, mut count) = (round % 10, 0, 0);
    let (mut object, mut payload) = (EvdObject::default(), [0; 4]);
    unsafe {
        check(evd_world_add_object(
            world,
            level,
            EVD_OBJECT_ITEM,
            1,
            1,
            EVD_EAST,
            null(),
            0,
            &mut id,
        ))?;
        check(evd_world_set_payload(world, level, id, round.to_le_bytes().as_ptr(), 4))?;
        check(evd_world_move_object(world, level, id, 70, 2, EVD_WEST))?;
        check(evd_world_get_object(world, level, id, &mut object))?;
        check(evd_world_get_payload(world, level, id, payload.as_mut_ptr(), 4, &mut count))?;
        check(evd_world_read_objects(world, level, &PATCH, null_mut(), 0, &mut count))?;
    }
    assert_eq!((object.position.x, object.facing, payload), (70, EVD_WEST, round.to_le_bytes()));
    check(evd_world_remove_object(world, level, id))
}

fn stream(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    let viewer =
        EvdViewer { position: EvdPoint { x: round % 8 * 100, y: 0 }, ..EvdViewer::default() };
    let (mut events, mut count) = ([EvdEvent::default(); 4], 0);
    check(unsafe { evd_world_set_viewer(world, round as u32 & 1, &viewer) })?;
    check(evd_world_update(world, 3))?;
    check(unsafe { evd_world_drain_events(world, events.as_mut_ptr(), 4, &mut count) })
}

fn evict(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    check(evd_world_set_cache_limit(world, (round as u64 % 4) << 16))?;
    check(unsafe { evd_world_get_memory(world, &mut EvdMemory::default()) })
}

fn save_and_load(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    let (mut bytes, mut count, mut copy) = (vec![0; 1 << 17], 0, EvdWorld::default());
    check(unsafe { evd_world_set_game_data(world, round.to_le_bytes().as_ptr(), 4) })?;
    check(unsafe { evd_world_save(world, bytes.as_mut_ptr(), 1 << 17, &mut count) })?;
    assert_eq!(unsafe { evd_world_load(bytes.as_ptr(), count, &mut copy) }, EVD_OK);
    assert_eq!((read(copy, round), evd_world_destroy(copy)), (Ok(()), EVD_OK));
    Ok(())
}

fn patch(world: EvdWorld, round: i32) -> Result<(), EvdStatus> {
    let toml = format!("tiles = [{{ kind = {0}, name = 'k{0}' }}]\0", 16 + round % 20);
    let mut config = EvdConfig::default();
    assert_eq!(unsafe { evd_config_create(toml.as_ptr().cast(), &mut config) }, EVD_OK);
    let status = evd_world_add_kinds(world, config);
    assert_eq!(evd_config_destroy(config), EVD_OK);
    check(status)
}

fn create(toml: &std::ffi::CStr) -> EvdWorld {
    let (mut config, mut world) = (EvdConfig::default(), EvdWorld::default());
    assert_eq!(unsafe { evd_config_create(toml.as_ptr(), &mut config) }, EVD_OK);
    assert_eq!(unsafe { evd_world_create(config, 1, &mut world) }, EVD_OK);
    assert_eq!(evd_config_destroy(config), EVD_OK);
    assert_eq!(unsafe { evd_world_fill_tiles(world, 0, &PATCH, EVD_TILE_ROOM) }, EVD_OK);
    world
}

#[test]
fn readers_and_writers_share_a_world_until_it_is_destroyed_under_them() {
    const ROUNDS: u32 = 10;
    let tasks: [Task; 9] =
        [read, write, search, shuffle_objects, stream, evict, save_and_load, patch, read];
    for toml in [c"", c"chunk_size = 128", c"preset = 'bsp'"].repeat(2) {
        let (world, rounds) = (create(toml), AtomicU32::new(0));
        // Each thread takes every task in turn, so that no task can be starved of its share.
        let work = |first: usize| {
            for (round, task) in (0..).zip(tasks.iter().cycle().skip(first)) {
                if let Err(status) = task(world, round + round / 9) {
                    return assert_eq!(status, EVD_ERROR_HANDLE, "{}", last_error());
                }
                if rounds.fetch_add(1, Relaxed) == ROUNDS * tasks.len() as u32 * 4 {
                    assert_eq!(evd_world_destroy(world), EVD_OK);
                }
            }
        };
        thread::scope(|scope| (0..6).for_each(|first| _ = scope.spawn(move || work(first))));
    }
}

#[test]
fn buffers_report_their_counts() {
    let (world, mut count, mut bytes) = (create(c""), 0, [0; 64]);
    unsafe {
        assert_eq!(evd_world_save(world, null_mut(), 0, &mut count), EVD_OK);
        let (needed, mut save) = (count, vec![0; count as usize]);
        assert_eq!(
            evd_world_save(world, save.as_mut_ptr(), needed - 1, &mut count),
            EVD_ERROR_BUFFER
        );
        assert!(count == needed && save.iter().all(|&byte| byte == 0));
        assert_eq!(evd_world_save(world, null_mut(), needed, &mut count), EVD_ERROR_ARGUMENT);
        assert_eq!(evd_world_load(null(), 0, &mut EvdWorld::default()), EVD_ERROR_BAD_SAVE);

        assert_eq!(evd_world_set_game_data(world, b"abc".as_ptr(), 3), EVD_OK);
        assert_eq!(evd_world_get_game_data(world, bytes.as_mut_ptr(), 64, &mut count), EVD_OK);
        assert_eq!(&bytes[..count as usize], b"abc");
        assert_eq!(
            (evd_world_read_tile_kinds(world, null_mut(), 0, &mut count), count),
            (EVD_OK, 7)
        );
        assert_eq!(
            (evd_world_read_object_kinds(world, null_mut(), 0, &mut count), count),
            (EVD_OK, 4)
        );

        assert_eq!(evd_world_set_viewer(world, 0, &EvdViewer::default()), EVD_OK);
        assert_eq!(
            (evd_world_update(world, 8), evd_world_update(world, 8)),
            (EVD_BUDGET_SPENT, EVD_OK)
        );
        let mut events = [EvdEvent::default(); 9];
        assert_eq!((evd_world_drain_events(world, null_mut(), 0, &mut count), count), (EVD_OK, 9));
        assert_eq!(
            (evd_world_drain_events(world, events.as_mut_ptr(), 4, &mut count), count),
            (EVD_OK, 4)
        );
        assert_eq!(
            (evd_world_drain_events(world, events.as_mut_ptr(), 9, &mut count), count),
            (EVD_OK, 5)
        );
        assert_eq!(evd_world_set_tile(world, 0, 5, 5, EVD_TILE_DOOR), EVD_OK);
        assert_eq!(
            (evd_world_drain_events(world, events.as_mut_ptr(), 9, &mut count), count),
            (EVD_OK, 1)
        );
        assert_eq!((events[0].kind, events[0].changes), (EVD_EVENT_CHANGED, EVD_CHANGED_TILES));
    }
    assert_eq!(evd_world_move_object(world, 0, 1, 0, 0, 4), EVD_ERROR_ARGUMENT);
    assert_eq!(evd_world_destroy(world), EVD_OK);
}
