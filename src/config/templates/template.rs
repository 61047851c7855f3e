//! A template that has been checked, cut into rectangles so that it is quick to stamp.

use std::ops::RangeInclusive;

use super::drawing::rectangles_of;
use super::legend::{self, Choice, KindNames};
use super::openings::{self, Opening, Socket};
use super::picture::{Picture, fault};
use super::reach::{self, Reach};
use crate::config::rows::common::{check_levels, fixed_weight};
use crate::config::rows::spawns::ObjectKind;
use crate::config::rows::templates::TemplateRow;
use crate::grid::morphology::{dilate, erode};
use crate::grid::{BitGrid, Direction, Point, Rect, Tile};
use crate::{Result, heap};

/// A hand-made room. Positions count from the top left of its picture.
#[derive(Debug)]
#[non_exhaustive]
pub struct Template {
    /// Its name, unique in the config.
    pub name: String,
    /// Text of the game's own.
    pub text: String,
    /// The extent of its picture.
    pub bounds: Rect,
    /// In the reading order of their first tiles, which is the order of a placement's bits.
    pub sockets: Vec<Socket>,
    /// Whether it is a piece of corridor, and no room.
    pub is_corridor: bool,
    pub(crate) levels: RangeInclusive<i32>,
    pub(crate) weight: u32,
    pub(crate) max: i32,
    pub(crate) turns: bool,
    pub(crate) mirror: bool,
    pub(crate) repeats: bool,
    pub(crate) takes_deposits: bool,
    pub(crate) takes_features: bool,
    pub(crate) openings: Vec<Opening>,
    /// The most doors that it could have.
    pub(crate) most_doors: usize,
    /// The fewest tiles of core in a line behind any place that a door could be.
    pub(crate) least_depth: i32,
    /// The tiles that are always the same, without their objects.
    pub(crate) fixed: Vec<(Rect, Choice)>,
    /// The tiles that have a choice or an object, each with its place in `choices`.
    pub(crate) varied: Vec<(Point, usize)>,
    pub(crate) choices: Vec<Vec<Choice>>,
    /// What nothing else may touch: its tiles, and any rock that meets its floor at a corner.
    pub(crate) footprint: Vec<Rect>,
    /// Its footprint without the outer wall, which pieces of a plan may share. No two cores touch.
    pub(crate) core: Vec<Rect>,
    /// The room's own tiles: all within its walls but other walls.
    pub(crate) own: Vec<Rect>,
    /// The reachable floor that is nearest to the middle: without an object and clear of walls, if any is.
    pub(crate) centre: Point,
    pub(crate) sealed: Vec<Rect>,
    pub(crate) entrance: Option<Point>,
    pub(crate) exit: Option<Point>,
}

impl Template {
    pub(super) fn new(row: &TemplateRow, kinds: &KindNames) -> Result<Self> {
        check_levels(row.first, row.last)?;
        let mut picture = Picture::read(&row.picture, legend::read(row, kinds)?)?;
        picture.mark_hollows();
        openings::mark_gaps_as_sockets(&mut picture);
        reach::check_wall(&picture)?;
        let sockets = openings::sockets(&picture)?;
        let (bounds, reach) = (picture.bounds, reach::check(&picture, &sockets)?);
        let has_reach =
            |at: Point, wanted| bounds.contains(at) && reach[bounds.index_of(at)] == wanted;
        let is_floor = |at: Point| has_reach(at, Reach::Open) && picture.at(at).is_walkable();

        let mut openings = openings::unlabelled(&sockets);
        if sockets.is_empty() {
            openings =
                openings::straight_walls(&picture, row.door_width, row.door_margin, is_floor);
            ensure!(
                !openings.is_empty(),
                Config,
                "it has no socket, and no straight wall that is one tile thick has room for a door: draw a +, or lower `door_width` or `door_margin`"
            );
        }
        let stairs = |kind| {
            let mut tiles = bounds.points().filter(|&at| picture.at(at).stairs() == Some(kind));
            let first = tiles.next();
            tiles.next().map_or(Ok(first), |at| Err(fault(at, "these stairs are drawn twice")))
        };
        let is_outside = |at: Point| picture.at(at).is_outside();
        let is_inner =
            |at: Point| !Direction::ALL.into_iter().any(|side| is_outside(at.step(side)));
        let touches_floor = |at| {
            Rect::square(at, 1).grown(1).points().any(|near| picture.at(near).may_be_walkable())
        };
        let tiles_where = |is_wanted: &dyn Fn(Point) -> bool| {
            let rectangles = rectangles_of(bounds, |at| is_wanted(at).then_some(()));
            heap::collect(rectangles.into_iter().map(|(area, ())| area))
        };
        let is_own = |at| !is_outside(at) && is_inner(at) && !picture.at(at).is_wall();
        let (own, footprint) =
            (tiles_where(&is_own), tiles_where(&|at| !is_outside(at) || touches_floor(at)));
        let core = core_of(&picture, &footprint);
        let middle = own.iter().copied().reduce(Rect::hull).unwrap_or(bounds).centre();
        let is_varied =
            |&at: &Point| picture.at(at).choices.len() > 1 || picture.at(at).may_hold_object();
        let fixed = rectangles_of(bounds, |at| {
            (picture.at(at).choices.len() == 1).then(|| picture.mark(at))
        });
        let is_clear = |at| Rect::square(at, 1).grown(1).points().all(is_floor);
        heap::claim(size_of::<Self>() + row.text.len());
        Ok(Self {
            name: row.name.clone(),
            text: row.text.clone(),
            bounds,
            is_corridor: row.is_corridor,
            levels: row.first..=row.last,
            weight: fixed_weight(row.weight),
            max: row.max,
            turns: row.turns,
            mirror: row.mirror,
            repeats: row.repeats,
            takes_deposits: row.takes_deposits,
            takes_features: row.takes_features,
            fixed: heap::collect(
                fixed.into_iter().map(|(area, mark)| (area, picture.entries[mark].choices[0])),
            ),
            varied: heap::collect(
                bounds.points().filter(is_varied).map(|at| (at, picture.mark(at))),
            ),
            core: tiles_where(&|at| core.get(at) || is_own(at)),
            footprint,
            centre: (bounds.points().filter(|&at| is_floor(at)))
                .min_by_key(|&at| {
                    (picture.at(at).may_hold_object(), !is_clear(at), at.steps_to(middle))
                })
                .expect("it has floor"),
            sealed: tiles_where(&|at| has_reach(at, Reach::Sealed)),
            entrance: stairs(ObjectKind::ENTRANCE)?,
            exit: stairs(ObjectKind::EXIT)?,
            choices: picture.entries.iter().map(|entry| entry.choices.clone()).collect(),
            least_depth: (sockets.iter().map(|own| (own.bounds, own.side)))
                .chain(openings.iter().map(|own| (own.wall, own.side)))
                .flat_map(|(wall, side)| wall.points().map(move |at| (at, side.opposite())))
                .map(|(at, inwards)| {
                    let line = std::iter::successors(Some(at), |own| Some(own.step(inwards)));
                    line.skip(1).take_while(|&own| core.get(own)).count().max(1) as i32
                })
                .min()
                .unwrap_or(1),
            most_doors: match sockets.len() {
                0 => openings
                    .iter()
                    .map(|own| (own.wall.area() + 1) / (own.width.max(1) as usize + 1))
                    .sum(),
                count => count,
            },
            own,
            sockets,
            openings,
        })
    }

    /// Its tiles row by row, with the first of each choice. Sockets are wall, and the outside is void.
    pub fn tiles(&self) -> Vec<u8> {
        let mut tiles = heap::filled(Tile::VOID.0, self.bounds.area());
        let fixed =
            self.fixed.iter().flat_map(|&(area, choice)| area.points().map(move |at| (at, choice)));
        for (at, choice) in fixed.chain(self.first_choices()) {
            tiles[self.bounds.index_of(at)] = choice.tile.0;
        }
        tiles
    }

    /// Whether it may stand on `level`.
    pub fn is_for_level(&self, level: i32) -> bool {
        self.levels.contains(&level)
    }

    /// Its objects, with the first of each choice.
    pub fn objects(&self) -> impl Iterator<Item = (Point, ObjectKind)> {
        self.first_choices().filter_map(|(at, choice)| Some((at, choice.object?)))
    }

    fn first_choices(&self) -> impl Iterator<Item = (Point, Choice)> {
        self.varied.iter().map(|&(at, mark)| (at, self.choices[mark][0]))
    }

    /// Whether stairs that are not drawn have a tile to stand on.
    pub(super) fn has_free_floor(&self) -> bool {
        let holds_object = |mark: usize| self.choices[mark].iter().any(|own| own.object.is_some());
        !self.varied.iter().any(|&(at, mark)| at == self.centre && holds_object(mark))
    }

    /// Whether it fits within `width` and `height`, turned if it may be.
    pub(crate) fn fits(&self, width: i32, height: i32) -> bool {
        let fits = |own: Rect| own.width <= width && own.height <= height;
        fits(self.bounds) || self.turns && fits(self.bounds.transposed())
    }
}

/// The footprint and its courtyards without their outer ring, but with any wall that juts from that ring.
fn core_of(picture: &Picture, footprint: &[Rect]) -> BitGrid {
    let mut solid = BitGrid::new(picture.bounds.width, picture.bounds.height);
    footprint.iter().for_each(|&part| solid.fill(part));
    picture
        .bounds
        .points()
        .filter(|&at| !picture.is_exterior(at))
        .for_each(|at| solid.set(at, true));
    let (mut core, mut ringed) = (BitGrid::default(), solid.clone());
    erode(&solid, &mut core);
    dilate(&core, &mut ringed);
    solid.combine(&ringed, |solid, ringed| solid & !ringed);
    core.combine(&solid, |core, jutting| core | jutting);
    core
}
