//! The three-way merge, field by field, that hot reload and the git driver share.
//!
//! It is right or it conflicts: where it cannot tell what a change was made on, it asks.

mod assets;
mod choices;
mod comments;
mod context;
mod coupling;
mod cycles;
mod entities;
mod file;
mod identity;
mod items;
mod lines;
mod lists;
mod locating;
mod markers;
mod references;
mod renames;
mod tiles;
mod tilesets;
mod unfinished;
mod values;

use std::fmt;

use choices::{Choices, Merger};
pub use file::{FileMerge, merge_files};
pub use markers::{Marked, MarkerStyle, Markers};

use crate::scene::Scene;
use crate::schema::Catalog;

/// One of the two versions that a merge joins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// The editor's unsaved version, or the current git branch.
    #[default]
    Ours,
    /// The version on disk, or the branch that is merged in.
    Theirs,
}

/// A value that the two sides changed in different ways, or in ways that may not fit together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// What they changed, such as `gun.Weapon.cool_down_interval`.
    pub place: String,
    /// Our value as RON, or words in brackets such as `(removed)`.
    pub ours: String,
    /// Their value, likewise.
    pub theirs: String,
    /// Why it is a conflict, where the two values do not show that. Otherwise empty.
    pub cause: String,
    /// The side that stays until someone chooses: ours, unless only theirs changed this very value.
    pub suggested: Side,
    /// The place of the value in the merged file where it shows.
    anchor: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on_one_line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let ours = on_one_line(&self.ours);
        let theirs = on_one_line(&self.theirs);
        write!(f, "{}: ours is {ours:.200}, theirs is {theirs:.200}", self.place)?;
        if self.cause.is_empty() { Ok(()) } else { write!(f, "; {}", self.cause) }
    }
}

/// The result of [`Scene::merge`].
#[derive(Clone)]
pub struct Merge {
    /// `[base, ours, theirs]`.
    versions: [Scene; 3],
    catalog: Catalog,
    merged: Scene,
    conflicts: Vec<Conflict>,
}

impl Merge {
    /// What the two sides disagree on.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The merged scene, with the suggested value wherever there is a conflict.
    pub fn scene(&self) -> Scene {
        self.merged.clone()
    }

    /// The merged scene, given a side for each conflict. Those past the end of `choices` get the
    /// suggested one.
    pub fn resolved(&self, choices: &[Side]) -> Scene {
        if self.conflicts.iter().zip(choices).all(|(it, choice)| it.suggested == *choice) {
            return self.scene();
        }
        Merger::new(&self.catalog, Choices::Given(choices)).scenes(self.versions.each_ref())
    }
}

impl Scene {
    /// Joins what `ours` and `theirs` each changed in `base`, keeping the comments, the additions
    /// and the order of both. The result shares with `ours` all that `theirs` left alone.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self, catalog: &Catalog) -> Merge {
        let mut merger = Merger::new(catalog, Choices::Given(&[]));
        Merge {
            merged: merger.scenes([base, ours, theirs]),
            conflicts: merger.conflicts,
            versions: [base, ours, theirs].map(Self::clone),
            catalog: catalog.clone(),
        }
    }
}
