//! Keeps enemies on their ledges: they patrol from end to end, and chase no further than an edge.

use glam::Vec2;
use hecs::Without;

use super::course::shifted;
use super::{Body, Course, Footing, Platforming};
use crate::gameplay::player::turn;
use crate::gameplay::{Behavior, Enemy, Facing, Input, Player, priority};
use crate::schema::Registry;
use crate::sim::{System, World};

/// The share of its speed at which an enemy patrols.
const STROLL: f32 = 0.6;

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("mind the edges", priority::AI + 1, steer));
}

fn steer(world: &mut World) {
    let enemies = world.in_order::<Without<(&Enemy, &Platforming, &Input), &Player>>();
    if enemies.is_empty() {
        return;
    }
    let course = Course::of(world);
    for entity in enemies {
        let Some(mut body) = Body::of(world, entity) else { continue };
        type Parts<'a> = (&'a Enemy, &'a mut Platforming, &'a mut Input, Option<&'a mut Facing>);
        let Some((enemy, platforming, input, facing)) = world.parts_mut::<Parts>(entity) else {
            continue;
        };
        if body.feel.motion.patrol == 0.0 {
            body.feel.motion.patrol = facing.as_ref().map_or(1.0, |it| it.facing.sign());
        }
        let wanted = input.move_direction.x;
        let run = match enemy.behavior {
            Behavior::Turret => 0.0,
            _ if enemy.sighted_ticks == 0 && enemy.patrol.is_empty() => body.patrol(&course),
            _ if wanted != 0.0 && body.can_step(&course, wanted.signum()) => wanted,
            _ => 0.0,
        };
        platforming.motion.patrol = body.feel.motion.patrol;
        input.move_direction = Vec2::X * run;
        facing.into_iter().for_each(|facing| turn(facing, input));
    }
}

impl Body {
    /// How it runs on this tick of a patrol. It turns at a wall or an edge.
    pub fn patrol(&mut self, course: &Course) -> f32 {
        let side = self.feel.motion.patrol;
        if self.footing() != Footing::Ground {
            return 0.0;
        }
        if self.can_step(course, side) {
            return side * STROLL;
        }
        if self.can_step(course, -side) {
            self.feel.motion.patrol = -side;
        }
        0.0
    }

    /// Whether there is room to that `side`, and floor under its front foot.
    fn can_step(&self, course: &Course, side: f32) -> bool {
        let stride = 2.0 + self.speed * self.feel.run_up_time * 0.5;
        let wall = course.bump(self.area, Vec2::X * side * stride);
        let width = self.area.size().x;
        // Only the front of a foot is tried, lifted over any slope.
        let mut toe =
            Self { area: shifted(self.area, Vec2::new(side * stride, 1.5 * stride)), ..*self };
        if side > 0.0 {
            toe.area.min.x = toe.area.max.x - 1.0;
        } else {
            toe.area.max.x = toe.area.min.x + 1.0;
        }
        wall.is_none_or(|wall| wall.normal.y > 0.6)
            && toe.floor_within(course, 3.0 * stride + width.min(15.0)).is_some()
    }
}
