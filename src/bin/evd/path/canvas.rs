//! Lines and discs at exact positions, drawn over a scene.

use anyhow::Result;
use everdelve::{Point, Rect, Vec2};

use crate::picture::{Colour, Picture};
use crate::render::png;
use crate::render::scene::Scene;
use crate::render::style::Style;

/// All that lies within `radius` of a line segment. With no radius it is one pixel wide.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub ends: [Vec2; 2],
    pub radius: f64,
    pub colour: Colour,
    /// The letter for the tiles under the segment, if text shows it.
    pub glyph: Option<char>,
}

impl Stroke {
    pub fn line(from: Vec2, to: Vec2, style: Style) -> Self {
        Self { ends: [from, to], radius: 0.0, colour: style.colour, glyph: Some(style.glyph) }
    }

    pub fn disc(centre: Vec2, radius: f64, style: Style) -> Self {
        Self { radius, ..Self::line(centre, centre, style) }
    }

    /// A stroke that only pictures show.
    pub fn faint(from: Vec2, to: Vec2, radius: f64, colour: Colour) -> Self {
        Self { ends: [from, to], radius, colour, glyph: None }
    }

    /// Points along the segment, `density` to a tile or closer.
    fn samples(&self, density: f64) -> impl Iterator<Item = Vec2> {
        let [from, to] = self.ends;
        let count = ((to.x - from.x).hypot(to.y - from.y) * density).ceil().max(1.0);
        (0..=count as u32).map(move |index| {
            let share = f64::from(index) / count;
            Vec2::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
        })
    }
}

/// The tile that holds a position.
pub fn tile_at(position: Vec2) -> Point {
    Point::new(position.x.floor() as i32, position.y.floor() as i32)
}

/// Marks the tiles under the strokes, for text.
pub fn mark(scene: &mut Scene, strokes: &[Stroke]) {
    for stroke in strokes {
        let style = stroke.glyph.map(|glyph| Style { glyph, colour: stroke.colour });
        scene.marks.extend(stroke.samples(2.0).filter_map(|at| Some((tile_at(at), style?))));
    }
}

pub fn draw(scene: &Scene, strokes: &[Stroke], scale: i32) -> Result<Picture> {
    let mut picture = png::draw(scene, scale)?;
    let (origin, scale) = (scene.area.origin(), f64::from(scale));
    for stroke in strokes {
        let radius = stroke.radius * scale;
        for at in stroke.samples(scale) {
            let (x, y) =
                ((at.x - f64::from(origin.x)) * scale, (at.y - f64::from(origin.y)) * scale);
            picture.fill(Rect::square(tile_at(Vec2::new(x, y)), 1), stroke.colour);
            for row in (y - radius).round() as i32..(y + radius).round() as i32 {
                let half = (radius.powi(2) - (f64::from(row) + 0.5 - y).powi(2)).max(0.0).sqrt();
                let [left, right] = [x - half, x + half].map(|edge| edge.round() as i32);
                picture.fill(Rect::new(left, row, right - left, 1), stroke.colour);
            }
        }
    }
    Ok(picture)
}
