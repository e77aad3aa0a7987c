//! Plays a tick's sounds through kira. With no device, it plays nothing.

#[cfg(target_os = "linux")]
mod alsa;
mod music;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Panning};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::{CameraView, Cue};
use levelsmith_runtime::project::{Project, Sound};
use levelsmith_runtime::schema::{AssetKind, SoundName};
use levelsmith_runtime::sim::World;

#[cfg(target_os = "linux")]
type Device = alsa::Alsa;
#[cfg(not(target_os = "linux"))]
type Device = kira::DefaultBackend;

/// Sounds are at full volume this near to the camera, and fade to nothing at `EARSHOT`.
const NEAR: f32 = 160.0;
const EARSHOT: f32 = 640.0;

thread_local! {
    static SPEAKER: RefCell<Option<Speaker<Device>>> = RefCell::new(Speaker::open());
    static HAS_HAD_MUSIC: Cell<bool> = const { Cell::new(false) };
}

/// Plays the sounds of the tick that `world` has just run. Call it after each live tick, and not
/// for ticks that are simulated again, so that scrubbing is silent.
///
/// It does nothing outside a window of [`open_window`](crate::open_window), with no sound device,
/// or when the variable `LEVELSMITH_SILENT` is set.
pub fn play_sounds(world: &World) {
    with_speaker(|speaker| speaker.play(world));
}

/// Plays the sound `name` of `project` once, where [`play_sounds`] would.
pub fn play_sound(project: &Project, name: &SoundName) {
    with_speaker(|speaker| speaker.play_at(project, name, Vec2::ZERO));
}

/// Has the [music](World::music) of `world` play, or with `None` stop. Call it on every frame.
pub fn play_music(world: Option<&World>) {
    let wanted = world.and_then(|world| Some((world.project(), world.music()?)));
    // An editor that plays nothing leaves the device alone.
    if wanted.is_some() || HAS_HAD_MUSIC.get() {
        HAS_HAD_MUSIC.set(true);
        with_speaker(|speaker| speaker.jukebox.follow(&mut speaker.manager, wanted));
    }
}

/// Sets how loud everything is, from 0 to 1.
pub(crate) fn set_volume(volume: f32) {
    with_speaker(|it| {
        it.manager.main_track().set_volume(music::decibels(volume), Default::default())
    });
}

fn with_speaker(play: impl FnOnce(&mut Speaker<Device>)) {
    if crate::devices::are_on() {
        SPEAKER.with_borrow_mut(|speaker| speaker.as_mut().map(play));
    }
}

struct Speaker<B: Backend> {
    manager: AudioManager<B>,
    clips: HashMap<SoundName, Clip>,
    jukebox: music::Jukebox,
}

struct Clip {
    /// The file that it was decoded from, which a reload replaces.
    file: Arc<[u8]>,
    sound: Option<StaticSoundData>,
}

impl<B: Backend<Settings: Default, Error: Debug>> Speaker<B> {
    fn open() -> Option<Self> {
        if std::env::var_os("LEVELSMITH_SILENT").is_some_and(|value| !value.is_empty()) {
            return None;
        }
        let manager = AudioManager::new(AudioManagerSettings::default());
        let manager =
            manager.inspect_err(|error| log::warn!("there is no sound: {error:?}")).ok()?;
        Some(Self { manager, clips: HashMap::new(), jukebox: Default::default() })
    }

    fn play(&mut self, world: &World) {
        for (name, offset) in audible(world) {
            self.play_at(world.project(), &name, offset);
        }
    }

    /// `offset` is from the camera to its source.
    fn play_at(&mut self, project: &Project, name: &SoundName, offset: Vec2) {
        let Some(sound) = self.clip(project, name) else { return };
        let fade = ((offset.length() - NEAR) / (EARSHOT - NEAR)).max(0.0);
        let panning = Panning((offset.x / EARSHOT).clamp(-0.6, 0.6));
        // When every voice is taken, one sound more would not be heard.
        _ = self.manager.play(sound.volume(Decibels(-4.0 - 30.0 * fade)).panning(panning));
    }

    fn clip(&mut self, project: &Project, name: &SoundName) -> Option<StaticSoundData> {
        let file = project.bytes(AssetKind::Sound, name)?;
        if self.clips.get(name).is_none_or(|clip| !Arc::ptr_eq(&clip.file, &file)) {
            let sound = project.sound(name).inspect_err(|why| log::warn!("{why}"));
            self.clips.insert(name.clone(), Clip { file, sound: sound.ok().map(playable) });
        }
        self.clips.get(name)?.sound.clone()
    }
}

fn playable(sound: Sound) -> StaticSoundData {
    StaticSoundData {
        sample_rate: sound.sample_rate,
        frames: sound.frames.into_iter().map(|[left, right]| Frame::new(left, right)).collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

/// Each sound of the tick once, with how far from the camera its nearest source is.
fn audible(world: &World) -> HashMap<SoundName, Vec2> {
    let listener = world.resource::<CameraView>().center;
    let mut nearest = HashMap::new();
    for Cue { sound, position, .. } in world.cues() {
        let offset = position.zip(listener).map_or(Vec2::ZERO, |(source, ear)| source - ear);
        if offset.length() < nearest.get(&sound).map_or(EARSHOT, |other: &Vec2| other.length()) {
            nearest.insert(sound, offset);
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;
    use levelsmith_runtime::gameplay::{Input, Player, Transform, Weapon};

    use levelsmith_runtime::schema::Registry;

    use super::*;

    /// A device that hands its samples to the test.
    struct Tape(Option<Renderer>);

    impl Backend for Tape {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), 22_050))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// The peak on the left and on the right, when a gun fires at `x` and the player is at 0.
    fn peaks(x: f32) -> [f32; 2] {
        let mut world = World::new(Project::new(None, Registry::standard()).into());
        world.spawn("hero", (Transform::default(), Player));
        let mut input = Input::default();
        input.is_shooting = true;
        let turret = world.spawn("turret", (Transform::at(Vec2::X * x), input));
        world.spawn_weapon(turret, Weapon::default(), Vec2::ZERO);
        world.step();
        let manager = AudioManager::<Tape>::new(AudioManagerSettings::default()).unwrap();
        let mut speaker = Speaker { manager, clips: HashMap::new(), jukebox: Default::default() };
        speaker.play(&world);
        let renderer = speaker.manager.backend_mut().0.as_mut().unwrap();
        let mut samples = [0.0; 4096];
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().fold(0.0, f32::max))
    }

    #[test]
    fn a_shot_is_heard_from_its_side_and_fades_with_distance() {
        let ([near_left, near_right], [left, right]) = (peaks(0.0), peaks(400.0));
        assert!(near_left > 0.1 && near_left == near_right, "{near_left} {near_right}");
        assert!(left < right && right < near_right, "{left} {right}");
        assert_eq!(peaks(2000.0), [0.0, 0.0]);
    }
}
