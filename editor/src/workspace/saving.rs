//! Saving scenes. A save that takes a while goes on off the UI thread, and editing goes on too.

use std::path::PathBuf;

use egui::Ui;
use levelsmith_model::document::{Origin, SaveError, Transaction};
use levelsmith_model::paths::{file_name, scene_name};
use levelsmith_runtime::project::{Contents, FileChange, FileChanges};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::AssetKind;

use super::step::Next;
use super::tab::{Destination, SaveReport};
use super::{
    Action, Actions, Dialog, FileAction, FileRequest, FileUse, Question, Tab, TabId, Workspace,
};
use crate::ui::{Flow, buttons};

impl Workspace {
    /// Saves the tab in front. `then` follows once that has succeeded, with no edit between the two.
    pub(crate) fn save(&mut self, then: Vec<Action>) {
        if self.tab().file().origin() != Origin::File && !self.tab().is_saving() {
            return self.ask_to_save_as(then);
        }
        self.save_tab(self.tab().id(), then);
    }

    pub(super) fn save_tab(&mut self, id: TabId, then: Vec<Action>) {
        self.write(id, Destination::OwnFile, then);
    }

    pub(crate) fn ask_to_save_as(&mut self, then: Vec<Action>) {
        if self.tab().is_saving() {
            return self.follow_save(self.tab().id(), vec![FileAction::SaveAs { then }.into()]);
        }
        let level = self.tab().authored().level();
        let kind = if level.is_prefab() { AssetKind::Prefab } else { AssetKind::Scene };
        let name = scene_name(&level.path).to_lowercase() + kind.extension();
        let request = FileRequest::save("Save as", kind.extension(), self.browsing_folder(), &name);
        let other_kind = if level.is_prefab() { AssetKind::Scene } else { AssetKind::Prefab };
        let request = request.or(other_kind.extension());
        self.ask_for_file(request, FileUse::SaveScene(then));
    }

    pub(super) fn save_as(&mut self, path: PathBuf, then: Vec<Action>) {
        if self.tab().file().origin() == Origin::Untitled {
            let rename = Transaction::new("Name the scene", [Edit::SetName(scene_name(&path))]);
            self.tab_mut().change_authored(|document| {
                if let Err(error) = document.apply(&rename) {
                    log::warn!("the scene is saved without a name of its own: {error}");
                }
                document.end_gesture();
            });
        }
        self.write(self.tab().id(), Destination::Replacing(path), then);
    }

    fn write(&mut self, id: TabId, destination: Destination, then: Vec<Action>) {
        self.share();
        let others = self.files_saved_with(id, &destination);
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id() == id) else { return };
        tab.start_save(destination, others, &self.environment);
        self.notice = None;
        self.follow_save(id, then);
    }

    /// The other files that have to be written too, lest the project be half changed.
    fn files_saved_with(&self, id: TabId, destination: &Destination) -> FileChanges {
        let Some(tab) = self.tabs.iter().find(|tab| tab.id() == id) else {
            return FileChanges::default();
        };
        let mut files = self.tied_files(tab.project_key());
        let Some((own, change)) =
            tab.own_file().and_then(|own| Some((own.clone(), files.remove(&own)?)))
        else {
            return files;
        };
        // The file that Save as leaves behind still has to fit the others.
        if matches!(destination, Destination::Replacing(_))
            && tab.file().origin() != Origin::Untitled
        {
            let after = Some(Contents::Scene(tab.authored().scene_left_behind()));
            files.push(own, FileChange { after, ..change });
        }
        files
    }

    /// The file that is being written off the UI thread, for the status line.
    pub(crate) fn saving_text(&self) -> Option<String> {
        let path = self.tabs.iter().find_map(Tab::file_being_written)?;
        Some(format!("Saving {}…", file_name(path)))
    }

    /// Takes in the saves that have ended. They wait for a drag or a question to end first.
    pub(super) fn poll_saves(&mut self) {
        let is_ready = |tab: &&Tab| tab.is_saving() && !tab.document().history().is_in_gesture();
        for id in self.tabs.iter().filter(is_ready).map(Tab::id).collect::<Vec<_>>() {
            if self.dialogs.is_empty() {
                self.follow_save(id, Vec::new());
            }
        }
    }

    /// Acts on the save of the tab `id` if it has ended. If not, `then` waits for it in a dialog.
    pub(super) fn follow_save(&mut self, id: TabId, then: Vec<Action>) {
        let Some(tab) = self.tab_with(id) else { return };
        let Some(SaveReport { path, start, outcome, is_asked_again }) = tab.finish_save() else {
            if tab.is_saving() && !then.is_empty() {
                self.cancel_gesture();
                self.show_dialog(WaitForSave { tab: id, then });
            }
            return;
        };
        match outcome {
            Ok(saved) => {
                self.take_saved(id, &path, start, saved);
                self.learn_tileset_columns(id);
                if is_asked_again { self.save_tab(id, then) } else { self.perform(then) }
            }
            Err(SaveError::Changed { before }) => {
                self.tab_with(id).into_iter().for_each(Tab::reread_assets);
                self.merge_file_change(id, &before, vec![Next::SaveTab { tab: id, then }.into()]);
            }
            Err(SaveError::Outdated(other)) => {
                let retry = match tab.authored().level().path == path {
                    true => Next::SaveTab { tab: id, then },
                    false => Next::SaveTo { path, then },
                };
                if let Err(cause) = self.save_after_merging(id, &other, retry) {
                    self.complain(cause);
                }
            }
            Err(error) => {
                self.activate(id);
                if !self.settle_before_saving(&path, &then) {
                    self.ask(not_saved(path, &error, then));
                }
            }
        }
    }
}

fn not_saved(path: PathBuf, error: &SaveError, then: Vec<Action>) -> Question {
    let advice = match error {
        SaveError::StandIn => "The file is as it was. Mend it in a text editor, and it loads here.",
        SaveError::FolderGone => {
            "Your edits are still here. If it has moved, save to its new place."
        }
        SaveError::UnreadChange { .. } => {
            "The file is as it was, and your edits are still here. If it is overwritten, a copy is kept."
        }
        _ => "The file is as it was, and your edits are still here.",
    };
    let text = format!("{} was not saved: {error}.\n{advice}", path.display());
    let write_there = [Next::SaveTo { path, then: then.clone() }];
    let mut question = Question::new("Not saved", text)
        .choice("Save elsewhere…", [FileAction::SaveAs { then: then.clone() }]);
    if let SaveError::UnreadChange { is_scene: true } = error {
        let merge: [Action; 2] = [Next::AcceptErrorsOnce.into(), FileAction::Save { then }.into()];
        question = question.choice("Merge", merge);
    }
    match error {
        SaveError::UnreadChange { .. } => question.choice("Overwrite it", write_there),
        SaveError::FolderGone => question.choice("Make the folder again", write_there),
        _ => question,
    }
}

/// Holds edits off while something waits for a save. Closing it gives up only what was to follow.
struct WaitForSave {
    tab: TabId,
    then: Vec<Action>,
}

impl Dialog for WaitForSave {
    fn title(&self) -> &str {
        "Waiting for the save"
    }

    fn is_progress(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let tab = workspace.tabs().iter().find(|tab| tab.id() == self.tab);
        let Some(path) = tab.and_then(Tab::file_being_written) else {
            actions.push(Next::FollowSave { tab: self.tab, then: std::mem::take(&mut self.then) });
            return Flow::Close;
        };
        ui.horizontal(|ui| (ui.spinner(), ui.label(format!("Writing {}", file_name(path)))));
        if buttons(ui, |ui| ui.button("Go on editing").clicked()) {
            Flow::Close
        } else {
            Flow::Stay
        }
    }
}
