//! Writes tilesets, and takes their images into a project.

use std::path::Path;

use levelsmith_runtime::files;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::merge_files;
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::Tileset;

const NO_FOLDER: &str = "Save the scene first, so that its tilesets have a folder";

/// Why a new tileset cannot be called `name`, if it cannot.
pub fn name_fault(project: &Project, name: &str) -> Option<String> {
    if name.trim().is_empty() {
        Some("Give it a name".into())
    } else if !name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c)) {
        Some("A name has letters, digits, spaces, _ and -".into())
    } else {
        project
            .names(AssetKind::Tileset)
            .iter()
            .any(|taken| taken.eq_ignore_ascii_case(name))
            .then(|| format!("There is a tileset {name} already"))
    }
}

/// Writes what `new` changes in `old` to the file of `name`, and gives the project that has it.
/// The file keeps its comments, and what was changed in it meanwhile.
pub fn save(
    project: &Project,
    name: &str,
    old: &Tileset,
    new: &Tileset,
) -> Result<Project, String> {
    let kind = AssetKind::Tileset;
    let (path, text) = match project.file(kind, name) {
        Some(path) => {
            let written = files::read_text(&path).map_err(|problems| problems.to_string())?;
            let texts = [old.to_ron(), written, new.to_ron()];
            let merged = merge_files(
                texts.each_ref().map(|text| (&*path, text.as_str())),
                project.registry(),
            );
            let (text, conflicts) = merged.map_err(|problems| problems.to_string())?;
            if let Some(conflict) = conflicts.first() {
                return Err(format!(
                    "{} was changed outside, at {}. Nothing was saved.",
                    path.display(),
                    conflict.place
                ));
            }
            (path, text)
        }
        None => (
            project
                .root()
                .ok_or(NO_FOLDER)?
                .join(kind.folder())
                .join(format!("{name}{}", kind.extension())),
            new.to_ron(),
        ),
    };
    Tileset::parse(&text, &path).map_err(|problems| problems.to_string())?;
    write(&path, text.as_bytes())?;
    Ok(project.pinning(kind, name, None))
}

/// Copies the PNG `file` into the project unless it lies there, and gives its name and the project
/// that has it. No other texture is replaced or hidden.
pub fn import_image(project: &Project, file: &Path) -> Result<(String, Project), String> {
    let (kind, root) = (AssetKind::Texture, project.root().ok_or(NO_FOLDER)?);
    let bytes = files::read_bytes(file)
        .map_err(|error| format!("Cannot read {}: {error}", file.display()))?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace([':', '\\'], "_");
    project.pinning(kind, &stem, Some(bytes.as_slice().into())).texture(&stem)?;
    let fresh = |name: &str| project.pinning(kind, name, None);
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut names = kind.name_of(root, file).into_iter().chain([stem.clone()]).chain(numbered);
    let name = names
        .find(|name| fresh(name).bytes(kind, name).is_none_or(|known| *known == *bytes))
        .unwrap_or_default();
    if fresh(&name).bytes(kind, &name).is_none() {
        write(&root.join(kind.folder()).join(format!("{name}{}", kind.extension())), &bytes)?;
    }
    Ok((name.clone(), fresh(&name)))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| files::write_atomically(path, bytes))
        .map_err(|error| files::not_saved(path, &error).to_string())
}
