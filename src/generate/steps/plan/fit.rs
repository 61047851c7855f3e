//! Lays one room, where the configuration spaces of its laid neighbours meet and nothing is in the way.

use std::borrow::Cow;

use super::board::{Board, Joint, Piece, Way, touch};
use super::floor::{End, Floor};
use super::form::{Form, Passage};
use super::kit::Kit;
use super::outlet::{Outlet, Via, free_positions, has_space, trimmed};
use crate::config::{Join, Plan, Template, TemplateSet};
use crate::generate::steps::design::Deck;
use crate::grid::word::set_bits;
use crate::grid::{Point, Rect};
use crate::random::Stream;

/// The most templates, or generated shapes, that a room tries in one turn.
const CHOICES: usize = 8;
/// The most corridor templates that one layout draws on.
const CORRIDOR_CHOICES: usize = 12;
/// The most regions that a form tries, and the lines of positions that it tries in each.
const REGIONS: usize = 3;
const LINES: usize = 3;
/// How much likelier a place for a dead end is if it keeps within the box of the layout so far.
const SNUG_ODDS: u64 = 4;
/// Any other room needs space for its neighbours. An outward place for it is likelier by one for each so many rooms.
const ROOMS_PER_ODDS: u64 = 24;

/// What to lay.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub room: usize,
    /// The links that are to be made without routing. With none, it only keeps clear of all else.
    pub ends: &'a [End],
    /// Whether links that may be a door or a corridor are to be doors.
    pub prefers_doors: bool,
    /// The area that it must reach into.
    pub aim: Option<Rect>,
    /// The most regions to try.
    pub tries: i32,
    /// Whether to drop the outlets that no template has space before. That pays once space is short.
    pub looks_ahead: bool,
}

/// Positions that are in every configuration space so far, with the outlet of the first.
#[derive(Clone, Copy)]
struct Region {
    positions: Rect,
    outlet: usize,
    odds: u64,
}

pub(super) struct Fitter<'a> {
    pub kit: &'a Kit,
    pub plan: &'a Plan,
    pub level: i32,
    pub random: Stream,
    /// The forms tried so far, and the like.
    pub work: u64,
    corridors: Vec<u32>,
    /// The ways through those, by the side of the wall that they start from.
    passages: [Vec<(&'a Passage, &'a Template)>; 4],
    obstacles: Vec<Rect>,
    nearest: Vec<Rect>,
    /// Each with whether it faces away from the middle of the layout.
    outlets: Vec<(Outlet<'a>, bool)>,
    /// For each link of the request, the end of its outlets.
    outlet_ends: Vec<usize>,
    regions: Vec<Region>,
    narrowed: Vec<Region>,
    joints: Vec<Joint<'a>>,
    /// Templates with their weights.
    choices: Vec<(u32, u32)>,
    /// The regions that the request in hand may still try.
    tries: i32,
    /// Whether its room has no link left to make.
    is_leaf: bool,
}

impl<'a> Fitter<'a> {
    pub fn new(kit: &'a Kit, plan: &'a Plan, level: i32, random: Stream) -> Self {
        Self {
            kit,
            plan,
            level,
            random,
            work: 0,
            corridors: Vec::new(),
            obstacles: Vec::with_capacity(64),
            outlets: Vec::with_capacity(32),
            outlet_ends: Vec::new(),
            regions: Vec::with_capacity(32),
            narrowed: Vec::new(),
            joints: Vec::new(),
            choices: Vec::with_capacity(CHOICES),
            tries: 0,
            is_leaf: false,
            nearest: Vec::with_capacity(32),
            passages: Default::default(),
        }
    }

    /// Picks the corridor templates for the next layout: all of the level's, unless they are many.
    pub fn draw_corridors(&mut self) {
        let Self { kit, level, random, corridors, .. } = self;
        let all = &kit.library.corridors;
        if all.indices.len() <= CORRIDOR_CHOICES {
            corridors.extend(all.indices.iter().filter(|&&index| kit.is_for(index, *level)));
        } else {
            let mut deck = Deck::new(all);
            for _ in 0..CORRIDOR_CHOICES {
                let is_usable = |index| kit.is_for(index, *level) && !corridors.contains(&index);
                corridors.extend(deck.draw(&kit.library, random, is_usable));
            }
        }
        for &index in &self.corridors {
            for way in self.kit.passages(index) {
                self.passages[way.entry.side.opposite() as usize]
                    .push((way, self.kit.template(index)));
            }
        }
    }

    /// Whether a link may have a corridor that is dug, and no template.
    pub fn may_dig(&self, join: Join) -> bool {
        join == Join::Any || join == Join::Corridor && self.corridors.is_empty()
    }

    /// Lays a room with the joints of `request`, if it finds a place.
    pub fn lay(&mut self, board: &mut Board<'a>, floor: &Floor, request: Request) -> bool {
        self.work += 1;
        let (kit, links) = (self.kit, floor.ends(request.room).len());
        let row = &self.plan.rooms[floor.rows[request.room]];
        let set = kit.templates_of(row, self.level);
        self.choices.clear();
        set.into_iter().for_each(|set| self.list_choices(set, board, floor.ends(request.room)));
        let is_shape = set.is_none() || self.choices.is_empty() && Kit::may_be_plain(row);
        let depths = self.choices.iter().map(|&(index, _)| kit.template(index).least_depth);
        if !self.find_outlets(
            board,
            floor,
            request,
            depths.filter(|_| request.looks_ahead).min().unwrap_or(1),
        ) {
            return false;
        }
        (self.tries, self.is_leaf) = (request.tries, links == request.ends.len());
        for _ in (0..CHOICES).filter(|_| is_shape) {
            let form = kit.shape(row, links, &mut self.random);
            if self.lay_form(board, Cow::Owned(form), request) {
                return true;
            }
        }
        while !self.choices.is_empty() && self.tries > 0 {
            let weights = self.choices.iter().enumerate().map(|(place, own)| (place, own.1));
            let (index, _) = self.choices.swap_remove(self.random.by_weight(weights).unwrap_or(0));
            let forms = kit.forms(index);
            let (last, first) = forms.split_at(self.random.below(forms.len() as u32) as usize);
            if first
                .iter()
                .chain(last)
                .any(|form| self.lay_form(board, Cow::Borrowed(form), request))
            {
                return true;
            }
        }
        false
    }

    /// Lists the templates of `set` that a room with the links `ends` may be, or a sample of them.
    fn list_choices(&mut self, set: &TemplateSet, board: &Board, ends: &[End]) {
        let Self { kit, level, random, choices, .. } = self;
        let is_usable = |index| {
            kit.is_for(index, *level)
                && kit.has_sockets_for(index, ends.len())
                && !board.is_full_of(index, kit.template(index).max)
        };
        if set.indices.len() <= CHOICES {
            let usable = set.indices.iter().filter(|&&index| is_usable(index));
            choices.extend(usable.map(|&index| (index, kit.template(index).weight)));
        } else {
            let mut deck = Deck::new(set);
            choices.extend(
                (0..CHOICES).map_while(|_| Some((deck.draw(&kit.library, random, is_usable)?, 1))),
            );
        }
        // One that stands next door comes last.
        for beside in
            ends.iter().filter_map(|end| board.pieces[end.other].as_ref()?.form.template())
        {
            let same =
                choices.iter_mut().filter(|own| own.0 == beside && !kit.template(beside).repeats);
            same.for_each(|own| own.1 = 0);
        }
    }

    /// Lists the obstacles, and the outlets of each link that are clear for `depth`. Says whether each has any.
    fn find_outlets(
        &mut self,
        board: &Board<'a>,
        floor: &Floor,
        request: Request,
        depth: i32,
    ) -> bool {
        let anchors = request.ends.iter().map(|end| board.piece(end.other).bounds());
        let around =
            anchors.reduce(Rect::hull).or(request.aim).unwrap_or_default().grown(self.kit.reach);
        // A room whose links will all be routed leaves lanes round itself.
        let lane = if request.ends.is_empty() { self.kit.style.corridor_width + 2 } else { 0 };
        self.obstacles.clear();
        self.obstacles.extend(
            board.cores.iter().map(|core| core.0.grown(lane)).filter(|&core| touch(core, around)),
        );
        self.outlets.clear();
        self.outlet_ends.clear();
        let middle = board.extent.unwrap_or_default().centre();
        for end in request.ends {
            let (piece, join) = (board.piece(end.other), floor.links[end.link].join);
            let has_corridor =
                join == Join::Corridor || join == Join::Any && !request.prefers_doors;
            let (first, near) = (self.outlets.len(), &mut self.nearest);
            let window = piece.bounds().grown(depth + 2);
            near.clear();
            near.extend(self.obstacles.iter().filter(|&&own| touch(own, window)));
            for port in piece.form.ports.iter().map(|port| port.moved(piece.at)) {
                let Some(port) = trimmed(port, if has_corridor { 1 } else { depth }, near) else {
                    continue;
                };
                let (out, step) = (port.wall.centre() - middle, port.side.offset());
                let is_outward = out.x * step.x + out.y * step.y > 0;
                let mut add = |via, weight| {
                    self.outlets.extend(Outlet::new(port, via, weight).and_then(|own| {
                        let port = if has_corridor && depth > 1 {
                            trimmed(own.port, depth, &self.obstacles)?
                        } else {
                            own.port
                        };
                        Some((own.narrowed(port), is_outward))
                    }))
                };
                if join != Join::Corridor {
                    add(Via::Door, 1 << 10);
                }
                if has_corridor && self.corridors.is_empty() {
                    add(Via::Straight, 1 << 10);
                }
                for &(way, template) in
                    self.passages[port.side as usize].iter().filter(|_| has_corridor)
                {
                    if !way
                        .form
                        .template()
                        .is_some_and(|index| board.is_full_of(index, template.max))
                    {
                        add(Via::Template(way), template.weight);
                    }
                }
            }
            if self.outlets.len() == first {
                return false;
            }
            self.outlet_ends.push(self.outlets.len());
        }
        true
    }

    /// Whether the room just laid leaves a square of space before some wall of itself, and of each room
    /// near it, that has links still to be made.
    pub fn leaves_space(&mut self, board: &Board, floor: &Floor, room: usize, side: i32) -> bool {
        let near = board.piece(room).bounds().grown(side);
        let is_waiting =
            |room| floor.ends(room).iter().any(|end| board.pieces[end.other].is_none());
        board.pieces.iter().enumerate().all(|(room, piece)| {
            let Some(piece) =
                piece.as_ref().filter(|own| touch(own.bounds(), near) && is_waiting(room))
            else {
                return true;
            };
            let window = piece.bounds().grown(side + 2);
            self.nearest.clear();
            self.nearest
                .extend(board.cores.iter().map(|core| core.0).filter(|&core| touch(core, window)));
            piece.form.ports.iter().any(|port| has_space(port.moved(piece.at), side, &self.nearest))
        })
    }

    fn lay_form(&mut self, board: &mut Board<'a>, form: Cow<'a, Form>, request: Request) -> bool {
        self.work += 1;
        let Some(at) = self.find_place(board, &form, request) else { return false };
        board.add_piece(request.room, Piece { form, at });
        for (joint, end) in self.joints.drain(..).zip(request.ends) {
            board.add_joint(request.room, end.link, joint);
        }
        true
    }

    /// A position for `form`. Its joints are left in `joints`.
    fn find_place(&mut self, board: &Board<'a>, form: &Form, request: Request) -> Option<Point> {
        self.find_regions(board, form, request);
        for _ in 0..self.regions.len().min(REGIONS) {
            let mut mark =
                self.random.below_wide(self.regions.iter().map(|region| region.odds).sum());
            let is_marked =
                |region: &Region| mark.checked_sub(region.odds).map(|rest| mark = rest).is_none();
            let Region { positions, outlet, .. } =
                self.regions.swap_remove(self.regions.iter().position(is_marked)?);
            self.tries -= 1;
            for _ in 0..LINES.min(positions.width.min(positions.height) as usize) {
                let line = self.random_line(positions);
                let free = free_positions(line, &form.core, &self.obstacles);
                // The nearer of two to the middle, so that rooms share much of their wall.
                let middle = line.area() / 2;
                let draws = [(); 2]
                    .map(|()| set_bits(free).nth(self.random.below(free.count_ones()) as usize));
                let Some(step) =
                    draws.into_iter().flatten().min_by_key(|step| step.abs_diff(middle))
                else {
                    continue;
                };
                let step = Point::new(step as i32, 0);
                let at = line.origin() + if line.width == 1 { step.transposed() } else { step };
                if self.find_joints(board, form, at, outlet, request) {
                    return Some(at);
                }
            }
        }
        None
    }

    /// Up to 64 positions along the longer side of `positions`.
    fn random_line(&mut self, positions: Rect) -> Rect {
        let is_vertical = positions.height > positions.width;
        let Rect { x, y, width, height } = positions.transposed_if(is_vertical);
        let mut dice = self.random.dice();
        let (x, y) = (x + dice.between(0, (width - 64).max(0)), y + dice.between(0, height - 1));
        Rect::new(x, y, width.min(64), 1).transposed_if(is_vertical)
    }

    /// The positions of `form` that keep the layout within its space, and reach into the request's aim.
    fn allowed(&self, board: &Board, form: &Form, aim: Option<Rect>) -> Rect {
        let (space, Rect { x, y, width, height }) = (self.kit.space, form.bounds);
        let Some(extent) = board.extent else {
            return Rect::square(
                Point::default(),
                (width <= space.width && height <= space.height).into(),
            );
        };
        let within = Rect::new(
            extent.right() - space.width - x,
            extent.bottom() - space.height - y,
            2 * space.width - extent.width - width + 1,
            2 * space.height - extent.height - height + 1,
        );
        aim.map_or(within, |aim| {
            let (x, y) = (aim.x - x - width + 1, aim.y - y - height + 1);
            within.intersection(Rect::new(x, y, aim.width + width - 1, aim.height + height - 1))
        })
    }

    fn find_regions(&mut self, board: &Board, form: &Form, request: Request) {
        let (allowed, usual) =
            (self.allowed(board, form, request.aim), self.kit.style.corridor_width);
        self.regions.clear();
        self.regions.extend((!allowed.is_empty()).then_some(Region {
            positions: allowed,
            outlet: 0,
            odds: 1,
        }));
        let mut first = 0;
        for &end in &self.outlet_ends {
            self.narrowed.clear();
            for (place, (outlet, is_outward)) in
                (first..).zip(&self.outlets[first..end]).take_while(|_| !self.regions.is_empty())
            {
                for space in form
                    .facing(outlet.port.side)
                    .iter()
                    .filter_map(|port| outlet.positions(port, usual))
                {
                    for region in &self.regions {
                        let positions = region.positions.intersection(space);
                        if !positions.is_empty() {
                            let outlet_place = if first == 0 { place } else { region.outlet };
                            let odds = if first == 0 {
                                u64::from(outlet.weight)
                                    * if *is_outward && !self.is_leaf {
                                        1 + board.pieces.len() as u64 / ROOMS_PER_ODDS
                                    } else {
                                        1
                                    }
                            } else {
                                region.odds
                            };
                            self.narrowed.push(Region { positions, outlet: outlet_place, odds });
                        }
                    }
                }
            }
            self.narrowed.truncate(1 << 10);
            std::mem::swap(&mut self.regions, &mut self.narrowed);
            first = end;
        }
        let extent = board.extent.unwrap_or_default();
        for Region { positions, odds, .. } in &mut self.regions {
            *odds *= if extent.contains(form.bounds.centre() + positions.centre()) {
                if self.is_leaf { SNUG_ODDS } else { 1 }
            } else {
                1
            };
        }
    }

    /// Joins `form` at `at` to each room of the request. The first joint goes through `outlet`.
    fn find_joints(
        &mut self,
        board: &Board,
        form: &Form,
        at: Point,
        outlet: usize,
        request: Request,
    ) -> bool {
        self.joints.clear();
        let (usual, mut outlets) = (self.kit.style.corridor_width, outlet..outlet + 1);
        for (place, end) in request.ends.iter().enumerate() {
            if place > 0 {
                outlets = self.outlet_ends[place - 1]..self.outlet_ends[place];
            }
            let is_free = |joint: &Joint| {
                let is_taken = |part: Rect| {
                    let mut is_taken = form
                        .core_at(at)
                        .chain(self.obstacles.iter().copied())
                        .any(|own| touch(own, part));
                    self.joints
                        .iter()
                        .for_each(|own| own.way.for_each_core(|own| is_taken |= touch(own, part)));
                    is_taken
                };
                let mut is_free = !self.joints.iter().any(|own| self.clash(own, joint, board));
                joint.way.for_each_core(|part| is_free = is_free && !is_taken(part));
                is_free
            };
            let found = self.outlets[outlets.clone()].iter().find_map(|(outlet, _)| {
                let facing = form.facing(outlet.port.side).iter();
                facing
                    .flat_map(|port| {
                        outlet.joints([end.other, request.room], port.moved(at), usual)
                    })
                    .find(is_free)
            });
            let Some(joint) = found else { return false };
            self.joints.push(joint);
        }
        true
    }

    /// Whether two new joints of one room would run their doors together, or might pass a template's `max`.
    fn clash(&self, a: &Joint, b: &Joint, board: &Board) -> bool {
        let [door, other] = [a, b].map(|joint| joint.doors[1].1);
        let is_one_too_many = |index: u32| {
            board.is_full_of(index, self.kit.template(index).max - self.joints.len() as i32)
        };
        door.side == other.side && touch(door.tiles, other.tiles)
            || matches!((&a.way, &b.way), (Way::Template(a, _), Way::Template(b, _))
                if a.form.template() == b.form.template() && a.form.template().is_some_and(is_one_too_many))
    }
}
