//! `levelsmith rename`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_model::document::refactoring;
use levelsmith_model::uses::{Index, Named};
use levelsmith_model::writing::{self, Copies, Write, WriteError};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;

use super::output::{Failure, Outcome, print_json};
use super::uses::whole_project;

#[derive(clap::Args)]
pub struct Rename {
    /// A project, or any scene in it
    project: PathBuf,

    /// A file such as `post.prefab` or `hero.texture`, or an entity in one, such as `post.prefab:lamp`
    old: Named,

    /// The bare new name
    new: String,
}

impl Rename {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let level = whole_project(&self.project, registry)?;
        let change = refactoring::rename(&Index::new(&level)?, &self.old, &self.new)?.change;
        let (renamed, _) = change.made_to(&level).map_err(Failure::message)?;
        save_unsaved_files(&renamed)?;
        let moves = change.renaming.iter().flat_map(|renaming| &renaming.moves);
        let moved: serde_json::Map<_, _> =
            moves.map(|(from, to)| (from.to_string(), to.as_str().into())).collect();
        let changed: Vec<_> = change.files.paths().map(|path| path.as_str()).collect();
        print_json(&serde_json::json!({ "moved": moved, "changed": changed }))
    }
}

/// Writes all the unsaved files of the project of `level`, or none.
pub fn save_unsaved_files(level: &Level) -> Result<(), WriteError> {
    let root = level.project.root().unwrap_or(".".as_ref());
    let writes =
        Write::all(level.project.unsaved()).map_err(|error| WriteError::io(root, error))?;
    writing::save_together(root, writes, &Copies::in_users_home())
}
