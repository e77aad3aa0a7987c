//! The list of what did not carry over.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use levelsmith_runtime::{Problem, Severity};

use super::element::Element;

/// Warnings, each said once, at the first place that it applies to.
#[derive(Clone, Default)]
pub struct Report {
    notes: IndexMap<String, Note>,
    left_out: usize,
}

#[derive(Clone)]
struct Note {
    problem: Problem,
    count: usize,
    /// The things that it is about, which follow the message.
    names: IndexSet<String>,
}

impl Report {
    /// Finding a note's line takes a pass over its file.
    const MOST_NOTES: usize = 1000;

    pub(crate) fn note(&mut self, place: &Element<'_>, message: impl Into<String>) {
        self.add(message.into(), None, |message| place.problem(message).first().clone());
    }

    /// Adds a warning about `file`.
    pub fn note_in(&mut self, file: &Path, message: impl Into<String>) {
        self.add(message.into(), None, |message| Problem::in_file(file, message));
    }

    /// Adds `name` to the list that follows `message`.
    pub(crate) fn list(&mut self, place: &Element<'_>, message: impl Into<String>, name: &str) {
        self.add(message.into(), Some(name), |message| place.problem(message).first().clone());
    }

    pub(crate) fn list_in(&mut self, file: &Path, message: impl Into<String>, name: &str) {
        self.add(message.into(), Some(name), |message| Problem::in_file(file, message));
    }

    pub(crate) fn add(
        &mut self,
        message: String,
        name: Option<&str>,
        locate: impl FnOnce(&str) -> Problem,
    ) {
        if !self.notes.contains_key(&message) && self.notes.len() >= Self::MOST_NOTES {
            self.left_out += 1;
            return;
        }
        let note = self.notes.entry(message).or_insert_with_key(|message| {
            let mut problem = locate(message);
            problem.severity = Severity::Warning;
            Note { problem, count: 0, names: IndexSet::new() }
        });
        note.count += 1;
        note.names.extend(name.map(|name| format!("`{}`", name.replace(char::is_control, " "))));
    }

    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let mut warnings: Vec<_> = self.notes.values().map(Note::warning).collect();
        if let Some(mut last) = warnings.last().filter(|_| self.left_out > 0).cloned() {
            last.message = format!("and {} more", self.left_out);
            warnings.push(last);
        }
        warnings
    }
}

impl Note {
    fn warning(&self) -> Problem {
        const MOST_NAMES: usize = 60;
        let mut problem = self.problem.clone();
        let shown: Vec<_> = self.names.iter().take(MOST_NAMES).map(String::as_str).collect();
        if !shown.is_empty() {
            problem.message += &format!(": {}", shown.join(", "));
        } else if self.count > 1 {
            problem.message += &format!(" ({} times)", self.count);
        }
        if self.names.len() > MOST_NAMES {
            problem.message += &format!(" and {} more", self.names.len() - MOST_NAMES);
        }
        problem
    }
}
