//! The list of what did not carry over.

use std::path::Path;

use indexmap::IndexMap;
use levelsmith_runtime::{Problem, Severity};

use super::element::Element;

/// Warnings, each said once, at the first place that it applies to.
#[derive(Clone, Default)]
pub struct Report {
    notes: IndexMap<String, (Problem, usize)>,
    left_out: usize,
}

impl Report {
    /// Finding a note's line takes a pass over its file.
    const MOST_NOTES: usize = 1000;

    pub(super) fn note(&mut self, place: &Element<'_>, message: impl Into<String>) {
        self.add(message.into(), |message| place.problem(message).first().clone());
    }

    pub(super) fn note_in(&mut self, file: &Path, message: impl Into<String>) {
        self.add(message.into(), |message| Problem::in_file(file, message));
    }

    fn add(&mut self, message: String, locate: impl FnOnce(&str) -> Problem) {
        if let Some((_, count)) = self.notes.get_mut(&message) {
            *count += 1;
        } else if self.notes.len() < Self::MOST_NOTES {
            let mut problem = locate(&message);
            problem.severity = Severity::Warning;
            self.notes.insert(message, (problem, 1));
        } else {
            self.left_out += 1;
        }
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let counted = |(problem, count): &(Problem, usize)| {
            let mut problem = problem.clone();
            if *count > 1 {
                problem.message += &format!(" ({count} times)");
            }
            problem
        };
        let mut warnings: Vec<_> = self.notes.values().map(counted).collect();
        if let Some(mut last) = warnings.last().filter(|_| self.left_out > 0).cloned() {
            last.message = format!("and {} more", self.left_out);
            warnings.push(last);
        }
        warnings
    }
}
