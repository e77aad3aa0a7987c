//! Merges outside changes with unsaved edits.

use levelsmith_runtime::scene::{Merge, Scene};

use super::asking::Conflicts;
use super::step::Next;
use super::{Action, TabId, Workspace};

/// What Undo calls an outside change.
const RELOAD: &str = "Reload";

impl Workspace {
    pub(super) fn poll_files(&mut self, index: usize) {
        let project = self.tabs[index].project_key();
        // Another tab's save may be writing this one's file.
        let is_saving =
            self.tabs_in(project).any(|it| it.is_saving() && it.id() != self.tabs[index].id());
        let tab = &mut self.tabs[index];
        // The change waits, so that a drag stays one step and a question stays true.
        if tab.is_merging
            || tab.authored().history().is_in_gesture()
            || is_saving && tab.authored().unsaved_steps().is_tied()
        {
            return;
        }
        if let Some(before) = tab.poll_files(&self.environment) {
            let id = tab.id();
            let reloaded = Action::Inform(format!("Reloaded {}", tab.name()));
            if !tab.is_saving() && !is_saving {
                self.merge_stored_prefabs(id);
            }
            self.read_tuning();
            before.inspect(|before| self.merge_file_change(id, before, vec![reloaded]));
        }
        if index == self.active {
            self.poll_markers();
        }
    }

    /// Merges the edits of the tab `id` with what its file holds now, which was `before`.
    pub(super) fn merge_file_change(&mut self, id: TabId, before: &Scene, then: Vec<Action>) {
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
        then: Vec<Action>,
    ) {
        let finish =
            move |scene| [vec![Next::FinishMerge { tab: id, label, scene }.into()], then].concat();
        if merge.conflicts().is_empty() {
            return self.perform(finish(merge.scene()));
        }
        let Some(tab) = self.tab_with(id) else { return };
        tab.is_merging = true;
        let conflicts = merge.conflicts().to_vec();
        let dialog =
            Conflicts::new(&tab.name(), conflicts, move |choices| finish(merge.resolved(choices)));
        self.show_dialog(dialog);
    }

    pub(super) fn finish_merge(&mut self, id: TabId, label: &str, scene: Scene) {
        if let Some(tab) = self.tab_with(id) {
            tab.is_merging = false;
            tab.change_authored(|document| match label {
                RELOAD => document.reload(label, scene),
                _ => document.replace(label, &document.level().with_scene(scene)),
            });
        }
    }
}
