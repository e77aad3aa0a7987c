//! Solid shapes.

use glam::Vec2;
use hecs::EntityRef;

use super::Convex;
use crate::Rect;
use crate::basics::{Input, Transform, Velocity};
use crate::schema::{Component, Field, Registry};
use crate::world::{Entity, Figure, Guide, GuideKind, Remark, World};

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<Collider>().outlined_by(outline).explained_by(explain);
}

/// Makes the entity solid. It turns with its Transform, unless the entity moves: that is, it has
/// Input or Velocity.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The width and height of a box or a circle.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
    /// Its outline.
    pub shape: Shape,
    /// Its centre, relative to the entity.
    #[schema(unit = "px", handle = Offset, group = "Layout")]
    pub offset: Vec2,
    /// The corners of a polygon, in order. They need not make a convex one.
    #[schema(unit = "px", handle = Path, group = "Layout")]
    pub points: Vec<Vec2>,
}

/// The outline of a [`Collider`].
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle of the size.
    #[default]
    Box,
    /// A circle as wide as the size, or an ellipse if the sides differ.
    Circle,
    /// The polygon through the points.
    Polygon,
}

impl Default for Collider {
    fn default() -> Self {
        Self { size: Vec2::splat(16.0), shape: Shape::Box, offset: Vec2::ZERO, points: Vec::new() }
    }
}

impl Collider {
    /// A box of `size`.
    pub fn sized(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    /// Its outline at `placement`.
    pub fn figure(&self, placement: Transform) -> Figure {
        const ELLIPSE_CORNERS: u8 = 24;
        let half = self.size / 2.0;
        let corners = match self.shape {
            Shape::Circle if half.x == half.y => {
                let center = placement.apply(self.offset);
                return Figure::Circle { center, radius: half.x * placement.scale };
            }
            Shape::Circle => {
                let step = std::f32::consts::TAU / f32::from(ELLIPSE_CORNERS);
                (0..ELLIPSE_CORNERS).map(|n| Vec2::from_angle(step * f32::from(n)) * half).collect()
            }
            Shape::Polygon if self.points.len() >= 2 => self.points.clone(),
            _ => Rect::centered(Vec2::ZERO, self.size).corners().to_vec(),
        };
        Figure::Polygon(corners.into_iter().map(|at| placement.apply(at + self.offset)).collect())
    }

    /// The convex pieces of a collider that stays where it is.
    pub(super) fn pieces(&self, placement: Transform) -> Vec<Convex> {
        match self.figure(placement) {
            Figure::Polygon(corners) if self.shape == Shape::Polygon => Convex::pieces(&corners),
            _ => vec![self.whole(placement)],
        }
    }

    /// The shape of a collider that moves: upright, and with any hollows filled.
    pub(crate) fn body(&self, placement: Transform) -> Convex {
        self.whole(Transform { rotation: 0.0, ..placement })
    }

    fn whole(&self, placement: Transform) -> Convex {
        if self.shape == Shape::Box && placement.rotation == 0.0 {
            let center = placement.apply(self.offset);
            return Convex::Box(Rect::centered(center, self.size * placement.scale));
        }
        match self.figure(placement) {
            Figure::Circle { center, radius } => Convex::Circle { center, radius },
            Figure::Polygon(corners) | Figure::Line(corners) => Convex::around(corners),
        }
    }
}

/// Whether the entity can move by itself, or in a hand.
pub fn moves(entity: EntityRef<'_>, registry: &Registry) -> bool {
    entity.has::<Input>() || entity.has::<Velocity>() || registry.hold_on(entity).is_some()
}

/// Whether the entity moves, or anything that it hangs from does.
pub fn is_mobile(world: &World, entity: Entity) -> bool {
    world
        .lineage(entity)
        .filter_map(|entity| world.view(entity))
        .any(|it| moves(it, world.registry()))
}

/// What `entity` covers: its collider, or else just its position.
pub fn area_of(world: &World, entity: Entity) -> Option<Convex> {
    let view = world.view(entity)?;
    let placement = world.placement_of(view)?;
    Some(match view.get::<&Collider>() {
        // Upright, it is the same whether or not it moves.
        Some(collider) if placement.rotation == 0.0 || is_mobile(world, entity) => {
            collider.body(placement)
        }
        Some(collider) => collider.whole(placement),
        None => Convex::point(placement.position),
    })
}

/// Those that `entity` hangs from and whose colliders cover its place, as a tower does a turret's.
/// The walls of a room that it hangs from do not, since they only surround it.
#[cfg(feature = "gameplay")]
pub(crate) fn mounts(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    let covers = move |above: Entity| {
        let collider = world.get::<Collider>(above)?;
        let placement = world.placement(above)?;
        let pieces = match is_mobile(world, above) {
            true => vec![collider.body(placement)],
            false => collider.pieces(placement),
        };
        let place = Convex::point(world.placement(entity)?.position);
        Some(pieces.iter().any(|piece| place.gap(piece).distance <= 0.0))
    };
    world.lineage(entity).skip(1).filter(move |above| covers(*above) == Some(true))
}

fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let figure = if is_mobile(world, entity) {
        area_of(world, entity).map(|body| body.figure())
    } else {
        let placed = world.get::<Collider>(entity).zip(world.placement(entity));
        placed.map(|(collider, placement)| collider.figure(placement))
    };
    figure.map(|figure| Guide::new(GuideKind::Collider, figure)).into_iter().collect()
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(collider) = world.get::<Collider>(entity) else { return Vec::new() };
    if !world.has::<Transform>(entity) {
        vec![Remark::Obstacle("It has no Transform, so it is nowhere.".into())]
    } else if collider.shape == Shape::Polygon && collider.points.len() < 2 {
        vec![Remark::Obstacle("A polygon needs points. Until then it is a box.".into())]
    } else {
        Vec::new()
    }
}

/// The rectangle of `size` that turns and scales with `entity`.
pub fn zone(world: &World, entity: Entity, size: Vec2) -> Option<Convex> {
    let at = world.placement(entity)?;
    Some(if at.rotation == 0.0 {
        Convex::Box(Rect::centered(at.position, size * at.scale))
    } else {
        Convex::around(Rect::centered(Vec2::ZERO, size).corners().map(|c| at.apply(c)).to_vec())
    })
}
