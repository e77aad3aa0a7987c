//! The metrics that the editor shows, and how it writes them.

use levelsmith_runtime::gameplay::Metrics;
use levelsmith_runtime::schema::Field;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Metric {
    /// Its field in [`Metrics`].
    pub name: &'static str,
    pub title: &'static str,
    unit: Unit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Amount,
    Share,
    Seconds,
}

impl Metric {
    pub const DAMAGE_RATE: Self = Self::new("damage_per_second", "Damage a second", Unit::Amount);

    pub const ALL: [Self; 8] = [
        Self::new("shots_fired", "Shots", Unit::Amount),
        Self::new("accuracy", "Accuracy", Unit::Share),
        Self::DAMAGE_RATE,
        Self::new("time_to_kill", "Time to kill", Unit::Seconds),
        Self::new("damage_taken", "Damage taken", Unit::Amount),
        Self::new("time_out_of_mana", "Out of mana", Unit::Seconds),
        Self::new("kills", "Kills", Unit::Amount),
        Self::new("deaths", "Deaths", Unit::Amount),
    ];

    const fn new(name: &'static str, title: &'static str, unit: Unit) -> Self {
        Self { name, title, unit }
    }

    pub fn number(self, metrics: &Metrics) -> f64 {
        metrics.to_value().part(self.name).and_then(|value| value.as_number()).unwrap_or(0.0)
    }

    pub fn text(self, metrics: &Metrics) -> String {
        let number = self.number(metrics);
        match self.unit {
            Unit::Amount => egui::emath::round_to_decimals(number, 1).to_string(),
            Unit::Share => format!("{:.0}%", number * 100.0),
            Unit::Seconds => format!("{number:.2} s"),
        }
    }
}
