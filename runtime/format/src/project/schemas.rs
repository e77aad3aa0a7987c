//! What a project does to its catalog: its `gameplay` list, and its schema files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::visible_items;
use super::{PROJECT_FILE, ProjectSettings};
use crate::files::Files;
use crate::names::Name;
use crate::problem::{Problem, Problems, Severity};
use crate::schema::{Catalog, SchemaFile};
use crate::syntax::Tree;

#[derive(Default)]
pub(crate) struct Schemas {
    files: Vec<(PathBuf, Result<String, Problems>)>,
    gameplay: Option<Vec<String>>,
    pub problems: Vec<Problem>,
}

impl Schemas {
    pub fn read(storage: &dyn Files, catalog: &Catalog) -> Self {
        let is_schema = |path: &PathBuf| {
            path.to_str().is_some_and(|name| name.ends_with(SchemaFile::EXTENSION))
                && storage.is_file(path)
        };
        let items = visible_items(storage, Path::new("")).into_iter();
        let mut paths: Vec<_> = items.map(|item| item.path).filter(is_schema).collect();
        paths.sort();
        let files =
            paths.iter().map(|path| (storage.root().join(path), storage.read_text(path))).collect();
        let path = storage.root().join(PROJECT_FILE);
        let known: Vec<_> = catalog.plugin_names().collect();
        // A lone scene has no project file.
        let text = storage.read_text(PROJECT_FILE.as_ref());
        let read = text.map(|text| ProjectSettings::gameplay_in(&text, &path, &known));
        let (gameplay, problems) = read.unwrap_or_default();
        Self { files, gameplay, problems }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.files == other.files && self.gameplay == other.gameplay
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|(path, _)| path.clone())
    }

    /// The compiled components of `base` that are on, then those that the files describe.
    pub fn extend(&mut self, base: Arc<Catalog>) -> Arc<Catalog> {
        let listed = self.gameplay.as_deref();
        if self.files.is_empty() && !base.has_described() && base.has_selected(listed) {
            return base;
        }
        let mut catalog = Arc::unwrap_or_clone(base);
        catalog.forget_described();
        catalog.select_plugins(listed);
        let compiled = catalog.clone();
        for (path, text) in &self.files {
            let parsed = text.clone().and_then(|text| SchemaFile::parse(&text, path));
            let (file, problems) =
                parsed.unwrap_or_else(|errors| (SchemaFile::default(), errors.to_vec()));
            self.problems.extend(problems);
            let mut clashes = Vec::new();
            for (set, variant) in file.variants {
                catalog.describe_variant(&set, variant);
            }
            for info in file.components {
                let name = info.name.clone();
                let message = match compiled.find(&name).map(|known| known.id()) {
                    Some(id)
                        if catalog.find(&name).is_some_and(|it| it.id() == id && it.yields) =>
                    {
                        catalog.describe_instead(info);
                        format!(
                            "`{name}` hides the built-in component of that name: rename this to use both"
                        )
                    }
                    Some(id) if compiled.is_built_in(id) => taken(&name, compiled.can_turn_off(id)),
                    // A game's schema file repeats what its code has.
                    Some(_) => continue,
                    None if catalog.describe(info).is_some() => continue,
                    None => format!("an earlier schema file has `{name}`; that one counts"),
                };
                clashes.push((name, message));
            }
            let text = text.as_deref().unwrap_or_default();
            self.problems.extend(warnings_at_names(path, text, clashes));
        }
        Arc::new(catalog)
    }
}

fn taken(name: &str, can_turn_off: bool) -> String {
    let other_way = match can_turn_off {
        true => ", or turn the built-in game off with `gameplay: []` in the project file",
        false => "",
    };
    format!(
        "`{name}` is the name of a built-in component, and that one counts: rename this{other_way}"
    )
}

/// Each message at the component of that name in a schema file's `text`.
fn warnings_at_names(path: &Path, text: &str, messages: Vec<(Name, String)>) -> Vec<Problem> {
    let tree = (!messages.is_empty()).then(|| Tree::parse(text).ok()).flatten();
    let components = tree.as_ref().and_then(|tree| tree.root().get("components"));
    let warn = |(name, message): (Name, String)| {
        let offset = components.and_then(|map| map.get(&name)).map_or(0, |node| node.start());
        let mut problem = Problem::at(path, text, offset, message);
        problem.severity = Severity::Warning;
        problem
    };
    messages.into_iter().map(warn).collect()
}
