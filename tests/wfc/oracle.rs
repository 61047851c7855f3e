//! The obvious, slow way to check a result, and the fixtures that the tests share.

use std::collections::HashSet;

use everdelve::wfc::{Order, Outcome, Query, Rules, Side};

pub const ORDERS: [Order; 2] = [Order::Entropy, Order::Scanline];
pub const DUNGEON: &str = include_str!("../../assets/wfc/dungeon.toml");
pub const TOWERS: &str = include_str!("../../assets/wfc/towers.toml");
pub const HALLS: &str = include_str!("../../assets/wfc/halls.txt");
pub const GARDEN: &str = include_str!("../../assets/wfc/garden.txt");

/// North, east, south, west, up, down.
const STEPS: [[i64; 3]; 6] = [[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];
pub const OPPOSITE: [usize; 6] = [2, 3, 0, 1, 5, 4];

pub fn dungeon() -> Rules {
    Rules::from_toml(DUNGEON, None).unwrap()
}

pub fn solved(rules: &Rules, query: &Query) -> Vec<u16> {
    match rules.solve(query).unwrap() {
        Outcome::Solved(ids) => ids,
        other => {
            panic!("{other:?} for seed {} at {:?} in {:?}", query.seed, query.size, query.order)
        }
    }
}

pub fn position(query: &Query, cell: usize) -> [u32; 3] {
    let (cell, [width, height, _]) = (cell as u32, query.size);
    [cell % width, cell / width % height, cell / (width * height)]
}

pub fn neighbour(query: &Query, cell: usize, side: usize) -> Option<usize> {
    let (at, mut index) = (position(query, cell), 0);
    for axis in (0..3).rev() {
        let (size, moved) = (i64::from(query.size[axis]), i64::from(at[axis]) + STEPS[side][axis]);
        if !query.wrap[axis] && !(0..size).contains(&moved) {
            return None;
        }
        index = index * size + (moved + size) % size;
    }
    Some(index as usize)
}

/// Whether every two cells that touch are allowed to.
pub fn all_fit(query: &Query, ids: &[u16], allows: impl Fn(u16, usize, u16) -> bool) -> bool {
    let fits = |cell: usize, side: usize| {
        neighbour(query, cell, side).is_none_or(|next| allows(ids[cell], side, ids[next]))
    };
    ids.len() == query.size.iter().product::<u32>() as usize
        && (0..ids.len()).all(|cell| [1, 2, 4].into_iter().all(|side| fits(cell, side)))
}

/// The pairs that some rules list, as a test for [`all_fit`].
pub fn listed_pairs(rules: &Rules) -> impl Fn(u16, usize, u16) -> bool + use<> {
    let lists = |id: usize| Side::ALL.map(|side| rules.neighbours(id as u16, side).unwrap());
    let lists: Vec<_> = (0..rules.variant_count()).map(lists).collect();
    move |a, side, b| lists[usize::from(a)][side].contains(&b)
}

/// Whether the cells with a mask of open sides form at most one region.
pub fn is_connected(query: &Query, ids: &[u16], open: impl Fn(u16) -> u8) -> bool {
    let mut unreached: Vec<bool> = ids.iter().map(|&id| open(id) != 0).collect();
    let mut stack: Vec<usize> = unreached.iter().position(|&is| is).into_iter().collect();
    while let Some(cell) = stack.pop() {
        unreached[cell] = false;
        for side in (0..6).filter(|side| open(ids[cell]) >> side & 1 == 1) {
            let next = neighbour(query, cell, side);
            stack.extend(
                next.filter(|&next| unreached[next] && open(ids[next]) >> OPPOSITE[side] & 1 == 1),
            );
        }
    }
    !unreached.contains(&true)
}

pub fn count(ids: &[u16], wanted: &[u16]) -> usize {
    ids.iter().filter(|id| wanted.contains(id)).count()
}

/// The number of ids that occur, and the share of the commonest.
pub fn variety(ids: &[u16]) -> (usize, f64) {
    let distinct: HashSet<u16> = ids.iter().copied().collect();
    let commonest = distinct.iter().map(|&id| count(ids, &[id])).max().unwrap();
    (distinct.len(), commonest as f64 / ids.len() as f64)
}

pub type Rows = Vec<Vec<u16>>;

pub fn rows(ids: &[u16], width: u32) -> Rows {
    ids.chunks(width as usize).map(<[u16]>::to_vec).collect()
}

pub fn text_rows(text: &str) -> Rows {
    text.lines()
        .filter(|line| !line.starts_with("//"))
        .map(|line| line.encode_utf16().collect())
        .collect()
}

/// A quarter turn counter-clockwise: the last column becomes the first row.
pub fn rotated(rows: &Rows) -> Rows {
    (0..rows[0].len()).rev().map(|x| rows.iter().map(|row| row[x]).collect()).collect()
}

pub fn mirrored(rows: &Rows) -> Rows {
    rows.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

/// Every square of side `size`, running over the edges that wrap.
pub fn squares(rows: &Rows, size: usize, wrap: [bool; 2]) -> HashSet<Rows> {
    let (width, height) = (rows[0].len(), rows.len());
    let starts = |length: usize, wraps: bool| 0..if wraps { length } else { length + 1 - size };
    let square = |x: usize, y: usize| {
        (y..y + size)
            .map(|y| (x..x + size).map(|x| rows[y % height][x % width]).collect())
            .collect()
    };
    starts(height, wrap[1])
        .flat_map(|y| starts(width, wrap[0]).map(move |x| square(x, y)))
        .collect()
}

/// The squares of a sample under its symmetry.
pub fn learned(sample: &Rows, size: usize, symmetry: u32, wrap: [bool; 2]) -> HashSet<Rows> {
    let mut all = squares(sample, size, wrap);
    for _ in 0..if symmetry >= 4 { 3 } else { 0 } {
        all.extend(all.iter().map(rotated).collect::<Vec<_>>());
    }
    if symmetry == 2 || symmetry == 8 {
        all.extend(all.iter().map(mirrored).collect::<Vec<_>>());
    }
    all
}
