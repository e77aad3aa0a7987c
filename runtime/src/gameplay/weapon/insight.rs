//! What a weapon tells the inspector, the overlay and the level checks.

use glam::Vec2;

use super::grip::Grip;
use super::system::Hindrance;
use super::{Delivery, FireMode, Owner, Weapon};
use crate::gameplay::limits::MAX_PROJECTILES;
use crate::gameplay::{Facing, Input, Transform};
use crate::problem::{Finding, Severity};
use crate::sim::{Entity, Figure, Guide, GuideKind, Remark, TICKS_PER_SECOND, World};

const RATE: f32 = TICKS_PER_SECOND as f32;

pub(super) fn register_columns(registry: &mut crate::schema::Registry) {
    registry.derived_column("damage a second", |it: &Weapon| it.damage_a_shot() * it.rate());
    registry.derived_column("with reloads", Weapon::lasting_damage);
    registry.derived_column("mana a second", |it: &Weapon| it.mana_cost * it.rate());
}

impl Weapon {
    fn rate(&self) -> f32 {
        RATE / self.gap_in_ticks() as f32
    }

    fn damage_a_shot(&self) -> f32 {
        self.damage
            * if self.delivery == Delivery::Arc { 1.0 } else { self.projectile_count as f32 }
    }

    /// Its damage a second, with the time that it takes to reload.
    fn lasting_damage(&self) -> f32 {
        let Some(size) = self.magazine.filter(|size| *size > 0) else {
            return self.damage_a_shot() * self.rate();
        };
        let seconds = (size - 1) as f32 / self.rate() + self.reload_time.max(1.0 / self.rate());
        size as f32 * self.damage_a_shot() / seconds
    }
}

pub(super) fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(weapon) = world.get::<Weapon>(entity) else { return Vec::new() };
    let gap = weapon.gap_in_ticks();
    let rate = weapon.rate();
    let round = |number: f32| (number * 100.0).round() / 100.0;
    let fact = format!(
        "{} shots a second (every {gap} {}): {} damage and {} mana a second.",
        round(rate),
        if gap == 1 { "tick" } else { "ticks" },
        round(rate * weapon.damage_a_shot()),
        round(rate * weapon.mana_cost),
    );
    let with_reloads = weapon.magazine.filter(|size| *size > 0);
    let with_reloads =
        with_reloads.map(|_| format!(" With reloads, {} damage.", round(weapon.lasting_damage())));
    let fact = fact + &with_reloads.unwrap_or_default();
    let obstacle = miswiring(world, entity).or_else(|| hindrance(world, entity, &weapon));
    [Remark::Fact(fact)].into_iter().chain(obstacle.map(Remark::Obstacle)).collect()
}

/// Why the weapon system skips `entity`.
fn miswiring(world: &World, entity: Entity) -> Option<String> {
    let Some(link) = world.get::<Owner>(entity) else {
        return Some("It has no Owner, so it lies on the floor to be picked up.".into());
    };
    let name = &link.owner;
    Some(match world.entity(name) {
        _ if !world.has::<Transform>(entity) => "It has no Transform.".into(),
        _ if !world.has::<Facing>(entity) => "It has no Facing.".into(),
        None => format!("Its owner `{name}` does not exist."),
        Some(owner) if !world.has::<Transform>(owner) => {
            format!("Its owner `{name}` has no Transform.")
        }
        Some(owner) if !world.has::<Input>(owner) => format!("Its owner `{name}` has no Input."),
        Some(_) => return None,
    })
}

fn hindrance(world: &World, entity: Entity, weapon: &Weapon) -> Option<String> {
    let grip = Grip::of(world, entity)?;
    if !grip.is_in_hand {
        return Some(format!("It is not the primary weapon of `{}`.", world.id(grip.owner)));
    }
    let next_tick = world.tick() + 1;
    Some(match weapon.hindrance(&grip, next_tick) {
        Some(Hindrance::Reloading) => "It is reloading.".into(),
        Some(Hindrance::NoAmmunition) => "It is out of ammunition.".into(),
        Some(Hindrance::TooLittleMana) => format!(
            "Too little mana: a shot costs {}, and `{}` has {}.",
            weapon.mana_cost,
            world.id(grip.owner),
            grip.mana.unwrap_or(0.0).floor(),
        ),
        Some(Hindrance::CoolingDown) => {
            format!("Cooling down for {:.2} s.", (weapon.ready_at() - world.tick()) as f32 / RATE)
        }
        None if world.room_for_projectiles() == 0 => {
            format!("{MAX_PROJECTILES} projectiles are in flight, the limit.")
        }
        None if world.tick() == 0 => return None,
        None => match weapon.trigger {
            _ if !grip.is_shooting => "Its owner is not shooting.".into(),
            FireMode::Press => "It waits for the next press.".into(),
            FireMode::Charge => "It is charging, and fires on release.".into(),
            FireMode::Hold => return None,
        },
    })
}

pub(super) fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let grip = Grip::of(world, entity).filter(|grip| grip.is_in_hand);
    let Some((weapon, grip)) = world.get::<Weapon>(entity).zip(grip) else { return Vec::new() };
    let way = |degrees: f32| Vec2::from_angle(degrees.to_radians()).rotate(grip.direction);
    if weapon.delivery == Delivery::Arc {
        let rim = (-12_i8..=12).map(|step| way(weapon.arc * f32::from(step) / 24.0) * weapon.range);
        let fan = rim.chain([Vec2::ZERO]).map(|offset| grip.origin + offset).collect();
        return vec![Guide::new(GuideKind::Range, Figure::Polygon(fan))];
    }
    let muzzle = grip.position + grip.direction * weapon.muzzle;
    let ray = |kind, degrees: f32| {
        Guide::new(kind, Figure::Line(vec![muzzle, muzzle + way(degrees) * weapon.range]))
    };
    let edges = [-0.5, 0.5].into_iter().filter(|_| weapon.spread > 0.0);
    let edges = edges.map(|side| ray(GuideKind::Range, side * weapon.spread));
    edges.chain([ray(GuideKind::Aim, 0.0)]).collect()
}

pub(super) fn check(world: &World) -> Vec<Finding> {
    let skipped = |entity: Entity| {
        let id = world.id(entity);
        // An owner that does not exist is reported as any dangling id is.
        world.entity(&world.get::<Owner>(entity)?.owner)?;
        let cause = miswiring(world, entity)?;
        let message = format!("the weapon `{id}` never fires. {cause}");
        Some(Finding::new(Severity::Warning, message).at(&id, &["Weapon"]))
    };
    let held = world.in_order::<(&Weapon, &Owner)>();
    held.into_iter().filter_map(skipped).chain(too_many_shots(world)).collect()
}

/// Warns when the weapons that are set to fire would keep more shots in flight than the limit.
fn too_many_shots(world: &World) -> Vec<Finding> {
    let mut in_flight = 0.0;
    for entity in world.in_order::<(&Weapon, &Owner)>() {
        let is_firing = Grip::of(world, entity).is_some_and(|it| it.is_in_hand && it.is_shooting);
        let Some(weapon) = world.get::<Weapon>(entity).filter(|_| is_firing) else { continue };
        if weapon.delivery == Delivery::Projectiles {
            let volleys =
                weapon.range / weapon.projectile_speed * RATE / weapon.gap_in_ticks() as f32;
            in_flight += volleys.ceil() * weapon.projectile_count as f32;
        }
        if in_flight > MAX_PROJECTILES as f32 {
            let message = format!(
                "this may put over {MAX_PROJECTILES} projectiles in flight, the limit; \
                 shots past it make none"
            );
            return vec![
                Finding::new(Severity::Warning, message).at(&world.id(entity), &["Weapon"]),
            ];
        }
    }
    Vec::new()
}
