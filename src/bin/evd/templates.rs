//! `evd templates`: a config's templates as a contact sheet, with their sockets.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use everdelve::config::{Socket, Template};
use everdelve::{Point, Rect, World};

use crate::output;
use crate::picture::Picture;
use crate::render::contact_sheet::ContactSheet;
use crate::render::json::side_name;
use crate::render::legend::Legend;
use crate::render::palette::{Palette, Subject};
use crate::render::style::{self, Style};
use crate::source::ConfigSource;

#[derive(clap::Args)]
pub struct Templates {
    #[command(flatten)]
    source: ConfigSource,
    /// The templates to draw. By default, all.
    names: Vec<String>,
    /// A file to write: a picture if it ends in .png, and else text.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The side of a tile in a picture, in pixels.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(i32).range(1..=64))]
    scale: i32,
}

/// The letters of a name that always have space above a panel.
const LABEL_LETTERS: i32 = 14;

impl Templates {
    pub fn run(self) -> Result<()> {
        let config = self.source.config()?;
        let mut templates: Vec<&Template> = config.templates()?.iter().collect();
        ensure!(!templates.is_empty(), "the config has no `templates`");
        if !self.names.is_empty() {
            templates =
                self.names.iter().map(|name| config.template(name)).collect::<Result<_, _>>()?;
        }
        let palette = Palette::new(&World::new(&config, 1)?);
        let ending = self.output.as_ref().and_then(|path| path.extension());
        let bytes = if ending.is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            self.picture(&templates, &palette)?
        } else {
            text(&templates, &palette)?.into_bytes()
        };
        output::write(self.output.as_deref(), &bytes)
    }

    fn picture(&self, templates: &[&Template], palette: &Palette) -> Result<Vec<u8>> {
        let mut sheet = ContactSheet::new(templates.len() as i32, None, LABEL_LETTERS);
        let (mut legend, scale) = (Legend::default(), self.scale);
        for template in templates {
            let mut panel = Picture::new(template.bounds.width, template.bounds.height, scale)?;
            for (at, style) in template.bounds.points().zip(styles(template, palette)) {
                panel.fill(
                    Rect::square(Point::new(at.x * scale, at.y * scale), scale),
                    style.colour,
                );
            }
            legend.add_tiles(&template.tiles());
            legend.extend(template.objects().map(|(_, kind)| Subject::Object(kind)));
            sheet.add(template.name.clone(), panel)?;
        }
        legend.under(&sheet.finish()?, palette)?.to_png()
    }
}

fn text(templates: &[&Template], palette: &Palette) -> Result<String> {
    let mut text = String::new();
    for template in templates {
        let Rect { width, height, .. } = template.bounds;
        writeln!(text, "{}, {width}x{height}", template.name.escape_debug())?;
        for row in styles(template, palette).chunks(width as usize) {
            writeln!(
                text,
                "{}",
                row.iter().map(|style| style.glyph).collect::<String>().trim_end()
            )?;
        }
        for (number, Socket { bounds, side, label, .. }) in template.sockets.iter().enumerate() {
            let label =
                if label.is_empty() { String::new() } else { format!(", labelled {label:?}") };
            let (side, width, row, column) =
                (side_name(*side), bounds.area(), bounds.y + 1, bounds.x + 1);
            writeln!(
                text,
                "socket {number}: {side}, {width} wide, at row {row}, column {column}{label}"
            )?;
        }
        if template.sockets.is_empty() {
            writeln!(text, "no sockets: doors may stand in its straight walls")?;
        }
        text.push('\n');
    }
    Ok(text)
}

/// How each tile is drawn, row by row.
fn styles(template: &Template, palette: &Palette) -> Vec<Style> {
    let mut styles: Vec<Style> =
        template.tiles().into_iter().map(|kind| palette.tiles[usize::from(kind)]).collect();
    let sockets = template.sockets.iter().flat_map(|socket| {
        let style = if socket.label.is_empty() { style::SOCKET } else { style::LABELLED_SOCKET };
        socket.bounds.points().map(move |at| (at, style))
    });
    for (at, style) in
        sockets.chain(template.objects().map(|(at, kind)| (at, palette.object(kind))))
    {
        styles[template.bounds.index_of(at)] = style;
    }
    styles
}
