//! Files that are made from a level, such as exports and pictures.

use std::path::{Path, PathBuf};

use levelsmith_runtime::{Problem, Problems, files};

use crate::writing::{Batch, Existing, Seal, WriteError};

/// Files that were made from a level, and are yet to be written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    files: Vec<(PathBuf, Seal, Vec<u8>)>,
    /// What they lack.
    pub warnings: Vec<Problem>,
}

impl Output {
    /// Of one file, unless [`refuse_source`] objects.
    pub fn of(file: &Path, seal: Seal, contents: Vec<u8>) -> Result<Self, Problems> {
        refuse_source(file)?;
        let mut output = Self::default();
        output.add(file.to_owned(), seal, contents);
        Ok(output)
    }

    /// Adds a file, which gets the checksum that `seal` makes.
    pub fn add(&mut self, file: PathBuf, seal: Seal, contents: Vec<u8>) {
        self.files.push((file, seal, contents));
    }

    /// Writes all of the files, or none.
    pub fn write(&self, existing: &Existing) -> Result<(), WriteError> {
        let mut batch = Batch::default();
        for (file, seal, contents) in &self.files {
            batch.output(file, *seal, contents, existing)?;
        }
        batch.commit()
    }
}

/// For an output that is not RON, a RON file as the target is a slip that would destroy a scene.
pub fn refuse_source(file: &Path) -> Result<(), Problems> {
    let is_ron = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
    if is_ron(file) || is_ron(&files::follow_links(file)) {
        let cause = "this names a scene or another source file: give the output a name of its own";
        return Err(Problem::in_file(file, cause).into());
    }
    Ok(())
}

/// Words a failure to write `path`.
pub fn cannot_write<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::in_file(path, format!("cannot write here: {error}"))
}
