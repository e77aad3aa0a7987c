//! Draws what Levelsmith's renderer makes of a level: plain sprites as Bevy's, all else as meshes.

mod depth;
mod images;
mod meshes;
mod sprites;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use bevy_asset::Assets;
use bevy_camera::Camera2d;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};
use levelsmith_runtime::render::{Node, NodeId, NodeSet, RenderSystem, RenderingBackend};
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{TICK_SECONDS, World as Model};

use crate::place::{relative_to, to_bevy};
use crate::spawning::Spawned;
use depth::Depths;
use images::Images;
use sprites::Look;

/// A level's picture.
#[derive(Default)]
pub(crate) struct Drawing {
    renderer: RenderSystem,
    shown: HashMap<NodeId, Shown>,
    /// The model's entities, by their index.
    owners: HashMap<u32, (levelsmith_runtime::sim::Entity, EntityId)>,
    images: Images,
    depths: Depths,
    scrolling: HashSet<NodeId>,
    /// The time that has not made a tick yet.
    lag: Duration,
}

/// One node, as Bevy has it.
struct Shown {
    node: Node,
    owner: Entity,
    body: Body,
}

enum Body {
    /// The owner's own `Sprite`.
    Sprite(Look),
    /// Children of the owner, from back to front.
    Meshes(Vec<Entity>),
}

/// What the renderer has said, in order.
#[derive(Default)]
struct News(Vec<(NodeId, Option<Node>)>);

impl RenderingBackend for News {
    fn sync_node(&mut self, id: NodeId, node: &Node) {
        self.0.push((id, Some(node.clone())));
    }

    fn remove_node(&mut self, id: NodeId) {
        self.0.push((id, None));
    }
}

/// For the loader's thread, so that the frame need not.
pub(crate) fn decode_textures(model: &Model) {
    RenderSystem::default().update(model, &mut NodeSet::default());
}

/// A game with no renderer draws nothing.
fn can_draw(world: &World) -> bool {
    world.contains_resource::<Assets<Image>>()
}

impl Shown {
    fn remove(self, world: &mut World) {
        match self.body {
            Body::Sprite(_) => {
                _ = world
                    .get_entity_mut(self.owner)
                    .map(|mut it| _ = it.remove::<bevy_sprite::Sprite>())
            }
            Body::Meshes(meshes) => meshes.into_iter().for_each(|mesh| _ = world.try_despawn(mesh)),
        }
    }
}

impl Drawing {
    pub fn clear(self, world: &mut World) {
        self.shown.into_values().for_each(|shown| shown.remove(world));
    }
}

/// Draws a model that has taken the place of another.
pub(crate) fn redraw(world: &mut World, level: &mut Spawned) {
    if !can_draw(world) {
        return;
    }
    let Spawned { drawing, model, .. } = level;
    // The game may have changed a sprite, so one that stays takes only what differs.
    let mut sprites = HashMap::new();
    for (_, shown) in drawing.shown.drain() {
        match shown.body {
            Body::Sprite(_) => _ = sprites.insert(shown.owner, shown),
            Body::Meshes(_) => shown.remove(world),
        }
    }
    drawing.renderer = RenderSystem::default();
    drawing.scrolling.clear();
    drawing.owners =
        model.in_order::<()>().into_iter().map(|it| (it.id(), (it, model.id(it)))).collect();
    let earlier = drawing.images.retire();
    take_news(world, level, &mut sprites);
    drop(earlier);
    sprites.into_values().for_each(|gone| gone.remove(world));
}

/// Draws what has changed in the model. `earlier` has the sprites of the last model.
fn take_news(world: &mut World, level: &mut Spawned, earlier: &mut HashMap<Entity, Shown>) {
    let Spawned { drawing, model, entities, root, .. } = level;
    let mut news = News::default();
    drawing.renderer.update(model, &mut news);
    let mut is_reordered = false;
    let mut remade = Vec::new();
    for (id, node) in news.0 {
        let twin = id.owner_index().and_then(|index| drawing.owners.get(&index));
        let owner = twin.and_then(|(_, id)| entities.get(id)).unwrap_or(*root);
        let place = twin.and_then(|(twin, _)| model.placement(*twin)).unwrap_or_default();
        let mut old = drawing
            .shown
            .remove(&id)
            .or_else(|| if id.is_sprite() { earlier.remove(&owner) } else { None });
        drawing.scrolling.remove(&id);
        is_reordered |= !drawing.depths.has(id, node.as_ref());
        let Some(node) = node.filter(|_| world.get_entity(owner).is_ok()) else {
            old.into_iter().for_each(|old| old.remove(world));
            continue;
        };
        let body = match Look::of(&node, place, world, &mut drawing.images)
            .filter(|_| id.is_sprite())
        {
            Some(look) => {
                let before =
                    old.take_if(|old| matches!(old.body, Body::Sprite(_))).map(|old| old.body);
                look.show(
                    world,
                    owner,
                    if let Some(Body::Sprite(before)) = &before { Some(before) } else { None },
                );
                Body::Sprite(look)
            }
            None => Body::Meshes(meshes::spawn(world, owner, &node, place, &mut drawing.images)),
        };
        old.into_iter().for_each(|old| old.remove(world));
        drawing.scrolling.extend((node.parallax != levelsmith_runtime::Vec2::ONE).then_some(id));
        drawing.shown.insert(id, Shown { node, owner, body });
        remade.push(id);
    }
    if is_reordered {
        drawing.depths = Depths::of(&drawing.shown);
        remade = drawing.shown.keys().copied().collect();
    }
    drawing.depths.apply(world, *root, &drawing.shown, remade);
}

/// Draws what a tool has changed in the model.
#[cfg(all(feature = "develop", not(target_arch = "wasm32")))]
pub(crate) fn refresh(world: &mut World, level: &mut Spawned) {
    if can_draw(world) {
        take_news(world, level, &mut HashMap::new());
    }
}

/// Runs animations, sorts by y, and scrolls the layers with parallax.
pub(crate) fn update(
    world: &mut World,
    levels: &mut QueryState<Entity, With<Spawned>>,
    cameras: &mut QueryState<(&bevy_camera::Camera, Entity), With<Camera2d>>,
) {
    const MOST_LAG: Duration = Duration::from_millis(100);
    if !can_draw(world) {
        return;
    }
    let passed = world.get_resource::<Time>().map_or(Duration::ZERO, Time::delta);
    let active = cameras.iter(world).filter(|(camera, _)| camera.is_active);
    let camera = active.min_by_key(|(camera, _)| camera.order).map(|(_, entity)| entity);
    for root in levels.iter(world).collect::<Vec<_>>() {
        Spawned::scope(world, root, |world, level| {
            let first = level.model.tick();
            level.drawing.lag = (level.drawing.lag + passed).min(MOST_LAG);
            while let Some(rest) =
                level.drawing.lag.checked_sub(Duration::from_secs_f32(TICK_SECONDS))
            {
                level.drawing.lag = rest;
                level.model.step();
            }
            if level.model.tick() != first {
                take_news(world, level, &mut HashMap::new());
            }
            let drawing = &level.drawing;
            drawing.depths.apply(world, root, &drawing.shown, drawing.depths.movers());
            camera.into_iter().for_each(|camera| drawing.scroll(world, root, camera));
        });
    }
}

impl Drawing {
    fn scroll(&self, world: &mut World, root: Entity, camera: Entity) {
        let [eye, top] = [camera, root]
            .map(|it| GlobalTransform::from(relative_to(world, it, Entity::PLACEHOLDER)));
        let center = eye.reparented_to(&top).translation.truncate();
        for Shown { node, owner, body } in self.scrolling.iter().filter_map(|id| self.shown.get(id))
        {
            let Body::Meshes(meshes) = body else { continue };
            let shift = to_bevy(node.shift(center.to_array().into())).extend(0.0);
            let shift = relative_to(world, *owner, root)
                .compute_affine()
                .inverse()
                .transform_vector3(shift);
            for mesh in meshes {
                if let Some(mut transform) = world.get_mut::<Transform>(*mesh) {
                    transform.translation = shift.with_z(transform.translation.z);
                }
            }
        }
    }
}
