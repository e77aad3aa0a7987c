//! A sweep's results as JSON and as CSV.

use levelsmith_runtime::playtest::{Axis, Outcome, Report};
use levelsmith_runtime::replay::{Ending, Takeover};
use levelsmith_runtime::schema::{Fields, Name, Value};
use serde::Serialize;

pub struct SweepReport<'a> {
    pub axes: &'a [Axis],
    pub outcomes: &'a [Outcome],
}

#[derive(Serialize)]
struct Json<'a> {
    runs: Vec<JsonRun<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonRun<'a> {
    Replayed {
        values: Fields,
        metrics: &'a Fields,
        state_hash: String,
        #[serde(flatten)]
        assistance: Assistance,
    },
    ByBots {
        values: Fields,
        #[serde(flatten)]
        report: &'a Report,
        /// The metrics that differ from those of the first run by no more than luck explains.
        within_noise: Vec<Name>,
    },
}

/// A bot's part in a replay.
#[derive(Serialize)]
pub struct Assistance {
    diverged_at: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<String>,
}

impl Assistance {
    pub fn of(takeover: Option<&Takeover>) -> Self {
        let bot = takeover.and_then(|takeover| takeover.ending.as_ref()).map(ending_text);
        Self { diverged_at: takeover.map(|takeover| takeover.tick), bot }
    }
}

/// What became of a bot.
pub fn ending_text(ending: &Ending) -> String {
    match ending {
        Ending::Won => "won".into(),
        Ending::Died => "died".into(),
        Ending::Stuck(why) => format!("gave up: {why}"),
        _ => "got as far as the recording".into(),
    }
}

impl<'a> SweepReport<'a> {
    pub fn json(&self) -> String {
        let json = Json { runs: self.outcomes.iter().map(|it| self.run(it)).collect() };
        serde_json::to_string_pretty(&json).unwrap_or_default() + "\n"
    }

    fn run(&self, outcome: &'a Outcome) -> JsonRun<'a> {
        let values = self.names().zip(outcome.values.iter().cloned()).collect();
        match outcome.report.as_deref().zip(self.outcomes[0].report.as_deref()) {
            Some((report, first)) => {
                JsonRun::ByBots { values, report, within_noise: report.within_noise_of(first) }
            }
            None => JsonRun::Replayed {
                values,
                metrics: &outcome.metrics,
                state_hash: format!("{:016x}", outcome.state_hash),
                assistance: Assistance::of(outcome.takeover.as_ref()),
            },
        }
    }

    pub fn csv(&self) -> String {
        let metrics = self.outcomes.iter().take(1).flat_map(|first| first.metrics.iter());
        let is_replay = self.outcomes.iter().any(|outcome| outcome.report.is_none());
        let titles = self.names().chain(metrics.map(|(name, _)| name.as_str()));
        let titles = titles.chain(is_replay.then_some("diverged_at"));
        let row = |outcome: &Outcome| {
            let metrics = outcome.metrics.iter().map(|(_, value)| value);
            let diverged_at = outcome.takeover.as_ref().map(|it| it.tick.to_string());
            let last = is_replay.then(|| diverged_at.unwrap_or_default());
            outcome.values.iter().chain(metrics).map(cell).chain(last).collect()
        };
        let rows =
            std::iter::once(titles.map(text_cell).collect()).chain(self.outcomes.iter().map(row));
        rows.map(|cells: Vec<_>| cells.join(",") + "\n").collect()
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| axis.name.as_str())
    }
}

fn cell(value: &Value) -> String {
    match value.present().unwrap_or(value) {
        number @ (Value::Int(_) | Value::Float(_) | Value::Double(_) | Value::Bool(_)) => {
            number.to_string()
        }
        Value::Option(None) => String::new(),
        Value::Text(text) => text_cell(text),
        Value::Entity(id) => text_cell(id),
        other => text_cell(&other.to_string()),
    }
}

/// A spreadsheet takes text that starts like a formula, a number or a date for one, unless an
/// apostrophe comes first.
fn text_cell(text: &str) -> String {
    let is_safe =
        text.chars().next().is_none_or(|first| first.is_alphabetic() || "_([".contains(first));
    let text = if is_safe { text.to_owned() } else { format!("'{text}") };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
