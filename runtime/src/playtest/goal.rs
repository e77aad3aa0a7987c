//! What a playtest is to come out at, such as `duel.seconds=25..35`.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::{Report, Section};
use crate::scene::Address;
use crate::schema::{AssetId, AssetKind, Name, Registry, did_you_mean};

/// What a [`Section`] is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// The whole run.
    #[default]
    Run,
    /// One scene.
    Scene {
        /// Its name.
        scene: Name,
    },
    /// One encounter.
    Encounter {
        /// The name of its scene. In a goal, empty for the first that has such an encounter.
        scene: Name,
        /// Its id.
        id: Name,
    },
}

impl Place {
    /// The scene that it is, or lies in.
    pub fn scene(&self) -> Option<&Name> {
        match self {
            Self::Run => None,
            Self::Scene { scene } | Self::Encounter { scene, .. } => Some(scene),
        }
    }

    fn means(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Encounter { scene, id }, Self::Encounter { id: other, .. })
                if scene.is_empty() =>
            {
                id == other
            }
            _ => self == other,
        }
    }
}

/// A number of a report: `seconds`, `crypt.scene:seconds`, `duel.seconds` or
/// `forge.scene:duel.seconds`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    /// What it is measured over.
    pub place: Place,
    /// A metric, or `win_rate`.
    pub metric: Name,
}

impl Measure {
    /// The part of `report` that it is read from.
    pub fn section<'a>(&self, report: &'a Report) -> Option<&'a Section> {
        report.sections().find(|section| self.place.means(&section.place))
    }

    /// Its median, or the win rate.
    pub fn read(&self, report: &Report) -> Option<f64> {
        self.section(report)?.typical(&self.metric)
    }

    /// The metrics that `place` has in a game of `registry`.
    pub fn metrics_of(place: &Place, registry: &Registry) -> Vec<Name> {
        let common = [Section::WIN_RATE].into_iter().chain(Section::METRICS);
        let mut names: Vec<_> = common.map(Name::from).collect();
        for info in registry.metric_infos().into_iter().filter(|_| *place == Place::Run) {
            if !names.contains(&info.field.name) && info.field.name != "won" {
                names.push(info.field.name.clone());
            }
        }
        names
    }

    /// Why no report on a game of `registry` has it.
    pub fn fault(&self, registry: &Registry) -> Option<String> {
        let known = Self::metrics_of(&self.place, registry);
        let metric = &self.metric;
        if known.contains(metric) {
            return None;
        }
        let hint = did_you_mean(metric, &known);
        Some(match hint.is_empty() {
            true => format!("there is no metric `{metric}` here: choose from {}", known.join(", ")),
            false => format!("there is no metric `{metric}`{hint}"),
        })
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (file, rest) = Address::split_file(text.trim());
        if file.as_ref().is_some_and(|file| file.kind != AssetKind::Scene) {
            return Err(format!("`{text}` has to start with a scene, if with any file"));
        }
        let scene = file.map(|file| file.name);
        let rest = rest.strip_prefix("metrics.").unwrap_or(rest);
        let (place, metric) = match (rest.rsplit_once('.'), scene) {
            (Some((id, metric)), scene) => {
                (Place::Encounter { scene: scene.unwrap_or_default(), id: id.into() }, metric)
            }
            (None, Some(scene)) => (Place::Scene { scene }, rest),
            (None, None) => (Place::Run, rest),
        };
        Ok(Self { place, metric: metric.into() })
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scene = self.place.scene().filter(|scene| !scene.is_empty());
        let file = scene.map(|scene| AssetId::new(AssetKind::Scene, scene));
        let rest = match &self.place {
            Place::Encounter { id, .. } => format!("{id}.{}", self.metric),
            _ => self.metric.to_string(),
        };
        f.write_str(&Address::join_file(file.as_ref(), &rest))
    }
}

/// A range for a number of a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// The number.
    pub measure: Measure,
    /// The least that it may be.
    pub low: f64,
    /// The most.
    pub high: f64,
}

/// How a report stands to a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The number is in the range.
    Met,
    /// It is not, but other seeds might put it there.
    WithinNoise,
    /// It is not, or there is no such number.
    Missed,
}

impl Goal {
    /// How `report` stands to it.
    pub fn standing(&self, report: &Report) -> Standing {
        let metric = &self.measure.metric;
        let sample = self.measure.section(report).and_then(|section| section.sample(metric));
        let bounds = sample.and_then(|sample| match metric == Section::WIN_RATE {
            true => sample.share_bounds(),
            false => sample.median_bounds(),
        });
        // Metrics are single-precision, so an accuracy of 0.9 may be a little under that.
        let range = self.low as f32..=self.high as f32;
        match (self.measure.read(report), bounds) {
            _ if self.lack_of_wins(report) > 0.0 => Standing::Missed,
            (Some(number), _) if range.contains(&(number as f32)) => Standing::Met,
            (_, Some((low, high))) if low <= self.high && high >= self.low => Standing::WithinNoise,
            _ => Standing::Missed,
        }
    }

    /// By what share of the runs too few are won. A length is that of the winners alone, and says
    /// nothing of a typical player unless half of them win.
    pub(super) fn lack_of_wins(&self, report: &Report) -> f64 {
        let section = self.measure.section(report).filter(|_| self.measure.metric == "seconds");
        section.map_or(0.0, |section| (0.5 - section.win_rate).max(0.0))
    }

    /// What `report` has instead, such as "`seconds` is 41.5, not 25 to 35".
    pub fn shortfall(&self, report: &Report) -> String {
        let Self { measure, low, high } = self;
        match (measure.read(report), measure.section(report)) {
            (Some(_), Some(section)) if self.lack_of_wins(report) > 0.0 => {
                let percent = (section.win_rate * 100.0).round();
                format!(
                    "`{measure}` counts only once half of the runs win there, and {percent}% do"
                )
            }
            (Some(number), _) => {
                let rounded = (number * 100.0).round() / 100.0;
                format!("`{measure}` is {rounded}, not {low} to {high}")
            }
            (None, Some(_)) if measure.metric == "seconds" => {
                format!("`{measure}` has no value, since no run won there")
            }
            (None, Some(_)) => format!("`{measure}` has no value in any run"),
            (None, None) => {
                let ids = report.encounters.iter().map(|it| match &it.place {
                    Place::Encounter { id, .. } => id.as_str(),
                    _ => "",
                });
                let met = ids.collect::<Vec<_>>().join(", ");
                let hint =
                    if met.is_empty() { met } else { format!(". The encounters were {met}") };
                format!("`{measure}` has no value, since no run came there{hint}")
            }
        }
    }
}

/// The two ends of `LOW..HIGH`.
pub(super) fn parse_range(text: &str) -> Result<(f64, f64), String> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| (*it as f32).is_finite());
    match text.split_once("..").map(|(low, high)| (number(low), number(high))) {
        Some((Some(low), Some(high))) if low <= high => Ok((low, high)),
        Some((Some(_), Some(_))) => Err(format!("`{text}` has its higher end first")),
        _ => Err(format!("`{text}` is not a range such as `25..35`")),
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unlike = || format!("`{text}` is not like `seconds=25..35`");
        let (measure, range) = text.rsplit_once('=').ok_or_else(unlike)?;
        let (low, high) = parse_range(range)?;
        let measure: Measure = measure.parse()?;
        if measure.metric == Section::WIN_RATE && high > 1.0 {
            return Err(format!("`{text}` goes past 1: nine wins in ten or more are `0.9..1`"));
        }
        Ok(Self { measure, low, high })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}..{}", self.measure, self.low, self.high)
    }
}
