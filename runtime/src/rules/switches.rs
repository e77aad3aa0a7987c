//! What the steps `Open` and `Close` do to a game's components.

use hecs::EntityRef;

use super::steps::{Close, Open};
use super::{Acting, Flow};
use crate::schema::{Component, Registry, Who};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.step("open {entity}", |world, acting, it: Open| turn(world, acting, &it.entity, true));
    registry
        .step("close {entity}", |world, acting, it: Close| turn(world, acting, &it.entity, false));
}

/// A flag of a component that `Open` and `Close` set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// The component's name.
    pub component: &'static str,
    /// The flag's name.
    pub field: &'static str,
    /// Whether it is set.
    pub is_on: bool,
}

type Read = dyn Fn(EntityRef<'_>) -> Option<Switch> + Send + Sync;

struct SwitchHook {
    read: Box<Read>,
    turn: fn(&mut World, Entity, bool),
}

impl Registry {
    /// Has `Open` and `Close` call `turn` for an entity with a `T`, which is to set its flag `field`.
    pub fn switch<T: Component>(
        &mut self,
        field: &'static str,
        turn: fn(&mut World, Entity, bool),
    ) -> &mut Self {
        let read = move |entity: EntityRef<'_>| {
            let is_on =
                entity.get::<&T>()?.to_value().part(field)? == crate::schema::Value::Bool(true);
            Some(Switch { component: T::NAME, field, is_on })
        };
        self.hook(SwitchHook { read: Box::new(read), turn })
    }
}

impl World {
    /// What `Open` and `Close` would set in `entity`.
    pub fn switches(&self, entity: Entity) -> Vec<Switch> {
        let hooks = self.registry().hooks::<SwitchHook>();
        hooks.filter_map(|hook| (hook.read)(self.view(entity)?)).collect()
    }
}

fn turn(world: &mut World, acting: &Acting, who: &Who, is_on: bool) -> Result<Flow, String> {
    let Some(entity) = acting.entity(world, who) else { return Ok(Flow::Next) };
    let project = world.project().clone();
    for hook in project.registry().hooks::<SwitchHook>() {
        if world.view(entity).and_then(&hook.read).is_some() {
            world.keeping::<super::listeners::Listeners, _>(|it| (hook.turn)(it, entity, is_on));
        }
    }
    Ok(Flow::Next)
}
