//! Keeps one track looping, and fades from one to the next.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, Decibels, Tween};
use levelsmith_runtime::basics::Music;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::AssetKind;

#[derive(Default)]
pub(super) struct Jukebox {
    /// The file of the track that plays or is being decoded. A reload replaces it.
    file: Option<Arc<[u8]>>,
    /// A long track takes longer than a frame to decode.
    decoding: Option<JoinHandle<Result<StaticSoundData, String>>>,
    playing: Option<StaticSoundHandle>,
    volume: f32,
}

/// The ear takes half the amplitude for far more than half as loud, so the scale is squared.
pub(super) fn decibels(volume: f32) -> Decibels {
    Decibels((40.0 * volume.log10()).max(Decibels::SILENCE.0))
}

impl Jukebox {
    pub fn follow<B: Backend>(
        &mut self,
        manager: &mut AudioManager<B>,
        wanted: Option<(&Arc<Project>, Music)>,
    ) {
        let fade = Tween { duration: Duration::from_millis(400), ..Tween::default() };
        let file =
            wanted.as_ref().and_then(|(project, it)| project.bytes(AssetKind::Sound, &it.track));
        let is_same = match (&file, &self.file) {
            (Some(new), Some(old)) => Arc::ptr_eq(new, old) || new == old,
            (new, old) => new.is_none() && old.is_none(),
        };
        self.file = file;
        if !is_same {
            self.playing.take().into_iter().for_each(|mut old| old.stop(fade));
            self.decoding =
                wanted.as_ref().filter(|_| self.file.is_some()).map(|(project, music)| {
                    let project = Arc::clone(project);
                    let track = music.track.clone();
                    std::thread::spawn(move || project.sound(&track).map(super::playable))
                });
        }
        let volume = wanted.map_or(0.0, |(_, music)| music.volume);
        if let Some(playing) = self.playing.as_mut().filter(|_| volume != self.volume) {
            playing.set_volume(decibels(volume), Tween::default());
        }
        self.volume = volume;
        let Some(decoded) = self.decoding.take_if(|it| it.is_finished()) else { return };
        match decoded.join().unwrap_or_else(|_| Err("the music could not be decoded".into())) {
            Ok(sound) => {
                let sound = sound.loop_region(..).volume(decibels(volume)).fade_in_tween(fade);
                self.playing = manager.play(sound).ok();
            }
            Err(cause) => log::warn!("{cause}"),
        }
    }
}
