//! A scene as text: a letter to a tile, or coloured half blocks for a terminal.

use std::fmt::Write;

use everdelve::{Point, Rect};

use super::scene::Scene;
use super::style::Style;
use crate::picture::Colour;

pub fn draw(scene: &Scene, in_colour: bool) -> String {
    if in_colour { coloured(scene) } else { plain(scene) }
}

/// The same, with `notes` on its right.
pub fn draw_with_notes(scene: &Scene, in_colour: bool, notes: &[String]) -> String {
    let (drawing, blank) = (draw(scene, in_colour), " ".repeat(scene.area.width as usize));
    let lines = Vec::from_iter(drawing.lines());
    let line = |row: usize| {
        let note = notes.get(row).map(|note| format!("  {note}")).unwrap_or_default();
        format!("{}{note}\n", lines.get(row).unwrap_or(&&*blank))
    };
    if notes.is_empty() { drawing } else { (0..lines.len().max(notes.len())).map(line).collect() }
}

pub fn coloured_block([r, g, b]: Colour) -> String {
    format!("\x1b[48;2;{r};{g};{b}m  \x1b[0m")
}

fn plain(scene: &Scene) -> String {
    let mut styles = flatten(scene);
    for (middle, text) in &scene.labels {
        let first = -(text.chars().count() as i32 / 2);
        for (x, glyph) in (first..).zip(text.chars()) {
            // It stands above the middle, where stairs and keys often are.
            let at = *middle + Point::new(x, -1);
            if scene.area.contains(at) {
                styles[scene.area.index_of(at)].glyph = glyph;
            }
        }
    }
    let lines = styles.chunks(scene.area.width.max(1) as usize);
    lines.flat_map(|line| line.iter().map(|style| style.glyph).chain(['\n'])).collect()
}

/// A character is about twice as tall as it is wide, so each shows two rows and tiles look square.
fn coloured(scene: &Scene) -> String {
    let (mut styles, width) = (flatten(scene), scene.area.width.max(1) as usize);
    // A half block has no space for a rim, so it takes the rim's colour.
    for &(bounds, style) in &scene.rims {
        bounds
            .intersection(scene.area)
            .points()
            .for_each(|at| styles[scene.area.index_of(at)] = style);
    }
    let mut text = String::new();
    for rows in styles.chunks(2 * width) {
        for (x, upper) in rows[..width].iter().enumerate() {
            let [r, g, b] = upper.colour;
            _ = write!(text, "\x1b[38;2;{r};{g};{b}m");
            if let Some([r, g, b]) = rows.get(width + x).map(|lower| lower.colour) {
                _ = write!(text, "\x1b[48;2;{r};{g};{b}m");
            }
            text.push('▀');
        }
        text.push_str("\x1b[0m\n");
    }
    text
}

/// The topmost style of each tile.
fn flatten(scene: &Scene) -> Vec<Style> {
    let mut styles: Vec<Style> = scene.tile_styles().collect();
    let edge = |&(bounds, style): &(Rect, Style)| {
        bounds
            .intersection(scene.area)
            .points()
            .filter(move |&at| !bounds.grown(-1).contains(at))
            .map(move |at| (at, style))
    };
    let objects =
        scene.objects.iter().map(|object| (object.position, scene.palette.object(object.kind)));
    let marks = scene.marks.iter().copied().chain(objects);
    let outlines = scene.outlines.iter().flat_map(edge);
    for (at, style) in scene.tints.iter().copied().chain(outlines).chain(marks) {
        if scene.area.contains(at) {
            styles[scene.area.index_of(at)] = style;
        }
    }
    styles
}
