//! The funnel algorithm (Lee and Preparata, 1984): the shortest line through a row of gates, in
//! linear time.

use crate::grid::fixed::Fixed;
use crate::heap::Grow;

pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

/// A line that is pulled taut as it grows.
#[derive(Debug, Default)]
pub(super) struct Funnel {
    /// The settled part of the line. Its last point is the funnel's apex.
    pub points: Vec<Fixed>,
    /// For each side, the shortest line from the apex to the latest post. It begins at `apexes[side]`.
    chains: [Vec<Fixed>; 2],
    apexes: [usize; 2],
}

impl Funnel {
    /// Adds a straight leg to `at`, and opens a funnel there.
    pub fn begin(&mut self, at: Fixed) {
        self.settle(at);
        for chain in &mut self.chains {
            chain.clear();
            chain.checked_push(at);
        }
        self.apexes = [0; 2];
    }

    /// Makes the line pass `post` with the post on its `SIDE`, as seen on screen.
    #[inline]
    pub fn pass<const SIDE: usize>(&mut self, post: Fixed) {
        let other = 1 - SIDE;
        // Positive if `post` lies to this side of the line from `a` to `b`.
        let outwards =
            |a: Fixed, b: Fixed| (b - a).cross(post - a) * if SIDE == RIGHT { 1 } else { -1 };
        let chain = &mut self.chains[SIDE];
        while let [.., a, b] = chain[self.apexes[SIDE]..]
            && outwards(a, b) <= 0
        {
            chain.pop();
        }
        if chain.len() == self.apexes[SIDE] + 1 {
            // The post may lie beyond the other side, whose corners the line must then go round.
            while let [a, b, ..] = self.chains[other][self.apexes[other]..]
                && outwards(a, b) < 0
            {
                self.settle(b);
                self.apexes[other] += 1;
                self.chains[SIDE][self.apexes[SIDE]] = b;
            }
        }
        self.chains[SIDE].checked_push(post);
    }

    /// Closes the funnel at `at`.
    pub fn end(&mut self, at: Fixed) {
        self.pass::<LEFT>(at);
        for index in self.apexes[LEFT] + 1..self.chains[LEFT].len() {
            self.settle(self.chains[LEFT][index]);
        }
    }

    /// Adds a straight leg to `at`.
    pub fn settle(&mut self, at: Fixed) {
        if self.points.last() != Some(&at) {
            self.points.checked_push(at);
        }
    }
}
