//! Warns of components that do nothing, for want of another.

use std::any::TypeId;

use hecs::Without;

use super::{
    AnimatedSprite, Camera, Collider, Light, Particles, Shadow, Sprite, Transform, Velocity,
};
use crate::Fix;
use crate::problem::{Finding, Severity};
use crate::scene::{Edit, FieldPath};
use crate::schema::{Component, Name, Registry};
use crate::world::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.needs::<Sprite, Transform>("is not drawn");
    registry.needs::<Light, Transform>("gives no light");
    registry.needs::<Shadow, Transform>("casts no shadow");
    registry.needs::<Particles, Transform>("gives off no particles");
    registry.needs::<Collider, Transform>("blocks nothing");
    registry.needs::<Velocity, Transform>("does not move");
    registry.needs::<Camera, Transform>("cannot be followed");
    registry.needs::<AnimatedSprite, Sprite>("shows no animation");
    registry.check_structure(needs_are_met);
}

struct Need {
    /// The component, and the one that it needs.
    names: [&'static str; 2],
    outcome: &'static str,
    matters: fn(&World, Entity) -> bool,
    check: fn(&Need, &World) -> Vec<Finding>,
}

impl Registry {
    /// Warns of an entity that has a `T` but no `Needed`, and offers to add that. The warning ends
    /// in "so it" and the `outcome`, such as "is not drawn".
    pub fn needs<T: Component, Needed: Component>(&mut self, outcome: &'static str) -> &mut Self {
        self.needs_where::<T, Needed>(outcome, |_, _| true)
    }

    /// Like [`needs`](Self::needs), only for the entities for which it `matters`.
    pub fn needs_where<T: Component, Needed: Component>(
        &mut self,
        outcome: &'static str,
        matters: fn(&World, Entity) -> bool,
    ) -> &mut Self {
        self.hook(Need {
            names: [T::NAME, Needed::NAME],
            outcome,
            matters,
            check: Need::unmet::<T, Needed>,
        })
    }
}

impl World {
    /// `component`, and all that `entity` would [need](Registry::needs) with it.
    pub fn with_needs(&self, entity: Entity, component: &str) -> Vec<Name> {
        let is_described = |name| self.registry().find(name).is_none_or(|it| it.is_described());
        let mut all = indexmap::IndexSet::from([Name::new(component)]);
        let mut next = 0;
        while let Some(name) = all.get_index(next).cloned() {
            let needs = self.registry().hooks::<Need>().filter(|need| need.names[0] == name);
            let needs = needs.filter(|need| !need.names.into_iter().any(is_described));
            all.extend(needs.filter(|it| (it.matters)(self, entity)).map(|it| it.names[1].into()));
            next += 1;
        }
        all.into_iter().collect()
    }
}

fn needs_are_met(world: &World) -> Vec<Finding> {
    world.registry().hooks::<Need>().flat_map(|need| (need.check)(need, world)).collect()
}

impl Need {
    fn unmet<T: Component, Needed: Component>(&self, world: &World) -> Vec<Finding> {
        // A scene in which nothing has a place is a list of data.
        let is_data = TypeId::of::<Needed>() == TypeId::of::<Transform>()
            && world.query::<&Transform>().iter().len() == 0;
        // Adding that name would give the entity a game's own component, which does not help.
        let is_replaced = !world.registry().means::<Needed>();
        if is_data || is_replaced {
            return Vec::new();
        }
        let warn = |entity: Entity| {
            let id = world.id(entity);
            let has = T::NAME;
            let needed = Needed::NAME;
            let outcome = self.outcome;
            let message = format!("`{id}` has `{has}` but no `{needed}`, so it {outcome}");
            let add = Edit::Set(FieldPath::new(&id, needed), "()".into());
            let fix = Fix::edit(format!("Add {needed}"), add);
            Finding::new(Severity::Warning, message).at(&id, &[has]).mended_by([fix])
        };
        let lacking = world.in_order::<Without<&T, &Needed>>().into_iter();
        lacking
            .filter(|entity| (self.matters)(world, *entity))
            .take(crate::limits::MAX_PROBLEMS)
            .map(warn)
            .collect()
    }
}
