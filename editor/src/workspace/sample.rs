//! The sample project, unpacked so that it opens as any other does.

use std::io;
use std::path::{Path, PathBuf};

use levelsmith_runtime::files::write_atomically;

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
            std::fs::create_dir_all(path.parent().unwrap_or(root))?;
            write_atomically(&path, contents)?;
        }
    }
    Ok(())
}

pub fn contains(home: &Path, path: &Path) -> bool {
    folders(home).iter().any(|folder| path.starts_with(folder))
}
