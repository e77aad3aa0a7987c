//! What a path means: a file, a project, or a folder of files.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::project::{EXPORT_MANIFEST, PROJECT_FILE, Project, ProjectSettings};
use levelsmith_runtime::schema::{AssetKind, Registry};
use levelsmith_runtime::{Problem, Problems};

/// Where a project lists what its imports gave.
pub const IMPORT_LEDGER: &str = ".imported/sources.ron";

/// Makes sure that an asset can be called `name`.
///
/// # Errors
/// Some system could not have a file of that name inside the project.
pub fn check_name(name: &str) -> io::Result<()> {
    let is_plain = |part| matches!(part, Component::Normal(_));
    let is_allowed = !name.contains(['\\', ':', '*', '?', '"', '<', '>', '|'])
        && !name.contains(char::is_control)
        && name.split('/').all(|part| !part.trim().is_empty() && !part.starts_with('.'))
        && Path::new(name).components().all(is_plain);
    if !is_allowed {
        return Err(io::Error::other(format!("`{name}` cannot name a file inside the project")));
    }
    match name.split('/').find(|part| is_refused_by_windows(part)) {
        Some(part) => Err(io::Error::other(format!("`{part}` cannot name a file on Windows"))),
        None => Ok(()),
    }
}

/// It keeps the names of devices, whatever follows their first dot, and drops a last dot or space.
pub fn is_refused_by_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let number = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port = number.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it));
    is_port
        || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
        || name.ends_with(['.', ' '])
}

/// A command that opens no console window of its own on Windows.
pub fn quiet_command(program: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
    #[allow(unused_mut)]
    let mut command = std::process::Command::new(program);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// Levelsmith's home: `LEVELSMITH_HOME`, or else the user's data folder.
pub fn home() -> PathBuf {
    let given = std::env::var_os("LEVELSMITH_HOME").filter(|home| !home.is_empty());
    let usual = || Some(directories::ProjectDirs::from("", "", "levelsmith")?.data_dir().into());
    let home = given.map(PathBuf::from).or_else(usual);
    home.unwrap_or_else(|| std::env::temp_dir().join("levelsmith"))
}

/// The last part of `path`, for the user to read.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// `cave` for `scenes/cave.scene.ron`.
pub fn scene_name(path: &Path) -> String {
    let name = file_name(path);
    let extensions = [AssetKind::Scene.extension(), AssetKind::Prefab.extension(), ".ron"];
    extensions.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(&name).to_owned()
}

/// The entries of `folder`, sorted. A folder that is not there has none.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    list(folder).unwrap_or_else(|error| {
        if error.kind() != io::ErrorKind::NotFound {
            log::warn!("cannot list {}: {error}", folder.display());
        }
        Vec::new()
    })
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Whether it is a file that a desktop leaves in each folder that it shows.
pub fn is_desktop_litter(path: &Path) -> bool {
    [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|name| path.ends_with(name))
}

/// Whether `path` is anything but a new or an empty folder.
pub fn is_occupied(path: &Path) -> bool {
    path.exists() && !list(path).is_ok_and(|entries| entries.iter().all(|it| is_desktop_litter(it)))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(extension)
}

/// The folder that `path` stands for, if it is a folder or a project file.
pub fn folder_of(path: &Path) -> Option<&Path> {
    match path.parent() {
        _ if path.is_dir() => Some(path),
        Some(parent) if path.ends_with(PROJECT_FILE) => {
            Some(if parent.as_os_str().is_empty() { Path::new(".") } else { parent })
        }
        _ => None,
    }
}

/// The file `path`, or the files in its folder that have one of `extensions`.
pub fn files_at(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Problems> {
    let Some(folder) = folder_of(path) else { return Ok(vec![path.to_owned()]) };
    let files = search(folder, extensions)?;
    if files.is_empty() {
        return Err(
            Problem::in_file(path, format!("this folder has no `{}` file", extensions[0])).into()
        );
    }
    Ok(files)
}

fn search(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Problems> {
    let is_searched = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().to_string_lossy().starts_with('.')
                && entry.file_name() != "target"
                && !entry.path().join(EXPORT_MANIFEST).exists()
    };
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_searched)
    {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or(error.to_string(), io::Error::to_string);
            let message = format!("cannot list this folder: {cause}");
            Problem::in_file(error.path().unwrap_or(folder), message)
        })?;
        if extensions.iter().any(|extension| has_extension(entry.path(), extension)) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Like [`files_at`], for the project at `root`. Without a project file that is the folder itself
/// and its asset folders: a lone scene may lie in a home folder, above other projects.
pub fn project_files(root: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Problems> {
    if root.join(PROJECT_FILE).is_file() {
        return search(root, extensions);
    }
    let mut files = entries(root);
    files.retain(|file| extensions.iter().any(|extension| has_extension(file, extension)));
    let kinds = [AssetKind::Scene, AssetKind::Prefab, AssetKind::Tileset];
    for folder in kinds.map(|kind| root.join(kind.folder())).iter().filter(|it| it.is_dir()) {
        files.extend(search(folder, extensions)?);
    }
    Ok(files)
}

/// The file `path`, or the scene that the project there starts in.
pub fn start_scene(path: &Path, registry: &Arc<Registry>) -> Result<PathBuf, Problems> {
    if let Some(root) = folder_of(path).filter(|root| root.join(PROJECT_FILE).is_file()) {
        let name = ProjectSettings::read(root)?.0.start_scene;
        if !name.is_empty() {
            let missing = || {
                Problem::in_file(
                    &root.join(PROJECT_FILE),
                    format!("there is no scene `{name}` to start in"),
                )
            };
            let project = Project::new(Some(root.to_owned()), registry.clone());
            return Ok(project.file(AssetKind::Scene, &name).ok_or_else(missing)?);
        }
    }
    Ok(files_at(path, &[AssetKind::Scene.extension()])?.swap_remove(0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_that_windows_cannot_have_are_refused_everywhere() {
        for name in ["aux", "CON", "nul.old", "props/Com1", "lpt9/crate", "cave./a", "cave /a"] {
            assert!(super::check_name(name).is_err(), "{name}");
        }
        for name in ["auxiliary", "console", "com10", "a.con", "props/lpt"] {
            assert!(super::check_name(name).is_ok(), "{name}");
        }
    }
}
