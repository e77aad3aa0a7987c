//! What custom fields were called in their source, and their types there, for the export to Tiled.

use std::collections::BTreeMap;
use std::path::Path;

use levelsmith_runtime::Problems;
use levelsmith_runtime::scene::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

use super::fields::StoredAs;

#[derive(Default, Serialize, Deserialize)]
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

impl Origins {
    pub const FILE: &str = "import.origins.ron";

    pub fn new(components: BTreeMap<String, Members>) -> Self {
        Self { version: FORMAT_VERSION, components }
    }

    /// Those of the project in `folder`. One that was not imported has none.
    pub fn of_project(folder: Option<&Path>) -> Result<Self, Problems> {
        let file = folder.map(|folder| folder.join(Self::FILE)).filter(|file| file.is_file());
        file.map_or_else(|| Ok(Self::default()), |file| levelsmith_model::stored::read(&file))
    }

    pub fn to_ron(&self) -> Result<String, ron::Error> {
        let style = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
        Ok(ron::ser::to_string_pretty(self, style)? + "\n")
    }
}
