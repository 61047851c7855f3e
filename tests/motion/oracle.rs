//! Slow geometry in floating point, which shares nothing with the library.

use everdelve::{Point, Rect, Tile, Vec2};

use crate::maps::{Dice, MUD, Map};

/// More than the library's rounding.
pub const ROUNDING: f64 = 2e-4;

/// Scattered blocks of wall, and of mud if that costs more than floor.
pub fn cluttered(dice: &mut Dice, sides: &[i32], mud_cost: u16) -> Map {
    let mut map = Map::open(dice.pick(sides), dice.pick(sides), mud_cost);
    let (longest, spacing) = dice.pick(&[(1, 4), (1, 12), (1, 60), (4, 25), (4, 70), (9, 150)]);
    for _ in 0..map.area.area() / spacing {
        let at = dice.point_in(map.area);
        let block = Rect::new(at.x, at.y, 1 + dice.below(longest), 1 + dice.below(longest));
        map.fill(block, if mud_cost > 1 && dice.one_in(2) { MUD } else { Tile::WALL });
    }
    map
}

/// A map from rows of `#` for wall and `~` for mud.
pub fn drawn(rows: &[&str], mud_cost: u16) -> Map {
    let mut map = Map::open(rows[0].len().max(8) as i32, rows.len().max(8) as i32, mud_cost);
    for at in map.area.points() {
        match rows.get(at.y as usize).and_then(|row| row.as_bytes().get(at.x as usize)) {
            Some(b'.') => {}
            letter => {
                map.fill(Rect::square(at, 1), if letter == Some(&b'~') { MUD } else { Tile::WALL })
            }
        }
    }
    map
}

/// A position that the library holds exactly. Many lie on the edges or centres of tiles.
pub fn position_in(dice: &mut Dice, area: Rect) -> Vec2 {
    let (tile, parts) = (dice.point_in(area), dice.pick(&[2, 4, 65_536, 65_536]));
    let mut along = |tile: i32| f64::from(tile) + f64::from(dice.below(parts)) / f64::from(parts);
    Vec2::new(along(tile.x), along(tile.y))
}

pub fn tile_at(at: Vec2) -> Point {
    Point::new(at.x.floor() as i32, at.y.floor() as i32)
}

pub fn distance(a: Vec2, b: Vec2) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

pub fn between(a: Vec2, b: Vec2, share: f64) -> Vec2 {
    Vec2::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
}

pub fn is_wall(map: &Map, tile: Point) -> bool {
    !map.area.contains(tile) || map.cost_of(map.get(tile)).is_none()
}

pub fn walls_near(map: &Map, a: Vec2, b: Vec2, reach: f64) -> impl Iterator<Item = Point> {
    let near = Rect::spanning(tile_at(a), tile_at(b)).grown(reach as i32 + 1);
    near.points().filter(|&tile| is_wall(map, tile))
}

/// The distance from a tile, which is negative within it.
pub fn signed_distance(at: Vec2, tile: Point) -> f64 {
    let centre = Vec2::centre_of(tile);
    let (x, y) = ((at.x - centre.x).abs() - 0.5, (at.y - centre.y).abs() - 0.5);
    if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) }
}

/// The least signed distance from a segment to a wall, up to `reach`. Along a line the distance to a
/// square is convex, so a ternary search finds its least.
pub fn clearance(map: &Map, a: Vec2, b: Vec2, reach: f64) -> f64 {
    let length = distance(a, b);
    let is_near_line = |tile: &Point| {
        let centre = Vec2::centre_of(*tile);
        let aside = (centre.x - a.x) * (b.y - a.y) - (centre.y - a.y) * (b.x - a.x);
        aside.abs() <= (reach + 0.71) * length
    };
    let least = |tile: Point| {
        let at = |share: f64| signed_distance(between(a, b, share), tile);
        let (mut low, mut high) = (0.0, 1.0);
        while (high - low) * length > 1e-6 {
            let third = (high - low) / 3.0;
            if at(low + third) < at(high - third) { high -= third } else { low += third }
        }
        at(low)
    };
    walls_near(map, a, b, reach).filter(is_near_line).map(least).fold(reach, f64::min)
}

/// The cost of a line, from cutting each leg wherever it crosses the grid.
pub fn cost_of(map: &Map, points: &[Vec2]) -> f64 {
    let of_leg = |a: Vec2, b: Vec2| -> f64 {
        let crossings = |a: f64, b: f64| {
            (a.min(b).floor() as i32 + 1..a.max(b).ceil() as i32)
                .map(move |line| (f64::from(line) - a) / (b - a))
        };
        let mut cuts: Vec<f64> =
            crossings(a.x, b.x).chain(crossings(a.y, b.y)).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        let of_piece = |cut: &[f64]| {
            let tile = tile_at(between(a, b, (cut[0] + cut[1]) / 2.0));
            let cost = if is_wall(map, tile) { 1 } else { map.cost_of(map.get(tile)).unwrap() };
            (cut[1] - cut[0]) * f64::from(cost)
        };
        cuts.windows(2).map(of_piece).sum::<f64>() * distance(a, b)
    };
    points.windows(2).map(|leg| of_leg(leg[0], leg[1])).sum()
}

/// The length of the shortest clear line, by Dijkstra's algorithm over a visibility graph. Its nodes
/// are the vertices of a polygon round each outer corner of the walls.
pub fn shortest(map: &Map, start: Vec2, goal: Vec2, radius: f64) -> Option<f64> {
    let (radius, sides) = if radius == 0.0 { (0.002, 1) } else { (radius, 3) };
    let step = std::f64::consts::FRAC_PI_2 / f64::from(sides);
    let mut nodes = vec![start, goal];
    for tile in map.area.points().filter(|&tile| is_wall(map, tile)) {
        for (x, y) in [(-1, -1), (1, -1), (1, 1), (-1, 1)] {
            if [(x, 0), (0, y), (x, y)].iter().all(|&(x, y)| !is_wall(map, tile + Point::new(x, y)))
            {
                let (centre, reach) = (Vec2::centre_of(tile), radius / (step / 2.0).cos());
                nodes.extend((0..sides).map(|side| {
                    let (sine, cosine) = (step * (f64::from(side) + 0.5)).sin_cos();
                    let along = |centre: f64, sign: i32, part: f64| {
                        centre + f64::from(sign) * (0.5 + reach * part)
                    };
                    Vec2::new(along(centre.x, x, cosine), along(centre.y, y, sine))
                }));
            }
        }
    }
    let mut open: Vec<(Vec2, f64)> = nodes.into_iter().map(|node| (node, f64::INFINITY)).collect();
    open[0].1 = 0.0;
    let mut best = f64::INFINITY;
    while let Some(index) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
        let (at, so_far) = open.swap_remove(index);
        if so_far + distance(at, goal) >= best {
            continue;
        }
        for (node, known) in &mut open {
            let length = so_far + distance(at, *node);
            if length < *known && clearance(map, at, *node, radius) > radius - ROUNDING {
                *known = length;
                best = if *node == goal { length } else { best };
            }
        }
    }
    best.is_finite().then_some(best)
}
