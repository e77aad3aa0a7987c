//! The folder in which a game keeps its save and its settings.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use levelsmith_runtime::Problems;
use levelsmith_runtime::files::read_text;
use levelsmith_runtime::scene::{FORMAT_VERSION, read_file_struct};
use levelsmith_runtime::schema::{Field, Value, struct_info};
use levelsmith_runtime::sim::SavedGame;

/// What a player has chosen in the menu.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    version: u32,
    #[schema(min = 0, max = 1)]
    pub volume: f32,
    pub full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: FORMAT_VERSION, volume: 1.0, full_screen: false }
    }
}

pub(crate) struct Shelf(pub PathBuf);

impl Shelf {
    fn save_file(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{}", SavedGame::EXTENSION))
    }

    /// `None` if nothing was ever saved.
    pub fn saved_game(&self) -> Option<Result<SavedGame, Problems>> {
        let file = self.save_file("game");
        file.exists().then(|| SavedGame::parse(&read_text(&file)?, &file))
    }

    /// The first save of a new game keeps the old game's beside it.
    pub fn save(&self, saved: &SavedGame, is_new_game: bool) -> io::Result<()> {
        let file = self.save_file("game");
        if is_new_game && file.exists() {
            write(&self.save_file("previous"), &std::fs::read(&file)?)?;
        }
        write(&file, saved.to_string().as_bytes())
    }

    pub fn settings(&self) -> Settings {
        let file = self.0.join("settings.ron");
        let read =
            || read_file_struct(&read_text(&file)?, &file, &struct_info::<Settings>(), |_, _| {});
        match file.exists().then(read) {
            Some(Ok((fields, _))) => return Settings::from_value(&Value::Struct(fields)),
            Some(Err(problems)) => log::warn!("the settings are passed over: {problems}"),
            None => {}
        }
        Settings::default()
    }

    pub fn store(&self, settings: Settings) -> io::Result<()> {
        write(&self.0.join("settings.ron"), format!("Settings{}\n", settings.to_value()).as_bytes())
    }
}

/// A kill at any moment leaves the old file or the new one.
fn write(file: &Path, contents: &[u8]) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut new = AtomicWriteFile::open(file)?;
    new.write_all(contents)?;
    new.commit()
}
