//! `levelsmith uses`, and what `rename` has in common with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_model::uses::{Index, Named};
use levelsmith_runtime::project::{PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems};

use super::output::{Outcome, print_json};

#[derive(clap::Args)]
pub struct Uses {
    /// A project, or any scene in it
    project: PathBuf,

    /// A file such as `post.prefab` or `hero.texture`, or an entity in one, such as `two.scene:landing`
    name: Named,
}

impl Uses {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let index = Index::new(&whole_project(&self.project, registry)?)?;
        print_json(&serde_json::json!({ "uses": index.uses(&self.name)? }))
    }
}

/// The project that `path` is or lies in, as a level that is none of its scenes.
pub fn whole_project(path: &Path, registry: &Arc<Registry>) -> Result<Level, Problems> {
    path.metadata()
        .map_err(|error| Problem::in_file(path, format!("cannot read this: {error}")))?;
    let inside = paths::folder_of(path).map_or(path.to_owned(), |folder| folder.join(PROJECT_FILE));
    let project = Project::containing(&inside, registry.clone());
    // A component that is not described would hide the names in it.
    Problems::refuse_errors(project.schema_problems().to_vec())?;
    Ok(Level::new("", Scene::new(""), Arc::new(project)))
}
