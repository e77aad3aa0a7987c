//! Whether the player of a side view can jump and climb to every key and exit.

use glam::Vec2;
use hecs::Or;

use super::course::{Platform, shifted};
use super::{Body, Course, Ledge, Platforming, Search};
use crate::basics::collision::{area_of, zone};
use crate::gameplay::stage::{PICKUP_REACH, goals, may_be_moved, wires};
use crate::gameplay::{Collider, Door, Exit, Health, Key, Shuttle};
use crate::problem::{Finding, Severity};
use crate::schema::formula::Expr;
use crate::schema::{Record, Registry};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.check_scene(goals_can_be_reached);
}

/// Doors are open, what breaks is broken, and a shuttle is everywhere along its route.
fn easiest_course(world: &World) -> Course {
    const MOST_PLACES: f32 = 64.0;
    let mut course = Course::of(world);
    course.passed.extend(world.in_order::<Or<&Door, Or<&Health, &Shuttle>>>());
    course.platforms.clear();
    for entity in world.in_order::<(&Collider, Or<&Shuttle, Or<&Health, &Door>>)>() {
        let Some((area, at)) = area_of(world, entity).zip(world.placement(entity)) else {
            continue;
        };
        let stops =
            world.get::<Shuttle>(entity).map_or(vec![at.position], |it| it.stops(at.position));
        for (from, to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            let count = (from.distance(*to) / 16.0).ceil().clamp(1.0, MOST_PLACES);
            course.platforms.extend((0..count as u32).map(|step| Platform {
                entity,
                area: shifted(area.bounds(), from.lerp(*to, step as f32 / count) - at.position),
                shift: Vec2::ZERO,
                is_ledge: true,
            }));
        }
    }
    course.platforms.retain(|it| !world.has::<Platforming>(it.entity));
    course
}

/// Whether rules may change what can be reached, by a higher jump or a new platform.
fn may_change(world: &World) -> bool {
    let is_move = |place: &&Expr| matches!(place, Expr::Field(_, names) if [Platforming::NAME, "Movement"].contains(&&*names[0]));
    let makes_floor = |name| {
        crate::gameplay::stage::makes::<Ledge>(world, &name)
            || crate::gameplay::stage::makes::<super::Climbable>(world, &name)
    };
    let is_solid =
        |id: &crate::schema::EntityId| world.entity(id).is_some_and(|it| world.has::<Collider>(it));
    may_be_moved(world)
        || wires(world).iter().any(|wire| {
            wire.clears.iter().any(is_solid)
                || wire.prefabs().any(makes_floor)
                || wire.listed.changed().iter().any(is_move)
        })
}

fn goals_can_be_reached(world: &World) -> Vec<Finding> {
    let Some(body) = world.player().and_then(|player| Body::of(world, player)) else {
        return Vec::new();
    };
    let area = |entity: Entity| {
        let exit = world.get::<Exit>(entity).and_then(|exit| zone(world, entity, exit.size));
        let key = || Some(area_of(world, entity)?.bounds().expanded(Vec2::splat(PICKUP_REACH)));
        Some((entity, exit.map(|it| it.bounds()).or_else(key)?.expanded(body.area.size() / 2.0)))
    };
    let mut goals: Vec<_> = goals(world).into_iter().filter_map(area).collect();
    if goals.is_empty() || world.registry().has_own_systems() || may_change(world) {
        return Vec::new();
    }
    let mut search =
        Search::new(easiest_course(world), body, goals.iter().map(|it| it.1).collect());
    while !goals.is_empty()
        && let Some((_, areas)) = search.next()
    {
        goals.retain(|(_, goal)| areas.iter().all(|area| !goal.contains(area.center())));
    }
    let outcome = match search.is_cut_short() {
        true => format!(
            "may be out of reach: the search stopped at {} places, the limit",
            Search::MOST_FOOTINGS
        ),
        false => {
            "seems out of reach: no run, jump or climb from the start was found to get there".into()
        }
    };
    let finding = |(goal, _): (Entity, _)| {
        let component = if world.has::<Exit>(goal) { Exit::NAME } else { Key::NAME };
        let id = world.id(goal);
        let message = format!("the {} `{id}` {outcome}", component.to_lowercase());
        Finding::new(Severity::Warning, message).at(&id, &[component])
    };
    goals.into_iter().map(finding).collect()
}
