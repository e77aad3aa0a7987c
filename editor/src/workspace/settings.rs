//! What the editor remembers between starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use levelsmith_model::tuning::Tuning;
use levelsmith_model::writing::{self, Batch, WriteError};
use levelsmith_runtime::scene::FORMAT_VERSION;
use levelsmith_runtime::{Problem, Problems};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Dock;

const FILE: &str = "settings.ron";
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
    /// Those of the scenes that have no tuning file, by their paths.
    pub tunings: BTreeMap<String, Tuning>,
    #[serde(rename = "light_theme")]
    pub is_light: bool,
    /// The width and height of the window in points, as the user left it.
    pub window_size: Option<[u32; 2]>,
    pub docks: BTreeMap<Dock, DockState>,
    pub hides_built_in: bool,
    pub scroll_pans: bool,
    /// The percentage of the cells that get an instance when a prefab is scattered.
    pub prefab_density: u32,
    /// The commands that have another key than their own, such as `Ctrl+K`, or none.
    pub keys: BTreeMap<String, String>,
    /// The commands that may run, each with the folder of its project.
    pub allowed_commands: BTreeSet<String>,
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
            history_mib: (levelsmith_runtime::replay::History::DEFAULT_MEMORY_CAP >> 20) as u32,
            tunings: BTreeMap::new(),
            is_light: false,
            window_size: None,
            docks: BTreeMap::new(),
            hides_built_in: false,
            scroll_pans: false,
            prefab_density: 15,
            keys: BTreeMap::new(),
            allowed_commands: BTreeSet::new(),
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
        levelsmith_model::stored::read(&file).map_err(|problems| {
            let place = match set_aside(&file) {
                Ok(name) => format!(", and are now {name}"),
                Err(error) => format!(", nor be set aside ({error})"),
            };
            format!("The settings could not be read{place}: {}", problems.first())
        })
    }

    /// Writes what has changed since `stored` into the file, where other editors store theirs too,
    /// and takes over their pins, plots, sets and recent files. The layout stays this window's own.
    pub fn store(&mut self, stored: &Self, home: &Path) -> Result<(), Problems> {
        let file = home.join(FILE);
        std::fs::create_dir_all(home).map_err(|error| WriteError::io(home, error))?;
        let failed = |cause: String| Problems::from(Problem::in_file(&file, cause));
        let mut merged = self.clone();
        writing::edit(&file, |text| {
            if let Some(text) = text {
                let theirs = levelsmith_model::stored::parse(text, &file)?;
                merged = self.merged(stored, &theirs).map_err(|it| failed(it.to_string()))?;
            }
            ron::ser::to_string_pretty(&merged, Default::default())
                .map_err(|error| failed(error.to_string()))
        })?;
        self.tunings = merged.tunings;
        self.recent_files = merged.recent_files;
        Ok(())
    }

    fn merged(&self, base: &Self, theirs: &Self) -> serde_json::Result<Self> {
        let [base, ours, theirs] = [base, self, theirs].map(serde_json::to_value);
        let mut merged: Self = serde_json::from_value(merge(&base?, &ours?, &theirs?))?;
        merged.recent_files.truncate(MOST_RECENT_FILES);
        for (scene, tuning) in &mut merged.tunings {
            if self.tunings.get(scene) != Some(tuning) {
                number_namesakes(tuning);
            }
        }
        Ok(merged)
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

/// Gives `file` a name that no earlier one has taken, and says which.
fn set_aside(file: &Path) -> Result<String, WriteError> {
    let numbered = (2..).map(|number| format!("settings.unread-{number}.ron"));
    let mut names = std::iter::once("settings.unread.ron".to_owned()).chain(numbered);
    let name = names.find(|name| !file.with_file_name(name).exists()).unwrap_or_default();
    let mut batch = Batch::default();
    batch.rename(file.to_owned(), file.with_file_name(&name));
    batch.commit().map(|()| name)
}

/// Both sides' changes to `base`, with null for what is absent. Maps merge by key and lists by
/// item. Where both have changed one value, ours is the later.
fn merge(base: &Value, ours: &Value, theirs: &Value) -> Value {
    match (ours, theirs) {
        _ if ours == base => theirs.clone(),
        _ if theirs == base => ours.clone(),
        (Value::Object(our_map), Value::Object(their_map)) => {
            let keys: BTreeSet<_> = our_map.keys().chain(their_map.keys()).collect();
            let entries =
                keys.into_iter().map(|key| (key, merge(&base[key], &ours[key], &theirs[key])));
            entries.filter(|(_, value)| !value.is_null()).collect()
        }
        // Numbers in a list are one value, such as a size.
        (Value::Array(ours), Value::Array(theirs)) if !ours.iter().any(Value::is_number) => {
            let is_new = |item: &Value| base.as_array().is_none_or(|base| !base.contains(item));
            let kept = ours.iter().filter(|item| is_new(item) || theirs.contains(item));
            let added = theirs.iter().filter(|item| is_new(item) && !ours.contains(item));
            kept.chain(added).cloned().collect()
        }
        _ => ours.clone(),
    }
}

/// Two editors may each have made a set `A`.
fn number_namesakes(tuning: &mut Tuning) {
    let mut taken = BTreeSet::new();
    for set in &mut tuning.sets {
        let numbered = (2..).map(|number| format!("{} ({number})", set.name));
        let mut names = std::iter::once(set.name.clone()).chain(numbered);
        set.name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_editors_keep_each_others_settings() {
        let home = tempfile::tempdir().unwrap();
        let settings = |text: &str| ron::from_str::<Settings>(text).unwrap();
        let base = settings(r#"(tunings: {"s": (pins: ["gone", "kept"])})"#);
        let first = r#"(snaps: false, window_size: Some((1, 2)), recent_files: ["/a"],
            tunings: {"s": (pins: ["kept", "a"], plots: ["p"]), "t": (pins: ["t"])})"#;
        let second = r#"(cell_size: 8, window_size: Some((3, 4)), recent_files: ["/b"],
            tunings: {"s": (pins: ["gone", "kept", "b"])})"#;
        for text in [first, second] {
            settings(text).store(&base, home.path()).unwrap();
        }
        let both = r#"(snaps: false, cell_size: 8, window_size: Some((3, 4)),
            recent_files: ["/b", "/a"],
            tunings: {"s": (pins: ["kept", "b", "a"], plots: ["p"]), "t": (pins: ["t"])})"#;
        assert_eq!(Settings::load(home.path()), Ok(settings(both)));
    }

    #[test]
    fn settings_that_were_set_aside_earlier_stay() {
        let home = tempfile::tempdir().unwrap();
        for text in ["first", "second"] {
            std::fs::write(home.path().join(FILE), text).unwrap();
            assert!(Settings::default().store(&Settings::default(), home.path()).is_err());
            assert!(Settings::load(home.path()).is_err());
        }
        let read = |name| std::fs::read_to_string(home.path().join(name)).unwrap();
        assert_eq!(["settings.unread.ron", "settings.unread-2.ron"].map(read), ["first", "second"]);
    }
}
