//! Reads WAV files.

use hound::{SampleFormat, WavReader};
use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

/// The error ends a sentence that starts with the sound's name.
pub(super) fn decode(file: &[u8]) -> Result<StaticSoundData, String> {
    let unreadable = |error: hound::Error| format!("is not a readable WAV file: {error}");
    let reader = WavReader::new(file).map_err(unreadable)?;
    let spec = reader.spec();
    if !(1000..=384_000).contains(&spec.sample_rate) || spec.channels == 0 {
        return Err(format!("has {} channels at {} Hz", spec.channels, spec.sample_rate));
    }
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples().collect(),
        SampleFormat::Int => {
            let full_scale = (1_u64 << (spec.bits_per_sample.clamp(1, 32) - 1)) as f32;
            reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    };
    let samples = samples.map_err(unreadable)?;
    let frame = |sides: &[f32]| Frame::new(sides[0], *sides.get(1).unwrap_or(&sides[0]));
    Ok(StaticSoundData {
        sample_rate: spec.sample_rate,
        frames: samples.chunks(spec.channels.into()).map(frame).collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    })
}
