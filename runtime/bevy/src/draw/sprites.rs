//! A node of one quad as Bevy's own `Sprite`, which a game can flip, tint and animate.

use bevy_asset::Handle;
use bevy_color::{Color, ColorToComponents, Srgba};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_sprite::{Anchor, Sprite};
use levelsmith_runtime::basics::Transform as Place;
use levelsmith_runtime::render::Node;

use super::images::Images;
use crate::place::to_bevy;

/// What a level says of a `Sprite`.
pub(super) struct Look {
    image: Handle<Image>,
    color: Color,
    flip_x: bool,
    flip_y: bool,
    custom_size: Option<Vec2>,
    rect: Option<Rect>,
    anchor: Vec2,
}

impl Look {
    /// `None` if it takes a mesh. `place` is that of the node's entity.
    pub fn of(node: &Node, place: Place, world: &mut World, images: &mut Images) -> Option<Self> {
        // Undoing a turn leaves noise, which must not count as an edit.
        const FINENESS: f32 = 64.0;
        let [quad] = &node.quads[..] else { return None };
        if to_bevy(quad.repeats) != Vec2::ONE
            || to_bevy(node.parallax) != Vec2::ONE
            || quad.is_additive
        {
            return None;
        }
        let [first, _, last, _] =
            quad.corners.map(|it| (to_bevy(place.localize(it)) * FINENESS).round() / FINENESS);
        let size = (last - first).abs();
        Some(Self {
            image: quad.texture.as_ref().map(|it| images.image(world, it)).unwrap_or_default(),
            color: Srgba::from_f32_array(quad.color.0).into(),
            flip_x: last.x < first.x,
            flip_y: last.y > first.y,
            custom_size: Some(size),
            rect: quad
                .texture
                .as_ref()
                .map(|_| Rect::from_corners(to_bevy(quad.source.min), to_bevy(quad.source.max))),
            anchor: -first.midpoint(last) / size.max(Vec2::splat(1.0 / FINENESS)),
        })
    }

    /// Writes what differs from `before` to the sprite of `entity`.
    pub fn show(&self, world: &mut World, entity: Entity, before: Option<&Self>) {
        let Ok(mut entity) = world.get_entity_mut(entity) else { return };
        if before.is_none() {
            entity.insert(Sprite::default());
        }
        if before.is_none_or(|before| before.anchor != self.anchor) {
            entity.insert(Anchor(self.anchor));
        }
        let Some(mut sprite) = entity.get_mut::<Sprite>() else { return };
        macro_rules! carry_over {
            ($($field:ident),*) => {$(
                if before.is_none_or(|before| before.$field != self.$field) {
                    sprite.$field.clone_from(&self.$field);
                }
            )*};
        }
        carry_over!(image, color, flip_x, flip_y, custom_size, rect);
    }
}
