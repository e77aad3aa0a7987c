//! The metrics that the editor shows, and how it writes them.

use egui::Color32;
use levelsmith_runtime::playtest::Section;
use levelsmith_runtime::replay::Takeover;
use levelsmith_runtime::schema::{Fields, Name, Registry, Value};
use levelsmith_runtime::sim::{Headline, MetricInfo, TICKS_PER_SECOND};

/// Of all that a bot has played. It reads on both themes.
pub const BOT_COLOR: Color32 = Color32::from_rgb(165, 115, 235);

/// `1:05.3`.
pub fn clock_time(tick: u64) -> String {
    let tenths = tick * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// Explains the sign of [`Metric::marked_text`].
pub fn takeover_note(takeover: &Takeover) -> String {
    format!("≈ a bot played from {}", clock_time(takeover.tick - 1))
}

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

    /// Those of a playtest, which has a win rate in place of `won`.
    pub fn of_bots(registry: &Registry) -> Vec<Self> {
        let others = Self::all(registry).into_iter().filter(|it| it.headline.name != "won");
        [Self::named(Section::WIN_RATE, registry)].into_iter().chain(others).collect()
    }

    /// The one that a report calls `name`.
    pub fn named(name: &str, registry: &Registry) -> Self {
        let info = registry.metric_infos().into_iter().find(|info| info.field.name == name);
        let headline = match name {
            Section::WIN_RATE => Headline::new(name, "Won").share(),
            "seconds" => Headline::new(name, "Length"),
            _ => {
                info.and_then(|info| info.headline.clone()).unwrap_or_else(|| Headline::plain(name))
            }
        };
        Self {
            headline,
            help: info.map(|info| info.field.help.clone()).unwrap_or_default(),
            resource: info.map_or("", |info| info.resource),
            unit: info.map(|info| info.field.unit.clone()).unwrap_or_default(),
        }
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
        match self.value(metrics) {
            None => "–".into(),
            Some(Value::Bool(flag)) => if *flag { "yes" } else { "no" }.into(),
            Some(value) => {
                value.as_number().map_or_else(|| value.to_string(), |it| self.format(it))
            }
        }
    }

    /// With a sign if a bot had a part in it, since another bot would have come out otherwise.
    pub fn marked_text(&self, metrics: &Fields, takeover: Option<&Takeover>) -> String {
        let sign = if takeover.is_some() { "≈ " } else { "" };
        format!("{sign}{}", self.text(metrics))
    }

    pub fn format(&self, number: f64) -> String {
        let rounded = egui::emath::round_to_decimals(number, 1);
        match self.unit.as_str() {
            _ if self.headline.is_share => format!("{:.0}%", number * 100.0),
            "s" if number >= 10.0 => format!("{number:.1} s"),
            "s" => format!("{number:.2} s"),
            // A rate such as "/s" is in its title.
            unit if unit.is_empty() || unit.starts_with('/') => rounded.to_string(),
            unit => format!("{rounded} {unit}"),
        }
    }
}
