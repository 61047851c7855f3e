//! The corridor round a path of tiles, as gates for the funnel.
//!
//! Where the path crosses from one row to the next, the gate is the open run that both rows share.
//! So no mesh is needed. The body counts as a square here, which keeps every gate level.

use super::funnel::{Funnel, LEFT, RIGHT};
use super::obstacles::{Obstacles, SKIN};
use crate::grid::Point;
use crate::grid::fixed::{Fixed, ONE, edge_of};

/// The ends of a gate.
const WEST: usize = 0;
const EAST: usize = 1;

/// Where a line may go, beside tiles of one cost.
pub(super) struct Corridor<'a, 'b, 'c> {
    pub walls: &'a mut Obstacles<'b>,
    /// The tiles that cost more, if any can. The body's centre stays off them.
    pub costlier: Option<Obstacles<'c>>,
    /// How far the line stays from walls: half a tile at most.
    pub inset: i64,
    /// The first and last columns of the whole path.
    pub columns: [i32; 2],
}

/// The runs of columns in which a line may cross between two rows.
struct Crossing {
    open: [i32; 2],
    cheap: [i32; 2],
}

/// A level line that must be crossed.
#[derive(Clone, Copy)]
struct Gate {
    /// Its west and east ends.
    posts: [i64; 2],
    y: i64,
    /// 1 if it is crossed southwards, or else -1.
    heading: i64,
}

impl Gate {
    fn ahead(self, distance: i64) -> Self {
        Self { y: self.y + distance * self.heading, ..self }
    }

    /// Passes this gate and then `next`. The line can turn only where a wall juts out, so on each side
    /// just the inner post is needed.
    #[inline]
    fn pass_corners(self, next: Self, funnel: &mut Funnel) {
        if self.posts == next.posts {
            return;
        }
        if self.heading != next.heading {
            self.pass(funnel);
            return next.pass(funnel);
        }
        for (gate, other) in [(self, next), (next, self)] {
            if gate.posts[WEST] > other.posts[WEST] {
                gate.pass_post(WEST, funnel);
            }
            if gate.posts[EAST] < other.posts[EAST] {
                gate.pass_post(EAST, funnel);
            }
        }
    }

    fn pass(self, funnel: &mut Funnel) {
        self.pass_post(WEST, funnel);
        self.pass_post(EAST, funnel);
    }

    #[inline]
    fn pass_post(self, end: usize, funnel: &mut Funnel) {
        let post = Fixed::new(self.posts[end], self.y);
        if (end == EAST) == (self.heading > 0) {
            funnel.pass::<LEFT>(post)
        } else {
            funnel.pass::<RIGHT>(post)
        }
    }
}

impl Corridor<'_, '_, '_> {
    /// Adds to `funnel` the shortest line along `tiles`. It runs between the points of the first and
    /// last tiles that are nearest to `from` and `to`.
    pub fn pull_taut(&mut self, tiles: &[Point], [from, to]: [Fixed; 2], funnel: &mut Funnel) {
        let inset = self.inset;
        funnel.begin(from.clamped_to(tiles[0], inset));
        // The gate out of the latest crossing. The next one shows which of its posts matter.
        let mut exit: Option<Gate> = None;
        for step in tiles.windows(2).filter(|step| step[0].y != step[1].y) {
            let (a, b) = (step[0], step[1]);
            let Some(Crossing { open, cheap }) = self.crossing(a, b) else {
                // A diagonal step between two closed tiles leaves the line no choice.
                exit.take().into_iter().for_each(|exit| exit.pass(funnel));
                funnel.end(Fixed::centre_of(b).clamped_to(a, inset));
                funnel.begin(Fixed::centre_of(a).clamped_to(b, inset));
                continue;
            };
            let (posts, heading) = (shrunk(open, inset), i64::from(b.y - a.y));
            let wide = Gate { posts, y: edge_of(a.y.max(b.y)), heading };
            match exit {
                Some(exit) => exit.pass_corners(wide.ahead(-inset), funnel),
                None => wide.ahead(-inset).pass(funnel),
            }
            if cheap != open {
                let [west, east] = shrunk(cheap, SKIN);
                let narrow = Gate { posts: [west.max(posts[0]), east.min(posts[1])], ..wide };
                narrow.ahead(-SKIN).pass(funnel);
                narrow.ahead(SKIN).pass(funnel);
            }
            exit = Some(wide.ahead(inset));
        }
        exit.into_iter().for_each(|exit| exit.pass(funnel));
        funnel.end(to.clamped_to(tiles[tiles.len() - 1], inset));
    }

    #[inline(always)]
    fn is_free(&mut self, tile: Point) -> bool {
        !self.walls.contains(tile)
            && !self.costlier.as_mut().is_some_and(|costlier| costlier.contains(tile))
    }

    #[inline]
    fn crossing(&mut self, a: Point, b: Point) -> Option<Crossing> {
        let x = if a.x == b.x || self.is_free(Point::new(a.x, b.y)) {
            a.x
        } else {
            self.is_free(Point::new(b.x, a.y)).then_some(b.x)?
        };
        let open = self.walls.shared_run(x, [a.y, b.y], self.columns);
        let cheap = self.costlier.as_mut().map(|costlier| costlier.shared_run(x, [a.y, b.y], open));
        Some(Crossing { open, cheap: cheap.unwrap_or(open) })
    }
}

/// The ends of a run of columns, each moved in by `inset`.
fn shrunk([first, last]: [i32; 2], inset: i64) -> [i64; 2] {
    [edge_of(first) + inset, edge_of(last) + ONE - inset]
}
