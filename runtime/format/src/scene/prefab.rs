//! Prefabs: scenes whose first entity is a root that other files can place.

use foldhash::HashSet;

use super::size::Size;
use super::{Blueprint, Order};
use crate::problem::Problem;
use crate::value::EntityId;

/// A prefab file, with the prefabs inside it expanded.
#[derive(Debug, Default)]
pub struct Prefab {
    /// The root comes first.
    pub(crate) blueprints: Vec<Blueprint>,
    pub(crate) ids: HashSet<EntityId>,
    pub(crate) size: Size,
    /// Its own problems, and those of the prefabs inside it.
    pub problems: Vec<Problem>,
}

impl Prefab {
    /// The entities of an instance called `id`: the root as `id`, the others as `id/NAME`.
    pub fn instantiate(&self, id: &EntityId, order: Order) -> Vec<Blueprint> {
        let Some(root) = self.blueprints.first().map(|root| &root.id) else { return Vec::new() };
        let mut rename = |local: &mut EntityId| {
            if local == root {
                *local = id.clone();
            } else if self.ids.contains(local) {
                *local = EntityId::new(format!("{id}/{}", part_name(local, root)));
            }
        };
        let mut blueprints = self.blueprints.clone();
        for (blueprint, part) in blueprints.iter_mut().zip(0..) {
            blueprint.order = Order { part, ..order };
            rename(&mut blueprint.id);
            for (_, fields) in &mut blueprint.components {
                fields.visit_references(&mut rename);
            }
        }
        blueprints
    }
}

/// What follows an instance's id for the entity `local`. The root's own parts count as the prefab's.
pub(crate) fn part_name<'a>(local: &'a str, root: &str) -> &'a str {
    local.strip_prefix(root).and_then(|rest| rest.strip_prefix('/')).unwrap_or(local)
}
