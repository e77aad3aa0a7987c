//! One tab's unsaved work, and its form on disk.

use std::io;
use std::path::{Path, PathBuf};

use levelsmith_runtime::files::read_bytes;
use levelsmith_runtime::scene::{FORMAT_VERSION, Scene};
use levelsmith_runtime::tiles::Tileset;
use serde::{Deserialize, Serialize};

use crate::document::prefab_log::{PrefabChange, PrefabLog};
use crate::writing;

pub(super) const EXTENSION: &str = "draft";

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The scene's file; none if it is untitled.
    pub file: Option<PathBuf>,
    /// The folder of its project.
    pub project: Option<PathBuf>,
    /// What the editor was started on.
    pub started_on: Option<PathBuf>,
    /// What the file held, so that the work can be merged with what it holds by then.
    pub base: Scene,
    pub edited: Scene,
    /// With the tweaks of a run too.
    pub tweaked: Option<Scene>,
    /// What the tab has done to prefabs.
    pub prefabs: PrefabLog,
    pub tileset: Option<TilesetDraft>,
}

/// The work in an open tileset editor. On disk each version is its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TilesetDraft<T = Tileset> {
    pub name: String,
    pub is_new: bool,
    /// As it was opened.
    pub original: T,
    pub edited: T,
}

impl<T> TilesetDraft<T> {
    fn converted<U>(&self, convert: impl Fn(&T) -> Option<U>) -> Option<TilesetDraft<U>> {
        Some(TilesetDraft {
            name: self.name.clone(),
            is_new: self.is_new,
            original: convert(&self.original)?,
            edited: convert(&self.edited)?,
        })
    }
}

/// The first line of a draft's file, as JSON. The edited text follows, then the tweaked one. The
/// base seldom changes, so it has a file of its own.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    file: Option<String>,
    project: Option<String>,
    started_on: Option<String>,
    base: String,
    edited_bytes: usize,
    prefabs: Vec<PrefabTexts>,
    tileset: Option<TilesetDraft<String>>,
}

#[derive(Serialize, Deserialize)]
struct PrefabTexts {
    name: String,
    before: Option<String>,
    after: Option<String>,
}

impl Draft {
    /// `base` names the file beside `path` that holds the base.
    pub(super) fn write(&self, path: &Path, base: &str) -> io::Result<()> {
        let text = |path: &Option<PathBuf>| Some(path.as_ref()?.to_string_lossy().into_owned());
        let edited = self.edited.text();
        let header = serde_json::to_string(&Header {
            version: FORMAT_VERSION,
            file: text(&self.file),
            project: text(&self.project),
            started_on: text(&self.started_on),
            base: base.to_owned(),
            edited_bytes: edited.len(),
            prefabs: self.prefab_texts(),
            tileset: self.tileset.as_ref().and_then(|it| it.converted(|it| Some(it.to_ron()))),
        })?;
        let tweaked = self.tweaked.as_ref().map(Scene::text).unwrap_or_default();
        let contents = [&header, "\n", &edited, &tweaked].concat();
        Ok(writing::replace(path, writing::read(path)?.as_deref(), contents.as_bytes())?)
    }

    fn prefab_texts(&self) -> Vec<PrefabTexts> {
        let texts = |name| {
            self.prefabs.of(name).iter().map(move |change| PrefabTexts {
                name: name.to_string(),
                before: change.before.as_ref().map(Scene::text),
                after: change.after.as_ref().map(Scene::text),
            })
        };
        self.prefabs.names().flat_map(texts).collect()
    }

    pub(super) fn read(path: &Path) -> Option<Self> {
        let scene = |text: &str| Scene::parse_tolerantly(text.to_owned(), path).ok();
        let text = std::fs::read_to_string(path).ok()?;
        let (header, texts) = text.split_once('\n')?;
        let header = serde_json::from_str::<Header>(header).ok();
        let header = header.filter(|header| header.version <= FORMAT_VERSION)?;
        let (edited, tweaked) = texts.split_at_checked(header.edited_bytes)?;
        let base = read_bytes(&path.with_file_name(header.base)).unwrap_or_default();
        let mut prefabs = PrefabLog::default();
        for PrefabTexts { name, before, after } in header.prefabs {
            let [before, after] = [before, after].map(|text| scene(&text?));
            prefabs.push(&name.as_str().into(), PrefabChange::new(before, after));
        }
        let tileset = |text: &String| {
            let read = Tileset::parse(text, path);
            read.inspect_err(|problems| log::warn!("{problems}")).ok().map(|(tileset, _)| tileset)
        };
        Some(Self {
            prefabs,
            tileset: header.tileset.and_then(|texts| texts.converted(tileset)),
            file: header.file.map(PathBuf::from),
            project: header.project.map(PathBuf::from),
            started_on: header.started_on.map(PathBuf::from),
            // Without a base, every difference from the file is a conflict for the user to settle.
            base: scene(&String::from_utf8_lossy(&base)).unwrap_or_else(|| Scene::new("")),
            edited: scene(edited)?,
            tweaked: scene(tweaked),
        })
    }
}
