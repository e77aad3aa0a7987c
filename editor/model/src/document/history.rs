//! Undo and redo, without a limit. A step shares with its neighbours what they have in common, so
//! it costs about as much as the text that it changed.

use std::sync::Arc;

use levelsmith_runtime::scene::Level;

use super::Change;
use crate::uses::Renaming;

/// A change that was made, and the renames that other documents have made since.
#[derive(Clone)]
pub(super) struct Step {
    pub label: String,
    pub change: Change,
    renamings: Vec<Arc<Renaming>>,
}

impl Step {
    pub fn new(label: &str, change: Change) -> Self {
        Self { label: label.to_owned(), change, renamings: Vec::new() }
    }

    /// Following reads whole files, so it waits until the step is taken back.
    pub fn note(&mut self, renaming: &Arc<Renaming>) {
        self.renamings.push(renaming.clone());
    }

    /// The change that takes it back, in the names that hold now.
    pub fn way_back(&self, level: &Level) -> Change {
        let follow = |change: Change, renaming: &Arc<Renaming>| change.following(renaming, level);
        self.renamings.iter().fold(self.change.reversed(), follow)
    }
}

/// The steps that can be undone and redone.
#[derive(Clone, Default)]
pub struct History {
    pub(super) past: Vec<Step>,
    /// Each is the undoing of a step, so redo takes it back in turn.
    pub(super) future: Vec<Step>,
    /// Redo stays possible until it is finished.
    pub(super) gesture: Option<Gesture>,
}

/// The edits that are being made, and that will be one step.
#[derive(Clone)]
pub(super) struct Gesture {
    pub label: String,
    pub start: Level,
}

impl History {
    /// Whether more edits may yet join the last step.
    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// The finished steps, then those that were undone, in the order in which they were made.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.past.iter().chain(self.future.iter().rev()).map(|step| step.label.as_str())
    }

    /// How many of the [`labels`](Self::labels) are not undone.
    pub fn done_count(&self) -> usize {
        self.past.len()
    }

    /// What Undo would take back.
    pub fn undo_label(&self) -> Option<&str> {
        let label = self.gesture.as_ref().map(|gesture| &gesture.label);
        label.or(self.past.last().map(|step| &step.label)).map(String::as_str)
    }

    /// What Redo would do again.
    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| step.label.as_str())
    }

    pub(super) fn steps_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.past.iter_mut().chain(&mut self.future)
    }
}
