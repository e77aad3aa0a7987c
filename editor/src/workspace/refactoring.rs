//! Work on all the files of a project. They are read off the UI thread, behind a dialog if that
//! takes a while, and what comes of it is one transaction.

use egui::Ui;
use levelsmith_model::document::{Transaction, refactoring};
use levelsmith_model::uses::{Index, Named};
use levelsmith_runtime::Problems;
use levelsmith_runtime::crash::Crash;
use levelsmith_runtime::scene::Edit;

use super::asking::UsesDialog;
use super::step::{Next, Parcel};
use super::{Action, Actions, Dialog, Outcome, PlayAction, ProjectAction, Tab, Workspace};
use crate::task::Task;
use crate::ui::{Flow, buttons, counted};

/// What a search of the project has come to.
pub(super) enum Found {
    Change(Transaction),
    Uses(UsesDialog),
}

impl ProjectAction {
    fn carry_out(&self, index: &Index) -> Result<Found, Problems> {
        Ok(match self {
            Self::Rename(named, to) => Found::Change(refactoring::rename(index, named, to)?),
            Self::Duplicate(asset, name) => {
                Found::Change(refactoring::duplicate(index, asset, name)?)
            }
            Self::Replace(old, new) => Found::Change(refactoring::replace(index, old, new)?),
            Self::FindUses(named) => Found::Uses(UsesDialog::new(named, index.uses(named)?, None)),
            Self::Delete(asset) => {
                let deletion = refactoring::delete(index, asset)?;
                let named = Named::Asset(asset.clone());
                let mut uses = index.uses(&named)?;
                // Those that lie in what is deleted go with it.
                uses.retain(|it| {
                    deletion.change.files.paths().all(|gone| gone.as_str() != it.file)
                });
                Found::Uses(UsesDialog::new(&named, uses, Some(deletion)))
            }
        })
    }

    /// Whether it changes files in ways that are no tweaks, and so could not be kept.
    fn ends_a_run(&self) -> bool {
        !matches!(self, Self::FindUses(_))
    }
}

impl Workspace {
    /// The rename that `transaction` is, if other files may have to follow it.
    pub(super) fn as_rename(&self, transaction: &Transaction) -> Option<ProjectAction> {
        let [Edit::Rename { from, to }] = &transaction.edits[..] else { return None };
        let tab = self.tab();
        let file = tab
            .level()
            .asset()
            .filter(|_| tab.attachment().is_none() && !tab.file().is_stand_in())?;
        Some(ProjectAction::Rename(Named::Entity(file, from.clone()), to.to_string()))
    }

    pub(super) fn perform_on_project(
        &mut self,
        action: ProjectAction,
        then: Vec<Action>,
    ) -> Outcome {
        if action.ends_a_run() && self.tab().is_live() {
            let then = std::iter::once(action.into()).chain(then).collect();
            return self.try_perform([PlayAction::Stop { then }.into()]);
        }
        self.share();
        let project = self.tab().project_key();
        if let Some(tab) = self.tabs_in(project).find(|tab| tab.is_saving()) {
            return Err(format!("{} is being saved: try again in a moment", tab.name()).into());
        }
        let is_in_the_way = |tab: &&Tab| {
            let is_moved = matches!(&action, ProjectAction::Rename(Named::Asset(it), _) if tab.level().asset().as_ref() == Some(it));
            tab.file().is_stand_in() && (is_moved || tab.id() == self.tab().id())
        };
        if let Some(tab) = self.tabs_in(project).find(is_in_the_way) {
            return Err(format!("{} cannot be read: mend that first", tab.name()).into());
        }
        let level = self.tab().document().level().clone();
        let work = move || action.carry_out(&Index::new(&level)?);
        let mut task = self.environment.work_on_project(&self.ctx, work);
        match task.take() {
            Some(outcome) => self.take_found(outcome, then),
            None => {
                self.cancel_gesture();
                self.show_dialog(Searching { task, then });
                Ok(())
            }
        }
    }

    pub(super) fn take_found(&mut self, outcome: Search, then: Vec<Action>) -> Outcome {
        let problem_text = |problems: Problems| match problems.first() {
            problem if problem.file.is_file() => problem.to_string(),
            problem => problem.message.clone(),
        };
        match outcome?.map_err(problem_text)? {
            Found::Uses(dialog) => self.show_dialog(dialog),
            Found::Change(transaction) => self.change_project(transaction)?,
        }
        self.try_perform(then)
    }

    pub(super) fn change_project(&mut self, transaction: Transaction) -> Outcome {
        let files = &transaction.change.files;
        let own = self.tab().own_file();
        if own.and_then(|own| files.get(&own)).is_some_and(|change| change.after.is_none()) {
            self.turn_to_another_tab();
        }
        let label = transaction.label.clone();
        let other_files = files.len();
        self.tab_mut().end_gesture();
        self.tab_mut().apply(transaction)?;
        self.tab_mut().end_gesture();
        self.share();
        self.notice = None;
        if other_files > 0 {
            let files = counted(other_files, "other file", "other files");
            self.inform(format!("{label}: done here and in {files}. Save writes them all."));
        }
        Ok(())
    }

    /// The tab of a deleted scene closes, so another one has to hold the step that undoes that.
    fn turn_to_another_tab(&mut self) {
        let front = self.tab();
        let is_free = |tab: &&Tab| tab.id() != front.id() && !tab.is_live();
        let other = self.tabs_in(front.project_key()).find(is_free).map(Tab::id);
        match other {
            Some(other) => self.activate(other),
            None => {
                let root = front.level().project.root().map(Into::into);
                self.add_tab(Tab::untitled(&self.ctx, root, &self.registry));
            }
        }
        self.share();
    }
}

pub(super) type Search = Result<Result<Found, Problems>, Crash>;

/// Stands in while the files are read. Closing it cancels that.
struct Searching {
    task: Task<Result<Found, Problems>>,
    then: Vec<Action>,
}

impl Dialog for Searching {
    fn title(&self) -> &str {
        "Searching the project"
    }

    fn is_progress(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.horizontal(|ui| (ui.spinner(), ui.label("Reading every scene, prefab and tileset")));
        if buttons(ui, |ui| ui.button("Cancel").clicked()) {
            return Flow::Close;
        }
        let Some(outcome) = self.task.take() else { return Flow::Stay };
        actions.push(Next::TakeFound {
            found: Parcel::new(outcome),
            then: std::mem::take(&mut self.then),
        });
        Flow::Close
    }
}
