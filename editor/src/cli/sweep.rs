//! `levelsmith sweep`.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::replay::{self, Axis, SweepProgress};
use levelsmith_runtime::scene::{Address, PathError};
use levelsmith_runtime::schema::Registry;

use super::output::{Failure, Outcome, print_text};
use super::run_options::{RunOptions, start};
use crate::play::SweepReport;
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Sweep {
    /// How many ticks each run lasts; 60 are a second
    #[arg(long, value_name = "N")]
    ticks: u64,

    #[command(flatten)]
    run: RunOptions,

    /// A field and its values; several make a grid, in which the last changes fastest
    #[arg(long = "vary", value_name = "FIELD=V1,V2,…", required = true)]
    variations: Vec<Variation>,

    /// Print CSV instead of JSON
    #[arg(long)]
    csv: bool,
}

#[derive(Clone)]
struct Variation {
    field: String,
    list: String,
}

impl FromStr for Variation {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let (_, list) = Address::split_assignment(text)?;
        let field = &text[..text.len() - list.len() - "=".len()];
        Ok(Self { field: field.to_owned(), list: list.to_owned() })
    }
}

impl Sweep {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let script = self.run.script(registry)?;
        start(script.level().clone())?;
        let axes = self.variations.iter().map(|it| Axis::new(script.level(), &it.field, &it.list));
        let axes = axes.collect::<Result<_, _>>().map_err(Failure::message)?;
        let sweep = replay::Sweep::new(script, self.ticks, axes).map_err(Failure::usage)?;
        let report = SweepReport { axes: sweep.axes(), outcomes: &run_with_bar(&sweep)? };
        print_text(&if self.csv { report.csv() } else { report.json() })
    }
}

/// The bar shows only on a terminal.
fn run_with_bar(sweep: &replay::Sweep) -> Outcome<Vec<replay::Outcome>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(sweep.total_ticks())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(counted(sweep.run_count(), "run", "runs"));
    let progress = SweepProgress::default();
    let outcomes = std::thread::scope(|scope| {
        let show = scope.spawn(|| {
            while !bar.is_finished() {
                bar.set_position(progress.ticks());
                std::thread::park_timeout(Duration::from_millis(100));
            }
        });
        // The bar has to end after a panic too, or its thread would be waited for forever.
        let outcomes = contain(|| sweep.run(&progress));
        bar.finish_and_clear();
        show.thread().unpark();
        outcomes
    });
    Ok(outcomes.map_err(|crash| Failure::message(crash.of("a run")))??)
}
