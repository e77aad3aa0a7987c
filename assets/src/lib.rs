//! The textures, sounds and prefabs that every Levelsmith scene can use without a project.

use include_dir::{Dir, include_dir};

/// PNG images.
pub static TEXTURES: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/textures"), extension: ".png" };

/// WAV sounds.
pub static SOUNDS: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/sounds"), extension: ".wav" };

/// Prefabs, as RON text.
pub static PREFABS: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/prefabs"), extension: ".prefab.ron" };

/// The prefabs of the side view.
pub static SIDE_VIEW_PREFABS: Shelf = Shelf {
    folder: include_dir!("$CARGO_MANIFEST_DIR/prefabs/side_view"),
    extension: ".prefab.ron",
};

/// Tilesets, as RON text.
pub static TILESETS: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/tilesets"), extension: ".tileset.ron" };

/// Inter, which is under the SIL Open Font License: see `fonts/LICENSE-Inter.txt`.
pub static FONT: &[u8] = include_bytes!("../fonts/InterVariable.ttf");

/// The built-in files of one kind, by name without the extension.
pub struct Shelf {
    folder: Dir<'static>,
    extension: &'static str,
}

impl Shelf {
    /// The contents of the file called `name`.
    pub fn get(&self, name: &str) -> Option<&'static [u8]> {
        self.files().find_map(|(found, bytes)| (found == name).then_some(bytes))
    }

    /// Every name on the shelf.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.files().map(|(name, _)| name)
    }

    /// Every name on the shelf, with the contents of its file.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        self.folder.entries().iter().filter_map(|entry| {
            let name = entry.path().to_str()?.strip_suffix(self.extension)?;
            Some((name, entry.as_file()?.contents()))
        })
    }
}
