//! Merges outside changes with unsaved edits.

use levelsmith_runtime::internal::scene::{Merge, Scene};

use super::{TabId, Workspace};
use crate::dialogs::Conflicts;
use crate::document::DiskChange;

/// What Undo calls an outside change.
pub(super) const RELOAD: &str = "Reload";

impl Workspace {
    pub(super) fn poll_files(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        // The change waits, so that a drag stays one step and a question stays true.
        if tab.is_merging || tab.authored().history().is_in_gesture() {
            return;
        }
        let (id, change) = (tab.id(), tab.poll_files());
        if let Some(merge) = self.merge_disk_change(index, change) {
            let name = self.tabs[index].name();
            self.take_merge(id, RELOAD, merge, move |this| this.inform(format!("Reloaded {name}")));
        }
    }

    /// Takes over changed assets. If the scene's file has changed, gives its merge with the edits.
    pub(super) fn merge_disk_change(&mut self, index: usize, change: DiskChange) -> Option<Merge> {
        let tab = &mut self.tabs[index];
        if let Some(project) = change.project {
            tab.change_authored(|document| document.set_project(project));
        }
        let ours = tab.authored().level();
        Some(Scene::merge(&change.scene_before?, &ours.scene, tab.file().saved(), ours.registry()))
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
        let dialog = Conflicts::new(tab.name(), merge, finish);
        self.show_dialog(dialog);
    }
}
