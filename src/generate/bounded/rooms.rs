//! Scattered rooms, joined by L-shaped corridors.
//!
//! Corridors keep to evenly spaced lanes, and walls keep off them. So a corridor can only cross a
//! wall head on, whichever rooms it passes through, and no route needs to be searched for.

use super::network::Network;
use super::{MARGIN, check_room_count};
use crate::Result;
use crate::config::Params;
use crate::generate::contents::{Contents, Door};
use crate::generate::corridors::sweep;
use crate::generate::layout::{Chamber, Layout, Style, edge_strip};
use crate::generate::terrain::Terrain;
use crate::grid::{BitGrid, Direction, Point, Rect};
use crate::random::Stream;

/// The tiles of a level for each try, unless the config gives a count.
const TILES_PER_TRY: i32 = 64;

/// How rooms are scattered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scattered {
    style: Style,
    tries: i32,
    min_count: usize,
}

/// Scratch space for scattering.
#[derive(Debug, Default)]
pub(super) struct Yard {
    taken: BitGrid,
    centres: Vec<Point>,
    network: Network,
}

/// The lanes along one axis. Each is `width` tiles, with one more than that between two of them:
/// the least gap at which a room of any size can have both its walls off the lanes.
#[derive(Clone, Copy)]
struct Lanes {
    width: i32,
    /// Where one starts, left of the level. The first room settles it, so that it always fits.
    origin: Option<i32>,
}

impl Lanes {
    fn pitch(self) -> i32 {
        2 * self.width + 1
    }

    /// The start of the last lane that starts at `at` or before.
    fn at_or_before(self, at: i32) -> i32 {
        at - ((at - self.origin.unwrap_or(0)) as u32 % self.pitch() as u32) as i32
    }

    /// A place near `start` for a floor of `size` tiles, with both walls between lanes.
    fn fit(&mut self, start: i32, size: i32, random: &mut Stream) -> i32 {
        let (width, pitch) = (self.width, self.pitch());
        let drift = (size + 1) % pitch;
        let past_lane = if drift <= width {
            random.between(width + 1, pitch - drift)
        } else {
            random.between(width + 1 + pitch - drift, pitch)
        };
        self.origin.get_or_insert_with(|| (start - past_lane).rem_euclid(pitch) - 2 * pitch);
        self.at_or_before(start - 1) + past_lane
    }

    /// The first and last lane that run over the tiles `start..end`, which lie between two walls.
    fn over(self, start: i32, end: i32) -> (i32, i32) {
        (self.at_or_before(start - 1) + self.pitch(), self.at_or_before(end))
    }
}

impl Scattered {
    pub(super) fn new(params: &Params) -> Result<Self> {
        let Params { width, height, room_tries, room_min_size, room_min_count, .. } = *params;
        let style = Style::new(params)?;
        ensure!(
            room_min_size + 2 * MARGIN <= width.min(height),
            Config,
            "`rooms.min_size` is {room_min_size}, but the largest room that fits a level of `width` \
             {width} and `height` {height} has a side of {}",
            width.min(height) - 2 * MARGIN
        );
        let tries = if room_tries > 0 { room_tries } else { width * height / TILES_PER_TRY + 8 };
        Ok(Self { style, tries, min_count: room_min_count as usize })
    }

    pub(super) fn build(
        &self,
        terrain: &mut Terrain,
        random: &mut Stream,
        layout: &mut Layout,
        yard: &mut Yard,
    ) -> Result<Contents> {
        let bounds = terrain.bounds();
        let lanes = self.scatter(bounds, random, layout, &mut yard.taken);
        check_room_count(layout, self.min_count, "raise `rooms.tries`, lower `rooms.min_size`")?;

        yard.centres.clear();
        yard.centres.extend(layout.rooms.iter().map(|room| room.floor.centre()));
        for pair in yard.network.links(bounds, &yard.centres, self.style.loops, random) {
            let floors = pair.map(|room| layout.rooms[room].floor);
            layout.corridors.extend(self.route(floors, lanes, random));
        }
        let mut contents = layout.build(terrain, &self.style);
        contents.doors.reserve(3 * contents.rooms.len());
        for room in &contents.rooms {
            terrain.paved.clear(room.bounds);
            find_doors(room.id, room.bounds, lanes, &terrain.paved, &mut contents.doors);
        }
        Ok(contents)
    }

    /// Proposes rooms, and keeps each whose walls are clear of those before it.
    fn scatter(
        &self,
        bounds: Rect,
        random: &mut Stream,
        layout: &mut Layout,
        taken: &mut BitGrid,
    ) -> [Lanes; 2] {
        let Style { min_size, max_size, corridor_width, entropy, .. } = self.style;
        let space = bounds.grown(-MARGIN);
        let mut lanes = [Lanes { width: corridor_width, origin: None }; 2];
        taken.reset(bounds.width, bounds.height);
        for _ in 0..self.tries {
            let mut propose = |axis: usize, length: i32| {
                let size = random.around_middle(min_size, max_size.min(length), entropy);
                let start = random.between(MARGIN, MARGIN + length - size);
                (lanes[axis].fit(start, size, random), size)
            };
            let ((x, width), (y, height)) = (propose(0, space.width), propose(1, space.height));
            let room = Chamber::new(Rect::new(x, y, width, height));
            if room.floor.intersection(space) == room.floor && !taken.any(room.footprint()) {
                taken.fill(room.footprint());
                layout.rooms.push(room);
            }
        }
        lanes
    }

    /// The two stretches of a corridor from within one floor to within the other. Where a lane runs
    /// over both, it goes straight.
    fn route(&self, floors: [Rect; 2], lanes: [Lanes; 2], random: &mut Stream) -> [Rect; 2] {
        let mut ends = |lanes: Lanes, floors: [Rect; 2]| {
            let [a, b] = floors.map(|floor| lanes.over(floor.x, floor.right()));
            let mut pick = |(first, last): (i32, i32)| {
                lanes.at_or_before(random.around_middle(
                    first,
                    last + lanes.pitch() - 1,
                    self.style.entropy,
                ))
            };
            let shared = (a.0.max(b.0), a.1.min(b.1));
            if shared.0 <= shared.1 { [pick(shared); 2] } else { [pick(a), pick(b)] }
        };
        let (xs, ys) = (ends(lanes[0], floors), ends(lanes[1], floors.map(Rect::transposed)));
        let first = usize::from(random.coin());
        let elbow = Point::new(xs[first], ys[1 - first]);
        [0, 1].map(|end| sweep(Point::new(xs[end], ys[end]), elbow, self.style.corridor_width))
    }
}

/// Adds a door wherever a corridor crosses the walls round `floor`.
fn find_doors(room: i64, floor: Rect, lanes: [Lanes; 2], paved: &BitGrid, doors: &mut Vec<Door>) {
    let spans = [lanes[0].over(floor.x, floor.right()), lanes[1].over(floor.y, floor.bottom())];
    for side in Direction::ALL {
        let (mut along, last) = spans[usize::from(side.is_horizontal())];
        while along <= last {
            let bounds = edge_strip(floor.grown(1), side, along, lanes[0].width);
            if paved.get(bounds.origin()) {
                doors.push(Door { room, bounds, side });
            }
            along += lanes[0].pitch();
        }
    }
}
