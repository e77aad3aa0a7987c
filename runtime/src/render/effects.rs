//! The nodes that plug-ins draw beside the sprites.

use glam::Vec2;

use super::{DrawOrder, Node, NodeId, Quad, Texture};
use crate::Rect;
use crate::basics::Transform;
use crate::scene::Order;
use crate::schema::{Color, Component, Registry};
use crate::sim::{Among, Entity, Identity, World};

/// What an [effect](Registry::effect) draws with.
pub struct Artist<'a> {
    world: &'a World,
    glow: Option<Texture>,
}

impl<'a> Artist<'a> {
    /// The world that is drawn.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The project's texture called `name`.
    pub fn texture(&self, name: &str) -> Option<Texture> {
        self.world.project().texture(name).ok()
    }

    /// A soft, round light.
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color) -> Quad {
        let texture = self.glow.take().or_else(|| self.texture("glow"));
        self.glow.clone_from(&texture);
        let corners = Rect::centered(center, Vec2::splat(2.0 * radius)).corners();
        Quad { is_additive: true, ..Quad::new(corners, texture, color) }
    }
}

type Show<'a> = dyn FnMut(Entity, Node) + 'a;
type DrawEach = dyn Fn(&mut Artist<'_>, Among<'_>, &mut Show<'_>) + Send + Sync;
type DrawOnce = dyn Fn(&mut Artist<'_>) -> Vec<Quad> + Send + Sync;

struct Effect(Box<DrawEach>);

struct Overlay(Box<DrawOnce>);

impl Registry {
    /// Draws what `quads` gives for each entity with a `T` and a place, on the entity's layer and
    /// at `z_position` among its sprites. The editor neither picks nor outlines it.
    pub fn effect<T: Component>(
        &mut self,
        z_position: f32,
        quads: impl Fn(&mut Artist<'_>, Entity, &T, Transform) -> Vec<Quad> + Send + Sync + 'static,
    ) -> &mut Self {
        self.hook(Effect(Box::new(move |artist, among, show| {
            let world = artist.world;
            world.each::<(Entity, &Identity, &T)>(among, |(entity, identity, component)| {
                let Some(at) = world.placement(entity) else { return };
                let quads = quads(artist, entity, component, at);
                let Some(layer) = (!quads.is_empty()).then(|| world.layer(entity)) else { return };
                if layer.visible {
                    let order = layer.draw_order(z_position, at.position.y, identity.order);
                    show(entity, layer.node(order, quads));
                }
            });
        })))
    }

    /// Draws what `quads` gives on top of every layer, in world space.
    pub fn overlay(
        &mut self,
        quads: impl Fn(&mut Artist<'_>) -> Vec<Quad> + Send + Sync + 'static,
    ) -> &mut Self {
        self.hook(Overlay(Box::new(quads)))
    }
}

/// The node of the hook `index`: of an effect on `entity`, or with none of an overlay.
fn node_id(entity: Option<Entity>, index: u32) -> NodeId {
    let slot = entity.map_or(0, |entity| u64::from(entity.id()) + 1);
    NodeId { entity: Entity::DANGLING, part: slot << 16 | u64::from(index) }
}

pub(super) fn owner_index(id: NodeId) -> Option<u32> {
    ((id.part >> 16) as u32).checked_sub(1)
}

/// The nodes that the effects of `entities` may have.
pub(super) fn nodes_of(world: &World, entities: &[Entity]) -> impl Iterator<Item = NodeId> {
    let count = world.registry().hooks::<Effect>().count() as u32;
    entities.iter().flat_map(move |it| (0..count).map(|index| node_id(Some(*it), index)))
}

pub(super) fn draw(world: &World, among: Among<'_>, show: &mut impl FnMut(NodeId, Node)) {
    let mut artist = Artist { world, glow: None };
    for (Effect(draw), index) in world.registry().hooks().zip(0..) {
        draw(&mut artist, among, &mut |entity, node| show(node_id(Some(entity), index), node));
    }
    for (Overlay(draw), index) in world.registry().hooks().zip(0..) {
        let quads = draw(&mut artist);
        if !quads.is_empty() {
            let on_top = DrawOrder { layer: i32::MAX, z: 0.0, depth: 0.0, scene: Order::default() };
            show(node_id(None, index), Node::new(on_top, quads.into()));
        }
    }
}
