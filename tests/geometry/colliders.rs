use everdelve::geometry::{Ends, Layer};
use everdelve::{Point, Rect};

use crate::common::world;
use crate::{LAYERS, each_case};

#[test]
fn rectangles_cover_the_layer_exactly_once() {
    each_case(|world, area, map| {
        for (layer, kinds) in LAYERS {
            let mut covered = Vec::new();
            world
                .rectangles(0, area, layer, |rectangle| covered.extend(rectangle.points()))
                .unwrap();
            covered.sort_by_key(|at| (at.y, at.x));
            assert!(
                covered.into_iter().eq(area.points().filter(|&at| kinds.contains(&map.kind(at)))),
                "{layer:?} in {area}"
            );
        }
    });
}

#[test]
fn rectangles_merge_across_pages() {
    let (world, mut found) = (world("preset = 'blank'\nwidth = 200\nheight = 130", 1), Vec::new());
    world.fill_tiles(0, Rect::new(0, 0, 200, 130), everdelve::Tile::FLOOR).unwrap();
    world.fill_tiles(0, Rect::new(10, 20, 182, 100), everdelve::Tile::WALL).unwrap();
    world
        .rectangles(0, Rect::new(0, 0, 200, 130), Layer::Walls, |rectangle| found.push(rectangle))
        .unwrap();
    assert_eq!(found, [Rect::new(10, 20, 182, 100)]);
}

#[test]
fn outlines_run_along_each_edge_once_with_the_layer_on_their_right() {
    each_case(|world, area, map| {
        for ((layer, kinds), ends) in
            LAYERS.into_iter().flat_map(|layer| [(layer, Ends::Open), (layer, Ends::Closed)])
        {
            let is_solid = |at: Point| {
                kinds.contains(&map.kind(at)) && (ends == Ends::Open || area.contains(at))
            };
            let mut expected = Vec::new();
            for at in area.points().filter(|&at| is_solid(at)) {
                let corners =
                    [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)].map(|(x, y)| at + Point::new(x, y));
                let outside =
                    [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| at + Point::new(x, y));
                expected.extend(
                    (0..4)
                        .filter(|&side| !is_solid(outside[side]))
                        .map(|side| (corners[side], corners[side + 1])),
                );
            }
            let mut edges = Vec::new();
            let walk = |corners: &[Point], is_loop: bool| {
                let is_on_rim = |at: &Point| {
                    !Rect::new(area.x + 1, area.y + 1, area.width - 1, area.height - 1)
                        .contains(*at)
                };
                assert!(
                    is_loop
                        || ends == Ends::Open
                            && is_on_rim(&corners[0])
                            && is_on_rim(corners.last().unwrap())
                );
                let path = [corners, &corners[..usize::from(is_loop)]].concat();
                let steps: Vec<Point> = path
                    .windows(2)
                    .map(|pair| pair[1] - pair[0])
                    .map(|way| Point::new(way.x.signum(), way.y.signum()))
                    .collect();
                assert!(steps.iter().all(|step| step.x.abs() + step.y.abs() == 1));
                assert!(
                    steps.windows(2).all(|pair| pair[0] != pair[1])
                        && !(is_loop && steps.first() == steps.last()),
                    "not a corner"
                );
                for (pair, &step) in path.windows(2).zip(&steps) {
                    let along = std::iter::successors(Some(pair[0]), |&at| Some(at + step))
                        .take_while(|&at| at != pair[1]);
                    edges.extend(along.map(|at| (at, at + step)));
                }
            };
            world.outlines(0, area, layer, ends, walk).unwrap();
            edges.sort_unstable();
            expected.sort_unstable();
            assert!(edges == expected, "{layer:?}, {ends:?} in {area}");
        }
    });
}
