//! Saving scenes. A save that takes a while goes on off the UI thread, and editing goes on too.

use std::path::{Path, PathBuf};

use egui::Ui;
use levelsmith_model::document::{Origin, SaveError, Saved, Transaction};
use levelsmith_model::paths::{file_name, scene_name};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::AssetKind;

use super::step::Next;
use super::tab::{Destination, SaveReport};
use super::{
    Action, Actions, Dialog, FileAction, FileRequest, FileUse, Question, Tab, TabId, Workspace,
};
use crate::ui::{Flow, buttons, counted};

impl Workspace {
    /// Saves the tab in front. `then` follows once that has succeeded, with no edit between the two.
    pub(crate) fn save(&mut self, then: Vec<Action>) {
        if self.tab().file().origin() != Origin::File && !self.tab().is_saving() {
            return self.ask_to_save_as(then);
        }
        self.save_tab(self.tab().id(), then);
    }

    pub(super) fn save_tab(&mut self, id: TabId, then: Vec<Action>) {
        let Some(tab) = self.tab_with(id) else { return };
        // With the folder gone the save asks what to do, and no prefab is to make it again first.
        if tab.is_saving() || tab.file().is_folder_gone() || self.save_prefabs_of(id, &then) {
            self.write(id, Destination::OwnFile, then);
        }
    }

    pub(crate) fn ask_to_save_as(&mut self, then: Vec<Action>) {
        if self.tab().is_saving() {
            return self.follow_save(self.tab().id(), vec![FileAction::SaveAs { then }.into()]);
        }
        let level = self.tab().level();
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
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id() == id) else { return };
        tab.start_save(destination, &self.environment);
        self.notice = None;
        self.follow_save(id, then);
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
        let old_path = tab.authored().level().path.clone();
        let Some(SaveReport { path, outcome, is_asked_again }) = tab.finish_save() else {
            if tab.is_saving() && !then.is_empty() {
                self.cancel_gesture();
                self.show_dialog(WaitForSave { tab: id, then });
            }
            return;
        };
        match outcome {
            Ok(saved) => {
                self.copy_tuning(&old_path, &path);
                // The prefabs of a scene that is saved elsewhere go to its new project.
                if saved.is_elsewhere && !self.save_prefabs_of(id, &then) {
                    return;
                }
                self.report_saved(id, &path, &saved);
                if is_asked_again { self.save_tab(id, then) } else { self.perform(then) }
            }
            Err(SaveError::Changed { before }) => {
                self.tab_with(id).into_iter().for_each(Tab::reread_assets);
                self.merge_file_change(id, &before, vec![Next::SaveTab { tab: id, then }.into()]);
            }
            Err(error) => {
                self.activate(id);
                if !self.settle_before_saving(&path, &then) {
                    self.ask(not_saved(path, &error, then));
                }
            }
        }
    }

    /// A tab with prefabs to save comes to the front, since that may take a question.
    fn save_prefabs_of(&mut self, id: TabId, then: &[Action]) -> bool {
        // The watcher may not have told of the latest change yet, such as a prefab that Save as wrote.
        self.tab_with(id).into_iter().for_each(Tab::reread_assets);
        self.share_prefabs();
        if self.tab_with(id).is_none_or(|tab| tab.authored().unsaved_prefabs().is_empty()) {
            return true;
        }
        self.activate(id);
        self.save_prefabs(then)
    }

    fn report_saved(&mut self, id: TabId, path: &Path, saved: &Saved) {
        self.settings.note_recent(path);
        let mut text = format!("Saved {}", path.display());
        if saved.copied_assets > 0 {
            let files = counted(saved.copied_assets, "file", "files");
            text += &format!(", with {files} that it uses");
        }
        match self.tab_with(id) {
            Some(tab) if !tab.tweaks().is_empty() => {
                text += ", without this run's tweaks: stop to keep them"
            }
            Some(tab) if tab.file().lacks(tab.authored().level()) => {
                text += ", without the edits that were made meanwhile"
            }
            _ => {}
        }
        self.inform(saved.copies.iter().fold(text, |text, copies| copies.noted(text)));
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
