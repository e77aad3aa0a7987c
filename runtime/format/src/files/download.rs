//! Files that have to be fetched before they can be read.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Files, Listed, Memory};

/// The files of a project that come from somewhere slow, such as the web. It never waits: it says
/// which files it still needs, and is tried again once it has them.
///
/// ```
/// use levelsmith_format::{files::Download, level::Level, project::Project, schema::Catalog};
/// use levelsmith_format::value::AssetKind;
/// use std::sync::Arc;
///
/// let fetch = |path: &std::path::Path| path.ends_with("cave.scene.ron").then(|| b"Scene()".to_vec());
/// let mut download = Download::new("");
/// let scene = loop {
///     let load = |files| {
///         let project = Arc::new(Project::of(files, Catalog::default()));
///         Level::named(&project, AssetKind::Scene, "cave")?.plain()
///     };
///     match download.attempt(load) {
///         Ok(outcome) => break outcome?,
///         Err(needed) => needed.iter().for_each(|path| download.give(path, fetch(path))),
///     }
/// };
/// assert_eq!(scene.entities().count(), 0);
/// # Ok::<(), levelsmith_format::problem::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Download {
    root: PathBuf,
    found: Memory,
    absent: BTreeSet<PathBuf>,
    /// The names, up to their first dot, that were looked for in vain.
    missed: BTreeSet<String>,
}

/// What one attempt sees.
struct Attempt {
    download: Download,
    /// `None` once it is over.
    needed: Mutex<Option<BTreeSet<PathBuf>>>,
}

pub(crate) const GAME_SCHEMA: &str = "game.schema.ron";

/// The web cannot list a folder, so these are asked for by name.
const SCHEMAS: [&str; 2] = [GAME_SCHEMA, "imported.schema.ron"];

fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').next().unwrap_or_default().to_owned()
}

impl Download {
    /// With no files yet. `root` goes before a path where messages and levels name its file.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            found: Memory::default(),
            absent: BTreeSet::new(),
            missed: BTreeSet::new(),
        }
    }

    /// Hands over the file at `path` in the project, or with none says that there is no such file.
    /// A schema file other than the game's and that of imports has to be given unasked.
    pub fn give(&mut self, path: &Path, contents: Option<Vec<u8>>) {
        match contents {
            Some(contents) => self.found.insert(path, contents),
            None => {
                self.missed.insert(stem(path));
                self.absent.insert(path.to_owned());
            }
        }
    }

    /// What `load` makes of the files, if it had all that it looked for. To the outcome, any file
    /// that it first looks for afterwards is missing.
    ///
    /// # Errors
    /// The files to [give](Self::give) before the next attempt. They can be fetched at the same time.
    pub fn attempt<T>(&self, load: impl FnOnce(Arc<dyn Files>) -> T) -> Result<T, Vec<PathBuf>> {
        let attempt =
            Arc::new(Attempt { download: self.clone(), needed: Mutex::new(Some(BTreeSet::new())) });
        let outcome = load(attempt.clone());
        let needed = attempt.needed().take().unwrap_or_default();
        if needed.is_empty() { Ok(outcome) } else { Err(needed.into_iter().collect()) }
    }
}

impl Attempt {
    fn needed(&self) -> MutexGuard<'_, Option<BTreeSet<PathBuf>>> {
        self.needed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether `path` is still to be fetched.
    fn ask_for(&self, path: &Path) -> bool {
        let is_known = self.download.found.is_file(path) || self.download.absent.contains(path);
        !is_known && self.needed().as_mut().map(|needed| needed.insert(path.to_owned())).is_some()
    }
}

impl Files for Attempt {
    fn root(&self) -> &Path {
        &self.download.root
    }

    /// An asset is nearly always in the first place where it may be, so the others wait for a miss.
    fn is_file(&self, path: &Path) -> bool {
        self.ask_for(path) && !self.download.missed.contains(&stem(path))
            || self.download.found.is_file(path)
    }

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.ask_for(path);
        self.download.found.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        if folder.as_os_str().is_empty() {
            SCHEMAS.iter().for_each(|name| _ = self.ask_for(name.as_ref()));
        }
        self.download.found.list(folder)
    }
}
