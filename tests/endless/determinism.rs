use everdelve::grid::MAX_COORDINATE;
use everdelve::random::Key;
use everdelve::{ChunkPos, Point, Rect, World};

use crate::common::world;
use crate::{PRESETS, random_worlds};

const FAR: i32 = MAX_COORDINATE - 299;
const AREAS: [Rect; 4] = [
    Rect::new(-150, -150, 300, 300),
    Rect::new(FAR, FAR, 300, 300),
    Rect::new(-MAX_COORDINATE, FAR, 300, 300),
    Rect::new(-MAX_COORDINATE, -MAX_COORDINATE, 300, 300),
];

fn generate_shuffled(world: &World, area: Rect, order: u64) {
    let mut chunks: Vec<ChunkPos> = area.chunks(world.chunk_size()).collect();
    Key::new(order).stream().shuffle(&mut chunks);
    chunks.into_iter().for_each(|chunk| world.generate_chunk(0, chunk).unwrap());
}

#[test]
fn request_order_changes_nothing() {
    for ((about, plain), (_, shuffled)) in random_worlds(2, 30).zip(random_worlds(2, 30)) {
        for area in AREAS {
            generate_shuffled(&shuffled, area, 1);
            assert!(plain.tiles(0, area) == shuffled.tiles(0, area), "{area}, {about}");
            assert_eq!(plain.rooms(0, area), shuffled.rooms(0, area));
        }
    }
}

#[test]
fn threads_and_eviction_change_nothing() {
    let area = Rect::new(-700, -700, 1400, 1400);
    for preset in PRESETS.into_iter().chain(["chunk_size = 256", "chunk_size = 16"]) {
        let expected = world(preset, 9).tiles(0, area).unwrap();
        let shared = world(&format!("{preset}\ncache_mib = 1"), 9);
        std::thread::scope(|scope| {
            for order in 0..4 {
                let (shared, expected) = (&shared, &expected);
                scope.spawn(move || {
                    generate_shuffled(shared, area, order);
                    assert!(shared.tiles(0, area).unwrap() == *expected, "{preset}");
                });
            }
        });
    }
}

#[test]
fn seeds_levels_and_far_places_differ() {
    let at = |x, y| Rect::square(Point::new(x, y), 128);
    let (first, second) = (world("", 1), world("", 2));
    let mut sums =
        vec![second.checksum(0, at(0, 0)).unwrap(), first.checksum(1, at(0, 0)).unwrap()];
    for shift in 7..30 {
        sums.extend(
            [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .map(|(x, y)| first.checksum(0, at(x << shift, y << shift)).unwrap()),
        );
    }
    let count = sums.len();
    sums.sort_unstable();
    sums.dedup();
    assert_eq!(sums.len(), count);
}

#[test]
fn a_seamless_cave_is_the_same_whatever_the_chunk_size() {
    let area = Rect::new(-256, -256, 512, 512);
    for iterations in [0, 5, 16] {
        let [small, large] = [16, 256].map(|size| {
            let toml = format!(
                "chunk_size = {size}\npockets.mode = 'leave'\ncave.iterations = {iterations}"
            );
            world(&toml, 4).tiles(0, area).unwrap()
        });
        let caves: Vec<_> =
            small.iter().zip(&large).filter(|(a, b)| **a <= 2 && **b <= 2).collect();
        assert!(caves.len() > area.area() / 3);
        assert!(caves.iter().all(|(a, b)| a == b), "{iterations} iterations");
    }
}
