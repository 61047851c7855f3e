//! Rooms get enemies from a budget.

use everdelve::{ObjectKind, Room};

use crate::oracle::{Level, squared_distance};
use crate::{common, config};

const GRUNT: ObjectKind = ObjectKind(16);
const BRUTE: ObjectKind = ObjectKind(17);

fn level(preset: &str, keys: &str, seed: u64, number: i32) -> Level {
    let min = if preset == "endless" { 0 } else { 2 };
    let keys = format!(
        "rooms.min_size = 8
        roles = [{{ name = 'combat', min = {min} }}]
        spawns = [{{ name = 'grunt', kind = 16 }}, {{ name = 'brute', kind = 17 }}]
        encounters = [{{ costs = {{ grunt = 1, brute = 4 }}, {keys} }}]"
    );
    Level::new(common::world(&config(preset, &keys), seed), number)
}

fn spent(level: &Level, room: &Room) -> u32 {
    let cost = |kind: ObjectKind| u32::from(kind == GRUNT) + 4 * u32::from(kind == BRUTE);
    level.objects_in(room).map(|object| cost(object.kind)).sum()
}

#[test]
fn each_room_of_the_role_spends_a_budget_that_grows_with_the_level() {
    for (seed, number) in (0..20).zip((0..10).cycle()) {
        let level = level("bsp", "roles = ['combat'], budget = 4, per_level = 3", seed, number);
        for room in &level.rooms {
            let budget = if level.role(room.id) == "combat" { 4 + 3 * number as u32 } else { 0 };
            assert_eq!(spent(&level, room), budget);
        }
    }
}

#[test]
fn the_budget_grows_with_depth_up_to_its_most_and_the_start_is_safe() {
    for (preset, seed) in ["bsp", "endless"].into_iter().flat_map(|own| [(own, 1), (own, 2)]) {
        let level = level(preset, "budget = 1, per_depth = 1.5, max_budget = 5", seed, 0);
        for room in &level.rooms {
            let depth = match preset {
                "bsp" => level.world.room_node(0, room.id).unwrap().depth.unwrap(),
                _ => (room.bounds.x >> 6).abs().max((room.bounds.y >> 6).abs()) as u32,
            };
            let budget =
                if level.role(room.id) == "start" { 0 } else { (1 + depth * 3 / 2).min(5) };
            assert_eq!(spent(&level, room), budget, "{preset}: {room:?}");
        }
    }
}

#[test]
fn enemies_keep_away_from_doors() {
    for (preset, seed) in ["bsp", "endless"].into_iter().flat_map(|own| [(own, 1), (own, 2)]) {
        let level = level(preset, "budget = 30, door_distance = 4", seed, 0);
        assert!(!level.objects_of(GRUNT).is_empty() && !level.objects_of(BRUTE).is_empty());
        for room in &level.rooms {
            for enemy in level.objects_in(room).filter(|object| !object.kind.is_stairs()) {
                let mut doors = level.doors(room).into_iter().flat_map(|door| door.bounds.points());
                assert!(doors.all(|door| squared_distance(door, enemy.position) >= 16));
            }
        }
    }
}

#[test]
fn a_room_too_small_for_its_budget_takes_the_costliest() {
    let level = level("bsp", "roles = ['combat'], budget = 100000", 1, 0);
    assert!(level.objects_of(GRUNT).is_empty() && level.objects_of(BRUTE).len() > 40);
}
