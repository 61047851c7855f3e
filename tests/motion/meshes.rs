//! Navigation meshes.

use std::collections::{BTreeMap, BTreeSet};

use everdelve::geometry::{Layer, NavMesh};
use everdelve::{Point, Rect, Vec2};

use crate::maps::{Dice, Map};
use crate::oracle::*;

const RADII: [f64; 9] = [0.0, 0.125, 0.25, 0.4375, 0.5, 0.75, 1.0, 1.5, 2.125];

/// A vertex as whole sixteenths of a tile.
type Key = (i32, i32);

fn key(at: Vec2) -> Key {
    assert!((at.x * 16.0).fract() == 0.0 && (at.y * 16.0).fract() == 0.0, "{at}");
    ((at.x * 16.0) as i32, (at.y * 16.0) as i32)
}

/// Each edge's ends, with its polygon and its neighbour.
fn edges(mesh: &NavMesh) -> BTreeMap<(Key, Key), (u32, Option<u32>)> {
    let mut all = BTreeMap::new();
    for (index, &polygon) in (0..).zip(&mesh.polygons) {
        let edges = mesh.edges_of(polygon);
        for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            let [from, to] = [edge, next].map(|edge| key(mesh.vertices[edge.vertex as usize]));
            assert!(from != to && all.insert((from, to), (index, edge.neighbour)).is_none());
        }
    }
    all
}

/// Whether a square with half a side of `radius` is clear of the walls.
fn has_room(map: &Map, at: Vec2, radius: f64) -> bool {
    walls_near(map, at, at, radius)
        .map(Vec2::centre_of)
        .all(|wall| (wall.x - at.x).abs().max((wall.y - at.y).abs()) > radius + 0.5)
}

/// Points along an edge, each a little to its left, which is outside its polygon.
fn just_outside((from, to): (Key, Key)) -> impl Iterator<Item = Vec2> {
    let (x, y) = (f64::from((to.0 - from.0).signum()), f64::from((to.1 - from.1).signum()));
    (0..(to.0 - from.0).abs() + (to.1 - from.1).abs()).map(move |step| {
        let along = f64::from(step) + 0.5;
        Vec2::new(
            (f64::from(from.0) + x * along + y / 2.0) / 16.0,
            (f64::from(from.1) + y * along - x / 2.0) / 16.0,
        )
    })
}

#[test]
fn random_meshes_cover_the_ground_with_room_exactly_once() {
    for seed in 0..90 {
        let dice = &mut Dice::new(seed);
        let (map, radius) = (cluttered(dice, &[20, 80], 1), RADII[seed as usize % RADII.len()]);
        let [width, height] = [(); 2].map(|()| dice.pick(&[1, 2, 9, 32, 70]));
        let area = Rect::new(dice.below(9) - 4, dice.below(9) - 4, width, height);
        let mesh = map.world.nav_mesh(0, area, Layer::Blocked, radius).unwrap();
        let polygons: Vec<Vec<Vec2>> = (mesh.polygons.iter())
            .map(|&polygon| {
                mesh.edges_of(polygon)
                    .iter()
                    .map(|edge| mesh.vertices[edge.vertex as usize])
                    .collect()
            })
            .collect();
        // Only a convex polygon that runs clockwise has its inside to the right of every edge.
        let holds = |corners: &&Vec<Vec2>, at: Vec2| {
            let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.all(|(a, b)| (b.x - a.x) * (at.y - a.y) > (b.y - a.y) * (at.x - a.x))
        };
        for _ in 0..1500 {
            let at = position_in(dice, area.grown(1));
            let at = Vec2::new(at.x + 1e-6, at.y + 1e-6);
            let expected = area.contains(tile_at(at)) && has_room(&map, at, radius);
            let count = polygons.iter().filter(|corners| holds(corners, at)).count();
            assert_eq!(count, usize::from(expected), "seed {seed}: {at}");
        }
        let distinct = BTreeSet::from_iter(mesh.vertices.iter().map(|&at| key(at)));
        assert_eq!(distinct.len(), mesh.vertices.len());
    }
}

#[test]
fn random_meshes_share_every_edge_that_is_not_on_a_wall_even_across_areas() {
    let mut crossings = 0;
    for seed in 0..90 {
        let dice = &mut Dice::new(seed);
        let (map, radius) = (cluttered(dice, &[20, 70], 1), RADII[seed as usize % RADII.len()]);
        let mut cuts = |side: i32| {
            let (first, second) = (1 + dice.below(side / 2), dice.pick(&[1, 2, 7]));
            [-1, first, first + second, side + 1]
        };
        let (columns, rows) = (cuts(map.area.width), cuts(map.area.height));
        let meshes = Vec::from_iter(Rect::new(0, 0, 3, 3).points().map(|Point { x, y }| {
            let (across, down) = (&columns[x as usize..], &rows[y as usize..]);
            let area = Rect::new(across[0], down[0], across[1] - across[0], down[1] - down[0]);
            edges(&map.world.nav_mesh(0, area, Layer::Blocked, radius).unwrap())
        }));
        for mesh in &meshes {
            for (&(from, to), &(_, neighbour)) in mesh {
                assert_eq!(neighbour, mesh.get(&(to, from)).map(|twin| twin.0));
                let is_shared = meshes.iter().any(|other| other.contains_key(&(to, from)));
                crossings += usize::from(is_shared && neighbour.is_none());
                assert!(
                    is_shared || just_outside((from, to)).all(|at| !has_room(&map, at, radius)),
                    "seed {seed}: {from:?} {to:?}"
                );
            }
        }
    }
    assert!(crossings > 2000, "{crossings}");
}

#[test]
fn an_empty_area_has_no_mesh_and_a_bad_radius_is_an_error() {
    let world = Map::open(8, 8, 1).world;
    assert_eq!(
        world.nav_mesh(0, Rect::new(2, 2, 0, 3), Layer::Blocked, 0.25),
        Ok(NavMesh::default())
    );
    for radius in [-0.1, 16.5, f64::NAN] {
        let error = world.nav_mesh(0, Rect::new(0, 0, 8, 8), Layer::Blocked, radius).unwrap_err();
        assert!(error.to_string().contains("must be from 0 to 16"), "{error}");
    }
}
