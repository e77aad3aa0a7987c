//! The numbers by which a plug-in tells how a run went.

use super::World;
use crate::schema::{FieldInfo, Fields, Record, Registry, struct_info};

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

    /// `air_time` is "Air time".
    fn of(field: &FieldInfo) -> Self {
        let mut letters = field.name.chars();
        let initial = letters.next().into_iter().flat_map(char::to_uppercase);
        let title: String = initial.chain(letters).collect();
        Self::new(&field.name, &title.replace('_', " "))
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

impl Registry {
    /// Makes each field of the resource `T` a metric: `sim` and `sweep` report it, the editor shows
    /// it, and plots and expectations know it as `metrics.NAME`. It [lasts](Self::lasting) for the
    /// whole run.
    ///
    /// Metrics that are added later come first, and take the place of any with the same name.
    pub fn metrics<T: Record>(&mut self) -> &mut Self {
        let headlines: Vec<_> = struct_info::<T>().fields.iter().map(Headline::of).collect();
        self.metrics_headed::<T>(&headlines)
    }

    /// Like [`metrics`](Self::metrics), where the editor's tables show only `headlines`.
    pub fn metrics_headed<T: Record>(&mut self, headlines: &[Headline]) -> &mut Self {
        let describe = |field: FieldInfo| MetricInfo {
            headline: headlines.iter().find(|headline| headline.name == field.name).cloned(),
            resource: T::NAME,
            field,
        };
        self.hook(MetricSet {
            infos: struct_info::<T>().fields.into_iter().map(describe).collect(),
            read: |world| world.resource::<T>().to_value().into_fields(),
        });
        self.lasting::<T>()
    }

    /// The descriptions of what [`World::metrics`] gives, in its order.
    pub fn metric_infos(&self) -> Vec<&MetricInfo> {
        let mut infos: Vec<&MetricInfo> = Vec::new();
        for info in self.hooks::<MetricSet>().rev().flat_map(|set| &set.infos) {
            if infos.iter().all(|known| known.field.name != info.field.name) {
                infos.push(info);
            }
        }
        infos
    }
}

impl World {
    /// The [metrics](Registry::metrics) of every plug-in, as they stand.
    pub fn metrics(&self) -> Fields {
        let sets = self.registry().hooks::<MetricSet>().rev().map(|set| (set.read)(self));
        let join = |first: Fields, next: Fields| {
            let others = next.iter().filter(|(name, _)| first.get(name).is_none());
            first.iter().chain(others).map(|(name, value)| (name.clone(), value.clone())).collect()
        };
        sets.reduce(join).unwrap_or_default()
    }
}
