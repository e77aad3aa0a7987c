//! What plug-ins put on the timeline, and whose ways they want drawn.

use hecs::EntityRef;

use crate::schema::{Component, EntityId, Name, Record, Registry};
use crate::sim::{Entity, Event, World};

/// What sort of thing a [`Mark`] stands for, which decides its lane and its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    /// The entity did something that is done often, such as a jump.
    Action,
    /// The entity came to harm.
    Harm,
    /// The entity is gone, and `ID is dead` holds from here on.
    Death,
    /// The scene was left or won by way of the entity.
    Departure,
}

impl MarkKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Action, Self::Harm, Self::Death, Self::Departure];
}

/// An event on the timeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// When it happened.
    pub tick: u64,
    /// What sort of thing it was.
    pub kind: MarkKind,
    /// Whom it is about.
    pub entity: EntityId,
    /// Whether that is on the player's side.
    pub is_friend: bool,
    /// What is said after the entity's id, such as "jumped".
    pub verb: &'static str,
    /// The event's [name](Event::name).
    pub event: Name,
}

/// How much a [`Trail`](super::Trail) stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrailKind {
    /// The character that is played.
    Lead,
    /// Any other character.
    Other,
    /// One of many small, fast things.
    Fleeting,
}

type Subject = dyn Fn(&Event) -> Option<EntityId> + Send + Sync;

struct MarkHook {
    kind: MarkKind,
    verb: &'static str,
    subject: Box<Subject>,
}

struct TrailHook {
    kind: TrailKind,
    is_on: fn(EntityRef<'_>) -> bool,
}

struct Allies(fn(&World, Entity, Entity) -> bool);

impl Registry {
    /// The timeline shows an entity as a friend if `are_allies` says so of it and the controlled
    /// one. That one itself, and what friends hold, are friends anyway.
    pub fn allies(&mut self, are_allies: fn(&World, Entity, Entity) -> bool) -> &mut Self {
        self.hook(Allies(are_allies))
    }

    /// Marks each event `E` on the timeline. It reads as the id that `subject` gives, then `verb`.
    pub fn mark<E: Record>(
        &mut self,
        kind: MarkKind,
        verb: &'static str,
        subject: fn(E) -> EntityId,
    ) -> &mut Self {
        self.hook(MarkHook {
            kind,
            verb,
            subject: Box::new(move |event| event.read().map(subject)),
        })
    }

    /// Draws the way of each entity with a `T` while a run is paused or replayed. Of several for
    /// one entity, the first counts.
    pub fn trail<T: Component>(&mut self, kind: TrailKind) -> &mut Self {
        self.hook(TrailHook { kind, is_on: |entity| entity.has::<T>() })
    }

    pub(super) fn trail_of(&self, entity: EntityRef<'_>) -> Option<TrailKind> {
        self.hooks::<TrailHook>().find(|hook| (hook.is_on)(entity)).map(|hook| hook.kind)
    }
}

/// The marks of one kind that the current tick's events make. `lead` is the entity that was
/// controlled as the tick began, which may have died in it.
pub(super) fn marks_of<'a>(
    world: &'a World,
    kind: MarkKind,
    lead: &'a EntityId,
) -> impl Iterator<Item = Mark> + 'a {
    let hooks = world.registry().hooks::<MarkHook>().filter(move |hook| hook.kind == kind);
    world.events().iter().filter_map(move |event| {
        let (entity, verb) = hooks.clone().find_map(|it| Some(((it.subject)(event)?, it.verb)))?;
        let is_friend = entity == *lead || is_friend(world, &entity, lead).unwrap_or(false);
        Some(Mark { tick: event.tick(), kind, entity, is_friend, verb, event: event.name().into() })
    })
}

fn is_friend(world: &World, id: &EntityId, lead: &EntityId) -> Option<bool> {
    let lead = world.entity(lead)?;
    let hooks = world.registry().hooks::<Allies>();
    let is_ally = |it| it == lead || hooks.clone().any(|hook| hook.0(world, it, lead));
    Some(world.lineage(world.entity(id)?).any(is_ally))
}
