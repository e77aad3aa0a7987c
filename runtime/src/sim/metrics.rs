//! The numbers by which a plug-in tells how a run went.

use std::sync::LazyLock;

use super::course::Victory;
use super::{TICKS_PER_SECOND, World};
use crate::schema::{Field, FieldInfo, Fields, Record, Registry, Value, struct_info};

/// How the editor's tables and charts show one metric.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Headline {
    /// The metric's field.
    pub name: String,
    /// What it is called there.
    pub title: String,
    /// Whether it goes from 0 to 1, and reads as a percentage.
    pub is_share: bool,
    /// Whether a sweep charts it before the other metrics of its resource.
    pub is_main: bool,
}

impl Headline {
    /// Shows the field `name` as `title`.
    pub fn new(name: &str, title: &str) -> Self {
        Self { name: name.into(), title: title.into(), is_share: false, is_main: false }
    }

    /// The headline as a percentage.
    #[must_use]
    pub fn share(self) -> Self {
        Self { is_share: true, ..self }
    }

    /// The headline as the one that a sweep charts first.
    #[must_use]
    pub fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    /// Shows the field `air_time` as "Air time".
    pub fn plain(name: &str) -> Self {
        let mut letters = name.chars();
        let initial = letters.next().into_iter().flat_map(char::to_uppercase);
        let title: String = initial.chain(letters).collect();
        Self::new(name, &title.replace('_', " "))
    }
}

/// The description of one metric.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MetricInfo {
    /// Its name, help and unit.
    pub field: FieldInfo,
    /// With none, only plots, expectations and the command line have it.
    pub headline: Option<Headline>,
    /// The name of the resource that it is a field of.
    pub resource: &'static str,
}

struct MetricSet {
    infos: Vec<MetricInfo>,
    read: fn(&World) -> Fields,
}

impl MetricSet {
    fn infos_of<T: Record>(headlines: &[Headline]) -> Vec<MetricInfo> {
        let describe = |field: FieldInfo| MetricInfo {
            headline: headlines.iter().find(|headline| headline.name == field.name).cloned(),
            resource: T::NAME,
            field,
        };
        struct_info::<T>().fields.into_iter().map(describe).collect()
    }
}

/// Says when a metric has no value.
struct Gap {
    name: &'static str,
    is_missing: Box<dyn Fn(&World) -> bool + Send + Sync>,
}

/// The metrics that every game has.
#[derive(Field, Clone, Default)]
struct Ending {
    /// Whether the run was won. The other metrics stop there.
    won: bool,
    /// How long the run lasted, up to its win.
    #[schema(unit = "s")]
    seconds: f32,
}

impl Registry {
    /// Makes each field of the resource `T` a metric: `sim` and `sweep` report it, the editor shows
    /// it, and plots and expectations know it as `metrics.NAME`. It [lasts](Self::lasting) for the
    /// whole run.
    ///
    /// Metrics that are added later come first, and take the place of any with the same name.
    pub fn metrics<T: Record>(&mut self) -> &mut Self {
        let headlines: Vec<_> =
            struct_info::<T>().fields.iter().map(|it| Headline::plain(&it.name)).collect();
        self.metrics_headed::<T>(&headlines)
    }

    /// Like [`metrics`](Self::metrics), where the editor's tables show only `headlines`.
    pub fn metrics_headed<T: Record>(&mut self, headlines: &[Headline]) -> &mut Self {
        self.hook(MetricSet {
            infos: MetricSet::infos_of::<T>(headlines),
            read: |world| world.resource::<T>().to_value().into_fields(),
        });
        self.lasting::<T>()
    }

    /// The metric `name` of `T` has no value while `is_missing` says so, as a mean of nothing has
    /// none. It is then `null` in JSON, and meets no expectation.
    pub fn metric_missing_if<T: Record>(
        &mut self,
        name: &'static str,
        is_missing: fn(&T) -> bool,
    ) -> &mut Self {
        self.hook(Gap { name, is_missing: Box::new(move |world| is_missing(&world.resource())) })
    }

    /// The descriptions of what [`World::metrics`] gives, in its order.
    pub fn metric_infos(&self) -> Vec<&MetricInfo> {
        static SHOWN: LazyLock<Vec<MetricInfo>> = LazyLock::new(|| {
            let headlines = [Headline::new("won", "Won"), Headline::new("seconds", "Length")];
            MetricSet::infos_of::<Ending>(&headlines)
        });
        static UNSHOWN: LazyLock<Vec<MetricInfo>> =
            LazyLock::new(|| MetricSet::infos_of::<Ending>(&[]));
        let can_be_won = self.hooks::<Victory>().next().is_some();
        let ending = if can_be_won { &*SHOWN } else { &*UNSHOWN };
        let mut infos: Vec<&MetricInfo> = Vec::new();
        for info in self.hooks::<MetricSet>().rev().flat_map(|set| &set.infos).chain(ending) {
            if infos.iter().all(|known| known.field.name != info.field.name) {
                infos.push(info);
            }
        }
        infos
    }
}

impl World {
    /// The [metrics](Registry::metrics) of every plug-in, then `won` and `seconds`. Once the game
    /// is won they stay as they were then.
    pub fn metrics(&self) -> Fields {
        if let Some(win) = &self.win {
            return win.1.clone();
        }
        let won_at = self.won_at();
        let seconds = won_at.unwrap_or(self.tick()) as f32 / TICKS_PER_SECOND as f32;
        let ending = Ending { won: won_at.is_some(), seconds }.to_value().into_fields();
        let sets = self.registry().hooks::<MetricSet>().rev().map(|set| (set.read)(self));
        let mut metrics = Fields::default();
        for set in sets.chain([ending]) {
            for (name, value) in set.iter() {
                if metrics.get(name).is_none() {
                    metrics.set(name.clone(), value.clone());
                }
            }
        }
        for gap in self.registry().hooks::<Gap>().filter(|gap| (gap.is_missing)(self)) {
            metrics.set(gap.name.into(), Value::Option(None));
        }
        metrics
    }
}
