//! What outlasts a scene: how each level was left, what crosses an exit, and save games.
//!
//! All of it is kept as differences from what is authored, so it still fits after an edit.

mod entities;
mod saved;
mod scene;

use hecs::EntityRef;
pub use saved::SavedGame;
pub(super) use scene::SceneMemory;

use super::World;
use crate::schema::{
    Component, Field, FieldInfo, Kind, Record, Registry, StructInfo, Value, struct_info, unlimited,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.yielding_component::<StartsAfresh>();
}

/// Makes the level start afresh each time that it is entered. Without one, it stays as it was left.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StartsAfresh {
    /// Whether only this entity and its parts start afresh, as an enemy that comes back does.
    pub only_this: bool,
}

/// How long a resource lasts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Span {
    /// It stays with its scene.
    Scene,
    /// It crosses exits, and a restart takes it back.
    Game,
    /// Not even a restart takes it back.
    Run,
}

pub(super) struct KeptResource {
    pub span: Span,
    pub name: &'static str,
    info: fn() -> StructInfo,
    read: fn(&World) -> Option<Value>,
    write: fn(&mut World, &Value),
    pub copy: fn(&World, &mut World),
}

/// Takes something from the world that was left into the next scene.
pub(super) struct Crossing(pub fn(&World, &mut World));

struct Fleeting(fn(EntityRef<'_>) -> bool);

impl Registry {
    /// Keeps the resource `T` with its scene, which has it again when the game comes back there.
    /// A game's own resources that are not marked go through exits, and are not in save games.
    pub fn remembered<T: Record>(&mut self) -> &mut Self {
        self.keep_resource::<T>(Span::Scene)
    }

    /// Takes the resource `T` through exits and into save games. A restart puts it back to what it
    /// was at the last exit or checkpoint, as it does the level.
    pub fn saved<T: Record>(&mut self) -> &mut Self {
        self.keep_resource::<T>(Span::Game)
    }

    /// Like [`saved`](Self::saved), for a resource that counts on through a restart.
    pub fn lasting<T: Record>(&mut self) -> &mut Self {
        self.keep_resource::<T>(Span::Run)
    }

    fn keep_resource<T: Record>(&mut self, span: Span) -> &mut Self {
        self.hook(KeptResource {
            span,
            name: T::NAME,
            info: struct_info::<T>,
            read: |world| world.stored_resource().map(T::to_value),
            write: |world, value| world.change_resource(|it: &mut T| *it = T::from_value(value)),
            copy: |left, next| {
                if let Some(old) = left.stored_resource::<T>() {
                    next.change_resource(|new: &mut T| new.clone_from(old));
                }
            },
        })
    }

    /// Gives the `T` of the controlled entity to the one of the next scene.
    pub fn carried<T: Component>(&mut self) -> &mut Self {
        self.on_crossing(|left, next| {
            let old = left.controlled().and_then(|it| left.get::<T>(it));
            if let Some((old, new)) = old.zip(next.controlled()) {
                next.insert(new, T::clone(&old));
            }
        })
    }

    /// Lets `carry` take anything from the world that was left into the one that is entered.
    pub fn on_crossing(&mut self, carry: fn(&World, &mut World)) -> &mut Self {
        self.hook(Crossing(carry))
    }

    /// A scene forgets what was spawned in it with a `T`, as it does shots in flight.
    pub fn fleeting<T: Component>(&mut self) -> &mut Self {
        self.hook(Fleeting(|entity| entity.has::<T>()))
    }
}

impl World {
    /// Has the game come back to the end of this tick when it [restarts](super::Game::restart).
    pub fn mark_checkpoint(&mut self) {
        self.is_checkpoint = true;
    }

    pub(super) fn store_resources(&self, is_wanted: fn(Span) -> bool) -> Vec<Stored> {
        let hooks = self.registry().hooks::<KeptResource>().filter(|it| is_wanted(it.span));
        let store = |hook: &KeptResource| {
            Some(Stored { name: hook.name.into(), ron: (hook.read)(self)?.to_string() })
        };
        hooks.filter_map(store).collect()
    }

    pub(super) fn restore_resources(&mut self, stored: &[Stored], is_wanted: fn(Span) -> bool) {
        let project = self.project().clone();
        for hook in project.registry().hooks::<KeptResource>().filter(|it| is_wanted(it.span)) {
            for Stored { ron, .. } in stored.iter().filter(|it| it.name == hook.name) {
                let kind = Kind::Struct(project.registry().widened(&(hook.info)()).into());
                read_state(hook.name, &kind, ron).inspect(|value| (hook.write)(self, value));
            }
        }
    }
}

/// A resource, as RON.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(super) struct Stored {
    name: String,
    ron: String,
}

/// Reads state that a game has written, which may lie outside the limits of its fields. What no
/// longer fits its type starts afresh.
fn read_state(name: &str, kind: &Kind, ron: &str) -> Option<Value> {
    let read = FieldInfo::new(name, "", unlimited(kind)).parse(ron);
    read.inspect_err(|cause| log::warn!("`{name}` starts afresh: {cause}")).ok()
}
