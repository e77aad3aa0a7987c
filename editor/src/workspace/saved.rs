//! Brings the tabs in step with a save that has succeeded.

use std::path::Path;

use levelsmith_model::document::{Moment, Moved, Saved};
use levelsmith_model::tuning::Tuning;
use levelsmith_runtime::project::{Contents, FileChanges};

use super::{TabId, Workspace};
use crate::ui::counted;

impl Workspace {
    pub(super) fn take_saved(&mut self, id: TabId, path: &Path, start: Moment, saved: Saved) {
        let Saved { is_elsewhere, others, moved, copies } = saved;
        let mut text = format!("Saved {}", path.display());
        if !others.is_empty() {
            text += &format!(" and {}", counted(others.len(), "other file", "other files"));
        }
        let Some(mut tuning) = self.tab_with(id).map(|tab| tab.tuning.clone()) else { return };
        match moved {
            Some(moved) => {
                text += &luggage_note(&moved);
                match moved.luggage.renaming.follow_tuning(&tuning, &moved.level.project) {
                    Ok(followed) => tuning = followed,
                    Err(problems) => log::warn!("the tuning keeps its old names: {problems}"),
                }
                self.move_tab(id, moved);
            }
            None => {
                if is_elsewhere {
                    self.leave_file(id, path, &others);
                }
                self.note_written(id, start, &others);
            }
        }
        self.share();
        self.settings.note_recent(path);
        match self.tab_with(id) {
            Some(tab) if !tab.tweaks().is_empty() => {
                text += ", without this run's tweaks: stop to keep them"
            }
            Some(tab) if tab.is_unsaved() => text += ", without the edits that were made meanwhile",
            _ => {}
        }
        self.inform(copies.iter().fold(text, |text, copies| copies.noted(text)));
        if is_elsewhere && tuning != Tuning::default() {
            self.activate(id);
            let take_along = |there: &mut Tuning| there.take_in(&tuning);
            if let Err(cause) = self.change_tuning(take_along) {
                self.complain(cause);
            }
        }
    }

    /// Has the tab be the file at `path` of the same project. Its old one is as it was written.
    fn leave_file(&mut self, id: TabId, path: &Path, written: &FileChanges) {
        let Some(tab) = self.tab_with(id) else { return };
        let old = tab.own_file();
        let project = tab.project_key().clone();
        tab.take_path(path);
        if let Some(old) = old {
            let unsaved = self.shared.unsaved_mut(&project);
            unsaved.remove(&old);
            unsaved.extend(written.get(&old).map(|change| (old, change.clone())));
        }
    }

    fn note_written(&mut self, id: TabId, start: Moment, written: &FileChanges) {
        let Some(tab) = self.tab_with(id) else { return };
        let project = tab.project_key().clone();
        // What was edited meanwhile is still unsaved, from the version that is stored now.
        let unsaved = self.shared.unsaved_mut(&project);
        *unsaved = unsaved.since(written);
        let paths: Vec<_> = written
            .paths()
            .cloned()
            .chain(self.tab_with(id).and_then(|it| it.own_file()))
            .collect();
        for tab in self.tabs.iter_mut().filter(|tab| *tab.project_key() == project) {
            let change = tab.own_file().and_then(|own| written.get(&own));
            if let Some(Contents::Scene(scene)) = change.and_then(|change| change.after.as_ref()) {
                tab.note_written(scene);
            }
            let is_saved = tab.id() == id || change.is_some();
            let reads_again = tab.id() != id || !written.is_empty();
            let document = tab.document_behind();
            document.note_saved(start, is_saved);
            if reads_again {
                document.set_project(document.level().project.rereading(&paths).into());
            }
        }
    }

    /// Its work goes to the new project with it, so the old one goes on without that.
    fn move_tab(&mut self, id: TabId, Moved { level, luggage }: Moved) {
        let Some(mut document) = self.tab_with(id).map(|tab| tab.authored().clone()) else {
            return;
        };
        let has_company = self.tab_with(id).map(|tab| tab.project_key().clone());
        if has_company.is_some_and(|project| self.tabs_in(&project).count() > 1)
            && let Err(cause) = self.give_up(id)
        {
            log::warn!("the old project keeps some of the work that was saved elsewhere: {cause}");
        }
        self.release_file(id);
        let path = level.path.clone();
        document.move_to(level, luggage.renaming, &luggage.sources);
        if let Some(tab) = self.tab_with(id) {
            tab.change_folder(|old| *old = document);
            tab.take_path(&path);
        }
    }
}

fn luggage_note(Moved { luggage, .. }: &Moved) -> String {
    if luggage.files.is_empty() {
        return String::new();
    }
    let files = counted(luggage.files.len(), "file", "files");
    match luggage.new_names()[..] {
        [] => format!(", with {files} that it uses"),
        ref renamed => format!(", with {files} that it uses ({})", renamed.join(", ")),
    }
}
