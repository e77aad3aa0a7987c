//! The one interface of the formats that can be imported.

use std::path::Path;
use std::sync::Arc;

use levelsmith_model::paths::has_extension;
use levelsmith_runtime::Problems;

use crate::reading::report::Report;
use crate::source::Source;

/// A kind of map file. Reading it into a [`Source`] is all that it does: the importer asks what the
/// names in it mean, and writes the project.
pub trait MapFormat: Send + Sync {
    /// How the names of its files end, each with its dot.
    fn extensions(&self) -> &[&'static str];

    /// How the names of the files end that are only parts of a map. Opening one calls
    /// [`read`](Self::read), which can say what to import instead.
    fn part_extensions(&self) -> &[&'static str] {
        &[]
    }

    /// Whether `file` is of this format. The format that was added last is asked first.
    fn recognises(&self, file: &Path) -> bool {
        is_named_as(self, file)
    }

    /// Whether an import of a folder takes `file`, which it recognises. Other files may be named
    /// as its maps are.
    fn is_level(&self, _file: &Path) -> bool {
        true
    }

    /// Reads `file`, with all that it refers to. What does not carry over goes into `report`.
    ///
    /// # Errors
    /// The file cannot be read, or is not a map.
    fn read(&self, file: &Path, report: &mut Report) -> Result<Source, Problems>;
}

fn is_named_as(format: &(impl MapFormat + ?Sized), file: &Path) -> bool {
    let mut extensions = format.extensions().iter().chain(format.part_extensions());
    extensions.any(|extension| has_extension(file, extension))
}

/// The formats that a program can import.
#[derive(Clone, Default)]
pub struct MapFormats(Vec<Arc<dyn MapFormat>>);

impl MapFormats {
    /// Adds a format.
    pub fn add(&mut self, format: impl MapFormat + 'static) {
        self.0.push(Arc::new(format));
    }

    /// How the names of the files that can be imported end.
    pub fn extensions(&self) -> Vec<&'static str> {
        let all: indexmap::IndexSet<_> = self.0.iter().flat_map(|it| it.extensions()).collect();
        all.into_iter().copied().collect()
    }

    /// Whether `path` is named as a map, or as a part of one.
    pub fn is_map(&self, path: &Path) -> bool {
        !path.is_dir() && self.0.iter().any(|format| is_named_as(&**format, path))
    }

    pub(crate) fn of(&self, file: &Path) -> Option<&dyn MapFormat> {
        self.0.iter().rfind(|format| format.recognises(file)).map(|format| &**format)
    }
}
