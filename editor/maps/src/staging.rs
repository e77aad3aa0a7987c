//! Gathers the files of an import, and writes them into its folder wholly or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use levelsmith_runtime::Problems;
use levelsmith_runtime::project::{PROJECT_FILE, ProjectSettings};
use tempfile::TempDir;

use crate::reading::element::file_error;
use levelsmith_model::output::cannot_write;
use levelsmith_model::paths::is_occupied;
use levelsmith_model::writing::{self, Batch, Existing};

pub struct Staging {
    folder: PathBuf,
    existing: Existing,
    batch: Batch,
    /// Holds the files so far, so that they can be read as a project.
    trial: TempDir,
}

impl Staging {
    /// If `existing` allows, files of the same names are replaced, and the others stay.
    pub fn new(folder: &Path, existing: Existing) -> Result<Self, Problems> {
        if !existing.may_replace && folder.is_dir() && is_occupied(folder) {
            let message = "this folder exists and is not empty: choose another, or give --force to replace its files";
            return Err(file_error(folder, message));
        }
        let trial = TempDir::with_prefix("levelsmith-import-");
        let trial = trial.map_err(cannot_write(&std::env::temp_dir()))?;
        Ok(Self { folder: folder.to_owned(), existing, batch: Batch::default(), trial })
    }

    /// The folder that holds the files so far.
    pub fn root(&self) -> PathBuf {
        self.trial.path().to_owned()
    }

    /// The project file that the folder has already.
    pub fn settings_there(&self) -> Result<Option<ProjectSettings>, Problems> {
        let is_project = self.folder.join(PROJECT_FILE).is_file();
        is_project.then(|| Ok(ProjectSettings::read(&self.folder)?.0)).transpose()
    }

    /// Puts a file among those so far, and not into the import's folder.
    pub fn try_out(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<(), Problems> {
        let trial = self.root().join(name);
        let made = trial.parent().map_or(Ok(()), fs::create_dir_all);
        Ok(made.and_then(|()| fs::write(&trial, contents)).map_err(cannot_write(&trial))?)
    }

    pub fn add(
        &mut self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<(), Problems> {
        self.try_out(&name, &contents)?;
        let target = self.folder.join(name);
        let seen = if self.existing.may_replace { writing::read(&target)? } else { None };
        let contents = contents.as_ref().to_vec();
        self.batch.change(target, seen, Some(contents)).keeping(Some(&self.existing.copies));
        Ok(())
    }

    /// Writes the files in the order that they were added.
    pub fn commit(self) -> Result<(), Problems> {
        Ok(self.batch.commit()?)
    }
}
