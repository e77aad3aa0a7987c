//! What custom fields were called in their source, and their types there, for the export to Tiled.

use std::collections::BTreeMap;

use levelsmith_runtime::Problems;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

use super::fields::StoredAs;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Origins {
    version: u32,
    pub components: BTreeMap<String, Members>,
}

/// By the names that the fields have in the project.
pub type Members = BTreeMap<String, Origin>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub name: String,
    pub stored_as: StoredAs,
    /// The values of an enum in their order, each as the project and as the source spells it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<(String, String)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub members: Members,
}

impl Default for Origins {
    fn default() -> Self {
        Self { version: FORMAT_VERSION, components: BTreeMap::new() }
    }
}

impl Origins {
    pub const FILE: &str = "import.origins.ron";

    /// One that was not imported has none.
    pub fn of_project(project: &Project) -> Result<Self, Problems> {
        Ok(crate::paths::stored(project, Self::FILE)?.unwrap_or_default())
    }

    pub fn to_ron(&self) -> Result<String, ron::Error> {
        let style = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
        Ok(ron::ser::to_string_pretty(self, style)? + "\n")
    }
}
