//! What the editor remembers between starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use levelsmith_runtime::internal::files::write_atomically;
use levelsmith_runtime::internal::scene::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

use crate::panels::Dock;
use crate::play::Tuning;

const FILE: &str = "settings.ron";
const SET_ASIDE: &str = "settings.unread.ron";
const MOST_RECENT_FILES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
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
    #[serde(rename = "light_theme")]
    pub is_light: bool,
    /// The width and height of the window in points, as the user left it.
    pub window_size: Option<[u32; 2]>,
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
            version: FORMAT_VERSION,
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
            window_size: None,
            docks: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// A file that cannot be read is set aside, since it may hold sets of tweaks. The error says so.
    pub fn load(home: &Path) -> Result<Self, String> {
        let file = home.join(FILE);
        if !file.is_file() {
            return Ok(Self::default());
        }
        crate::stored::read(&file).map_err(|problems| {
            let is_kept = std::fs::rename(&file, home.join(SET_ASIDE)).is_ok();
            let place = if is_kept { format!(", and are now {SET_ASIDE}") } else { String::new() };
            format!("The settings could not be read{place}: {}", problems.first())
        })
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
        // RON cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|it| it.to_str().is_some()) else {
            return;
        };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MOST_RECENT_FILES);
    }
}
