//! What a tick sounds like. It follows from the tick's events, so the game plays nothing itself.

use std::sync::Arc;

use glam::Vec2;

use super::events::{
    Charged, Died, DoorMoved, Dropped, Exited, Fired, Hit, PickedUp, Reloading, Sounded, Spawned,
    Switched,
};
use super::{ChargeEffect, Player, Weapon};
use crate::schema::{AssetKind, SoundName};
use crate::sim::{Event, World};

/// A sound to play once.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The sound.
    pub sound: SoundName,
    /// Where it comes from. With none, it is heard everywhere.
    pub position: Option<Vec2>,
}

impl World {
    /// Plays the sound called `name` on this tick. The built-in events have their sounds already.
    pub fn play_sound(&mut self, name: &str) {
        self.emit(Sounded { sound: name.into() });
    }

    /// The WAV file of the sound called `name`, for a game that plays [`cues`](Self::cues) itself.
    pub fn sound(&self, name: &SoundName) -> Option<Arc<[u8]>> {
        self.project().bytes(AssetKind::Sound, name)
    }

    /// The sounds of the current tick. A project's own file of the same name replaces a built-in one.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        self.events()
            .iter()
            .filter_map(|event| cue(self, event))
            .filter(|cue| !cue.sound.is_empty())
    }
}

fn cue(world: &World, event: &Event) -> Option<Cue> {
    let place = |id: &str| Some(world.placement(world.entity(id)?)?.position);
    let (sound, position): (SoundName, _) = if let Some(Fired { weapon, .. }) = event.read() {
        (world.get::<Weapon>(world.entity(&weapon)?)?.sound.clone(), place(&weapon))
    } else if let Some(Charged { effect, .. }) = event.read() {
        (world.get::<ChargeEffect>(world.entity(&effect)?)?.sound.clone(), place(&effect))
    } else if let Some(Hit { target, position, .. }) = event.read() {
        let is_player = world.entity(&target).is_some_and(|it| world.has::<Player>(it));
        (if is_player { "hurt" } else { "hit" }.into(), Some(position))
    } else if let Some(Sounded { sound }) = event.read() {
        (sound, None)
    } else if let Some(Died { position, .. }) = event.read() {
        ("death".into(), Some(position))
    } else if let Some(Reloading { weapon }) = event.read() {
        ("reload".into(), place(&weapon))
    } else if let Some(PickedUp { entity, is_key, .. }) = event.read() {
        (if is_key { "key" } else { "pickup" }.into(), place(&entity))
    } else if let Some(DoorMoved { entity, .. }) = event.read() {
        ("door".into(), place(&entity))
    } else if let Some(Spawned { spawner, .. }) = event.read() {
        ("spawn".into(), place(&spawner))
    } else if let Some(Switched { weapon, .. }) = event.read() {
        ("switch".into(), place(&weapon))
    } else if let Some(Dropped { weapon, .. }) = event.read() {
        ("switch".into(), place(&weapon))
    } else {
        (event.read::<Exited>().map(|_| "exit".into())?, None)
    };
    Some(Cue { sound, position })
}
