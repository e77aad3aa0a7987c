//! The sample projects that the Levelsmith editor offers.

use std::path::Path;

use include_dir::{Dir, include_dir};

static DUNGEON: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/dungeon");
static QUEST: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/quest");
static CLIMB: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/climb");

/// Every file of a project, with its path from the project's folder.
pub type Files = Vec<(&'static Path, &'static [u8])>;

/// The top-down shooter that the editor opens first.
pub fn dungeon() -> Files {
    files_of(&DUNGEON)
}

/// An adventure made of rules.
pub fn quest() -> Files {
    files_of(&QUEST)
}

/// A side-view level.
pub fn climb() -> Files {
    files_of(&CLIMB)
}

fn files_of(project: &'static Dir<'static>) -> Files {
    let mut folders = vec![project];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
    }
    files
}
