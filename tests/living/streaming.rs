use std::collections::{BTreeMap, BTreeSet};

use everdelve::grid::MAX_COORDINATE;
use everdelve::random::Key;
use everdelve::{
    Changed, ChunkPos, Direction, ErrorKind, Event, EventKind, Object, ObjectKind, Point, Rect,
    Viewer, World,
};

use crate::{ORE, WATER, assert_refused, world};

fn viewer(x: i32, y: i32, radius: u32) -> Viewer {
    Viewer { position: Point::new(x, y), radius, ..Viewer::default() }
}

fn settle(world: &World) -> Vec<Event> {
    assert_eq!(world.update(u32::MAX).unwrap(), 0);
    world.drain_events(usize::MAX)
}

fn summary(events: &[Event]) -> Vec<(EventKind, i32, i32)> {
    events.iter().map(|event| (event.kind, event.chunk.x, event.chunk.y)).collect()
}

#[test]
fn the_first_update_at_the_origin_delivers_chunks_nearest_first_within_the_budget() {
    let world = world("", 1);
    world.set_viewer(0, viewer(0, 0, 200)).unwrap();
    assert_eq!(world.update(0).unwrap(), 64);
    assert_eq!(world.update(5).unwrap(), 59);
    let mut events = world.drain_events(2);
    assert_eq!((events[0].area, world.event_count()), (Rect::new(0, 0, 64, 64), 3));
    events.extend(settle(&world));
    let nearest = |event: &Event| event.area.points().map(|at| at.x * at.x + at.y * at.y).min();
    assert!(events.iter().map(nearest).is_sorted());
    assert!(events.len() == 64 && events.iter().all(|event| event.kind == EventKind::Entered));
    assert_eq!(settle(&world), []);
}

#[test]
fn pacing_across_a_border_drops_no_chunk() {
    let world = world("", 1);
    let step = |x| {
        world.set_viewer(0, viewer(x, 32, 0)).unwrap();
        summary(&settle(&world))
    };
    assert_eq!(step(63), [(EventKind::Entered, 0, 0)]);
    assert_eq!(step(64), [(EventKind::Entered, 1, 0)]);
    assert!([63, 64, 32, 95].into_iter().all(|x| step(x).is_empty()));
    assert_eq!(step(96), [(EventKind::Left, 0, 0)]);
}

#[test]
fn a_corner_edit_changes_three_neighbours_borders() {
    let world = world("", 1);
    world.set_viewer(0, viewer(0, 0, 100)).unwrap();
    settle(&world);
    world.set_tile(0, Point::new(0, 0), WATER).unwrap();
    world.set_tile(0, Point::new(9, 4), WATER).unwrap();
    let changed = |tiles: bool, redraw| {
        EventKind::Changed(Changed { tiles, border: !tiles, objects: false, redraw })
    };
    let expected = [
        (changed(true, Rect::new(0, 0, 11, 6)), 0, 0),
        (changed(false, Rect::new(0, -1, 2, 1)), 0, -1),
        (changed(false, Rect::new(-1, 0, 1, 2)), -1, 0),
        (changed(false, Rect::new(-1, -1, 1, 1)), -1, -1),
    ];
    assert_eq!(summary(&world.drain_events(9)), expected);
    world.fill_tiles(0, Rect::new(0, 0, 1, 1), WATER).unwrap();
    assert_eq!(world.event_count(), 0);
}

#[test]
fn events_are_cut_to_the_level() {
    let bounded = world("preset = 'blank'\nwidth = 80\nheight = 40", 1);
    bounded.set_viewer(0, viewer(0, 0, 4096)).unwrap();
    bounded.set_viewer(1, Viewer { level: 1, ..viewer(-500, 0, 10) }).unwrap();
    let areas: Vec<Rect> = settle(&bounded).iter().map(|event| event.area).collect();
    assert_eq!(areas, [Rect::new(0, 0, 64, 40), Rect::new(64, 0, 16, 40)]);

    let endless = world("", 1);
    endless.set_viewer(0, viewer(MAX_COORDINATE, -MAX_COORDINATE, 64)).unwrap();
    endless.set_viewer(1, viewer(-MAX_COORDINATE, MAX_COORDINATE, 64)).unwrap();
    let tiles = |event: &Event| endless.tiles(0, event.area).unwrap().len();
    assert_eq!(settle(&endless).iter().map(tiles).sum::<usize>(), 2 * 65 * 128);
}

#[test]
fn bad_viewers_are_refused() {
    let world = world("", 1);
    assert_refused(world.set_viewer(0, viewer(0, 0, u32::MAX)), ErrorKind::Limit, "radius");
    assert_refused(world.set_viewer(0, viewer(i32::MIN, 0, 1)), ErrorKind::Argument, "range");
    assert_refused(world.remove_viewer(0), ErrorKind::NotFound, "no viewer");
    (0..256).for_each(|id| world.set_viewer(id, viewer(0, 0, 1)).unwrap());
    assert_refused(world.set_viewer(256, viewer(0, 0, 1)), ErrorKind::Limit, "256 viewers");
    assert_eq!(settle(&world).len(), 4);
}

/// What a host has drawn: each chunk's tiles with the ring round them, and its objects.
#[derive(Default)]
struct Host(BTreeMap<(i32, ChunkPos), (Vec<u8>, Vec<Object>)>);

impl Host {
    fn handle(&mut self, world: &World, Event { kind, level, chunk, area }: Event) {
        let ring = area.grown(1);
        let (tiles, objects) =
            (world.tiles(level, ring).unwrap(), world.objects(level, area).unwrap());
        match kind {
            EventKind::Entered => {
                assert!(self.0.insert((level, chunk), (tiles, objects)).is_none())
            }
            EventKind::Left => assert!(self.0.remove(&(level, chunk)).is_some()),
            EventKind::Changed(changed) => {
                let drawn = self.0.get_mut(&(level, chunk)).unwrap();
                for at in changed.redraw.grown(i32::from(changed.tiles | changed.border)).points() {
                    drawn.0[ring.index_of(at)] = tiles[ring.index_of(at)];
                }
                if changed.objects {
                    drawn.1 = objects;
                }
            }
        }
    }
}

#[test]
fn a_host_that_drains_late_neither_leaks_nor_misses_a_change() {
    for seed in 0..20 {
        let (world, mut host) = (world("chunk_size = 16", seed), Host::default());
        let (mut random, mut viewers) = (Key::new(seed).stream(), BTreeMap::new());
        for _ in 0..400 {
            let at = Point::new(random.between(-60, 60), random.between(-30, 30));
            let (level, id, size) = (random.between(0, 1), random.below(3), random.between(1, 30));
            match random.below(9) {
                0 => {
                    let placed = Viewer { level, position: at, radius: size as u32, margin: 8 };
                    world.set_viewer(id, placed).unwrap();
                    viewers.insert(id, placed);
                }
                1 if size < 8 => {
                    assert_eq!(world.remove_viewer(id).is_ok(), viewers.remove(&id).is_some())
                }
                2 => world.set_tile(level, at, ORE).unwrap(),
                3 => world.fill_tiles(level, Rect::square(at, size), WATER).unwrap(),
                4 => {
                    _ = world.add_object(level, ObjectKind::ITEM, at, Direction::East, &[]).unwrap()
                }
                5 => {
                    if let Some(object) = world.objects(level, Rect::square(at, 9)).unwrap().pop() {
                        world
                            .move_object(level, object.id, at.transposed(), object.facing)
                            .unwrap();
                    }
                }
                6 => _ = world.update(size as u32).unwrap(),
                7 => world
                    .drain_events(size as usize)
                    .into_iter()
                    .for_each(|event| host.handle(&world, event)),
                8 if size < 8 => {
                    settle(&world).into_iter().for_each(|event| host.handle(&world, event));
                    let within = |margin: i32| -> BTreeSet<_> {
                        let chunks = |viewer: &Viewer| {
                            let area = Rect::square(viewer.position, 1)
                                .grown(viewer.radius as i32 + margin);
                            std::iter::repeat(viewer.level).zip(area.chunks(16))
                        };
                        viewers.values().flat_map(chunks).collect()
                    };
                    let held: BTreeSet<_> = host.0.keys().copied().collect();
                    assert!(held.is_superset(&within(0)) && held.is_subset(&within(8)));
                    for (&(level, chunk), (tiles, objects)) in &host.0 {
                        let area = world.chunk_bounds(chunk).unwrap();
                        assert_eq!(*tiles, world.tiles(level, area.grown(1)).unwrap());
                        assert_eq!(*objects, world.objects(level, area).unwrap());
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn widening_a_door_redraws_the_chunk_that_holds_its_first_tile() {
    let world = world("preset = 'blank'\nchunk_size = 16", 1);
    world.write_tiles(0, Rect::new(14, 5, 4, 1), &[1, 5, 5, 1]).unwrap();
    world.set_viewer(0, viewer(16, 5, 8)).unwrap();
    settle(&world);
    world.set_tile(0, Point::new(17, 5), everdelve::Tile::DOOR).unwrap();
    let events = settle(&world);
    let first = events.iter().find(|event| event.chunk == ChunkPos::new(0, 0)).unwrap();
    assert!(
        matches!(first.kind, EventKind::Changed(changed) if changed.border && changed.redraw.contains(Point::new(15, 5)))
    );
}

#[test]
fn a_bounded_level_waits_for_an_update_and_one_that_fails_holds_up_no_other() {
    let world = world("preset = 'bsp'\noverrides = [{ first = 1, rooms.min_count = 999 }]", 1);
    world.set_viewer(0, viewer(90, 9, 99)).unwrap();
    world.set_viewer(1, Viewer { level: 1, ..viewer(9, 9, 99) }).unwrap();
    assert_eq!((world.update(0), world.memory().state_bytes), (Ok(4), 0));
    assert_refused(world.update(9), ErrorKind::Unsatisfiable, "level 1");
    assert_eq!(summary(&settle(&world)), [(EventKind::Entered, 1, 0), (EventKind::Entered, 0, 0)]);
}
