use std::collections::BTreeSet;

use everdelve::geometry::{Autotile, BLOB_MASKS, Layer, NOT_IN_LAYER};
use everdelve::{ErrorKind, Point, Rect, Tile};

use crate::common::world;
use crate::{LAYERS, each_case};

#[test]
fn indices_follow_from_the_neighbours() {
    each_case(|world, area, map| {
        for (layer, kinds) in LAYERS {
            let [sides, blob, dual] =
                [Autotile::Sides, Autotile::Blob, Autotile::DualGrid].map(|scheme| {
                    let mut indices = vec![99; area.area()];
                    world.read_autotiles(0, area, layer, scheme, &mut indices).unwrap();
                    indices
                });
            for (index, at) in area.points().enumerate() {
                let joins = |x, y| {
                    let kind = map.kind(at + Point::new(x, y));
                    u8::from(kinds.contains(&kind) || kind == 0 && layer == Layer::Walls)
                };
                assert_eq!(
                    dual[index],
                    joins(0, -1) + 2 * joins(0, 0) + 4 * joins(-1, 0) + 8 * joins(-1, -1)
                );
                if !kinds.contains(&map.kind(at)) {
                    assert_eq!((sides[index], blob[index]), (NOT_IN_LAYER, NOT_IN_LAYER));
                    continue;
                }
                let mask = joins(0, -1) + 2 * joins(1, 0) + 4 * joins(0, 1) + 8 * joins(-1, 0);
                let corner = |x, y| joins(x, y) & joins(x, 0) & joins(0, y);
                let corners = 16 * corner(1, -1)
                    + 32 * corner(1, 1)
                    + 64 * corner(-1, 1)
                    + 128 * corner(-1, -1);
                assert_eq!(
                    (sides[index], BLOB_MASKS[usize::from(blob[index])]),
                    (mask, mask + corners),
                    "{at}"
                );
            }
        }
    });
}

#[test]
fn the_blob_masks_are_distinct_and_keep_their_order() {
    assert_eq!(BLOB_MASKS.iter().collect::<BTreeSet<_>>().len(), 47);
    assert_eq!(BLOB_MASKS[..8], [0, 1, 2, 3, 19, 4, 5, 6]);
    assert_eq!(BLOB_MASKS[46], 255);
}

#[test]
fn variants_are_the_scaled_tile_randoms_whatever_is_edited() {
    let (world, area) = (world("", 1), Rect::new(-20, -20, 50, 30));
    world.fill_tiles(2, area, Tile::WALL).unwrap();
    for count in [1, 5, 256] {
        let mut variants = vec![0; area.area()];
        world.read_variants(2, area, 7, count, &mut variants).unwrap();
        let expected = area.points().map(|at| {
            (f64::from(world.tile_random(2, at, 7).unwrap()) / 2f64.powi(32) * f64::from(count))
                as u8
        });
        assert!(expected.eq(variants));
    }
}

#[test]
fn bad_requests_are_refused() {
    let (world, area, mut bytes) = (world("", 1), Rect::new(0, 0, 4, 4), [0; 16]);
    let kind_of = |result: everdelve::Result<()>| result.unwrap_err().kind();
    assert_eq!(kind_of(world.read_variants(0, area, 0, 0, &mut bytes)), ErrorKind::Argument);
    assert_eq!(
        kind_of(world.read_autotiles(0, area, Layer::Kind(Tile(99)), Autotile::Blob, &mut bytes)),
        ErrorKind::Argument
    );
    assert_eq!(
        kind_of(world.read_autotiles(0, area, Layer::Walls, Autotile::Blob, &mut bytes[1..])),
        ErrorKind::Buffer
    );
    assert_eq!(
        kind_of(world.rectangles(0, Rect::new(0, 0, 9000, 9000), Layer::Walls, drop)),
        ErrorKind::Limit
    );
}

#[test]
fn a_secret_door_leaves_no_seam_in_its_wall() {
    let (world, wall) = (world("preset = 'quest'", 1), Rect::new(4, 4, 3, 1));
    world.fill_tiles(0, wall.grown(1), Tile::WALL).unwrap();
    world.fill_tiles(0, wall, Tile::ROOM_WALL).unwrap();
    world.set_tile(0, Point::new(5, 4), Tile::SECRET_DOOR).unwrap();
    let (layer, mut sides) = (Layer::Kind(Tile::ROOM_WALL), [0; 3]);
    world.read_autotiles(0, wall, layer, Autotile::Sides, &mut sides).unwrap();
    assert_eq!(sides, [2, 2 | 8, 8]);
}
