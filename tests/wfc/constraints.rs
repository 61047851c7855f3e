//! Fixed cells, borders, counts and connection, on grids too large to search whole.

use everdelve::wfc::{Constraints, Query, Rules, Side, Sides};

use crate::oracle::*;

fn walkable(rules: &Rules) -> impl Fn(u16) -> u8 {
    |id| rules.variants()[usize::from(id)].walkable.bits()
}

#[test]
fn a_dungeon_meets_every_kind_of_constraint_at_once() {
    let rules = dungeon();
    let [rock, stairs, vault, floor, bend] =
        ["rock", "stairs", "vault", "floor", "bend 2"].map(|name| rules.ids(name).unwrap());
    let mut constraints = Constraints::default();
    constraints.border(Sides::AROUND, &rock).fix([20, 5, 0], bend[0]).allow(
        [8, 8, 0],
        [3, 2, 1],
        &floor,
    );
    constraints
        .count(&stairs, 2, 2)
        .count(&vault, 5, 8)
        .forbid([0, 0, 0], [16, 24, 1], &vault)
        .connect();
    for (seed, order) in (0..40).zip(ORDERS.into_iter().cycle()) {
        let query = Query { order, constraints: Some(&constraints), ..Query::new(seed, 32, 24) };
        let ids = solved(&rules, &query);
        assert!(all_fit(&query, &ids, listed_pairs(&rules)));
        assert!(is_connected(&query, &ids, walkable(&rules)));
        assert!(count(&ids, &stairs) == 2 && (5..=8).contains(&count(&ids, &vault)));
        for (cell, id) in ids.iter().enumerate() {
            match position(&query, cell) {
                [0 | 31, _, _] | [_, 0 | 23, _] => assert!(rock.contains(id)),
                [20, 5, _] => assert_eq!(*id, bend[0]),
                [8..11, 8..10, _] => assert!(floor.contains(id)),
                [x, ..] => assert!(x >= 16 || !vault.contains(id)),
            }
        }
    }
}

#[test]
fn large_and_wrapping_grids_connect_without_emptying() {
    let (rules, mut constraints) = (dungeon(), Constraints::default());
    constraints.connect();
    for (seed, side) in (0..).zip([16, 17, 18, 19, 64, 64, 160]) {
        let wrap = [seed % 2 == 1, seed % 4 == 3, false];
        let query = Query { wrap, constraints: Some(&constraints), ..Query::new(seed, side, side) };
        let ids = solved(&rules, &query);
        assert!(
            all_fit(&query, &ids, listed_pairs(&rules))
                && is_connected(&query, &ids, walkable(&rules))
        );
        assert!(variety(&ids).1 < 0.5);
    }
}

#[test]
fn counted_tiles_spread_over_the_grid() {
    let rules = dungeon();
    for (name, order) in
        ["stairs", "pillar", "door"].into_iter().flat_map(|name| ORDERS.map(|order| (name, order)))
    {
        let (wanted, mut constraints) = (rules.ids(name).unwrap(), Constraints::default());
        constraints.count(&wanted, 60, 60);
        let ids = solved(
            &rules,
            &Query { order, constraints: Some(&constraints), ..Query::new(2, 64, 64) },
        );
        assert_eq!(count(&ids, &wanted), 60);
        assert!((18..=42).contains(&count(&ids[..2048], &wanted)), "{name} gathers in one half");
    }
}

#[test]
fn walkable_sides_given_for_one_variant_turn_with_the_others() {
    let stated = dungeon();
    let unstated: Vec<&str> =
        DUNGEON.lines().filter(|line| !line.starts_with("walkable")).collect();
    let (rules, mut constraints) =
        (Rules::from_toml(&unstated.join("\n"), None).unwrap(), Constraints::default());
    for tile in 0..rules.tile_count() as u32 {
        let last = *rules.ids(rules.tile_name(tile).unwrap()).unwrap().last().unwrap();
        constraints.set_walkable(last, stated.variants()[usize::from(last)].walkable);
    }
    let query = Query { constraints: Some(constraints.connect()), ..Query::new(4, 40, 40) };
    assert!(is_connected(&query, &solved(&rules, &query), walkable(&stated)));
    let bend = stated.variants()[usize::from(stated.ids("bend 1").unwrap()[0])];
    assert_eq!(bend.walkable, Sides::from_iter([Side::North, Side::West]));
}

#[test]
fn a_large_town_of_towers_connects_on_a_small_budget() {
    let rules = Rules::from_toml(TOWERS, None).unwrap();
    let mut constraints = Constraints::default();
    let [lawn, base, air, roof] =
        ["lawn", "base", "air", "roof"].map(|name| rules.ids(name).unwrap()[0]);
    constraints.border(Sides::from_iter([Side::Down]), &[lawn, base]);
    constraints.border(Sides::from_iter([Side::Up]), &[air, roof]).connect();
    for seed in 0..6 {
        let (size, budget) = ([32, 32, 8], Some(1 << 21));
        let query =
            Query { size, budget, constraints: Some(&constraints), ..Query::new(seed, 0, 0) };
        let ids = solved(&rules, &query);
        assert!(is_connected(&query, &ids, walkable(&rules)) && count(&ids, &[base]) > 10);
    }
}

#[test]
fn counted_stairs_that_face_the_edge_do_not_stall_connecting() {
    let (rules, mut constraints) = (dungeon(), Constraints::default());
    constraints.count(&rules.ids("stairs").unwrap(), 2, 2).connect();
    for seed in 0..40 {
        let (budget, constraints) = (Some(64 * 64 * 100), Some(&constraints));
        solved(&rules, &Query { budget, constraints, ..Query::new(seed, 64, 64) });
    }
}

#[test]
fn towers_stand_on_the_ground_and_are_joined_by_bridges() {
    let rules = Rules::from_toml(TOWERS, None).unwrap();
    let ids_of =
        |names: &[&str]| names.iter().flat_map(|name| rules.ids(name).unwrap()).collect::<Vec<_>>();
    let mut constraints = Constraints::default();
    constraints.border(Sides::from_iter([Side::Down]), &ids_of(&["lawn", "tree", "pond", "base"]));
    constraints.border(Sides::from_iter([Side::Up]), &ids_of(&["air", "roof"]));
    constraints.count(&ids_of(&["base"]), 12, u32::MAX).connect();
    for (seed, order) in (0..10).zip(ORDERS.into_iter().cycle()) {
        let query = Query {
            size: [12, 10, 6],
            order,
            constraints: Some(&constraints),
            ..Query::new(seed, 0, 0)
        };
        let ids = solved(&rules, &query);
        assert!(
            all_fit(&query, &ids, listed_pairs(&rules))
                && is_connected(&query, &ids, walkable(&rules))
        );
        let towers = count(&ids[..120], &ids_of(&["base"]));
        assert!(towers >= 12 && towers == count(&ids, &ids_of(&["roof"])));
    }
}
