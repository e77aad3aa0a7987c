//! Textures and sounds: the built-in ones, and how their files are decoded.

mod aseprite;
#[cfg(feature = "assets")]
mod built_in;
mod sound;
mod texture;
mod texture_file;

pub(crate) use aseprite::Reel;
#[cfg(feature = "assets")]
pub(crate) use built_in::BuiltInAssets;
pub use sound::Sound;
pub use texture::Texture;
pub(crate) use texture_file::{TextureBudget, TextureFile};
