//! A scene as text: a letter to a tile, or coloured half blocks for a terminal.

use std::fmt::Write;

use everdelve::Rect;

use super::scene::Scene;
use super::style::{self, Style};

pub fn draw(scene: &Scene, in_colour: bool) -> String {
    if in_colour { coloured(scene) } else { plain(scene) }
}

fn plain(scene: &Scene) -> String {
    let styles = flatten(scene);
    let lines = styles.chunks(scene.area.width.max(1) as usize);
    lines.flat_map(|line| line.iter().map(|style| style.glyph).chain(['\n'])).collect()
}

/// A character is about twice as tall as it is wide, so each shows two rows and tiles look square.
fn coloured(scene: &Scene) -> String {
    let (styles, width) = (flatten(scene), scene.area.width.max(1) as usize);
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
        scene.objects.iter().map(|object| (object.position, style::of_object(object.kind)));
    let marks = scene.marks.iter().copied().chain(objects);
    for (at, style) in scene.outlines.iter().flat_map(edge).chain(marks) {
        if scene.area.contains(at) {
            styles[scene.area.index_of(at)] = style;
        }
    }
    styles
}
