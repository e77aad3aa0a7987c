//! A kira backend that loads ALSA when the game runs, so that building needs none of its headers.

// Calling into a C library is unsafe by nature. The signatures are those of `alsa/pcm.h`.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::{Arc, LazyLock, Weak};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use libloading::Library;

const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: u16 = 2;
const FRAMES_A_WRITE: usize = 512;
const LATENCY_MICROSECONDS: c_uint = 50_000;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type Report = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
type SetReport = unsafe extern "C" fn(Report) -> *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type Configure = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Close = unsafe extern "C" fn(Pcm) -> c_int;

/// Its thread plays until this is dropped.
pub(super) struct Alsa(Arc<()>);

impl Backend for Alsa {
    type Settings = ();
    type Error = std::io::Error;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(Arc::new(())), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        let alive = Arc::downgrade(&self.0);
        let thread = std::thread::Builder::new().name("sound".into());
        thread.spawn(move || stream(renderer, &alive, Device::open, Device::write)).map(drop)
    }
}

/// With no device it mixes all the same, so that old sounds are over once one is back.
fn stream<D>(
    mut renderer: Renderer,
    alive: &Weak<()>,
    open: impl Fn() -> Option<D>,
    write: impl Fn(&D, &[i16]) -> Option<()>,
) {
    const WRITES_BETWEEN_TRIES: u32 = 100;
    let length = Duration::from_secs_f64(FRAMES_A_WRITE as f64 / f64::from(SAMPLE_RATE));
    let mut device = None;
    let mut samples = [0.0; FRAMES_A_WRITE * CHANNELS as usize];
    for turn in (0..WRITES_BETWEEN_TRIES).cycle().take_while(|_| alive.strong_count() > 0) {
        if turn == 0 {
            device = device.or_else(&open);
        }
        renderer.on_start_processing();
        renderer.process(&mut samples, CHANNELS);
        let samples = samples.map(|sample| (sample * f32::from(i16::MAX)) as i16);
        device = device.filter(|device| write(device, &samples).is_some());
        // A null device never waits, and this loop would take a whole core.
        std::thread::sleep(if device.is_some() { Duration::from_millis(2) } else { length });
    }
}

struct Device {
    pcm: Pcm,
    write: Write,
    recover: Recover,
    close: Close,
}

/// ALSA would print a screenful on a machine with no sound card.
extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

impl Device {
    fn open() -> Option<Self> {
        // SAFETY: each symbol has the type that ALSA's headers give it. The library is never
        // unloaded, so the pointers stay valid, and `pcm` is used only after it has opened.
        unsafe {
            static LIBRARY: LazyLock<Option<Library>> =
                LazyLock::new(|| unsafe { Library::new("libasound.so.2").ok() });
            let library = LIBRARY.as_ref()?;
            if let Ok(set_report) = library.get::<SetReport>(b"snd_lib_error_set_local") {
                set_report(say_nothing);
            }
            let open = *library.get::<Open>(b"snd_pcm_open").ok()?;
            let configure = *library.get::<Configure>(b"snd_pcm_set_params").ok()?;
            let write = *library.get(b"snd_pcm_writei").ok()?;
            let recover = *library.get(b"snd_pcm_recover").ok()?;
            let close = *library.get(b"snd_pcm_close").ok()?;
            let mut pcm = std::ptr::null_mut();
            if open(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                return None;
            }
            let device = Self { pcm, write, recover, close };
            let channels = CHANNELS.into();
            let resample = 1;
            let latency = LATENCY_MICROSECONDS;
            let status = configure(
                pcm,
                FORMAT_S16,
                ACCESS_INTERLEAVED,
                channels,
                SAMPLE_RATE,
                resample,
                latency,
            );
            (status >= 0).then_some(device)
        }
    }

    /// Waits until the device has taken `samples`. `None` if it is gone.
    fn write(&self, mut samples: &[i16]) -> Option<()> {
        while !samples.is_empty() {
            let frames = (samples.len() / usize::from(CHANNELS)) as c_ulong;
            // SAFETY: the device is open, and `samples` holds `frames` frames of its format.
            let written = unsafe { (self.write)(self.pcm, samples.as_ptr().cast(), frames) };
            match usize::try_from(written) {
                Ok(frames) => samples = samples.get(frames * usize::from(CHANNELS)..)?,
                // SAFETY: the device is open.
                Err(_) if unsafe { (self.recover)(self.pcm, written as c_int, 1) } < 0 => {
                    return None;
                }
                Err(_) => {}
            }
        }
        Some(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.close)(self.pcm) };
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;

    /// Each of its devices goes away at the first write.
    struct Flaky(Arc<()>, Option<Sender<()>>);

    impl Backend for Flaky {
        type Settings = Option<Sender<()>>;
        type Error = ();

        fn setup(opened: Self::Settings, _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(Arc::default(), opened), SAMPLE_RATE))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            let alive = Arc::downgrade(&self.0);
            let opened = self.1.take().ok_or(())?;
            std::thread::spawn(move || {
                stream(renderer, &alive, || opened.send(()).ok(), |(), _| None)
            });
            Ok(())
        }
    }

    #[test]
    fn a_device_that_went_away_is_opened_again() {
        let (opened, openings) = channel();
        let settings =
            kira::AudioManagerSettings { backend_settings: Some(opened), ..Default::default() };
        let _manager = kira::AudioManager::<Flaky>::new(settings).expect("it starts");
        assert_eq!(openings.iter().take(2).count(), 2);
    }
}
