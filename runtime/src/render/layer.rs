//! Layers, which sprites and tiles are drawn in.

use std::sync::Arc;

use glam::Vec2;
use hecs::Or;

use super::{DrawOrder, Node, Quad};
use crate::basics::Parent;
use crate::basics::furnishing::JoinLayer;
use crate::limits::{MAX_HIERARCHY_DEPTH, MAX_NESTING};
use crate::problem::{Finding, Severity};
use crate::scene::EntityText;
use crate::scene::Order;
use crate::schema::{Component, EntityId, Fields, Record, Registry, given_fields};
use crate::sim::{Entity, Identity, Link, LinkKind, World};
use crate::tiles::TileLayer;

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Layer>();
    registry.component::<OnLayer>();
    registry.link::<OnLayer>();
    registry.yielding_component::<LayerGroup>();
    registry.yielding_component::<InGroup>();
    registry.link::<InGroup>();
    registry.hook(JoinLayer(|world, made, tiles| {
        // Tiles on the base order lie under the characters, and what they place stands among those.
        let layer = world.layer_entity(tiles).filter(|_| world.layer(tiles).order > 0);
        world.join_layer(made, layer);
    }));
    registry.check_structure(layers_take_effect);
}

fn layers_take_effect(world: &World) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (entity, who, link) in &mut world.query::<(Entity, &Identity, &OnLayer)>() {
        let id = &who.id;
        let name = &link.layer;
        let message = match world.entity(name) {
            Some(layer) if layer != entity && world.has::<Layer>(entity) => {
                format!("layers do not nest: the layer `{id}` takes no setting from `{name}`")
            }
            Some(layer) if world.layer_entity(layer).is_none() => {
                format!("`{id}` is on `{name}` to no effect: that has no `Layer`")
            }
            _ => continue,
        };
        findings.push(Finding::new(Severity::Warning, message).at(id, &["OnLayer"]));
    }
    let mut members =
        world.query::<&Identity>().with::<&InGroup>().without::<Or<&Layer, &LayerGroup>>();
    findings.extend(members.iter().map(|who| {
        let message = format!("`{}` has no `Layer`, so it takes nothing from its group", who.id);
        Finding::new(Severity::Warning, message).at(&who.id, &[InGroup::NAME])
    }));
    findings
}

/// Makes the entity a layer: of its own tiles, and of the entities that are on it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Higher is drawn on top. What is on no layer is at 0. Equal layers mix by z_position.
    pub order: i32,
    /// Whether it is drawn. Hidden things still act and collide.
    pub visible: bool,
    /// Keeps the editor from picking or painting what is on it.
    pub locked: bool,
    /// From invisible at 0 to solid at 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub opacity: f32,
    /// How fast it scrolls in the game: 1 with the world, less when far away, 0 not at all.
    #[schema(unit = "×", slider = 0..=2)]
    pub parallax: Vec2,
    /// Where the camera looks when parallax leaves the layer in its place.
    #[schema(unit = "px")]
    pub parallax_origin: Vec2,
    /// Among things of one z_position, draws the lower one on top.
    pub y_sort: bool,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            order: 0,
            visible: true,
            locked: false,
            opacity: 1.0,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            y_sort: false,
        }
    }
}

impl Layer {
    /// An entity that is this layer, and holds `tiles`.
    pub fn entity_text(&self, tiles: &TileLayer) -> EntityText {
        EntityText::new(None, [(Self::NAME, self.fields()), (TileLayer::NAME, tiles.fields())])
    }

    /// The fields that are not at their default, for [`EntityText`](crate::scene::EntityText).
    pub fn fields(&self) -> Fields {
        given_fields(self)
    }

    /// `quads` on this layer: as faint as it is, and scrolling with it.
    pub(super) fn node(&self, order: DrawOrder, quads: impl IntoIterator<Item = Quad>) -> Node {
        let faded = |mut quad: Quad| {
            quad.color.0[3] *= self.opacity;
            quad
        };
        let quads: Arc<[Quad]> = quads.into_iter().map(faded).collect();
        Node {
            parallax: self.parallax,
            parallax_origin: self.parallax_origin,
            ..Node::new(order, quads)
        }
    }

    pub(super) fn draw_order(&self, z: f32, y: f32, scene: Order) -> DrawOrder {
        let depth = if self.y_sort { -y } else { f32::NEG_INFINITY };
        DrawOrder { layer: self.order, z, depth, scene }
    }
}

/// Puts the entity on a layer, with its children and what it holds.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct OnLayer {
    /// An entity with a Layer.
    pub layer: EntityId,
}

impl Link for OnLayer {
    const KIND: LinkKind = LinkKind::Follows;
    const FIELD: &str = "layer";

    fn target(&self) -> &EntityId {
        &self.layer
    }
}

/// Hides, locks or fades several layers at once.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerGroup {
    /// Whether its layers may be drawn.
    pub visible: bool,
    /// Locks all of its layers.
    pub locked: bool,
    /// Multiplies their opacity.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub opacity: f32,
}

impl Default for LayerGroup {
    fn default() -> Self {
        Self { visible: true, locked: false, opacity: 1.0 }
    }
}

/// Puts the layer, or a group, into a group.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct InGroup {
    /// An entity with a LayerGroup.
    pub group: EntityId,
}

impl Link for InGroup {
    const KIND: LinkKind = LinkKind::Follows;
    const FIELD: &str = "group";

    fn target(&self) -> &EntityId {
        &self.group
    }
}

impl World {
    /// Puts `made` on the `layer` of what made it, so that it is not drawn under the floor there.
    pub fn join_layer(&mut self, made: Entity, layer: Option<Entity>) {
        if let Some(layer) = layer {
            self.insert(made, OnLayer { layer: self.id(layer) });
        }
    }

    /// The layer that `entity` is, or is on: by itself, else through its holder or its parent.
    pub fn layer_entity(&self, entity: Entity) -> Option<Entity> {
        // A cycle is an error, but the editor still shows such a scene.
        const LONGEST_CHAIN: usize = MAX_HIERARCHY_DEPTH + 2;
        let above = |below: &Entity| {
            let view = self.view(*below)?;
            let layer = view.get::<&OnLayer>().and_then(|on| self.entity(&on.layer));
            layer
                .or_else(|| self.holder(*below))
                .or_else(|| self.entity(&view.get::<&Parent>()?.parent))
        };
        std::iter::successors(Some(entity), above)
            .take(LONGEST_CHAIN)
            .find(|e| self.has::<Layer>(*e))
    }

    /// The groups that the layer `entity` is in, the innermost first.
    pub fn groups_of(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let above = |inner: &Entity| {
            self.entity(&self.get::<InGroup>(*inner)?.group)
                .filter(|it| self.has::<LayerGroup>(*it))
        };
        std::iter::successors(above(&entity), above).take(MAX_NESTING)
    }

    /// The layer that `entity` is on, by itself or through its holder or parent, as its group
    /// leaves it; with none, the defaults.
    pub fn layer(&self, entity: Entity) -> Layer {
        let Some(entity) = self.layer_entity(entity) else { return Layer::default() };
        let mut layer = self.get::<Layer>(entity).map(|it| *it).unwrap_or_default();
        for group in self.groups_of(entity).filter_map(|group| self.get::<LayerGroup>(group)) {
            layer.visible &= group.visible;
            layer.locked |= group.locked;
            layer.opacity *= group.opacity;
        }
        layer
    }
}
