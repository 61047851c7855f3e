use std::collections::BTreeSet;

use everdelve::{ChunkPos, Direction, Point, Rect};

use crate::PRESETS;
use crate::common::{Map, world};

/// Wall/floor changes across chunk borders, as a ratio to the average over all lines.
fn border_ratio(map: &Map, step: Direction) -> f64 {
    let mut changes = [0.0; 64];
    for at in map.area.grown(-64).points() {
        let line = if step.is_horizontal() { at.x } else { at.y };
        changes[(line & 63) as usize] +=
            f64::from(map.is_walkable(at) != map.is_walkable(at.step(step)));
    }
    changes[0] / (changes.iter().sum::<f64>() / 64.0)
}

#[test]
fn chunk_borders_do_not_show_in_endless_but_do_in_classic() {
    let area = Rect::new(-704, -704, 1408, 1408);
    for step in [Direction::West, Direction::North] {
        for seed in 0..3 {
            let ratio = border_ratio(&Map::read(&world(PRESETS[0], seed), 0, area), step);
            println!("seed {seed}, {step:?}: {ratio:.2}");
            assert!((0.75..=1.25).contains(&ratio), "{ratio}");
        }
        assert!(border_ratio(&Map::read(&world(PRESETS[1], 0), 0, area), step) < 0.1);
    }
}

/// How strongly room centres repeat at up to `most` waves to a chunk: 0 is not at all, 1 is exactly.
fn lattice_strength(toml: &str, most: u32) -> f64 {
    let rooms = world(toml, 1).rooms(0, Rect::new(0, 0, 4096, 4096)).unwrap();
    let strength = |waves: u32, axis: fn(Point) -> i32| {
        let phases = rooms.iter().map(|room| {
            f64::from(axis(room.centre()) & 63) / 64.0 * f64::from(waves) * std::f64::consts::TAU
        });
        let (sin, cos) = phases
            .fold((0.0, 0.0), |(sin, cos), phase: f64| (sin + phase.sin(), cos + phase.cos()));
        f64::hypot(sin, cos) / rooms.len() as f64
    };
    (1..=most)
        .flat_map(|waves| [strength(waves, |at| at.x), strength(waves, |at| at.y)])
        .fold(0.0, f64::max)
}

#[test]
fn rooms_form_a_lattice_in_classic_only() {
    // Rooms keep clear of chunk borders, which leaves a faint ripple at periods too short to see.
    for (most, limit) in [(2, 0.15), (8, 0.4)] {
        let [endless, classic] = PRESETS.map(|toml| lattice_strength(toml, most));
        assert!(endless < limit && classic > 0.6, "endless {endless}, classic {classic}");
    }
}

#[test]
fn room_counts_and_openness_vary_from_chunk_to_chunk() {
    let world = world(PRESETS[0], 1);
    let chunks = || {
        Rect::new(0, 0, 20, 20)
            .points()
            .map(|at| world.chunk_bounds(ChunkPos::new(at.x, at.y)).unwrap())
    };
    let counts: BTreeSet<usize> =
        chunks().map(|chunk| world.rooms(0, chunk).unwrap().len()).collect();
    assert!(counts.contains(&0) && counts.len() >= 7, "{counts:?}");
    let shares: Vec<f64> =
        chunks().map(|chunk| Map::read(&world, 0, chunk).floor_share()).collect();
    assert!(shares.iter().any(|&share| share < 0.3) && shares.iter().any(|&share| share > 0.7));
}

/// The share of tiles that differ in walkability from all four neighbours.
fn speckle(map: &Map) -> f64 {
    let is_alone = |at: &Point| {
        Direction::ALL.iter().all(|&side| map.is_walkable(at.step(side)) != map.is_walkable(*at))
    };
    map.area.grown(-1).points().filter(is_alone).count() as f64 / map.area.area() as f64
}

#[test]
fn floor_density_is_met_without_speckle() {
    for preset in PRESETS {
        for percent in (40..=70).step_by(5) {
            let target = f64::from(percent) / 100.0;
            let world = world(&format!("{preset}\nfloor_density = {target}"), percent as u64);
            // Far apart, so that each lies in a district of its own.
            let samples = Rect::new(0, 0, 30, 30)
                .points()
                .map(|at| Rect::new(at.x * 704, at.y * 704, 64, 64));
            let share =
                samples.map(|area| Map::read(&world, 0, area).floor_share()).sum::<f64>() / 900.0;
            println!("{preset}: {share:.3} for {target}");
            assert!((share - target).abs() <= 0.02, "{preset}: {share} for {target}");
            assert!(speckle(&Map::read(&world, 0, Rect::new(0, 0, 512, 512))) < 0.0005);
        }
    }
}

#[test]
fn fill_changes_the_caves_and_entropy_the_rooms() {
    let area = Rect::new(0, 0, 512, 512);
    for preset in PRESETS {
        let with = |setting: &str| world(&format!("{preset}\nfloor_density = 0\n{setting}"), 1);
        let [open, tight] = ["cave.fill = 0.42", "cave.fill = 0.55"]
            .map(|fill| Map::read(&with(fill), 0, area).floor_share());
        assert!(open > tight + 0.15, "{preset}: {open} and {tight}");
        let [rigid, loose] = ["entropy = 0", "entropy = 1"].map(|entropy| {
            let rooms = with(entropy).rooms(0, area).unwrap();
            rooms
                .iter()
                .map(|room| (room.bounds.width, room.bounds.height))
                .collect::<BTreeSet<_>>()
                .len()
        });
        assert!(loose > 5 * rigid, "{preset}: {rigid} and {loose} room shapes");
    }
}
