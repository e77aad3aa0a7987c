//! Writing the files that are made from a level, such as exports and recordings.

use std::path::{Path, PathBuf};

use levelsmith_model::output::Output;
use levelsmith_model::writing::{self, Existing};

use super::{Action, FileAction, Outcome, Question, Report, Workspace};

/// The title of the question that says why an export has failed.
pub const NOT_EXPORTED: &str = "Nothing was exported";

impl Workspace {
    pub(super) fn write_text(&mut self, path: &Path, text: &str, note: Option<String>) -> Outcome {
        let copies = self.environment.copies();
        writing::overwrite(path, text.as_bytes(), &copies)
            .map_err(|error| format!("Not saved. {error}"))?;
        self.inform(copies.noted(note.unwrap_or_else(|| format!("Saved {}", path.display()))));
        Ok(())
    }

    pub(super) fn write_output(&mut self, output: Output, file: PathBuf, may_replace: bool) {
        let existing = Existing { may_replace, copies: self.environment.copies() };
        match output.write(&existing) {
            Ok(()) => {
                let summary = existing.copies.noted(format!("Exported {}", file.display()));
                if output.warnings.is_empty() {
                    self.inform(summary);
                } else {
                    let report = Report::new("Export report", summary, output.warnings);
                    self.perform([Action::Report(report)]);
                }
            }
            // The file dialog has asked about this one.
            Err(error) if error.needs_consent() && error.path == file => {
                self.write_output(output, file, true);
            }
            Err(error) if error.needs_consent() => {
                let replace = FileAction::Export { output, file, may_replace: true };
                let text = format!("{error}.\nIf it is replaced, a copy is kept.");
                self.ask(Question::new("Replace the file?", text).choice("Replace", [replace]));
            }
            Err(error) => self.ask(Question::new(NOT_EXPORTED, error)),
        }
    }
}
