//! A project's schema files, and the catalog that they extend.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::visible_items;
use crate::files::Files;
use crate::problem::{Problem, Problems, Severity};
use crate::schema::{Catalog, SchemaFile};

#[derive(Default)]
pub(crate) struct Schemas {
    files: Vec<(PathBuf, Result<String, Problems>)>,
    pub problems: Vec<Problem>,
}

impl Schemas {
    pub fn read(storage: &dyn Files) -> Self {
        let is_schema = |path: &PathBuf| {
            path.to_str().is_some_and(|name| name.ends_with(SchemaFile::EXTENSION))
                && storage.is_file(path)
        };
        let items = visible_items(storage, Path::new("")).into_iter();
        let mut paths: Vec<_> = items.map(|item| item.path).filter(is_schema).collect();
        paths.sort();
        let files =
            paths.iter().map(|path| (storage.root().join(path), storage.read_text(path))).collect();
        Self { files, problems: Vec::new() }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.files == other.files
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|(path, _)| path.clone())
    }

    /// The compiled components of `base`, then those that the files describe.
    pub fn extend(&mut self, base: Arc<Catalog>) -> Arc<Catalog> {
        if self.files.is_empty() && !base.components().any(|info| info.is_described()) {
            return base;
        }
        let mut catalog = Arc::unwrap_or_clone(base);
        catalog.forget_described();
        let compiled = catalog.clone();
        for (path, text) in &self.files {
            let parsed = text.clone().and_then(|text| SchemaFile::parse(&text, path));
            let (file, problems) =
                parsed.unwrap_or_else(|errors| (SchemaFile::default(), errors.to_vec()));
            self.problems.extend(problems);
            for info in file.components.into_iter().filter(|i| compiled.find(&i.name).is_none()) {
                let name = info.name.clone();
                if catalog.describe(info).is_none() {
                    let message = format!("an earlier schema file has `{name}`; that one counts");
                    let mut problem = Problem::in_file(path, message);
                    problem.severity = Severity::Warning;
                    self.problems.push(problem);
                }
            }
        }
        Arc::new(catalog)
    }
}
