//! What a tick sounds like. It follows from the tick's events, so the game plays nothing itself.

use std::sync::Arc;

use glam::Vec2;

use crate::schema::{AssetKind, Component, Field, Record, Registry, SoundName};
use crate::world::{Event, World};

/// A game's own system wants a sound played.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sounded {
    /// The sound.
    pub sound: SoundName,
}

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Music>();
}

/// Plays a sound over and over while the entity is there. It plays on into a scene that has the
/// same track. Of several, the last one that has a track is heard.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Music {
    /// The sound.
    pub track: SoundName,
    /// From silent at 0 to full at 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub volume: f32,
}

impl Default for Music {
    fn default() -> Self {
        Self { track: SoundName::default(), volume: 0.6 }
    }
}

/// A sound to play once.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The sound.
    pub sound: SoundName,
    /// Where it comes from. With none, it is heard everywhere.
    pub position: Option<Vec2>,
}

impl Cue {
    /// The sound called `name`, from `position`.
    pub fn new(name: &str, position: Option<Vec2>) -> Self {
        Self { sound: name.into(), position }
    }
}

type FindCue = dyn Fn(&World, &Event) -> Option<Cue> + Send + Sync;

struct Sound(Box<FindCue>);

impl Registry {
    /// Lets `cue` say what each event `E` sounds like. Of several for one event, the last that
    /// gives a cue counts.
    pub fn sound<E: Record>(
        &mut self,
        cue: impl Fn(&World, E) -> Option<Cue> + Send + Sync + 'static,
    ) -> &mut Self {
        self.hook(Sound(Box::new(move |world, event| cue(world, event.read()?))))
    }
}

impl World {
    /// Plays the sound called `name` on this tick. The built-in events have their sounds already.
    pub fn play_sound(&mut self, name: &str) {
        self.emit(Sounded { sound: name.into() });
    }

    /// The file of the sound called `name`, for a game that plays [`cues`](Self::cues) itself.
    pub fn sound(&self, name: &SoundName) -> Option<Arc<[u8]>> {
        self.project().bytes(AssetKind::Sound, name)
    }

    /// The music that is to be heard now.
    pub fn music(&self) -> Option<Music> {
        let all = self.in_order::<&Music>().into_iter().rev();
        all.filter_map(|it| Some(Music::clone(&*self.get::<Music>(it)?)))
            .find(|it| !it.track.is_empty())
    }

    /// The sounds of the current tick. A project's own file of the same name replaces a built-in one.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let hooks = self.registry().hooks::<Sound>().rev();
        let cue = move |event: &Event| match event.read() {
            Some(Sounded { sound }) => Some(Cue { sound, position: None }),
            None => hooks.clone().find_map(|Sound(cue)| cue(self, event)),
        };
        self.events().iter().filter_map(cue).filter(|cue| !cue.sound.is_empty())
    }
}
