//! The sample project that the Levelsmith editor opens first.

use std::path::Path;

use include_dir::{Dir, include_dir};

static DUNGEON: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/dungeon");

/// Every file of the dungeon, with its path from the project's folder.
pub fn dungeon() -> Vec<(&'static Path, &'static [u8])> {
    let mut folders = vec![&DUNGEON];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
    }
    files
}
