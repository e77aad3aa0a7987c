//! Writing the files that are made from a level, such as exports and recordings.

use std::path::{Path, PathBuf};

use egui::Ui;
use levelsmith_model::output::Output;
use levelsmith_model::writing::{self, Existing, WriteError};
use levelsmith_runtime::Problems;
use levelsmith_runtime::crash::Crash;

use super::step::{Next, Parcel};
use super::{Action, Actions, Dialog, FileAction, Outcome, Question, Report, Workspace};
use crate::task::Task;
use crate::ui::Flow;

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

    /// Makes an output and writes it, behind a dialog if that takes a while.
    pub(super) fn export(&mut self, make: Make, file: PathBuf, may_replace: bool) -> Outcome {
        let mut existing = Existing { may_replace, copies: self.environment.copies() };
        let work = move || {
            let output = make()?;
            let mut outcome = output.write(&existing);
            // The file dialog has asked about this one.
            if outcome.as_ref().is_err_and(|error| error.needs_consent() && error.path == file) {
                existing.may_replace = true;
                outcome = output.write(&existing);
            }
            let outcome =
                outcome.map(|()| existing.copies.noted(format!("Exported {}", file.display())));
            Ok(Written { output, file, outcome })
        };
        let mut task = self.environment.work_on_project(&self.ctx, work);
        match task.take() {
            Some(exported) => self.take_exported(exported)?,
            None => self.show_dialog(Exporting(task)),
        }
        Ok(())
    }

    pub(super) fn take_exported(&mut self, exported: Exported) -> Outcome {
        match exported? {
            Err(problems) => self.ask(Question::new(NOT_EXPORTED, problems.first())),
            Ok(Written { output, outcome: Ok(summary), .. }) if output.warnings.is_empty() => {
                self.inform(summary)
            }
            Ok(Written { output, outcome: Ok(summary), .. }) => {
                self.perform([Action::Report(Report::new(
                    "Export report",
                    summary,
                    output.warnings,
                ))]);
            }
            Ok(Written { output, file, outcome: Err(error) }) if error.needs_consent() => {
                let replace = FileAction::Export { output, file, may_replace: true };
                let text = format!("{error}.\nIf it is replaced, a copy is kept.");
                self.ask(Question::new("Replace the file?", text).choice("Replace", [replace]));
            }
            Ok(Written { outcome: Err(error), .. }) => self.ask(Question::new(NOT_EXPORTED, error)),
        }
        Ok(())
    }
}

pub(super) type Make = Box<dyn FnOnce() -> Result<Output, Problems> + Send>;

pub(super) type Exported = Result<Result<Written, Problems>, Crash>;

pub(super) struct Written {
    output: Output,
    file: PathBuf,
    /// What to say, if it was written.
    outcome: Result<String, WriteError>,
}

impl Actions {
    /// Has `make` run off the UI thread, and writes what it gives for `file`.
    pub(crate) fn export(
        &mut self,
        file: PathBuf,
        make: impl FnOnce() -> Result<Output, Problems> + Send + 'static,
    ) {
        self.push(Next::Export { make: Parcel::new(Box::new(make)), file });
    }
}

struct Exporting(Task<Result<Written, Problems>>);

impl Dialog for Exporting {
    fn title(&self) -> &str {
        "Exporting"
    }

    fn is_progress(&self) -> bool {
        true
    }

    fn can_escape(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.horizontal(|ui| (ui.spinner(), ui.label("Making and writing the files")));
        let Some(exported) = self.0.take() else { return Flow::Stay };
        actions.push(Next::TakeExported(Parcel::new(exported)));
        Flow::Close
    }
}
