//! Goal seeking: the nearest values of some fields at which playtests meet some goals.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::goal::parse_range;
use super::search::search;
use super::slopes::{self, Reading};
use super::{Goal, Playtest, Report, RunProgress, Section, Standing};
use crate::limits::MAX_SWEEP_RUNS;
use crate::problem::Problems;
use crate::scene::{Address, Edit, Level};
use crate::schema::{Kind, Value};

/// A number field that may move, and how far.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    /// The field as the user wrote it.
    pub name: String,
    field: Address,
    low: f64,
    high: f64,
    /// Its value in the level.
    now: f64,
    is_whole: bool,
}

impl Knob {
    /// The field `name` of `level`, between the ends of `range`, such as `100..900`.
    ///
    /// # Errors
    /// There is no such field, it is no number, or it does not take the range.
    pub fn new(level: &Level, name: &str, range: &str) -> Result<Self, String> {
        let refuse = |cause: &dyn fmt::Display| format!("cannot vary {name}: {cause}");
        let (field, info) = super::sweep::find_field(level, name).map_err(|it| refuse(&it))?;
        let (mut low, mut high) = parse_range(range).map_err(|cause| refuse(&cause))?;
        let is_whole = match info.kind.required() {
            Kind::Int(_) => true,
            kind if kind.is_number() => false,
            _ => return Err(refuse(&"it is not a number")),
        };
        if is_whole {
            low = low.ceil();
            high = high.floor();
        }
        if low > high {
            return Err(refuse(&format_args!("`{range}` holds no whole number")));
        }
        let authored = level.home_of(&field).ok().and_then(|home| home.value(&field.path));
        let now = authored.and_then(|value| value.present()?.as_number()).unwrap_or(low);
        let knob = Self { name: name.to_owned(), field, low, high, now, is_whole };
        for end in [low, high] {
            level.edited([&knob.edit(&knob.typed(end))]).map_err(|error| refuse(&error))?;
        }
        Ok(knob)
    }

    /// Its value in the level.
    pub fn now(&self) -> Value {
        self.typed(self.now)
    }

    /// The edit that gives the field `value`.
    pub fn edit(&self, value: &Value) -> Edit {
        self.field.set(value.to_string())
    }

    fn typed(&self, number: f64) -> Value {
        if self.is_whole { Value::Int(number.round() as i64) } else { Value::Float(number as f32) }
    }

    /// Half as much is as far off as twice as much, where the range allows that.
    fn scaled(&self, number: f64) -> f64 {
        if self.low > 0.0 { libm::log(number) } else { number }
    }

    /// Where its own value lies in the range, from 0 to 1.
    fn home(&self) -> f64 {
        let [low, high] = [self.low, self.high].map(|end| self.scaled(end));
        let now = self.scaled(self.now.clamp(self.low, self.high));
        if high > low { (now - low) / (high - low) } else { 0.0 }
    }

    /// The value at `share` of the range, with no more digits than a designer would type.
    fn at(&self, share: f64) -> Value {
        if (share - self.home()).abs() < 1e-9 {
            return self.typed(self.now.clamp(self.low, self.high));
        }
        let [low, high] = [self.low, self.high].map(|end| self.scaled(end));
        let scaled = low + (high - low) * share;
        let number = if self.low > 0.0 { libm::exp(scaled) } else { scaled };
        let size = number.abs().min(self.high - self.low).max((self.high - self.low) / 1000.0);
        let unit = libm::pow(10.0, libm::log10(size).floor() - 2.0);
        let rounded = if unit > 0.0 { (number / unit).round() * unit } else { number };
        self.typed(rounded.clamp(self.low, self.high))
    }
}

/// A search for values that meet goals.
#[derive(Clone)]
pub struct Seek {
    playtest: Playtest,
    knobs: Vec<Knob>,
    goals: Vec<Goal>,
}

/// What a [`Seek`] came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// Whether `report` meets every goal.
    pub is_met: bool,
    /// One for each knob.
    pub values: Vec<Value>,
    /// Of runs with those values, on seeds that the search has not seen.
    pub report: Report,
    /// The seed of that playtest.
    pub seed: u64,
}

enum Stop {
    Cancelled,
    Refused(Problems),
}

impl Seek {
    /// The most fields that may move.
    pub const MOST_KNOBS: usize = 8;

    /// Looks for values of `knobs` at which `playtest` meets `goals`.
    ///
    /// # Errors
    /// There is no goal or knob, too many knobs, a field twice, or a goal for no metric.
    pub fn new(playtest: Playtest, knobs: Vec<Knob>, goals: Vec<Goal>) -> Result<Self, String> {
        if goals.is_empty() || !(1..=Self::MOST_KNOBS).contains(&knobs.len()) {
            return Err(format!("give a goal, and from 1 to {} fields to vary", Self::MOST_KNOBS));
        }
        for (index, knob) in knobs.iter().enumerate() {
            if knobs[..index].iter().any(|earlier| earlier.field == knob.field) {
                return Err(format!("{} is varied twice", knob.name));
            }
        }
        let registry = playtest.start.level().registry();
        match goals.iter().find_map(|goal| goal.measure.fault(registry)) {
            Some(fault) => Err(fault),
            None => Ok(Self { playtest, knobs, goals }),
        }
    }

    /// The fields that may move.
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// What is to be met.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The edits that give the knobs `values`, without those that change nothing.
    pub fn edits(&self, values: &[Value]) -> Vec<Edit> {
        let moved = self.knobs.iter().zip(values).filter(|(knob, value)| knob.now() != **value);
        moved.map(|(knob, value)| knob.edit(value)).collect()
    }

    /// Searches, and confirms what it finds on fresh seeds. If those disagree it searches on, with
    /// twice the runs. `None` if it is cancelled.
    ///
    /// # Errors
    /// The level cannot be played, as it is or with some of the values.
    pub fn run(&self, progress: &RunProgress) -> Result<Option<Found>, Problems> {
        match self.try_rounds(progress) {
            Ok(found) => Ok(Some(found)),
            Err(Stop::Cancelled) => Ok(None),
            Err(Stop::Refused(problems)) => Err(problems),
        }
    }

    fn try_rounds(&self, progress: &RunProgress) -> Result<Found, Stop> {
        const ROUNDS: u64 = 3;
        /// Keeps the seeds of a search apart from those that users try next.
        const SEED_STRIDE: u64 = 1_000_003;
        /// What a number misses by that lies an eighth of its range inside that range.
        const SLIGHT_MISS: f64 = 1.0 / 64.0;
        let home: Vec<_> = self.knobs.iter().map(Knob::home).collect();
        let mut point = home.clone();
        let aims: Vec<_> = self.goals.iter().map(evened_aim).collect();
        let mut playtest = self.playtest.clone();
        let mut round = 1;
        loop {
            let mut reports = HashMap::new();
            let mut report_at = |point: &[f64]| -> Result<Arc<Report>, Stop> {
                let values = self.values_at(point);
                let key = format!("{values:?}");
                if !reports.contains_key(&key) {
                    reports
                        .insert(key.clone(), Arc::new(self.report(&playtest, &values, progress)?));
                }
                Ok(reports[&key].clone())
            };
            let first = report_at(&point)?;
            // No value brings about an encounter that the winners do not meet: its name is wrong.
            let is_misnamed =
                |goal: &Goal| first.whole.win_rate == 1.0 && goal.measure.section(&first).is_none();
            if (round > 1 || !self.are_met_by(&first)) && !self.goals.iter().any(is_misnamed) {
                point = slopes::follow(&point, &aims, SLIGHT_MISS, |it| {
                    Ok(self.reading(&*report_at(it)?))
                })?;
                point = search(&home, &point, SLIGHT_MISS, |it: &[f64]| {
                    Ok(self.miss(&*report_at(it)?))
                })?;
            }
            let was_met = self.are_met_by(&*report_at(&point)?);
            let values = self.values_at(&point);
            playtest.seed = playtest.seed.wrapping_add(SEED_STRIDE);
            let report = self.report(&playtest, &values, progress)?;
            let is_met = self.are_met_by(&report);
            let is_hopeless = |goal: &Goal| !was_met && goal.standing(&report) == Standing::Missed;
            if is_met || round == ROUNDS || self.goals.iter().any(is_hopeless) {
                return Ok(Found { is_met, values, report, seed: playtest.seed });
            }
            playtest.runs = (playtest.runs * 2).min(MAX_SWEEP_RUNS);
            round += 1;
        }
    }

    fn values_at(&self, point: &[f64]) -> Vec<Value> {
        self.knobs.iter().zip(point).map(|(knob, share)| knob.at(*share)).collect()
    }

    fn report(
        &self,
        playtest: &Playtest,
        values: &[Value],
        progress: &RunProgress,
    ) -> Result<Report, Stop> {
        let edited = playtest.with_edits(&self.edits(values)).map_err(Stop::Refused)?;
        let logs = edited.run(progress, |_, _| {}).map_err(Stop::Refused)?;
        if progress.is_cancelled() { Err(Stop::Cancelled) } else { Ok(Report::of(&logs)) }
    }

    fn are_met_by(&self, report: &Report) -> bool {
        self.goals.iter().all(|goal| goal.standing(report) == Standing::Met)
    }

    fn reading(&self, report: &Report) -> Reading {
        let number = |goal: &Goal| Some(evened(goal, goal.measure.read(report)?));
        Reading { numbers: self.goals.iter().map(number).collect(), miss: self.miss(report) }
    }

    fn miss(&self, report: &Report) -> f64 {
        const NO_VALUE: f64 = 1000.0;
        let miss = |goal: &Goal| {
            let Some(number) = goal.measure.read(report) else {
                // Dealing more before the end is a step towards winning.
                return NO_VALUE + 1.0 / (1.0 + report.typical("damage_dealt").unwrap_or(0.0));
            };
            let aim = aim(goal, 0.25);
            let off = (aim.start() - number).max(number - aim.end()).max(0.0) / width(goal);
            let lack = goal.lack_of_wins(report);
            libm::log1p(off * off) + if lack > 0.0 { 1.0 + lack } else { 0.0 }
        };
        self.goals.iter().map(miss).sum()
    }
}

/// The range of `goal` less a `share` at each end, so that other seeds meet the goal too.
fn aim(goal: &Goal, share: f64) -> RangeInclusive<f64> {
    let margin = (goal.high - goal.low) * share;
    // Nothing lies beyond these ends, so they need no margin.
    let is_top = goal.measure.metric == Section::WIN_RATE && goal.high >= 1.0;
    let low = goal.low + if goal.low == 0.0 { 0.0 } else { margin };
    let high = goal.high - if is_top { 0.0 } else { margin };
    low..=high
}

fn width(goal: &Goal) -> f64 {
    (goal.high - goal.low).max(goal.high.abs() / 20.0).max(1e-6)
}

/// `number` on a scale where doubling is one step, as on that of the fields. So slopes hold longer.
fn evened(goal: &Goal, number: f64) -> f64 {
    libm::asinh(number / width(goal))
}

fn evened_aim(goal: &Goal) -> RangeInclusive<f64> {
    let aim = aim(goal, 0.4);
    evened(goal, *aim.start())..=evened(goal, *aim.end())
}

impl Playtest {
    /// The goals that it misses by more than luck explains, with the report. If one is missed
    /// narrowly, four times the runs decide. `None` if it is cancelled.
    ///
    /// # Errors
    /// The level cannot be played.
    pub fn verify(
        &self,
        goals: &[Goal],
        progress: &RunProgress,
    ) -> Result<Option<(Vec<Goal>, Report)>, Problems> {
        let mut report = Report::of(&self.run(progress, |_, _| {})?);
        if goals.iter().any(|goal| goal.standing(&report) == Standing::WithinNoise) {
            let runs = (self.runs * 4).min(MAX_SWEEP_RUNS);
            report = Report::of(&Self { runs, ..self.clone() }.run(progress, |_, _| {})?);
        }
        let missed = goals.iter().filter(|goal| goal.standing(&report) == Standing::Missed);
        Ok((!progress.is_cancelled()).then_some((missed.cloned().collect(), report)))
    }
}
