//! What a backend is asked to draw.

use std::cmp::Ordering;
use std::sync::Arc;

use glam::Vec2;

use super::{Quads, Texture};
use crate::Rect;
use crate::scene::Order;
use crate::schema::Color;
use crate::sim::Entity;

/// A parallelogram in world space, filled with a part of a texture or with a colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Where the top left, top right, bottom right and bottom left of `source` go.
    pub corners: [Vec2; 4],
    /// The image; with none, plain `color`.
    pub texture: Option<Texture>,
    /// The part of the texture, in pixels from its top left.
    pub source: Rect,
    /// How often `source` repeats along each side. [`Quad::pieces`] takes the repeats apart.
    pub repeats: Vec2,
    /// Multiplies the texture.
    pub color: Color,
    /// Whether it adds its light to what lies under it, instead of covering that.
    pub is_additive: bool,
}

impl Quad {
    /// A repeat smaller than a pixel on screen is noise, so a quad is never cut finer than this.
    const MOST_PIECES_A_SIDE: f32 = 256.0;

    /// All of `texture`, or plain `color`, once.
    pub fn new(corners: [Vec2; 4], texture: Option<Texture>, color: Color) -> Self {
        let source = Rect::between(Vec2::ZERO, texture.as_ref().map_or(Vec2::ONE, Texture::size));
        Self { corners, texture, source, repeats: Vec2::ONE, color, is_additive: false }
    }

    /// The smallest upright rectangle round it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.corners).unwrap_or_default()
    }

    /// Where `point` lies on it: from (0, 0) at the first corner to (1, 1) at the third.
    pub fn fraction_at(&self, point: Vec2) -> Vec2 {
        let [origin, right, _, below] = self.corners;
        let across = right - origin;
        let down = below - origin;
        let offset = point - origin;
        Vec2::new(offset.perp_dot(down), across.perp_dot(offset)) / across.perp_dot(down)
    }

    /// Whether `point` lies on it.
    pub fn contains(&self, point: Vec2) -> bool {
        Rect::between(Vec2::ZERO, Vec2::ONE).contains(self.fraction_at(point))
    }

    /// Calls `draw` with the corners and the source of each repeat that may show in `visible`.
    pub fn pieces(&self, visible: Rect, mut draw: impl FnMut([Vec2; 4], Rect)) {
        if !self.bounds().intersects(visible) {
            return;
        }
        if self.repeats == Vec2::ONE {
            return draw(self.corners, self.source);
        }
        let seen = Rect::around(visible.corners().map(|corner| self.fraction_at(corner)))
            .unwrap_or_default();
        let first = (seen.min.max(Vec2::ZERO) * self.repeats).floor();
        let end = seen.max.min(Vec2::ONE) * self.repeats;
        let step = ((end - first) / Self::MOST_PIECES_A_SIDE).ceil().max(Vec2::ONE);
        let counts =
            ((end - first) / step).ceil().min(Vec2::splat(Self::MOST_PIECES_A_SIDE)).as_uvec2();
        let [origin, right, _, below] = self.corners;
        let across = (right - origin) / self.repeats.x;
        let down = (below - origin) / self.repeats.y;
        for (column, row) in
            (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| (column, row)))
        {
            let from = first + Vec2::new(column as f32, row as f32) * step;
            let to = (from + step).min(self.repeats);
            let corners = [from, Vec2::new(to.x, from.y), to, Vec2::new(from.x, to.y)];
            let source = Rect {
                max: self.source.min + self.source.size() * (to - from) / step,
                ..self.source
            };
            draw(corners.map(|corner| origin + across * corner.x + down * corner.y), source);
        }
    }
}

/// Names a node: an entity's sprite is its part 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct NodeId {
    /// The entity that is drawn.
    pub entity: Entity,
    /// Which of its nodes this is.
    pub part: u64,
}

impl NodeId {
    /// The node of `entity`'s sprite.
    pub fn sprite(entity: Entity) -> Self {
        Self { entity, part: 0 }
    }

    /// Whether it is the node of an entity's sprite.
    pub fn is_sprite(self) -> bool {
        self.part == 0 && !self.is_effect()
    }

    /// The [index](Entity::id) of the entity that it is drawn for, also if it is an effect.
    pub fn owner_index(self) -> Option<u32> {
        if self.is_effect() { super::effects::owner_index(self) } else { Some(self.entity.id()) }
    }

    /// Whether it is a light, a shadow or particles, which belong to no entity.
    pub fn is_effect(self) -> bool {
        self.entity == Entity::DANGLING
    }
}

/// Where a node comes when drawing from back to front.
#[derive(Clone, Copy, Debug)]
pub struct DrawOrder {
    pub(crate) layer: i32,
    pub(crate) z: f32,
    /// How far down it is, in a layer that sorts by y.
    pub(crate) depth: f32,
    pub(crate) scene: Order,
}

impl DrawOrder {
    /// The order of its layer, which counts first.
    pub fn layer(self) -> i32 {
        self.layer
    }

    /// What counts within a layer.
    pub fn z_position(self) -> f32 {
        self.z
    }

    /// How far down it is, if its layer sorts by y.
    pub fn depth(self) -> Option<f32> {
        self.depth.is_finite().then_some(self.depth)
    }
}

impl Ord for DrawOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        let compare = |a: f32, b: f32| (a + 0.0).total_cmp(&(b + 0.0));
        (self.layer.cmp(&other.layer))
            .then(compare(self.z, other.z))
            .then(compare(self.depth, other.depth))
            .then(self.scene.cmp(&other.scene))
    }
}

impl PartialOrd for DrawOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for DrawOrder {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for DrawOrder {}

/// Quads that are drawn together, in order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Where it comes among all nodes.
    pub order: DrawOrder,
    /// The smallest upright rectangle round its quads.
    pub bounds: Rect,
    /// What is drawn.
    pub quads: Quads,
    /// How fast it scrolls: see [`Node::shift`].
    pub parallax: Vec2,
    pub(crate) parallax_origin: Vec2,
}

impl Node {
    pub(crate) fn new(order: DrawOrder, quads: Arc<[Quad]>) -> Self {
        let bounds = quads.iter().map(Quad::bounds).reduce(Rect::union).unwrap_or_default();
        Self {
            order,
            bounds,
            quads: quads.into(),
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
        }
    }

    /// How far from its place it seems to be, for a game's camera at `center`.
    pub fn shift(&self, center: Vec2) -> Vec2 {
        (center - self.parallax_origin) * (Vec2::ONE - self.parallax)
    }
}
