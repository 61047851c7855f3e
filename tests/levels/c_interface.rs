//! The C calls give what the Rust ones do.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ptr::null_mut;

use everdelve::ffi::*;
use everdelve::{ObjectKind, Rect};

use crate::common::last_error;
use crate::oracle::*;

fn create(toml: &CStr) -> EvdWorld {
    let (mut config, mut world) = Default::default();
    unsafe {
        assert_eq!(evd_config_create(toml.as_ptr(), &mut config), EVD_OK);
        assert_eq!(evd_world_create(config, 1, &mut world), EVD_OK);
    }
    evd_config_destroy(config);
    world
}

fn one<T: Default>(call: impl Fn(*mut T) -> EvdStatus) -> (EvdStatus, T) {
    assert!(call(null_mut()) < 0 && last_error().contains("NULL"));
    let mut value = T::default();
    (call(&mut value), value)
}

fn list<T: Clone + Default>(call: impl Fn(*mut T, u32, *mut u32) -> EvdStatus) -> Vec<T> {
    let mut count = 0;
    assert_eq!(call(null_mut(), 0, &mut count), EVD_OK);
    let mut items = vec![T::default(); count as usize];
    assert!(call(items.as_mut_ptr(), count - 1, &mut count) < 0);
    assert_eq!(call(items.as_mut_ptr(), count, &mut count), EVD_OK);
    items
}

#[test]
fn a_bounded_level_is_described() {
    let (handle, world) = (create(c"preset = 'walker'"), preset("walker", "", 1));
    let (level, all) = (Level::whole(&world, 0), EvdRect::from(Rect::new(0, 0, 80, 50)));
    let [entrance, exit] = [ObjectKind::ENTRANCE, ObjectKind::EXIT].map(|kind| level.only(kind));
    let (below, room) = (Level::whole(&world, 1).only(ObjectKind::ENTRANCE), exit.room.unwrap());
    unsafe {
        assert_eq!(one(|out| evd_world_get_level_bounds(handle, 0, out)), (EVD_OK, all));
        assert_eq!(
            one(|out| evd_world_get_start(handle, 0, out)),
            (EVD_OK, entrance.position.into())
        );
        let down =
            EvdArrival { stairs: below.id, position: below.position.into(), level: 1, reserved: 0 };
        assert_eq!(
            one(|out| evd_world_get_stairs_destination(handle, 0, exit.id, out)),
            (EVD_OK, down)
        );
        let up = one(|out| evd_world_get_stairs_destination(handle, 0, entrance.id, out));
        assert_eq!(up, (EVD_NONE, EvdArrival::default()));

        let (_, node) = one(|out| evd_world_get_room_node(handle, 0, room, out));
        assert_eq!(node.flags, EVD_ROOM_EXIT | EVD_ROOM_MAIN_PATH);
        assert_eq!(Some(node.distance as u32), world.room_node(0, room).unwrap().distance);
        let neighbours = list(|out, room_for, count| {
            evd_world_read_room_neighbours(handle, 0, room, out, room_for, count)
        });
        assert_eq!(Ok(neighbours), world.room_neighbours(0, room));
        assert_eq!(
            Ok(list(|out, room_for, count| evd_world_read_main_path(
                handle, 0, out, room_for, count
            ))),
            world.main_path(0)
        );

        let cells =
            list(|out, room_for, count| evd_world_read_cells(handle, 0, out, room_for, count));
        let hub = cells.iter().find(|cell| cell.kind == EVD_CELL_HUB).unwrap();
        assert_eq!([hub.doors, hub.shape, hub.turns], [0b1110, EVD_SHAPE_TEE, 1]);
        assert_eq!(cells.iter().filter(|cell| cell.kind == EVD_CELL_CORRIDOR).count(), 30);
        assert!(
            cells.iter().all(|cell| (cell.kind == EVD_CELL_ROOM) == (cell.shape == EVD_SHAPE_END))
        );

        let (_, report) = one(|out| evd_world_get_report(handle, 0, &all, out));
        assert_eq!(report.floor_share, level.map.floor_share() as f32);
        assert_eq!(
            Some(report.exit_distance as u32),
            level.steps_from(entrance.position)(exit.position)
        );
        assert_eq!(
            [report.validation.connected, report.validation.objects],
            [1, level.objects.len() as u32]
        );
    }
    evd_world_destroy(handle);
}

#[test]
fn an_endless_level_has_a_start_and_no_bounds() {
    let handle = create(c"");
    unsafe {
        assert_eq!(
            one(|out| evd_world_get_level_bounds(handle, 0, out)),
            (EVD_NONE, EvdRect::default())
        );
        assert_eq!(one(|out| evd_world_get_start(handle, 0, out)).0, EVD_OK);
    }
    evd_world_destroy(handle);
}
