//! Writes an exported game, entirely or not at all.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{fs, io};

use levelsmith_model::paths::is_desktop_litter;
use levelsmith_model::writing::{self, Batch, Cause, Existing, WriteError, checksum};
use levelsmith_runtime::files::{self, is_same_file};
use levelsmith_runtime::project::{EXPORT_MANIFEST, PROJECT_FILE};
use levelsmith_runtime::scene::FORMAT_VERSION;
use levelsmith_runtime::schema::Field;
use serde::{Deserialize, Serialize};

use super::Contents;

/// The licences of all that is in the program, which every copy of it has to carry.
const NOTICES: &str = include_str!("../../NOTICES.txt");
const NOTICES_FILE: &str = "NOTICES.txt";

/// What the file [`EXPORT_MANIFEST`] holds. Files go by their place in the folder, with `/`.
#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// What the export wrote.
    files: BTreeSet<String>,
    /// The SHA-256 of each, by which the next export knows that it is untouched. 0.1 wrote none.
    #[serde(default)]
    checksums: BTreeMap<String, String>,
}

impl Manifest {
    fn of(files: &BTreeMap<String, Vec<u8>>) -> Self {
        let checksums = files.iter().map(|(place, bytes)| (place.clone(), checksum(bytes)));
        let files = files.keys().cloned().collect();
        Self { version: FORMAT_VERSION, files, checksums: checksums.collect() }
    }

    /// One that cannot be read vouches for no file.
    fn parse(bytes: &[u8]) -> Self {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let manifest: Self = serde_json::from_slice(bytes).unwrap_or_default();
        let files = manifest.files.iter().map(|place| place.replace('\\', "/")).collect();
        Self { files, ..manifest }
    }
}

fn player_name() -> String {
    format!("play{EXE_SUFFIX}")
}

/// The exported game whose player this process is, if it is one.
pub fn exported_folder() -> Option<PathBuf> {
    let program = levelsmith_runtime::files::real_path(std::env::current_exe().ok()?).ok()?;
    program.parent().filter(|folder| folder.join(EXPORT_MANIFEST).is_file()).map(Path::to_owned)
}

impl Contents {
    /// Makes `target` the game, with this program as its player. It replaces an earlier export.
    /// A file that was edited or put there since stops it, unless `existing` allows: then one that
    /// is in the way is replaced with a copy, and the others stay.
    pub fn write(&self, target: &Path, existing: &Existing) -> Result<(), WriteError> {
        self.refuse_own_folder(target)?;
        let mut new = self.read_all()?;
        let manifest = serde_json::to_vec_pretty(&Manifest::of(&new));
        let manifest = manifest.map_err(|error| WriteError::io(target, error.into()))?;
        let old_manifest = writing::read(&target.join(EXPORT_MANIFEST))?;
        let earlier = old_manifest.as_deref().map(Manifest::parse).unwrap_or_default();

        // What goes comes first, since a new file may need its name for a folder.
        let mut dropped = files_in(target)?;
        dropped.retain(|place| !new.contains_key(place));
        let places: Vec<_> = dropped.iter().chain(new.keys()).cloned().collect();
        let mut batch = Batch::default();
        for place in places {
            let path = target.join(&place);
            let contents = new.remove(&place);
            let is_ours = earlier.files.contains(&place) && !path.is_symlink();
            if !is_ours && contents.is_none() {
                match existing.may_replace {
                    true => continue,
                    false => return Err(Cause::Stray.at(&path)),
                }
            }
            let seen = writing::read(&path)?;
            let lost = seen.as_deref().filter(|_| seen != contents);
            let vouched = earlier.checksums.get(&place).filter(|_| is_ours);
            let needs_copy = lost.is_some_and(|lost| vouched != Some(&checksum(lost)));
            let is_of_first_release = is_ours && vouched.is_none();
            if needs_copy && !is_of_first_release && !existing.may_replace {
                return Err(if is_ours { Cause::Edited } else { Cause::Foreign }.at(&path));
            }
            let change = batch.change(path, seen, contents).program(place == player_name());
            change.keeping(needs_copy.then_some(&existing.copies));
        }
        batch.change(target.join(EXPORT_MANIFEST), old_manifest, Some(manifest));
        batch.commit()?;
        dropped.iter().for_each(|place| remove_empty_folders(target, place));
        Ok(())
    }

    fn refuse_own_folder(&self, target: &Path) -> Result<(), WriteError> {
        let is_source =
            |(place, source): (&PathBuf, &PathBuf)| is_same_file(&target.join(place), source);
        let cause = if target.is_file() {
            "this is a file: name a folder"
        } else if self.files.iter().any(is_source) {
            "this is the project itself, and no part of an earlier export: name another folder"
        } else {
            return Ok(());
        };
        Err(WriteError::io(target, io::Error::other(cause)))
    }

    /// The contents of each file of the game, by its place.
    fn read_all(&self) -> Result<BTreeMap<String, Vec<u8>>, WriteError> {
        let unread = |path: &Path, error| {
            WriteError::io(path, io::Error::other(format!("it cannot be read: {error}")))
        };
        let mut all = BTreeMap::new();
        for (place, source) in &self.files {
            let contents = files::read_bytes(source).map_err(|error| unread(source, error))?;
            let stripped = self.without_notes.get(place).map(|text| text.clone().into_bytes());
            all.insert(with_slashes(place), stripped.unwrap_or(contents));
        }
        all.insert(PROJECT_FILE.into(), format!("Project{}\n", self.settings.to_value()).into());
        let program = std::env::current_exe().and_then(fs::read);
        let mut program = program.map_err(|error| unread(player_name().as_ref(), error))?;
        drop_console(&mut program);
        all.insert(player_name(), program);
        all.insert(NOTICES_FILE.into(), NOTICES.into());
        Ok(all)
    }
}

/// Marks a Windows program as one that has a window, so that no console opens beside it.
fn drop_console(program: &mut [u8]) -> Option<()> {
    const HEADER_OFFSET_AT: usize = 0x3c;
    const SUBSYSTEM_AT: usize = 92;
    const WINDOWED: u8 = 2;
    let offset =
        program.get(HEADER_OFFSET_AT..).filter(|_| program.starts_with(b"MZ"))?.first_chunk()?;
    let header = program
        .get_mut(u32::from_le_bytes(*offset) as usize..)
        .filter(|it| it.starts_with(b"PE\0\0"))?;
    *header.get_mut(SUBSYSTEM_AT)? = WINDOWED;
    Some(())
}

fn with_slashes(place: &Path) -> String {
    place.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The places of the files in `folder`, but for the manifest and what a desktop or a kill leaves.
fn files_in(folder: &Path) -> Result<Vec<String>, WriteError> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut places = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|error| WriteError::io(folder, error.into()))?;
        let path = entry.path();
        let place = with_slashes(path.strip_prefix(folder).unwrap_or(path));
        let is_passed_over = is_desktop_litter(path) || writing::is_leftover(path);
        if !entry.file_type().is_dir() && place != EXPORT_MANIFEST && !is_passed_over {
            places.push(place);
        }
    }
    Ok(places)
}

fn remove_empty_folders(target: &Path, place: &str) {
    let folders = Path::new(place).ancestors().skip(1).filter(|it| !it.as_os_str().is_empty());
    // It fails for one that still holds a file, and that one is to stay.
    folders.for_each(|folder| _ = fs::remove_dir(target.join(folder)));
}
