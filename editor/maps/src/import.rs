//! One import, from the files to the project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths::{file_name, is_occupied};
use levelsmith_model::uses::Named;
use levelsmith_model::writing::{Batch, Existing};
use levelsmith_runtime::files::Memory;
use levelsmith_runtime::project::{FileChanges, PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::scene::FORMAT_VERSION;
use levelsmith_runtime::schema::{AssetId, AssetKind, Registry, SchemaFile, Value};
use levelsmith_runtime::{Problem, Problems};

use crate::finding::{self, Part};
use crate::format::MapFormats;
use crate::joining::Joining;
use crate::mapping::guess::{self, Choices};
use crate::mapping::{Mapping, is_side_view};
use crate::origins::Origins;
use crate::paths;
use crate::reading::element::file_error;
use crate::reading::report::Report;
use crate::source::{Counts, Source};
use crate::write::{self, Schema, United};

/// The file in an imported project that lists what did not carry over.
pub const REPORT_FILE: &str = "import-report.txt";

const SCHEMA_FILE: &str = "imported.schema.ron";

/// Sources that have been read, and can be added to a project.
pub struct Import {
    /// The first file or folder that it was read from.
    pub path: PathBuf,
    /// What a mapping can speak of.
    pub choices: Choices,
    /// What the report calls its files.
    title: String,
    parts: Vec<Part>,
    report: Report,
}

/// What an import does to a project.
pub struct Imported {
    /// The files that it adds, changes and removes.
    pub files: FileChanges,
    /// What did not carry over.
    pub warnings: Vec<Problem>,
    /// The scene to look at first.
    pub start: String,
}

impl Import {
    /// Reads maps, worlds and folders of them, each in the one of `formats` that knows it.
    pub fn read(paths: &[PathBuf], formats: &MapFormats) -> Result<Self, Problems> {
        let mut report = Report::default();
        let parts = finding::read(paths, formats, &mut report)?;
        let path = paths.first().cloned().unwrap_or_default();
        if parts.is_empty() {
            return Err(file_error(&path, "there is no map to import"));
        }
        let names: Vec<_> = paths.iter().map(|path| file_name(&paths::identity(path))).collect();
        let choices = Choices::of(parts.iter().map(|part| &part.source));
        Ok(Self { path, choices, title: names.join(", "), parts, report })
    }

    fn sources(&self) -> impl Iterator<Item = &Source> + Clone {
        self.parts.iter().map(|part| &part.source)
    }

    /// How much it holds.
    pub fn counts(&self) -> Counts {
        self.sources().map(Source::counts).sum()
    }

    /// The mapping that an earlier import left in `project`, with a guess for the names that are new.
    pub fn saved_mapping(&self, project: &Project) -> Result<Option<Mapping>, Problems> {
        Ok(paths::stored::<Mapping>(project, Mapping::FILE)?
            .map(|saved| saved.updated(self.guess())))
    }

    /// A first mapping, from the names in it. It leaves the view as seen from above.
    pub fn guess(&self) -> Mapping {
        self.sources().map(guess::mapping).fold(Mapping::default(), Mapping::joined)
    }

    /// Whether it looks like a game that is seen from the side.
    pub fn seems_side_view(&self) -> bool {
        is_side_view(self.sources(), &self.guess())
    }

    /// The paths of its maps that `project` has from an earlier import.
    pub fn known_in(&self, project: &Arc<Project>) -> Result<Vec<String>, Problems> {
        Ok(self.joining(project, project)?.known_sources())
    }

    fn joining<'a>(
        &self,
        project: &'a Arc<Project>,
        described: &'a Project,
    ) -> Result<Joining<'a>, Problems> {
        let parts = self.parts.iter().map(|part| (&*part.file, &part.source));
        Joining::new(project, described, parts, self.report.clone())
    }

    /// Adds it to the project in `folder`, or makes one there, wholly or not at all. Maps that are
    /// there already are merged with their edits, if `existing` allows.
    pub fn write(
        &self,
        mapping: &Mapping,
        folder: &Path,
        existing: Existing,
        registry: &Arc<Registry>,
    ) -> Result<Imported, Problems> {
        if !existing.may_replace
            && !folder.join(PROJECT_FILE).is_file()
            && folder.is_dir()
            && is_occupied(folder)
        {
            let message = "this folder exists and is not empty, and is no project: choose another, or give --force to make one in it";
            return Err(file_error(folder, message));
        }
        let project = Arc::new(Project::new(Some(folder.to_owned()), registry.clone()));
        if let Some(known) = self.known_in(&project)?.first().filter(|_| !existing.may_replace) {
            let message = format!(
                "this project has `{known}` already: give --force to import it again, and merge it with the edits made since"
            );
            return Err(file_error(folder, message));
        }
        let imported = self.add_to(&project, mapping)?;
        let mut batch = Batch::default();
        // The project file goes last, so that half a new project is none.
        let mut files: Vec<_> = imported.files.iter().collect();
        files.sort_by_key(|(path, _)| path.as_str() == PROJECT_FILE);
        for (path, change) in files {
            let [seen, new] =
                [&change.before, &change.after].map(|it| it.as_ref().map(|it| it.bytes().to_vec()));
            let copies = path.asset().map(|_| &existing.copies);
            batch.change(folder.join(path), seen, new).keeping(copies);
        }
        batch.commit()?;
        Ok(imported)
    }

    /// What it would do to `project`. Nothing is written.
    pub fn add_to(&self, project: &Arc<Project>, mapping: &Mapping) -> Result<Imported, Problems> {
        let cannot_describe =
            |error| file_error(&self.path, format!("this cannot be written as RON: {error}"));
        let registry = project.registry();
        let is_new = !project.storage().is_file(PROJECT_FILE.as_ref());
        if !is_new {
            ProjectSettings::of(project.storage())?;
        }
        let old_text = paths::text(project, SCHEMA_FILE)?;
        let old = old_text
            .as_ref()
            .map(|text| SchemaFile::parse(text, &project.storage().root().join(SCHEMA_FILE)));
        let old = old.transpose()?.map(|(file, _)| file).unwrap_or_default();
        let mut setting = setting(project)?;
        let without_imports = Project::of(Arc::new(setting.clone()), registry.clone());
        let earlier = United::new(old.clone(), Origins::of_project(project)?);
        let schema = Schema::of(self.sources(), without_imports.registry(), earlier);
        let united = schema.united().file();
        setting.insert(SCHEMA_FILE, united.to_string().into_bytes());
        let described = Project::of(Arc::new(setting.clone()), registry.clone());

        let mut joining = self.joining(project, &described)?;
        schema.report(&self.path, &mut joining.report);
        let mut starts = Vec::new();
        for Part { file, source } in &self.parts {
            let shifts = joining.shifts(file, source);
            let job = write::Job {
                file,
                source,
                mapping,
                schema: &schema,
                setting: &setting,
                shifts: &shifts,
            };
            let pack = write::pack(job, registry, &mut joining.report)?;
            let renaming = joining.add(file, source, &pack)?;
            let own = pack.start.as_ref().unwrap_or(&source.maps[0].scene);
            let renamed = renaming.names.get(&Named::Asset(AssetId::new(AssetKind::Scene, own)));
            starts.push((pack.start.is_none(), renamed.unwrap_or(own).clone()));
        }
        let start =
            starts.into_iter().min_by_key(|(is_guessed, _)| *is_guessed).unwrap_or_default().1;

        if !united.components.is_empty() {
            let [old, new] = [old, united].map(|file| file.to_string());
            let text = joining.merged(
                &self.path,
                SCHEMA_FILE,
                [&old, old_text.as_ref().unwrap_or(&old), &new],
            )?;
            joining.put(SCHEMA_FILE, text)?;
            joining
                .put(Origins::FILE, schema.united().origins.to_ron().map_err(cannot_describe)?)?;
        }
        joining.put(
            Mapping::FILE,
            mapping.clone().offered(self.guess()).to_ron().map_err(cannot_describe)?,
        )?;
        let warnings = joining.report.warnings();
        joining.put(
            REPORT_FILE,
            self.report_text(paths::text(project, REPORT_FILE).ok().flatten(), &warnings),
        )?;
        if is_new {
            joining.put(PROJECT_FILE, self.settings_text(&start))?;
        }
        Ok(Imported { files: joining.finish()?, warnings, start })
    }

    fn settings_text(&self, start: &str) -> String {
        let folder = file_name(&paths::identity(&self.path));
        let name = if self.path.is_dir() { &folder } else { &self.parts[0].source.name };
        let [name, start] = [name, start].map(|text| Value::Text(text.into()));
        format!(
            "Project(\n    version: {FORMAT_VERSION},\n    name: {name},\n    start_scene: {start},\n)\n"
        )
    }

    /// It keeps what `earlier` says of other sources. Files are named without their folders, which
    /// mean nothing to others who get the project.
    fn report_text(&self, earlier: Option<String>, warnings: &[Problem]) -> String {
        const BREAK: &str = "\n\n\n";
        let line =
            |it: &Problem| format!("\n- {}:{}: {}", file_name(&it.file), it.line, it.message);
        let heading = if warnings.is_empty() {
            "Everything carried over."
        } else {
            "What changed or did not carry over:"
        };
        let lines: String = warnings.iter().map(line).collect();
        let from = format!(" from {}.", self.title);
        let own = format!("Imported {}{from}\n\n{heading}{lines}", self.counts());
        let earlier = earlier.unwrap_or_default().replace("\r\n", "\n");
        let is_other =
            |part: &&str| part.lines().next().is_some_and(|first| !first.ends_with(&from));
        let others = earlier.trim_end().split(BREAK).filter(is_other);
        others.chain([own.as_str()]).collect::<Vec<_>>().join(BREAK) + "\n"
    }
}

/// The files of `project` that say which components there are, but for that of its imports.
fn setting(project: &Project) -> Result<Memory, Problems> {
    let files = project.storage();
    let mut setting = Memory::default();
    // A folder that is not there yet has none.
    for item in files.list("".as_ref()).unwrap_or_default() {
        let name = item.path.to_string_lossy();
        if !item.is_folder
            && name != SCHEMA_FILE
            && (name == PROJECT_FILE || name.ends_with(SchemaFile::EXTENSION))
        {
            setting.insert(&item.path, files.read_text(&item.path)?.into_bytes());
        }
    }
    Ok(setting)
}
