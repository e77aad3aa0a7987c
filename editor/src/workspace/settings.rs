//! What the editor remembers between starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use levelsmith_runtime::internal::files::write_atomically;
use serde::{Deserialize, Serialize};

use crate::panels::Dock;
use crate::play::Tuning;

const FILE: &str = "settings.ron";
const MOST_RECENT_FILES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The newest first.
    pub recent_files: Vec<PathBuf>,
    pub shows_grid: bool,
    pub snaps: bool,
    /// The side of a grid cell, in world units.
    pub cell_size: u32,
    /// Whether colliders, ranges, aim, paths and references show for all entities.
    pub shows_overlay: bool,
    pub shows_trails: bool,
    /// How much memory a run's history may take, in MiB.
    pub history_mib: u32,
    /// By the path of their scene.
    pub tunings: BTreeMap<String, Tuning>,
    pub is_light: bool,
    /// The width and height of the window in points, as the user left it.
    pub window: Option<[u32; 2]>,
    pub docks: BTreeMap<Dock, DockState>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DockState {
    /// The title of the panel in front. With none, the first, or nothing in the bottom dock.
    pub front: Option<String>,
    /// Its width or height in points, once the user has changed that.
    pub size: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent_files: Vec::new(),
            shows_grid: true,
            snaps: true,
            cell_size: 16,
            shows_overlay: false,
            shows_trails: true,
            history_mib: (levelsmith_runtime::internal::replay::History::DEFAULT_MEMORY_CAP >> 20)
                as u32,
            tunings: BTreeMap::new(),
            is_light: false,
            window: None,
            docks: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Missing or unreadable settings give the defaults: they are no reason not to start.
    pub fn load(home: &Path) -> Self {
        let text = std::fs::read_to_string(home.join(FILE)).unwrap_or_default();
        ron::from_str(&text).unwrap_or_default()
    }

    pub fn store(&self, home: &Path) -> std::io::Result<()> {
        let text =
            ron::ser::to_string_pretty(self, Default::default()).map_err(std::io::Error::other)?;
        std::fs::create_dir_all(home)?;
        write_atomically(&home.join(FILE), text.as_bytes())
    }

    pub fn cell(&self) -> f32 {
        self.cell_size.max(1) as f32
    }

    pub fn dock(&mut self, dock: Dock) -> &mut DockState {
        self.docks.entry(dock).or_default()
    }

    pub fn note_recent(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MOST_RECENT_FILES);
    }
}
