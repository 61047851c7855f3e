//! A level as a player with keys meets it: areas to walk about in, and the shut doors between them.

use super::records::{Lock, Rule};
use crate::config::{Barrier, LockName};
use crate::grid::{BitGrid, Direction, Flood, Patch, Point};
use crate::heap::{self, Grow};
use crate::sort::sort_by_number;

/// Its first nodes are the doors, and the rest are areas.
#[derive(Debug)]
pub(crate) struct LockGraph {
    pub(super) doors: Vec<Rule>,
    /// For each node, those that can be entered from it.
    pub(super) ways: Vec<Vec<usize>>,
    /// Each with the node that it lies in.
    pub keys: Vec<(usize, LockName)>,
}

impl LockGraph {
    pub fn new(doors: Vec<Rule>, areas: usize) -> Self {
        Self { ways: heap::filled(Vec::new(), doors.len() + areas), doors, keys: Vec::new() }
    }

    /// The graph of `floor`, in which the doors of `locks` are not walkable, with the node of each of
    /// `tiles`. The grid's corner is at `origin`. Floor that holds no tile and meets no door is left out.
    pub fn of_tiles(
        floor: &BitGrid,
        origin: Point,
        locks: &[Lock],
        tiles: &[Point],
    ) -> (Self, Vec<Option<usize>>) {
        let mut graph = Self::new(heap::collect(locks.iter().map(Lock::rule)), 0);
        let sills = heap::collect(locks.iter().enumerate().flat_map(|(door, lock)| {
            Direction::ALL.into_iter().flat_map(move |side| {
                let beside = lock.door.moved(side.offset()).points();
                let may_open = lock.barrier != Barrier::Shortcut || side == lock.side;
                beside.filter(|&at| !lock.door.contains(at)).map(move |at| (door, may_open, at))
            })
        }));
        let all = heap::collect(
            tiles.iter().chain(sills.iter().map(|sill| &sill.2)).map(|&at| at - origin),
        );
        let mut nodes = graph.add_areas(floor, &all);
        for (node, &at) in nodes.iter_mut().zip(&all).filter(|(node, _)| node.is_none()) {
            *node = locks.iter().position(|lock| lock.door.contains(at + origin));
        }
        for (&(door, may_open, _), node) in sills.iter().zip(nodes.split_off(tiles.len())) {
            match node {
                Some(other) if other < locks.len() => graph.add_way_if(may_open, other, door),
                Some(area) => graph.attach(door, area, may_open),
                None => {}
            }
        }
        (graph, nodes)
    }

    /// Adds an area for each region of `floor` that holds any of `tiles`, and gives the area of each.
    fn add_areas(&mut self, floor: &BitGrid, tiles: &[Point]) -> Vec<Option<usize>> {
        let walkable = tiles.iter().enumerate().filter(|&(_, &at)| floor.get(at));
        let mut marks = heap::collect(walkable.map(|(place, &at)| (Patch::of(floor, at), place)));
        sort_by_number(&mut marks, |(patch, _)| patch.word as i64);
        let mut marked = BitGrid::new(floor.bounds().width, floor.bounds().height);
        marks.iter().for_each(|(patch, _)| marked.words_mut()[patch.word] |= patch.bits);

        let (mut left, mut flood) = (floor.clone(), Flood::default());
        let mut areas = heap::filled(None, tiles.len());
        for &(seed, place) in &marks {
            if areas[place].is_some() {
                continue;
            }
            let region = flood.take(&mut left, [seed]).iter();
            for patch in region.filter(|patch| patch.bits & marked.words()[patch.word] != 0) {
                let rest = &marks[marks.partition_point(|(mark, _)| mark.word < patch.word)..];
                for (mark, place) in rest.iter().take_while(|(mark, _)| mark.word == patch.word) {
                    if mark.bits & patch.bits != 0 {
                        areas[*place] = Some(self.ways.len());
                    }
                }
            }
            self.ways.checked_push(Vec::new());
        }
        areas
    }

    /// Lets a player go through `door` into `area`, and come to it from there if that side `may_open` it.
    pub fn attach(&mut self, door: usize, area: usize, may_open: bool) {
        self.add_way_if(true, door, area);
        self.add_way_if(may_open, area, door);
    }

    fn add_way_if(&mut self, condition: bool, from: usize, to: usize) {
        if condition && !self.ways[from].contains(&to) {
            self.ways[from].push(to);
        }
    }

    /// The name of the lock on a door, if a key opens it.
    pub(super) fn lock_of(&self, door: usize) -> Option<LockName> {
        if let Barrier::Lock(name) = self.doors[door].barrier { Some(name) } else { None }
    }

    pub fn is_door(&self, node: usize) -> bool {
        node < self.doors.len()
    }
}
