//! Reads the maps that some paths stand for, each once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use levelsmith_model::paths::{entries, file_name, has_extension};
use levelsmith_runtime::Problems;
use levelsmith_runtime::project::PROJECT_FILE;

use crate::format::MapFormats;
use crate::reading::element::file_error;
use crate::reading::report::Report;
use crate::source::Source;
use crate::{link, paths, ruled};

/// One file that has been read, with all that it refers to.
pub struct Part {
    pub file: PathBuf,
    pub source: Source,
}

/// A file that is named has to be readable. One that is only found in a folder is left out if it is not.
pub fn read(
    paths: &[PathBuf],
    formats: &MapFormats,
    report: &mut Report,
) -> Result<Vec<Part>, Problems> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            let found = in_folder(path, formats, 0, report);
            if found.is_empty() {
                return Err(file_error(
                    path,
                    format!("this folder has no map: no {} file", formats.extensions().join(", ")),
                ));
            }
            files.extend(found.into_iter().map(|file| (file, false)));
        } else {
            files.push((path.clone(), true));
        }
    }
    // The maps of a world come with that, which knows their places.
    files.sort_by_key(|(file, _)| !has_extension(file, ".world"));
    let mut seen = HashSet::new();
    let mut parts = Vec::new();
    let mut first_error = None;
    for (file, is_named) in files {
        if !seen.insert(paths::identity(&file)) {
            continue;
        }
        let mut notes = report.clone();
        match part(&file, formats, &mut seen, &mut notes) {
            Ok(part) => {
                parts.extend(Some(part).filter(|it| !it.source.maps.is_empty()));
                *report = notes;
            }
            Err(problems) if is_named => return Err(problems),
            Err(problems) => {
                let cause = problems.first().clone();
                let message = format!("`{}` is left out: {}", file_name(&file), cause.message);
                report.add(message, None, |message| {
                    let mut warning = cause;
                    warning.message = message.into();
                    warning
                });
                first_error.get_or_insert(problems);
            }
        }
    }
    first_error.filter(|_| parts.is_empty()).map_or(Ok(parts), Err)
}

fn part(
    file: &Path,
    formats: &MapFormats,
    seen: &mut HashSet<PathBuf>,
    report: &mut Report,
) -> Result<Part, Problems> {
    let format = formats.of(file).ok_or_else(|| file_error(file, "no format reads this file"))?;
    let mut source = format.read(file, report)?;
    if source.maps.is_empty() {
        return Err(file_error(file, "this has no levels"));
    }
    source.maps.retain(|map| {
        map.file == file || !map.id.is_empty() || seen.insert(paths::identity(&map.file))
    });
    link::link(&mut source, file, report);
    ruled::settle(&mut source, report);
    Ok(Part { file: file.to_owned(), source })
}

fn in_folder(
    folder: &Path,
    formats: &MapFormats,
    depth: usize,
    report: &mut Report,
) -> Vec<PathBuf> {
    /// Links may lead round in a circle.
    const DEEPEST: usize = 24;
    let extensions = formats.extensions();
    let all = entries(folder);
    let mut found = Vec::new();
    for path in all.iter().filter(|path| !file_name(path).starts_with('.')) {
        if path.is_dir() {
            // LDtk keeps its backups and its exports in a folder that is named after the project.
            let is_ldtks = all.contains(&path.with_file_name(format!("{}.ldtk", file_name(path))));
            let is_other = is_ldtks
                || path.ends_with("target")
                || path.ends_with("node_modules")
                || path.join(PROJECT_FILE).is_file();
            if !is_other && depth < DEEPEST {
                found.extend(in_folder(path, formats, depth + 1, report));
            }
        } else if extensions.iter().any(|extension| has_extension(path, extension)) {
            if formats.of(path).is_some_and(|format| format.is_level(path)) {
                found.push(path.clone());
            } else if has_extension(path, ".tmx") || has_extension(path, ".tmj") {
                report.list_in(
                    path,
                    "these files are rules for automapping, and no levels",
                    &file_name(path),
                );
            }
        }
    }
    found
}
