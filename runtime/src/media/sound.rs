//! Reads WAV files.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::WavReader;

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
        let sound =
            Self::read(file).map_err(|error| format!("is not a readable WAV file: {error}"))?;
        if !(1000..=384_000).contains(&sound.sample_rate) {
            return Err(format!(
                "has {} samples a second, and not 1,000 to 384,000",
                sound.sample_rate
            ));
        }
        if sound.frames.is_empty() {
            return Err("has no samples".into());
        }
        Ok(sound)
    }

    fn read(file: &[u8]) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let mut reader = WavReader::try_new(stream, Default::default())?;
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
                Ok(Some(packet)) => packet,
                Ok(None) => return Ok(sound),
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
