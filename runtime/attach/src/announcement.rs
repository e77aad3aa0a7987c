//! The private file through which a game is found, and which holds its token.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use levelsmith_format::level::Level;
use serde::{Deserialize, Serialize};

use crate::PROTOCOL_VERSION;

/// Where games announce themselves: `attach` in `LEVELSMITH_HOME`, or in the user's data folder.
///
/// # Errors
/// The user has no home folder.
pub fn default_folder() -> io::Result<PathBuf> {
    let given = std::env::var_os("LEVELSMITH_HOME").filter(|home| !home.is_empty());
    let usual = || Some(directories::ProjectDirs::from("", "", "levelsmith")?.data_dir().into());
    let home: Option<PathBuf> = given.map(PathBuf::from).or_else(usual);
    let missing = || io::Error::other("there is no home folder: set LEVELSMITH_HOME");
    Ok(home.ok_or_else(missing)?.join("attach"))
}

/// A running game that can be attached to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Announcement {
    /// The version of the protocol that it speaks.
    pub protocol: u32,
    /// The name of its program.
    pub program: String,
    /// Its process.
    pub pid: u32,
    /// The file of the scene that it started in.
    pub scene: String,
    /// Its port on 127.0.0.1.
    pub port: u16,
    /// The secret that a client must give.
    pub token: String,
}

impl Announcement {
    pub(crate) fn new(level: &Level, port: u16) -> io::Result<Self> {
        let mut secret = [0_u8; 32];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let program = std::env::current_exe().unwrap_or_default();
        Ok(Self {
            protocol: PROTOCOL_VERSION,
            program: program.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            pid: std::process::id(),
            scene: scene_file(level),
            port,
            token: secret.iter().map(|byte| format!("{byte:02x}")).collect(),
        })
    }

    /// The games that are running now. The files of games that were killed are removed.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let paths =
            paths.filter(|path| path.extension() == Some("json".as_ref()) && path.is_file());
        let mut games: Vec<_> = paths.filter_map(|path| Self::read(&path)).collect();
        games.sort_by_key(|game| (game.pid, game.port));
        games
    }

    fn read(path: &Path) -> Option<Self> {
        const LONGEST: u64 = 1 << 16;
        let file = File::open(path).ok()?;
        let mut text = String::new();
        (&file).take(LONGEST).read_to_string(&mut text).ok()?;
        let game = serde_json::from_str(&text).ok()?;
        // The lock ends with the game's process, and another program may have its port by now.
        if file.try_lock().is_ok() {
            _ = fs::remove_file(path);
            return None;
        }
        Some(game)
    }

    pub(crate) fn post(&self, folder: &Path) -> io::Result<Posted> {
        let mut folders = DirBuilder::new();
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        folders.recursive(true).create(folder)?;
        let path = folder.join(format!("{}-{}.json", self.pid, self.port));
        // It gets its name only when it is whole and locked.
        let draft = path.with_extension("draft");
        _ = fs::remove_file(&draft);
        let mut file = options.read(true).write(true).create_new(true).open(&draft)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.lock_shared()?;
        fs::rename(draft, &path)?;
        Ok(Posted { path, _lock: file })
    }
}

pub(crate) fn scene_file(level: &Level) -> String {
    std::path::absolute(&level.path).unwrap_or_default().display().to_string()
}

/// An announcement's file, for as long as this lives.
pub(crate) struct Posted {
    path: PathBuf,
    _lock: File,
}

impl Drop for Posted {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
