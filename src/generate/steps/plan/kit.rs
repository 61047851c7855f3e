//! What a level's plan is built from: templates, corridors and generated shapes.

use std::sync::{Arc, OnceLock};

use super::form::{Form, Passage};
use super::outlet::STRAIGHT;
use crate::Result;
use crate::config::{Library, Params, PlanRoom, RoleId, Template, TemplateSet};
use crate::generate::steps::Style;
use crate::generate::steps::design::Shapes;
use crate::grid::Rect;
use crate::heap;
use crate::random::Stream;

/// The forms of a world's templates, each made when it is first needed.
#[derive(Clone, Debug)]
pub(crate) struct Forms(Arc<Vec<OnceLock<Vec<Form>>>>);

impl Forms {
    pub fn new(library: &Library) -> Self {
        Self(Arc::new(heap::filled(OnceLock::new(), library.templates.len())))
    }
}

#[derive(Debug)]
pub(super) struct Kit {
    pub library: Arc<Library>,
    forms: Forms,
    /// For each corridor template.
    passages: Vec<OnceLock<Vec<Passage>>>,
    shapes: Shapes,
    pub style: Style,
    /// The farthest that a new room and its corridors can reach from the room that it is joined to.
    pub reach: i32,
    /// The most that the cores may cover together.
    pub space: Rect,
}

impl Kit {
    pub fn new(params: &Params, library: &Arc<Library>, forms: &Forms, size: Rect) -> Result<Self> {
        let corridors =
            library.corridors.indices.iter().map(|&index| library.templates[index as usize].bounds);
        let longest_corridor =
            corridors.map(|own| own.width.max(own.height)).fold(STRAIGHT[1] + 2, i32::max);
        Ok(Self {
            reach: library.longest_side.max(params.room_max_size + 2) + longest_corridor,
            library: library.clone(),
            forms: forms.clone(),
            passages: heap::filled(OnceLock::new(), library.corridors.indices.len()),
            shapes: Shapes::new(&params.room_shapes, params.corridor_width)?,
            style: Style::new(params)?,
            space: size.grown(-1),
        })
    }

    #[inline]
    pub fn template(&self, index: u32) -> &Template {
        &self.library.templates[index as usize]
    }

    #[inline]
    pub fn forms(&self, index: u32) -> &[Form] {
        self.forms.0[index as usize].get_or_init(|| Form::all_of(index, self.template(index)))
    }

    /// The ways through a corridor template.
    pub fn passages(&self, index: u32) -> &[Passage] {
        let place = self.library.corridors.indices.partition_point(|&own| own < index);
        self.passages[place]
            .get_or_init(|| Passage::all_of(self.forms(index), self.style.corridor_width))
    }

    #[inline]
    pub fn is_for(&self, index: u32, level: i32) -> bool {
        let template = self.template(index);
        template.weight > 0 && template.max > 0 && template.levels.contains(&level)
    }

    /// The templates that `room` must be one of on `level`, or `None` if it is a generated shape.
    pub fn templates_of<'a>(&'a self, room: &'a PlanRoom, level: i32) -> Option<&'a TemplateSet> {
        let served = &self.library.role(room.role).templates;
        let is_served = || served.indices.iter().any(|&index| self.is_for(index, level));
        room.templates.as_ref().or_else(|| is_served().then_some(served))
    }

    /// Whether `room` may be a generated shape once its templates have all reached their `max`.
    pub fn may_be_plain(room: &PlanRoom) -> bool {
        room.templates.is_none() && room.role == RoleId::ROOM
    }

    /// Whether a template may have the doors for `links` links.
    #[inline]
    pub fn has_sockets_for(&self, index: u32, links: usize) -> bool {
        links <= self.template(index).most_doors
    }

    /// A generated room. One with many links, or with a role, is one of the larger ones.
    pub fn shape(&self, room: &PlanRoom, links: usize, random: &mut Stream) -> Form {
        let Style { min_size, max_size, corridor_width, .. } = self.style;
        let thirds = (links as i32 - 2).max(0) + i32::from(room.role != RoleId::ROOM);
        let least = min_size + (max_size - min_size) * thirds.min(6) / 6;
        // Sizes lean to the small, and to the square.
        let width =
            random.between(least, max_size).min(random.between(least.midpoint(max_size), max_size));
        let height =
            random.between(least.max(width * 2 / 3), max_size.min(width * 3 / 2).max(least));
        let floor = Rect::new(0, 0, width, height).transposed_if(random.coin());
        let floor = floor.intersection(self.space.relative_to(self.space.origin()));
        Form::generated(&self.shapes, floor, corridor_width, random)
    }

    /// The largest generated room, which has the most wall for doors.
    pub fn largest_shape(&self, random: &mut Stream) -> Form {
        let (Style { max_size, corridor_width, .. }, plain) = (self.style, Shapes::rectangles());
        Form::generated(&plain, Rect::new(0, 0, max_size, max_size), corridor_width, random)
    }
}
