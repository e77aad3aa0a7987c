//! Writes tilesets.

use std::path::Path;

use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::merge_files;
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::{Atlas, Tileset};
use levelsmith_runtime::{Problem, Problems};

use crate::{library, writing};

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

/// `tileset` with its `columns` spelt out, so that its tiles keep their numbers if the sheet grows.
pub fn with_columns(project: &Project, tileset: &Tileset) -> Tileset {
    let mut tileset = tileset.clone();
    [tileset.columns, _] = Atlas::new(tileset.clone(), project).layout();
    tileset
}

/// Writes `columns` into the file of `name` if it lacks them, and says whether it did.
pub fn learn_columns(project: &Project, name: &str) -> Result<bool, String> {
    match project.tileset(name) {
        Ok(atlas) if atlas.lacks_columns() && project.file(AssetKind::Tileset, name).is_some() => {
            save(project, name, atlas.tileset(), atlas.tileset()).map(|()| true)
        }
        // A broken one is among the scene's problems.
        _ => Ok(false),
    }
}

/// Writes what `new` changes in `old` to the file of `name`, and its `columns`.
pub fn save(project: &Project, name: &str, old: &Tileset, new: &Tileset) -> Result<(), String> {
    let new = &with_columns(project, new);
    let mut old = old.clone();
    if project.tileset(name).is_ok_and(|atlas| atlas.lacks_columns()) {
        old.columns = 0;
    }
    let path = project.place_for(AssetKind::Tileset, name).ok_or(NO_FOLDER)?;
    library::refuse_moved(project).map_err(|error| error.to_string())?;
    let checked = |text: String| Tileset::parse(&text, &path).map(|_| text);
    let saved = if path.exists() {
        writing::edit_existing(&path, |text| checked(rewritten(project, &path, text, &old, new)?))
    } else {
        checked(new.to_ron()).and_then(|text| Ok(writing::create(&path, text.as_bytes())?))
    };
    saved.map_err(|problems| problems.to_string())
}

/// The file keeps its comments, and what was changed in it meanwhile.
fn rewritten(
    project: &Project,
    path: &Path,
    text: &str,
    old: &Tileset,
    new: &Tileset,
) -> Result<String, Problems> {
    let texts = [old.to_ron(), text.to_owned(), new.to_ron()];
    let is_unchanged = Tileset::parse(&texts[1], path)?.0 == *old;
    let (text, conflicts) =
        merge_files(texts.each_ref().map(|text| (path, text.as_str())), project.registry())?;
    match conflicts.first() {
        None => Ok(text),
        // The file only spells the old value in its own way, as by writing out a default.
        Some(_) if is_unchanged => Ok(second_sides(&text)),
        Some(conflict) => {
            let message =
                format!("`{}` was changed outside too, so nothing was saved", conflict.place);
            Err(Problem::in_file(path, message).into())
        }
    }
}

/// `text` with each conflict between git's markers settled for its second side.
fn second_sides(text: &str) -> String {
    let mut is_in_first = false;
    let is_kept = |line: &&str| {
        let marker = ["<<<<<<<", "=======", ">>>>>>>"].iter().position(|it| line.starts_with(it));
        is_in_first = marker.map_or(is_in_first, |marker| marker == 0);
        marker.is_none() && !is_in_first
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}
