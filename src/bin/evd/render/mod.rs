//! `evd render`: chooses an area, gathers what is in it, and hands it to one of the formats.

pub mod contact_sheet;
mod graph;
pub mod json;
pub mod legend;
pub mod palette;
pub mod png;
pub mod scene;
pub mod style;
pub mod text;
mod tiled;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use contact_sheet::ContactSheet;
use everdelve::{Point, Rect, World};
use graph::Graph;
use legend::Legend;
use palette::Palette;
use scene::{Overlay, Scene};

use crate::output;
use crate::picture::Picture;
use crate::source::{WorldSource, parse_ends, parse_rect};

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    source: WorldSource,
    /// The tiles to draw. By default: a bounded level whole, or what fits the terminal, or 5x3 chunks.
    #[arg(short, long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_rect, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// The chunks to draw, in place of --area.
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_rect, allow_hyphen_values = true, conflicts_with = "area")]
    chunks: Option<Rect>,
    /// What to mark on top of the tiles.
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    overlay: Vec<Overlay>,
    /// Draws the shortest path between two tiles.
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = parse_ends, allow_hyphen_values = true)]
    path: Option<[Point; 2]>,
    /// Lets the path move diagonally.
    #[arg(long, requires = "path")]
    diagonal: bool,
    /// Leaves out the objects: S entrance, X exit, * item, M monster, k key, & the game's own.
    #[arg(long)]
    no_objects: bool,
    /// Draws the graph of rooms and links beside the level, with its locks and keys.
    #[arg(long)]
    graph: bool,
    /// Adds a legend. A drawing in colour has one anyway if it shows roles, locks or the game's own kinds.
    #[arg(long)]
    legend: bool,
    /// Draws each tile and object in its kind's colour alone: no roles, no marks of locks and no legend.
    #[arg(long, conflicts_with = "legend")]
    plain: bool,
    /// Draws a contact sheet of this many seeds, from --seed up.
    #[arg(short = 'n', long, value_name = "COUNT", conflicts_with = "save", value_parser = clap::value_parser!(i32).range(1..=1024))]
    seeds: Option<i32>,
    /// The seeds in each row of a PNG contact sheet. By default it is about square.
    #[arg(long, requires = "seeds", value_parser = clap::value_parser!(i32).range(1..))]
    columns: Option<i32>,
    /// The file to write, in place of standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// By default, what the file's name ends in, or else text.
    #[arg(short, long)]
    format: Option<Format>,
    /// Pixels to a tile in a PNG.
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(i32).range(1..=64))]
    scale: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    Png,
    Json,
    #[value(alias = "tmj")]
    Tiled,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let format = self.format()?;
        let to_terminal = output::is_terminal(self.output.as_deref());
        ensure!(!(to_terminal && format == Format::Png), "a PNG needs a file: add --output FILE");
        let in_colour = format == Format::Text && output::takes_colour(self.output.as_deref());

        let world = self.source.world()?;
        let bytes = match format {
            Format::Text => self.text(&world, in_colour)?.into_bytes(),
            Format::Png => self.picture(&world)?.to_png()?,
            _ if self.seeds.is_some() => {
                bail!("--seeds draws a contact sheet, which is text or a PNG")
            }
            Format::Json => json::describe(&self.scene(&world, format, false)?)?.into_bytes(),
            Format::Tiled => self.tiled(&self.scene(&world, format, false)?)?.into_bytes(),
        };
        output::write(self.output.as_deref(), &bytes)
    }

    fn scene<'a>(&self, world: &'a World, format: Format, in_colour: bool) -> Result<Scene<'a>> {
        let area = self.area(world, format, in_colour)?;
        let mut scene = Scene::new(world, self.source.level, area, &self.overlay)?;
        if !self.no_objects {
            scene.objects = world.objects(self.source.level, area)?;
        }
        if let Some(ends) = self.path {
            scene.add_path(ends, self.diagonal)?;
        }
        Ok(scene)
    }

    /// Passes `draw` the scene of `first`, or of each seed of a contact sheet. They share one palette.
    /// Gives their legend, if they are to have one.
    fn each_scene(
        &self,
        first: &World,
        format: Format,
        in_colour: bool,
        mut draw: impl FnMut(&mut Scene) -> Result<()>,
    ) -> Result<Option<(Legend, Palette)>> {
        let (mut legend, mut palette) = (Legend::default(), Palette::new(first));
        let mut add = |world: &World| -> Result<()> {
            let mut scene =
                Scene { palette: palette.clone(), ..self.scene(world, format, in_colour)? };
            if !self.plain {
                scene.add_roles()?;
                scene.add_locks()?;
            }
            draw(&mut scene)?;
            legend.add(&scene);
            palette = scene.palette;
            Ok(())
        };
        match self.seeds {
            None => add(first)?,
            Some(count) => {
                let config = first.config();
                for seed in (0..count as u64).map(|index| first.seed().wrapping_add(index)) {
                    add(&World::new(&config, seed)?).with_context(|| format!("seed {seed}"))?;
                }
            }
        }
        let has_colours = in_colour || format == Format::Png;
        let is_wanted = self.legend || has_colours && !self.plain && !legend.is_plain();
        Ok(is_wanted.then_some((legend, palette)))
    }

    fn text(&self, world: &World, in_colour: bool) -> Result<String> {
        let mut text = String::new();
        let legend = self.each_scene(world, Format::Text, in_colour, |scene| {
            let notes = if self.graph { Graph::new(scene)?.lines() } else { Vec::new() };
            let drawing = text::draw_with_notes(scene, in_colour, &notes);
            text += &match self.seeds {
                Some(_) => format!("seed {}\n{drawing}\n", scene.world.seed()),
                None => drawing,
            };
            Ok(())
        })?;
        text.extend(legend.map(|(legend, palette)| legend.text(&palette, in_colour)));
        Ok(text)
    }

    fn picture(&self, world: &World) -> Result<Picture> {
        let mut sheet = self.seeds.map(|count| ContactSheet::new(count, self.columns, 0));
        let mut single = None;
        let legend = self.each_scene(world, Format::Png, false, |scene| {
            let mut panel = png::draw(scene, self.scale)?;
            if self.graph {
                panel = panel.beside(&Graph::new(scene)?.draw(scene, self.scale)?)?;
            }
            match &mut sheet {
                Some(sheet) => sheet.add(scene.world.seed().to_string(), panel)?,
                None => single = Some(panel),
            }
            Ok(())
        })?;
        let picture =
            sheet.map(ContactSheet::finish).transpose()?.or(single).expect("it was drawn");
        match legend {
            Some((legend, palette)) => legend.under(&picture, &palette),
            None => Ok(picture),
        }
    }

    /// Writes the tileset picture beside the output file, and returns the map.
    fn tiled(&self, scene: &Scene) -> Result<String> {
        let map =
            self.output.as_ref().context("a Tiled map needs a file: add --output FILE.tmj")?;
        let path = map.with_extension("tiles.png");
        let name = path.file_name().and_then(|name| name.to_str());
        let (map, picture) = tiled::export(scene, name.context("the file's name is not UTF-8")?)?;
        // The user may have painted over an earlier export's picture.
        if path.exists() {
            eprintln!("Kept {}: delete it to get a fresh one.", path.display());
        } else {
            output::write(Some(&path), &picture.to_png()?)?;
        }
        Ok(map)
    }

    fn format(&self) -> Result<Format> {
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .map(|ending| ending.to_string_lossy());
        match (self.format, extension) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Format::Text),
            (None, Some(ending)) => match Format::from_str(&ending, true) {
                Ok(format) => Ok(format),
                Err(_) => bail!("`.{ending}` is not a known format: add --format"),
            },
        }
    }

    fn area(&self, world: &World, format: Format, in_colour: bool) -> Result<Rect> {
        let in_tiles = |chunks: Rect| {
            let [x, y, width, height] = [chunks.x, chunks.y, chunks.width, chunks.height]
                .map(|count| count.saturating_mul(world.chunk_size()));
            Rect::new(x, y, width, height)
        };
        if let Some(area) = self.area.or(self.chunks.map(in_tiles)) {
            return Ok(area.checked()?);
        }
        if let Some(bounds) = world.level_bounds(self.source.level)? {
            return Ok(bounds);
        }
        if format != Format::Text {
            return Ok(in_tiles(Rect::new(0, 0, 5, 3)));
        }
        let terminal = terminal_size::terminal_size().filter(|_| self.output.is_none());
        let (columns, lines) =
            terminal.map_or((128, 66), |(width, height)| (width.0.into(), height.0.into()));
        // Two lines are left for the prompt, and a coloured line shows two rows.
        Ok(Rect::new(0, 0, columns, (lines - 2).max(1) * if in_colour { 2 } else { 1 }))
    }
}
