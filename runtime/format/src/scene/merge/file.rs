//! Merges the texts of any RON file: a scene, a prefab, a tileset or a project file.

use std::path::Path;

use super::choices::{BASE, Choices, Merger, OURS, THEIRS};
use super::values::Versions;
use super::{Conflict, Marked, MarkerStyle, Markers, Side};
use crate::problem::{Locator, Problems};
use crate::scene::Scene;
use crate::schema::{Catalog, read_version};
use crate::syntax::Tree;

/// `[base, ours, theirs]`, all of them RON.
enum Inputs {
    Scenes([Scene; 3]),
    Texts([String; 3]),
}

impl Inputs {
    fn read(versions: [(&Path, &str); 3]) -> Result<Self, Problems> {
        // What is no scene is read as other RON below, which reports its errors.
        let scenes = versions.map(|(file, text)| Scene::parse(text.to_owned(), file));
        if let [Ok(base), Ok(ours), Ok(theirs)] = scenes {
            return Ok(Self::Scenes([base, ours, theirs]));
        }
        for (file, text) in versions {
            let mut locator = Locator::new(file, text);
            let tree = Tree::parse_fully(text);
            let tree = tree.map_err(|all| Locator::new(file, text).problems(all))?;
            read_version(tree.root()).map_err(|flaw| locator.problem(flaw))?;
        }
        Ok(Self::Texts(versions.map(|(_, text)| text.to_owned())))
    }
}

/// A merge of whole files.
pub struct FileMerge {
    inputs: Inputs,
    catalog: Catalog,
    is_base_unknown: bool,
    /// With the suggested side of each conflict.
    merged: String,
    conflicts: Vec<Conflict>,
}

impl FileMerge {
    /// Merges `[base, ours, theirs]`.
    ///
    /// # Errors
    /// One of the texts is not RON, or is of a newer version. The path beside it names it.
    pub fn new(versions: [(&Path, &str); 3], catalog: &Catalog) -> Result<Self, Problems> {
        Ok(Self::of(Inputs::read(versions)?, catalog, false))
    }

    /// The merge that git left unfinished in `file`. What lies outside the markers is settled.
    ///
    /// # Errors
    /// One of its two sides is not RON.
    pub fn of_marked(marked: &Marked, file: &Path, catalog: &Catalog) -> Result<Self, Problems> {
        let text = |bytes: Vec<u8>| crate::files::decode_text(bytes, file);
        let ours = text(marked.side(Side::Ours))?;
        let theirs = text(marked.side(Side::Theirs))?;
        let with_base = |base: &str| Inputs::read([base, &ours, &theirs].map(|text| (file, text)));
        // The lines of a base need not fit those round them. Then it is as if there were none.
        match marked.base().map(|base| with_base(&text(base)?)) {
            Some(Ok(inputs)) => Ok(Self::of(inputs, catalog, false)),
            _ => Ok(Self::of(with_base(&ours)?, catalog, true)),
        }
    }

    /// Whether it is known what the sides started from. If not, all that differs is a conflict,
    /// though only one side may have changed it.
    pub fn has_base(&self) -> bool {
        !self.is_base_unknown
    }

    /// The line of each conflict in `marked`, from 1. That is its text as `markers` write it.
    pub fn lines_in(&self, marked: &[u8], markers: &Markers) -> Vec<usize> {
        super::locating::lines_of(&self.conflicts, marked, markers.size, &self.catalog)
    }

    /// The merged text, with `side` of every conflict.
    pub fn favoring(&self, side: Side) -> String {
        self.pass(Choices::All(side.version())).0
    }

    fn of(inputs: Inputs, catalog: &Catalog, is_base_unknown: bool) -> Self {
        let mut merge = Self {
            inputs,
            catalog: catalog.clone(),
            is_base_unknown,
            merged: String::new(),
            conflicts: Vec::new(),
        };
        (merge.merged, merge.conflicts) = merge.pass(Choices::Given(&[]));
        merge
    }

    fn pass(&self, choices: Choices<'_>) -> (String, Vec<Conflict>) {
        let mut merger = Merger::new(&self.catalog, choices);
        merger.is_base_unknown = self.is_base_unknown;
        let text = match &self.inputs {
            Inputs::Scenes(scenes) => merger.scenes(scenes.each_ref()).text(),
            Inputs::Texts(texts) => merger.texts(texts.each_ref().map(String::as_str)),
        };
        (text, merger.conflicts)
    }

    /// What the two sides disagree on.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The merged text, given a side for each conflict.
    pub fn resolved(&self, choices: &[Side]) -> String {
        self.pass(Choices::Given(choices)).0
    }

    /// The merged text with both values of each conflict, and with the base's if `style` shows that.
    pub fn marked(&self, style: MarkerStyle) -> Marked {
        if self.conflicts.is_empty() {
            return Marked::settled(self.merged.clone().into_bytes());
        }
        let with = |version| self.pass(Choices::All(version)).0;
        let base = (style != MarkerStyle::Merge).then(|| with(BASE));
        Marked::between(base.as_deref(), &with(OURS), &with(THEIRS))
    }
}

/// The text of a [`FileMerge`], with its conflicts between git's usual markers.
///
/// # Errors
/// One of the texts is not RON. The message names it by the path beside it.
pub fn merge_files(
    versions: [(&Path, &str); 3],
    catalog: &Catalog,
) -> Result<(String, Vec<Conflict>), Problems> {
    let merge = FileMerge::new(versions, catalog)?;
    let markers = Markers::default();
    let text = merge.marked(markers.style).write(&markers);
    Ok((crate::files::decode_text(text, versions[OURS].0)?, merge.conflicts))
}

impl Merger<'_> {
    /// Merges `[base, ours, theirs]` of a file. They are one value if they cannot be read.
    pub(super) fn texts(&mut self, texts: [&str; 3]) -> String {
        let [Ok(base), Ok(ours), Ok(theirs)] = texts.map(Tree::parse) else {
            let shown = [texts[OURS].to_owned(), texts[THEIRS].to_owned()];
            return texts[self.choose(Conflict::new("", shown))].to_owned();
        };
        let base = (!self.is_base_unknown).then(|| base.root());
        self.files(Versions { base, ours: ours.root(), theirs: theirs.root() })
    }
}
