//! The sample project, unpacked so that it opens as any other does.

use std::io;
use std::path::{Path, PathBuf};

use crate::library::write_with_folders;

/// The second is for a home folder that cannot be written.
fn folders(home: &Path) -> [PathBuf; 2] {
    let spare = std::env::temp_dir().join(format!("levelsmith-sample-{}", std::process::id()));
    [home.join("sample"), spare]
}

/// Writes the sample as it was shipped, and gives its folder.
pub fn unpack(home: &Path) -> io::Result<PathBuf> {
    let [usual, spare] = folders(home);
    write_into(&usual).map(|()| usual).or_else(|_| write_into(&spare).map(|()| spare))
}

fn write_into(root: &Path) -> io::Result<()> {
    for (name, contents) in levelsmith_samples::dungeon() {
        let path = root.join(name);
        if std::fs::read(&path).ok().as_deref() != Some(contents) {
            write_with_folders(&path, contents)?;
        }
    }
    Ok(())
}

/// Where the assets of untitled scenes wait for Save as.
pub fn scratch_folder(home: &Path) -> PathBuf {
    home.join("untitled")
}

/// Whether `path` lies in a folder of ours, not of the user's.
pub fn contains(home: &Path, path: &Path) -> bool {
    folders(home).iter().chain([&scratch_folder(home)]).any(|folder| path.starts_with(folder))
}
