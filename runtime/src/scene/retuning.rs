//! Finds what a change has broken, without checking a level in which nothing could break.

use std::sync::Arc;

use foldhash::HashSet;

use super::{Blueprint, Level, Resolver};
use crate::problem::Problem;
use crate::schema::{ComponentId, EntityId, Name, Value};

impl Level {
    /// The errors that it has and `earlier` has not.
    pub fn new_errors(&self, earlier: &Self) -> Vec<Problem> {
        let numbers_matter = self.registry().checks().iter().any(|check| check.reads_numbers);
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

    /// Whether it differs from `earlier` in well-formed numbers and flags alone.
    pub fn is_retuning_of(&self, earlier: &Self) -> bool {
        let is_retuned = |id: &EntityId| {
            let Some((place, entry)) = self.scene.entry(id) else { return false };
            let mut resolver = Resolver::new(&self.project, &[]);
            let (before, after) = (earlier.blueprints(id), resolver.resolve(place, entry));
            let is_alike = |(a, b): (&Blueprint, &Blueprint)| {
                a.id == b.id && a.prefab == b.prefab && all_but_numbers(a) == all_but_numbers(b)
            };
            resolver.reader.flaws.is_empty()
                && before.len() == after.len()
                && before.iter().zip(&after).all(is_alike)
        };
        Arc::ptr_eq(&self.project, &earlier.project)
            && self.scene.changed_ids(&earlier.scene).iter().all(is_retuned)
    }
}

fn all_but_numbers(blueprint: &Blueprint) -> Vec<(ComponentId, Vec<(&Name, &Value)>)> {
    use Value::{Bool, Color, Float, Int, Vec2};
    let is_kept = |(_, value): &(&Name, &Value)| {
        !matches!(value.present(), Some(Bool(_) | Int(_) | Float(_) | Vec2(_) | Color(_)))
    };
    let components = blueprint.components.iter();
    components.map(|(id, fields)| (*id, fields.iter().filter(is_kept).collect())).collect()
}
