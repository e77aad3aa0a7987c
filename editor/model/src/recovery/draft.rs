//! One tab's unsaved work, and its form on disk.

use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use levelsmith_runtime::files::read_bytes;
use levelsmith_runtime::project::{Contents, FileChange, FileChanges, ProjectPath};
use levelsmith_runtime::scene::{FORMAT_VERSION, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind};
use levelsmith_runtime::tiles::Tileset;
use serde::{Deserialize, Serialize};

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
    /// The project's unsaved files that no tab shows.
    pub files: FileChanges,
    /// What the tweaks of a run have done to other files.
    pub tweaked_files: FileChanges,
    /// Whether the scene has to be saved together with other files.
    pub is_tied: bool,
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
    /// Release 0.1 kept no other files than these.
    #[serde(default, skip_serializing)]
    prefabs: Vec<PrefabTexts>,
    #[serde(default)]
    files: Vec<StoredChange>,
    #[serde(default)]
    tweaked_files: Vec<StoredChange>,
    #[serde(default)]
    is_tied: bool,
    tileset: Option<TilesetDraft<String>>,
}

/// The versions are in Base64.
#[derive(Serialize, Deserialize)]
struct StoredChange {
    path: String,
    before: Option<String>,
    after: Option<String>,
}

impl StoredChange {
    fn all(changes: &FileChanges) -> Vec<Self> {
        let encode = |version: &Option<Contents>| Some(BASE64.encode(version.as_ref()?.bytes()));
        let stored = |(path, change): (&ProjectPath, &FileChange)| Self {
            path: path.to_string(),
            before: encode(&change.before),
            after: encode(&change.after),
        };
        changes.iter().map(stored).collect()
    }

    fn read(self) -> Option<(ProjectPath, FileChange)> {
        let path = ProjectPath::new(&self.path)?;
        let decode = |text: Option<String>| {
            let bytes = text.map(|text| BASE64.decode(text)).transpose().ok()?;
            Some(bytes.map(|bytes| Contents::of(&path, bytes.into())))
        };
        let change = FileChange { before: decode(self.before)?, after: decode(self.after)? };
        Some((path, change))
    }
}

#[derive(Deserialize)]
struct PrefabTexts {
    name: String,
    before: Option<String>,
    after: Option<String>,
}

impl PrefabTexts {
    fn read(self, root: Option<&str>) -> Option<(ProjectPath, FileChange)> {
        let usual = ProjectPath::usual(&AssetId::new(AssetKind::Prefab, &self.name))?;
        let at_top = ProjectPath::new(&format!("{}{}", self.name, AssetKind::Prefab.extension()))?;
        let is_stored =
            |path: &ProjectPath| root.is_some_and(|it| Path::new(it).join(path).is_file());
        let path = if !is_stored(&usual) && is_stored(&at_top) { at_top } else { usual };
        let [before, after] = [self.before, self.after]
            .map(|text| Some(Contents::of(&path, text?.into_bytes().into())));
        Some((path, FileChange { before, after }))
    }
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
            prefabs: Vec::new(),
            files: StoredChange::all(&self.files),
            tweaked_files: StoredChange::all(&self.tweaked_files),
            is_tied: self.is_tied,
            tileset: self.tileset.as_ref().and_then(|it| it.converted(|it| Some(it.to_ron()))),
        })?;
        let tweaked = self.tweaked.as_ref().map(Scene::text).unwrap_or_default();
        let contents = [&header, "\n", &edited, &tweaked].concat();
        Ok(writing::replace(path, writing::read(path)?.as_deref(), contents.as_bytes())?)
    }

    pub(super) fn read(path: &Path) -> Option<Self> {
        let scene = |text: &str| Scene::parse_tolerantly(text.to_owned(), path).ok();
        let text = std::fs::read_to_string(path).ok()?;
        let (header, texts) = text.split_once('\n')?;
        let header = serde_json::from_str::<Header>(header).ok();
        let header = header.filter(|header| header.version <= FORMAT_VERSION)?;
        let (edited, tweaked) = texts.split_at_checked(header.edited_bytes)?;
        let base = read_bytes(&path.with_file_name(header.base)).unwrap_or_default();
        let prefabs = header.prefabs.into_iter().map(|it| it.read(header.project.as_deref()));
        let files = prefabs.chain(header.files.into_iter().map(StoredChange::read));
        let tileset = |text: &String| {
            let read = Tileset::parse(text, path);
            read.inspect_err(|problems| log::warn!("{problems}")).ok().map(|(tileset, _)| tileset)
        };
        Some(Self {
            files: files.collect::<Option<_>>()?,
            tweaked_files: header
                .tweaked_files
                .into_iter()
                .map(StoredChange::read)
                .collect::<Option<_>>()?,
            is_tied: header.is_tied,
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
