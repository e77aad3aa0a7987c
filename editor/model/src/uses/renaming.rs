//! New names as a table, so that any version of any file can follow them, in either direction.

use std::collections::BTreeMap;

use levelsmith_runtime::Problems;
use levelsmith_runtime::project::{Contents, Project, ProjectPath};
use levelsmith_runtime::scene::{Level, Scene};

use super::{FileKind, Holder, Named};
use crate::tuning::Tuning;

/// The names that one rename changes, and the files that it moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renaming {
    /// The new name of each thing that gets one.
    pub names: BTreeMap<Named, String>,
    /// The new place of each file that gets one.
    pub moves: BTreeMap<ProjectPath, ProjectPath>,
}

impl Renaming {
    /// The one that takes this one back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let names = self.names.iter().map(|(old, new)| (old.called(new), old.name().to_owned()));
        let moves = self.moves.iter().map(|(old, new)| (new.clone(), old.clone()));
        Self { names: names.collect(), moves: moves.collect() }
    }

    /// Where `file` is afterwards.
    pub fn place_of(&self, file: &ProjectPath) -> ProjectPath {
        self.moves.get(file).unwrap_or(file).clone()
    }

    /// Whether `text` could hold one of the old names. An escape in a string could spell anything.
    pub fn may_concern(&self, text: &str) -> bool {
        const MOST_SOUGHT: usize = 16;
        let is_in_text = |old: &Named| text.contains(old.name());
        self.names.len() > MOST_SOUGHT || text.contains('\\') || self.names.keys().any(is_in_text)
    }

    /// `contents` with the new names. What is not RON holds no names, and stays as it is.
    pub fn follow(&self, contents: &Contents, holder: &Holder, project: &Project) -> Contents {
        let bytes = contents.bytes();
        let text = std::str::from_utf8(&bytes).ok().filter(|text| self.may_concern(text));
        let mut meet = |mention: super::Mention| self.names.get(&mention.target).cloned();
        let new = text.and_then(|text| holder.rewrite(text, project, &mut meet).ok().flatten());
        new.map_or_else(|| contents.clone(), |text| contents.with_text(text))
    }

    /// `tuning` with the new names of assets.
    ///
    /// # Errors
    /// It cannot be written as a file, or read again.
    pub fn follow_tuning(&self, tuning: &Tuning, project: &Project) -> Result<Tuning, Problems> {
        let file = Tuning::EXTENSION.as_ref();
        let holder = Holder { kind: FileKind::Tuning, ..Holder::of_entities(None) };
        let old = Contents::Bytes(tuning.to_ron(file)?.into_bytes().into());
        Tuning::parse(&String::from_utf8_lossy(&self.follow(&old, &holder, project).bytes()), file)
    }

    /// `scene`, which is a version of that of `level`, with the new names.
    pub fn follow_scene(&self, scene: &Scene, level: &Level) -> Scene {
        let holder = Holder::of_entities(level.asset());
        let followed = self.follow(&Contents::Scene(scene.clone()), &holder, &level.project);
        followed.scene().unwrap_or(scene).clone()
    }
}
