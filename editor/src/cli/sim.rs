//! `levelsmith sim`.

use std::sync::Arc;

use levelsmith_runtime::schema::{Fields, Registry, Value};
use levelsmith_runtime::sim::{Event, World};
use serde::{Serialize, Serializer};

use super::output::{Outcome, print_json};
use super::run_options::RunOptions;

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
}

#[derive(Serialize)]
struct Report<'a> {
    tick: u64,
    state_hash: String,
    metrics: Fields,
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
        let game = self.run.run(registry, self.ticks, |game| {
            events.iter_mut().for_each(|events| events.extend_from_slice(game.world().events()));
        })?;
        let world = game.world();
        print_json(&Report {
            tick: world.tick(),
            state_hash: format!("{:016x}", world.state_hash()),
            metrics: world.metrics(),
            entities: (!self.summary).then_some(Entities(world)),
            events,
        })
    }
}
