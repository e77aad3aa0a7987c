//! Everything solid in a world, and the questions that systems ask of it.

use std::sync::Arc;

use foldhash::HashSet;
use glam::Vec2;
use hecs::{EntityRef, Or, Satisfies, With};

use super::collider::is_mobile;
use super::convex::Contact;
use super::vicinity::{Spot, Vicinity};
use super::{Collider, Convex, Grid, Solid, moves};
use crate::Rect;
use crate::basics::{Input, Parent, Transform, Velocity};
use crate::schema::{Component, Registry};
use crate::tiles::{self, TileLayer};
use crate::world::{Derived, Entity, Identity, World};

/// How far a body may sink into a wall before it counts, which covers rounding errors.
pub(super) const SLACK: f32 = 1.0 / 64.0;

/// A component by which a `Collider` may be turned off.
struct Passable {
    is_on: fn(EntityRef<'_>) -> bool,
    lets_through: Box<dyn Fn(EntityRef<'_>) -> bool + Send + Sync>,
}

impl Registry {
    /// The `Collider` of an entity with a `T` blocks nothing while `lets_through` says so. Call
    /// [`World::touch`] when that changes.
    pub fn passable<T: Component>(&mut self, lets_through: fn(&T) -> bool) -> &mut Self {
        self.hook(Passable {
            is_on: |entity| entity.has::<T>(),
            lets_through: Box::new(move |it| it.get::<&T>().is_some_and(|it| lets_through(&it))),
        })
    }
}

/// The solid tiles. Movement, sight, path finding and the level checks all see these.
struct Terrain(Grid);

impl Derived for Terrain {
    fn build(world: &World) -> Self {
        let shapes = tiles::solids(world).into_iter().flat_map(|it| Convex::pieces(&it.points));
        Self(Grid::new(shapes.map(|shape| Solid::new(shape, None, None)).collect()))
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<TileLayer>()
    }
}

/// The colliders that stay where they are.
struct Statics {
    grid: Grid,
    /// Those that do not move by themselves, but hang from something that does.
    carried: Vec<Entity>,
}

impl Derived for Statics {
    fn build(world: &World) -> Self {
        let registry = world.registry();
        let passables = registry.hooks();
        let mut solids = Vec::new();
        let mut carried = Vec::new();
        for entity in world.in_order::<(&Collider, &Transform)>() {
            let Some(view) = world.view(entity).filter(|view| !moves(*view, registry)) else {
                continue;
            };
            if is_mobile(world, entity) {
                carried.push(entity);
            } else if let Some((collider, placement)) =
                solid_collider(world, view, passables.clone())
            {
                let root = Some(world.root(entity));
                let pieces = collider.pieces(placement).into_iter();
                solids.extend(pieces.map(|shape| Solid::new(shape, Some(entity), root)));
            }
        }
        Self { grid: Grid::new(solids), carried }
    }

    fn depends_on(entity: EntityRef<'_>, registry: &Registry) -> bool {
        entity.has::<Collider>() && !moves(entity, registry)
    }
}

fn solid_collider<'a>(
    world: &World,
    entity: EntityRef<'a>,
    mut passables: impl Iterator<Item = &'a Passable>,
) -> Option<(hecs::Ref<'a, Collider>, Transform)> {
    let is_open = passables.any(|passable| (passable.lets_through)(entity));
    Some((entity.get::<&Collider>().filter(|_| !is_open)?, world.placement_of(entity)?))
}

/// The colliders that move. Movement drops this cache on every tick.
pub(crate) struct Bodies(Grid);

impl Derived for Bodies {
    fn build(world: &World) -> Self {
        Self(Grid::of_bodies(bodies(world)))
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<Collider>()
    }
}

/// The colliders that move and that a hook has a say in: they are held, or may be passable.
struct Hooked(HashSet<Entity>);

impl Derived for Hooked {
    fn build(world: &World) -> Self {
        let mut found = HashSet::default();
        world.each_by_plan::<&Collider, _>(
            None,
            |entity| Self::depends_on(entity, world.registry()).then_some(()),
            |(), entity, _| _ = found.insert(entity),
        );
        Self(found)
    }

    fn depends_on(entity: EntityRef<'_>, registry: &Registry) -> bool {
        let may_pass = || registry.hooks::<Passable>().any(|passable| (passable.is_on)(entity));
        entity.has::<Collider>()
            && (registry.hold_on(entity).is_some() || moves(entity, registry) && may_pass())
    }
}

/// The colliders that move, as they stand now.
pub(crate) fn bodies(world: &World) -> Vec<Solid> {
    let passables = world.registry().hooks::<Passable>();
    let linked = |entity: Entity| {
        let (collider, placement) = solid_collider(world, world.view(entity)?, passables.clone())?;
        Some(Solid::new(collider.body(placement), Some(entity), Some(world.root(entity))))
    };
    let Hooked(hooked) = &*world.derived();
    type Body<'a> = (Entity, &'a Identity, &'a Collider, &'a Transform, Satisfies<&'a Parent>);
    let mut movers = world.query::<With<Body, Or<&Input, &Velocity>>>();
    let mut bodies = Vec::new();
    for (entity, who, collider, at, has_parent) in &mut movers {
        let body = match has_parent {
            _ if hooked.contains(&entity) => continue,
            true => linked(entity),
            false => Some(Solid::new(collider.body(*at), Some(entity), Some(entity))),
        };
        bodies.extend(body.map(|body| (who.order, body)));
    }
    for &entity in hooked {
        bodies.extend(world.get::<Identity>(entity).map(|who| who.order).zip(linked(entity)));
    }
    bodies.sort_by_key(|(order, _)| *order);
    let statics = world.derived::<Statics>();
    let carried = statics.carried.iter().copied().filter_map(linked);
    bodies.into_iter().map(|(_, body)| body).chain(carried).collect()
}

/// What is in the way, as of when this was made.
pub struct Obstacles {
    terrain: Arc<Terrain>,
    statics: Arc<Statics>,
    bodies: Option<Arc<Bodies>>,
}

impl World {
    /// Whether a solid tile or a collider that stays where it is overlaps `area`.
    pub fn has_wall_in(&self, area: Rect) -> bool {
        Obstacles::walls(self).overlap(&Convex::Box(area), |_| true).is_some()
    }

    /// Whether such a wall lies on the straight line between two points.
    pub fn has_wall_between(&self, from: Vec2, to: Vec2) -> bool {
        !Obstacles::walls(self).sees(from, to, |_| true)
    }
}

impl Obstacles {
    /// Tiles and static colliders.
    pub fn walls(world: &World) -> Self {
        Self { terrain: world.derived(), statics: world.derived(), bodies: None }
    }

    /// Walls, and the colliders that move.
    pub fn all(world: &World) -> Self {
        Self { bodies: Some(world.derived()), ..Self::walls(world) }
    }

    /// The same, but for the colliders that move and are `left_out`.
    #[must_use]
    pub fn without_bodies(&self, left_out: impl Fn(Entity) -> bool) -> Self {
        let rest = |all: &Bodies| {
            all.0.solids.iter().filter(|it| !it.entity.is_some_and(&left_out)).cloned().collect()
        };
        let bodies = self.bodies.as_deref().map(|all| Arc::new(Bodies(Grid::of_bodies(rest(all)))));
        Self { terrain: self.terrain.clone(), statics: self.statics.clone(), bodies }
    }

    /// The smallest upright rectangle round the walls, if there are any.
    pub fn extent(&self) -> Option<Rect> {
        self.terrain.0.extent.into_iter().chain(self.statics.grid.extent).reduce(Rect::union)
    }

    /// A corner of the solid tiles, if there are any.
    pub fn tile_corner(&self) -> Option<Vec2> {
        self.terrain.0.extent.map(|extent| extent.min)
    }

    /// Visits each solid whose bounds meet `area`, some more than once.
    #[inline]
    pub fn near<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Solid)) {
        self.terrain.0.near(area, &mut visit);
        self.statics.grid.near(area, &mut visit);
        if let Some(bodies) = &self.bodies {
            bodies.0.near(area, &mut visit);
        }
    }

    /// The entities that are within `margin` of `shape`, each once.
    pub fn touching(
        &self,
        shape: &Convex,
        margin: f32,
        counts: impl Fn(Entity) -> bool,
    ) -> Vec<Entity> {
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        let area = shape.bounds().expanded(Vec2::splat(margin.max(0.0)));
        // Tiles are no entities, so the terrain is not asked.
        let mut visit = |solid: &Solid| {
            let entity =
                solid.entity.filter(|it| counts(*it) && shape.gap(&solid.shape).distance <= margin);
            found.extend(entity.filter(|entity| seen.insert(*entity)));
        };
        self.statics.grid.near(area, &mut visit);
        self.bodies.iter().for_each(|bodies| bodies.0.near(area, &mut visit));
        found
    }

    /// Whether the bounds of any collider that moves, other than that of `but`, meet `area`.
    pub fn has_body_near(&self, area: Rect, but: Entity) -> bool {
        self.bodies.iter().any(|bodies| bodies.0.any(area, &mut |body| body.entity != Some(but)))
    }

    /// A solid that `counts`, and that `shape` overlaps by more than a touch.
    pub fn overlap(&self, shape: &Convex, counts: impl Fn(&Solid) -> bool) -> Option<&Solid> {
        let mut found = None;
        self.near(shape.bounds(), |solid| {
            if found.is_none() && shape.gap(&solid.shape).distance < -SLACK && counts(solid) {
                found = Some(solid);
            }
        });
        found
    }

    /// The first solid that `counts` and that `shape` so much as touches on its way.
    #[inline]
    pub fn cast(
        &self,
        shape: Rect,
        motion: Vec2,
        counts: impl Fn(&Solid) -> bool,
    ) -> Option<(Contact, &Solid)> {
        let mut first: Option<(Contact, &Solid)> = None;
        self.near(swept(shape, motion), |solid| {
            if let Some(contact) = Convex::Box(shape).sweep(motion, &solid.shape, 0.0)
                && first.is_none_or(|(first, _)| contact.fraction < first.fraction)
                && counts(solid)
            {
                first = Some((contact, solid));
            }
        });
        first
    }

    /// A quicker way to ask about many small shapes.
    pub fn probe(&self) -> Probe<'_> {
        let grids = [&self.terrain.0, &self.statics.grid].into_iter();
        let grids = grids.chain(self.bodies.iter().map(|bodies| &bodies.0));
        Probe { obstacles: self, vicinities: grids.filter_map(Grid::vicinity).collect() }
    }

    /// Whether nothing that `counts` lies on the straight line between two points.
    pub(crate) fn sees(&self, from: Vec2, to: Vec2, counts: impl Fn(&Solid) -> bool) -> bool {
        self.is_clear(Convex::point(from).bounds(), to - from, counts)
    }

    /// Whether a body that fills `shape` can move by `motion` without meeting what `counts`.
    pub fn is_clear(&self, shape: Rect, motion: Vec2, counts: impl Fn(&Solid) -> bool) -> bool {
        const LEG: f32 = 128.0;
        const MOST_LEGS: f32 = 64.0;
        let inset = (shape.size() / 2.0).min(Vec2::splat(2.0 * SLACK));
        let shape = shape.expanded(-inset);
        let mut blocks = |solid: &Solid| {
            Convex::Box(shape).sweep(motion, &solid.shape, 0.0).is_some() && counts(solid)
        };
        // The bounds of a long, slanted way hold much that is nowhere near it.
        let legs = (motion.abs().max_element() / LEG).clamp(0.0, MOST_LEGS) as u16 + 1;
        let leg = motion / f32::from(legs);
        !(0..legs).any(|index| {
            let shift = leg * f32::from(index);
            let area = swept(Rect { min: shape.min + shift, max: shape.max + shift }, leg)
                .expanded(Vec2::splat(SLACK));
            self.terrain.0.any(area, &mut blocks)
                || self.statics.grid.any(area, &mut blocks)
                || self.bodies.iter().any(|bodies| bodies.0.any(area, &mut blocks))
        })
    }
}

/// Asks the obstacles about many small shapes, most of which meet nothing.
pub struct Probe<'a> {
    obstacles: &'a Obstacles,
    vicinities: Vec<&'a Vicinity>,
}

impl Probe<'_> {
    /// Whether [`Obstacles::cast`] would find anything.
    #[inline(always)]
    pub fn meets(&self, shape: Rect, motion: Vec2) -> bool {
        let is_near = |spot| self.vicinities.iter().any(|vicinity| vicinity.holds(spot));
        Spot::of(swept(shape, motion)).is_none_or(is_near) && self.meets_closely(shape, motion)
    }

    /// The same, for a shape that is likely to be near something.
    #[cold]
    pub fn meets_closely(&self, shape: Rect, motion: Vec2) -> bool {
        self.vicinities.iter().any(|vicinity| vicinity.may_meet(swept(shape, motion)))
            && self.obstacles.cast(shape, motion, |_| true).is_some()
    }
}

#[inline]
pub(super) fn swept(area: Rect, motion: Vec2) -> Rect {
    Rect { min: area.min + motion.min(Vec2::ZERO), max: area.max + motion.max(Vec2::ZERO) }
}
