//! Variants, sockets, weights and outcomes.

use everdelve::random::Key;
use everdelve::wfc::{Constraints, Order, Outcome, Query, Rules, Side, Sides, Symmetry, Tileset};

use crate::oracle::*;

/// The pixels along one side of a picture, left to right or top to bottom.
fn edge(picture: &Rows, side: usize) -> Vec<u16> {
    let last = picture.len() - 1;
    (0..=last)
        .map(|at| [picture[0][at], picture[at][last], picture[last][at], picture[at][0]][side])
        .collect()
}

fn turned(picture: &Rows, rotation: u8, is_mirrored: bool) -> Rows {
    let picture = (0..rotation).fold(picture.clone(), |picture, _| rotated(&picture));
    if is_mirrored { mirrored(&picture) } else { picture }
}

fn words(pixels: impl IntoIterator<Item = u16>) -> String {
    pixels.into_iter().map(|pixel| format!("c{pixel} ")).collect()
}

/// Random 3x3 pictures with all 8 variants, whose sockets spell their edges and, in 3D, their face.
fn pictured(tiles: usize, colours: u32, is_3d: bool) -> (Rules, Vec<Rows>) {
    let (mut tileset, mut pictures, mut random) =
        (Tileset::default(), Vec::new(), Key::new(3).stream());
    for tile in 0..tiles {
        let picture = rows(&[(); 9].map(|()| random.below(colours) as u16), 3);
        let name = format!("t{tile}");
        tileset.add_tile(&name, Symmetry::F, 1.0).unwrap();
        for side in 0..4 {
            let mut pixels = edge(&picture, side);
            if side >= 2 {
                pixels.reverse();
            }
            tileset.set_socket(&name, Side::ALL[side], &words(pixels)).unwrap();
        }
        for side in [Side::Up, Side::Down].into_iter().filter(|_| is_3d) {
            tileset
                .set_socket(&name, side, &words((0..4).map(|side| edge(&picture, side)[1])))
                .unwrap();
        }
        pictures.push(picture);
    }
    let rules = tileset.rules(None).unwrap();
    let variants = rules.variants().iter();
    let pictures =
        variants.map(|v| turned(&pictures[v.tile as usize], v.rotation, v.mirrored)).collect();
    (rules, pictures)
}

fn pictures_fit(pictures: &[Rows], a: u16, side: usize, b: u16) -> bool {
    let [a, b] = [a, b].map(|id| &pictures[usize::from(id)]);
    match side {
        0..4 => edge(a, side) == edge(b, OPPOSITE[side]),
        _ => (0..4).all(|side| edge(a, side)[1] == edge(b, side)[1]),
    }
}

#[test]
fn sockets_allow_exactly_the_variants_whose_turned_pictures_match() {
    let (rules, pictures) = pictured(6, 2, true);
    for (a, side) in (0..48).flat_map(|a| (0..6).map(move |side| (a, side))) {
        let expected: Vec<u16> = (0..48).filter(|&b| pictures_fit(&pictures, a, side, b)).collect();
        assert_eq!(rules.neighbours(a, Side::ALL[side]).unwrap(), expected, "{a} on side {side}");
    }
}

#[test]
fn every_width_of_set_solves_in_two_and_three_dimensions() {
    for (tiles, is_3d, order) in [8, 16, 24, 32, 40, 512].into_iter().flat_map(|tiles| {
        [
            (tiles, false, Order::Entropy),
            (tiles, false, Order::Scanline),
            (tiles, true, Order::Entropy),
        ]
    }) {
        let (rules, pictures) = pictured(tiles, 2, is_3d);
        assert_eq!(rules.variant_count(), tiles * 8);
        let query = Query {
            size: if is_3d { [6, 5, 4] } else { [20, 15, 1] },
            order,
            ..Query::new(1, 0, 0)
        };
        let ids = solved(&rules, &query);
        assert!(all_fit(&query, &ids, |a, side, b| pictures_fit(&pictures, a, side, b)));
        assert!(variety(&ids).0 > 10);
    }
}

#[test]
fn a_pair_holds_in_every_turn_of_its_tiles() {
    let shapes = [
        ("X", "#.#/.../#.#"),
        ("I", "#.#/#.#/#.#"),
        ("\\", ".##/#.#/##."),
        ("L", "#.#/#../###"),
        ("T", "###/.../#.#"),
        ("F", "..#/#../###"),
    ];
    let picture = |tile: usize, turn: u8| {
        turned(&text_rows(&shapes[tile].1.replace('/', "\n")), turn % 4, turn >= 4)
    };
    let tiles: String = shapes
        .iter()
        .map(|(class, _)| format!("<tile name='{class}' symmetry='{class}'/>"))
        .collect();
    // Every tile needs some neighbour.
    let ends =
        shapes.iter().flat_map(|(class, _)| (0..4).map(move |turn| format!("{class} {turn}")));
    let filler: String = ends.map(|end| format!("<neighbor left='X' right='{end}'/>")).collect();
    for (a, b, turn) in
        (1..6).flat_map(|a| (1..6).flat_map(move |b| (0..8).map(move |turn| (a, b, turn))))
    {
        let pair = format!("<neighbor left='{} {turn}' right='{}'/>", shapes[a].0, shapes[b].0);
        let xml = format!("<set><tiles>{tiles}</tiles><neighbors>{filler}{pair}</neighbors></set>");
        let rules = Rules::from_xml(&xml, None).unwrap();
        let drawn = |id: usize| {
            let variant = rules.variants()[id];
            picture(variant.tile as usize, variant.rotation + 4 * u8::from(variant.mirrored))
        };
        let beside = |a: Rows, b: Rows| -> Rows {
            a.into_iter().zip(b).map(|(a, b)| [a, b].concat()).collect()
        };
        let given = beside(picture(a, turn), picture(b, 0));
        let expected: Vec<Rows> = (0..8).map(|turn| turned(&given, turn % 4, turn >= 4)).collect();
        let allows = listed_pairs(&rules);
        for (a, b) in (1..21).flat_map(|a| (1..21).map(move |b| (a, b))) {
            assert_eq!(
                allows(a as u16, 1, b as u16),
                expected.contains(&beside(drawn(a), drawn(b)))
            );
            assert_eq!(
                allows(a as u16, 2, b as u16),
                expected.contains(&[drawn(a), drawn(b)].concat())
            );
        }
    }
}

#[test]
fn toml_pairs_and_subsets_keep_fixed_tiles_upright() {
    let toml = r#"
        tiles = [{ name = "cloud", symmetry = "X" }, { name = "sky" }, { name = "soil" }]
        pairs = [["sky", "east", "sky"], ["sky", "south", "sky"], ["sky", "south", "soil"],
                 ["soil", "east", "soil"], ["soil", "south", "soil"], ["cloud", "east", "sky"]]
        subsets.plain = ["sky", "soil"]"#;
    let rules = Rules::from_toml(toml, Some("plain")).unwrap();
    assert_eq!((rules.tile_name(0).unwrap(), rules.ids("soil").unwrap()), ("sky", vec![1]));
    let of_soil = Side::ALL.map(|side| rules.neighbours(1, side).unwrap());
    assert_eq!(of_soil, [vec![0, 1], vec![1], vec![1], vec![1], vec![], vec![]]);
}

/// Tiles that may all touch.
fn free(weights: &[f64]) -> Rules {
    let mut tileset = Tileset::default();
    for (tile, &weight) in weights.iter().enumerate() {
        tileset.add_tile(&format!("t{tile}"), Symmetry::X, weight).unwrap();
        Sides::AROUND
            .iter()
            .for_each(|side| tileset.set_socket(&format!("t{tile}"), side, "any").unwrap());
    }
    tileset.rules(None).unwrap()
}

#[test]
fn tiles_occur_in_proportion_to_their_weights() {
    for (order, scale) in ORDERS.into_iter().zip([1e-300, 1e300]) {
        let weights = [0.5, 0.0, 1.5, 8.0];
        let ids =
            solved(&free(&weights.map(|w| w * scale)), &Query { order, ..Query::new(5, 200, 200) });
        assert_eq!(count(&ids, &[1]), 0);
        for (id, weight) in (0..).zip(weights) {
            assert!((count(&ids, &[id]) as f64 / 40_000.0 - weight / 10.0).abs() < 0.006);
        }
    }
}

#[test]
fn a_tile_of_weight_zero_stands_only_where_forced() {
    let mut constraints = Constraints::default();
    constraints.fix([3, 0, 0], 1).forbid([0, 1, 0], [8, 1, 1], &[0]);
    let ids = solved(
        &free(&[1.0, 0.0, 0.0]),
        &Query { constraints: Some(&constraints), ..Query::new(1, 8, 8) },
    );
    assert_eq!((ids[3], count(&ids[8..16], &[1, 2]), count(&ids, &[0])), (1, 8, 55));
}

#[test]
fn our_tilesets_solve_with_variety_at_any_size_and_wrapping() {
    let (rules, sizes) = (dungeon(), [[1, 1], [1, 9], [2, 2], [31, 17], [130, 70], [5000, 2]]);
    let allows = listed_pairs(&rules);
    for (seed, [width, height]) in (0..48).zip(sizes.into_iter().cycle()) {
        let (wrap, order) =
            ([seed / 6 % 2 == 1, seed / 12 % 2 == 1, false], ORDERS[seed as usize / 24]);
        let query = Query { wrap, order, ..Query::new(seed, width, height) };
        let ids = solved(&rules, &query);
        assert!(all_fit(&query, &ids, &allows));
        let (distinct, commonest) = variety(&ids);
        assert!(width != 130 || (distinct >= 26 && commonest < 0.5), "{distinct} ids, {commonest}");
    }
}

#[test]
fn impossible_and_budget_spent_are_different_outcomes() {
    let chess = "tiles = [{ name = 'a', symmetry = 'X' }, { name = 'b', symmetry = 'X' }]\npairs = [['a', 'east', 'b']]";
    let torus = |side: u32| Query { wrap: [true, true, false], ..Query::new(1, side, side) };
    let rules = Rules::from_toml(chess, None).unwrap();
    assert!(matches!(rules.solve(&torus(101)).unwrap(), Outcome::Impossible(_)));
    assert!(matches!(rules.solve(&torus(100)).unwrap(), Outcome::Solved(_)));
    assert_eq!(
        rules.solve(&Query { budget: Some(50), ..torus(100) }).unwrap(),
        Outcome::BudgetSpent
    );
}
