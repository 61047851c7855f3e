//! A request to fill a grid: its checks, its starting wave, and the steps that solve it.

use super::constraints::Restriction;
use super::goals::Goals;
use super::mend::mend;
use super::search::{Failure, Search, Task};
use super::shape::{Position, Region, Shape};
use super::wave::{Halt, UNLIMITED, Wave};
use super::{Constraints, Order, Rules, set, sparing};
use crate::Result;
use crate::random::Key;

/// The most cells of a grid: 4096 x 4096. Past 128 variants, it is 2^31 over their number.
pub const MAX_CELLS: u64 = 1 << 24;
const MAX_WAVE_WORDS: u64 = 1 << 25;
/// Larger grids have no hope of an exhaustive search for counts and connection.
const MAX_EXHAUSTIVE_CELLS: usize = 1024;

/// What to solve.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// Each seed gives a result of its own.
    pub seed: u64,
    /// The cells along x, y and z. z grows upwards, and its size is 1 in two dimensions.
    pub size: [u32; 3],
    /// For each axis, whether its last cell neighbours its first, so that the result tiles.
    pub wrap: [bool; 3],
    /// The order in which cells are decided.
    pub order: Order,
    /// The most visits to cells. `None` allows about a thousand for each cell and a few million more.
    pub budget: Option<u64>,
    /// What else the result must meet.
    pub constraints: Option<&'a Constraints>,
}

impl Query<'_> {
    /// A flat grid with default options.
    pub fn new(seed: u64, width: u32, height: u32) -> Self {
        let (size, order) = ([width, height, 1], Order::default());
        Self { seed, size, wrap: [false; 3], order, budget: None, constraints: None }
    }
}

/// How a solve ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T = Vec<u16>> {
    /// The result. For a grid, the id of the cell x, y, z is at `(z * height + y) * width + x`.
    Solved(T),
    /// No seed has a solution, for this reason.
    Impossible(String),
    /// The budget ran out. Another seed or a greater budget may succeed.
    BudgetSpent,
}

impl<T> Outcome<T> {
    /// The result, if there is one.
    pub fn solved(self) -> Option<T> {
        if let Self::Solved(result) = self { Some(result) } else { None }
    }

    pub(super) fn and_then<U>(self, next: impl FnOnce(T) -> Outcome<U>) -> Outcome<U> {
        match self {
            Self::Solved(result) => next(result),
            Self::Impossible(reason) => Outcome::Impossible(reason),
            Self::BudgetSpent => Outcome::BudgetSpent,
        }
    }
}

impl Rules {
    /// Fills a grid. An error means that the query is at fault; anything else is an [`Outcome`].
    pub fn solve(&self, query: &Query) -> Result<Outcome> {
        let layout = Layout::new(self, query)?;
        let key = Key::new(query.seed);
        let outcome = match self.solve_by_rows(query, &layout.wave, key) {
            Some(variants) => Outcome::Solved(variants),
            None => self.solve_variants(query, key)?,
        };
        Ok(outcome.and_then(|variants| Outcome::Solved(layout.ids(self, variants))))
    }

    /// The variant of each cell of `wave`, if the short cut applies and works.
    fn solve_by_rows(&self, query: &Query, wave: &Shape, key: Key) -> Option<Vec<u16>> {
        let applies = query.order == Order::Scanline
            && !query.wrap.contains(&true)
            && query.constraints.is_none_or(Constraints::is_empty)
            && query.budget.is_none_or(|budget| budget >= 2 * wave.len() as u64);
        let size = [wave.size[0] as usize, wave.size[1] as usize];
        self.rows.as_ref().filter(|_| applies)?.fill(&self.adjacency, &self.weights, size, key)
    }

    /// The variant of each cell of the wave.
    pub(super) fn solve_variants(&self, query: &Query, key: Key) -> Result<Outcome> {
        self.with_search(|search| {
            let problem = Problem::new(self, query, search)?;
            Ok(problem.and_then(|problem| problem.solve(self, key, search)))
        })
    }

    /// The number of cells that `query` asks for, or the error that its size would give.
    pub fn cell_count(&self, query: &Query) -> Result<usize> {
        Ok(Layout::new(self, query)?.output.len())
    }
}

/// How the cells of a result lie on those of the wave. They are the same, except that the patterns
/// at the far edges of a sample's wave each show several cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub output: Shape,
    pub wave: Shape,
    pub pattern_size: i32,
}

impl Layout {
    fn new(rules: &Rules, query: &Query) -> Result<Self> {
        let [width, height, depth] = query.size;
        ensure!(
            !query.size.contains(&0),
            Argument,
            "the grid is {width}x{height}x{depth}: each side is at least 1"
        );
        let limit = MAX_CELLS.min(MAX_WAVE_WORDS / rules.adjacency.pairs.words as u64);
        ensure!(
            (u64::from(width) * u64::from(height)).saturating_mul(depth.into()) <= limit,
            Limit,
            "the grid is {width}x{height}x{depth}, but these rules fill at most {limit} cells"
        );
        ensure!(
            rules.is_3d() || (depth == 1 && !query.wrap[2]),
            Argument,
            "the grid has layers or wraps along z, but the rules say nothing of up and down"
        );
        ensure!(
            !query.wrap[1]
                || rules.patterns.as_ref().is_none_or(|patterns| patterns.ground.is_none()),
            Argument,
            "rules with ground cannot wrap along y or be endless"
        );
        let output = Shape { size: query.size.map(|side| side as i32), wrap: query.wrap };
        let (mut wave, pattern_size) = (output, rules.pattern_size().unwrap_or(1) as i32);
        for axis in (0..2).filter(|&axis| !query.wrap[axis]) {
            wave.size[axis] = (wave.size[axis] - pattern_size + 1).max(1);
        }
        Ok(Self { output, wave, pattern_size })
    }

    /// The cell of the wave that shows a cell of the result, and at which of its places.
    #[inline]
    pub(super) fn source(&self, [x, y, z]: Position) -> (Position, usize) {
        let held = |axis: usize, at: i32| {
            if self.wave.wrap[axis] { at } else { at.min(self.wave.size[axis] - 1) }
        };
        let (column, row) = (held(0, x), held(1, y));
        ([column, row, z], ((y - row) * self.pattern_size + x - column) as usize)
    }

    /// The cells of the result that a region of the wave shows.
    pub(super) fn shown_by(&self, mut region: Region) -> Region {
        for axis in 0..2 {
            if region.start[axis] + region.size[axis] == self.wave.size[axis] {
                region.size[axis] += self.output.size[axis] - self.wave.size[axis];
            }
        }
        region
    }

    /// The result that the wave's `variants` show.
    pub(super) fn ids(&self, rules: &Rules, variants: Vec<u16>) -> Vec<u16> {
        let Some(patterns) = &rules.patterns else { return variants };
        let mut ids = Vec::with_capacity(self.output.len());
        for y in 0..self.output.size[1] {
            let (start, place) = self.source([0, y, 0]);
            let row = &variants[self.wave.index(start)..][..self.wave.size[0] as usize];
            let values = patterns.values_at(place);
            ids.extend(row.iter().map(|&variant| values[usize::from(variant)]));
            let overhang = 1..=(self.output.size[0] - self.wave.size[0]) as usize;
            ids.extend(
                overhang.map(|extra| patterns.value(row[row.len() - 1].into(), place + extra)),
            );
        }
        ids
    }
}

/// A checked query with its constraints propagated, which can be solved for many seeds.
#[derive(Debug)]
pub(super) struct Problem {
    pub layout: Layout,
    root: Vec<u64>,
    pub goals: Goals,
    pub order: Order,
    /// What is left after the first propagation.
    budget: u64,
}

/// The sets that one try at a problem draws on, and the count of work at which it gives up.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    /// For solving the adjacency, and for meeting the goals.
    start: &'a [u64],
    mending: &'a [u64],
    limit: u64,
}

impl Problem {
    pub(super) fn new(rules: &Rules, query: &Query, search: &mut Search) -> Result<Outcome<Self>> {
        let (layout, none) = (Layout::new(rules, query)?, Constraints::default());
        let constraints = query.constraints.unwrap_or(&none);
        let goals = Goals::new(rules, constraints)?;
        for restriction in &constraints.restrictions {
            restriction.ids.iter().try_for_each(|&id| rules.check_id(id))?;
            restriction.place.regions(&layout.output)?;
        }
        let (cells, pairs) = (layout.wave.len() as u64, &rules.adjacency.pairs);
        let ample = (1 << 23) / pairs.words as u64 + cells * 1024;
        let wave = &mut search.wave;
        (wave.work, wave.work_limit) = (0, query.budget.unwrap_or(ample));
        wave.clear(&rules.adjacency, layout.wave, &rules.adjacency.all);

        if let Some([ground, above]) = rules.patterns.as_ref().and_then(|p| p.ground.as_ref()) {
            let first = layout.wave.len() - layout.wave.size[0] as usize;
            for cell in 0..layout.wave.len() {
                wave.restrict(cell, if cell < first { above } else { ground });
            }
        }
        for restriction in constraints.restrictions.iter().chain(&goals.bans(&layout.output)) {
            if let Some(position) = restrict(rules, &layout, restriction, wave)? {
                let cell = layout.output.name(position);
                let reason = format!("the constraints on the cell {cell} leave nothing for it");
                return Ok(Outcome::Impossible(reason));
            }
        }
        Ok(match wave.propagate(&rules.adjacency, UNLIMITED) {
            Err(Halt::Spent) => Outcome::BudgetSpent,
            Err(Halt::Emptied(cell)) => Outcome::Impossible(format!(
                "nothing fits the cell {}, given the rules and the constraints round it",
                layout.output.name(layout.wave.position(cell))
            )),
            Ok(()) => match goals.obstacle(&layout, wave) {
                Some(obstacle) => Outcome::Impossible(goals.explain(obstacle, rules, &layout)),
                None => {
                    let (root, budget) = (wave.domains().to_vec(), wave.work_limit - wave.work);
                    Outcome::Solved(Self { layout, root, goals, order: query.order, budget })
                }
            },
        })
    }

    pub(super) fn solve(&self, rules: &Rules, key: Key, search: &mut Search) -> Outcome {
        search.wave.work = 0;
        let whole = Attempt { start: &self.root, mending: &self.root, limit: self.budget };
        let spared = self.find_sparing(rules, key, search);
        match spared.map_or_else(|| self.find(rules, whole, key, search), Ok) {
            Ok(variants) => Outcome::Solved(variants),
            Err(Failure::Spent) => Outcome::BudgetSpent,
            Err(Failure::Impossible) => Outcome::Impossible(
                "every arrangement breaks the rules or the constraints on this grid".to_owned(),
            ),
        }
    }

    /// Looks for a result without the variants of weight 0 that nothing calls for. Failing that, it
    /// lets them meet the goals. Each try has a quarter of the budget that is left.
    fn find_sparing(&self, rules: &Rules, key: Key, search: &mut Search) -> Option<Vec<u16>> {
        let (preferred, adjacency) = (rules.preferred.as_ref()?, &rules.adjacency);
        let limit = |wave: &Wave| wave.work + self.budget.saturating_sub(wave.work) / 4;
        let mut narrowed = |preferred: &[u64]| {
            search.wave.work_limit = limit(&search.wave);
            sparing::narrowed(adjacency, self.layout.wave, &self.root, preferred, &mut search.wave)
        };
        let start = &narrowed(preferred);
        let counted = self.goals.with_counted(preferred);
        let widened = (counted != *preferred)
            .then(|| narrowed(&sparing::with_companions(&adjacency.pairs, counted)));
        let menders = [widened.as_ref().unwrap_or(start), &self.root];
        menders[..if self.goals.is_empty() { 1 } else { 2 }].iter().find_map(|mending| {
            if !self.goals.is_empty() {
                // The search tests the goals only after a choice, and these sets may leave it none.
                search.wave.load(adjacency, self.layout.wave, mending);
                if self.goals.obstacle(&self.layout, &search.wave).is_some() {
                    return None;
                }
            }
            let attempt = Attempt { start, mending, limit: limit(&search.wave) };
            self.find(rules, attempt, key, search).ok()
        })
    }

    /// Solves the adjacency, and then mends counts and connection locally. Mending can prove
    /// nothing, so on a small grid it takes turns with an exhaustive search.
    fn find(
        &self,
        rules: &Rules,
        attempt: Attempt,
        key: Key,
        search: &mut Search,
    ) -> Result<Vec<u16>, Failure> {
        let Attempt { start, mending, limit: budget } = attempt;
        let run = |search: &mut Search, task: Task, work: u64| {
            search.wave.work_limit = budget.min(search.wave.work.saturating_add(work));
            search.wave.load(&rules.adjacency, self.layout.wave, task.root);
            search.run(&task).map(|()| search.wave.variants())
        };
        let task = Task { rules, root: start, order: self.order, key, is_feasible: None };
        if self.goals.is_empty() {
            return run(search, task, u64::MAX);
        }
        let is_feasible = |wave: &Wave| self.goals.obstacle(&self.layout, wave).is_none();
        let cells = self.layout.wave.len();
        let mut share = 256 * cells as u64;
        for round in 0.. {
            let task = Task { key: key.with(round), ..task };
            let mut variants = run(search, task, u64::MAX)?;
            let limit = budget.min(search.wave.work.saturating_add(share));
            if mend(rules, self, mending, &mut variants, task.key, &mut search.wave.work, limit) {
                return Ok(variants);
            }
            if cells <= MAX_EXHAUSTIVE_CELLS {
                let exhaustive = Task { root: mending, is_feasible: Some(&is_feasible), ..task };
                match run(search, exhaustive, share) {
                    Err(Failure::Spent) => {}
                    settled => return settled,
                }
            }
            if search.wave.work >= budget {
                break;
            }
            share = share.saturating_mul(2);
        }
        Err(Failure::Spent)
    }
}

/// Applies a restriction, and returns the first cell of the result that it leaves empty.
fn restrict(
    rules: &Rules,
    layout: &Layout,
    restriction: &Restriction,
    wave: &mut Wave,
) -> Result<Option<Position>> {
    let mut by_place = vec![Vec::new(); rules.places()];
    for region in restriction.place.regions(&layout.output)? {
        for position in region.positions() {
            let (source, place) = layout.source(position);
            if by_place[place].is_empty() {
                let showing = rules.showing(&restriction.ids, place);
                by_place[place] =
                    if restriction.is_ban { set::complement(&showing) } else { showing };
            }
            if !wave.restrict(layout.wave.index(source), &by_place[place]) {
                return Ok(Some(position));
            }
        }
    }
    Ok(None)
}
