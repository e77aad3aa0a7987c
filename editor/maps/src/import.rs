//! One import, from the file to the project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::writing::Existing;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems};

use crate::format::MapFormats;
use crate::mapping::Mapping;
use crate::mapping::guess::{self, Choices};
use crate::reading::element::file_error;
use crate::reading::report::Report;
use crate::source::{Counts, Source};
use crate::{link, staging, write};

/// A source that has been read, and can be written as a project.
pub struct Import {
    /// The file that it was read from.
    pub file: PathBuf,
    /// What a mapping can speak of.
    pub choices: Choices,
    source: Source,
    report: Report,
}

impl Import {
    /// Reads a map with all the files that it refers to, in the one of `formats` that knows it.
    pub fn read(file: &Path, formats: &MapFormats) -> Result<Self, Problems> {
        let format =
            formats.of(file).ok_or_else(|| file_error(file, "no format reads this file"))?;
        let mut report = Report::default();
        let mut source = format.read(file, &mut report)?;
        if source.maps.is_empty() {
            return Err(file_error(file, "this has no levels"));
        }
        link::link(&mut source, file, &mut report);
        Ok(Self { file: file.to_owned(), choices: Choices::of(&source), source, report })
    }

    /// How much it holds.
    pub fn counts(&self) -> Counts {
        self.source.counts()
    }

    /// The mapping that an earlier import left in `folder`, with a guess for the names that are new.
    pub fn mapping_for(&self, folder: &Path) -> Result<Mapping, Problems> {
        let saved = folder.join(Mapping::FILE);
        if saved.is_file() {
            Ok(Mapping::read(&saved)?.updated(self.guess()))
        } else {
            Ok(self.guess())
        }
    }

    /// A first mapping, from the names in it.
    pub fn guess(&self) -> Mapping {
        guess::mapping(&self.source, &self.choices)
    }

    /// Makes the project in `folder`, wholly or not at all, and lists what did not carry over.
    pub fn write(
        &self,
        mapping: &Mapping,
        folder: &Path,
        existing: Existing,
        registry: &Arc<Registry>,
    ) -> Result<Vec<Problem>, Problems> {
        let mut staging = staging::Staging::new(folder, existing)?;
        let Self { file, source, report, .. } = self;
        let job = write::Job { file, source, mapping, guess: self.guess(), report: report.clone() };
        let warnings = write::project(job, &mut staging, registry)?;
        staging.commit()?;
        Ok(warnings)
    }
}
