//! The variants still possible in each cell, kept arc consistent, with a trail to undo changes.
//!
//! Changes come in steps. A step puts each cell on the trail once, however often it narrows it.

use super::adjacency::Adjacency;
use super::shape::{Region, Shape};
use super::{Side, set};

/// Why propagation ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// Nothing is possible in this cell.
    Emptied(usize),
    /// The work has reached its limit.
    Spent,
}

/// An offset that leads past the grid from any cell.
const NOWHERE: u32 = 1 << 30;

/// In a function with a parameter `WORDS`, that is the length of a set, or 0 for any length.
#[derive(Debug, Default)]
pub(super) struct Wave {
    pub shape: Shape,
    pub words: usize,
    /// Cells visited so far, and the count at which propagation gives up.
    pub work: u64,
    pub work_limit: u64,
    /// A set for each cell, and then an empty one. That stands for every cell past an edge: it
    /// cannot narrow, so propagation needs no test for edges.
    domains: Vec<u64>,
    /// For each cell, the mask of the edges that it lies on.
    edges: Vec<u8>,
    /// For each such mask, the wrapping offsets to the neighbours.
    offsets: Vec<[u32; 6]>,
    /// For each cell, the value of `queued` just after it last joined the queue. So a cell is
    /// waiting if this is above `visited`, and is on the trail if this is above `step_start`.
    tickets: Vec<u32>,
    /// A ring of the cells whose neighbours are yet to hear of their change.
    queue: Vec<u32>,
    step_start: u32,
    visited: u32,
    queued: u32,
    /// The cells changed, and their sets before. Both have room to spare beyond `trail_len`.
    trail: Vec<u32>,
    trail_domains: Vec<u64>,
    trail_len: usize,
    spare: Vec<u64>,
}

impl Wave {
    /// Takes up `domains`, which are consistent.
    pub(super) fn load(&mut self, adjacency: &Adjacency, shape: Shape, domains: &[u64]) {
        self.reshape(adjacency, shape);
        self.domains.extend_from_slice(domains);
        self.domains.resize(domains.len() + self.words, 0);
    }

    /// Makes every variant possible everywhere. Restrict some cells, and then propagate.
    pub(super) fn clear(&mut self, adjacency: &Adjacency, shape: Shape) {
        self.reshape(adjacency, shape);
        let length = shape.len() * self.words;
        self.domains.extend_from_slice(&adjacency.all);
        while self.domains.len() < length {
            self.domains.extend_from_within(..self.domains.len().min(length - self.domains.len()));
        }
        self.domains.resize(length + self.words, 0);
        if !adjacency.is_total {
            (0..shape.len()).for_each(|cell| self.enqueue(cell));
        }
    }

    fn reshape(&mut self, adjacency: &Adjacency, shape: Shape) {
        self.words = adjacency.pairs.words;
        self.domains.clear();
        self.domains.reserve_exact((shape.len() + 1) * self.words);
        self.spare.resize(2 * self.words, 0);
        self.trail_domains.resize(self.trail.len() * self.words, 0);
        self.forget();
        if shape == self.shape {
            return;
        }
        self.shape = shape;
        self.tickets = vec![0; shape.len() + 1];
        self.queue = vec![0; (shape.len() + 1).next_power_of_two()];
        self.edges = vec![0; shape.len()];
        self.offsets = vec![[0; 6]; 64];
        let strides = [1, shape.size[0], shape.size[0] * shape.size[1]];
        for side in Side::ALL {
            let (axis, bit) = (side.axis(), 1 << side as u8);
            let (face, width) = (shape.face(side), shape.face(side).size[0] as usize);
            for start in (Region { size: [1, face.size[1], face.size[2]], ..face }).positions() {
                self.edges[shape.index(start)..][..width].iter_mut().for_each(|edge| *edge |= bit);
            }
            let step = side.step() * strides[axis];
            let over =
                if shape.wrap[axis] { (step * (1 - shape.size[axis])) as u32 } else { NOWHERE };
            for (edges, offsets) in (0..).zip(&mut self.offsets) {
                offsets[side as usize] = if edges & bit == 0 { step as u32 } else { over };
            }
        }
    }

    #[inline(always)]
    fn words<const WORDS: usize>(&self) -> usize {
        if WORDS == 0 { self.words } else { WORDS }
    }

    #[inline(always)]
    pub(super) fn domain<const WORDS: usize>(&self, cell: usize) -> &[u64] {
        let words = self.words::<WORDS>();
        &self.domains[cell * words..][..words]
    }

    /// The sets of all cells.
    #[inline(always)]
    pub(super) fn domains(&self) -> &[u64] {
        &self.domains[..self.domains.len() - self.words]
    }

    /// The variant of each cell, once all are decided.
    pub(super) fn variants(&self) -> Vec<u16> {
        let first = |domain: &[u64]| set::first(domain) as u16;
        match self.words {
            1 => self.domains().chunks_exact(1).map(first).collect(),
            words => self.domains().chunks_exact(words).map(first).collect(),
        }
    }

    /// Begins a step, and returns the mark that undoes it.
    #[inline(always)]
    pub(super) fn begin_step(&mut self) -> usize {
        // One step visits fewer than 2^31 cells: at most each cell once for each variant.
        if self.queued > 1 << 30 {
            self.tickets.fill(0);
            self.queued = 0;
        }
        (self.step_start, self.visited) = (self.queued, self.queued);
        self.trail_len
    }

    /// Makes the changes so far final, and begins a step.
    pub(super) fn forget(&mut self) {
        self.trail_len = 0;
        self.begin_step();
    }

    /// The cells changed since `mark`.
    #[inline(always)]
    pub(super) fn changed(&self, mark: usize) -> &[u32] {
        &self.trail[mark..self.trail_len]
    }

    /// Takes back the changes since `mark`, and returns the cells that they touched.
    pub(super) fn undo(&mut self, mark: usize) -> std::ops::Range<usize> {
        let (words, undone) = (self.words, mark..self.trail_len);
        for entry in undone.clone().rev() {
            self.domains[self.trail[entry] as usize * words..][..words]
                .copy_from_slice(&self.trail_domains[entry * words..][..words]);
        }
        self.trail_len = mark;
        undone
    }

    /// The cells of trail entries that have just been undone.
    pub(super) fn undone(&self, entries: std::ops::Range<usize>) -> &[u32] {
        &self.trail[entries]
    }

    #[cold]
    fn grow_trail(&mut self) {
        self.trail.resize(self.trail.len() * 2 + 64, 0);
        self.trail_domains.resize(self.trail.len() * self.words, 0);
    }

    /// Has the next propagation visit `cell`. The step can then no longer be undone.
    #[inline(always)]
    pub(super) fn enqueue(&mut self, cell: usize) {
        if self.tickets[cell] <= self.visited {
            let slot = (self.queued - self.step_start) as usize & (self.queue.len() - 1);
            self.queue[slot] = cell as u32;
            self.queued += 1;
            self.tickets[cell] = self.queued;
        }
    }

    /// The set of a cell, for a change that can be undone and that propagation will spread.
    #[inline(always)]
    pub(super) fn edit<const WORDS: usize>(&mut self, cell: usize) -> &mut [u64] {
        let words = self.words::<WORDS>();
        if self.tickets[cell] <= self.step_start {
            if self.trail_len == self.trail.len() {
                self.grow_trail();
            }
            self.trail[self.trail_len] = cell as u32;
            self.trail_domains[self.trail_len * words..][..words]
                .copy_from_slice(&self.domains[cell * words..][..words]);
            self.trail_len += 1;
        }
        self.enqueue(cell);
        &mut self.domains[cell * words..][..words]
    }

    /// Leaves only members of `allowed` possible in `cell`. Says whether any is left.
    pub(super) fn restrict(&mut self, cell: usize, allowed: &[u64]) -> bool {
        if !set::is_subset(self.domain::<0>(cell), allowed) {
            self.edit::<0>(cell).iter_mut().zip(allowed).for_each(|(word, kept)| *word &= kept);
        }
        !set::is_empty(self.domain::<0>(cell))
    }

    /// Narrows neighbours until each variant left has an allowed neighbour on each side.
    #[inline(always)]
    pub(super) fn propagate(&mut self, adjacency: &Adjacency) -> Result<(), Halt> {
        let before = self.visited;
        let result = match (self.words, adjacency.pairs.sides) {
            (1, 4) => self.propagate_narrow::<1, 4>(adjacency),
            (2, 4) => self.propagate_narrow::<2, 4>(adjacency),
            (4, 4) => self.propagate_narrow::<4, 4>(adjacency),
            (1, _) => self.propagate_narrow::<1, 6>(adjacency),
            (2, _) => self.propagate_narrow::<2, 6>(adjacency),
            (4, _) => self.propagate_narrow::<4, 6>(adjacency),
            _ => self.propagate_wide(adjacency),
        };
        self.work += u64::from(self.visited - before);
        if self.work > self.work_limit { Err(Halt::Spent) } else { result }
    }

    /// Whether a neighbour narrows is a coin toss to the branch predictor, so this writes the queue
    /// and the trail every time, and moves their ends only if it did.
    #[inline(never)]
    fn propagate_narrow<const WORDS: usize, const SIDES: usize>(
        &mut self,
        adjacency: &Adjacency,
    ) -> Result<(), Halt> {
        let step_start = self.step_start;
        loop {
            let (mut visited, mut queued, mut trail_len) =
                (self.visited, self.queued, self.trail_len);
            let outside = self.edges.len();
            let domains = &mut self.domains.as_chunks_mut::<WORDS>().0[..=outside];
            let tickets = &mut self.tickets[..=outside];
            let (queue, trail) = (&mut self.queue[..], &mut self.trail[..]);
            let trail_domains = &mut self.trail_domains.as_chunks_mut::<WORDS>().0[..trail.len()];
            let offsets = &self.offsets[..64];
            let ring = queue.len().checked_sub(1).expect("the queue has room");
            let mut result = Ok(());
            while visited != queued && trail_len + SIDES <= trail.len() {
                let cell = queue[(visited - step_start) as usize & ring];
                visited += 1;
                let offsets = &offsets[usize::from(self.edges[cell as usize] & 63)];
                let domain = &domains[cell as usize];
                if set::is_empty(domain) {
                    result = Err(Halt::Emptied(cell as usize));
                    break;
                }
                let supports = adjacency.supports::<WORDS, SIDES>(domain);
                for side in 0..SIDES {
                    let neighbour = (cell.wrapping_add(offsets[side]) as usize).min(outside);
                    let (before, ticket) = (domains[neighbour], tickets[neighbour]);
                    let mut lost = 0;
                    for word in 0..WORDS {
                        lost |= before[word] & !supports[side][word];
                        domains[neighbour][word] = before[word] & supports[side][word];
                    }
                    let ticket_if_lost = if lost == 0 { u32::MAX } else { ticket };
                    trail[trail_len] = neighbour as u32;
                    trail_domains[trail_len] = before;
                    trail_len += usize::from(ticket_if_lost <= step_start);
                    queue[(queued - step_start) as usize & ring] = neighbour as u32;
                    let joins = ticket_if_lost <= visited;
                    queued += u32::from(joins);
                    tickets[neighbour] = std::hint::select_unpredictable(joins, queued, ticket);
                }
            }
            (self.visited, self.queued, self.trail_len) = (visited, queued, trail_len);
            if visited == queued || result.is_err() {
                return result;
            }
            self.grow_trail();
        }
    }

    #[inline(never)]
    fn propagate_wide(&mut self, adjacency: &Adjacency) -> Result<(), Halt> {
        let mut spare = std::mem::take(&mut self.spare);
        let (rest, kept) = spare.split_at_mut(self.words);
        let last =
            u64::from(self.visited).saturating_add(self.work_limit.saturating_sub(self.work));
        let mut result = Ok(());
        while self.visited != self.queued && u64::from(self.visited) <= last {
            let cell =
                self.queue[(self.visited - self.step_start) as usize & (self.queue.len() - 1)];
            self.visited += 1;
            if set::is_empty(self.domain::<0>(cell as usize)) {
                result = Err(Halt::Emptied(cell as usize));
                break;
            }
            let offsets = self.offsets[usize::from(self.edges[cell as usize])];
            for (side, offset) in Side::ALL.into_iter().zip(offsets).take(adjacency.pairs.sides) {
                let neighbour = cell.wrapping_add(offset) as usize;
                if neighbour < self.edges.len() {
                    let pair = (self.domain::<0>(cell as usize), side, self.domain::<0>(neighbour));
                    adjacency.support_wide(pair, rest, kept);
                    self.restrict(neighbour, kept);
                }
            }
        }
        self.spare = spare;
        result
    }
}
