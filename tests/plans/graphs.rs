//! Graphs that are known to be planar, or not to be.

use everdelve::random::Stream;

pub type Graph = Vec<[usize; 2]>;

pub fn room_count(graph: &Graph) -> usize {
    graph.iter().flatten().max().map_or(1, |last| last + 1)
}

/// The graph as a plan, with rooms called `r0` and so on.
pub fn plan_of(graph: &Graph) -> String {
    let rooms: String = (0..room_count(graph)).map(|room| format!("r{room};")).collect();
    crate::plan(&rooms, &graph.iter().map(|[a, b]| format!("r{a}>r{b};")).collect::<String>())
}

pub fn complete(rooms: usize) -> Graph {
    (0..rooms).flat_map(|a| (0..a).map(move |b| [a, b])).collect()
}

pub fn bipartite(left: usize, right: usize) -> Graph {
    (0..left).flat_map(|a| (0..right).map(move |b| [a, left + b])).collect()
}

pub fn grid(width: usize, height: usize) -> Graph {
    let across = (0..width * height).filter(|room| room % width > 0).map(|room| [room - 1, room]);
    across.chain((width..width * height).map(|room| [room - width, room])).collect()
}

pub fn wheel(spokes: usize) -> Graph {
    (1..=spokes).flat_map(|room| [[0, room], [room, room % spokes + 1]]).collect()
}

/// Two rings with rungs between them, of which the inner takes steps of `skip`.
pub fn petersen(size: usize, skip: usize) -> Graph {
    let links = |own| {
        [[own, (own + 1) % size], [own, size + own], [size + own, size + (own + skip) % size]]
    };
    (0..size).flat_map(links).collect()
}

/// A planar graph to which no link can be added: each room is put in a random face, and then links are flipped.
pub fn triangulation(rooms: usize, random: &mut Stream) -> Graph {
    let mut faces = vec![[0, 1, 2], [0, 2, 1]];
    for room in 3..rooms {
        let [a, b, c] = faces.swap_remove(random.below(faces.len() as u32) as usize);
        faces.extend([[a, b, room], [b, c, room], [c, a, room]]);
    }
    let turns = |[a, b, c]: [usize; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    for _ in 0..4 * rooms {
        let first = random.below(faces.len() as u32) as usize;
        let [a, b, c] = turns(faces[first])[random.below(3) as usize];
        let along = |from, to| {
            let mut all = faces
                .iter()
                .enumerate()
                .flat_map(|(place, &own)| turns(own).map(|own| (place, own)));
            all.find(|(_, own)| own[..2] == [from, to])
        };
        let (second, [_, _, d]) = along(b, a).unwrap();
        if c != d && along(c, d).is_none() {
            (faces[first], faces[second]) = ([a, d, c], [b, c, d]);
        }
    }
    faces.into_iter().flat_map(turns).filter(|[a, b, _]| a < b).map(|[a, b, _]| [a, b]).collect()
}

/// The same graph, with its rooms numbered and its links listed in a random order.
pub fn shuffled(mut graph: Graph, random: &mut Stream) -> Graph {
    let mut numbers = Vec::from_iter(0..room_count(&graph));
    random.shuffle(&mut numbers);
    random.shuffle(&mut graph);
    graph.into_iter().map(|link| link.map(|room| numbers[room])).collect()
}

/// The graph with a new room in the middle of `count` random links, which keeps it planar or not.
pub fn subdivided(mut graph: Graph, count: usize, random: &mut Stream) -> Graph {
    for _ in 0..count {
        let room = room_count(&graph);
        let [a, b] = graph.swap_remove(random.below(graph.len() as u32) as usize);
        graph.extend([[a, room], [room, b]]);
    }
    graph
}

/// The graph without about a third of its links, but still connected.
pub fn thinned(mut graph: Graph, random: &mut Stream) -> Graph {
    let mut parts = Vec::from_iter(0..room_count(&graph));
    random.shuffle(&mut graph);
    graph.retain(|&[a, b]| {
        let (kept, merged) = (parts[a], parts[b]);
        parts.iter_mut().filter(|part| **part == merged).for_each(|part| *part = kept);
        kept != merged || random.coin()
    });
    graph
}
