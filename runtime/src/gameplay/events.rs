//! What the built-in systems report. `sim` prints each under its name in snake case.

use glam::Vec2;

pub use crate::basics::Sounded;
use crate::schema::{EntityId, Field, SceneName};

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Field, Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$about])* pub $field: $ty,)*
        }
    )*};
}

events! {
    /// A weapon fired or swung.
    Fired {
        /// The weapon.
        weapon: EntityId,
        /// Where it aimed, before any spread.
        direction: Vec2,
    }
    /// A weapon began to reload.
    Reloading {
        /// The weapon.
        weapon: EntityId,
    }
    /// Something lost health.
    Hit {
        /// What was hurt.
        target: EntityId,
        /// Who hurt it.
        attacker: EntityId,
        /// The health that it lost.
        damage: f32,
        /// Where it was hit.
        position: Vec2,
    }
    /// Something ran out of health, and is gone.
    Died {
        /// What died.
        entity: EntityId,
        /// Where.
        position: Vec2,
    }
    /// A character changed to its other weapon.
    Switched {
        /// The character.
        entity: EntityId,
        /// The weapon that is now in hand.
        weapon: EntityId,
    }
    /// A weapon fell to the floor.
    Dropped {
        /// Who held it.
        entity: EntityId,
        /// The weapon.
        weapon: EntityId,
    }
    /// A character took a weapon, a key or a pickup.
    PickedUp {
        /// The character.
        entity: EntityId,
        /// What it took.
        item: EntityId,
        /// Whether that is a key.
        is_key: bool,
    }
    /// A charge effect appeared.
    Charged {
        /// Who is charging.
        entity: EntityId,
        /// The effect.
        effect: EntityId,
    }
    /// A door opened or closed.
    DoorMoved {
        /// The door.
        entity: EntityId,
        /// Whether it is open now.
        open: bool,
    }
    /// A trigger or an encounter went off.
    Triggered {
        /// The trigger or the encounter.
        entity: EntityId,
    }
    /// A spawner made something.
    Spawned {
        /// What it made.
        entity: EntityId,
        /// The spawner.
        spawner: EntityId,
    }
    /// A player went through an exit.
    Exited {
        /// The exit.
        entity: EntityId,
        /// Where it leads. Empty at the end of the game.
        scene: SceneName,
    }
    /// The level began again after the last player died.
    Restarted {}
}
