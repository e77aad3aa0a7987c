//! Running, jumping and falling. The built-in collision does the moving.

use levelsmith::runtime::Vec2;
use levelsmith::runtime::basics::{Cue, Facing, Input, Side, Transform, Velocity, priority};
use levelsmith::runtime::replay::MarkKind;
use levelsmith::runtime::schema::{Component, EntityId, Field, Registry};
use levelsmith::runtime::sim::{
    Action, Entity, Figure, Guide, GuideKind, Identity, PadButton, Remark, System, TICK_SECONDS,
    World,
};

const JUMP: &str = "jump";

pub fn register(registry: &mut Registry) {
    registry.component::<Jumper>().explained_by(explain).outlined_by(arc);
    registry.action(Action::new(JUMP, &["Space", "W", "Up"]).on_gamepad(&[PadButton::South]));
    registry.system(System::new("run and jump", priority::MOVEMENT + 1, run_and_jump));
    registry.system(System::new("land", priority::COLLISION + 1, land));
    registry.mark(MarkKind::Action, "jumped", |jumped: Jumped| jumped.entity);
    registry.sound(|_, _: Jumped| Some(Cue::new("swing", None)));
}

/// Runs, jumps and falls as its Input says. It needs a Velocity and a Collider.
#[derive(Component, Clone)]
pub struct Jumper {
    /// Its top speed.
    #[schema(unit = "px/s", min = 0, slider = 0..=300)]
    run_speed: f32,
    /// How quickly it starts and stops.
    #[schema(unit = "px/s²", min = 0, slider = 100..=3000)]
    acceleration: f32,
    /// The shape of a jump, which also sets its gravity.
    jump: Jump,
    /// The height of a second jump, in the air. With none, there is no such jump.
    #[schema(unit = "px", min = 0, slider = 0..=96)]
    air_jump: Option<f32>,
    /// How long after running off a ledge it can still jump.
    #[schema(unit = "s", min = 0, slider = 0..=0.3, group = "Forgiveness")]
    coyote_time: f32,
    /// How long before landing a press still counts.
    #[schema(unit = "s", min = 0, slider = 0..=0.3, group = "Forgiveness")]
    early_press: f32,
    /// How it is moving now.
    #[schema(runtime)]
    motion: Motion,
}

/// A jump, in the terms that a designer thinks in.
#[derive(Field, Clone)]
struct Jump {
    /// How high it goes while the key is held.
    #[schema(unit = "px", min = 1, slider = 16..=160)]
    height: f32,
    /// How long the way up takes.
    #[schema(unit = "s", min = 0.05, slider = 0.15..=0.8)]
    time_to_peak: f32,
    /// Multiplies gravity on the way down.
    #[schema(unit = "×", min = 0.1, slider = 1..=3)]
    fall_gravity: f32,
    /// Multiplies gravity once the key is let go, which makes a tap a short hop.
    #[schema(unit = "×", min = 1, slider = 1..=5)]
    release_gravity: f32,
}

#[derive(Field, Clone, Default)]
struct Motion {
    /// Its speed at the end of the last tick.
    velocity: Vec2,
    /// Where this tick's step ends unless something is in the way.
    heading_for: Vec2,
    /// Whether it stands on something.
    on_ground: bool,
    /// What is left of the coyote time.
    ledge_grace: f32,
    /// What is left of an early press.
    press_grace: f32,
    /// Whether the jump key was down on the last tick.
    was_held: bool,
    /// The way that it last ran, which wins over the mouse's aim.
    side: Side,
    /// Whether the jump in the air is yet to be used.
    has_air_jump: bool,
    /// Whether letting go of the key would cut the rise short.
    is_own_jump: bool,
}

#[derive(Field, Clone, Default)]
pub struct Jumped {
    pub entity: EntityId,
}

impl Default for Jump {
    fn default() -> Self {
        Self { height: 54.0, time_to_peak: 0.35, fall_gravity: 1.5, release_gravity: 3.0 }
    }
}

impl Default for Jumper {
    fn default() -> Self {
        let (jump, air_jump, motion) = Default::default();
        let coyote_time = 0.1;
        let early_press = 0.1;
        Self {
            run_speed: 120.0,
            acceleration: 1200.0,
            jump,
            air_jump,
            coyote_time,
            early_press,
            motion,
        }
    }
}

impl Jump {
    fn gravity(&self) -> f32 {
        2.0 * self.height / (self.time_to_peak * self.time_to_peak)
    }

    fn time_to_fall(&self) -> f32 {
        self.time_to_peak / self.fall_gravity.sqrt()
    }
}

impl Jumper {
    /// Throws it up by `height`.
    pub fn launch(&mut self, height: f32) {
        let motion = &mut self.motion;
        motion.velocity.y = (2.0 * self.jump.gravity() * height).sqrt();
        (motion.on_ground, motion.is_own_jump) = (false, false);
        (motion.ledge_grace, motion.press_grace) = (0.0, 0.0);
    }

    /// The way of a running jump to the right, relative to its take-off.
    pub fn arc(&self) -> impl Iterator<Item = Vec2> {
        (-12..=12).map(|step| self.on_arc(step as f32 / 12.0))
    }

    /// From a `phase` of -1 at the take-off, through 0 at the peak, to 1 at the landing.
    pub fn on_arc(&self, phase: f32) -> Vec2 {
        let jump = &self.jump;
        let half = if phase < 0.0 { jump.time_to_peak } else { jump.time_to_fall() };
        let x = self.run_speed * (jump.time_to_peak + phase * half);
        Vec2::new(x, jump.height * (1.0 - phase * phase))
    }

    pub fn is_rising(&self) -> bool {
        self.motion.velocity.y > 0.0
    }

    /// Whether it rises by a jump of its own, and not by a spring.
    pub fn is_jumping(&self) -> bool {
        self.is_rising() && self.motion.is_own_jump
    }

    pub fn is_on_ground(&self) -> bool {
        self.motion.on_ground
    }

    /// Says whether it jumped.
    fn try_jump(&mut self, is_held: bool) -> bool {
        let motion = &mut self.motion;
        let is_press = !std::mem::replace(&mut motion.was_held, is_held) && is_held;
        motion.press_grace =
            if is_press { self.early_press } else { motion.press_grace - TICK_SECONDS }.max(0.0);
        motion.ledge_grace =
            if motion.on_ground { self.coyote_time } else { motion.ledge_grace - TICK_SECONDS }
                .max(0.0);
        motion.has_air_jump |= motion.on_ground;
        let has_footing = motion.on_ground || motion.ledge_grace > 0.0;
        let height = match self.air_jump {
            _ if has_footing && (is_press || motion.press_grace > 0.0) => self.jump.height,
            Some(height) if is_press && std::mem::take(&mut motion.has_air_jump) => height,
            _ => return false,
        };
        self.launch(height);
        self.motion.is_own_jump = true;
        true
    }

    /// Gives the mean velocity over the tick, with which a jump is as high as it says.
    fn accelerate(&mut self, steering: f32) -> Vec2 {
        const FASTEST_FALL: f32 = 420.0;
        let Motion { velocity, was_held, is_own_jump, .. } = &mut self.motion;
        let weight = match velocity.y > 0.0 {
            true if *is_own_jump && !*was_held => self.jump.release_gravity,
            true => 1.0,
            false => self.jump.fall_gravity,
        };
        let before = *velocity;
        let most = self.acceleration * TICK_SECONDS;
        velocity.x += (steering * self.run_speed - velocity.x).min(most).max(-most);
        velocity.y = (velocity.y - self.jump.gravity() * weight * TICK_SECONDS).max(-FASTEST_FALL);
        (before + *velocity) / 2.0
    }
}

fn run_and_jump(world: &mut World) {
    type Parts<'a> = (&'a mut Jumper, &'a Input, &'a Transform, &'a mut Velocity);
    let mut jumped = Vec::new();
    for (who, (jumper, input, transform, velocity), facing) in
        world.query_mut::<(&Identity, Parts, Option<&mut Facing>)>()
    {
        if jumper.try_jump(input.holds(JUMP)) {
            jumped.push((who.order, who.id.clone()));
        }
        // Up is also a jump key, and must not slow the run as a diagonal would.
        let steering = (input.move_direction.x * std::f32::consts::SQRT_2).clamp(-1.0, 1.0);
        velocity.linear = jumper.accelerate(steering);
        jumper.motion.heading_for = transform.position + velocity.linear * TICK_SECONDS;
        if steering != 0.0 {
            jumper.motion.side = if steering < 0.0 { Side::Left } else { Side::Right };
        }
        facing.into_iter().for_each(|facing| facing.facing = jumper.motion.side);
    }
    jumped.sort();
    for (_, entity) in jumped {
        world.emit(Jumped { entity });
    }
}

/// What the collision took from the step says what it ran into.
fn land(world: &mut World) {
    const NOTICEABLE: f32 = 0.002;
    for (jumper, transform, velocity) in
        world.query_mut::<(&mut Jumper, &Transform, &mut Velocity)>()
    {
        let motion = &mut jumper.motion;
        let pushed = transform.position - motion.heading_for;
        motion.on_ground = pushed.y > NOTICEABLE;
        motion.velocity =
            Vec2::select(pushed.abs().cmpgt(Vec2::splat(NOTICEABLE)), Vec2::ZERO, motion.velocity);
        velocity.linear = motion.velocity;
    }
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(jumper) = world.get::<Jumper>(entity) else { return Vec::new() };
    if !world.has::<Input>(entity) || !world.has::<Velocity>(entity) {
        return vec![Remark::Obstacle("It needs an Input and a Velocity to move.".into())];
    }
    let jump = &jumper.jump;
    let gravity = jumper.jump.gravity();
    let reach = jumper.run_speed * (jump.time_to_peak + jump.time_to_fall());
    vec![Remark::Fact(format!(
        "A running jump clears {reach:.0} px. Gravity is {gravity:.0} px/s²."
    ))]
}

/// The way of a running jump from where it stands.
fn arc(world: &World, entity: Entity) -> Vec<Guide> {
    let Some((jumper, start)) = world.get::<Jumper>(entity).zip(world.placement(entity)) else {
        return Vec::new();
    };
    let points = jumper.arc().map(|point| start.position + point).collect();
    vec![Guide::new(GuideKind::Path, Figure::Line(points))]
}
