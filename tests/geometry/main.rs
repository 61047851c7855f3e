//! Geometry against tile-by-tile definitions, on generated and edited terrain.

#[path = "../common/mod.rs"]
mod common;

mod autotile;
mod colliders;
mod instances;

use common::{Map, world};
use everdelve::geometry::Layer;
use everdelve::random::Key;
use everdelve::{Rect, World};

const WATER: u8 = 16;
const GLASS: u8 = 17;
const GATE: u8 = 18;
const KINDS: &str = "tiles = [
    { kind = 16, name = 'water', look = 'floor' },
    { kind = 17, name = 'glass', look = 'wall' },
    { kind = 18, name = 'gate', look = 'door', opaque = true },
]";

/// Each layer, with the kinds that it holds.
const LAYERS: [(Layer, &[u8]); 5] = [
    (Layer::Walls, &[1, 6, GLASS]),
    (Layer::Floors, &[2, 3, 4, 5, WATER, GATE]),
    (Layer::Blocked, &[0, 1, 6, WATER, GLASS, GATE]),
    (Layer::Opaque, &[0, 1, 6, GATE]),
    (Layer::Kind(everdelve::Tile(WATER)), &[WATER]),
];

/// Passes `check` areas of many shapes, each with a copy of the tiles in and round it.
fn each_case(check: impl Fn(&World, Rect, &Map)) {
    let mut random = Key::new(5).stream();
    for preset in ["preset = 'endless'", "preset = 'blank'\nwidth = 100\nheight = 80"] {
        let world = world(&format!("{preset}\n{KINDS}"), 1);
        let scribble = Rect::new(40, 30, 50, 40);
        let kinds: Vec<u8> = scribble
            .points()
            .map(|_| [1, 1, 2, 2, 5, WATER, GLASS, GATE][random.below(8) as usize])
            .collect();
        world.write_tiles(0, scribble, &kinds).unwrap();
        let mut areas = vec![
            Rect::new(0, 0, 64, 64),
            Rect::new(50, 40, 1, 1),
            Rect::new(9, 9, 0, 5),
            Rect::new(-130, 1, 300, 90),
        ];
        areas.extend([1, 2, 62, 63, 64, 65, 127, 128].map(|width| {
            Rect::new(random.between(-9, 60), random.between(-9, 50), width, random.between(1, 70))
        }));
        for area in areas {
            check(&world, area, &Map::read(&world, 0, area.grown(2)));
        }
    }
}
