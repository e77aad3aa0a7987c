//! Closing tabs and the window, with a question for all that is unsaved.

use super::step::Next;
use super::{Action, FileAction, Question, Tab, TabId, Workspace};

impl Workspace {
    pub(crate) fn close_tab(&mut self, id: TabId) {
        self.settle(id, vec![Next::RemoveTab(id).into()]);
    }

    /// The window's close button. A question has to be answered first, but nothing else holds it up.
    pub(crate) fn ask_to_quit(&mut self) {
        if self.dialogs.iter().all(|dialog| dialog.is_progress()) {
            self.dialogs.clear();
            self.quit();
        }
    }

    pub(crate) fn quit(&mut self) {
        self.quit_after(&self.tabs.iter().map(Tab::id).collect::<Vec<_>>());
    }

    /// Tabs stay open until all are settled, so that Cancel loses nothing.
    pub(super) fn quit_after(&mut self, unsettled: &[TabId]) {
        let [next, rest @ ..] = unsettled else {
            self.may_quit = true;
            return self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
        };
        self.settle(*next, vec![Next::QuitAfter(rest.to_vec()).into()]);
    }

    /// Carries out `then` once the user has saved or given up what the tab `id` would lose.
    pub(super) fn settle(&mut self, id: TabId, then: Vec<Action>) {
        self.share();
        let Some(tab) = self.tab_with(id) else { return self.perform(then) };
        if tab.is_saving() {
            return self.follow_save(id, vec![Next::Settle { tab: id, then }.into()]);
        }
        if !tab.tweaks().is_empty() {
            self.activate(id);
            return self.stop(vec![Next::Settle { tab: id, then }.into()]);
        }
        if !tab.is_unsaved() {
            return self.perform(then);
        }
        self.activate(id);
        self.stop(Vec::new());
        let text = format!("{} has changes that are not saved.", self.tab().name());
        self.ask(
            Question::new("Save before closing?", text)
                .choice("Save", [FileAction::Save { then: then.clone() }])
                .choice("Don't save", [Next::GiveUp(id).into()].into_iter().chain(then)),
        );
    }

    pub(super) fn remove_tab(&mut self, id: TabId) {
        self.release_file(id);
        self.drop_tab(id);
        self.share();
    }

    pub(super) fn drop_tab(&mut self, id: TabId) {
        self.cancel_tool();
        let shown = self.tab().id();
        self.tabs.retain(|tab| tab.id() != id);
        if self.tabs.is_empty() {
            self.tabs.push(Tab::untitled(&self.ctx, None, &self.registry));
        }
        let nearest = self.active.min(self.tabs.len() - 1);
        self.active = self.tabs.iter().position(|tab| tab.id() == shown).unwrap_or(nearest);
    }
}
