//! Warns of components that do nothing, for want of another.

use std::sync::LazyLock;

use hecs::Without;

use super::collision::Obstacles;
use super::{
    AnimatedSprite, Behavior, Camera, Charge, ChargeEffect, Collider, Door, Drops, Enemy, Exit,
    Hazard, Health, Input, Key, Light, Movement, Parent, Particles, Pickup, Player, Shadow,
    Spawner, Sprite, Transform, Trigger, Velocity,
};
use crate::Fix;
use crate::problem::{Finding, Severity};
use crate::scene::{Edit, FieldPath};
use crate::schema::{Component, Record, Registry};
use crate::sim::{Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.check_structure(components_take_effect);
}

fn components_take_effect(world: &World) -> Vec<Finding> {
    let mut check = Check { world, findings: Vec::new() };
    // A scene in which nothing has a place is a list of data.
    if world.query::<&Transform>().iter().len() > 0 {
        check.places();
    }
    check.partners();
    // A game's own systems may move and hurt things in their own way.
    static BUILT_IN_SYSTEMS: LazyLock<usize> =
        LazyLock::new(|| Registry::standard().systems().len());
    if world.project().registry().systems().len() == *BUILT_IN_SYSTEMS {
        check.bodies();
    }
    check.contents();
    check.findings
}

struct Check<'a> {
    world: &'a World,
    findings: Vec<Finding>,
}

impl Check<'_> {
    fn places(&mut self) {
        self.needs::<Sprite, Transform>("is not drawn");
        self.needs::<Light, Transform>("gives no light");
        self.needs::<Shadow, Transform>("casts no shadow");
        self.needs::<Particles, Transform>("gives off no particles");
        self.needs::<Collider, Transform>("blocks nothing");
        self.needs::<Velocity, Transform>("does not move");
        self.needs::<Camera, Transform>("cannot be followed");
        self.needs::<Enemy, Transform>("hunts nobody");
        self.needs::<Hazard, Transform>("hurts nobody");
        self.needs::<Trigger, Transform>("never goes off");
        self.needs::<Spawner, Transform>("spawns nothing");
        self.needs::<Exit, Transform>("cannot be entered");
        self.needs::<Key, Transform>("cannot be taken");
        self.needs::<Pickup, Transform>("cannot be taken");
    }

    fn partners(&mut self) {
        self.needs::<Drops, Health>("never dies and drops nothing");
        self.needs::<Door, Collider>("blocks nothing");
        self.needs::<Enemy, Input>("neither moves nor shoots");
        self.needs::<Charge, Input>("never charges");
        self.needs::<AnimatedSprite, Sprite>("shows no animation");
        let world = self.world;
        // Without `Input`, its `knockback` still counts for one that drifts.
        self.needs_where::<Movement, Input>("never walks", |it| !world.has::<Velocity>(it));
    }

    fn bodies(&mut self) {
        let world = self.world;
        let has_walls = || Obstacles::walls(world).extent().is_some();
        let walks = |it| match world.get::<Enemy>(it) {
            Some(enemy) => enemy.behavior != Behavior::Turret,
            None => world.has::<Player>(it),
        };
        let is_ghost = |it| walks(it) && has_walls();
        self.needs_where::<Player, Collider>("passes through walls", is_ghost);
        self.needs_where::<Enemy, Collider>("passes through walls", is_ghost);
        self.needs_where::<Health, Collider>("cannot be hit", |it| {
            world.has::<Transform>(it) && !is_ghost(it)
        });
    }

    fn contents(&mut self) {
        let world = self.world;
        for entity in world.in_order::<Without<&Pickup, &Key>>() {
            if world.get::<Pickup>(entity).is_some_and(|it| *it == Pickup::default()) {
                self.warn::<Pickup>(entity, "gives nothing, so it is never taken", None);
            }
        }
        for entity in world.in_order::<&Enemy>() {
            let shoots =
                world.get::<Enemy>(entity).is_some_and(|it| it.behavior != Behavior::Chaser);
            if shoots && world.weapons_of(entity)[0].is_none() && !world.has::<Hazard>(entity) {
                self.warn::<Enemy>(entity, "holds no weapon, so it never attacks", None);
            }
        }
        for entity in world.in_order::<(&ChargeEffect, &Parent)>() {
            let parent = world.get::<Parent>(entity).and_then(|link| world.entity(&link.parent));
            if parent.is_some_and(|parent| !world.has::<Charge>(parent)) {
                self.warn::<ChargeEffect>(
                    entity,
                    "has a parent with no `Charge`, so charging never shows it",
                    None,
                );
            }
        }
    }

    fn needs<T: Component, Needed: Component>(&mut self, outcome: &str) {
        self.needs_where::<T, Needed>(outcome, |_| true);
    }

    fn needs_where<T: Component, Needed: Component>(
        &mut self,
        outcome: &str,
        matters: impl Fn(Entity) -> bool,
    ) {
        let world = self.world;
        for entity in world.in_order::<Without<&T, &Needed>>().into_iter().filter(|it| matters(*it))
        {
            let add = Edit::Set(FieldPath::new(&world.id(entity), Needed::NAME), "()".into());
            let fault = format!("has `{}` but no `{}`, so it {outcome}", T::NAME, Needed::NAME);
            self.warn::<T>(entity, &fault, Some(Fix::edit(format!("Add {}", Needed::NAME), add)));
        }
    }

    fn warn<T: Record>(&mut self, entity: Entity, fault: &str, fix: Option<Fix>) {
        let id = self.world.id(entity);
        let finding = Finding::new(Severity::Warning, format!("`{id}` {fault}"));
        self.findings.push(finding.at(&id, &[T::NAME]).mended_by(fix));
    }
}
