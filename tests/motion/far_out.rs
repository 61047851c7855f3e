//! The same tiles give the same answers, bit for bit, wherever they lie.

use everdelve::geometry::Layer;
use everdelve::grid::MAX_COORDINATE;
use everdelve::nav::{AnyAngleQuery, Body, Cast, FieldQuery, Outcome, Ray};
use everdelve::{Point, Rect, Tile, Vec2};

const SIDE: i32 = 64;

/// Every position that the calls give in a yard of pillars at `origin`, measured from there.
fn results(origin: Point) -> Vec<Vec2> {
    let (world, area) = (crate::common::world("", 1), Rect::square(origin, SIDE));
    let is_wall =
        |at: Point| at.x % 63 == 0 || at.y % 63 == 0 || (at.x * at.x + 3 * at.y) % 23 == 0;
    let tiles = Rect::new(0, 0, SIDE, SIDE)
        .points()
        .map(|at| if is_wall(at) { Tile::WALL.0 } else { Tile::FLOOR.0 });
    world.write_tiles(0, area, &Vec::from_iter(tiles)).unwrap();
    let at = |x: f64, y: f64| Vec2::new(f64::from(origin.x) + x, f64::from(origin.y) + y);
    let (start, goal) = (at(2.5 + 1.0 / 65_536.0, 2.625), at(58.375, 49.5));

    let mut all = Vec::new();
    let path =
        world.find_any_angle_path(0, &AnyAngleQuery::new(start, goal, 0.3), &mut all).unwrap();
    assert!(path.outcome == Outcome::Found && path.points.len() > 2);

    let mut casts = [Cast::Clear];
    world
        .cast_rays(0, Layer::Blocked, &[Ray { from: start, to: goal, radius: 0.3 }], &mut casts)
        .unwrap();
    let [Cast::Hit(hit)] = casts else { panic!("{casts:?}") };
    all.extend([hit.position, hit.point]);

    let (query, mut field) = (FieldQuery::new(area), vec![0.0; area.area()]);
    world.read_distance_field(0, &query, &[origin + Point::new(58, 49)], &mut field).unwrap();
    let mut bodies = [Body::new(start, 0.3, 5.0); 20];
    (0..200).for_each(|_| world.steer_crowd(0, &query, &field, 0.02, &mut bodies).unwrap());
    all.extend(bodies.map(|body| body.position));

    all.extend(world.nav_mesh(0, area, Layer::Blocked, 0.3).unwrap().vertices);
    all.iter().map(|at| Vec2::new(at.x - f64::from(origin.x), at.y - f64::from(origin.y))).collect()
}

#[test]
fn results_are_the_same_at_the_edges_of_a_level_as_at_its_origin() {
    let (near, far) = (results(Point::new(0, 0)), MAX_COORDINATE - SIDE);
    assert_eq!(near, results(Point::new(far, -MAX_COORDINATE)));
    assert_eq!(near, results(Point::new(-MAX_COORDINATE, far)));
}
