//! What a rule can wait for, whatever the game.

use super::OCCASIONS;
use crate::schema::formula::Subject;
use crate::schema::{Condition, EntityId, Field, Name, Registry, Who, struct_info};

pub(super) fn register(registry: &mut Registry) {
    for (info, sentence) in [
        (struct_info::<Used>(), "{entity} is used, with the prompt {prompt}"),
        (struct_info::<Enters>(), "{by} enters {entity}"),
        (struct_info::<Leaves>(), "{by} leaves {entity}"),
        (struct_info::<Signalled>(), "the signal {name} comes"),
        (struct_info::<Becomes>(), "it turns true that {that}"),
        (struct_info::<Timer>(), "every {seconds}"),
        (struct_info::<Starts>(), "it starts"),
        (struct_info::<Arrives>(), "the scene is entered"),
        (struct_info::<Answered>(), "the answer is {answer}"),
        (struct_info::<Happens>(), "the event {event} happens to {entity}"),
    ] {
        registry.worded(OCCASIONS, info, sentence);
    }
}

/// The data of an [occasion](Registry::occasion) that a game adds.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Concerning {
    /// Whom it happens to.
    pub entity: Who,
}

/// A player stands beside the entity and presses E.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Used {
    /// What is used.
    pub entity: Who,
    /// The word that shows beside it, such as talk.
    pub prompt: Name,
}

impl Default for Used {
    fn default() -> Self {
        Self { entity: Who::default(), prompt: "use".into() }
    }
}

macro_rules! visit {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Field, Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// Whose area it is: its Zone, or else its Collider.
            pub entity: Who,
            /// Who has to come or go.
            pub by: Who,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { entity: Who::default(), by: Subject::Player.into() }
            }
        }
    };
}

visit! {
    /// Someone steps into an area that was empty.
    Enters
}
visit! {
    /// The last one steps out of an area.
    Leaves
}

/// A rule sends a signal.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Signalled {
    /// The signal.
    pub name: Name,
}

/// A condition turns true, or is true from the start.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Becomes {
    /// The condition.
    pub that: Condition,
}

/// Time passes, counted from the start of the entity or of the rule's state.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timer {
    /// How long it is from one time to the next.
    #[schema(unit = "s", min = 0, slider = 0..=10)]
    pub seconds: f32,
}

impl Default for Timer {
    fn default() -> Self {
        Self { seconds: 1.0 }
    }
}

/// The entity appears, or takes on the rule's state.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct Starts;

/// The game comes into this scene, for the first time or again.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct Arrives;

/// The player picks a choice of something that this entity has said.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answered {
    /// The choice.
    pub answer: Name,
}

/// Any event that sim prints, also one of a game's own.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Happens {
    /// Its name, such as picked_up.
    pub event: Name,
    /// An entity that it has to name.
    pub entity: Who,
}

impl Default for Happens {
    fn default() -> Self {
        Self { event: Name::default(), entity: Subject::Anyone.into() }
    }
}

/// The event of a signal. A game's own systems can emit and read it too.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct SignalSent {
    /// The signal.
    pub name: Name,
    /// Who sent it.
    pub sender: EntityId,
    /// The one entity that hears it. With none, all do.
    pub receiver: EntityId,
}
