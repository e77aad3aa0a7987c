//! Writes tilesets, and takes their images into a project.

use levelsmith_runtime::files;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::merge_files;
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::Tileset;

use crate::library;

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
    library::write_with_folders(&path, text.as_bytes())
        .map_err(|error| files::not_saved(&path, &error).to_string())?;
    Ok(project.pinning(kind, name, None))
}
