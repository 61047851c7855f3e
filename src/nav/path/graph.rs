//! A page's prepared graph: the jumps from each of its corners, and shortcuts across the page.
//!
//! Each list of edges comes with the box of tiles that were looked at to make it. A list holds while
//! no edit falls in that box, and cannot pass a goal by that lies outside it.

use std::sync::OnceLock;

use crate::grid::{PAGE_SIZE, Point, Rect};

/// The side of the square that a graph may look at: its page and the eight round it.
pub(super) const REGION: i32 = 3 * PAGE_SIZE;

/// A position in a graph's region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub x: u8,
    pub y: u8,
}

impl Spot {
    #[inline(always)]
    pub fn new(at: Point) -> Self {
        Self { x: at.x as u8, y: at.y as u8 }
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    /// The spot closest to `at`. What is outside the region stays outside every [`Scope`] but the
    /// whole.
    #[inline(always)]
    pub fn nearest(at: Point) -> Self {
        let clamp = |value: i32| (value as u32).min(255) as u8;
        Self { x: clamp(at.x), y: clamp(at.y) }
    }

    /// Whether it is on the graph's own page.
    #[inline(always)]
    pub fn is_home(self) -> bool {
        (self.x >> 6 == 1) & (self.y >> 6 == 1)
    }
}

/// The top left tile of the region of the page under `at`.
#[inline(always)]
pub(super) fn region_origin(at: Point) -> Point {
    Point::new((at.x & !63) - PAGE_SIZE, (at.y & !63) - PAGE_SIZE)
}

/// The box round the tiles that a list of edges depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scope {
    pub least: Spot,
    pub most: Spot,
}

impl Scope {
    /// Holds every goal, and so marks a list that no search may use.
    pub const WHOLE: Self = Self { least: Spot { x: 0, y: 0 }, most: Spot { x: 255, y: 255 } };

    #[inline(always)]
    pub fn of(spot: Spot) -> Self {
        Self { least: spot, most: spot }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        let least = Spot { x: self.least.x.min(other.least.x), y: self.least.y.min(other.least.y) };
        Self {
            least,
            most: Spot { x: self.most.x.max(other.most.x), y: self.most.y.max(other.most.y) },
        }
    }

    #[inline(always)]
    pub fn holds(self, Spot { x, y }: Spot) -> bool {
        (self.least.x <= x) & (x <= self.most.x) & (self.least.y <= y) & (y <= self.most.y)
    }

    /// Whether a change in `area` can alter the edges. A run also reads the tiles beside it.
    #[inline]
    pub fn is_touched_by(self, area: Rect) -> bool {
        Rect::spanning(self.least.point(), self.most.point()).grown(1).overlaps(area)
    }
}

/// A way from a corner to another node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub to: Spot,
    pub heading: u8,
    /// In a shortcut, the place of the last corner on the way, or [`Edge::DIRECT`].
    pub via: u8,
    pub cost: u32,
}

impl Edge {
    pub const DIRECT: u8 = u8::MAX;
}

/// A tile just past the corner of a wall, as entered in one heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub first_edge: u32,
    pub scope: Scope,
}

/// The cheapest ways from one corner through the page's other corners to the nodes beyond.
#[derive(Debug)]
pub(super) struct Shortcuts {
    pub scope: Scope,
    pub count: u8,
    /// `count` shortcuts, then the corners that they pass.
    pub edges: Box<[Edge]>,
}

impl Shortcuts {
    #[inline(always)]
    pub fn exits(&self) -> &[Edge] {
        &self.edges[..self.count.into()]
    }

    /// The corners on the shortcut to `exit`, from the last to the first.
    pub fn corners_before(&self, exit: Spot) -> impl Iterator<Item = Spot> {
        let before = |edge: &&Edge| self.edges[self.count.into()..].get(usize::from(edge.via));
        let last = self.exits().iter().rfind(|edge| edge.to == exit);
        std::iter::successors(last, before).skip(1).map(|edge| edge.to)
    }
}

#[derive(Debug)]
pub(in crate::nav) struct Graph {
    /// For each row and straight heading, a bit for each corner, and how many corners come before.
    /// The most crowded pages have none marked, and are scanned as if they had no graph.
    pub(super) marked: [[u64; 4]; 64],
    pub(super) before: [[u16; 4]; 64],
    /// One more than there are corners, so that each knows where its edges end.
    pub(super) corners: Box<[Corner]>,
    pub(super) edges: Box<[Edge]>,
    /// One for each corner, built on first use. It is empty on a page too crowded to gain by them.
    pub(super) shortcuts: Box<[OnceLock<Shortcuts>]>,
}

impl Graph {
    /// The number of the corner at a tile of this page.
    #[inline(always)]
    pub(super) fn corner(&self, at: Point, heading: usize) -> Option<usize> {
        let y = (at.y & 63) as usize;
        let up_to_here = self.marked[y].get(heading)? << (63 - (at.x & 63));
        let number = usize::from(self.before[y][heading]) + up_to_here.count_ones() as usize;
        (up_to_here >> 63 == 1).then(|| number - 1)
    }

    #[inline(always)]
    pub(super) fn edges_of(&self, corner: usize) -> &[Edge] {
        &self.edges
            [self.corners[corner].first_edge as usize..self.corners[corner + 1].first_edge as usize]
    }

    /// The memory that it holds, without the edges of its shortcuts.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.corners)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.shortcuts)
    }

    /// The memory that the edges of its shortcuts hold.
    pub(super) fn shortcut_bytes(&self) -> usize {
        self.shortcuts
            .iter()
            .filter_map(OnceLock::get)
            .map(|found| size_of_val(&*found.edges))
            .sum()
    }
}
