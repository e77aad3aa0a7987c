//! A sweep's results as JSON and as CSV.

use levelsmith_runtime::replay::{Axis, Outcome};
use levelsmith_runtime::schema::{Fields, Value};
use serde::Serialize;

pub struct SweepReport<'a> {
    pub axes: &'a [Axis],
    pub outcomes: &'a [Outcome],
}

#[derive(Serialize)]
struct Json {
    runs: Vec<JsonRun>,
}

#[derive(Serialize)]
struct JsonRun {
    values: Fields,
    metrics: Fields,
    state_hash: String,
}

impl SweepReport<'_> {
    pub fn json(&self) -> String {
        let run = |outcome: &Outcome| JsonRun {
            values: self.names().zip(outcome.values.iter().cloned()).collect(),
            metrics: outcome.metrics.clone(),
            state_hash: format!("{:016x}", outcome.state_hash),
        };
        let json = Json { runs: self.outcomes.iter().map(run).collect() };
        serde_json::to_string_pretty(&json).unwrap_or_default() + "\n"
    }

    pub fn csv(&self) -> String {
        let metrics = self.outcomes.iter().take(1).flat_map(|first| first.metrics.iter());
        let titles = self.names().chain(metrics.map(|(name, _)| name.as_str()));
        let row = |outcome: &Outcome| {
            let metrics = outcome.metrics.iter().map(|(_, value)| value);
            outcome.values.iter().chain(metrics).map(cell).collect()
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
        number @ (Value::Int(_) | Value::Float(_) | Value::Bool(_)) => number.to_string(),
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
