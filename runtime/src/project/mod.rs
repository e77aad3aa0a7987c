//! The folder that scenes take their prefabs, textures and sounds from.

#[cfg(feature = "watch")]
mod watcher;

pub use levelsmith_format::edit::AssetRename;
pub use levelsmith_format::project::{EXPORT_MANIFEST, PROJECT_FILE, ProjectSettings};
#[cfg(feature = "watch")]
pub use watcher::Watcher;

pub use crate::media::Sound;
pub use crate::world::Project;
