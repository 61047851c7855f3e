//! The shapes of generated rooms, as rectangles of floor within a box.

use crate::Result;
use crate::config::{Opening, fixed_weight};
use crate::generate::steps::edge_strip;
use crate::grid::{Direction, Rect};
use crate::heap::Grow;
use crate::random::Stream;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Rectangle,
    L,
    T,
    Cross,
    Round,
    Pillared,
    Cave,
}

const NAMES: [(&str, Shape); 7] = [
    ("rectangle", Shape::Rectangle),
    ("L", Shape::L),
    ("T", Shape::T),
    ("cross", Shape::Cross),
    ("round", Shape::Round),
    ("pillared", Shape::Pillared),
    ("cave", Shape::Cave),
];
/// From one pillar to the next, and from a wall to the first.
const PILLAR_PITCH: i32 = 3;

/// The shapes that a config asks for, with their weights.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shapes {
    weights: Vec<(Shape, u32)>,
    /// The narrowest part of a room, which a door must fit.
    arm: i32,
}

impl Shapes {
    pub fn new(weights: &[(String, f64)], corridor_width: i32) -> Result<Self> {
        let known = |(name, weight): &(String, f64)| {
            let shape =
                NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    let names = NAMES.map(|known| known.0).join(", ");
                    error!(Config, "`rooms.shapes` has `{name}`, but the shapes are {names}")
                })?;
            Ok((shape.1, fixed_weight(*weight)))
        };
        Ok(Self {
            weights: weights.iter().map(known).collect::<Result<_>>()?,
            arm: corridor_width.max(2),
        })
    }

    pub fn rectangles() -> Self {
        Self { weights: Vec::new(), arm: 0 }
    }

    /// Whether `shape` looks like itself in a box whose shorter side is `side`.
    fn fits(&self, shape: Shape, side: i32) -> bool {
        side >= match shape {
            Shape::Rectangle => 0,
            Shape::L => self.arm + 3,
            Shape::T | Shape::Cross | Shape::Round => self.arm + 4,
            Shape::Pillared => 2 * PILLAR_PITCH + 1,
            Shape::Cave => 3 * self.arm,
        }
    }

    /// Adds the floor of a shape that touches each side of `floor`, and an opening for each side.
    pub fn draw(
        &self,
        floor: Rect,
        random: &mut Stream,
        parts: &mut Vec<Rect>,
        openings: &mut Vec<Opening>,
    ) {
        let fitting = self
            .weights
            .iter()
            .filter(|(shape, _)| self.fits(*shape, floor.width.min(floor.height)));
        let shape = random.by_weight(fitting.copied()).unwrap_or(Shape::Rectangle);
        // Each shape is drawn in rows, so half of them are drawn in columns.
        let is_transposed = shape != Shape::Rectangle && random.coin();
        let (area, first) = (floor.transposed_if(is_transposed), parts.len());
        let mut add = |part: Rect| match parts[first..].last_mut() {
            Some(above)
                if (above.x, above.width, above.bottom()) == (part.x, part.width, part.y) =>
            {
                above.height += part.height;
            }
            _ => parts.checked_push(part),
        };
        match shape {
            Shape::Rectangle => add(area),
            Shape::L | Shape::T | Shape::Cross => {
                self.cut_corners(shape, area, random).into_iter().for_each(add)
            }
            Shape::Round => (0..area.height).for_each(|y| add(row_of_ellipse(area, y))),
            Shape::Pillared => rows_between_pillars(area, add),
            Shape::Cave => self.ragged_rows(area, random, add),
        }
        parts[first..].iter_mut().for_each(|part| *part = part.transposed_if(is_transposed));
        let outline = if shape == Shape::Pillared { &[floor] } else { &parts[first..] };
        openings.checked_extend(
            Direction::ALL.into_iter().filter_map(|side| opening(floor, outline, side)),
        );
    }

    /// The top, middle and bottom of a box without one, two or four of its corners.
    fn cut_corners(&self, shape: Shape, area: Rect, random: &mut Stream) -> [Rect; 3] {
        let mut cut = |length: i32, count: i32| {
            let most = ((length - self.arm) / count).min(length / (count + 1) + 1);
            random.between((length / (count + 2)).max(2).min(most), most)
        };
        let across = cut(area.width, if shape == Shape::L { 1 } else { 2 });
        let down = cut(area.height, if shape == Shape::Cross { 2 } else { 1 });
        let (is_left, is_top) = (random.coin(), random.coin());
        let narrow = match shape {
            Shape::L => {
                Rect { x: area.x + across * i32::from(is_left), width: area.width - across, ..area }
            }
            _ => Rect { x: area.x + across, width: area.width - 2 * across, ..area },
        };
        let end = |is_cut: bool, y| Rect {
            y,
            height: down.min(area.height / 2),
            ..if is_cut { narrow } else { area }
        };
        let top = end(shape == Shape::Cross || is_top, area.y);
        let bottom = end(shape == Shape::Cross || !is_top, area.bottom() - top.height);
        let middle = Rect { y: top.bottom(), height: bottom.y - top.bottom(), ..area };
        [top, middle, bottom]
    }

    /// Bands of an ellipse whose ends wander. All of them cover the middle columns.
    fn ragged_rows(&self, area: Rect, random: &mut Stream, mut add: impl FnMut(Rect)) {
        let (bands, most) = (area.height / self.arm, (area.width - self.arm) / 2);
        let widest = [(); 2].map(|()| random.between(bands / 3, (2 * bands / 3).min(bands - 1)));
        for band in 0..bands {
            let [top, bottom] = [band, band + 1].map(|edge| edge * area.height / bands);
            let curve =
                row_of_ellipse(area, if 2 * band < bands { top } else { bottom - 1 }).x - area.x;
            let [left, right] = widest.map(|widest| {
                if band == widest {
                    0
                } else {
                    (curve + random.between(0, 1 + area.width / 8)).min(most)
                }
            });
            add(Rect::new(area.x + left, area.y + top, area.width - left - right, bottom - top));
        }
    }
}

/// Row `y` of the ellipse that fills `area`.
fn row_of_ellipse(area: Rect, y: i32) -> Rect {
    // In half tiles, so that tiles are measured at their middles.
    let (width, height) = (i64::from(area.width), i64::from(area.height));
    let down = 2 * i64::from(y) + 1 - height;
    let across = (width * width * (height * height - down * down)).isqrt() / height;
    let inset = ((width - across) / 2) as i32;
    Rect::new(area.x + inset, area.y + y, area.width - 2 * inset, 1)
}

/// The floor round a grid of pillars, which is centred and keeps clear of the walls.
fn rows_between_pillars(area: Rect, mut add: impl FnMut(Rect)) {
    let pillars = |length: i32| {
        let most = (length - 2 * PILLAR_PITCH + 1) / PILLAR_PITCH;
        // An even length has no middle tile for a middle pillar.
        let gaps = most - i32::from(length % 2 == 0 && most % 2 == 0);
        // A spare tile goes to the middle gap, so that both walls are as far from their pillars.
        let (first, spare) =
            ((length - 1 - gaps * PILLAR_PITCH) / 2, (length - 1 - gaps * PILLAR_PITCH) % 2);
        (0..=gaps)
            .map(move |index| first + index * PILLAR_PITCH + spare * i32::from(2 * index > gaps))
    };
    let mut top = 0;
    for y in pillars(area.height) {
        add(Rect { y: area.y + top, height: y - top, ..area });
        let mut left = 0;
        for x in pillars(area.width).chain([area.width]) {
            add(Rect::new(area.x + left, area.y + y, x - left, 1));
            left = x + 1;
        }
        top = y + 1;
    }
    add(Rect { y: area.y + top, height: area.height - top, ..area });
}

/// The wall along the longest of `parts` that touches `side` of `floor`.
fn opening(floor: Rect, parts: &[Rect], side: Direction) -> Option<Opening> {
    let walls = parts
        .iter()
        .filter(|part| floor.intersection(part.moved(side.offset())) != part.moved(side.offset()));
    let along = |part: &Rect| part.transposed_if(side.is_horizontal());
    let longest = walls.map(along).max_by_key(|part| part.width)?;
    Some(Opening {
        wall: edge_strip(floor.grown(1), side, longest.x, longest.width),
        side,
        width: 0,
        socket: 0,
    })
}
