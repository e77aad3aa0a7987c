//! One tick of one body. It changes no world, so the editor's arcs and the bot's plans use it too.

use glam::Vec2;

use super::course::{Course, shifted};
use super::{JUMP, Platforming};
use crate::Rect;
use crate::basics::Step;
use crate::basics::collision::area_of;
use crate::gameplay::{Input, Movement, Surface};
use crate::schema::Field;
use crate::sim::{Entity, TICK_SECONDS, World, ticks_in};

/// How far a stick has to be tilted to count as up or down.
const TILT: f32 = 0.65;

/// A bump this low is walked over.
const STEP_HEIGHT: f32 = 2.0;

/// What a body is held up by.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footing {
    /// Nothing.
    #[default]
    Air,
    /// The ground, a ledge or a platform.
    Ground,
    /// A ladder.
    Ladder,
}

/// How a body moves now.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Its speed along x and y.
    #[schema(unit = "px/s")]
    pub velocity: Vec2,
    /// What holds it up.
    pub footing: Footing,
    /// How long it can still jump with no footing.
    #[schema(unit = "ticks")]
    pub coyote: u32,
    /// How long the last press still counts.
    #[schema(unit = "ticks")]
    pub buffer: u32,
    /// Whether the jump button was down on the last tick.
    pub was_held: bool,
    /// The side that an enemy patrols to: 1 or -1, or 0 before it has set out.
    pub patrol: f32,
}

/// What an `Input` asks of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::gameplay) struct Wish {
    /// From -1 to 1.
    pub run: f32,
    /// 1, 0 or -1.
    pub climb: f32,
    pub jump: bool,
}

impl Wish {
    pub fn of(input: &Input) -> Self {
        let Vec2 { x, y } = Step::bounded(input.move_direction);
        let climb = if y.abs() > TILT { y.signum() } else { 0.0 };
        // Two keys give a diagonal, and up must not slow a run.
        let run = if climb == 0.0 { x } else { x / TILT };
        Self { run: run.clamp(-1.0, 1.0), climb, jump: input.holds(JUMP) }
    }

    pub fn to_input(self) -> Input {
        let actions = Vec::from_iter(self.jump.then(|| JUMP.into()));
        Input { move_direction: Vec2::new(self.run, self.climb), actions, ..Input::default() }
    }
}

#[derive(Clone, Copy)]
pub(in crate::gameplay) struct Body {
    pub area: Rect,
    pub speed: f32,
    /// With its motion.
    pub feel: Platforming,
}

impl Body {
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let speed = world.get::<Movement>(entity).map_or(Movement::default(), |it| *it).speed;
        Some(Self {
            area: area_of(world, entity)?.bounds(),
            speed,
            feel: *world.get::<Platforming>(entity)?,
        })
    }

    pub fn footing(&self) -> Footing {
        self.feel.motion.footing
    }

    fn shift(&mut self, by: Vec2) {
        self.area = shifted(self.area, by);
    }

    /// Says whether it jumped.
    pub fn advance(&mut self, course: &Course, wish: Wish) -> bool {
        if let Some(ride) = course.ride(self.area).filter(|_| self.footing() == Footing::Ground) {
            self.shift(Vec2::Y * ride.y);
            self.walk(course, ride.x);
        }
        course.way_out(self.area).inspect(|way| self.shift(*way));
        self.grab_ladder(course, wish);
        let has_jumped = self.jump(course, wish);
        let is_on_ground = self.footing() == Footing::Ground;
        let surface = if is_on_ground { course.surface(self.area) } else { Surface::default() };
        let feel = &mut self.feel;
        let change = self.speed * TICK_SECONDS / feel.run_up_time.max(TICK_SECONDS);
        let pace =
            if feel.motion.footing == Footing::Ladder { feel.climb_speed } else { self.speed };
        let velocity = &mut feel.motion.velocity;
        // A push fades even for one that cannot walk.
        let change = change.max(velocity.x.abs() * 0.1);
        velocity.x +=
            ((wish.run * pace * surface.speed - velocity.x) * surface.grip).clamp(-change, change);
        let run = Step::distance_at(*velocity).x;
        if !self.walk(course, run) {
            self.feel.motion.velocity.x = 0.0;
        }
        match self.footing() {
            Footing::Ladder => self.climb(course, wish),
            Footing::Ground => self.keep_to_ground(course, run),
            Footing::Air => self.fly(course),
        }
        has_jumped
    }

    fn grab_ladder(&mut self, course: &Course, wish: Wish) {
        let motion = &mut self.feel.motion;
        let is_leaping = motion.footing == Footing::Air && motion.velocity.y > 0.0;
        let wants = wish.climb != 0.0 && !is_leaping && motion.footing != Footing::Ladder;
        let Some(ladder) = wants.then(|| course.ladder(self.area)).flatten() else { return };
        let feet = self.area.min.y;
        let has_room = match wish.climb > 0.0 {
            true => feet < ladder.max.y - 0.25,
            false => feet > ladder.min.y && course.bump(self.area, Vec2::NEG_Y).is_none(),
        };
        if has_room {
            motion.footing = Footing::Ladder;
            motion.velocity = Vec2::ZERO;
        }
    }

    /// Up is a second jump button, away from ladders.
    fn jump(&mut self, course: &Course, wish: Wish) -> bool {
        let ticks = |seconds: f32| ticks_in(seconds.into()).min(600) as u32;
        let Platforming { jump_height, jump_time, coyote_time, jump_buffer, motion, .. } =
            &mut self.feel;
        let is_held = wish.jump || wish.climb > 0.0 && motion.footing != Footing::Ladder;
        let is_pressed = is_held && !motion.was_held;
        motion.was_held = is_held;
        motion.buffer =
            if is_pressed { ticks(*jump_buffer) + 1 } else { motion.buffer.saturating_sub(1) };
        motion.coyote = match motion.footing {
            Footing::Air => motion.coyote.saturating_sub(1),
            _ => ticks(*coyote_time) + 1,
        };
        if motion.buffer == 0 || motion.coyote == 0 {
            return false;
        }
        let drops = wish.climb < 0.0
            && motion.footing == Footing::Ground
            && course.bump(self.area, Vec2::NEG_Y).is_none();
        motion.buffer = 0;
        motion.coyote = 0;
        motion.footing = Footing::Air;
        motion.velocity.y = if drops { 0.0 } else { 2.0 * *jump_height / *jump_time };
        if drops {
            self.shift(Vec2::NEG_Y * 0.5);
        }
        !drops
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.y >= libm::cosf(self.feel.steepest_slope.to_radians()) - 1e-4
    }

    /// Goes `distance` to the side, up any slope that it can stand on. Says whether it got there.
    fn walk(&mut self, course: &Course, distance: f32) -> bool {
        const MOST_BENDS: usize = 4;
        let mut left = Vec2::X * distance;
        for _ in 0..MOST_BENDS {
            let bump = (left.x != 0.0).then(|| course.bump(self.area, left)).flatten();
            let step = left * bump.map_or(1.0, |bump| bump.fraction);
            self.shift(step);
            left -= step;
            let Some(bump) = bump else { return true };
            let raised = shifted(self.area, Vec2::Y * STEP_HEIGHT);
            if self.is_floor(bump.normal) {
                left.y = -left.x * bump.normal.x / bump.normal.y;
            } else if self.footing() == Footing::Ground
                && bump.normal.y.abs() < 0.01
                && course.bump(self.area, Vec2::Y * STEP_HEIGHT).is_none()
                && course.bump(raised, left.with_y(0.0)).is_none()
            {
                self.area = raised;
                left.y = 0.0;
            } else {
                return false;
            }
        }
        false
    }

    /// How far below it the floor is, if that is within `reach`.
    pub(super) fn floor_within(&self, course: &Course, reach: f32) -> Option<f32> {
        let bump = course.bump(self.area, Vec2::NEG_Y * reach);
        let free = reach * bump.map_or(1.0, |bump| bump.fraction);
        let ledge = course.ledge_below(self.area, free, true).map(|top| self.area.min.y - top);
        ledge.or(bump.filter(|bump| self.is_floor(bump.normal)).map(|_| free))
    }

    fn keep_to_ground(&mut self, course: &Course, run: f32) {
        let slope = libm::tanf(self.feel.steepest_slope.to_radians());
        match self.floor_within(course, run.abs() * slope + STEP_HEIGHT + 0.5) {
            Some(drop) => self.shift(Vec2::NEG_Y * drop),
            None => self.feel.motion.footing = Footing::Air,
        }
    }

    fn climb(&mut self, course: &Course, wish: Wish) {
        let Some(ladder) = course.ladder(self.area) else {
            self.feel.motion.footing = Footing::Air;
            return;
        };
        let to_top = ladder.max.y - self.area.min.y;
        let way = Vec2::Y * (wish.climb * self.feel.climb_speed * TICK_SECONDS).min(to_top);
        // It is drawn to the middle, so that it fits through a hole that is as wide as the ladder.
        if wish.run == 0.0 && wish.climb != 0.0 {
            self.walk(course, (ladder.center().x - self.area.center().x).clamp(-1.0, 1.0));
        }
        let bump = course.bump(self.area, way);
        self.shift(way * bump.map_or(1.0, |bump| bump.fraction));
        let motion = &mut self.feel.motion;
        if bump.map_or(way.y >= to_top, |_| way.y < 0.0) {
            motion.footing = Footing::Ground;
            // Up that has climbed to the top does not jump from there.
            motion.was_held |= wish.climb > 0.0;
        }
    }

    fn fly(&mut self, course: &Course) {
        let Platforming {
            jump_height,
            jump_time,
            fall_gravity,
            hop_gravity,
            fall_speed,
            motion,
            ..
        } = self.feel;
        let weight = match motion.velocity.y > 0.0 {
            true if motion.was_held => 1.0,
            true => hop_gravity,
            false => fall_gravity,
        };
        let gravity = 2.0 * jump_height / (jump_time * jump_time) * weight;
        let speed = (motion.velocity.y - gravity * TICK_SECONDS).max(-fall_speed);
        // The mean of the two speeds makes the arc a true parabola, of just the height that is set.
        let way = Step::distance_at(Vec2::Y * (motion.velocity.y + speed) / 2.0);
        self.feel.motion.velocity.y = speed;
        if let Some(drop) = (way.y <= 0.0).then(|| self.floor_within(course, -way.y)).flatten() {
            self.shift(Vec2::NEG_Y * drop);
            self.feel.motion.footing = Footing::Ground;
            self.feel.motion.velocity.y = 0.0;
            return;
        }
        let Some(bump) = course.bump(self.area, way) else { return self.shift(way) };
        self.shift(way * bump.fraction);
        if way.y > 0.0 {
            self.feel.motion.velocity.y = 0.0;
            return;
        }
        let slide = (way * (1.0 - bump.fraction)).reject_from_normalized(bump.normal);
        let stop = course.bump(self.area, slide);
        self.shift(slide * stop.map_or(1.0, |stop| stop.fraction));
        // Wedged between two slopes, it has to be able to jump out.
        if stop.is_some() {
            self.feel.motion.footing = Footing::Ground;
            self.feel.motion.velocity.y = 0.0;
        }
    }
}
