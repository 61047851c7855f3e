//! The legend: what each colour and letter of a drawing stands for.

use std::collections::BTreeSet;

use anyhow::Result;
use everdelve::{ObjectKind, Point, Rect, Tile};

use super::palette::{Palette, Subject};
use super::scene::Scene;
use super::style::Style;
use super::text::coloured_block;
use crate::picture::{INK, LETTER, Picture, text_width};

/// The pixels from one row to the next.
const LINE: i32 = 14;
const MARGIN: i32 = 6;

/// What some scenes show.
#[derive(Default)]
pub struct Legend(BTreeSet<Subject>);

impl Legend {
    pub fn add(&mut self, scene: &Scene) {
        self.add_tiles(&scene.tiles);
        self.extend(scene.objects.iter().map(|object| Subject::Object(object.kind)));
        self.extend(scene.subjects.iter().cloned());
    }

    pub fn add_tiles(&mut self, tiles: &[u8]) {
        let mut is_shown = [false; 256];
        tiles.iter().for_each(|&kind| is_shown[usize::from(kind)] = true);
        self.0.extend((1..=u8::MAX).filter(|&kind| is_shown[usize::from(kind)]).map(Subject::Tile));
    }

    pub fn extend(&mut self, subjects: impl Iterator<Item = Subject>) {
        self.0.extend(subjects);
    }

    /// Whether it has only what every world may have: the plain tiles, stairs, items and monsters.
    pub fn is_plain(&self) -> bool {
        self.0.iter().all(|subject| match *subject {
            Subject::Tile(kind) => Tile(kind) <= Tile::ROOM_WALL,
            Subject::Object(kind) => kind <= ObjectKind::MONSTER,
            _ => false,
        })
    }

    fn entries<'a>(&'a self, palette: &'a Palette) -> impl Iterator<Item = &'a (String, Style)> {
        self.0.iter().map(|subject| palette.entry(subject))
    }

    /// `drawing`, with the legend in columns under it.
    pub fn under(&self, drawing: &Picture, palette: &Palette) -> Result<Picture> {
        let longest = self.entries(palette).map(|(name, _)| text_width(name)).max().unwrap_or(0);
        let column = LINE + longest + LINE;
        let width = drawing.bounds().width.max(MARGIN + column);
        let rows = self.0.len().div_ceil(((width - MARGIN) / column) as usize).max(1) as i32;
        let top = drawing.bounds().height + MARGIN;
        let mut picture = Picture::new(width, top + rows * LINE, 1)?;
        picture.paste(drawing, Point::default());
        for (place, (name, style)) in (0..).zip(self.entries(palette)) {
            let corner = Point::new(MARGIN + place / rows * column, top + place % rows * LINE);
            picture.fill(Rect::square(corner, LETTER).grown(1), style.colour);
            picture.write(name, corner + Point::new(LINE, 0), INK);
        }
        Ok(picture)
    }

    /// A line for each entry. Without colour, roles and locks do not show, so they have none.
    pub fn text(&self, palette: &Palette, in_colour: bool) -> String {
        let has_letter = |own: &&Subject| !matches!(own, Subject::Role(_) | Subject::Lock(_));
        let line = |subject| {
            let (name, style) = palette.entry(subject);
            let mark = if in_colour { coloured_block(style.colour) } else { style.glyph.into() };
            format!("{mark} {}\n", name.escape_debug())
        };
        self.0.iter().filter(|own| in_colour || has_letter(own)).map(line).collect()
    }
}
