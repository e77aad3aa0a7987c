//! What a project remembers of its imports, so that a map can be imported again.

use std::collections::{BTreeMap, BTreeSet};

use levelsmith_runtime::Problems;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

use crate::paths;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    version: u32,
    pub assets: Vec<Entry>,
    /// How far each floor of a source was moved in the world view.
    pub shifts: BTreeMap<String, (f32, f32)>,
}

/// One asset, as one or more sources gave it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// As in `cave.tileset`.
    pub asset: String,
    /// What those sources call it. For a level, its id there.
    pub called: String,
    /// Of what they gave. For a text, it names the file that keeps that.
    pub checksum: String,
    /// Their paths from the project's folder. An empty one says that the project had it already.
    pub sources: BTreeSet<String>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { version: FORMAT_VERSION, assets: Vec::new(), shifts: BTreeMap::new() }
    }
}

impl Ledger {
    pub const FILE: &str = levelsmith_model::paths::IMPORT_LEDGER;

    pub fn of(project: &Project) -> Result<Self, Problems> {
        Ok(paths::stored(project, Self::FILE)?.unwrap_or_default())
    }

    /// Where the text with `checksum` is kept.
    pub fn base_file(checksum: &str) -> String {
        format!(".imported/{}.txt", checksum.replace(|it: char| !it.is_ascii_alphanumeric(), ""))
    }

    /// Notes `entry`, in the place of what its sources gave under that name before.
    pub fn note(&mut self, entry: Entry) {
        let kind = |entry: &Entry| entry.asset.rsplit('.').next().map(str::to_owned);
        for old in self
            .assets
            .iter_mut()
            .filter(|it| it.called == entry.called && kind(it) == kind(&entry))
        {
            old.sources.retain(|source| source.is_empty() || !entry.sources.contains(source));
        }
        let is_same = |old: &&mut Entry| {
            [&old.asset, &old.called, &old.checksum]
                == [&entry.asset, &entry.called, &entry.checksum]
        };
        match self.assets.iter_mut().find(is_same) {
            Some(same) => same.sources.extend(entry.sources),
            None => self.assets.push(entry),
        }
        self.assets.retain(|it| !it.sources.is_empty());
    }

    pub fn to_ron(&self) -> Result<String, ron::Error> {
        let mut sorted = self.clone();
        sorted.assets.sort_by(|a, b| (&a.asset, &a.called).cmp(&(&b.asset, &b.called)));
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        Ok(ron::ser::to_string_pretty(&sorted, style)? + "\n")
    }
}
