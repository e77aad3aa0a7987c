//! Writes an exported game, entirely or not at all.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{fs, io};

use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::project::{EXPORT_MANIFEST, PROJECT_FILE};
use levelsmith_runtime::internal::scene::FORMAT_VERSION;
use levelsmith_runtime::schema::Field;
use levelsmith_runtime::{Problem, Problems};
use serde::{Deserialize, Serialize};

use super::{Contents, cannot_write};

/// What the file [`EXPORT_MANIFEST`] holds.
#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// What the export wrote, and the next one may therefore replace.
    files: BTreeSet<String>,
}

fn player_name() -> String {
    format!("play{EXE_SUFFIX}")
}

/// The exported game whose player this process is, if it is one.
pub fn exported_folder() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    program.parent().filter(|folder| folder.join(EXPORT_MANIFEST).is_file()).map(Path::to_owned)
}

impl Contents {
    /// Makes `target` the game, with this program as its player. It replaces an earlier export.
    pub fn write(&self, target: &Path) -> Result<(), Problems> {
        if let Some(file) = foreign_file(target) {
            let message = format!(
                "`{}` is no part of an earlier export: choose a new or an empty folder",
                file.display()
            );
            return Err(Problem::in_file(target, message).into());
        }
        Ok(replace_folder(target, |folder| self.fill(folder)).map_err(cannot_write(target))?)
    }

    fn fill(&self, folder: &Path) -> io::Result<()> {
        for (place, source) in &self.files {
            let named = |error| io::Error::other(format!("{}: {error}", source.display()));
            fs::create_dir_all(folder.join(place).parent().unwrap_or(folder))?;
            fs::write(folder.join(place), files::read_bytes(source).map_err(named)?)?;
        }
        fs::write(folder.join(PROJECT_FILE), format!("Project{}\n", self.settings.to_value()))?;
        fs::copy(std::env::current_exe()?, folder.join(player_name()))?;
        let manifest = Manifest { version: FORMAT_VERSION, files: files_in(folder) };
        fs::write(folder.join(EXPORT_MANIFEST), serde_json::to_vec_pretty(&manifest)?)
    }
}

fn files_in(folder: &Path) -> BTreeSet<String> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries
        .filter(|entry| !entry.path().is_dir() || entry.depth() > 0 && entry.path_is_symlink());
    let place = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    files.map(|file| place(file.path())).collect()
}

/// A file that replacing `target` would destroy, and that no export put there.
fn foreign_file(target: &Path) -> Option<PathBuf> {
    if target.is_file() {
        return Some(target.to_owned());
    }
    let manifest = fs::read(target.join(EXPORT_MANIFEST)).unwrap_or_default();
    let listed = serde_json::from_slice::<Manifest>(&manifest).unwrap_or_default().files;
    let is_foreign = |file: &String| file != EXPORT_MANIFEST && !listed.contains(file);
    files_in(target).into_iter().find(is_foreign).map(|file| target.join(file))
}

/// Lets `fill` make the new contents of `target` beside it, then swaps them in.
pub fn replace_folder(target: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let target = target.canonicalize().or_else(|_| std::path::absolute(target))?;
    let parent = target.parent().ok_or_else(|| io::Error::other("this is the root folder"))?;
    fs::create_dir_all(parent)?;
    let workspace = tempfile::Builder::new().prefix(".levelsmith-").tempdir_in(parent)?;
    let [new, old] = ["new", "old"].map(|name| workspace.path().join(name));
    fs::create_dir(&new)?;
    fill(&new)?;
    if !target.exists() {
        return fs::rename(new, target);
    }
    // The folder itself stays, since a shell may be in it.
    fs::create_dir(&old)?;
    let swapped = move_all(&target, &old)
        .and_then(|()| move_all(&new, &target).inspect_err(|_| _ = move_all(&target, &new)));
    swapped.inspect_err(|_| _ = move_all(&old, &target))
}

fn move_all(from: &Path, to: &Path) -> io::Result<()> {
    let entries = from.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.iter().try_for_each(|entry| fs::rename(entry.path(), to.join(entry.file_name())))
}
