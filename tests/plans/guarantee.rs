//! A planar plan with `any` always has a layout at the size that the manual states, and no other graph has one.

use std::ops::Range;

use everdelve::random::Key;
use everdelve::{Config, World};

use crate::graphs::*;
use crate::oracle::Design;
use crate::{seed_count, template};

/// Lays the graph out at the manual's size, and gives the number of layouts that were spread.
#[track_caller]
fn spread_layouts(graph: &Graph, corridor_width: usize, side: usize, more: &str) -> u32 {
    let pitch = corridor_width + 1;
    let size = (room_count(graph) * (side + 2 * pitch) + 5 * pitch * (graph.len() + 1)).min(4096);
    let keys = format!("corridors.width = {corridor_width}\nrooms.max_size = {side}\nattempts = 1");
    let toml = format!(
        "generator = 'plan'\nwidth = {size}\nheight = {size}\n{keys}\n{more}\n{}",
        plan_of(graph)
    );
    let [spread, stock] = Design::new(&toml).sweep(0..1, 0..1);
    assert_eq!(stock, 0, "{toml}");
    spread
}

/// The least `rooms.max_size` that the manual says gives each room a door for each of its links.
fn side_for(graph: &Graph, corridor_width: usize) -> usize {
    let links = |room| graph.iter().flatten().filter(|&&own| own == room).count();
    (0..room_count(graph)).map(links).max().unwrap().div_ceil(4) * (corridor_width + 1) + 3
}

#[test]
fn dense_graphs_have_a_layout_at_the_stated_size() {
    let graphs =
        [complete(4), bipartite(2, 8), grid(5, 5), wheel(12), petersen(10, 2), vec![[0, 1]; 8]];
    let mut spread = 0;
    for (graph, width) in graphs.iter().zip([1, 2, 3, 4].into_iter().cycle()) {
        spread += spread_layouts(graph, width, side_for(graph, width), "");
    }
    assert!(spread >= 2, "only {spread} were spread");
}

fn sweep_triangulations(seeds: Range<u64>, most_rooms: i32) -> u32 {
    let of_seed = |seed| {
        let random = &mut Key::new(seed).stream();
        let full = triangulation(random.between(6, most_rooms) as usize, random);
        let graph = shuffled(if random.coin() { thinned(full, random) } else { full }, random);
        let width = random.between(1, 4) as usize;
        let shapes = if random.coin() { crate::random_plans::SHAPES } else { "" };
        spread_layouts(&graph, width, side_for(&graph, width) + random.below(4) as usize, shapes)
    };
    seeds.map(of_seed).sum()
}

#[test]
fn triangulations_have_a_layout_at_the_stated_size() {
    assert!(sweep_triangulations(0..16, 20) >= 4);
}

#[test]
#[ignore = "slow"]
fn triangulations_have_a_layout_over_many_seeds() {
    assert!(sweep_triangulations(0..seed_count(2000), 36) > 0);
}

#[test]
fn templates_with_just_enough_sockets_have_a_layout() {
    let pictures = [
        ("##+##/#...#/+...+/#...#/##+##", 1),
        ("#+#+#+#+#/#.......#/#########", 1),
        ("##++###++##/#.........#/#.........+/#.........#/#+++#######", 2),
    ];
    for (picture, width) in pictures {
        let cell = template("cell", "roles = ['room']", picture);
        spread_layouts(&grid(4, 4), width, 11, &cell);
    }
}

/// The error for a plan in too small a space, which is about planarity only if it is not planar.
fn refusal(graph: &Graph) -> String {
    let toml = format!("generator = 'plan'\n{}", plan_of(graph));
    // A template with one socket stops the work at the check that follows the one for planarity.
    let toml = toml.replace("' },\n{ name", "', templates = ['cell'] },\n{ name")
        + &template("cell", "", "#+#/#.#/###");
    World::new(&Config::from_toml(&toml).unwrap(), 1).err().unwrap().to_string()
}

#[test]
fn planarity_is_told_from_its_lack() {
    let is_planar = |graph: &Graph| !refusal(graph).contains("not planar");
    for seed in 0..60 {
        let random = &mut Key::new(seed).stream();
        let full = triangulation(random.between(5, 40) as usize, random);
        let mut absent = complete(room_count(&full));
        absent.retain(|&[a, b]| !full.contains(&[b, a]));
        let overfull = [&full[..], &[absent[random.below(absent.len() as u32) as usize]]].concat();
        let planar =
            [thinned(full.clone(), random), full, petersen(10, 2), petersen(7, 1), grid(6, 4)];
        let crossed = [overfull, complete(5), bipartite(3, 3), petersen(5, 2), petersen(8, 3)];
        for (graphs, expected) in [(planar, true), (crossed, false)] {
            for graph in graphs {
                let graph = shuffled(subdivided(graph, random.below(12) as usize, random), random);
                assert_eq!(is_planar(&graph), expected, "{graph:?}");
            }
        }
    }
}
