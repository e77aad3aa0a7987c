//! Closing tabs and the window, with a question for all that is unsaved.

use std::rc::Rc;
use std::sync::Arc;

use levelsmith_runtime::internal::project::Project;

use super::files::AfterSave;
use super::{Tab, TabId, Workspace, untitled_level};
use crate::dialogs::{KeepTweaks, Question};
use crate::document::Origin;

impl Workspace {
    pub fn close_tab(&mut self, id: TabId) {
        self.settle(id, Rc::new(move |workspace| workspace.remove_tab(id)));
    }

    pub fn quit(&mut self) {
        self.quit_after(self.tabs.iter().map(Tab::id).collect());
    }

    /// Tabs stay open until all are settled, so that Cancel loses nothing.
    fn quit_after(&mut self, unsettled: Vec<TabId>) {
        let Some(&next) = unsettled.first() else {
            self.may_quit = true;
            return self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
        };
        self.settle(next, Rc::new(move |workspace| workspace.quit_after(unsettled[1..].to_vec())));
    }

    /// Calls `then` once the user has saved or given up what the tab `id` would lose.
    fn settle(&mut self, id: TabId, then: AfterSave) {
        let would_lose =
            |tab: &Tab| tab.id() == id && (tab.is_unsaved() || !tab.tweaks().is_empty());
        if !self.tabs.iter().any(would_lose) {
            return then(self);
        }
        self.activate(id);
        let tweaks = self.tab_mut().stop();
        if !tweaks.is_empty() {
            return self.show_dialog(
                KeepTweaks::new(tweaks).then(move |workspace| workspace.settle(id, then)),
            );
        }
        let after_save = then.clone();
        let text = format!("{} has changes that are not saved.", self.tab().name());
        self.show_dialog(
            Question::new("Save before closing?", text)
                .choice("Save", |workspace| workspace.save(Some(after_save)))
                .choice("Don't save", move |workspace| then(workspace)),
        );
    }

    fn remove_tab(&mut self, id: TabId) {
        self.tool.cancel();
        let shown = self.tab().id();
        self.tabs.retain(|tab| tab.id() != id);
        if self.tabs.is_empty() {
            let project = Arc::new(Project::new(None, self.registry.clone()));
            self.tabs.push(Tab::new(&self.ctx, Origin::Untitled, untitled_level(project)));
        }
        let nearest = self.active.min(self.tabs.len() - 1);
        self.active = self.tabs.iter().position(|tab| tab.id() == shown).unwrap_or(nearest);
    }
}
