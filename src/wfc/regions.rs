//! Which cells can be walked between, where each cell is open on some of its sides.

use super::shape::Shape;
use super::{Side, Sides};

/// The label of a cell that is open on no side.
pub(super) const BLOCKED: u32 = u32::MAX;

/// Disjoint sets of numbers, each named by its least member.
#[derive(Debug, Default)]
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub(super) fn new(count: u32) -> Self {
        Self((0..count).collect())
    }

    /// Adds `count` numbers, each alone, and returns the first.
    pub(super) fn extend(&mut self, count: u32) -> u32 {
        let first = self.0.len() as u32;
        self.0.extend(first..first + count);
        first
    }

    pub(super) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Says whether the two were apart.
    pub(super) fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

/// The connected regions of a grid, numbered in reading order.
#[derive(Debug, Default)]
pub(super) struct Regions {
    pub labels: Vec<u32>,
    pub count: u32,
}

impl Regions {
    pub(super) fn new(shape: &Shape, open: &[Sides]) -> Self {
        let mut groups = Groups::new(open.len() as u32);
        for (cell, position) in shape.whole().positions().enumerate() {
            for side in [Side::East, Side::South, Side::Up] {
                if open[cell].contains(side)
                    && let Some(next) = shape.neighbour(position, side).map(|at| shape.index(at))
                    && open[next].contains(side.opposite())
                {
                    groups.join(cell as u32, next as u32);
                }
            }
        }
        let mut regions = Self { labels: vec![BLOCKED; open.len()], count: 0 };
        for cell in (0..open.len()).filter(|&cell| open[cell] != Sides::NONE) {
            let root = groups.root(cell as u32) as usize;
            regions.labels[cell] = if root == cell { regions.count } else { regions.labels[root] };
            regions.count += u32::from(root == cell);
        }
        regions
    }
}
