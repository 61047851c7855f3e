//! Joins a level's pieces, zone by zone, into a layout.
//!
//! Within a zone, the rooms that can be passed through form a minimum spanning tree with some loops,
//! and each other room hangs on the nearest of them. In a cave, each is tunnelled to from the cave.

use super::brief::Brief;
use super::digger::{Digger, Goal};
use super::doorway::Doorway;
use super::piece::{Piece, Pieces};
use super::rock::{BARRIER_REACH, Rock};
use super::route::Route;
use crate::config::{Opening, RolePlace};
use crate::generate::steps::corridors::{RoomPair, spanning_tree_with_loops};
use crate::generate::steps::{Layout, Miss};
use crate::grid::{BitGrid, Flood, Point, Rect, SpatialHash};
use crate::heap::{self, Grow};
use crate::level::Door;
use crate::random::{Share, Stream};
use crate::sort::sort_by_number;

/// How far from its ends a corridor may stray, in a first try and a second.
const MARGINS: [i32; 2] = [6, 28];
/// How far from the cave a room's second door may be.
const SECOND_DOOR_REACH: i32 = 4;

/// A door that could be opened, with the place of its opening.
type Candidate = (usize, Doorway);

/// A piece as one zone sees it. A gate is in two zones, with one opening in each.
#[derive(Clone)]
struct Member {
    piece: usize,
    zone: usize,
    openings: std::ops::Range<usize>,
    /// Whether it may have only one door in this zone.
    is_leaf: bool,
}

pub(super) struct Joiner<'a> {
    pub brief: &'a Brief,
    pub route: &'a Route,
    pub pieces: Pieces,
    pub digger: Digger<'a>,
    pub layout: &'a mut Layout,
    /// The cave, if the level has one.
    pub cave: Option<&'a mut BitGrid>,
    pub width: i32,
    pub loops: Share,
    pub random: Stream,
    /// For each piece, its index among the layout's rooms once it is joined.
    pub rooms: Vec<Option<usize>>,
}

impl Joiner<'_> {
    pub fn join_all(&mut self) -> Result<(), Miss> {
        let Self { brief, route, pieces, digger, layout, cave, random, .. } = self;
        let mut rock =
            cave.as_mut().map(|cave| Rock { cave, protected: &mut layout.protected, route });
        rock.iter_mut().for_each(|rock| rock.add_barriers(random));
        for piece in &pieces.all {
            pieces.for_each_footprint(brief, piece, |part| {
                digger.block(part);
                rock.iter_mut().for_each(|rock| rock.embed(part));
            });
        }
        let mut members = self.members()?;
        // Zones that are only a corridor have the least choice, so they go first.
        let has_band = |zone| self.route.span_of(zone, 0).is_some();
        sort_by_number(&mut members, |member| {
            i64::from(has_band(member.zone)) << 32 | member.zone as i64
        });
        let last = members.last().map(|member| member.zone);
        for zone in members.chunk_by(|a, b| a.zone == b.zone) {
            self.join_zone(zone, Some(zone[0].zone) == last)?;
        }
        // Only what lies round the corridors is protected, or they could not be carved.
        let Layout { corridors, protected, .. } = self.layout;
        if self.cave.is_some() {
            corridors.iter().for_each(|&corridor| protected.clear(corridor));
        }
        Ok(())
    }

    fn members(&mut self) -> Result<Vec<Member>, Miss> {
        let mut members = Vec::new();
        for piece in 0..self.pieces.all.len() {
            let Piece { wish, zone, openings, .. } = self.pieces.all[piece].clone();
            if wish.is_gate() {
                for (zone, opening) in
                    (zone..).zip(self.fix_gate(piece).ok_or_else(|| self.miss(piece))?)
                {
                    members.checked_push(Member {
                        piece,
                        zone,
                        openings: opening..opening + 1,
                        is_leaf: true,
                    });
                }
            } else {
                let is_leaf = wish.place != RolePlace::Anywhere || openings.len() < 2;
                members.checked_push(Member { piece, zone, openings, is_leaf });
            }
        }
        Ok(members)
    }

    /// Chooses a gate's way in and its way out, and keeps the space before them free.
    fn fix_gate(&mut self, piece: usize) -> Option<[usize; 2]> {
        let Piece { zone, bounds, centre, openings, .. } = self.pieces.all[piece].clone();
        let mut chosen = [usize::MAX; 2];
        for (end, zone) in [zone, zone + 1].into_iter().enumerate() {
            let is_in_zone =
                |own: &Piece| own.zone == zone || own.wish.is_gate() && own.zone + 1 == zone;
            let partner =
                || self.pieces.all.iter().find(|own| own.bounds != bounds && is_in_zone(own));
            let ahead = self.route.before(bounds, 8) - bounds.centre();
            let towards = match self.route.span_of(zone, 0) {
                None => partner()?.centre,
                Some(_) => {
                    if end == 0 {
                        centre + ahead
                    } else {
                        centre - ahead
                    }
                }
            };
            let free = openings.clone().filter(|opening| !chosen.contains(opening));
            let (opening, doorway) = self.best_doorway(free, towards)?;
            self.pieces.openings[opening].wall = doorway.gap;
            self.digger.reserve(doorway.porch, true);
            chosen[end] = opening;
        }
        Some(chosen)
    }

    fn miss(&self, piece: usize) -> Miss {
        self.brief.miss(self.pieces.all[piece].wish.role, 1, 1)
    }

    fn join_zone(&mut self, members: &[Member], is_last: bool) -> Result<(), Miss> {
        let first_corridor = self.layout.corridors.len();
        for gate in members.iter().filter(|member| self.pieces.all[member.piece].wish.is_gate()) {
            let Opening { wall, side, .. } = self.pieces.openings[gate.openings.start];
            self.digger.reserve(Doorway::porch_of(wall, side, self.width), false);
        }
        match self.cave_of(members[0].zone) {
            Some(cave) => self.join_to_cave(members, &cave)?,
            None => self.join_rooms(members)?,
        }
        let Self { route, digger, layout: Layout { corridors, protected, .. }, cave, .. } = self;
        let mut rock = cave.as_mut().map(|cave| Rock { cave, protected, route });
        if route.zones > 1 {
            for &corridor in &corridors[first_corridor..] {
                if !is_last {
                    digger.finish_corridor(corridor);
                }
                rock.iter_mut().for_each(|rock| rock.sheathe(corridor, members[0].zone));
            }
        }
        Ok(())
    }

    /// The largest region of the cave in the zone's band, if it has any floor there.
    fn cave_of(&self, zone: usize) -> Option<BitGrid> {
        let (span, whole) = (self.route.span_of(zone, BARRIER_REACH)?, self.route.whole_length());
        let (mut floor, mut largest) = (BitGrid::clone(self.cave.as_ref()?), BitGrid::default());
        [0..span.start, span.end..whole]
            .into_iter()
            .for_each(|outside| floor.clear(self.route.across(outside)));
        Flood::default().largest_region(&floor, &mut largest);
        (largest.count() > 0).then_some(largest)
    }

    fn join_to_cave(&mut self, members: &[Member], cave: &BitGrid) -> Result<(), Miss> {
        let mut first = None;
        for member in members {
            let anchor = cave.near(match &self.pieces.openings[member.openings.clone()] {
                [only] => only.wall.centre(),
                _ => self.pieces.all[member.piece].centre,
            });
            let goal = Goal { anchor, may_join: true, cave: Some(cave) };
            if self.join_nearest(member, goal).is_none() {
                self.give_up(member)?;
                continue;
            }
            self.link(*first.get_or_insert(member.piece), member.piece);
            if !member.is_leaf && self.random.chance(self.loops) {
                self.dig_within(member, Goal { may_join: false, ..goal }, SECOND_DOOR_REACH);
            }
        }
        Ok(())
    }

    fn join_rooms(&mut self, members: &[Member]) -> Result<(), Miss> {
        let hubs = heap::collect(members.iter().filter(|member| !member.is_leaf));
        let centres = heap::collect(hubs.iter().map(|hub| self.pieces.all[hub.piece].centre));
        let level = self.digger.level();
        let edges = spanning_tree_with_loops(level, &centres, self.loops, &mut self.random);
        let root = hubs.first().copied().unwrap_or(&members[0]);
        self.room_of(root.piece);

        // A hub that cannot be joined is left out, and those beyond it hang on its parent.
        let mut stand_ins = heap::collect(0..hubs.len());
        for [parent, child] in outwards(&edges, hubs.len()) {
            if !self.attach(hubs[child], hubs[stand_ins[parent]])? {
                stand_ins[child] = stand_ins[parent];
            }
        }
        let hash = SpatialHash::new(level, centres.iter().copied());
        for leaf in members.iter().filter(|member| member.is_leaf && !std::ptr::eq(*member, root)) {
            let nearest = hash.nearest(&centres, self.pieces.all[leaf.piece].centre);
            self.attach(leaf, nearest.map_or(root, |hub| hubs[stand_ins[hub]]))?;
        }
        for [a, b] in
            edges.iter().filter(|edge| edge.is_loop).map(|edge| edge.rooms.map(|hub| hubs[hub]))
        {
            let [first, second] =
                [a, b].map(|hub| self.pieces.all[hub.piece].placement.map(|own| own.template));
            let is_repeat =
                first == second && first.is_some_and(|index| !self.brief.template(index).repeats);
            let are_joined = self.rooms[a.piece].is_some() && self.rooms[b.piece].is_some();
            if are_joined && !is_repeat && self.dig_between(a, b, false).is_some() {
                self.link(a.piece, b.piece);
            }
        }
        Ok(())
    }

    /// Joins `member` to `parent`, or else to the nearest corridor. Says whether it could.
    fn attach(&mut self, member: &Member, parent: &Member) -> Result<bool, Miss> {
        let goal = Goal { anchor: None, may_join: true, cave: None };
        let met =
            self.dig_between(member, parent, true).or_else(|| self.join_nearest(member, goal));
        match met {
            Some(piece) => self.link(piece, member.piece),
            None => self.give_up(member)?,
        }
        Ok(met.is_some())
    }

    /// Leaves out a piece that cannot be joined, unless the level needs it.
    fn give_up(&self, member: &Member) -> Result<(), Miss> {
        let wish = self.pieces.all[member.piece].wish;
        if wish.is_required || wish.is_gate() { Err(self.miss(member.piece)) } else { Ok(()) }
    }

    /// Digs from a door of `from` to a door of `to`, or into a corridor on the way if it `may_join`.
    /// Gives the piece that it leads to.
    fn dig_between(&mut self, from: &Member, to: &Member, may_join: bool) -> Option<usize> {
        let [own, other] = [from, to].map(|member| &self.pieces.all[member.piece]);
        // Where the two rooms face each other, both doors aim for the middle of what they share.
        let shared = own.floor.intersection(Rect {
            y: own.floor.y,
            height: own.floor.height,
            ..other.floor
        });
        let across =
            own.floor.intersection(Rect { x: own.floor.x, width: own.floor.width, ..other.floor });
        let aim = Point::new(
            if shared.width > 0 { shared.centre().x } else { other.centre.x },
            if across.height > 0 { across.centre().y } else { other.centre.y },
        );
        let is_far = may_join && (own.wish.is_required || own.wish.is_gate());
        let first @ (_, start) = self.best_doorway(from.openings.clone(), aim)?;
        let last @ (_, end) = self.best_doorway(to.openings.clone(), start.anchor)?;
        if !may_join && [start, end].iter().any(|own| self.digger.touches_own(own.porch)) {
            return None;
        }
        let (goal, ends) =
            (Goal { anchor: Some(end.anchor), may_join, cave: None }, start.porch.hull(end.porch));
        let margins = &MARGINS[..1 + usize::from(is_far)];
        let is_found = self.digger.find_plain(start.anchor, start.side, end.anchor)
            || margins.iter().any(|&margin| {
                self.digger.search(
                    [(start.anchor, start.side)].into_iter(),
                    goal,
                    ends.grown(margin),
                )
            });
        let met = is_found.then(|| self.dig_path(from, first))?;
        if met.is_none() {
            self.open(to, last);
        }
        met.or(Some(to.piece))
    }

    /// Digs from any opening of `member` to the nearest of `goal`, farther afield if the level needs it.
    /// Gives the piece whose corridor it meets, or in a cave its own.
    fn join_nearest(&mut self, member: &Member, goal: Goal) -> Option<usize> {
        let wish = self.pieces.all[member.piece].wish;
        let whole = (wish.is_required || wish.is_gate()).then(|| self.route.whole_length());
        let bounds = self.pieces.all[member.piece].bounds;
        let holds_goal = |&margin: &i32| {
            goal.anchor.is_none_or(|at| bounds.grown(margin + self.width).contains(at))
        };
        let margins = MARGINS.map(|margin| Some(margin).filter(holds_goal));
        margins
            .into_iter()
            .flatten()
            .chain(whole)
            .find_map(|margin| self.dig_within(member, goal, margin))
    }

    fn dig_within(&mut self, member: &Member, goal: Goal, margin: i32) -> Option<usize> {
        let Piece { bounds, centre, .. } = self.pieces.all[member.piece];
        let doorways = heap::collect(
            member.openings.clone().filter_map(|opening| self.doorway(opening, centre)),
        );
        let starts = doorways.iter().map(|(_, own)| (own.anchor, own.side));
        let is_found = self.digger.search(starts, goal, bounds.grown(margin + self.width));
        let start =
            *doorways.iter().find(|(_, own)| is_found && own.anchor == self.digger.path[0])?;
        self.dig_path(member, start).or(Some(member.piece))
    }

    /// Digs the path last found, from the door `start`. Gives the piece whose corridor it ends in, if any.
    fn dig_path(&mut self, member: &Member, start: Candidate) -> Option<usize> {
        let (met, first) = (self.digger.piece_met(), self.layout.corridors.len());
        self.layout.corridors.checked_extend(self.digger.stretches());
        for &stretch in &self.layout.corridors[first..] {
            self.digger.add_corridor(stretch, member.piece);
        }
        self.open(member, start);
        met
    }

    fn open(&mut self, member: &Member, (opening, Doorway { gap, side, porch, .. }): Candidate) {
        let room = self.room_of(member.piece) as i64;
        self.layout.doors.checked_push(Door { room, bounds: gap, side });
        self.layout.corridors.checked_extend([gap, porch]);
        self.digger.add_corridor(porch, member.piece);
        self.layout.use_sockets(room, self.pieces.openings[opening].socket);
        let used = if member.is_leaf { member.openings.clone() } else { opening..opening + 1 };
        self.pieces.openings[used].iter_mut().for_each(|own| own.wall = Rect::default());
    }

    /// The index of a piece among the layout's rooms, to which it is added if need be.
    fn room_of(&mut self, piece: usize) -> usize {
        *self.rooms[piece]
            .get_or_insert_with(|| self.pieces.commit(&self.pieces.all[piece], self.layout))
    }

    fn link(&mut self, a: usize, b: usize) {
        let rooms = [a, b].map(|piece| self.room_of(piece));
        self.layout.links.checked_extend((a != b).then_some(rooms));
    }

    /// The free doorway among `openings` that is nearest to `aim`, and best faces it.
    fn best_doorway(&self, openings: impl Iterator<Item = usize>, aim: Point) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        for found @ (_, doorway) in
            openings.filter_map(|opening| self.planned_doorway(opening, aim))
        {
            if best.is_none_or(|(_, best)| doorway.cost_to(aim) < best.cost_to(aim))
                && self.digger.is_free(doorway.porch)
            {
                best = Some(found);
            }
        }
        best
    }

    fn doorway(&self, opening: usize, aim: Point) -> Option<Candidate> {
        self.planned_doorway(opening, aim).filter(|(_, own)| self.digger.is_free(own.porch))
    }

    /// The door of an opening that is nearest to `aim`, unless that opening has been used.
    fn planned_doorway(&self, opening: usize, aim: Point) -> Option<Candidate> {
        let own = self.pieces.openings[opening];
        (!own.wall.is_empty()).then(|| (opening, Doorway::new(own, aim, self.width)))
    }
}

/// The tree's edges as parent and child, in an order that starts from the first room.
fn outwards(edges: &[RoomPair], count: usize) -> Vec<[usize; 2]> {
    let tree = edges.iter().filter(|edge| !edge.is_loop).map(|edge| edge.rooms);
    // Taking leaves off one by one gives the edges inwards. A leaf's neighbour is the XOR of those left.
    let mut neighbours = heap::filled((0, 0), count);
    for [a, b] in tree {
        neighbours[a] = (neighbours[a].0 + 1, neighbours[a].1 ^ b);
        neighbours[b] = (neighbours[b].0 + 1, neighbours[b].1 ^ a);
    }
    let mut order = Vec::new();
    for mut leaf in 1..count {
        while let (1.., (1, parent)) = (leaf, neighbours[leaf]) {
            order.checked_push([parent, leaf]);
            neighbours[leaf].0 = 0;
            neighbours[parent] = (neighbours[parent].0 - 1, neighbours[parent].1 ^ leaf);
            leaf = parent;
        }
    }
    order.reverse();
    order
}
