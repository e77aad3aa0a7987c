//! Which files an exported game needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::paths::{self, has_extension};
use levelsmith_runtime::basics::Note;
use levelsmith_runtime::project::{PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::scene::{Edit, FORMAT_VERSION, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{AssetKind, Record, Registry, SchemaFile};
use levelsmith_runtime::{Problem, Problems, Severity};

/// The kinds that a game's code may ask for by name.
const ASSETS: [AssetKind; 4] =
    [AssetKind::Texture, AssetKind::Sound, AssetKind::Prefab, AssetKind::Tileset];

/// A game with no errors, ready to be written.
pub struct Contents {
    pub(super) settings: ProjectSettings,
    /// The file that goes to each path in the folder.
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    /// The text of those that hold notes, without them.
    pub(super) without_notes: BTreeMap<PathBuf, String>,
    pub warnings: Vec<Problem>,
    /// How many of the project's assets stay behind.
    pub left_out: usize,
}

impl Contents {
    /// Of a project, all its scenes; of a scene, those that it leads to; and all that they use.
    pub fn gather(
        path: &Path,
        registry: &Arc<Registry>,
        all_assets: bool,
    ) -> Result<Self, Problems> {
        let start = paths::start_scene(path, registry)?;
        let folder = paths::folder_of(path);
        let inside = folder.map_or_else(|| start.clone(), |folder| folder.join(PROJECT_FILE));
        let project = Arc::new(Project::containing(&inside, registry.clone()));
        let root = project.root().unwrap_or(Path::new(""));
        let mut settings = ProjectSettings::default();
        if root.join(PROJECT_FILE).is_file() {
            settings = ProjectSettings::read(root)?.0;
        }

        let mut levels = vec![start.clone()];
        if let Some(folder) = folder {
            let kinds = [AssetKind::Scene.extension(), AssetKind::Prefab.extension()];
            levels.extend(paths::files_at(folder, &kinds)?);
        }
        request_unnamed_assets(&project, all_assets);
        let (used, mut warnings) = follow(&project, levels)?;
        warnings.extend(missing_systems(&project));
        let is_left_out = |file: &PathBuf| !used.contains(file);
        let names = ASSETS
            .iter()
            .flat_map(|kind| project.names(*kind).into_iter().map(|name| (*kind, name)));
        let left_out =
            names.filter_map(|(kind, name)| project.file(kind, &name)).filter(is_left_out).count();
        let mut files = BTreeMap::new();
        for file in used {
            files.insert(place_of(&file, root)?, file);
        }

        let mut first = place_of(&start, root)?;
        if !has_extension(&first, AssetKind::Scene.extension()) {
            files.remove(&first);
            first.as_mut_os_string().push(AssetKind::Scene.extension());
            files.insert(first.clone(), start);
        }
        settings.version = FORMAT_VERSION;
        settings.run.clear();
        settings.start_scene = first.to_string_lossy().replace('\\', "/").as_str().into();
        let mut without_notes = BTreeMap::new();
        for (place, file) in files.iter().filter(|(place, _)| is_level(place)) {
            without_notes.extend(strip_notes(&project, file)?.map(|text| (place.clone(), text)));
        }
        Ok(Self { settings, files, without_notes, warnings, left_out })
    }
}

fn is_level(file: &Path) -> bool {
    [AssetKind::Scene, AssetKind::Prefab].iter().any(|kind| has_extension(file, kind.extension()))
}

/// The text of a scene or a prefab without its notes, if it has any.
fn strip_notes(project: &Arc<Project>, file: &Path) -> Result<Option<String>, Problems> {
    let level = Level::new(file, Scene::read(file)?, project.clone());
    if !project.registry().means::<Note>() || !level.scene.text().contains(Note::NAME) {
        return Ok(None);
    }
    let entities = level.scene.ids().flat_map(|id| level.blueprints(id));
    let notes = entities.map(|entity| FieldPath::new(&entity.id, Note::NAME));
    let edits: Vec<_> =
        notes.filter(|note| level.written(note).is_some()).map(Edit::Reset).collect();
    let stripped =
        level.edited(&edits).map_err(|error| Problem::in_file(file, error.to_string()))?;
    Ok(Some(stripped.scene.text()))
}

/// A warning if `project` is a game with code of its own, and this program is not that game.
pub fn missing_systems(project: &Project) -> Option<Problem> {
    let file = project.root()?.join(SchemaFile::GAME);
    let is_described =
        |name: &str| project.registry().find(name).is_some_and(|it| it.is_described());
    let own = SchemaFile::read(&file).ok()?.0.components;
    let name = &own.iter().find(|info| is_described(&info.name))?.name;
    let message =
        format!("this program lacks the code behind `{name}`: export with the game's own");
    let mut problem = Problem::in_file(&file, message);
    problem.severity = Severity::Warning;
    Some(problem)
}

/// The built-in systems use built-in assets by name, so a project's own version of one counts.
fn request_unnamed_assets(project: &Project, all_assets: bool) {
    let built_in = Project::new(None, project.registry().clone());
    for kind in ASSETS {
        for name in if all_assets { project } else { &built_in }.names(kind) {
            if project.file(kind, &name).is_some() {
                project.bytes(kind, &name);
                (kind == AssetKind::Tileset).then(|| project.tileset(&name));
            }
        }
    }
}

/// Checks `levels`, then the scenes and prefabs that those turn out to use, and so on. Gives every
/// file that was read, and the warnings.
fn follow(
    project: &Arc<Project>,
    mut levels: Vec<PathBuf>,
) -> Result<(BTreeSet<PathBuf>, Vec<Problem>), Problems> {
    let mut used = BTreeSet::new();
    let mut problems = Vec::new();
    while !levels.is_empty() {
        for file in levels.into_iter().filter(|file| used.insert(file.clone())) {
            problems.extend(match Scene::read(&file) {
                Ok(scene) => Level::new(file, scene, project.clone()).check(),
                Err(errors) => errors.to_vec(),
            });
        }
        let found =
            project.files().into_iter().filter(|file| !used.contains(file) && file.is_file());
        let assets: Vec<_>;
        (levels, assets) = found.partition(|file| is_level(file));
        used.extend(assets);
    }
    let mut seen = BTreeSet::new();
    problems.retain(|problem| seen.insert(problem.to_string()));
    Ok((used, Problems::refuse_errors(problems)?))
}

/// Where `file` goes in the folder: a path of plain names, which cannot lead out of it.
fn place_of(file: &Path, root: &Path) -> Result<PathBuf, Problems> {
    let plain = |place: &Path| {
        let parts = place.components().filter(|part| *part != Component::CurDir);
        parts.map(|part| matches!(part, Component::Normal(_)).then_some(part)).collect()
    };
    let real =
        |folder: &Path| levelsmith_runtime::files::real_path(Path::new(".").join(folder)).ok();
    let by_real_path = || {
        let file = real(file.parent()?)?.join(file.file_name()?);
        plain(file.strip_prefix(real(root)?).ok()?)
    };
    let place: Option<PathBuf> = file.strip_prefix(root).ok().and_then(plain).or_else(by_real_path);
    place.ok_or_else(|| {
        Problem::in_file(file, "this lies outside the project: move it inside").into()
    })
}
