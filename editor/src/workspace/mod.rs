//! All of the editor's state but the panels' own. Plug-ins read it, and return [`Actions`].

mod action;
mod asking;
mod assets;
mod closing;
mod drops;
mod git_conflicts;
pub mod handle_fields;
mod launching;
mod numbering;
mod opening;
mod outdated;
mod outputs;
mod performing;
pub mod picking;
mod playing;
mod playtesting;
mod plugins;
mod prefabs;
mod recovering;
mod refactoring;
mod reloading;
mod sample;
mod saved;
mod saving;
mod settings;
mod sharing;
mod step;
mod tab;
mod tuning;
mod tuning_file;
mod world_view;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

pub use action::{
    Action, Actions, FileAction, PlayAction, PlaytestAction, ProjectAction, TileAction,
    TuningAction, ViewAction,
};
use asking::QuestionDialog;
pub use asking::{FileRequest, FileUse, Question, Report};
use levelsmith_model::recovery::Journal;
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{Registry, TextureName};
pub use outputs::NOT_EXPORTED;
pub use plugins::*;
pub use settings::Settings;
pub use step::Step;
pub use tab::camera::{self, Framing};
pub use tab::{Mode, Tab, TabId, Target};

use crate::environment::Environment;

/// How an action went. The error is worded for the status line.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The editor's state: the open scenes, the tool in hand and the settings. A plug-in reads it, and
/// changes it only through [`Actions`].
pub struct Workspace {
    pub(crate) ctx: egui::Context,
    pub(crate) registry: Arc<Registry>,
    plugins: Rc<Plugins>,
    pub(crate) environment: Environment,
    pub(crate) settings: Settings,
    /// As they were when they were last read or written.
    stored_settings: Settings,
    /// As they were when they last could not be written.
    unstored_settings: Option<Settings>,
    /// Never empty.
    tabs: Vec<Tab>,
    active: usize,
    shared: sharing::Shared,
    /// The text that was copied last, and the project that it is from.
    copied: Option<(String, Arc<Project>)>,
    seen_markers: git_conflicts::Seen,
    looked_at_sheets: numbering::Looked,
    pub(crate) playtesting: playtesting::Playtesting,
    /// The game that was last started with its project's command.
    pub(crate) launch: Option<crate::attach::Launch>,
    pub(crate) world_view: world_view::WorldView,
    /// The texture in the Sheet panel.
    pub(crate) sheet: Option<TextureName>,
    tool: ToolInHand,
    /// How many commands are running one another.
    command_depth: usize,
    /// The last one shows.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    pub(crate) notice: Option<Notice>,
    /// Set once nothing unsaved is left, so that the window's next close request goes through.
    pub(crate) may_quit: bool,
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
    /// Opens the scene or the project at `path`; with none, the last one, or else the sample.
    pub(crate) fn new(
        ctx: &egui::Context,
        registry: Arc<Registry>,
        plugins: Plugins,
        environment: Environment,
        settings: Settings,
        path: Option<PathBuf>,
    ) -> Self {
        let mut workspace = Self {
            ctx: ctx.clone(),
            tabs: vec![Tab::untitled(ctx, None, &registry)],
            registry,
            plugins: Rc::new(plugins),
            stored_settings: settings.clone(),
            unstored_settings: None,
            settings,
            journal: Journal::new(&environment.home),
            started_on: path.clone(),
            next_look: Some(recovering::Look::First),
            environment,
            active: 0,
            shared: sharing::Shared::default(),
            copied: None,
            seen_markers: git_conflicts::Seen::default(),
            looked_at_sheets: numbering::Looked::default(),
            playtesting: playtesting::Playtesting::default(),
            launch: None,
            world_view: world_view::WorldView::default(),
            sheet: None,
            tool: ToolInHand::default(),
            command_depth: 0,
            dialogs: Vec::new(),
            notice: None,
            may_quit: false,
        };
        workspace.put_tool_down();
        let last = workspace.settings.recent_files.first().filter(|file| file.is_file()).cloned();
        match path.or(last) {
            Some(path) => workspace.open(&path, Vec::new()),
            None => workspace.open_sample(),
        }
        workspace.look_for_abandoned_work();
        workspace
    }

    /// The scene in front.
    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub(crate) fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    fn tab_with(&mut self, id: TabId) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id() == id)
    }

    /// All open scenes.
    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The window's egui context.
    pub fn ctx(&self) -> &egui::Context {
        &self.ctx
    }

    /// The side of a grid cell, in world units.
    pub fn cell_size(&self) -> f32 {
        self.settings.cell()
    }

    pub(crate) fn activate(&mut self, id: TabId) {
        if self.tab().id() != id && self.tab_with(id).is_some() {
            self.cancel_gesture();
            self.share();
            self.active = self.tabs.iter().position(|tab| tab.id() == id).unwrap_or(self.active);
            self.tab_mut().catch_up();
            self.read_tuning();
        }
    }

    /// Shows `tab`. It takes the place of an untitled scene that nothing was done to.
    pub(crate) fn add_tab(&mut self, tab: Tab) {
        self.cancel_gesture();
        self.share();
        if self.tab().is_blank() {
            *self.tab_mut() = tab;
        } else {
            self.tabs.push(tab);
            self.active = self.tabs.len() - 1;
        }
        self.share();
    }

    pub(crate) fn inform(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: false });
    }

    /// Does `work`, and outlives its panic. A document changes in whole steps, so it stays sound.
    pub(crate) fn guard(&mut self, doing: &str, work: impl FnOnce(&mut Self)) {
        if let Err(crash) = contain(|| work(self)) {
            self.command_depth = 0;
            let text = format!("Your work is safe, but {}", crash.of(doing));
            self.notice = Some(Notice { text, is_error: true });
        }
    }

    pub(crate) fn complain(&mut self, text: impl ToString) {
        log::info!("{}", text.to_string());
        self.notice = Some(Notice { text: text.to_string(), is_error: true });
    }

    /// Writes the settings if they have changed. After a failure it waits for the next change.
    pub(crate) fn store_settings(&mut self) {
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

    pub(crate) fn show_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
    }

    fn ask(&mut self, question: Question) {
        self.show_dialog(QuestionDialog(question));
    }

    /// Takes back the drag that is under way, and says whether there was one.
    pub(crate) fn cancel_gesture(&mut self) -> bool {
        let was_dragging = self.cancel_tool();
        self.ctx.stop_dragging();
        // A finished edit stays open until the end of its frame, and is not to be lost.
        let is_held = self.ctx.input(|input| input.pointer.any_down());
        was_dragging
            | (is_held && self.tab_mut().change_document(|document| document.cancel_gesture()))
    }

    /// Takes in what happened outside: finished saves, changed files and attached games.
    pub(crate) fn poll(&mut self) {
        self.poll_saves();
        self.drop_absent_tool();
        for id in self.tabs.iter().map(Tab::id).collect::<Vec<_>>() {
            // A reload may close a tab.
            if let Some(index) = self.tabs.iter().position(|tab| tab.id() == id) {
                self.tabs[index].poll_game();
                self.poll_files(index);
            }
        }
        self.poll_sheets();
        self.poll_playtest();
        self.poll_launch();
    }
}
