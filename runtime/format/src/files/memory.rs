//! Files that are held in memory.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Files, Listed, too_large};
use crate::limits::MAX_FILE_BYTES;

/// Files in memory, as from an archive or a download. Cheap to clone.
///
/// ```
/// use levelsmith_format::files::{Files, Memory};
///
/// let files = Memory::from_iter([("scenes/cave.scene.ron", "Scene()")]);
/// assert!(files.is_file("scenes/cave.scene.ron".as_ref()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Memory(imbl::OrdMap<PathBuf, Arc<[u8]>>);

impl Memory {
    /// Adds a file, in place of any at `path`.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Arc<[u8]>>) {
        self.0.insert(without_dots(path.as_ref()), contents.into());
    }
}

impl<P: AsRef<Path>, C: AsRef<[u8]>> FromIterator<(P, C)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let mut memory = Self::default();
        for (path, contents) in files {
            memory.insert(path, contents.as_ref());
        }
        memory
    }
}

impl Files for Memory {
    fn root(&self) -> &Path {
        Path::new("")
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.contains_key(&without_dots(path))
    }

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        let contents = self.0.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        if contents.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(contents.clone()) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let start = without_dots(folder);
        // Paths sort step by step, so all that lies in a folder comes together.
        let inside =
            self.0.range(start.clone()..).map_while(|(path, _)| path.strip_prefix(&start).ok());
        let listed = |inner: &Path| {
            let mut steps = inner.iter();
            Some(Listed { path: folder.join(steps.next()?), is_folder: steps.next().is_some() })
        };
        let mut items: Vec<_> = inside.filter_map(listed).collect();
        items.dedup();
        Ok(items)
    }
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|step| *step != Component::CurDir).collect()
}
