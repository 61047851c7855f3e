//! Random maps in several styles, and random agents to cross them.

use everdelve::grid::{Look, Page, PagePos, Point, Rect, Tile, TileKinds, TileTraits, Tiles};
use everdelve::nav::{Corners, KindCost, Moves, PageData, Terrain};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub const MUD: Tile = Tile(16);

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
    kinds: TileKinds,
    pages: Vec<(Page, PageData)>,
}

impl Map {
    /// Noise, scattered blocks or rooms, from one page to a dozen or so in size.
    pub fn random(dice: &mut Dice) -> Self {
        let mut side = || dice.pick(&[5, 40, 64, 130, 200, 330]) + dice.below(3);
        let area = Rect::new(0, 0, side(), side().min(200));
        let area = if dice.one_in(2) { area } else { area.transposed() };
        let mud_cost = dice.pick(&[1, 1, 4]);
        let mut kinds = TileKinds::default();
        kinds.declare(
            MUD,
            TileTraits { walkable: true, opaque: false, cost: mud_cost, look: Look::Floor },
        );
        let pages = (0..37).map(|_| (Page::VOID, PageData::default())).collect();
        let mut map = Self { area, tiles: vec![Tile::FLOOR; area.area()], mud_cost, kinds, pages };
        map.fill(area, Tile::FLOOR);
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

    pub fn get(&self, at: Point) -> Tile {
        self.tiles[self.area.index_of(at)]
    }

    pub fn cost_of(&self, kind: Tile) -> Option<u32> {
        match kind {
            MUD => Some(self.mud_cost.into()),
            Tile::FLOOR | Tile::CORRIDOR | Tile::ROOM | Tile::DOOR => Some(1),
            _ => None,
        }
    }

    pub fn fill(&mut self, area: Rect, kind: Tile) {
        for at in area.intersection(self.area).points() {
            self.tiles[self.area.index_of(at)] = kind;
            let (page, data) = &mut self.pages[(at.y / 64 * 6 + at.x / 64) as usize];
            page.set(at, kind, &self.kinds);
            data.tile_changed(page, at);
            self.pages.iter_mut().for_each(|page| page.1.neighbour_changed(Rect::square(at, 1)));
        }
    }
}

impl Tiles for Map {
    fn page(&self, at: PagePos) -> &Page {
        self.page_with_data(at).0
    }

    fn kinds(&self) -> &TileKinds {
        &self.kinds
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.area)
    }
}

impl Terrain for Map {
    fn page_with_data(&self, at: PagePos) -> (&Page, &PageData) {
        let inside = (0..6).contains(&at.x) && (0..6).contains(&at.y);
        let (page, data) = &self.pages[if inside { at.y * 6 + at.x } else { 36 } as usize];
        (page, data)
    }

    fn charge(&self, _: PagePos, _: usize) {}
}
