//! Exits between levels that touch. The tiles of the next level are walls to whoever takes one.

use glam::Vec2;

use super::{Exit, Progress, exit};
use crate::Rect;
use crate::basics::collision::{Convex, Obstacles, area_of};
use crate::gameplay::Transform;
use crate::imported::MapInfo;
use crate::problem::{Finding, Severity};
use crate::schema::{AssetKind, Registry};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.check_scene(edges_have_gaps);
}

pub(super) fn is_edge(world: &World, entity: Entity) -> bool {
    world.get::<Exit>(entity).is_some_and(|exit| exit.shift.is_some() && exit.arrive_at.is_empty())
}

/// Whether `entity` is an exit at the edge of an imported level. An import joins all levels that
/// touch, whether or not their author has made a way between them.
pub(super) fn is_imported(world: &World, entity: Entity) -> bool {
    is_edge(world, entity) && world.query::<&MapInfo>().iter().len() > 0
}

/// The level that an exit at an edge leads to, and how much further all places are there.
fn beyond(world: &World, entity: Entity) -> Option<(World, Vec2)> {
    let exit = world.get::<Exit>(entity).filter(|exit| exit.arrive_at.is_empty())?;
    let shift = exit.shift?;
    Some((world.project().level(AssetKind::Scene, &exit.scene).ok()?.spawn_unposed(), shift))
}

/// Walls that are entities may have been opened or broken by then.
fn has_tiles_in(world: &World, area: Rect, shift: Vec2) -> bool {
    let area = Convex::Box(Rect::centered(area.center() + shift, area.size()));
    Obstacles::walls(world).overlap(&area, |wall| wall.entity.is_none()).is_some()
}

/// The axis across a strip.
fn across(strip: Rect) -> Vec2 {
    if strip.size().x <= strip.size().y { Vec2::X } else { Vec2::Y }
}

/// Puts `player` back out of the exit `entity` if it would arrive in a wall, and says whether it did.
pub(super) fn turn_back(world: &mut World, entity: Entity, player: Entity) -> bool {
    let areas = exit::area(world, entity).zip(area_of(world, player));
    let Some((strip, body)) = areas.map(|(strip, body)| (strip.bounds(), body.bounds())) else {
        return false;
    };
    let core = Rect::centered(body.center(), body.size() / 2.0);
    if !beyond(world, entity).is_some_and(|(next, shift)| has_tiles_in(&next, core, shift)) {
        return false;
    }
    let way = across(strip);
    let from_middle = (body.center() - strip.center()).dot(way);
    let clear = (strip.size() + body.size()).dot(way) / 2.0 + 1.0;
    if let Some(transform) = world.get_mut::<Transform>(player) {
        transform.position += way * (clear.copysign(from_middle) - from_middle);
    }
    if let Some(exit) = world.get_mut::<Exit>(entity) {
        exit.is_occupied = false;
    }
    Progress::announce(world, "A wall is in the way");
    true
}

fn edges_have_gaps(world: &World) -> Vec<Finding> {
    const STEP: f32 = 4.0;
    const MOST_STEPS: usize = 16_000;
    let is_shut = |entity: &Entity| {
        let strip = exit::area(world, *entity)?.bounds();
        let (next, shift) = beyond(world, *entity)?;
        let way = across(strip);
        let along = Vec2::ONE - way;
        let middle = Obstacles::walls(world).extent().map_or(Vec2::ZERO, |it| it.center());
        let back = way * (middle - strip.center()).signum();
        let length = strip.size().dot(along);
        let steps = (length / STEP) as usize;
        // The strip starts just beyond the edge, so these are the cells on either side of that.
        let is_open = |step: usize| {
            let at = strip.center() + along * ((step as f32 + 0.5) * STEP - length / 2.0);
            let start = at + back * strip.size() / 2.0;
            let spot = |steps: f32| Rect::centered(start + back * steps * STEP, Vec2::splat(STEP));
            !has_tiles_in(&next, spot(-0.5), shift) && !has_tiles_in(world, spot(1.5), Vec2::ZERO)
        };
        Some(steps <= MOST_STEPS && !(0..steps).any(is_open))
    };
    let finding = |entity: Entity| {
        let id = world.id(entity);
        let scene = world.get::<Exit>(entity)?.scene.clone();
        let message = format!("the edge `{id}` has no gap in its wall that `{scene}` has too");
        Some(Finding::new(Severity::Warning, message).at(&id, &["Exit"]))
    };
    let exits = world.in_order::<&Exit>().into_iter();
    exits
        .filter(|it| !is_imported(world, *it) && is_shut(it) == Some(true))
        .filter_map(finding)
        .collect()
}
