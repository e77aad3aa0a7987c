//! Reads whole files from disk, within the limits, and follows their paths.

use std::fs::{DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, Listed, decode_text, too_large, unreadable};
use crate::limits::MAX_FILE_BYTES;
use crate::problem::Problems;

/// Reads a file of at most [`MAX_FILE_BYTES`].
///
/// # Errors
/// The file is missing, unreadable or too large.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a UTF-8 file. A byte-order mark stays in the text.
///
/// # Errors
/// The file cannot be read, or has another encoding.
pub fn read_text(path: &Path) -> Result<String, Problems> {
    let bytes = read_bytes(path).map_err(|error| unreadable(path, &error))?;
    decode_text(bytes, path)
}

/// Where a chain of symlinks ends, whether or not a file is there.
pub fn follow_links(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_default()
}

/// `path`, and then each path that it leads to by a symlink.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // The system refuses a longer one, as a loop.
    const LONGEST_CHAIN: usize = 41;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(LONGEST_CHAIN)
}

/// Whether the file at `path` in `root` is really spelt in other letter case. Windows and macOS would
/// open it, and the project would then break on Linux.
pub fn has_other_case(root: &Path, path: &Path) -> bool {
    let is_recased = |real: PathBuf| differs_in_case(&real, path);
    cfg!(any(windows, target_os = "macos"))
        && super::real_path(Path::new(".").join(root).join(path)).is_ok_and(is_recased)
}

/// Past a link the names are others, and say nothing.
fn differs_in_case(real: &Path, given: &Path) -> bool {
    let pairs = real
        .iter()
        .rev()
        .zip(given.iter().rev())
        .map(|(a, b)| [a, b].map(|it| it.to_string_lossy()));
    pairs.take_while(|[a, b]| a.to_lowercase() == b.to_lowercase()).any(|[a, b]| a != b)
}

/// The files in a folder on disk.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `root`, which need not exist yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }
}

impl Files for Folder {
    fn root(&self) -> &Path {
        &self.0
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.join(path).is_file() && !has_other_case(&self.0, path)
    }

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        read_bytes(&self.0.join(path)).map(Arc::from)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let listed = |entry: io::Result<DirEntry>| {
            let entry = entry?;
            Ok(Listed {
                path: folder.join(entry.file_name()),
                is_folder: entry.file_type()?.is_dir(),
            })
        };
        // An empty root is the current folder.
        Path::new(".").join(&self.0).join(folder).read_dir()?.map(listed).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_or_a_folder_in_other_letter_case_is_told_from_a_link() {
        let differs = |real: &str| differs_in_case(real.as_ref(), "textures/hero.png".as_ref());
        assert!(differs("/game/textures/Hero.png") && differs("/game/Textures/hero.png"));
        assert!(!differs("/GAME/textures/hero.png") && !differs("/Textures/shared/hero.png"));
    }
}
