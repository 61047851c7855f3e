//! `evd wfc`: solves a tileset or a sample, and writes the result as text or PNG.

mod art;
mod constraints;
mod draw;
mod model;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use everdelve::Rect;
use everdelve::wfc::{self, Endless, Outcome, Query, Rules};
use model::{Model, ModelSource};

use crate::output;
use crate::source::{numbers, parse_rect};

#[derive(clap::Args)]
pub struct Wfc {
    /// The seed.
    #[arg(short, long, default_value_t = 1)]
    seed: u64,
    /// The size of the grid, in cells.
    #[arg(long, value_name = "WIDTHxHEIGHT[xDEPTH]", value_parser = parse_size, default_value = "24x12")]
    size: [u32; 3],
    /// A window of the endless plane, in place of --size.
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_rect, allow_hyphen_values = true, conflicts_with_all = ["size", "wrap"])]
    window: Option<Rect>,
    /// The axes along which the result tiles.
    #[arg(long, value_delimiter = ',', value_name = "AXES")]
    wrap: Vec<Axis>,
    /// The order in which cells are decided.
    #[arg(long, default_value = "entropy")]
    order: Order,
    /// The most visits to cells. 0 allows a number that grows with the grid.
    #[arg(long, default_value_t = 0)]
    budget: u64,
    /// Lists what each id stands for, and solves nothing.
    #[arg(long)]
    list: bool,
    /// The file to write, in place of standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// By default, PNG if the file's name ends so, or else text.
    #[arg(short, long)]
    format: Option<Format>,
    /// Pixels to a character or pixel of a tile's picture, in a PNG.
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(i32).range(1..=64))]
    scale: i32,
    #[command(flatten)]
    source: ModelSource,
    #[command(flatten)]
    constraints: constraints::Options,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Entropy,
    Scanline,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The characters of the sample or of the tiles' pictures; ids where there are none.
    Text,
    /// The id of each cell, with an empty line between layers.
    Ids,
    /// A picture, which is isometric in three dimensions.
    Png,
}

fn parse_size(text: &str) -> Result<[u32; 3]> {
    match numbers(text, &['x', ',']).as_deref() {
        Some(&[width, height]) => Ok([width, height, 1]),
        Some(&[width, height, depth]) => Ok([width, height, depth]),
        _ => bail!("expected a size such as 64x64 or 16x16x8"),
    }
}

impl Wfc {
    pub fn run(self) -> Result<()> {
        let path = self.output.as_deref();
        let is_png = path
            .and_then(|path| path.extension())
            .is_some_and(|end| end.eq_ignore_ascii_case("png"));
        let format = self.format.unwrap_or(if is_png { Format::Png } else { Format::Text });
        let to_terminal = output::is_terminal(path);
        ensure!(!(to_terminal && format == Format::Png), "a PNG needs a file: add --output FILE");

        let model = self.source.load()?;
        if self.list {
            return output::write(path, list(&model.rules)?.as_bytes());
        }
        let grid = self.solve(&model)?;
        let bytes = match format {
            Format::Text if model.art.is_text => draw::text(&grid, &model.art).into_bytes(),
            Format::Text | Format::Ids => draw::ids(&grid).into_bytes(),
            Format::Png if model.rules.is_3d() => {
                draw::isometric(&grid, &model.art, self.scale)?.to_png()?
            }
            Format::Png => draw::flat(&grid, &model.art, self.scale)?.to_png()?,
        };
        output::write(path, &bytes)
    }

    fn solve(&self, model: &Model) -> Result<draw::Grid> {
        let constraints = self.constraints.build(model)?;
        let query = Query {
            seed: self.seed,
            size: self.window.map_or(self.size, |area| [area.width as u32, area.height as u32, 1]),
            wrap: [Axis::X, Axis::Y, Axis::Z].map(|axis| self.wrap.contains(&axis)),
            order: match self.order {
                Order::Entropy => wfc::Order::Entropy,
                Order::Scanline => wfc::Order::Scanline,
            },
            budget: (self.budget != 0).then_some(self.budget),
            constraints: Some(&constraints),
        };
        let ids = match self.window {
            Some(area) => solved(Endless::new(model.rules.clone(), &query)?)?.tiles(area)?,
            None => solved(model.rules.solve(&query)?)?,
        };
        ensure!(!ids.is_empty(), "the window is empty");
        Ok(draw::Grid { size: query.size.map(|side| side as usize), ids })
    }
}

fn solved<T>(outcome: Outcome<T>) -> Result<T> {
    if let Outcome::Impossible(reason) = &outcome {
        bail!("proved impossible: {reason}");
    }
    outcome.solved().context("budget spent: try another --seed or a greater --budget")
}

fn list(rules: &Rules) -> Result<String> {
    if let Some(size) = rules.pattern_size() {
        return Ok(format!("{} patterns of {size}x{size}\n", rules.variant_count()));
    }
    let mut text = "id\ttile\trotation\tmirrored\tweight\n".to_owned();
    for (id, variant) in rules.variants().iter().enumerate() {
        let wfc::Variant { tile, rotation, mirrored, weight, .. } = *variant;
        writeln!(text, "{id}\t{}\t{rotation}\t{mirrored}\t{weight}", rules.tile_name(tile)?)?;
    }
    Ok(text)
}
