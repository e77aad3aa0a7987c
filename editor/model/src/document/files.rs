//! Changes to whole files of a project, for transactions.

use levelsmith_runtime::project::{
    Contents, FileChange, PROJECT_FILE, Project, ProjectPath, ProjectSettings, ToolPrefab,
};
use levelsmith_runtime::scene::{Edit, EditError, EntityText, Level, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind, Field, PrefabName};

use super::{Change, Transaction};

fn place(path: &str) -> Result<ProjectPath, EditError> {
    ProjectPath::new(path).ok_or_else(|| EditError::new(format!("`{path}` is no file's name")))
}

/// What the text file at `path` says in this version of `project`, if it is there.
pub fn text(project: &Project, path: &str) -> Result<Option<String>, EditError> {
    let is_there = project.storage().is_file(path.as_ref());
    let text = is_there.then(|| project.storage().read_text(path.as_ref())).transpose();
    text.map_err(|problems| EditError::new(problems.first().to_string()))
}

/// Makes the file at `path` say `text`.
pub fn put(project: &Project, path: &str, text: String) -> Result<Change, EditError> {
    let path = place(path)?;
    let before = project.contents(&path).map_err(|it| EditError::new(it.first().to_string()))?;
    let after = match &before {
        Some(before) => before.with_text(text),
        None => Contents::of(&path, text.into_bytes().into()),
    };
    Ok(Change::of_files([(path, FileChange { before, after: Some(after) })].into_iter().collect()))
}

/// Makes the file of an asset say `text`.
pub fn put_asset(project: &Project, asset: &AssetId, text: String) -> Result<Change, EditError> {
    let no_name = || EditError::new(format!("`{}` is no name for a file", asset.name));
    put(project, project.path_for(asset).ok_or_else(no_name)?.as_str(), text)
}

/// `wish`, or `wish_2` and so on if an asset of `kind` has that name.
pub fn free_name(project: &Project, kind: AssetKind, wish: &str) -> String {
    let mut names = std::iter::once(wish.to_owned()).chain((2..).map(|it| format!("{wish}_{it}")));
    names.find(|name| !project.has(kind, name)).unwrap_or_default()
}

/// Adds the prefab `name`, which is the one entity `body`.
pub fn add_prefab(level: &Level, name: &str, body: EntityText) -> Result<Transaction, EditError> {
    if let Some(cause) = super::prefabs::name_refusal(level, name) {
        return Err(EditError::new(cause));
    }
    let root = Edit::Add { id: name.rsplit('/').next().unwrap_or(name).into(), body, before: None };
    let prefab =
        Level::new(name, Scene::new_prefab(name), level.project.clone()).edited([&root])?;
    let file =
        put_asset(&level.project, &AssetId::new(AssetKind::Prefab, name), prefab.scene.text())?;
    Ok(Transaction::new(format!("Make the prefab {name}"), []).after(file))
}

/// Those of this version of `project`. A file that is missing or broken has the defaults.
pub fn settings(project: &Project) -> ProjectSettings {
    let read = || ProjectSettings::of(project.storage()).map(|it| it.0).unwrap_or_default();
    ProjectSettings::clone(&project.memo(read))
}

/// Writes the fields in which `new` differs into the project file, which it makes if there is none.
pub fn put_settings(project: &Project, new: &ProjectSettings) -> Result<Change, EditError> {
    let mut file = text(project, PROJECT_FILE)?.unwrap_or("Project(\n    version: 1,\n)\n".into());
    let old = settings(project).to_value().into_fields();
    for (name, value) in
        new.to_value().into_fields().iter().filter(|it| old.get(it.0) != Some(it.1))
    {
        file = ProjectSettings::edited(&file, name, &value.to_string())?;
    }
    put(project, PROJECT_FILE, file)
}

/// Has the command `tool` place `prefab`.
pub fn choose_prefab(settings: &mut ProjectSettings, tool: &str, prefab: PrefabName) {
    match settings.tools.iter_mut().find(|it| it.tool == tool) {
        Some(chosen) => chosen.prefab = prefab,
        None => settings.tools.push(ToolPrefab { tool: tool.into(), prefab }),
    }
}

/// `edit`, which is to the scene or the prefab `file`, as an edit to `level`.
pub fn edit_in(level: &Level, file: &AssetId, edit: Edit) -> Edit {
    if level.asset().as_ref() == Some(file) { edit } else { edit.inside(file) }
}
