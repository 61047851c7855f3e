//! The maps that are timed.

use everdelve::random::{Key, Stream};
use everdelve::{Direction, Point, Rect};
use everdelve_benches::*;

use crate::published;

pub const HEADLINE: [&str; 5] = ["endless", "brc202d", "AR0011SR", "16room_000", "random512-10-0"];
/// Maps that the length of paths was not tuned on.
pub const UNTUNED: [&str; 6] = ["Berlin_0_256", "maze512-8-0", "den312d", "cave", "bsp", "classic"];

/// The largest region of a map, alone in a bounded level.
pub struct Terrain {
    pub world: World,
    pub area: Rect,
    pub floors: Vec<Point>,
}

/// The corners of an outline, and whether they run clockwise.
pub type Outline = (Vec<EvdPoint>, bool);

impl Terrain {
    /// A published map, or 512x512 tiles of a preset.
    pub fn new(name: &str) -> Self {
        let area = Rect::new(0, 0, 512, 512);
        let toml = match name {
            "endless" | "classic" => format!("preset = '{name}'"),
            "cave" | "bsp" => format!("preset = '{name}'\nwidth = 512\nheight = 512"),
            _ => return Self::of(published::map(name)),
        };
        let mut tiles = vec![0; area.area()];
        Config::new(&toml).world(1).read(0, area.into(), &mut tiles);
        Self::of((area, tiles))
    }

    pub fn of((area, mut tiles): (Rect, Vec<u8>)) -> Self {
        let mut take = |at: Point| {
            area.contains(at) && (2..=5).contains(&std::mem::take(&mut tiles[area.index_of(at)]))
        };
        let regions = area.points().map(|first| {
            let (mut region, mut done) = (Vec::from_iter(take(first).then_some(first)), 0);
            while let Some(&at) = region.get(done) {
                region.extend(
                    Direction::ALL.map(|side| at.step(side)).into_iter().filter(|&at| take(at)),
                );
                done += 1;
            }
            region
        });
        let floors = regions.max_by_key(Vec::len).unwrap();
        tiles.fill(EVD_TILE_WALL);
        floors.iter().for_each(|&at| tiles[area.index_of(at)] = EVD_TILE_FLOOR);
        let Rect { width, height, .. } = area;
        let world =
            Config::new(&format!("preset = 'blank'\nwidth = {width}\nheight = {height}")).world(1);
        call!(evd_world_write_tiles(
            world.0,
            0,
            &EvdRect::from(area),
            tiles.as_ptr(),
            tiles.len() as u32
        ));
        Self { world, area, floors }
    }

    /// The centres of floor tiles, at random.
    pub fn places(&self) -> impl Iterator<Item = EvdVec2> {
        let mut random: Stream = Key::new(1).stream();
        std::iter::repeat_with(move || {
            everdelve::Vec2::centre_of(self.floors[random.below(self.floors.len() as u32) as usize])
                .into()
        })
    }

    /// The closed outlines of a layer in `area`.
    pub fn outlines(&self, area: Rect, layer: u32) -> Vec<Outline> {
        let room = 4 * area.area();
        let (mut outlines, mut corners) =
            (vec![EvdOutline::default(); room], vec![EvdPoint::default(); room]);
        let (mut count, mut corner_count) = (0, 0);
        call!(evd_world_read_outlines(
            self.world.0,
            0,
            &EvdRect::from(area),
            layer,
            EVD_OUTLINES_CLOSED,
            outlines.as_mut_ptr(),
            room as u32,
            &mut count,
            corners.as_mut_ptr(),
            room as u32,
            &mut corner_count
        ));
        let with_winding = |outline: &EvdOutline| {
            let corners = &corners[outline.first as usize..][..outline.count as usize];
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            (corners.to_vec(), sides.map(|(a, b)| a.x * b.y - a.y * b.x).sum::<i32>() > 0)
        };
        outlines[..count as usize].iter().map(with_winding).collect()
    }
}
