//! The folder that scenes take their prefabs, textures and sounds from.

#[cfg(feature = "watch")]
mod watcher;

pub use levelsmith_format::project::{
    Contents, EXPORT_MANIFEST, FileChange, FileChanges, PROJECT_FILE, ProjectPath, ProjectSettings,
    ToolPrefab,
};
#[cfg(feature = "watch")]
pub use watcher::Watcher;

pub use crate::media::Sound;
pub use crate::world::Project;
