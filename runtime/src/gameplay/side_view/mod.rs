//! The side view: a plug-in that adds gravity, jumps, ledges and ladders to the top-down game's
//! weapons, enemies and wiring.

mod checks;
mod course;
mod enemies;
mod leaps;
mod physics;
mod search;
mod system;

pub(super) use course::Course;
use glam::Vec2;
pub use leaps::{Leap, leaps};
pub(super) use physics::{Body, Wish};
pub use physics::{Footing, Motion};
pub(super) use search::{Danger, Search};

use super::{Collider, Input, Transform};
use crate::basics::collision::zone;
use crate::schema::{Component, EntityId, Field, Registry};
use crate::sim::{Action, PadButton};

/// The plug-in's name, for [`Registry::has_plugin`] and a project's `gameplay` list.
pub const SIDE_VIEW: &str = "side_view";

/// The name of the action that jumps, in [`Input::actions`].
pub const JUMP: &str = "jump";

pub(super) fn register(registry: &mut Registry) {
    registry
        .yielding_component::<Platforming>()
        .outlined_by(leaps::outline)
        .explained_by(leaps::explain);
    registry.yielding_component::<Ledge>();
    registry.yielding_component::<Climbable>().outlined_by(|world, entity| {
        let area = world.get::<Climbable>(entity).and_then(|it| zone(world, entity, it.size));
        super::range_guide(area.map(|area| area.figure()))
    });
    registry.self_propelled::<Platforming>().passable(|_: &Ledge| true).passable_tile::<Ledge>();
    registry.passable_tile::<Climbable>();
    registry.needs::<Platforming, Transform>("does not fall");
    registry.needs::<Platforming, Collider>("falls through everything");
    registry.needs::<Platforming, Input>("neither falls nor walks");
    registry.needs::<Ledge, Collider>("carries nobody");
    registry.needs::<Climbable, Transform>("cannot be climbed");
    let jump = Action::new(JUMP, &["Space"]).on_gamepad(&[PadButton::South]);
    registry
        .action_while(jump, |world| world.player().is_some_and(|it| world.has::<Platforming>(it)));
    system::register(registry);
    enemies::register(registry);
    checks::register(registry);
}

/// Makes the entity one of a side view: it falls, and its Input runs, jumps and climbs. Movement
/// gives its speed.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platforming {
    /// How high a jump rises while its button is held.
    #[schema(unit = "px", min = 1, slider = 8..=160)]
    pub jump_height: f32,
    /// How long that takes. Gravity follows from the two.
    #[schema(unit = "s", min = 0.05, slider = 0.1..=1)]
    pub jump_time: f32,
    /// How long after running off an edge it can still jump.
    #[schema(unit = "s", min = 0, slider = 0..=0.3)]
    pub coyote_time: f32,
    /// How long before it lands a press counts as a jump.
    #[schema(unit = "s", min = 0, slider = 0..=0.3)]
    pub jump_buffer: f32,
    /// How much stronger gravity is on the way down.
    #[schema(unit = "×", min = 0.1, slider = 0.5..=3, group = "Feel")]
    pub fall_gravity: f32,
    /// How much stronger it is on the way up, once the button is let go. At 1 all jumps are alike.
    #[schema(unit = "×", min = 1, slider = 1..=6, group = "Feel")]
    pub hop_gravity: f32,
    /// How fast it falls at most.
    #[schema(unit = "px/s", min = 1, slider = 100..=800, group = "Feel")]
    pub fall_speed: f32,
    /// How long it takes to reach its speed, or to stop.
    #[schema(unit = "s", min = 0, slider = 0..=0.5, group = "Feel")]
    pub run_up_time: f32,
    /// How fast it climbs.
    #[schema(unit = "px/s", min = 0, slider = 0..=200, group = "Feel")]
    pub climb_speed: f32,
    /// The steepest slope that it can stand on.
    #[schema(unit = "°", min = 0, max = 80, slider = 0..=80, group = "Feel")]
    pub steepest_slope: f32,
    /// How it moves now.
    #[schema(runtime, group = "State")]
    pub motion: Motion,
}

impl Default for Platforming {
    fn default() -> Self {
        Self {
            jump_height: 56.0,
            jump_time: 0.35,
            coyote_time: 0.1,
            jump_buffer: 0.12,
            fall_gravity: 1.3,
            hop_gravity: 3.0,
            fall_speed: 420.0,
            run_up_time: 0.08,
            climb_speed: 72.0,
            steepest_slope: 50.0,
            motion: Motion::default(),
        }
    }
}

/// Makes the entity's Collider one that only carries. Bodies jump up through it, and drop through
/// with down and jump. Shots pass. On a tile or a terrain, it makes each cell one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Ledge;

/// A ladder. Its top carries as a Ledge does. On a tile or a terrain, the cells are the ladder.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Climbable {
    /// Its width and height.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
}

impl Default for Climbable {
    fn default() -> Self {
        Self { size: Vec2::new(16.0, 64.0) }
    }
}

/// An entity left the ground or a ladder by a jump.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Jumped {
    /// The entity.
    pub entity: EntityId,
}

/// An entity came down on the ground.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// The entity.
    pub entity: EntityId,
}
