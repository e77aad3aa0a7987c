//! How plug-ins change the look of a sprite, without changing the `Sprite`.

use std::borrow::Cow;

use glam::Vec2;
use hecs::EntityRef;

use crate::basics::{AnimatedSprite, Sprite, Transform};
use crate::schema::{Color, Component, Registry};
use crate::sim::World;

/// How an entity's sprite shows on this tick. See [`Registry::look`].
#[non_exhaustive]
pub struct Look<'a> {
    /// The world that it is in.
    pub world: &'a World,
    /// The sprite, at its current frame. `to_mut` gives a copy to change.
    pub sprite: Cow<'a, Sprite>,
    /// Multiplies its tint.
    pub shade: Color,
    /// How far from its place it is drawn, in world space.
    pub shift: Vec2,
    /// How much further it is turned, in radians.
    pub turn: f32,
}

type Change = dyn Fn(&mut Look<'_>, EntityRef<'_>) + Send + Sync;

pub(super) struct LookHook {
    is_on: fn(EntityRef<'_>) -> bool,
    change: Box<Change>,
}

impl Registry {
    /// Lets `change` alter how the sprite of each entity with a `T` shows, as a flash does. Several
    /// act in the order in which they were added.
    pub fn look<T: Component>(
        &mut self,
        change: impl Fn(&mut Look<'_>, &T) + Send + Sync + 'static,
    ) -> &mut Self {
        self.hook(LookHook {
            is_on: |entity| entity.has::<T>(),
            change: Box::new(move |look, entity| {
                if let Some(component) = entity.get::<&T>() {
                    change(look, &component);
                }
            }),
        })
    }

    /// The hooks that act on entities with the components of `entity`.
    pub(super) fn looks_for(&self, entity: EntityRef<'_>) -> Vec<&LookHook> {
        self.hooks::<LookHook>().filter(|hook| (hook.is_on)(entity)).collect()
    }
}

impl<'a> Look<'a> {
    pub(super) fn new(
        world: &'a World,
        sprite: &'a Sprite,
        animation: Option<&AnimatedSprite>,
    ) -> Self {
        let mut sprite = Cow::Borrowed(sprite);
        if let Some(animation) = animation {
            animate(world, sprite.to_mut(), animation);
        }
        Self { world, sprite, shade: Color::WHITE, shift: Vec2::ZERO, turn: 0.0 }
    }

    pub(super) fn change(&mut self, hooks: &[&LookHook], entity: hecs::Entity) {
        if !hooks.is_empty()
            && let Some(view) = self.world.view(entity)
        {
            hooks.iter().for_each(|hook| (hook.change)(self, view));
        }
    }

    /// The sprite to draw and its place, for an entity at `placement`. `None` if it is hidden.
    pub(super) fn finish(
        mut self,
        mut placement: Transform,
    ) -> Option<(Cow<'a, Sprite>, Transform)> {
        if self.shade != Color::WHITE {
            let tint = &mut self.sprite.to_mut().tint.0;
            tint.iter_mut().zip(self.shade.0).for_each(|(channel, factor)| *channel *= factor);
        }
        placement.position += self.shift;
        placement.rotation += self.turn;
        (!self.sprite.hidden).then_some((self.sprite, placement))
    }
}

fn animate(world: &World, sprite: &mut Sprite, animation: &AnimatedSprite) {
    if animation.is_moving && !animation.moving_texture.is_empty() {
        sprite.texture_name = animation.moving_texture.clone();
    }
    let name = Some(&sprite.texture_name).filter(|name| !name.is_empty());
    if let Some(sheet) = name.and_then(|name| world.project().texture(name).ok()) {
        sprite.region = Some(animation.region(sprite.region, sheet.dimensions()));
    }
}
