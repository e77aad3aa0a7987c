//! Resolves a whole level, for whoever spawns or checks it.

use foldhash::HashSet;

use super::Level;
use super::arrivals::Arrivals;
use super::report::Report;
use super::resolve::Resolver;
use super::stretches::resolve_in_stretches;
use crate::problem::{Finding, Problem, Severity};
use crate::scene::{Blueprint, Size, used_twice};

/// What was wrong with a level when it was [resolved](Level::resolve).
pub struct Resolution<'a> {
    level: &'a Level,
    resolver: Resolver<'a>,
    report: Report,
    arrivals: Arrivals<'a>,
}

impl Resolution<'_> {
    /// Adds what a check of the spawned entities has found.
    pub fn add(&mut self, finding: Finding) {
        self.report.add(finding);
    }

    /// The problems of the project's schema files, of the prefabs that were used, and of the level.
    pub fn problems(mut self) -> Vec<Problem> {
        let lost = self.arrivals.found.into_iter().filter_map(|it| self.level.check_arrival(it));
        lost.for_each(|finding| self.report.add(finding));
        let Level { path, scene, project } = self.level;
        let mut problems = project.schema_problems().to_vec();
        problems.extend(self.report.finish(scene, path, self.resolver));
        problems
    }
}

impl Level {
    /// Hands `spawn` each entity in scene order, those inside prefab instances too. Bad values are
    /// left out. `spawn` says whether the entity's id was still free.
    pub fn resolve(&self, mut spawn: impl FnMut(&Blueprint) -> bool) -> Resolution<'_> {
        let mut resolver = Resolver::new(&self.project, &[]);
        let mut report = Report::default();
        let mut arrivals = Arrivals::new(self.catalog());
        let mut is_measured = false;
        resolve_in_stretches(&self.scene, &self.project, |entries| {
            for ((place, entry), resolved) in entries {
                // Measuring costs a pass over the text, so it waits for a prefab that could matter.
                if !is_measured
                    && resolver.largest_prefab.may_exceed(self.scene.len(), self.limit())
                {
                    is_measured = true;
                    if let Some(refusal) = self.excess() {
                        report.add(refusal);
                        break;
                    }
                }
                for blueprint in resolved.unwrap_or_else(|| resolver.resolve(place, entry)) {
                    arrivals.look_at(&blueprint);
                    if !spawn(&blueprint) {
                        let message = used_twice(&blueprint.id);
                        report.add(Finding::new(Severity::Error, message).at(&entry.id, &[]));
                    }
                }
                report.take_flaws(&entry.id, &mut resolver);
            }
        });
        Resolution { level: self, resolver, report, arrivals }
    }

    /// Every error and warning that reading finds, in the file and in its prefabs. Whether its
    /// names lead somewhere is a matter for whoever spawns it.
    pub fn check(&self) -> Vec<Problem> {
        let mut ids = HashSet::default();
        self.resolve(|blueprint| ids.insert(blueprint.id.clone())).problems()
    }

    fn limit(&self) -> Size {
        if self.is_prefab() { Size::LARGEST_PREFAB } else { Size::LARGEST_SCENE }
    }

    /// Finds out, before any memory is spent on it, whether the level is too large to spawn.
    fn excess(&self) -> Option<Finding> {
        let mut resolver = Resolver::new(&self.project, &[]);
        let mut size = Size::default();
        let limit = self.limit();
        self.scene.entries().find_map(|(_, entry)| {
            size += resolver.size(entry);
            Some(Finding::new(Severity::Error, size.excess(limit)?).at(&entry.id, &[]))
        })
    }
}
