//! Keeps the nodes of sprites in step, working out only those that look different.

use std::sync::Arc;

use glam::Vec2;
use hecs::EntityRef;

use super::looks::{Look, LookHook};
use super::{DrawOrder, Layer, Node, NodeId, Quad, RenderingBackend, Texture};
use crate::Rect;
use crate::basics::{AnimatedSprite, Fill, Parent, Region, Sprite, Transform};
use crate::project::Project;
use crate::sim::{Among, Entity, Identity, World};

#[derive(Default)]
pub(super) struct SpriteNodes {
    /// By the entity's index.
    shown: Vec<Option<Shown>>,
    /// By the entity's index too. These are apart, since most of a large level needs no more.
    glances: Vec<Glance>,
    /// How many there are.
    count: usize,
    /// Where their textures came from.
    project: Option<Arc<Project>>,
}

/// A sprite as the backend has it.
struct Shown {
    entity: Entity,
    sprite: Sprite,
    setting: Setting,
    node: Node,
}

/// Enough of a sprite to tell that it is still out of sight.
#[derive(Clone, Copy, Default)]
struct Glance {
    /// `None` if the backend has no node here.
    entity: Option<Entity>,
    own: Transform,
    /// `None` if it scrolls, and may show anywhere.
    bounds: Option<Rect>,
    last_seen: u32,
}

/// Out of sight, a sprite that has not moved is looked at on one pass in this many.
const PASSES_A_ROUND: u32 = 64;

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
    /// Whether their place is.
    is_carried: bool,
    looks: Vec<&'a LookHook>,
}

impl SpriteNodes {
    /// `pass` is one more than in the last call. With a `view`, what lies outside it may lag.
    pub fn update(
        &mut self,
        world: &World,
        among: Among<'_>,
        view: Option<Rect>,
        pass: u32,
        backend: &mut impl RenderingBackend,
    ) {
        let old_project = self.project.replace(world.project().clone());
        let has_same_textures = old_project.is_some_and(|old| Arc::ptr_eq(&old, world.project()));
        let registry = world.registry();
        let plan = |entity: EntityRef<'_>| {
            let is_linked = entity.has::<Layer>() || registry.is_linked(entity);
            let is_carried = entity.has::<Parent>() || registry.hold_on(entity).is_some();
            Some(Plan { is_linked, is_carried, looks: registry.looks_for(entity) })
        };
        type Drawn<'a> = (&'a Identity, &'a Transform, &'a Sprite, Option<&'a AnimatedSprite>);
        let view = view.filter(|_| has_same_textures);
        let mut seen = 0;
        world.each_by_plan::<Drawn, _>(among, plan, |plan, entity, drawn| {
            let (identity, own, sprite, animation) = drawn;
            let index = entity.id() as usize;
            if let Some((view, glance)) = view.zip(self.glances.get_mut(index))
                && !plan.is_carried
                && glance.entity == Some(entity)
                && glance.own == *own
                && glance.bounds.is_some_and(|bounds| !bounds.intersects(view))
                && (entity.id() / 64).wrapping_add(pass) % PASSES_A_ROUND != 0
            {
                glance.last_seen = pass;
                seen += 1;
                return;
            }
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
            let is_same =
                |old: &Shown| has_same_textures && old.setting == setting && old.sprite == *sprite;
            if !slot.as_ref().is_some_and(is_same) {
                let node = setting.node(world.project(), &sprite);
                if slot.as_ref().is_none_or(|old| old.node != node) {
                    backend.sync_node(NodeId::sprite(entity), &node);
                }
                *slot = Some(Shown { entity, sprite: sprite.into_owned(), setting, node });
            }
            let bounds = slot
                .as_ref()
                .map(|it| &it.node)
                .filter(|it| it.parallax == Vec2::ONE)
                .map(|it| it.bounds);
            self.count += usize::from(self.glances[index].entity.is_none());
            self.glances[index] =
                Glance { entity: Some(entity), own: *own, bounds, last_seen: pass };
            seen += 1;
        });
        match among {
            Some(entities) => {
                entities.iter().for_each(|entity| self.sweep(entity.id() as usize, pass, backend))
            }
            None if seen == self.count => {}
            None => (0..self.glances.len()).for_each(|index| self.sweep(index, pass, backend)),
        }
    }

    fn sweep(&mut self, index: usize, pass: u32, backend: &mut impl RenderingBackend) {
        let stale = self.glances.get_mut(index).filter(|it| it.last_seen != pass);
        if let Some(gone) = stale.and_then(|it| it.entity.take()) {
            self.shown[index] = None;
            self.count -= 1;
            backend.remove_node(NodeId::sprite(gone));
        }
    }

    fn slot(&mut self, entity: Entity) -> &mut Option<Shown> {
        let index = entity.id() as usize;
        if index >= self.shown.len() {
            self.shown.resize_with(index + 1, || None);
            self.glances.resize(index + 1, Glance::default());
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
