//! `evd path`: draws a path on a world or on a Moving AI map, or checks a scenario's lengths.

mod canvas;
mod grid;
mod motion;
mod moving_ai;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use everdelve::nav::{Agent, Corners, KindCost, Moves, Outcome, PathQuery};
use everdelve::{Point, Rect, Vec2, World};

use self::canvas::{Stroke, tile_at};
use self::grid::{GridOptions, parse_point};
use self::motion::{MotionOptions, Setting, parse_position};
use crate::output;
use crate::render::scene::Scene;
use crate::render::{style, text};
use crate::source::{WorldSource, parse_rect};

/// The tiles drawn round a path on an endless level.
const MARGIN: i32 = 8;

#[derive(clap::Args)]
pub struct FindPath {
    #[command(flatten)]
    source: WorldSource,
    /// A Moving AI .map file, in place of a world.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["config", "preset", "settings", "seed", "save", "level"])]
    map: Option<PathBuf>,
    /// Checks every length in a Moving AI .scen file. Without --map, its map is looked for beside it.
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "config", "preset", "settings", "seed", "save", "level", "from", "to", "moves", "corners", "size", "costs", "block", "budget", "partial", "area", "output",
    ])]
    scen: Option<PathBuf>,
    /// The start.
    #[arg(long, value_name = "X,Y", value_parser = parse_position, allow_hyphen_values = true, required_unless_present_any = ["scen", "mesh"], requires = "to")]
    from: Option<Vec2>,
    /// The goal.
    #[arg(long, value_name = "X,Y", value_parser = parse_position, allow_hyphen_values = true, required_unless_present_any = ["scen", "mesh"], requires = "from")]
    to: Option<Vec2>,
    /// The steps that the agent can take. By default: four on a world, and eight on a map.
    #[arg(short, long)]
    moves: Option<MovesOption>,
    /// Whether diagonal steps may brush walls.
    #[arg(long, default_value = "avoid")]
    corners: CornersOption,
    /// The side of the agent, in tiles.
    #[arg(long, default_value_t = 1)]
    size: u32,
    /// The cost of a tile kind, by name or number: door=5, or door=blocked. May be repeated.
    #[arg(long = "cost", value_name = "KIND=COST")]
    costs: Vec<String>,
    /// A tile that counts as a wall. May be repeated.
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    block: Vec<Point>,
    /// The most search steps to take.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
    /// Goes to the closest tile if the goal cannot be reached.
    #[arg(long)]
    partial: bool,
    /// Builds and uses prepared data.
    #[arg(long)]
    prepared: bool,
    /// The tiles to draw. By default: a bounded level whole, or else those round the path.
    #[arg(short, long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_rect, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// The file to write, in place of standard output: a picture if its name ends in .png, or else text.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Pixels to a tile in a PNG.
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(i32).range(1..=64))]
    scale: i32,
    #[command(flatten)]
    grid: GridOptions,
    #[command(flatten)]
    motion: MotionOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MovesOption {
    #[value(alias = "4")]
    Four,
    #[value(alias = "8")]
    Eight,
    EightEqual,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CornersOption {
    Avoid,
    Cut,
    Squeeze,
}

impl FindPath {
    pub fn run(self) -> Result<()> {
        match &self.scen {
            Some(scenario) => self.check_scenario(scenario),
            None => self.draw(),
        }
    }

    fn draw(&self) -> Result<()> {
        let ends = self.from.zip(self.to).map(<[Vec2; 2]>::from);
        let [start, goal] = ends.unwrap_or_default().map(tile_at);
        let level = self.source.level;
        let (world, bounds) = match &self.map {
            Some(map) => moving_ai::read_map(map).map(|(world, area)| (world, Some(area)))?,
            None => {
                let world = self.source.world()?;
                let bounds = world.level_bounds(level)?;
                (world, bounds)
            }
        };
        let costs =
            self.costs.iter().map(|cost| parse_cost(&world, cost)).collect::<Result<Vec<_>>>()?;
        let query = PathQuery {
            agent: self.agent(&costs),
            budget: self.budget,
            prepared: self.prepared,
            partial: self.partial,
            ..PathQuery::new(start, goal)
        };
        let frame = |around: Rect| self.area.or(bounds).unwrap_or(around.grown(MARGIN));
        let setting = Setting { world: &world, level, query: &query };
        if self.motion.is_wanted() {
            let (sketch, area) = self.motion.sketch(setting, ends, frame)?;
            self.write(Scene::new(&world, level, area, &[])?, &sketch.strokes)?;
            eprintln!("{}", sketch.summary.join("\n"));
            return Ok(());
        }
        ensure!(
            ends == Some([start, goal].map(Vec2::centre_of)),
            "--from and --to take whole numbers, unless --radius is given"
        );
        let (points, summary) = self.grid.tiles(setting)?;
        let tiles = points.iter().map(|&at| Rect::square(at, 1));
        let around = tiles.fold(Rect::square(start, 1), Rect::hull);
        let mut scene = Scene::new(&world, level, frame(around), &[])?;
        scene.marks.extend(points.iter().map(|&at| (at, style::PATH)));
        self.write(scene, &[])?;
        eprintln!("{summary}");
        Ok(())
    }

    fn agent<'a>(&'a self, costs: &'a [KindCost]) -> Agent<'a> {
        let moves = match (self.moves, &self.map) {
            (Some(MovesOption::Four), _) | (None, None) => Moves::Four,
            (Some(MovesOption::Eight), _) | (None, Some(_)) => Moves::Eight,
            (Some(MovesOption::EightEqual), _) => Moves::EightEqual,
        };
        let corners = match self.corners {
            CornersOption::Avoid => Corners::Avoid,
            CornersOption::Cut => Corners::Cut,
            CornersOption::Squeeze => Corners::Squeeze,
        };
        Agent { moves, corners, size: self.size, costs, blocked: &self.block }
    }

    fn write(&self, mut scene: Scene, strokes: &[Stroke]) -> Result<()> {
        let bytes = match &self.output {
            Some(file)
                if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) =>
            {
                canvas::draw(&scene, strokes, self.scale)?.to_png()?
            }
            file => {
                canvas::mark(&mut scene, strokes);
                text::draw(&scene, output::takes_colour(file.as_deref())).into_bytes()
            }
        };
        output::write(self.output.as_deref(), &bytes)
    }

    /// Runs a scenario as published: eight moves, and no corners cut.
    fn check_scenario(&self, scenario: &Path) -> Result<()> {
        let rows = moving_ai::read_scenario(scenario)?;
        let first = rows.first().with_context(|| format!("{} has no rows", scenario.display()))?;
        if let Some(other) = rows.iter().find(|row| row.map != first.map) {
            bail!(
                "{}: line {} is for another map than the first row",
                scenario.display(),
                other.line
            );
        }
        let (world, _) =
            moving_ai::read_map(&self.map.clone().unwrap_or(scenario.with_file_name(&first.map)))?;
        let (mut points, mut wrong, began) = (Vec::new(), 0, Instant::now());
        for row in &rows {
            let mut query =
                PathQuery { prepared: self.prepared, ..PathQuery::new(row.start, row.goal) };
            query.agent.moves = Moves::Eight;
            let path = world
                .find_path(0, &query, &mut points)
                .with_context(|| format!("line {}", row.line))?;
            // Some files round their lengths to two decimals, and others to six digits.
            let agrees = (path.cost - row.length).abs() <= 0.0051 + 1e-5 * row.length;
            if path.outcome != Outcome::Found || !agrees {
                wrong += 1;
                eprintln!(
                    "line {}: expected {}, but got {:?} at {:.4}",
                    row.line, row.length, path.outcome, path.cost
                );
            }
        }
        let (count, micros) = (rows.len(), began.elapsed().as_secs_f64() * 1e6);
        ensure!(wrong == 0, "{wrong} of {count} paths do not have their stated length");
        let summary = format!(
            "all {count} paths have their stated length; {:.1} us a path\n",
            micros / count as f64
        );
        output::write(None, summary.as_bytes())
    }
}

fn parse_cost(world: &World, text: &str) -> Result<KindCost> {
    let (kind, cost) =
        text.split_once('=').with_context(|| format!("--cost takes KIND=COST, not `{text}`"))?;
    let (kind, cost) = (kind.trim(), cost.trim());
    let named = world.tile_kinds().into_iter().find(|known| known.name == kind);
    let number = named.map(|known| known.kind.0.into()).or(kind.parse().ok());
    let price = if cost == "blocked" { Some(KindCost::BLOCKED) } else { cost.parse().ok() };
    Ok(KindCost {
        kind: number.with_context(|| format!("there is no tile kind named `{kind}`"))?,
        cost: price.with_context(|| {
            format!("the cost `{cost}` is neither a whole number nor `blocked`")
        })?,
    })
}
