//! Forms: the outlines that pieces can have, with the places for their doors.

use crate::config::{Opening, Template};
use crate::generate::steps::design::Shapes;
use crate::grid::{Direction, Point, Rect};
use crate::level::Pose;
use crate::random::{Key, Stream};
use crate::sort::sort_by_number;

/// A run of wall that may have a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Port {
    pub wall: Rect,
    pub side: Direction,
    /// 0 suits itself to the other piece.
    pub width: i32,
    /// A hash of its label, or 0.
    pub label: u64,
}

impl Port {
    /// The width of the door that it would share with `other`, if they match.
    #[inline]
    pub fn width_with(&self, other: &Self, usual: i32) -> Option<i32> {
        let matches = self.side == other.side.opposite()
            && self.label == other.label
            && (self.width == other.width || self.width == 0 || other.width == 0);
        let width = self.width.max(other.width);
        matches.then_some(if width == 0 { usual } else { width })
    }

    /// The door of `width` whose first tile is `origin`.
    #[inline]
    pub fn door(&self, origin: Point, width: i32) -> Rect {
        Rect::new(0, 0, width, 1).transposed_if(self.side.is_horizontal()).moved(origin)
    }

    /// Where the first tile of a door of `width` may be.
    #[inline]
    pub fn origins(&self, width: i32) -> Rect {
        let door = self.door(Point::default(), width);
        Rect {
            width: self.wall.width - door.width + 1,
            height: self.wall.height - door.height + 1,
            ..self.wall
        }
    }

    pub fn moved(self, offset: Point) -> Self {
        Self { wall: self.wall.moved(offset), ..self }
    }

    /// The same, for a dug corridor. That meets no socket with a label.
    pub fn opening(&self) -> Option<Opening> {
        let Self { wall, side, width, label } = *self;
        (label == 0).then_some(Opening { wall, side, width, socket: 0 })
    }
}

/// What a form is the outline of.
#[derive(Clone, Debug)]
pub(super) enum Source {
    /// A template, in any of the poses that look the same from outside.
    Template(u32, Vec<Pose>),
    /// A generated room with this floor.
    Shape(Vec<Rect>),
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    /// All but its outer wall. Two pieces fit if their cores do not touch, even at a corner.
    pub core: Vec<Rect>,
    /// The box round `core`.
    pub bounds: Rect,
    /// In order of side.
    pub ports: Vec<Port>,
    /// For each side, the end of its ports.
    side_ends: [usize; 4],
    pub source: Source,
}

impl Form {
    /// The forms of a template, in all the ways that it may be turned and mirrored.
    pub fn all_of(index: u32, template: &Template) -> Vec<Self> {
        let turns = if template.turns { 0..4 } else { 0..1 };
        let mirrors = &[false, true][..1 + usize::from(template.mirror)];
        let mut forms: Vec<Self> = Vec::new();
        for (turn, &is_mirrored) in
            turns.flat_map(|turn| mirrors.iter().map(move |own| (turn, own)))
        {
            let pose = Pose::new(template.bounds, turn, is_mirrored);
            let mut core: Vec<Rect> = template.core.iter().map(|&part| pose.rect(part)).collect();
            let mut ports: Vec<Port> = ports_of(template)
                .map(|own| Port { wall: pose.rect(own.wall), side: pose.side(own.side), ..own })
                .collect();
            let reading_order = |area: Rect| i64::from(area.y << 16 | area.x);
            sort_by_number(&mut core, |&part| reading_order(part));
            sort_by_number(&mut ports, |port| (port.side as i64) << 32 | reading_order(port.wall));
            match forms.iter_mut().find(|own| own.core == core && own.ports == ports) {
                Some(Self { source: Source::Template(_, poses), .. }) => poses.push(pose),
                _ => forms.push(Self::new(core, ports, Source::Template(index, vec![pose]))),
            }
        }
        forms
    }

    /// A generated room whose floor touches each side of `floor`. A door is at least `door_width` wide.
    pub fn generated(shapes: &Shapes, floor: Rect, door_width: i32, random: &mut Stream) -> Self {
        let (mut parts, mut openings) = (Vec::new(), Vec::new());
        shapes.draw(floor, random, &mut parts, &mut openings);
        let ports = openings.into_iter().map(|Opening { wall, side, .. }| {
            // Doors keep out of the corners, where the wall is long enough.
            let run = wall.transposed_if(side.is_horizontal());
            let inset = i32::from(run.width >= door_width + 3);
            let run = Rect { x: run.x + inset, width: run.width - 2 * inset, ..run };
            Port { wall: run.transposed_if(side.is_horizontal()), side, width: 0, label: 0 }
        });
        Self::new(vec![floor], ports.collect(), Source::Shape(parts))
    }

    fn new(core: Vec<Rect>, ports: Vec<Port>, source: Source) -> Self {
        let bounds = core.iter().copied().reduce(Rect::hull).expect("a piece has floor");
        let side_ends =
            Direction::ALL.map(|side| ports.partition_point(|own| own.side as u8 <= side as u8));
        Self { core, bounds, ports, side_ends, source }
    }

    /// Its ports that face a wall which opens to `side`.
    #[inline]
    pub fn facing(&self, side: Direction) -> &[Port] {
        let own = side.opposite() as usize;
        &self.ports
            [own.checked_sub(1).map_or(0, |before| self.side_ends[before])..self.side_ends[own]]
    }

    pub fn template(&self) -> Option<u32> {
        if let Source::Template(index, _) = self.source { Some(index) } else { None }
    }

    #[inline]
    pub fn core_at(&self, at: Point) -> impl Iterator<Item = Rect> + Clone {
        self.core.iter().map(move |part| part.moved(at))
    }
}

fn ports_of(template: &Template) -> impl Iterator<Item = Port> {
    let labelled = template.sockets.iter().filter(|socket| !socket.label.is_empty());
    let labelled = labelled.map(|socket| Port {
        wall: socket.bounds,
        side: socket.side,
        width: socket.bounds.area() as i32,
        label: Key::new(0).named(&socket.label).bits() | 1,
    });
    let plain = template.openings.iter();
    plain
        .map(|&Opening { wall, side, width, .. }| Port { wall, side, width, label: 0 })
        .chain(labelled)
}

/// A way through a corridor template: one of its forms, with the door in and the door out.
#[derive(Clone, Debug)]
pub(super) struct Passage {
    pub form: Form,
    pub entry: Port,
    pub exit: Port,
}

impl Passage {
    /// The most ways through one template that are used.
    const MOST: usize = 64;

    /// Without sockets, a corridor has its doors in the middles of its walls.
    pub fn all_of(forms: &[Form], usual_width: i32) -> Vec<Self> {
        let door = move |port: &Port| {
            let width = if port.width == 0 { usual_width } else { port.width };
            let origins = port.origins(width);
            (!origins.is_empty()).then(|| Port {
                wall: port.door(origins.centre(), width),
                width,
                ..*port
            })
        };
        let all = forms.iter().flat_map(|form| {
            let doors = form.ports.iter().filter_map(door);
            let pairs =
                doors.clone().flat_map(move |entry| doors.clone().map(move |exit| (entry, exit)));
            let pairs = pairs.filter(|(entry, exit)| entry != exit);
            pairs.map(|(entry, exit)| Self { form: form.clone(), entry, exit })
        });
        all.take(Self::MOST).collect()
    }
}
