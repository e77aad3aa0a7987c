//! Keeps the nodes of sprites in step, working out only those that look different.

use std::sync::Arc;

use glam::Vec2;
use hecs::EntityRef;

use super::looks::{Look, LookHook};
use super::{DrawOrder, Layer, Node, NodeId, Quad, RenderingBackend, Texture};
use crate::Rect;
use crate::basics::{AnimatedSprite, Fill, Region, Sprite, Transform};
use crate::project::Project;
use crate::sim::{Among, Entity, Identity, World};

#[derive(Default)]
pub(super) struct SpriteNodes {
    /// By the entity's index.
    shown: Vec<Option<Shown>>,
    /// Where their textures came from.
    project: Option<Arc<Project>>,
}

/// A sprite as the backend has it.
struct Shown {
    entity: Entity,
    sprite: Sprite,
    setting: Setting,
    node: Node,
    last_seen: u64,
}

/// All else that a sprite's node follows from.
#[derive(PartialEq)]
struct Setting {
    placement: Transform,
    layer: Layer,
    order: DrawOrder,
}

/// What is the same for all entities with the same components.
struct Plan<'a> {
    /// Whether their place or layer is more than their own `Transform` says.
    is_linked: bool,
    looks: Vec<&'a LookHook>,
}

impl SpriteNodes {
    /// `pass` is a number that no earlier call had.
    pub fn update(
        &mut self,
        world: &World,
        among: Among<'_>,
        pass: u64,
        backend: &mut impl RenderingBackend,
    ) {
        let old_project = self.project.replace(world.project().clone());
        let has_same_textures = old_project.is_some_and(|old| Arc::ptr_eq(&old, world.project()));
        let registry = world.registry();
        let plan = |entity: EntityRef<'_>| {
            let is_linked = entity.has::<Layer>() || registry.is_linked(entity);
            Some(Plan { is_linked, looks: registry.looks_for(entity) })
        };
        type Drawn<'a> = (&'a Identity, &'a Transform, &'a Sprite, Option<&'a AnimatedSprite>);
        world.each_by_plan::<Drawn, _>(among, plan, |plan, entity, drawn| {
            let (identity, own, sprite, animation) = drawn;
            let (at, layer) = match plan.is_linked {
                true => (world.placement(entity).unwrap_or(*own), world.layer(entity)),
                false => (*own, Layer::default()),
            };
            if !layer.visible {
                return;
            }
            let animation = animation.filter(|_| !world.has::<crate::basics::Clips>(entity));
            let mut look = Look::new(world, sprite, animation);
            look.change(&plan.looks, entity);
            let Some((sprite, placement)) = look.finish(at) else { return };
            let order = layer.draw_order(sprite.z_position, at.position.y, identity.order);
            let setting = Setting { placement, layer, order };
            let slot = self.slot(entity);
            if let Some(old) = slot.take_if(|old| old.entity != entity) {
                backend.remove_node(NodeId::sprite(old.entity));
            }
            match slot {
                Some(old)
                    if has_same_textures && old.setting == setting && old.sprite == *sprite =>
                {
                    old.last_seen = pass;
                }
                _ => {
                    let node = setting.node(world.project(), &sprite);
                    if slot.as_ref().is_none_or(|old| old.node != node) {
                        backend.sync_node(NodeId::sprite(entity), &node);
                    }
                    let sprite = sprite.into_owned();
                    *slot = Some(Shown { entity, sprite, setting, node, last_seen: pass });
                }
            }
        });
        let mut sweep = |slot: &mut Option<Shown>| {
            if let Some(gone) = slot.take_if(|shown| shown.last_seen != pass) {
                backend.remove_node(NodeId::sprite(gone.entity));
            }
        };
        match among {
            Some(entities) => entities.iter().for_each(|entity| sweep(self.slot(*entity))),
            None => self.shown.iter_mut().for_each(sweep),
        }
    }

    fn slot(&mut self, entity: Entity) -> &mut Option<Shown> {
        let index = entity.id() as usize;
        if index >= self.shown.len() {
            self.shown.resize_with(index + 1, || None);
        }
        &mut self.shown[index]
    }
}

impl Setting {
    fn node(&self, project: &Project, sprite: &Sprite) -> Node {
        self.layer.node(self.order, [sprite_quad(project, sprite, self.placement)])
    }
}

/// What `sprite` looks like at `placement`: mirrored first, then turned.
pub fn sprite_quad(project: &Project, sprite: &Sprite, placement: Transform) -> Quad {
    let found = (!sprite.texture_name.is_empty()).then(|| project.texture(&sprite.texture_name));
    let first_frame = || {
        let file = found.as_ref().and_then(|_| project.texture_file(&sprite.texture_name).ok())?;
        file.reel.as_ref().map(|reel| reel.region(0))
    };
    let region = sprite.region.or_else(first_frame).filter(|_| matches!(found, Some(Ok(_))));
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
