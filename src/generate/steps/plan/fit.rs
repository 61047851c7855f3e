//! Lays one room, where the configuration spaces of its laid neighbours meet and nothing is in the way.

use std::borrow::Cow;

use super::board::{Board, Joint, Piece, Way, touch};
use super::floor::{End, Floor};
use super::form::Form;
use super::kit::Kit;
use super::outlet::{Outlet, Via, free_positions, trimmed};
use crate::config::{Join, Plan};
use crate::generate::steps::design::Deck;
use crate::grid::word::set_bits;
use crate::grid::{Point, Rect};
use crate::random::Stream;

/// The most templates, or generated shapes, that a room tries in one turn.
const CHOICES: usize = 8;
/// The most corridor templates that one layout draws on.
const CORRIDOR_CHOICES: usize = 12;
/// The most regions that a form tries, and the lines of positions that it tries in each.
const REGIONS: usize = 12;
const LINES: usize = 3;
/// How much likelier a place is if it keeps within the box of the layout so far.
const SNUG_ODDS: u64 = 6;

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
    obstacles: Vec<Rect>,
    outlets: Vec<Outlet<'a>>,
    /// For each link of the request, the end of its outlets.
    outlet_ends: Vec<usize>,
    regions: Vec<Region>,
    narrowed: Vec<Region>,
    joints: Vec<Joint<'a>>,
    tried: Vec<u32>,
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
            tried: Vec::with_capacity(CHOICES),
        }
    }

    /// Picks the corridor templates for the next layout: all of the level's, unless they are many.
    pub fn draw_corridors(&mut self) {
        let Self { kit, level, random, corridors, .. } = self;
        let all = &kit.library.corridors;
        corridors.clear();
        if all.indices.len() <= CORRIDOR_CHOICES {
            return corridors
                .extend(all.indices.iter().filter(|&&index| kit.is_for(index, *level)));
        }
        let mut deck = Deck::new(all);
        for _ in 0..CORRIDOR_CHOICES {
            let is_usable = |index| kit.is_for(index, *level) && !corridors.contains(&index);
            corridors.extend(deck.draw(&kit.library, random, is_usable));
        }
    }

    /// Whether a link may have a corridor that is dug, and no template.
    pub fn may_dig(&self, join: Join) -> bool {
        join == Join::Any || join == Join::Corridor && self.corridors.is_empty()
    }

    /// Lays a room with the joints of `request`, if it finds a place.
    pub fn lay(&mut self, board: &mut Board<'a>, floor: &Floor, request: Request) -> bool {
        self.work += 1;
        if !self.find_outlets(board, floor, request) {
            return false;
        }
        let (kit, level, links) = (self.kit, self.level, floor.ends(request.room).len());
        let row = &self.plan.rooms[floor.rows[request.room]];
        let Some(set) = kit.templates_of(row, level) else {
            return self.lay_shape(board, floor, request);
        };
        self.tried.clear();
        for may_repeat in [false, true] {
            let mut deck = Deck::new(set);
            while self.tried.len() < CHOICES.min(set.indices.len()) {
                let is_next_door = |index| {
                    let mut beside =
                        floor.ends(request.room).iter().flat_map(|end| &board.pieces[end.other]);
                    !kit.template(index).repeats
                        && beside.any(|own| own.form.template() == Some(index))
                };
                let is_usable = |index| {
                    !self.tried.contains(&index)
                        && kit.is_for(index, level)
                        && kit.has_sockets_for(index, links)
                        && (may_repeat || !is_next_door(index))
                        && !board.is_full_of(index, kit.template(index).max)
                };
                let Some(index) = deck.draw(&kit.library, &mut self.random, is_usable) else {
                    break;
                };
                self.tried.push(index);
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
        }
        self.tried.is_empty() && Kit::may_be_plain(row) && self.lay_shape(board, floor, request)
    }

    fn lay_shape(&mut self, board: &mut Board<'a>, floor: &Floor, request: Request) -> bool {
        let (row, links) =
            (&self.plan.rooms[floor.rows[request.room]], floor.ends(request.room).len());
        (0..CHOICES).any(|_| {
            let form = self.kit.shape(row, links, &mut self.random);
            self.lay_form(board, Cow::Owned(form), request)
        })
    }

    /// Lists the outlets of each link. Says whether each has any.
    fn find_outlets(&mut self, board: &Board<'a>, floor: &Floor, request: Request) -> bool {
        self.outlets.clear();
        self.outlet_ends.clear();
        for end in request.ends {
            let (piece, join) = (board.piece(end.other), floor.links[end.link].join);
            let (first, has_corridor) = (
                self.outlets.len(),
                join == Join::Corridor || join == Join::Any && !request.prefers_doors,
            );
            self.find_obstacles(board, piece.bounds().grown(2));
            let ports = piece
                .form
                .ports
                .iter()
                .filter_map(|port| trimmed(port.moved(piece.at), &self.obstacles));
            for port in ports {
                if join != Join::Corridor {
                    self.outlets.extend(Outlet::new(port, Via::Door, 1 << 10));
                }
                if has_corridor && self.corridors.is_empty() {
                    self.outlets.extend(Outlet::new(port, Via::Straight, 1 << 10));
                }
                for &index in self.corridors.iter().filter(|_| has_corridor) {
                    let template = self.kit.template(index);
                    let ways = self
                        .kit
                        .passages(index)
                        .iter()
                        .filter(|_| !board.is_full_of(index, template.max));
                    self.outlets.extend(
                        ways.filter_map(|way| {
                            Outlet::new(port, Via::Template(way), template.weight)
                        }),
                    );
                }
            }
            if self.outlets.len() == first {
                return false;
            }
            self.outlet_ends.push(self.outlets.len());
        }
        true
    }

    fn find_obstacles(&mut self, board: &Board, window: Rect) {
        self.obstacles.clear();
        self.obstacles
            .extend(board.cores.iter().map(|core| core.0).filter(|&core| touch(core, window)));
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
        for _ in 0..REGIONS.min(self.regions.len()) {
            let mut mark =
                self.random.below_wide(self.regions.iter().map(|region| region.odds).sum());
            let is_marked =
                |region: &Region| mark.checked_sub(region.odds).map(|rest| mark = rest).is_none();
            let Region { positions, outlet, .. } =
                self.regions.swap_remove(self.regions.iter().position(is_marked)?);
            let size = form.bounds.moved(positions.origin());
            let swept = Rect {
                width: size.width + positions.width - 1,
                height: size.height + positions.height - 1,
                ..size
            };
            // A room whose links will be routed leaves lanes round itself.
            let lane = if request.ends.is_empty() { self.kit.style.corridor_width + 2 } else { 0 };
            self.find_obstacles(board, swept.grown(lane));
            self.obstacles.iter_mut().for_each(|obstacle| *obstacle = obstacle.grown(lane));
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
            for (place, outlet) in
                (first..).zip(&self.outlets[first..end]).take_while(|_| !self.regions.is_empty())
            {
                for space in form.ports.iter().filter_map(|port| outlet.positions(port, usual)) {
                    for region in &self.regions {
                        let positions = region.positions.intersection(space);
                        if !positions.is_empty() {
                            let outlet_place = if first == 0 { place } else { region.outlet };
                            let odds = if first == 0 { outlet.weight.into() } else { region.odds };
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
                SNUG_ODDS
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
                        .chain(board.cores.iter().map(|core| core.0))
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
            let found = self.outlets[outlets.clone()].iter().find_map(|outlet| {
                let facing =
                    form.ports.iter().filter(|port| port.side == outlet.port.side.opposite());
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
