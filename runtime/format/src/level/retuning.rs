//! Tells a change of numbers from a change of structure.

use std::sync::Arc;

use super::Level;
use super::resolve::Resolver;
use crate::names::Name;
use crate::scene::Blueprint;
use crate::schema::ComponentId;
use crate::value::{EntityId, Value};

impl Level {
    /// Whether it differs from `earlier` in well-formed numbers and flags alone.
    pub fn is_retuning_of(&self, earlier: &Self) -> bool {
        let is_retuned = |id: &EntityId| {
            let Some((place, entry)) = self.scene.entry(id) else { return false };
            let mut resolver = Resolver::new(&self.project, &[]);
            let before = earlier.blueprints(id);
            let after = resolver.resolve(place, entry);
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
