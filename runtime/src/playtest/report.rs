//! What many runs say together.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::log::{NotedWound, Span, Visit};
use super::{Place, RunLog, Sample};
use crate::schema::{Name, Value};
use crate::sim::TICKS_PER_SECOND;

/// Deaths and wounds that lie within this of each other are at one place.
const ONE_PLACE: f32 = 64.0;

/// How some runs went. In JSON it is what `levelsmith playtest` prints.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The whole runs.
    #[serde(flatten)]
    pub whole: Section,
    /// Each scene, in the order in which they were come to.
    pub scenes: Vec<Section>,
    /// Each encounter, likewise.
    pub encounters: Vec<Section>,
    /// Where runs were lost, the most first.
    pub failures: Vec<Failure>,
    /// Where the player was hurt, the worst first.
    pub hot_spots: Vec<HotSpot>,
}

impl std::ops::Deref for Report {
    type Target = Section;

    fn deref(&self) -> &Section {
        &self.whole
    }
}

/// How the runs went as a whole, in a scene, or in an encounter.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// Which of those.
    #[serde(flatten)]
    pub place: Place,
    /// How many runs came there.
    pub runs: usize,
    /// The share of those that won it, or left the scene.
    pub win_rate: f64,
    /// The numbers of those runs. `seconds` is of those that won.
    #[serde(serialize_with = "as_map")]
    pub metrics: IndexMap<Name, Sample>,
    /// What the player lost, as a mean of those runs.
    pub taken: Breakdown,
    /// What it dealt.
    pub dealt: Breakdown,
    /// 1 for each run that won it, and 0 for the others.
    #[serde(skip)]
    pub wins: Sample,
}

/// Damage by where it came from or went, the most first.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// By the other entity. What is spawned goes by its prefab.
    #[serde(serialize_with = "as_map")]
    pub by_source: IndexMap<Name, f32>,
    /// By that one's prefab.
    #[serde(serialize_with = "as_map")]
    pub by_enemy: IndexMap<Name, f32>,
    /// By weapon.
    #[serde(serialize_with = "as_map")]
    pub by_weapon: IndexMap<Name, f32>,
}

/// Runs that were lost at one place for one reason.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The scene.
    pub scene: Name,
    /// Where the first of them ended.
    pub position: [f32; 2],
    /// How many they are.
    pub runs: usize,
    /// Such as "died to spikes-1".
    pub why: String,
    /// The seed of the first.
    pub seed: u64,
    /// Its last tick.
    pub tick: u64,
    /// Its first tick in the scene.
    #[serde(skip)]
    pub entered_at: u64,
}

/// A place at which the player is hurt.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HotSpot {
    /// The scene.
    pub scene: Name,
    /// Its middle.
    pub position: [f32; 2],
    /// The health lost round it, as a mean of the runs that came to the scene.
    pub damage: f32,
    /// What took the most of that.
    pub source: Name,
}

fn as_map<S: Serializer>(map: &IndexMap<Name, impl Serialize>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(map)
}

/// What one run did in one section.
#[derive(Default)]
struct Share<'a> {
    ticks: u64,
    is_won: bool,
    wounds: Vec<&'a NotedWound>,
}

impl<'a> Share<'a> {
    fn add(&mut self, visit: &'a Visit, span: Span) {
        self.ticks += span.last + 1 - span.first;
        self.is_won = span.is_won;
        let ticks = span.first..=span.last;
        self.wounds.extend(visit.wounds.iter().filter(|it| ticks.contains(&it.tick)));
    }

    fn damage(&self, is_taken: bool) -> f64 {
        let wounds = self.wounds.iter().filter(|it| it.wound.is_taken == is_taken);
        wounds.fold(0.0, |sum, it| sum + f64::from(it.wound.amount))
    }

    fn kills(&self) -> f64 {
        self.wounds.iter().filter(|it| it.wound.is_fatal && !it.wound.is_taken).count() as f64
    }
}

impl Report {
    /// The report on `logs`.
    pub fn of(logs: &[Arc<RunLog>]) -> Self {
        let mut shares: IndexMap<Place, Vec<Share<'_>>> = IndexMap::new();
        for log in logs {
            for (place, share) in shares_of(log) {
                shares.entry(place).or_default().push(share);
            }
        }
        let mut report = Self { failures: failures(logs), ..Self::default() };
        for (place, shares) in shares {
            let section = Section::of(place, &shares);
            match &section.place {
                Place::Run => report.whole = section,
                Place::Scene { scene } => {
                    report.hot_spots.extend(hot_spots(scene, &shares));
                    report.scenes.push(section);
                }
                Place::Encounter { .. } => report.encounters.push(section),
            }
        }
        report.hot_spots.sort_by(|a, b| b.damage.total_cmp(&a.damage));
        report.whole.add_games_metrics(logs);
        report
    }

    /// The whole, then each scene with its encounters.
    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        let with_encounters = |scene| {
            let is_in = move |it: &&Section| it.place.scene() == Section::scene(scene);
            std::iter::once(scene).chain(self.encounters.iter().filter(is_in))
        };
        std::iter::once(&self.whole).chain(self.scenes.iter().flat_map(with_encounters))
    }

    /// The names of the whole runs' metrics, `win_rate` among them, that differ from those of
    /// `other` by no more than luck explains.
    pub fn within_noise_of(&self, other: &Self) -> Vec<Name> {
        let names = std::iter::once(Section::WIN_RATE.into()).chain(self.metrics.keys().cloned());
        names.filter(|name: &Name| !self.differs_from(other, name)).collect()
    }
}

impl Section {
    /// What goals call [`win_rate`](Self::win_rate).
    pub const WIN_RATE: &str = "win_rate";
    /// The metrics that every section has.
    pub const METRICS: [&str; 4] = ["seconds", "damage_taken", "damage_dealt", "kills"];

    fn of(place: Place, shares: &[Share<'_>]) -> Self {
        let wins: Sample = shares.iter().map(|it| u8::from(it.is_won).into()).collect();
        let won = shares.iter().filter(|share| share.is_won);
        let samples = [
            won.map(|it| it.ticks as f64 / f64::from(TICKS_PER_SECOND)).collect(),
            shares.iter().map(|share| share.damage(true)).collect(),
            shares.iter().map(|share| share.damage(false)).collect(),
            shares.iter().map(Share::kills).collect(),
        ];
        Self {
            place,
            runs: shares.len(),
            win_rate: wins.mean().unwrap_or(0.0),
            metrics: Self::METRICS.into_iter().map(Name::from).zip(samples).collect(),
            taken: Breakdown::of(shares, true),
            dealt: Breakdown::of(shares, false),
            wins,
        }
    }

    fn scene(&self) -> Option<&Name> {
        self.place.scene()
    }

    /// A game's own numbers count in place of those that follow from its wounds.
    fn add_games_metrics(&mut self, logs: &[Arc<RunLog>]) {
        let names = logs.iter().take(1).flat_map(|first| first.metrics.iter());
        for (name, _) in names.filter(|(name, _)| !["won", "seconds"].contains(&name.as_str())) {
            let number = |log: &Arc<RunLog>| match log.metrics.get(name)?.present()? {
                Value::Bool(flag) => Some(u8::from(*flag).into()),
                value => value.as_number(),
            };
            self.metrics.insert(name.clone(), logs.iter().filter_map(number).collect());
        }
    }

    /// The numbers of the metric `name`, or the [`wins`](Self::wins).
    pub fn sample(&self, name: &str) -> Option<&Sample> {
        if name == Self::WIN_RATE { Some(&self.wins) } else { self.metrics.get(name) }
    }

    /// The median of the metric `name`, or the win rate.
    pub fn typical(&self, name: &str) -> Option<f64> {
        if name == Self::WIN_RATE { self.wins.mean() } else { self.metrics.get(name)?.median() }
    }

    /// Whether the metric `name` differs from that of `other` by more than luck explains.
    pub fn differs_from(&self, other: &Self, name: &str) -> bool {
        let samples = self.sample(name).zip(other.sample(name));
        samples.is_some_and(|(ours, theirs)| {
            ours.differs_from(theirs) || ours.median().is_some() != theirs.median().is_some()
        })
    }
}

impl Breakdown {
    fn of(shares: &[Share<'_>], is_taken: bool) -> Self {
        let by = |key: fn(&NotedWound) -> &Name| {
            let wounds = shares.iter().flat_map(|share| &share.wounds);
            let mut sums = sums(wounds.copied().filter(|it| it.wound.is_taken == is_taken), key);
            sums.values_mut().for_each(|sum| *sum /= shares.len() as f32);
            sums
        };
        Self {
            by_source: by(|it| &it.source),
            by_enemy: by(|it| &it.kind),
            by_weapon: by(|it| &it.weapon),
        }
    }
}

/// The most first.
fn sums<'a>(
    wounds: impl Iterator<Item = &'a NotedWound>,
    key: fn(&NotedWound) -> &Name,
) -> IndexMap<Name, f32> {
    let mut sums = IndexMap::<Name, f32>::new();
    for noted in wounds {
        *sums.entry(key(noted).clone()).or_default() += noted.wound.amount;
    }
    sums.sort_by(|_, a, _, b| b.total_cmp(a));
    sums
}

fn shares_of(log: &RunLog) -> IndexMap<Place, Share<'_>> {
    let wounds = log.visits.iter().flat_map(|visit| &visit.wounds).collect();
    let whole = Share { ticks: log.ticks, is_won: log.is_won, wounds };
    let mut shares = IndexMap::from([(Place::Run, whole)]);
    for visit in &log.visits {
        let scene = &visit.scene;
        shares.entry(Place::Scene { scene: scene.clone() }).or_default().add(visit, visit.span);
        for (id, span) in &visit.fights {
            let place = Place::Encounter { scene: scene.clone(), id: id.to_name() };
            // A scene that is entered again has its fights again. The first time counts.
            if !shares.get(&place).is_some_and(|share| share.is_won) {
                shares.entry(place).or_default().add(visit, *span);
            }
        }
    }
    shares
}

fn failures(logs: &[Arc<RunLog>]) -> Vec<Failure> {
    let mut failures: Vec<Failure> = Vec::new();
    for log in logs.iter().filter(|log| !log.is_won) {
        let Some(Visit { scene, end, span, .. }) = log.visits.last() else { continue };
        let is_alike = |it: &&mut Failure| {
            let is_near = Vec2::from(it.position).distance(*end) <= 2.0 * ONE_PLACE;
            it.scene == *scene && it.why == log.why_lost && is_near
        };
        match failures.iter_mut().find(is_alike) {
            Some(failure) => failure.runs += 1,
            None => failures.push(Failure {
                scene: scene.clone(),
                position: (end.round() + 0.0).into(),
                runs: 1,
                why: log.why_lost.clone(),
                seed: log.seed,
                tick: log.ticks,
                entered_at: span.first - 1,
            }),
        }
    }
    failures.sort_by_key(|failure| std::cmp::Reverse(failure.runs));
    failures
}

/// The worst few places of a scene. Each is a square, which takes its wounds from the next.
fn hot_spots(scene: &Name, shares: &[Share<'_>]) -> Vec<HotSpot> {
    const MOST: usize = 3;
    let cell_of = |noted: &NotedWound| (noted.wound.position * 2.0 / ONE_PLACE).floor().as_ivec2();
    let wounds = shares.iter().flat_map(|share| &share.wounds).copied();
    let mut left: Vec<_> = wounds.filter(|it| it.wound.is_taken && it.wound.amount > 0.0).collect();
    let mut spots = Vec::new();
    while spots.len() < MOST {
        let mut squares = BTreeMap::<[i32; 2], f32>::new();
        for noted in &left {
            for corner in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let square = cell_of(noted).saturating_sub(corner.into());
                *squares.entry(square.into()).or_default() += noted.wound.amount;
            }
        }
        let Some((first, sum)) = squares.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            break;
        };
        let is_inside = |noted: &mut &NotedWound| {
            cell_of(noted)
                .saturating_sub(first.into())
                .to_array()
                .iter()
                .all(|it| matches!(it, 0 | 1))
        };
        let inside: Vec<_> = left.extract_if(.., is_inside).collect();
        let middle: Vec2 = inside.iter().map(|it| it.wound.position * it.wound.amount / sum).sum();
        let sources = sums(inside.into_iter(), |it| &it.source);
        spots.push(HotSpot {
            scene: scene.clone(),
            position: (middle.round() + 0.0).into(),
            damage: sum / shares.len() as f32,
            source: sources.into_keys().next().unwrap_or_default(),
        });
    }
    spots
}
