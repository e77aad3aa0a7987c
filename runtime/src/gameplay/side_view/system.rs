//! Moves the bodies of a side view.

use glam::Vec2;

use super::{Body, Course, Footing, Jumped, Landed, Platforming, Wish};
use crate::gameplay::damage::kill;
use crate::gameplay::movement::Knockback;
use crate::gameplay::{Cue, Input, Transform, priority};
use crate::replay::MarkKind;
use crate::schema::{EntityId, Registry};
use crate::sim::{Entity, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("platforming", priority::PLATFORMING, run));
    registry.mark(MarkKind::Action, "jumped", |it: Jumped| it.entity);
    registry.occasion("Jumps", "{entity} jumps", |it: Jumped| [it.entity, EntityId::default()]);
    registry.occasion("Lands", "{entity} lands", |it: Landed| [it.entity, EntityId::default()]);
    registry.sound(|world, Jumped { entity }| {
        Some(Cue::new("jump", Some(world.placement(world.entity(&entity)?)?.position)))
    });
    registry.activity(20, |world, entity| {
        let motion = world.get::<Platforming>(entity).filter(|_| world.tick() > 0)?.motion;
        match motion.footing {
            Footing::Ground => None,
            Footing::Ladder => Some("climb"),
            Footing::Air => Some(if motion.velocity.y > 0.0 { "jump" } else { "fall" }),
        }
    });
}

fn run(world: &mut World) {
    let entities = world.in_order::<(&Platforming, &Input, &Transform)>();
    if entities.is_empty() {
        return;
    }
    let course = Course::of(world);
    for entity in entities {
        advance(world, &course, entity);
    }
}

fn advance(world: &mut World, course: &Course, entity: Entity) -> Option<()> {
    /// The speed of a push that goes one pixel, about.
    const PUSH: f32 = 14.0;
    let mut body = Body::of(world, entity)?;
    let before = body;
    let wish = Wish::of(&*world.get::<Input>(entity)?);
    if let Some(Knockback { remaining }) = world.remove(entity) {
        let motion = &mut body.feel.motion;
        motion.velocity = Vec2::new(remaining.x, remaining.length() * 0.6) * PUSH;
        motion.footing = Footing::Air;
    }
    if body.advance(course, wish) {
        world.emit(Jumped { entity: world.id(entity) });
    }
    // One that is placed on the ground has not fallen there.
    let has_fallen = before.footing() == Footing::Air && before.feel.motion.velocity.y < 0.0;
    if has_fallen && body.footing() == Footing::Ground {
        world.emit(Landed { entity: world.id(entity) });
    }
    let position = world.placement(entity)?.position + (body.area.min - before.area.min);
    world.move_to(entity, position);
    world.get_mut::<Platforming>(entity)?.motion = body.feel.motion;
    if body.area.max.y < course.abyss {
        kill(world, entity, "a fall");
    }
    Some(())
}
