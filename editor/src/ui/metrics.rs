//! The metrics that the editor shows, and how it writes them.

use levelsmith_runtime::schema::{Fields, Name, Registry, Value};
use levelsmith_runtime::sim::{Headline, MetricInfo};

/// A metric that has a headline.
#[derive(Clone)]
pub struct Metric {
    pub headline: Headline,
    pub help: Name,
    /// The name of the resource that it is a field of.
    pub resource: &'static str,
    unit: Name,
}

impl Metric {
    /// Those of the plug-ins that are on.
    pub fn all(registry: &Registry) -> Vec<Self> {
        let shown = |info: &MetricInfo| {
            Some(Self {
                headline: info.headline.clone()?,
                help: info.field.help.clone(),
                resource: info.resource,
                unit: info.field.unit.clone(),
            })
        };
        registry.metric_infos().into_iter().filter_map(shown).collect()
    }

    pub fn title(&self) -> &str {
        &self.headline.title
    }

    fn value<'a>(&self, metrics: &'a Fields) -> Option<&'a Value> {
        metrics.get(&self.headline.name)?.present()
    }

    /// For a chart: `true` is 1, and what is no number is 0.
    pub fn number(&self, metrics: &Fields) -> f64 {
        match self.value(metrics) {
            Some(Value::Bool(flag)) => u8::from(*flag).into(),
            value => value.and_then(Value::as_number).unwrap_or(0.0),
        }
    }

    pub fn text(&self, metrics: &Fields) -> String {
        let Some(value) = self.value(metrics) else { return "–".into() };
        let Some(number) = value.as_number() else { return value.to_string() };
        let rounded = egui::emath::round_to_decimals(number, 1);
        match self.unit.as_str() {
            _ if self.headline.is_share => format!("{:.0}%", number * 100.0),
            "s" => format!("{number:.2} s"),
            // A rate such as "/s" is in its title.
            unit if unit.is_empty() || unit.starts_with('/') => rounded.to_string(),
            unit => format!("{rounded} {unit}"),
        }
    }
}
