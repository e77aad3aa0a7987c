//! What tiles and terrains do to those who are on them.

use glam::Vec2;

use super::damage::{Blow, touch};
use super::movement::walking_velocity;
use super::{Hazard, Health, Input, Movement, Transform, priority};
use crate::Rect;
use crate::basics::collision::{Convex, area_of};
use crate::schema::{Component, Registry};
use crate::sim::{System, World, ticks_in};
use crate::tiles::TileArea;

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Surface>();
    registry.yielding_component::<Gliding>();
    registry.yielding_component::<Scorched>();
    registry.system(System::new("surfaces", priority::MOVEMENT - 1, glide));
    registry.system(System::new("hazardous tiles", priority::DAMAGE - 1, scorch));
}

/// On a tile or a terrain, changes how it is to walk there, as ice and mud do.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Multiplies the speed of whoever walks on it.
    #[schema(unit = "×", min = 0, max = 100, slider = 0..=2)]
    pub speed: f32,
    /// The share of a change of pace that each tick brings. At 1 there is no sliding, and ice has 0.05.
    #[schema(min = 0.001, max = 1, slider = 0.01..=1)]
    pub grip: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { speed: 1.0, grip: 1.0 }
    }
}

/// The entity walks on a Surface.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[schema(runtime)]
pub(super) struct Gliding {
    /// How fast it goes there.
    #[schema(unit = "px/s")]
    pub velocity: Vec2,
}

/// A tile has hurt the entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[schema(runtime)]
struct Scorched {
    /// When.
    #[schema(unit = "tick")]
    at: u64,
}

fn glide(world: &mut World) {
    let has_surfaces = !world.tile_areas::<Surface>().all().is_empty();
    if !has_surfaces && world.query::<&Gliding>().iter().len() == 0 {
        return;
    }
    for entity in world.in_order::<(&Input, &Transform)>() {
        let at = world.placement(entity).filter(|_| !world.is_self_propelled(entity));
        let surface = at.and_then(|at| world.tile_component::<Surface>(at.position));
        let movement = world.get::<Movement>(entity).map(|it| *it);
        let walk =
            world.get::<Input>(entity).map(|input| walking_velocity(&input, movement.as_ref()));
        let before = world.get::<Gliding>(entity).map(|it| it.velocity);
        let velocity = surface
            .zip(walk)
            .map(|(it, walk)| before.unwrap_or(walk).lerp(walk * it.speed, it.grip));
        match (velocity, world.get_mut::<Gliding>(entity)) {
            (Some(velocity), Some(gliding)) => gliding.velocity = velocity,
            (Some(velocity), None) => world.insert(entity, Gliding { velocity }),
            (None, Some(_)) => _ = world.remove::<Gliding>(entity),
            (None, None) => {}
        }
    }
}

/// Whether `body` is in `area`, or against it if that is solid.
fn meets(world: &World, body: &Convex, area: &TileArea<Hazard>) -> bool {
    const TOUCH: f32 = 1.0;
    let nearest = body
        .bounds()
        .center()
        .clamp(area.bounds.min + TOUCH, (area.bounds.max - TOUCH).max(area.bounds.min + TOUCH));
    let margin = if world.has_wall_in(Rect::centered(nearest, Vec2::splat(TOUCH))) {
        TOUCH
    } else {
        -TOUCH / 4.0
    };
    Convex::pieces(&area.points).iter().any(|piece| body.gap(piece).distance <= margin)
}

/// Upright rectangles that cover the tiles that hurt, each with its damage.
pub(super) fn harmful_ground(world: &World) -> Vec<(Rect, f32)> {
    let hazards = world.tile_areas::<Hazard>();
    let mut found = Vec::new();
    for area in hazards.all().iter().filter(|it| it.component.damage > 0.0) {
        // Only a solid one hurts from outside. Whoever keeps off traps allows for that.
        let is_solid = world.has_wall_in(Rect::centered(area.bounds.center(), Vec2::ONE));
        for strip in strips(area) {
            let inset = if is_solid { Vec2::ZERO } else { (strip.size() / 2.0).min(Vec2::ONE) };
            found.push((strip.expanded(-inset), area.component.damage));
        }
    }
    found
}

/// The box round a slanted area would take in much safe ground, so it is cut into rows.
fn strips(area: &TileArea<Hazard>) -> Vec<Rect> {
    const HEIGHT: f32 = 4.0;
    const MOST: f32 = 256.0;
    let TileArea { points, bounds, .. } = area;
    if bounds.corners().iter().all(|corner| points.contains(corner)) {
        return vec![*bounds];
    }
    let count = (bounds.size().y / HEIGHT).ceil().clamp(1.0, MOST) as u16;
    let level = |row: u16| bounds.min.y + bounds.size().y * f32::from(row) / f32::from(count);
    let strip = |row: u16| {
        let (low, high) = (level(row), level(row + 1));
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let crossings = edges.flat_map(|(from, to)| {
            let shares = [low, high].map(|y| (y - from.y) / (to.y - from.y));
            shares.into_iter().filter(|it| (0.0..=1.0).contains(it)).map(|it| from.lerp(*to, it))
        });
        let corners = points.iter().copied().filter(|it| (low..=high).contains(&it.y));
        Rect::around(crossings.chain(corners))
    };
    (0..count).filter_map(strip).collect()
}

fn scorch(world: &mut World) {
    let hazards = world.tile_areas::<Hazard>();
    if hazards.all().is_empty() {
        return;
    }
    let tick = world.tick();
    for target in world.in_order::<(&Health, &Transform)>() {
        let Some(body) = area_of(world, target) else { continue };
        let waited =
            world.get::<Scorched>(target).map_or(u64::MAX, |it| tick.saturating_sub(it.at));
        let near = hazards.near(body.bounds().expanded(Vec2::ONE));
        let met = near.filter(|it| {
            waited >= ticks_in(it.component.interval.into()) && meets(world, &body, it)
        });
        let Some(worst) = met.max_by(|a, b| a.component.damage.total_cmp(&b.component.damage))
        else {
            continue;
        };
        let blow = Blow::by(world, worst.layer, worst.component.damage, worst.component.knockback);
        let nearest = body.bounds().center().clamp(worst.bounds.min, worst.bounds.max);
        if touch(world, &blow, &Convex::point(nearest), target) {
            world.insert(target, Scorched { at: tick });
        }
    }
}
