//! Spawns a level into a world, and checks it there.

use foldhash::HashSet;
use levelsmith_format::level::Level as LevelData;
use levelsmith_format::level::{PlainScene, Resolution};
use levelsmith_format::problem::{Finding, Problem, Problems, Severity};

use super::registry::Check;
use super::{Level, World};
use crate::crash::contain;
use crate::parallel;

/// Past this many entities, the checks are worth sharing among the cores.
const LARGE: usize = 2048;

impl World {
    fn spawn_level<'a>(&mut self, level: &'a LevelData) -> Resolution<'a> {
        self.scene = level.asset().map(|asset| asset.name).unwrap_or_default();
        self.ids.reserve(level.scene.len());
        level.resolve(|blueprint| {
            let is_free = self.entity(&blueprint.id).is_none();
            self.spawn_blueprint(blueprint);
            is_free
        })
    }
}

impl Level {
    /// Spawns every entity into a new world and poses it, without checking anything.
    pub(crate) fn spawn(&self) -> World {
        let mut world = self.spawn_unposed();
        world.pose();
        world
    }

    pub(crate) fn spawn_unposed(&self) -> World {
        let mut world = World::new(self.project.clone());
        world.spawn_level(&self.data());
        world
    }

    /// Spawns every entity into a new world, poses it, and finds all that is wrong.
    pub(crate) fn spawn_checked(&self) -> (World, Vec<Problem>) {
        let data = self.data();
        let mut world = World::new(self.project.clone());
        let mut report = world.spawn_level(&data);
        let mut crashes = Vec::from_iter(contain(|| world.pose()).err().map(|it| world.blame(it)));
        let mut findings = Vec::new();
        let is_prefab = self.is_prefab();
        let checks: Vec<_> =
            self.registry().checks().filter(|it| it.is_for_prefabs || !is_prefab).collect();
        let run = |check: &&Check| contain(|| (check.run)(&world));
        let together = if world.len() > LARGE {
            parallel::map(checks.iter().collect(), run)
        } else {
            Vec::new()
        };
        let mut together = together.into_iter();
        for check in &checks {
            // One that borrows a component to write may have met another, and panicked for that.
            match together.next().filter(Result::is_ok).unwrap_or_else(|| run(check)) {
                Ok(found) => findings.extend(found),
                Err(crash) => crashes.push(crash.of("a level check")),
            }
        }
        for crash in crashes {
            report.add(Finding::new(Severity::Error, crash.to_string()));
        }
        // What is said of a level as a whole does not hold for a prefab.
        findings
            .into_iter()
            .filter(|found| !is_prefab || found.entity.is_some())
            .for_each(|found| report.add(found));
        (world, report.problems())
    }

    /// Every error and warning: in the file, in its prefabs, and from the registry's checks.
    pub fn check(&self) -> Vec<Problem> {
        let broken = self.project.broken_textures();
        let problems = self.spawn_checked().1;
        // Spawning reads only the headers of textures. It does report what is known of their pixels.
        self.project.verify_textures();
        if self.project.broken_textures() == broken { problems } else { self.spawn_checked().1 }
    }

    /// The errors that it has and `earlier` has not.
    pub fn new_errors(&self, earlier: &Self) -> Vec<Problem> {
        let numbers_matter = self.registry().checks().any(|check| check.reads_numbers);
        if !numbers_matter && self.is_retuning_of(earlier) {
            return Vec::new();
        }
        let mut errors = self.check();
        errors.retain(Problem::is_error);
        if !errors.is_empty() {
            let known: HashSet<_> =
                earlier.check().into_iter().map(|old| (old.entity, old.message)).collect();
            errors.retain(|error| !known.contains(&(error.entity.clone(), error.message.clone())));
        }
        errors
    }

    /// This level as plain data.
    ///
    /// # Errors
    /// It has errors.
    pub fn plain(&self) -> Result<PlainScene, Problems> {
        Problems::refuse_errors(self.check()).map(|_| PlainScene::unchecked(self.data()))
    }
}
