//! What a rule can do, whatever the game.

use super::occasions::SignalSent;
use super::{Acting, Flow, Rules};
use crate::basics::Clips;
use crate::limits::MAX_SPAWNING_ENTITIES;
use crate::schema::formula::Subject;
use crate::schema::{Assignment, EntityId, Name, PrefabName, Registry, SoundName, Who, Words};
use crate::sim::{World, ticks_in};

pub(super) fn register(registry: &mut Registry) {
    registry.step("wait {seconds}", |_, _, it: Wait| Ok(Flow::Wait(ticks_in(it.seconds.into()))));
    registry.step("send the signal {name} to {to}", signal);
    registry.step("put {entity} in the state {state}", become_);
    registry.step("spawn {prefab} at {at}", spawn);
    registry.step("remove {entity}", remove);
    registry.step("move {entity} to {to}", move_);
    registry.step("animate {entity} with {clip}", animate);
    registry.step("play {sound}", |world, _, it: Play| {
        world.play_sound(&it.sound);
        Ok(Flow::Next)
    });
    registry.step("shake the screen by {distance}", |world, _, it: Shake| {
        world.shake_camera(it.distance);
        Ok(Flow::Next)
    });
    registry.step("make a checkpoint", |world, _, _: Checkpoint| {
        // To come back to a death would be to die for ever.
        if world.controlled().is_some() {
            world.mark_checkpoint();
        }
        Ok(Flow::Next)
    });
}

macro_rules! steps {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$about:meta])* $field:ident: $ty:ty $(= $default:expr)?,)*
    })*) => {$(
        $(#[$doc])*
        #[derive($crate::schema::Field, Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$about])* pub $field: $ty,)*
        }

        #[allow(clippy::derivable_impls)]
        impl Default for $name {
            fn default() -> Self {
                Self { $($field: None$(.or(Some($default.into())))?.unwrap_or_default(),)* }
            }
        }
    )*};
}
#[cfg(feature = "gameplay")]
pub(crate) use steps;

steps! {
    /// Changes a variable or a field.
    Set {
        /// What changes, and how.
        change: Assignment,
    }

    /// Changes a number, a vector or a colour bit by bit. The next step waits for that.
    Tween {
        /// What changes, and where it ends.
        change: Assignment,
        /// How long that takes.
        #[schema(unit = "s", min = 0, slider = 0..=5)]
        seconds: f32 = 0.5_f32,
        /// Whether it starts and ends slowly.
        eases: bool = true,
    }

    /// Lets time pass before the next step.
    Wait {
        /// How much.
        #[schema(unit = "s", min = 0, slider = 0..=10)]
        seconds: f32 = 1.0_f32,
    }

    /// Opens a door or an exit, or starts a spawner or a shuttle.
    Open {
        /// Which.
        entity: Who,
    }

    /// Closes a door or an exit, or stops a spawner or a shuttle.
    Close {
        /// Which.
        entity: Who,
    }

    /// Shows words in a box, and pauses the game until they are read.
    Say {
        /// The words. An empty line starts a new page.
        text: Words,
        /// The name over the box.
        speaker: Name,
        /// What the player can answer. Each sets off this entity's rules for that answer.
        choices: Vec<Name>,
    }

    /// Sets off the rules that wait for a signal.
    Signal {
        /// The signal.
        name: Name,
        /// Who hears it.
        to: Who = Subject::Anyone,
    }

    /// Puts an entity in another state. The waiting steps of its old one end.
    Become {
        /// The state.
        state: Name,
        /// The entity.
        entity: Who,
    }

    /// Adds an instance of a prefab.
    Spawn {
        /// What appears.
        prefab: PrefabName,
        /// Where.
        at: Who,
    }

    /// Takes an entity away, with its parts. That is no death.
    Remove {
        /// Which.
        entity: Who,
    }

    /// Puts an entity where another is.
    Move {
        /// What moves.
        entity: Who = Subject::Player,
        /// Where to.
        to: Who,
    }

    /// Plays one of an entity's clips once.
    Animate {
        /// The clip.
        clip: Name,
        /// The entity.
        entity: Who,
    }

    /// Changes the terrain of the cells round an entity, as a bomb does to a wall. Their art and
    /// their collision follow.
    Paint {
        /// The terrain that changes. With none, the cells that have none.
        from: Name,
        /// What it becomes. With none, those cells are emptied.
        to: Name,
        /// How far the middle of a cell may be. The entity's own cell always counts.
        #[schema(unit = "px", min = 0, max = 1024, slider = 0..=96)]
        radius: f32 = 24.0_f32,
        /// Where.
        at: Who,
    }

    /// Plays a sound.
    Play {
        /// The sound.
        sound: SoundName,
    }

    /// Shakes the screen.
    Shake {
        /// How far.
        #[schema(unit = "px", min = 0, slider = 0..=16)]
        distance: f32 = 6.0_f32,
    }

    /// After a death the game comes back to this moment. An exported game also saves it.
    Checkpoint {}
}

type Outcome = Result<Flow, String>;

fn signal(world: &mut World, acting: &mut Acting, Signal { name, to }: Signal) -> Outcome {
    let receiver = match (to.subject(), acting.entity(world, &to)) {
        (Subject::Anyone, _) => EntityId::default(),
        (_, Some(receiver)) => world.id(receiver),
        (_, None) => return Ok(Flow::Next),
    };
    world.emit(SignalSent { name, sender: acting.own.clone(), receiver });
    Ok(Flow::Next)
}

fn become_(world: &mut World, acting: &mut Acting, step: Become) -> Outcome {
    let Some(entity) = acting.entity(world, &step.entity) else { return Ok(Flow::Next) };
    let rules = world.get_mut::<Rules>(entity);
    rules.ok_or_else(|| format!("`{}` has no `Rules`, and so no states", step.entity))?.state =
        step.state;
    super::noticing::start(world, entity);
    Ok(Flow::Next)
}

fn spawn(world: &mut World, acting: &mut Acting, Spawn { prefab, at }: Spawn) -> Outcome {
    let Some(position) = acting.place_of(world, &at) else { return Ok(Flow::Next) };
    if world.len() >= MAX_SPAWNING_ENTITIES {
        return Err(format!("there are {MAX_SPAWNING_ENTITIES} entities, the limit"));
    }
    let layer = acting.entity(world, &at).and_then(|it| world.layer_entity(it));
    let made = world.spawn_prefab_at(&prefab, position);
    world.join_layer(made.ok_or_else(|| format!("there is no prefab `{prefab}`"))?, layer);
    Ok(Flow::Next)
}

fn remove(world: &mut World, acting: &mut Acting, step: Remove) -> Outcome {
    if let Some(entity) = acting.entity(world, &step.entity) {
        world.descendants(entity).into_iter().for_each(|part| world.despawn_alone(part));
        world.despawn_alone(entity);
    }
    Ok(Flow::Next)
}

fn move_(world: &mut World, acting: &mut Acting, Move { entity, to }: Move) -> Outcome {
    if let Some((entity, position)) = acting.entity(world, &entity).zip(acting.place_of(world, &to))
    {
        world.move_to(entity, position);
        let moved = [world.descendants(entity), vec![entity]].concat();
        moved.iter().for_each(|it| world.touch(*it));
        world.pose_locally(&moved);
    }
    Ok(Flow::Next)
}

fn animate(world: &mut World, acting: &mut Acting, step: Animate) -> Outcome {
    match acting.entity(world, &step.entity) {
        Some(entity) if !Clips::play_once(world, entity, &step.clip) => {
            Err(format!("`{}` has no clip `{}`", step.entity, step.clip))
        }
        _ => Ok(Flow::Next),
    }
}
