//! What one document has done since it was saved. That says what Save has to write together, and
//! what "Don't save" has to take back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use levelsmith_runtime::project::ProjectPath;

use super::history::Step;
use crate::uses::Renaming;

/// Puts the steps and the saves of all documents in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u64);

impl Moment {
    /// One that is later than all before it.
    pub fn now() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The steps that are not saved, undoing among them.
#[derive(Clone, Default)]
pub struct UnsavedSteps {
    steps: Vec<(Moment, Step)>,
    /// When one of them last reached beyond the document's own scene.
    spanned_files: Option<Moment>,
    /// When the scene last changed together with other files.
    tied: Option<Moment>,
}

impl UnsavedSteps {
    /// Whether the document has changed other files than its own.
    pub fn spans_files(&self) -> bool {
        self.spanned_files.is_some()
    }

    /// Whether its scene has to be saved with other files, lest the project be half changed.
    pub fn is_tied(&self) -> bool {
        self.tied.is_some()
    }

    /// Where their renames have taken the file that is stored at `path`.
    pub fn place_of(&self, path: &ProjectPath) -> ProjectPath {
        let renamings = self.steps.iter().filter_map(|(_, step)| step.change.renaming.as_ref());
        renamings.fold(path.clone(), |place, renaming| renaming.place_of(&place))
    }

    pub(super) fn push(&mut self, step: Step) {
        let change = &step.change;
        if change.spans_files() {
            self.spanned_files = Some(Moment::now());
            if change.scene.is_some() || change.renaming.is_some() {
                self.tie();
            }
        }
        self.steps.push((Moment::now(), step));
    }

    pub(super) fn tie(&mut self) {
        self.tied = Some(Moment::now());
    }

    pub(super) fn inherit(&mut self, other: &Self) {
        self.spanned_files = self.spanned_files.max(other.spanned_files);
    }

    pub(super) fn note(&mut self, renaming: &Arc<Renaming>) {
        self.steps.iter_mut().for_each(|(_, step)| step.note(renaming));
    }

    pub(super) fn newest_first(&self) -> Vec<Step> {
        self.steps.iter().rev().map(|(_, step)| step.clone()).collect()
    }

    pub(super) fn forget(&mut self, before: Moment, includes_own_file: bool) {
        self.spanned_files.take_if(|moment| *moment < before);
        self.tied.take_if(|moment| *moment < before);
        self.steps.retain(|(moment, step)| {
            *moment > before || !includes_own_file && !step.change.spans_files()
        });
    }
}
