//! All of the editor's state but the panels' own. Panels read it, and return [`Actions`].

mod action;
mod assets;
mod checker;
mod closing;
mod drops;
mod files;
mod other_editors;
mod prefabs;
mod recovering;
mod reloading;
mod sample;
mod settings;
mod tab;
mod tiling;
mod tuning;

use std::path::PathBuf;
use std::sync::Arc;

pub use action::{Actions, Change};
use levelsmith_runtime::internal::scene::Scene;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
pub use settings::Settings;
pub use tab::{Tab, TabId, is_same_level};
pub use tiling::Target;

use crate::app::Environment;
use crate::dialogs::{Dialog, KeepTweaks};
use crate::document::{Origin, Transaction, layers};
use crate::recovery::Journal;
use crate::tools::{self, Tool};

pub struct Workspace {
    pub ctx: egui::Context,
    pub registry: Arc<Registry>,
    pub environment: Environment,
    pub settings: Settings,
    /// Never empty.
    tabs: Vec<Tab>,
    active: usize,
    shared_prefabs: prefabs::Shared,
    pub tool: Box<dyn Tool>,
    /// The last one shows.
    pub dialogs: Vec<Box<dyn Dialog>>,
    pub notice: Option<Notice>,
    /// Set once nothing unsaved is left, so that the window's next close request goes through.
    pub may_quit: bool,
    journal: Journal,
    /// The path on the command line.
    started_on: Option<PathBuf>,
    /// When to look for abandoned drafts once more.
    second_look: Option<std::time::Instant>,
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
        path: Option<PathBuf>,
    ) -> Self {
        let project =
            Arc::new(levelsmith_runtime::internal::project::Project::new(None, registry.clone()));
        let mut workspace = Self {
            ctx: ctx.clone(),
            registry,
            settings: Settings::load(&environment.home),
            journal: Journal::new(&environment.home),
            started_on: path.clone(),
            second_look: None,
            environment,
            tabs: vec![Tab::new(ctx, Origin::Untitled, untitled_level(project))],
            active: 0,
            shared_prefabs: prefabs::Shared::default(),
            tool: tools::select(),
            dialogs: Vec::new(),
            notice: None,
            may_quit: false,
        };
        match path {
            Some(path) => workspace.open(&path),
            None => workspace.open_sample(),
        }
        workspace.offer_recovery_at_start();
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
        if self.tab().is_blank() {
            *self.tab_mut() = tab;
        } else {
            self.tabs.push(tab);
            self.active = self.tabs.len() - 1;
        }
    }

    pub fn inform(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: false });
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: true });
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
        self.cancel_gesture();
        let tweaks = self.tab_mut().stop();
        if !tweaks.is_empty() {
            self.show_dialog(KeepTweaks::new(tweaks));
        }
    }

    /// Takes in what happened outside: changed files and finished checks.
    pub fn poll(&mut self) {
        for index in 0..self.tabs.len() {
            self.tabs[index].poll_game();
            self.poll_files(index);
        }
    }
}

fn untitled_level(project: Arc<levelsmith_runtime::internal::project::Project>) -> Level {
    Level::new("Untitled", Scene::new("Untitled"), project)
}
