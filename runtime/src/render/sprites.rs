//! The node of an entity with a `Transform` and a `Sprite`.

use glam::Vec2;

use super::looks::{Look, Parts};
use super::{Node, NodeId, Quad, Texture, effects};
use crate::Rect;
use crate::gameplay::{Fill, Region, Sprite, Transform};
use crate::project::Project;
use crate::sim::{Among, Entity, Identity, World};

pub(super) fn draw(world: &World, among: Among<'_>, show: &mut impl FnMut(NodeId, Node)) {
    world.each::<(Entity, &Identity, Parts)>(among, |(entity, identity, parts)| {
        let look = Look::new(parts);
        let Some((placement, sprite)) = world.placement(entity).zip(look.sprite(world)) else {
            return;
        };
        let layer = world.layer(entity);
        if !layer.visible {
            return;
        }
        let mut quad =
            sprite_quad(world.project(), &sprite, look.placement(placement, world.tick()));
        quad.color.0[3] *= layer.opacity;
        let order = layer.draw_order(sprite.z_position, placement.position.y, identity.order);
        let node = Node {
            parallax: layer.parallax,
            parallax_origin: layer.parallax_origin,
            ..Node::new(order, [quad].into())
        };
        show(NodeId { entity, part: 0 }, node);
    });
    effects::draw(world, among, show);
}

/// What `sprite` looks like at `placement`: mirrored first, then turned.
pub fn sprite_quad(project: &Project, sprite: &Sprite, placement: Transform) -> Quad {
    let found = (!sprite.texture_name.is_empty()).then(|| project.texture(&sprite.texture_name));
    let region = sprite.region.filter(|_| matches!(found, Some(Ok(_))));
    let texture = found.map(|found| found.unwrap_or_else(|_| Texture::placeholder()));
    let own_size = texture.as_ref().map_or(Vec2::ZERO, Texture::size);
    let source = region.map_or(Rect::between(Vec2::ZERO, own_size), Region::rect);
    let size = sprite.render_size.unwrap_or(source.size());

    let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
    let flip = Vec2::new(sign(sprite.flip_x != sprite.mirrored), sign(sprite.flip_y));
    let corners = Rect::centered(Vec2::ZERO, size)
        .corners()
        .map(|corner| placement.apply(corner * flip + sprite.offset));
    let repeats = if sprite.fill == Fill::Repeat && texture.is_some() {
        size / source.size()
    } else {
        Vec2::ONE
    };
    let mut color = sprite.tint;
    color.0[3] *= sprite.opacity;
    Quad { corners, texture, source, repeats, color, is_additive: false }
}
