//! Random maps in several styles, and random agents to cross them.

use everdelve::nav::{Corners, KindCost, Moves};
use everdelve::{Point, Rect, Tile, World};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub const MUD: Tile = Tile(16);
/// Solid, but transparent.
pub const GLASS: Tile = Tile(17);
/// Walkable, but opaque.
pub const SMOKE: Tile = Tile(200);

/// Seeded random choices.
pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let bytes = [seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_le_bytes(); 4];
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, bytes.as_flattened()))
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u32() % limit as u32) as i32
    }

    pub fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i32) as usize]
    }

    pub fn point_in(&mut self, area: Rect) -> Point {
        area.origin() + Point::new(self.below(area.width), self.below(area.height))
    }

    pub fn moves(&mut self) -> Moves {
        self.pick(&[Moves::Four, Moves::Eight, Moves::EightEqual])
    }

    pub fn corners(&mut self) -> Corners {
        self.pick(&[Corners::Avoid, Corners::Avoid, Corners::Avoid, Corners::Cut, Corners::Squeeze])
    }

    pub fn blocked(&mut self, area: Rect) -> Vec<Point> {
        (0..self.pick(&[0, 0, 30])).map(|_| self.point_in(area.grown(1))).collect()
    }

    pub fn costs(&mut self) -> Vec<KindCost> {
        let override_one = |dice: &mut Self| {
            let kind = dice.pick(&[Tile::WALL, Tile::FLOOR, Tile::DOOR, Tile::DOOR, MUD, MUD]);
            KindCost::new(kind, dice.pick(&[1, 1, 2, 7, 65535, KindCost::BLOCKED]))
        };
        (0..self.pick(&[0, 0, 1, 3])).map(|_| override_one(self)).collect()
    }
}

/// A level, and a plain copy of its tiles for the oracles.
pub struct Map {
    pub area: Rect,
    tiles: Vec<Tile>,
    mud_cost: u16,
    pub world: World,
}

impl Map {
    /// All floor.
    pub fn open(width: i32, height: i32, mud_cost: u16) -> Self {
        let area = Rect::new(0, 0, width, height);
        let toml = format!(
            "preset = 'blank'\nwidth = {width}\nheight = {height}\nblank.border = false\ntiles = [
                {{ kind = 16, name = 'mud', walkable = true, opaque = false, cost = {mud_cost} }},
                {{ kind = 17, name = 'glass', walkable = false, opaque = false }},
                {{ kind = 200, name = 'smoke', walkable = true, opaque = true }},
            ]"
        );
        Self {
            area,
            tiles: vec![Tile::FLOOR; area.area()],
            mud_cost,
            world: crate::common::world(&toml, 1),
        }
    }

    /// One corridor that runs to and fro along every other row, from the top left.
    pub fn winding(width: i32, height: i32) -> Self {
        let mut map = Self::open(width, height, 1);
        for y in (1..height).step_by(2) {
            map.fill(Rect::new(y / 2 % 2, y, width - 1, 1), Tile::WALL);
        }
        map
    }

    pub fn is_opaque(&self, at: Point) -> bool {
        !self.area.contains(at) || [Tile::WALL, Tile::ROOM_WALL, SMOKE].contains(&self.get(at))
    }

    /// Noise, scattered blocks or rooms, from one page to a dozen or so in size.
    pub fn random(dice: &mut Dice) -> Self {
        let mut side = || dice.pick(&[8, 40, 64, 130, 200, 330]) + dice.below(3);
        let area = Rect::new(0, 0, side(), side().min(200));
        let area = if dice.one_in(2) { area } else { area.transposed() };
        let mut map = Self::open(area.width, area.height, dice.pick(&[1, 1, 4]));
        let (longest, spacing) =
            dice.pick(&[(1, 3), (1, 8), (1, 300), (6, 25), (12, 150), (40, 3000)]);
        let is_thin = longest > 1 && dice.one_in(2);
        for _ in 0..area.area() / spacing {
            let at = dice.point_in(area);
            let block = match (is_thin, dice.below(2)) {
                (true, 0) => Rect::new(at.x, at.y, 1, 1 + dice.below(3 * longest)),
                (true, _) => Rect::new(at.x, at.y, 1 + dice.below(3 * longest), 1),
                _ => Rect::new(at.x, at.y, 1 + dice.below(longest), 1 + dice.below(longest)),
            };
            map.fill(
                block,
                dice.pick(&[Tile::WALL, Tile::WALL, Tile::WALL, Tile::WALL, Tile::DOOR, MUD]),
            );
        }
        map
    }

    /// A random map with patches of mud and of doors over its floor.
    pub fn marshy(dice: &mut Dice) -> Self {
        let mut map = Self::random(dice);
        let longest = dice.pick(&[2, 9, 30]);
        for _ in 0..map.area.area() as i32 / (longest * longest * dice.pick(&[1, 1, 8])) {
            let (at, kind) = (dice.point_in(map.area), dice.pick(&[MUD, MUD, Tile::DOOR]));
            let patch = Rect::new(at.x, at.y, 1 + dice.below(longest), 1 + dice.below(longest));
            for at in patch.intersection(map.area).points() {
                if map.get(at) == Tile::FLOOR {
                    map.fill(Rect::square(at, 1), kind);
                }
            }
        }
        map
    }

    /// The first level of a bounded world, as walls and floor.
    pub fn generated(toml: &str, seed: u64) -> Self {
        let world = crate::common::world(toml, seed);
        let area = world.level_bounds(0).unwrap().unwrap();
        let (level, mut map) =
            (crate::common::Map::read(&world, 0, area), Self::open(area.width, area.height, 1));
        for at in area.points().filter(|&at| !level.is_walkable(at)) {
            map.fill(Rect::square(at, 1), Tile::WALL);
        }
        map
    }

    pub fn get(&self, at: Point) -> Tile {
        self.tiles[self.area.index_of(at)]
    }

    pub fn cost_of(&self, kind: Tile) -> Option<u32> {
        match kind {
            MUD => Some(self.mud_cost.into()),
            Tile::FLOOR | Tile::CORRIDOR | Tile::ROOM | Tile::DOOR | SMOKE => Some(1),
            _ => None,
        }
    }

    pub fn fill(&mut self, area: Rect, kind: Tile) {
        let area = area.intersection(self.area);
        area.points().for_each(|at| self.tiles[self.area.index_of(at)] = kind);
        match area.area() {
            0 => {}
            1 => self.world.set_tile(0, area.origin(), kind).unwrap(),
            _ => self.world.fill_tiles(0, area, kind).unwrap(),
        }
    }
}
