//! `levelsmith sim`.

use std::sync::Arc;

use levelsmith_runtime::playtest::{self, RunLog, RunProgress};
use levelsmith_runtime::schema::{Fields, Registry, Value};
use levelsmith_runtime::sim::{Event, World};
use serde::{Serialize, Serializer};

use super::output::{Outcome, print_json};
use super::run_options::{Replay, RunOptions, start};
use crate::play::Assistance;

#[derive(clap::Args)]
pub struct Sim {
    /// How many ticks to run; 60 are a second
    #[arg(long, value_name = "N")]
    ticks: u64,

    #[command(flatten)]
    run: RunOptions,

    /// Leave out `entities` and `events`
    #[arg(long)]
    summary: bool,

    /// Have a bot carry on from where the run is no longer the recorded one, as `sweep` does
    #[arg(long, requires = "inputs")]
    assist: bool,

    /// Add what `playtest` would say of this one run: each scene and encounter, and the damage
    #[arg(long)]
    report: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    tick: u64,
    state_hash: String,
    metrics: Fields,
    #[serde(flatten)]
    assistance: Option<Assistance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<playtest::Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entities: Option<Entities<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Event>>,
}

/// Written one at a time, since a large world as values is many times its own size.
struct Entities<'a>(&'a World);

impl Serialize for Entities<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.in_order::<()>().into_iter().map(|entity| {
            let components = self.0.components(entity).into_iter();
            let components =
                components.map(|(info, fields)| (info.name().clone(), Value::Struct(fields)));
            (self.0.id(entity).to_string(), Value::Struct(components.collect()))
        }))
    }
}

impl Sim {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let mut events = (!self.summary).then(Vec::new);
        let replay = if self.assist { Replay::Reacting } else { Replay::Exact };
        let (script, ticks) = self.run.script(registry, Some(self.ticks), replay)?;
        let mut game = start(script.level().clone())?;
        let progress = RunProgress::default();
        let log =
            self.report.then(|| RunLog::of(&script, game.clone(), ticks, &progress)).flatten();
        progress.play(&script, &mut game, ticks, |game| {
            events.iter_mut().for_each(|events| events.extend_from_slice(game.world().events()));
        });
        let world = game.world();
        print_json(&Report {
            tick: world.tick(),
            state_hash: format!("{:016x}", world.state_hash()),
            metrics: world.metrics(),
            assistance: self.assist.then(|| Assistance::of(script.takeover(&game).as_ref())),
            report: log.map(|log| playtest::Report::of(&[Arc::new(log)])),
            entities: (!self.summary).then_some(Entities(world)),
            events,
        })?;
        // The command need not wait while a large world is freed.
        std::thread::spawn(move || drop(game));
        Ok(())
    }
}
