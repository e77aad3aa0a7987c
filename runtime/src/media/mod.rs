//! Textures and sounds: the built-in ones, and how their files are decoded.

#[cfg(feature = "assets")]
mod built_in;
mod png;
mod sound;
mod texture;

#[cfg(feature = "assets")]
pub(crate) use built_in::BuiltInAssets;
pub(crate) use png::{Png, TextureBudget};
pub use sound::Sound;
pub use texture::Texture;
