//! Merges outside changes with unsaved edits.

use levelsmith_runtime::scene::{Merge, Scene};

use super::{TabId, Workspace};
use crate::dialogs::Conflicts;

/// What Undo calls an outside change.
const RELOAD: &str = "Reload";

impl Workspace {
    pub(super) fn poll_files(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        // The change waits, so that a drag stays one step and a question stays true.
        if tab.is_merging || tab.authored().history().is_in_gesture() {
            return;
        }
        if let Some(before) = tab.poll_files(&self.environment) {
            let (id, name) = (tab.id(), tab.name());
            self.merge_file_change(id, &before, move |this| {
                this.inform(format!("Reloaded {name}"))
            });
        }
        if index == self.active {
            self.poll_markers();
        }
    }

    /// Merges the edits of the tab `id` with what its file holds now, which was `before`.
    pub(super) fn merge_file_change(
        &mut self,
        id: TabId,
        before: &Scene,
        then: impl FnOnce(&mut Self) + 'static,
    ) {
        let Some(tab) = self.tab_with(id) else { return };
        let ours = tab.authored().level();
        let merge = Scene::merge(before, &ours.scene, tab.file().saved(), ours.registry());
        self.take_merge(id, RELOAD, merge, then);
    }

    /// Makes `merge` one undo step of the tab `id`, once the user has settled its conflicts.
    pub(super) fn take_merge(
        &mut self,
        id: TabId,
        label: &'static str,
        merge: Merge,
        then: impl FnOnce(&mut Self) + 'static,
    ) {
        let finish = move |workspace: &mut Self, scene: Scene| {
            let Some(tab) = workspace.tab_with(id) else { return };
            tab.is_merging = false;
            tab.change_authored(|document| document.replace(label, scene));
            then(workspace);
        };
        if merge.conflicts().is_empty() {
            return finish(self, merge.scene());
        }
        let Some(tab) = self.tab_with(id) else { return };
        tab.is_merging = true;
        let dialog =
            Conflicts::new(&tab.name(), merge.conflicts().to_vec(), move |this, choices| {
                finish(this, merge.resolved(choices));
            });
        self.show_dialog(dialog);
    }
}
