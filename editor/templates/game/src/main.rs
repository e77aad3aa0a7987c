//! The game's components and systems, and the editor that knows them.

use levelsmith::runtime::gameplay::{Input, Player, Transform, priority};
use levelsmith::runtime::schema::{Component, Registry};
use levelsmith::runtime::sim::{Action, System, TICK_SECONDS, World};

/// Turns the entity round and round.
#[derive(Component, Clone)]
struct Spinner {
    /// How fast it turns, counter-clockwise.
    #[schema(unit = "rad/s", slider = -10..=10)]
    speed: f32,
}

impl Default for Spinner {
    fn default() -> Self {
        Self { speed: 2.0 }
    }
}

fn spin(world: &mut World) {
    let mut players = world.query_mut::<&Input>().with::<&Player>().into_iter();
    let way = if players.any(|input| input.holds("reverse")) { -1.0 } else { 1.0 };
    for (spinner, transform) in world.query_mut::<(&Spinner, &mut Transform)>() {
        transform.rotation += way * spinner.speed * TICK_SECONDS;
    }
}

fn main() -> std::process::ExitCode {
    let mut registry = Registry::standard();
    registry.component::<Spinner>();
    registry.system(System::new("spin", priority::MOVEMENT, spin));
    registry.action(Action::new("reverse", &["T"]));
    levelsmith::run(registry)
}
