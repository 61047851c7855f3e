//! `evd stats`: the report of one area under many seeds, as distributions and the worst seeds.

mod usage;

use std::fmt::Write;
use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use anyhow::{Result, ensure};
use everdelve::config::Template;
use everdelve::{Config, Fallbacks, Rect, Report, World};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use usage::Usage;

use crate::output;
use crate::source::{ConfigSource, parse_rect};

/// The chunks across and down that are measured on an endless level.
const ENDLESS_CHUNKS: i32 = 4;
/// The worst seeds shown for each measure, and the failures shown in all.
const SHOWN: usize = 3;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const BINS: usize = 16;
const NAME_WIDTH: usize = 21;

#[derive(clap::Args)]
pub struct Stats {
    #[command(flatten)]
    source: ConfigSource,
    /// The first seed.
    #[arg(short, long, default_value_t = 1)]
    seed: u64,
    /// How many seeds to sweep.
    #[arg(short = 'n', long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    seeds: u32,
    /// The level, counting from 0.
    #[arg(short, long, default_value_t = 0, allow_negative_numbers = true)]
    level: i32,
    /// The tiles to measure. By default: a bounded level whole, or 4x4 chunks.
    #[arg(short, long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_rect, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Prints JSON in place of a table.
    #[arg(long)]
    json: bool,
}

/// One number of a report.
struct Measure {
    name: &'static str,
    decimals: usize,
    high_is_worse: bool,
    of: fn(&Report) -> Option<f64>,
}

const fn measure(
    name: &'static str,
    decimals: usize,
    high_is_worse: bool,
    of: fn(&Report) -> Option<f64>,
) -> Measure {
    Measure { name, decimals, high_is_worse, of }
}

const MEASURES: [Measure; 11] = [
    measure("floor_share", 3, false, |report| Some(report.floor_share())),
    measure("reachable_share", 3, false, |report| Some(report.reachable_share())),
    measure("regions", 0, true, |report| Some(report.regions.into())),
    measure("longest_path", 0, false, |report| Some(report.longest_path.into())),
    measure("exit_distance", 0, false, |report| report.exit_distance.map(f64::from)),
    measure("rooms", 0, false, |report| Some(report.validation.rooms.into())),
    measure("dead_ends", 0, true, |report| Some(report.dead_ends.into())),
    measure("objects", 0, false, |report| Some(report.validation.objects.into())),
    measure("place_fallbacks", 0, true, |report| Some(report.fallbacks.place.into())),
    measure("spacing_fallbacks", 0, true, |report| Some(report.fallbacks.spacing.into())),
    measure("safe_radius_fallbacks", 0, true, |report| Some(report.fallbacks.safe_radius.into())),
];

/// One measure over all seeds.
struct Distribution {
    mean: f64,
    /// The least, the 5th percentile, the median, the 95th percentile and the greatest.
    spread: [f64; 5],
    histogram: [usize; BINS],
    worst_seeds: Vec<String>,
}

/// What a sweep found, in order of seed.
#[derive(Default)]
struct Sweep {
    reports: Vec<(u64, Report)>,
    usage: Usage,
    failure_count: usize,
    /// The first few that each thread met.
    failures: Vec<(u64, String)>,
}

impl Sweep {
    /// The seeds whose spawns fell back, and those with a spread layout and with the stock one.
    fn seeds_with_fallbacks(&self) -> [usize; 3] {
        let counts: [fn(Fallbacks) -> u32; 3] = [
            |own| own.place + own.spacing + own.safe_radius,
            |own| own.spread_layout,
            |own| own.stock_layout,
        ];
        counts.map(|count| self.reports.iter().filter(|(_, own)| count(own.fallbacks) > 0).count())
    }
}

impl Stats {
    pub fn run(self) -> Result<()> {
        let config = self.source.config()?;
        // What is wrong for every seed is said once, before the sweep.
        let levels = World::new(&config, self.seed)?.level_count();
        ensure!(
            (0..levels).contains(&self.level),
            "--level is {}, but `levels` is {levels}, and they count from 0",
            self.level
        );
        let (sweep, templates) = (self.sweep(&config)?, config.templates()?);
        let text = if self.json {
            self.as_json(&sweep, templates)
        } else {
            self.as_table(&sweep, templates)?
        };
        output::write(None, text.as_bytes())?;
        ensure!(sweep.failure_count == 0, "{} of {} seeds failed", sweep.failure_count, self.seeds);
        Ok(())
    }

    fn sweep(&self, config: &Config) -> Result<Sweep> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} seeds, {eta} left")?;
        let (bar, next) =
            (ProgressBar::new(self.seeds.into()).with_style(style), AtomicU32::new(0));
        let work = || {
            let mut own = Sweep::default();
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < self.seeds) {
                let seed = self.seed.wrapping_add(index.into());
                let report = self.report(config, seed, &mut own.usage);
                let failure =
                    report.as_ref().map_or_else(|cause| Some(cause.to_string()), unreached);
                own.failure_count += usize::from(failure.is_some());
                own.failures.extend(failure.map(|message| (seed, message)));
                own.failures.truncate(SHOWN);
                own.reports.extend(report.map(|report| (seed, report)));
                bar.inc(1);
            }
            own
        };
        let mut all = Sweep::default();
        thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, NonZero::get);
            for worker in (0..cores).map(|_| scope.spawn(work)).collect::<Vec<_>>() {
                let own = worker.join().expect("a worker does not panic");
                all.reports.extend(own.reports);
                all.failures.extend(own.failures);
                all.usage.merge(own.usage);
                all.failure_count += own.failure_count;
            }
        });
        bar.finish_and_clear();
        all.reports.sort_unstable_by_key(|&(seed, _)| seed);
        all.failures.sort_unstable_by_key(|(seed, _)| seed.wrapping_sub(self.seed));
        all.failures.truncate(SHOWN);
        Ok(all)
    }

    fn report(&self, config: &Config, seed: u64, usage: &mut Usage) -> everdelve::Result<Report> {
        let world = World::new(config, seed)?;
        let side = ENDLESS_CHUNKS * world.chunk_size();
        let area = self.area.or(world.level_bounds(self.level)?);
        let area = area.unwrap_or(Rect::new(0, 0, side, side));
        let first =
            world.rooms(self.level, area)?.first().map(|room| world.room_info(self.level, room.id));
        usage.add(
            &world.placements(self.level, area)?,
            first.transpose()?.and_then(|info| info.plan),
        );
        world.report(self.level, area)
    }

    fn as_table(&self, sweep: &Sweep, templates: &[Template]) -> Result<String> {
        let mut text = format!("{} seeds from {}, level {}\n\n", self.seeds, self.seed, self.level);
        let headings =
            ["min", "5%", "median", "95%", "max", "mean"].map(|name| format!("{name:>9}"));
        writeln!(
            text,
            "{:<NAME_WIDTH$}{}  {:<BINS$}  worst seeds",
            "",
            headings.concat(),
            "min to max"
        )?;
        for (Measure { name, decimals, .. }, found) in distributions(sweep) {
            let spread = found.spread.map(|value| format!("{value:>9.decimals$}")).concat();
            let tallest = found.histogram.into_iter().max().unwrap_or(1);
            let bar = |count: usize| if count == 0 { ' ' } else { BARS[count * 7 / tallest] };
            let bars = String::from_iter(found.histogram.map(bar));
            let (mean, seeds) = (found.mean, found.worst_seeds.join(" "));
            let line = format!(
                "{name:<NAME_WIDTH$}{spread}{mean:>9.*}  {bars}  {seeds}",
                (*decimals).max(1)
            );
            writeln!(text, "{}", line.trim_end())?;
        }
        sweep.usage.write_table(templates, self.level, &mut text)?;
        let news = ["Spawns fell back", "The layout was spread out", "The stock layout was used"];
        for (what, count) in news.iter().zip(sweep.seeds_with_fallbacks()).filter(|own| own.1 > 0) {
            writeln!(text, "\n{what} in {count} of {} seeds.", self.seeds)?;
        }
        if sweep.failure_count == 0 {
            writeln!(text, "\nFlood fill and A* reached every room and object.")?;
        }
        for (seed, message) in &sweep.failures {
            writeln!(text, "seed {seed}: {message}")?;
        }
        Ok(text)
    }

    fn as_json(&self, sweep: &Sweep, templates: &[Template]) -> String {
        let failure = |(seed, message): &(u64, String)| json!({ "seed": seed.to_string(), "message": message });
        let [fell_back, spread, stock] = sweep.seeds_with_fallbacks();
        let mut all = json!({
            "seed": self.seed.to_string(),
            "seeds": self.seeds,
            "level": self.level,
            "failed": sweep.failure_count,
            "fell_back": fell_back,
            "spread_layouts": spread,
            "stock_layouts": stock,
            "first_failures": sweep.failures.iter().map(failure).collect::<Vec<_>>(),
        });
        for (measure, found) in distributions(sweep) {
            let [min, low, median, high, max] = found.spread;
            all[measure.name] = json!({
                "min": min, "p5": low, "median": median, "p95": high, "max": max, "mean": found.mean,
                "histogram": found.histogram, "worst_seeds": found.worst_seeds,
            });
        }
        sweep.usage.write_json(templates, self.level, &mut all);
        format!("{all:#}\n")
    }
}

fn unreached(Report { validation, .. }: &Report) -> Option<String> {
    let (flood, path) = (validation.missed_by_flood, validation.missed_by_path);
    (!validation.is_connected()).then(|| match validation.can_strand {
        true => "its locks can strand a player".to_owned(),
        false => format!(
            "the flood fill missed {flood} rooms, portals and objects, and A* missed {path}"
        ),
    })
}

/// The distribution of each measure that some seed has.
fn distributions(sweep: &Sweep) -> impl Iterator<Item = (&'static Measure, Distribution)> {
    MEASURES.iter().filter_map(|measure| {
        let sample = |(seed, report): &(u64, Report)| Some(((measure.of)(report)?, *seed));
        let mut samples: Vec<(f64, u64)> = sweep.reports.iter().filter_map(sample).collect();
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        let last = samples.len().checked_sub(1)?;
        let spread = [0, 5, 50, 95, 100].map(|percent| samples[last * percent / 100].0);
        let (least, range) = (spread[0], spread[4] - spread[0]);
        let mut histogram = [0; BINS];
        for (value, _) in &samples {
            let share = if range > 0.0 { (value - least) / range } else { 0.0 };
            histogram[((share * BINS as f64) as usize).min(BINS - 1)] += 1;
        }
        let mean = samples.iter().map(|sample| sample.0).sum::<f64>() / samples.len() as f64;
        if measure.high_is_worse {
            samples.reverse();
        }
        let worst = samples.iter().take(SHOWN).filter(|sample| sample.0 != samples[last].0);
        let worst_seeds = worst.map(|sample| sample.1.to_string()).collect();
        Some((measure, Distribution { mean, spread, histogram, worst_seeds }))
    })
}
