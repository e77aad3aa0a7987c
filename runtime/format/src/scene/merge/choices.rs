//! Notes conflicts, and says which version each one takes.

use super::{Conflict, Side};
use crate::schema::Catalog;
use crate::syntax::{Node, Style};

/// Places in an array of the three versions.
pub(super) const BASE: usize = 0;
pub(super) const OURS: usize = 1;
pub(super) const THEIRS: usize = 2;

/// Each side, with the other one.
pub(super) const SIDES: [(usize, usize); 2] = [(OURS, THEIRS), (THEIRS, OURS)];

pub(super) const REMOVED: &str = "(removed)";

#[derive(Clone, Copy)]
pub(super) enum Choices<'r> {
    /// A side for each conflict in turn, and the suggested one after those.
    Given(&'r [Side]),
    /// This version for all of them.
    All(usize),
}

/// One pass over the versions. Every pass meets the same conflicts, whatever is chosen.
pub(super) struct Merger<'r> {
    pub catalog: &'r Catalog,
    pub choices: Choices<'r>,
    /// Whether there is no telling what the sides started from, so that all that differs conflicts.
    pub is_base_unknown: bool,
    pub conflicts: Vec<Conflict>,
}

impl<'r> Merger<'r> {
    pub fn new(catalog: &'r Catalog, choices: Choices<'r>) -> Self {
        Self { catalog, choices, is_base_unknown: false, conflicts: Vec::new() }
    }

    /// Notes `conflict`, and gives the version that was chosen for it.
    pub fn choose(&mut self, conflict: Conflict) -> usize {
        let chosen = match self.choices {
            Choices::All(version) => version,
            Choices::Given(sides) => {
                sides.get(self.conflicts.len()).unwrap_or(&conflict.suggested).version()
            }
        };
        self.conflicts.push(conflict);
        chosen
    }
}

impl Side {
    pub(super) fn version(self) -> usize {
        match self {
            Self::Ours => OURS,
            Self::Theirs => THEIRS,
        }
    }
}

impl Conflict {
    pub(super) fn new(place: &str, [ours, theirs]: [String; 2]) -> Self {
        let place = if place.is_empty() { "the file" } else { place }.to_owned();
        Self {
            anchor: place.clone(),
            place,
            ours,
            theirs,
            cause: String::new(),
            suggested: Side::Ours,
        }
    }

    /// Between our value and theirs. A side without one has removed it.
    pub(super) fn of(place: &str, values: [Option<Node<'_>>; 2]) -> Self {
        Self::of_lacking(place, values, REMOVED)
    }

    /// The same, with `lack` for a side without a value.
    pub(super) fn of_lacking(place: &str, values: [Option<Node<'_>>; 2], lack: &str) -> Self {
        let shown = |node| Style::default().lift(node);
        Self::new(place, values.map(|node| node.map_or_else(|| lack.to_owned(), shown)))
    }

    pub(super) fn shown_at(self, anchor: impl Into<String>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    pub(super) fn because(self, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    pub(super) fn suggesting(self, version: usize) -> Self {
        Self { suggested: if version == THEIRS { Side::Theirs } else { Side::Ours }, ..self }
    }
}
