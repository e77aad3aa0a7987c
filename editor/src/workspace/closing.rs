//! Closing tabs and the window, with a question for all that is unsaved.

use std::rc::Rc;

use super::saving::AfterSave;
use super::{Tab, TabId, Workspace};
use crate::dialogs::Question;

impl Workspace {
    pub fn close_tab(&mut self, id: TabId) {
        self.settle(id, Rc::new(move |workspace| workspace.remove_tab(id)));
    }

    /// The window's close button. A question has to be answered first, but nothing else holds it up.
    pub fn ask_to_quit(&mut self) {
        if self.dialogs.iter().all(|dialog| dialog.is_progress()) {
            self.dialogs.clear();
            self.quit();
        }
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
        let Some(tab) = self.tab_with(id) else { return then(self) };
        if tab.is_saving() {
            let settle = Rc::new(move |workspace: &mut Self| workspace.settle(id, then.clone()));
            return self.follow_save(id, Some(settle));
        }
        if !tab.tweaks().is_empty() {
            self.activate(id);
            return self.stop_then(move |workspace| workspace.settle(id, then));
        }
        if !tab.is_unsaved() {
            return then(self);
        }
        self.activate(id);
        self.stop();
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
            self.tabs.push(Tab::untitled(&self.ctx, None, &self.registry));
        }
        let nearest = self.active.min(self.tabs.len() - 1);
        self.active = self.tabs.iter().position(|tab| tab.id() == shown).unwrap_or(nearest);
    }
}
