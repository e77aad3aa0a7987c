//! Reads WAV, OGG and MP3 files.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::limits::MAX_SOUND_FRAMES;

/// A sound that is ready to play.
pub struct Sound {
    /// How many frames there are in a second.
    pub sample_rate: u32,
    /// The left and the right sample of each. Of more channels, the first two.
    pub frames: Vec<[f32; 2]>,
}

impl Sound {
    /// The error ends a sentence that starts with the sound's name.
    pub(crate) fn decode(file: &[u8]) -> Result<Self, String> {
        let sound = Self::read(file)
            .map_err(|error| format!("is not a readable WAV, OGG Vorbis or MP3 file: {error}"))?;
        if !(1000..=384_000).contains(&sound.sample_rate) {
            return Err(format!(
                "has {} samples a second, and not 1,000 to 384,000",
                sound.sample_rate
            ));
        }
        if sound.frames.len() > MAX_SOUND_FRAMES {
            return Err(format!("has over {MAX_SOUND_FRAMES} samples, the limit"));
        }
        if sound.frames.is_empty() {
            return Err("has no samples".into());
        }
        Ok(sound)
    }

    fn read(file: &[u8]) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let mut reader = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let codec = reader.default_track(TrackType::Audio).and_then(|it| it.codec_params.as_ref());
        let Some(CodecParameters::Audio(codec)) = codec else {
            return Err(Error::Unsupported("it holds no audio"));
        };
        let mut sound = Self { sample_rate: codec.sample_rate.unwrap_or(0), frames: Vec::new() };
        let mut decoder =
            symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
        let mut channels: Vec<Vec<f32>> = Vec::new();
        loop {
            let packet = match reader.next_packet() {
                Ok(Some(packet)) if sound.frames.len() <= MAX_SOUND_FRAMES => packet,
                Ok(_) => return Ok(sound),
                // A file that was written as a stream does not know its own length.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(sound);
                }
                Err(error) => return Err(error),
            };
            decoder.decode(&packet)?.copy_to_vecs_planar(&mut channels);
            if let Some(left) = channels.first() {
                let right = channels.get(1).unwrap_or(left);
                sound.frames.extend(left.iter().zip(right).map(|(left, right)| [*left, *right]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OGG: &[u8] = include_bytes!("../../tests/media/tone.ogg");
    const MP3: &[u8] = include_bytes!("../../tests/media/tone.mp3");

    #[test]
    fn half_a_second_of_440_hz_is_that_in_each_format() {
        for file in [OGG, MP3] {
            let Sound { sample_rate, frames } = Sound::decode(file).unwrap();
            let rises = frames.windows(2).filter(|it| it[0][0] < 0.25 && it[1][0] >= 0.25);
            // With silence at its ends, music would not loop cleanly.
            assert_eq!((sample_rate, frames.len(), rises.count()), (22050, 11025, 220));
        }
    }

    #[test]
    fn a_file_that_is_cut_short_gives_no_more_than_its_start() {
        for file in [OGG, MP3] {
            for length in (0..file.len() - 200).step_by(97) {
                let sound = Sound::decode(&file[..length]);
                assert!(!sound.is_ok_and(|sound| sound.frames.len() >= 11025), "{length}");
            }
        }
    }
}
