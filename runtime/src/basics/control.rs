//! Which entities the devices drive, and how.

use glam::Vec2;

use super::Input;
use crate::schema::{Component, Registry};
use crate::world::{Action, Entity, Identity, World};

struct Controlled {
    drive: fn(&mut World, &Input),
    all: fn(&World) -> Vec<Entity>,
}

struct ActionWhile(Action, fn(&World) -> bool);

struct AimOrigin(fn(&World, Entity) -> Option<Vec2>);

/// Keys that set one of the flags of [`Input`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Button {
    /// Its name, keys and gamepad buttons.
    pub action: Action,
    /// Where an `Input` keeps it.
    pub flag: fn(&mut Input) -> &mut bool,
}

impl Registry {
    /// The keyboard, the mouse, gamepads and recordings write the [`Input`] of each entity with a
    /// `T`. The camera follows the first, and expectations and plots know that one as `player`.
    pub fn controlled<T: Component>(&mut self) -> &mut Self {
        self.hook(Controlled {
            drive: |world, wanted| {
                for input in world.query_mut::<&mut Input>().with::<&T>() {
                    input.clone_from(wanted);
                }
            },
            all: World::in_order::<&T>,
        })
    }

    /// The mouse aims from the point that `origin` gives for the controlled entity, such as its
    /// hand. With none, it aims from the entity's middle.
    pub fn aim_origin(&mut self, origin: fn(&World, Entity) -> Option<Vec2>) -> &mut Self {
        self.hook(AimOrigin(origin))
    }

    /// Like [`action`](Self::action), for one that a world has only while `is_on` says so. If Space
    /// is among its keys, that does not shoot then.
    pub fn action_while(&mut self, action: Action, is_on: fn(&World) -> bool) -> &mut Self {
        self.hook(ActionWhile(action, is_on))
    }

    /// Its [actions](Self::actions), and then those that a world has only [at times](Self::action_while).
    pub fn all_actions(&self) -> impl Iterator<Item = &Action> {
        self.actions().iter().chain(self.hooks().map(|ActionWhile(action, _)| action))
    }

    /// Like [`action`](Self::action), for keys that set a `flag` of [`Input`] in place of a name.
    pub fn button(&mut self, action: Action, flag: fn(&mut Input) -> &mut bool) -> &mut Self {
        self.hook(Button { action, flag })
    }
}

impl World {
    /// The first entity that is [controlled](Registry::controlled), in scene order.
    pub fn controlled(&self) -> Option<Entity> {
        self.all_controlled().first().copied()
    }

    /// Each of them.
    pub fn all_controlled(&self) -> Vec<Entity> {
        let hooks = self.registry().hooks::<Controlled>();
        let mut all: Vec<_> = hooks.flat_map(|hook| (hook.all)(self)).collect();
        if all.len() > 1 {
            all.sort_by_key(|entity| self.get::<Identity>(*entity).map(|who| who.order));
            all.dedup();
        }
        all
    }

    /// The actions that it has [for now](Registry::action_while).
    pub fn passing_actions(&self) -> Vec<Action> {
        let hooks = self.registry().hooks::<ActionWhile>();
        hooks.filter(|ActionWhile(_, is_on)| is_on(self)).map(|hook| hook.0).collect()
    }

    /// Gives `input` to each entity that is controlled.
    pub fn control(&mut self, input: &Input) {
        let project = self.project().clone();
        for hook in project.registry().hooks::<Controlled>() {
            (hook.drive)(self, input);
        }
    }

    /// Where `entity` [aims from](Registry::aim_origin), if that is not its middle.
    pub fn aim_origin(&self, entity: Entity) -> Option<Vec2> {
        self.registry().hooks().rev().find_map(|AimOrigin(origin)| origin(self, entity))
    }
}
