//! Brings a solved grid to meet its counts and to connect, by solving small boxes of it again.
//!
//! Each try nudges one box towards a goal, and is kept if the grid is no worse for it. The places
//! are drawn from the whole grid, so a counted tile does not gather where the search began.

use super::block::{Block, swap};
use super::goals::{Showing, Tally, Walking};
use super::problem::{Layout, Problem};
use super::regions::{BLOCKED, Groups, Regions};
use super::shape::{Position, Region, radius};
use super::{Rules, Side, Sides, set};
use crate::random::{Key, Stream};

/// Tries at one region before the others have their turn.
const TRIES: u32 = 8;

/// Changes `variants`, within the sets of `root`, until they meet the goals. Says whether they do
/// before `work` reaches `limit`.
pub(super) fn mend(
    rules: &Rules,
    problem: &Problem,
    root: &[u64],
    variants: &mut [u16],
    key: Key,
    work: &mut u64,
    limit: u64,
) -> bool {
    let ids = problem.layout.ids(rules, variants.to_vec());
    let total = |tally: &Tally| ids.iter().filter(|&&id| tally.has(id)).count() as u32;
    let mut mender = Mender {
        rules,
        problem,
        root,
        layout: &problem.layout,
        totals: problem.goals.tallies.iter().map(total).collect(),
        variants,
        ids,
        labels: Vec::new(),
        groups: Groups::default(),
        block: Block::default(),
        stream: key.named("mend").stream(),
        failures: 0,
        work: *work,
        limit,
    };
    let is_met = mender.meet_counts()
        && problem.goals.walking.as_ref().is_none_or(|walking| mender.connect(walking));
    *work = mender.work;
    is_met
}

struct Mender<'a> {
    rules: &'a Rules,
    problem: &'a Problem,
    root: &'a [u64],
    layout: &'a Layout,
    /// The wave's cells, and the result that they show.
    variants: &'a mut [u16],
    ids: Vec<u16>,
    /// The count of each tally.
    totals: Vec<u32>,
    /// For each cell of the result, a member of the group that stands for its walkable region.
    labels: Vec<u32>,
    groups: Groups,
    block: Block,
    stream: Stream,
    /// Tries since the last gain. Every second one is wider, every fourth wider still, and so on.
    failures: u32,
    work: u64,
    limit: u64,
}

/// A box solved again, but not yet part of the grid.
struct Trial {
    region: Region,
    variants: Vec<u16>,
    ids: Vec<u16>,
    totals: Vec<u32>,
}

impl Mender<'_> {
    fn meet_counts(&mut self) -> bool {
        let tallies = &self.problem.goals.tallies;
        while self.work < self.limit {
            let first = self.stream.below(tallies.len() as u32) as usize;
            let mut order = (first..tallies.len()).chain(0..first);
            let Some(index) = order.find(|&index| tallies[index].miss(self.totals[index]) > 0)
            else {
                return true;
            };
            let tally = &tallies[index];
            let is_short = self.totals[index] < tally.count.least;
            let Some(target) = self.draw(&|id| tally.has(id) != is_short) else { continue };
            let region = self.open(target, target);
            self.nudge(region, target, &tally.showing, is_short);
            if !is_short && self.stream.coin() {
                for position in self.layout.shown_by(region).positions() {
                    self.nudge(region, position, &tally.showing, false);
                }
            }
            let Some(mut trial) = self.solve(region) else { continue };
            let (before, after) = (self.miss(&self.totals), self.miss(&trial.totals));
            if after <= before {
                self.exchange(&mut trial);
            }
            if after < before {
                self.failures = 0;
            }
        }
        self.miss(&self.totals) == 0
    }

    /// A random cell whose id passes `test`, unless one is very hard to find.
    fn draw(&mut self, test: &dyn Fn(u16) -> bool) -> Option<Position> {
        let cells = self.ids.len() as u32;
        let mut draws = (0..cells).map(|tries| (tries, self.stream.below(cells) as usize));
        let found = draws.find(|&(_, cell)| test(self.ids[cell]));
        self.work += u64::from(found.map_or(cells, |(tries, _)| tries)) / 8 + 1;
        found.map(|(_, cell)| self.layout.output.position(cell))
    }

    fn miss(&self, totals: &[u32]) -> u64 {
        let tallies = self.problem.goals.tallies.iter();
        tallies.zip(totals).map(|(tally, &total)| u64::from(tally.miss(total))).sum()
    }

    /// Joins each walkable region but the largest to another, or removes it, until one is left.
    /// In the last eighth of the work, a region with most of the walkable cells ousts the others.
    fn connect(&mut self, walking: &Walking) -> bool {
        let late = self.limit - self.limit.saturating_sub(self.work) / 8;
        loop {
            let Regions { labels, count } = self.regions(walking, self.layout.output.whole());
            if count <= 1 || self.work >= self.limit {
                return count <= 1;
            }
            let mut members = vec![Vec::new(); count as usize];
            for (cell, &label) in (0..).zip(&labels).filter(|(_, label)| **label != BLOCKED) {
                members[label as usize].push(cell);
            }
            (self.labels, self.groups) = (labels, Groups::new(count));
            let largest =
                (0..count).max_by_key(|&label| members[label as usize].len()).unwrap_or(0);
            let walkable: usize = members.iter().map(Vec::len).sum();
            let is_ousting = self.work >= late && 2 * members[largest as usize].len() > walkable;
            for cells in &members {
                for tries in 0..TRIES {
                    let cell: u32 = cells[self.stream.below(cells.len() as u32) as usize];
                    let group = self.group(cell as usize);
                    let is_done = group == BLOCKED || group == self.groups.root(largest);
                    if is_done
                        || self.work >= self.limit
                        || (is_ousting && tries == 0 && self.remove(walking, cells, group))
                        || self.join(walking, cell as usize)
                    {
                        break;
                    }
                }
            }
        }
    }

    fn group(&mut self, cell: usize) -> u32 {
        if self.labels[cell] == BLOCKED { BLOCKED } else { self.groups.root(self.labels[cell]) }
    }

    /// One try at the region of `cell`. Says whether the grid has fewer regions for it.
    fn join(&mut self, walking: &Walking, cell: usize) -> bool {
        let (output, own) = (self.layout.output, self.group(cell));
        let start = output.position(cell);
        let is_routed = self.stream.below(4) > 0;
        let region = if is_routed {
            let Some(to) = self.nearest(start, &|group| group != own) else { return true };
            let from = self.nearest(to, &|group| group == own).unwrap_or(start);
            let region = self.open(from, to);
            let mut detour = from;
            if self.stream.coin() {
                let shown = output.grown(Region::spanning(from, to), self.reach());
                detour = [0, 1, 2].map(|axis| {
                    shown.start[axis] + self.stream.below(shown.size[axis] as u32) as i32
                });
            }
            self.route(walking, region, from, detour);
            self.route(walking, region, detour, to);
            region
        } else {
            let region = self.open(start, start);
            if self.stream.coin() {
                for position in self.layout.shown_by(region).positions() {
                    if self.group(output.index(position)) == own {
                        self.nudge(region, position, &walking.any_side, false);
                    }
                }
            }
            region
        };
        let Some(trial) = self.solve(region) else { return false };
        self.miss(&trial.totals) == 0 && self.keep_if_connected(walking, trial, !is_routed)
    }

    /// One try at removing the whole group `own`, which is made of `cells`, and no other path.
    fn remove(&mut self, walking: &Walking, cells: &[u32], own: u32) -> bool {
        let output = self.layout.output;
        let (mut least, mut most) = ([i32::MAX; 3], [0; 3]);
        for at in cells.iter().map(|&cell| output.position(cell as usize)) {
            least = [0, 1, 2].map(|axis| least[axis].min(at[axis]));
            most = [0, 1, 2].map(|axis| most[axis].max(at[axis]));
        }
        let region = self.open(least, most);
        for position in self.layout.shown_by(region).positions() {
            let cell = output.index(position);
            let open =
                if self.group(cell) == own { Sides::NONE } else { walking.sides(self.ids[cell]) };
            for side in Side::ALL {
                self.nudge(region, position, &walking.by_side[side as usize], open.contains(side));
            }
        }
        let Some(trial) = self.solve(region) else { return false };
        self.miss(&trial.totals) == 0 && self.keep_if_connected(walking, trial, false)
    }

    /// A walkable cell near `centre` whose group passes `test`.
    fn nearest(&mut self, centre: Position, test: &dyn Fn(u32) -> bool) -> Option<Position> {
        let output = self.layout.output;
        for step in (0..).step_by(2) {
            let region = output.grown(Region::spanning(centre, centre), radius(step));
            self.work += region.len() as u64 / 4;
            let mut best = None;
            for position in region.positions() {
                let group = self.group(output.index(position));
                if group != BLOCKED && test(group) {
                    let distance: i32 =
                        (0..3).map(|axis| (position[axis] - centre[axis]).abs()).sum();
                    let candidate = (distance, self.stream.bits(), position);
                    best = Some(best.map_or(candidate, |best| candidate.min(best)));
                }
            }
            if best.is_some() || region == output.whole() {
                return best.map(|(.., position)| position);
            }
        }
        None
    }

    /// Opens the sides along a path with at most one bend for each axis.
    fn route(&mut self, walking: &Walking, region: Region, mut at: Position, to: Position) {
        let mut sides = Side::ALL;
        self.stream.shuffle(&mut sides);
        for side in sides {
            while (to[side.axis()] - at[side.axis()]).signum() == side.step() {
                self.nudge(region, at, &walking.by_side[side as usize], true);
                at[side.axis()] += side.step();
                self.nudge(region, at, &walking.by_side[side.opposite() as usize], true);
            }
        }
    }

    fn regions(&mut self, walking: &Walking, window: Region) -> Regions {
        let output = self.layout.output;
        let open: Vec<_> = output
            .cells(window)
            .iter()
            .map(|&cell| walking.sides(self.ids[cell as usize]))
            .collect();
        self.work += open.len() as u64 / 2;
        Regions::new(&output.part(window), &open)
    }

    /// Keeps a trial that lowers the number of regions, or, if `may_tie`, leaves it. It looks only
    /// at a window round the box, so cells of the rim that were joined within it must stay so.
    fn keep_if_connected(&mut self, walking: &Walking, mut trial: Trial, may_tie: bool) -> bool {
        let output = self.layout.output;
        let window = output.grown(self.layout.shown_by(trial.region), 2 * self.reach() + 1);
        let before = self.regions(walking, window);
        self.exchange(&mut trial);
        let after = self.regions(walking, window);

        // The walkable cells of the rim, each below its group in one number, so that they sort.
        let (mut rim, part) = (Vec::new(), output.part(window));
        output.for_rim(window, &mut |local, _, _| {
            if before.labels[local] != BLOCKED {
                let position = part.position(local);
                let cell = output.index([0, 1, 2].map(|axis| position[axis] + window.start[axis]));
                rim.push(u64::from(self.group(cell)) << 32 | local as u64);
            }
        });
        rim.sort_unstable();
        let label = |regions: &Regions, entry: u64| regions.labels[entry as u32 as usize];
        let mut heirs = vec![BLOCKED; before.count as usize];
        let is_whole = rim.iter().all(|&entry| {
            let heir =
                std::mem::replace(&mut heirs[label(&before, entry) as usize], label(&after, entry));
            heir == BLOCKED || heir == label(&after, entry)
        });
        let [old, new] = [&before, &after].map(|regions| {
            let mut groups = Groups::new(regions.count);
            let linked = rim.windows(2).filter(|pair| pair[0] >> 32 == pair[1] >> 32);
            let joins =
                linked.filter(|pair| groups.join(label(regions, pair[0]), label(regions, pair[1])));
            regions.count - joins.count() as u32
        });
        if !is_whole || new > old || (new == old && !may_tie) {
            self.exchange(&mut trial);
            return false;
        }

        let first = self.groups.extend(after.count);
        for &entry in &rim {
            self.groups.join((entry >> 32) as u32, first + label(&after, entry));
        }
        for (cell, label) in output.cells(window).into_iter().zip(after.labels) {
            self.labels[cell as usize] = label.saturating_add(first);
        }
        if new < old {
            self.failures = 0;
        }
        new < old
    }

    /// How far the box of this try reaches round its target.
    fn reach(&self) -> i32 {
        radius(self.failures.trailing_zeros()) + self.layout.pattern_size - 1
    }

    /// Begins a try on the box of the wave round two cells of the result.
    fn open(&mut self, a: Position, b: Position) -> Region {
        self.failures = self.failures.wrapping_add(1);
        let Layout { wave: shape, output, .. } = *self.layout;
        let span = Region::spanning(self.layout.source(a).0, self.layout.source(b).0);
        let region = shape.grown(span, self.reach());
        self.block.open(self.rules, &self.rules.adjacency.all, &shape, self.variants, region);
        let wave = &mut self.block.search.wave;
        for (cell, own) in shape.cells(region).into_iter().enumerate() {
            wave.restrict(cell, &self.root[own as usize * wave.words..][..wave.words]);
        }
        // Most tries keep a count that has no slack from getting worse.
        for (index, tally) in self.problem.goals.tallies.iter().enumerate() {
            let is_full = self.totals[index] >= tally.count.most && self.stream.below(4) > 0;
            let is_scarce = self.totals[index] <= tally.count.least && self.stream.below(4) > 0;
            for position in self.layout.shown_by(region).positions() {
                let is_counted = tally.has(self.ids[output.index(position)]);
                if position != a && if is_counted { is_scarce } else { is_full } {
                    self.nudge(region, position, &tally.showing, is_counted);
                }
            }
        }
        region
    }

    /// Makes a cell of the result show one of some ids, or none of them, if it still can.
    fn nudge(&mut self, region: Region, position: Position, showing: &Showing, is_wanted: bool) {
        let (source, place) = self.layout.source(position);
        let Some(cell) = self.layout.wave.index_in(region, source) else { return };
        let allowed = if is_wanted { &showing[place] } else { &set::complement(&showing[place]) };
        let wave = &mut self.block.search.wave;
        if set::intersects(wave.domain::<0>(cell), allowed) {
            wave.restrict(cell, allowed);
        }
    }

    fn solve(&mut self, region: Region) -> Option<Trial> {
        let key = Key::new(self.stream.bits());
        let wave = &mut self.block.search.wave;
        wave.work_limit = wave.work_limit.min(self.limit.saturating_sub(self.work));
        let variants = self.block.solve(self.rules, self.problem.order, key);
        self.work +=
            self.block.search.wave.work + region.len() as u64 * (1 + self.totals.len() as u64);
        let mut trial =
            Trial { region, variants: variants?, ids: vec![], totals: self.totals.clone() };
        for position in self.layout.shown_by(region).positions() {
            let (source, place) = self.layout.source(position);
            let id =
                self.rules.shown(trial.variants[self.layout.wave.index_in(region, source)?], place);
            let old = self.ids[self.layout.output.index(position)];
            for (total, tally) in trial.totals.iter_mut().zip(&self.problem.goals.tallies) {
                *total = *total + u32::from(tally.has(id)) - u32::from(tally.has(old));
            }
            trial.ids.push(id);
        }
        Some(trial)
    }

    /// Puts a trial into the grid, and what was there into the trial.
    fn exchange(&mut self, trial: &mut Trial) {
        swap(&self.layout.wave, self.variants, trial.region, &mut trial.variants);
        swap(
            &self.layout.output,
            &mut self.ids,
            self.layout.shown_by(trial.region),
            &mut trial.ids,
        );
        std::mem::swap(&mut self.totals, &mut trial.totals);
    }
}
