//! Checks a furnished level on its tiles alone, by flood fills of one tile at a time.

use std::collections::{HashMap, HashSet};

use everdelve::{Direction, Door, Object, ObjectKind, Point, Rect, Room, World};

use crate::common::Map;

/// Whole chunks, of each size that the tests use.
pub const ENDLESS_AREA: Rect = Rect::new(-64, -64, 128, 128);

pub struct Level {
    pub world: World,
    pub number: i32,
    pub map: Map,
    pub rooms: Vec<Room>,
    pub objects: Vec<Object>,
    walkable: [bool; 256],
}

impl Level {
    pub fn new(world: World, number: i32) -> Self {
        let area = world.level_bounds(number).unwrap().unwrap_or(ENDLESS_AREA);
        let mut walkable = [false; 256];
        for known in world.tile_kinds() {
            walkable[usize::from(known.kind.0)] = known.traits.walkable;
        }
        let (rooms, objects) = (world.rooms(number, area), world.objects(number, area));
        let map = Map::read(&world, number, area);
        Self { world, number, map, rooms: rooms.unwrap(), objects: objects.unwrap(), walkable }
    }

    /// The same level, with its locked and secret doors taken to be open.
    pub fn unlocked(mut self) -> Self {
        self.walkable[7..=8].fill(true);
        self
    }

    pub fn is_walkable(&self, at: Point) -> bool {
        self.walkable[usize::from(self.map.kind(at))]
    }

    pub fn is_wall(&self, at: Point) -> bool {
        [1, 6, crate::PILLAR].contains(&self.map.kind(at))
    }

    pub fn tiles_of(&self, kind: u8) -> Vec<Point> {
        self.map.area.points().filter(|&at| self.map.kind(at) == kind).collect()
    }

    pub fn objects_of(&self, kind: ObjectKind) -> Vec<Object> {
        self.objects.iter().copied().filter(|object| object.kind == kind).collect()
    }

    pub fn objects_in(&self, room: &Room) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.room == Some(room.id))
    }

    pub fn doors(&self, room: &Room) -> Vec<Door> {
        self.world.doors(self.number, room.id).unwrap()
    }

    pub fn role(&self, room: i64) -> String {
        self.world.room_info(self.number, room).unwrap().role
    }

    pub fn room_at(&self, at: Point) -> Option<Room> {
        self.world.room_at(self.number, at).unwrap()
    }

    fn fits(&self, at: Point, size: i32) -> bool {
        Rect::square(at, size).points().all(|tile| self.is_walkable(tile))
    }

    /// A region number from 1 for each place where a square of `size` fits.
    fn regions(&self, size: i32) -> Vec<u32> {
        let area = self.map.area;
        let fits = |at: Point| self.is_walkable(at) && (size == 1 || self.fits(at, size));
        let mut unvisited: Vec<bool> = area.points().map(fits).collect();
        let (mut regions, mut stack) = (vec![0; area.area()], Vec::new());
        for (number, first) in (1u32..).zip(area.points()) {
            stack.extend(unvisited[number as usize - 1].then_some(first));
            while let Some(at) = stack.pop() {
                if area.contains(at) && std::mem::take(&mut unvisited[area.index_of(at)]) {
                    regions[area.index_of(at)] = number;
                    stack.extend(Direction::ALL.map(|side| at.step(side)));
                }
            }
        }
        regions
    }

    fn has_corner_gap(&self, at: Point) -> bool {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| self.is_walkable(at + Point::new(x, y)));
        a == d && b == c && a != b
    }

    /// What is wrong with it, as the furnished form of `bare`, for agents up to `width` wide.
    pub fn fault(&self, bare: &Self, width: i32) -> Option<String> {
        let area = self.map.area;
        let doors = self.rooms.iter().flat_map(|room| self.doors(room));
        let stairs = self.objects.iter().filter(|object| object.kind.is_stairs());
        let ends =
            doors.flat_map(|door| door.bounds.points()).chain(stairs.map(|own| own.position));
        let ends: Vec<Point> = ends.collect();
        for size in 1..=width {
            let mut now = HashMap::new();
            for ((at, old), new) in area.points().zip(bare.regions(size)).zip(self.regions(size)) {
                if new > 0 && (old == 0 || *now.entry(old).or_insert(new) != new) {
                    return Some(format!("{at} is opened or cut off, for size {size}"));
                }
            }
            for &end in &ends {
                if bare.can_cover(end, size) && !self.can_cover(end, size) {
                    return Some(format!("the door or stairs at {end} are shut to size {size}"));
                }
            }
        }
        if let Some(at) =
            area.points().find(|&at| self.has_corner_gap(at) && !bare.has_corner_gap(at))
        {
            return Some(format!("two obstacles meet only at a corner, at {at}"));
        }
        if let Some(room) = self.rooms.iter().find(|room| !self.is_walkable(room.centre())) {
            return Some(format!("the centre of {room:?} is blocked"));
        }
        let (mut tiles, mut ids) = (HashSet::new(), HashSet::new());
        let is_crowded =
            |object: &&Object| !tiles.insert(object.position) || !ids.insert(object.id);
        self.objects.iter().find(is_crowded).map(|object| format!("{object:?} shares a tile or id"))
    }

    /// Whether a square of `size` fits anywhere over `tile`.
    fn can_cover(&self, tile: Point, size: i32) -> bool {
        let corners = Rect::square(tile - Point::new(size - 1, size - 1), size);
        corners.points().any(|at| self.fits(at, size))
    }
}

/// The tiles that an object of a row with this `width` and `depth` covers.
pub fn footprint(object: &Object, width: i32, depth: i32) -> Rect {
    let Point { x, y } = object.position;
    match object.facing {
        Direction::North | Direction::South => Rect::new(x, y, width, depth),
        Direction::East | Direction::West => Rect::new(x, y, depth, width),
    }
}

/// The tiles just outside `area` on one side.
pub fn beside(area: Rect, side: Direction) -> impl Iterator<Item = Point> {
    area.points().map(move |at| at.step(side)).filter(move |&at| !area.contains(at))
}

pub fn squared_distance(a: Point, b: Point) -> i32 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}
