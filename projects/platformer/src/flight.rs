//! Things that go round and round.

use levelsmith::runtime::Vec2;
use levelsmith::runtime::basics::{Facing, Side, Transform, priority};
use levelsmith::runtime::replay::TrailKind;
use levelsmith::runtime::schema::{Component, Field, Registry};
use levelsmith::runtime::sim::{System, TICK_SECONDS, World};

pub fn register(registry: &mut Registry) {
    registry.component::<Flight>();
    registry.system(System::new("fly", priority::MOVEMENT, fly));
    registry.trail::<Flight>(TrailKind::Other);
}

/// Flies along a route, through whatever is in the way.
#[derive(Component, Clone)]
struct Flight {
    /// Where it goes from the place where it starts.
    route: Route,
    /// How long one round takes.
    #[schema(unit = "s", min = 0.1, slider = 0.5..=10)]
    period: f32,
    /// How far through the round it is, from 0 to 1.
    #[schema(runtime)]
    phase: f32,
}

#[derive(Field, Clone)]
enum Route {
    /// Round a circle whose lowest point is the start.
    Circle {
        /// Its radius.
        #[schema(unit = "px", min = 0, slider = 0..=64)]
        radius: f32,
    },
    /// To each point in turn, and back to the start.
    Points {
        /// The points, relative to the start.
        #[schema(unit = "px", handle = Path)]
        points: Vec<Vec2>,
    },
}

impl Default for Route {
    fn default() -> Self {
        Self::Circle { radius: 16.0 }
    }
}

impl Default for Flight {
    fn default() -> Self {
        Self { route: Route::default(), period: 3.0, phase: 0.0 }
    }
}

impl Route {
    fn offset(&self, phase: f32) -> Vec2 {
        match self {
            Self::Circle { radius } => {
                (Vec2::from_angle(phase * std::f32::consts::TAU).rotate(Vec2::NEG_Y) + Vec2::Y)
                    * *radius
            }
            Self::Points { points } => {
                let along = phase * (points.len() + 1) as f32;
                let stop =
                    |index: usize| points.get(index.wrapping_sub(1)).copied().unwrap_or_default();
                stop(along as usize).lerp(stop(along as usize + 1), along.fract())
            }
        }
    }
}

fn fly(world: &mut World) {
    for (flight, transform, facing) in
        world.query_mut::<(&mut Flight, &mut Transform, Option<&mut Facing>)>()
    {
        let before = flight.route.offset(flight.phase);
        flight.phase = (flight.phase + TICK_SECONDS / flight.period).fract();
        let step = flight.route.offset(flight.phase) - before;
        transform.position += step;
        if let Some(facing) = facing.filter(|_| step.x != 0.0) {
            facing.facing = if step.x < 0.0 { Side::Left } else { Side::Right };
        }
    }
}
