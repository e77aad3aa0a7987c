//! Aseprite files, whose frames become one sheet.

use ah_asefile::{AnimationDirection, AsepriteFile};
use image::RgbaImage;
use levelsmith_format::names::Name;
use levelsmith_format::tiles::Region;

use crate::crash::contain;
use crate::limits::MAX_TEXTURE_SIDE;

/// Where the frames of an Aseprite file lie on its sheet, and what its tags make of them.
#[derive(Debug, PartialEq)]
pub(crate) struct Reel {
    size: [u32; 2],
    columns: u32,
    /// How long each frame shows, in milliseconds.
    pub durations: Vec<u32>,
    /// With no tags in the file, all frames are one called `idle`.
    pub tags: Vec<Tag>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Tag {
    pub name: Name,
    /// In the order in which they show.
    pub frames: Vec<u32>,
    /// How often they do. With none, for ever.
    pub repeats: Option<u32>,
}

pub(super) fn is_aseprite(file: &[u8]) -> bool {
    file.get(4..6) == Some(&[0xe0, 0xa5])
}

/// Errors end a sentence that starts with the texture's name.
fn read<T>(file: &[u8], take: impl FnOnce(&AsepriteFile) -> T) -> Result<T, String> {
    let unreadable = |cause: String| format!("is not a readable Aseprite file: {cause}");
    // The reader trusts the indices in a file.
    let read = contain(|| AsepriteFile::read(file).map(|file| take(&file)));
    read.map_err(|_| unreadable("it is damaged".into()))?.map_err(|it| unreadable(it.to_string()))
}

impl Reel {
    pub(super) fn open(file: &[u8]) -> Result<Self, String> {
        let reel = read(file, Self::of)?;
        if reel.durations.is_empty() || reel.size.contains(&0) {
            return Err("has no frame".into());
        }
        if reel.sheet_size().iter().any(|side| *side > MAX_TEXTURE_SIDE) {
            return Err(format!(
                "needs a sheet of over {MAX_TEXTURE_SIDE} pixels a side, the limit"
            ));
        }
        Ok(reel)
    }

    fn of(file: &AsepriteFile) -> Self {
        let count = file.num_frames();
        let size = [file.width() as u32, file.height() as u32];
        let tag = |tag: &ah_asefile::Tag| {
            let forward = tag.from_frame()..(tag.to_frame() + 1).min(count);
            let back = forward.clone().rev();
            let frames = match tag.animation_direction() {
                AnimationDirection::Forward => forward.collect(),
                AnimationDirection::Reverse => back.collect(),
                AnimationDirection::PingPong => {
                    let inner = forward.len().saturating_sub(2);
                    forward.chain(back.skip(1).take(inner)).collect()
                }
            };
            Tag { name: tag.name().into(), frames, repeats: tag.repeat().map(Into::into) }
        };
        let mut tags: Vec<_> = (0..file.num_tags()).map(|index| tag(file.tag(index))).collect();
        if tags.is_empty() {
            tags.push(Tag { name: "idle".into(), frames: (0..count).collect(), repeats: None });
        }
        Self {
            size,
            columns: (MAX_TEXTURE_SIDE / size[0].max(1)).min(count).max(1),
            durations: (0..count).map(|frame| file.frame(frame).duration()).collect(),
            tags,
        }
    }

    pub(super) fn sheet_size(&self) -> [u32; 2] {
        let rows = (self.durations.len() as u32).div_ceil(self.columns);
        [self.columns * self.size[0], rows.saturating_mul(self.size[1])]
    }

    pub fn region(&self, frame: u32) -> Region {
        let [width, height] = self.size;
        Region { x: frame % self.columns * width, y: frame / self.columns * height, width, height }
    }

    /// The visible layers of each frame.
    pub(super) fn sheet(&self, file: &[u8]) -> Result<RgbaImage, String> {
        read(file, |file| {
            let [width, height] = self.sheet_size();
            let mut sheet = RgbaImage::new(width, height);
            for frame in 0..file.num_frames() {
                let Region { x, y, .. } = self.region(frame);
                image::imageops::replace(
                    &mut sheet,
                    &file.frame(frame).image(),
                    x.into(),
                    y.into(),
                );
            }
            sheet
        })
    }
}
