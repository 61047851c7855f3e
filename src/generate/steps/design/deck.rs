//! Drawing templates by weight, in time that hardly grows with their number.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::config::{Library, Template, TemplateSet};
use crate::grid::{Point, Rect};
use crate::heap::{self, Grow};
use crate::random::Stream;

/// The refused draws in a row after which a deck drops the templates that cannot be used.
const REFUSALS: usize = 8;
/// Two of one template count as next door within this many steps.
const NEXT_DOOR: i32 = 40;

/// A set of templates, less those that have been found to be of no use.
pub(crate) struct Deck<'a> {
    templates: Cow<'a, [u32]>,
    /// For each, the sum of the weights up to it.
    weights: Cow<'a, [u64]>,
}

impl<'a> Deck<'a> {
    pub fn new(set: &'a TemplateSet) -> Self {
        Self { templates: Cow::Borrowed(&set.indices), weights: Cow::Borrowed(&set.weights) }
    }

    pub fn is_empty(&self) -> bool {
        self.weights.last().is_none_or(|&total| total == 0)
    }

    /// A template that `is_usable`, which must never accept one that it has refused.
    pub fn draw(
        &mut self,
        library: &Library,
        random: &mut Stream,
        is_usable: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        loop {
            let total = *self.weights.last().filter(|&&total| total > 0)?;
            let draw = |_| {
                let mark = random.below_wide(total);
                self.templates[self.weights.partition_point(|&sum| sum <= mark)]
            };
            if let Some(found) = (0..REFUSALS).map(draw).find(|&index| is_usable(index)) {
                return Some(found);
            }
            self.templates =
                heap::collect(self.templates.iter().copied().filter(|&index| is_usable(index)))
                    .into();
            let sums = self.templates.iter().scan(0, |sum, &index| {
                *sum += u64::from(library.templates[index as usize].weight);
                Some(*sum)
            });
            self.weights = heap::collect(sums).into();
        }
    }
}

/// Which templates stand on a level so far, and where.
pub(super) struct Tally {
    counts: BTreeMap<u32, i32>,
    /// The templates with their centres, in squares of [`NEXT_DOOR`] tiles.
    squares: Vec<Vec<(u32, Point)>>,
    grid: Rect,
}

impl Tally {
    pub fn new(bounds: Rect) -> Self {
        let grid = Rect::new(0, 0, bounds.width / NEXT_DOOR + 1, bounds.height / NEXT_DOOR + 1);
        Self { counts: BTreeMap::new(), squares: heap::filled(Vec::new(), grid.area()), grid }
    }

    pub fn add(&mut self, index: u32, centre: Point) {
        heap::claim(size_of::<(u32, Point)>() * 4);
        *self.counts.entry(index).or_default() += 1;
        self.squares[self.grid.index_of(square_of(centre))].checked_push((index, centre));
    }

    pub fn has_room_for(&self, index: u32, template: &Template) -> bool {
        self.counts.get(&index).copied().unwrap_or(0) < template.max
    }

    /// How close `at` is to the nearest room of this template: 0 if none is next door.
    pub fn closeness(&self, index: u32, at: Point) -> i32 {
        let around = Rect::square(square_of(at), 1).grown(1).intersection(self.grid);
        let placed = around.points().flat_map(|square| &self.squares[self.grid.index_of(square)]);
        let same = placed.filter(|own| own.0 == index);
        same.map(|own| NEXT_DOOR - own.1.steps_to(at)).fold(0, i32::max)
    }
}

fn square_of(at: Point) -> Point {
    Point::new(at.x / NEXT_DOOR, at.y / NEXT_DOOR)
}
