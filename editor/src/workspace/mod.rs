//! All of the editor's state but the panels' own. Panels read it, and return [`Actions`].

mod action;
mod assets;
mod closing;
mod drops;
mod markers;
mod opening;
mod other_editors;
mod prefabs;
mod recovering;
mod reloading;
mod sample;
mod saving;
mod settings;
mod tab;
mod tuning;

use std::path::PathBuf;
use std::sync::Arc;

pub use action::{Actions, Change};
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::schema::Registry;
pub use settings::Settings;
pub use tab::{Tab, TabId, Target};

use crate::app::Environment;
use crate::dialogs::{Dialog, KeepTweaks};
use crate::document::{Transaction, layers};
use crate::recovery::Journal;
use crate::tools::{self, Tool};

pub struct Workspace {
    pub ctx: egui::Context,
    pub registry: Arc<Registry>,
    pub environment: Environment,
    pub settings: Settings,
    /// As they were when they were last read or written.
    stored_settings: Settings,
    /// As they were when they last could not be written.
    unstored_settings: Option<Settings>,
    /// Never empty.
    tabs: Vec<Tab>,
    active: usize,
    shared_prefabs: prefabs::Shared,
    seen_markers: markers::Seen,
    pub tool: Box<dyn Tool>,
    /// The last one shows.
    pub dialogs: Vec<Box<dyn Dialog>>,
    pub notice: Option<Notice>,
    /// Set once nothing unsaved is left, so that the window's next close request goes through.
    pub may_quit: bool,
    journal: Journal,
    /// The path on the command line.
    started_on: Option<PathBuf>,
    next_look: Option<recovering::Look>,
}

/// The outcome of the last command, for the status line.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl Workspace {
    /// Opens the scene or the project at `path`; with none, the sample.
    pub fn new(
        ctx: &egui::Context,
        registry: Arc<Registry>,
        environment: Environment,
        settings: Settings,
        path: Option<PathBuf>,
    ) -> Self {
        let mut workspace = Self {
            ctx: ctx.clone(),
            tabs: vec![Tab::untitled(ctx, None, &registry)],
            registry,
            stored_settings: settings.clone(),
            unstored_settings: None,
            settings,
            journal: Journal::new(&environment.home),
            started_on: path.clone(),
            next_look: Some(recovering::Look::First),
            environment,
            active: 0,
            shared_prefabs: prefabs::Shared::default(),
            seen_markers: markers::Seen::default(),
            tool: tools::select(),
            dialogs: Vec::new(),
            notice: None,
            may_quit: false,
        };
        match path {
            Some(path) => workspace.open(&path),
            None => workspace.open_sample(),
        }
        workspace.look_for_abandoned_work();
        workspace
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    fn tab_with(&mut self, id: TabId) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id() == id)
    }

    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The tool apart from the rest, which it reads while it changes.
    pub fn tool_and_state(&mut self) -> (&mut dyn Tool, &Tab, &Settings) {
        (&mut *self.tool, &self.tabs[self.active], &self.settings)
    }

    pub fn activate(&mut self, id: TabId) {
        if let Some(index) =
            self.tabs.iter().position(|tab| tab.id() == id).filter(|index| *index != self.active)
        {
            self.cancel_gesture();
            self.active = index;
        }
    }

    /// Shows `tab`. It takes the place of an untitled scene that nothing was done to.
    pub fn add_tab(&mut self, tab: Tab) {
        self.cancel_gesture();
        let has_tileset = |dialog: &dyn Dialog| dialog.tileset_draft().is_some();
        if self.tab().is_blank() && !self.dialogs.iter().any(|dialog| has_tileset(&**dialog)) {
            *self.tab_mut() = tab;
        } else {
            self.tabs.push(tab);
            self.active = self.tabs.len() - 1;
        }
    }

    pub fn inform(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: false });
    }

    /// Does `work`, and outlives its panic. A document changes in whole steps, so it stays sound.
    pub fn guard(&mut self, doing: &str, work: impl FnOnce(&mut Self)) {
        if let Err(crash) = contain(|| work(self)) {
            let text = format!("Your work is safe, but {}", crash.of(doing));
            self.notice = Some(Notice { text, is_error: true });
        }
    }

    pub fn complain(&mut self, text: impl ToString) {
        log::info!("{}", text.to_string());
        self.notice = Some(Notice { text: text.to_string(), is_error: true });
    }

    /// Writes the settings if they have changed. After a failure it waits for the next change.
    pub fn store_settings(&mut self) {
        if *self.unstored_settings.as_ref().unwrap_or(&self.stored_settings) == self.settings {
            return;
        }
        match self.settings.store(&self.stored_settings, &self.environment.home) {
            Ok(()) => {
                self.stored_settings = self.settings.clone();
                self.unstored_settings = None;
            }
            Err(problems) => {
                if self.unstored_settings.replace(self.settings.clone()).is_none() {
                    self.complain(format!("The settings are not remembered: {}", problems.first()));
                }
            }
        }
    }

    pub fn show_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
    }

    pub fn set_tool(&mut self, tool: Box<dyn Tool>) {
        self.cancel_gesture();
        (self.tool, self.notice) = (tool, None);
        self.tabs.iter_mut().for_each(|tab| tab.tiling.area = None);
        if let Some(run) = self.tab_mut().run_mut() {
            run.has_keyboard = false;
        }
    }

    pub fn edit(&mut self, mut transaction: Transaction) {
        if let Some(layer) = &self.tab().tiling.active_layer {
            layers::receive(self.tab().level(), self.tab().world(), layer, &mut transaction);
        }
        match self.tab_mut().apply(transaction) {
            Ok(()) => self.notice = None,
            Err(error) => self.complain(error),
        }
    }

    /// Takes back the drag that is under way, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let was_dragging = self.tool.cancel();
        self.ctx.stop_dragging();
        // A finished edit stays open until the end of its frame, and is not to be lost.
        let is_held = self.ctx.input(|input| input.pointer.any_down());
        was_dragging
            | (is_held && self.tab_mut().change_document(|document| document.cancel_gesture()))
    }

    /// Ends the run, and offers its tweaks.
    pub fn stop(&mut self) {
        self.stop_then(|_| {});
    }

    /// Calls `then` once the run has ended, and its tweaks are kept or dropped.
    pub fn stop_then(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.cancel_gesture();
        match self.tab_mut().stop() {
            tweaks if tweaks.is_empty() => then(self),
            tweaks => self.show_dialog(KeepTweaks::new(tweaks).then(then)),
        }
    }

    /// Takes in what happened outside: finished saves, changed files and attached games.
    pub fn poll(&mut self) {
        self.poll_saves();
        for index in 0..self.tabs.len() {
            self.tabs[index].poll_game();
            self.poll_files(index);
        }
    }
}
