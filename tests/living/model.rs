//! Random calls against a plain model: maps of changes over a world that is only ever read.

use std::collections::BTreeMap;

use everdelve::nav::PathQuery;
use everdelve::{Direction, FIRST_ADDED_ID, Object, ObjectKind, Point, Rect, Tile, World};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::world;

/// Where the calls fall. Bounded levels cover only part of it.
const STAGE: Rect = Rect::new(-20, -10, 170, 110);
const LEVELS: i32 = 2;
/// The last is undeclared.
const KINDS: [u8; 9] = [1, 2, 3, 4, 5, 6, 16, 200, 99];

#[derive(Clone, Debug)]
enum Call {
    Read(Rect),
    Set(Point, u8),
    Fill(Rect, u8),
    Write(Rect, Vec<u8>),
    /// Writes the generated tiles back.
    Restore(Rect),
    Add(Point, Direction, Vec<u8>),
    Move(Index, Point, Direction),
    SetPayload(Index, Vec<u8>),
    Remove(Index),
    Path(Point, Point),
    LimitCache(u64),
    Reload,
}

fn calls() -> impl Strategy<Value = (i32, Call)> {
    let point = || (-20..80, -10..60).prop_map(|(x, y)| Point::new(x, y));
    let area = || {
        (point(), 0..70, 0..40).prop_map(|(at, width, height)| Rect::new(at.x, at.y, width, height))
    };
    let (kind, facing) = (|| select(&KINDS), || select(&Direction::ALL));
    let (index, payload) = (any::<Index>, || prop::collection::vec(any::<u8>(), 0..3));
    let call = prop_oneof![
        area().prop_map(Call::Read),
        (point(), kind()).prop_map(|(at, kind)| Call::Set(at, kind)),
        (area(), kind()).prop_map(|(area, kind)| Call::Fill(area, kind)),
        (area(), prop::collection::vec(kind(), 1..8))
            .prop_map(|(area, kinds)| Call::Write(area, kinds)),
        prop_oneof![area(), Just(STAGE)].prop_map(Call::Restore),
        (point(), facing(), payload()).prop_map(|(at, facing, bytes)| Call::Add(at, facing, bytes)),
        (index(), point(), facing()).prop_map(|(which, to, facing)| Call::Move(which, to, facing)),
        (index(), payload()).prop_map(|(which, bytes)| Call::SetPayload(which, bytes)),
        index().prop_map(Call::Remove),
        (point(), point()).prop_map(|(start, goal)| Call::Path(start, goal)),
        select(&[0, 20_000, 60_000, 1 << 26]).prop_map(Call::LimitCache),
        Just(Call::Reload),
    ];
    (0..LEVELS, call)
}

struct Level {
    generated: Vec<u8>,
    tiles: Vec<u8>,
    objects: BTreeMap<i64, (Object, Vec<u8>)>,
    /// Removed ones too.
    ids: Vec<i64>,
}

impl Level {
    fn new(pristine: &World, level: i32) -> Self {
        let (tiles, objects) =
            (pristine.tiles(level, STAGE).unwrap(), pristine.objects(level, STAGE).unwrap());
        Self {
            generated: tiles.clone(),
            tiles,
            ids: objects.iter().map(|object| object.id).chain([0]).collect(),
            objects: objects.into_iter().map(|object| (object.id, (object, Vec::new()))).collect(),
        }
    }

    fn has(&self, at: Point) -> bool {
        self.generated[STAGE.index_of(at)] != 0
    }

    /// Whether the edit is allowed.
    fn write(&mut self, area: Rect, kinds: &[u8]) -> bool {
        let is_allowed = area.points().all(|at| self.has(at)) && !kinds.contains(&99);
        for (at, &kind) in area.points().zip(kinds.iter().cycle()).filter(|_| is_allowed) {
            self.tiles[STAGE.index_of(at)] = kind;
        }
        is_allowed
    }

    fn check(&self, world: &World, level: i32, area: Rect) {
        assert_eq!(world.tiles(level, area).unwrap(), crop(&self.tiles, area));
        let inside = || self.objects.values().filter(|(object, _)| area.contains(object.position));
        assert_eq!(
            world.objects(level, area).unwrap(),
            inside().map(|own| own.0).collect::<Vec<_>>()
        );
        for &id in &self.ids {
            let found = world.object(level, id).ok().zip(world.payload(level, id).ok());
            assert_eq!(found.as_ref(), self.objects.get(&id));
        }
    }
}

fn crop(tiles: &[u8], area: Rect) -> Vec<u8> {
    area.points().map(|at| tiles[STAGE.index_of(at)]).collect()
}

fn run(toml: &str, seed: u64, calls: Vec<(i32, Call)>) {
    let pristine = world(toml, seed);
    let mut levels: Vec<Level> = (0..LEVELS).map(|level| Level::new(&pristine, level)).collect();
    // The second copy makes the same changes, but is never evicted, saved or loaded.
    let (mut copies, mut next_id) = ([world(toml, seed), world(toml, seed)], FIRST_ADDED_ID);
    for (level, call) in calls {
        let model = &mut levels[level as usize];
        let room = |at| pristine.room_at(level, at).unwrap().map(|room| room.id);
        let expect = |succeeds: bool, call: &dyn Fn(&World) -> everdelve::Result<()>| {
            copies.iter().for_each(|copy| assert_eq!(call(copy).is_ok(), succeeds));
        };
        match call {
            Call::Read(area) => model.check(&copies[0], level, area),
            Call::Set(at, kind) => {
                expect(model.write(Rect::square(at, 1), &[kind]), &|world| {
                    world.set_tile(level, at, Tile(kind))
                });
            }
            Call::Fill(area, kind) => expect(model.write(area, &[kind]), &|world| {
                world.fill_tiles(level, area, Tile(kind))
            }),
            Call::Write(area, kinds) => {
                let tiles: Vec<u8> = kinds.into_iter().cycle().take(area.area()).collect();
                expect(model.write(area, &tiles), &|world| world.write_tiles(level, area, &tiles));
            }
            Call::Restore(area) => {
                let tiles = crop(&model.generated, area);
                expect(model.write(area, &tiles), &|world| world.write_tiles(level, area, &tiles));
            }
            Call::Add(position, facing, payload) => {
                let (id, kind) = (next_id, ObjectKind::MONSTER);
                let add = |world: &World| world.add_object(level, kind, position, facing, &payload);
                expect(model.has(position), &|world| add(world).map(|given| assert_eq!(given, id)));
                if model.has(position) {
                    model.objects.insert(
                        id,
                        (Object { id, kind, position, facing, room: room(position) }, payload),
                    );
                    model.ids.push(id);
                    next_id += 1;
                }
            }
            Call::Move(which, position, facing) => {
                let (id, is_inside) = (*which.get(&model.ids), model.has(position));
                let own = model.objects.get_mut(&id).filter(|_| is_inside);
                let moved = own
                    .map(|own| own.0 = Object { position, facing, room: room(position), ..own.0 });
                expect(moved.is_some(), &|world| world.move_object(level, id, position, facing));
            }
            Call::SetPayload(which, payload) => {
                let id = *which.get(&model.ids);
                let set = model.objects.get_mut(&id).map(|own| own.1.clone_from(&payload));
                expect(set.is_some(), &|world| world.set_payload(level, id, &payload));
            }
            Call::Remove(which) => {
                let id = *which.get(&model.ids);
                expect(model.objects.remove(&id).is_some(), &|world| {
                    world.remove_object(level, id)
                });
            }
            // What navigation has derived must follow the edits: a fresh load has derived nothing.
            Call::Path(start, goal) => {
                let fresh = World::load(&copies[0].save().unwrap()).unwrap();
                for prepared in [false, true] {
                    let query = PathQuery { prepared, ..PathQuery::new(start, goal) };
                    let path = |world: &World| {
                        format!("{:?}", world.find_path(level, &query, &mut Vec::new()))
                    };
                    copies.iter().for_each(|copy| assert_eq!(path(copy), path(&fresh)));
                }
            }
            Call::LimitCache(bytes) => copies[0].set_cache_limit(bytes),
            Call::Reload => copies[0] = World::load(&copies[0].save().unwrap()).unwrap(),
        }
    }
    for (level, model) in (0..).zip(&levels) {
        copies.iter().for_each(|copy| model.check(copy, level, STAGE));
    }
    assert_eq!(copies[0].save().unwrap(), copies[1].save().unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_world_always_agrees_with_the_model(
        toml in select(&[
            "",
            "chunk_size = 16",
            "chunk_size = 128",
            "deposits = [{ from = 'wall', to = 'ore' }, { from = 'floor', to = 'water' }]",
            "preset = 'bsp'\nwidth = 131\nheight = 70",
            "preset = 'cave'\nchunk_size = 32\ndeposits = [{ from = 'wall', to = 'ore' }]",
        ]),
        seed: u64,
        calls in prop::collection::vec(calls(), 0..80),
    ) {
        run(toml, seed, calls);
    }
}
