//! The editor's window: one frame, from input to actions.

mod keys;
mod pacing;
mod standard;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui, ViewportCommand};
use keys::Keyboard;
use levelsmith_player::Screen;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{EntityId, Registry};
use levelsmith_runtime::sim::World;
use pacing::InputPacer;

use crate::environment::Environment;
use crate::ui;
use crate::window::{self, Viewport};
use crate::workspace::{Actions, Plugins, Settings, Tab, Workspace};

/// The whole editor, as an `eframe` app. [`run`](crate::run) gives it a window; a test of a plug-in
/// drives it through `egui_kittest`.
pub struct Editor {
    workspace: Workspace,
    viewport: Viewport,
    pacer: InputPacer,
    shown_title: String,
    keyboard: Keyboard,
}

impl Editor {
    /// Opens the scene or the project at `path`; with none, the last one, or else the sample.
    pub fn new(
        ctx: &Context,
        registry: Arc<Registry>,
        plugins: Plugins,
        environment: Environment,
        path: Option<PathBuf>,
    ) -> Self {
        ui::install(ctx);
        let loaded = Settings::load(&environment.home);
        let settings = loaded.clone().unwrap_or_default();
        if let Some(size) = settings.window_size {
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(size.map(|side| side as f32).into()));
        }
        let mut workspace = Workspace::new(ctx, registry, plugins, environment, settings, path);
        if let Err(cause) = loaded {
            workspace.complain(cause);
        }
        Self {
            workspace,
            viewport: Viewport::default(),
            pacer: InputPacer::default(),
            shown_title: String::new(),
            keyboard: Keyboard::default(),
        }
    }

    /// What plug-ins see of it.
    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let tab = self.workspace.tab();
        format!("{}{} - Levelsmith", if tab.is_unsaved() { "*" } else { "" }, tab.name())
    }

    /// What Save would write.
    pub fn level(&self) -> &Level {
        self.workspace.tab().authored().level()
    }

    /// What the viewport shows.
    pub fn world(&self) -> &World {
        self.workspace.tab().world()
    }

    /// The selected entities.
    pub fn selection(&self) -> Vec<EntityId> {
        self.workspace.tab().selected().map(|(id, _)| id.clone()).collect()
    }

    /// The viewport's camera, as last drawn.
    pub fn screen(&self) -> Screen {
        self.workspace.tab().view.screen
    }

    /// Whether work off the UI thread is yet to show.
    pub fn is_busy(&self) -> bool {
        self.workspace.tab().is_checking()
            || self.workspace.tabs().iter().any(Tab::is_using_file)
            || self.workspace.dialogs.iter().any(|dialog| dialog.is_progress())
            || self.workspace.is_playtesting()
            || self.workspace.world_view.is_busy()
            || self.workspace.tab().run().is_some_and(|run| run.timeline().is_busy())
    }

    fn finish_frame(&mut self, ctx: &Context) {
        self.keyboard.end_frame(ctx);
        if !ctx.input(|input| input.pointer.any_down()) {
            self.workspace.tab_mut().end_gesture();
            let size = ctx.content_rect().size() * ctx.zoom_factor();
            self.workspace.settings.window_size = Some([size.x as u32, size.y as u32]);
            self.workspace.store_settings();
        }
        let run = self.workspace.tab().run().filter(|run| !run.is_paused);
        levelsmith_player::play_music(run.map(|run| run.game().world()));
        self.workspace.share();
        self.workspace.tab_mut().check(ctx);
        self.workspace.survey_world();
        self.workspace.keep_drafts();
        let title = self.title();
        if title != self.shown_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shown_title = title;
        }
    }
}

impl eframe::App for Editor {
    fn raw_input_hook(&mut self, ctx: &Context, raw_input: &mut egui::RawInput) {
        self.pacer.pace(ctx, &mut raw_input.events);
    }

    /// Runs while the window is hidden too.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.workspace.guard("reading the files", Workspace::poll);
        if ctx.input(|input| input.viewport().close_requested()) && !self.workspace.may_quit {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.workspace.ask_to_quit();
            self.workspace.keep_drafts();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let workspace = &mut self.workspace;
        ctx.set_theme(if workspace.settings.is_light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        if ctx.current_pass_index() == 0 {
            levelsmith_player::follow_keys(ctx);
        }
        workspace.guard("a command", |workspace| {
            self.keyboard.begin_frame(workspace);
            workspace.take_dropped_files();
        });
        let mut actions = Actions::default();
        workspace.guard("drawing the panels", |workspace| {
            window::show_edges(ui, workspace, &mut actions);
        });
        workspace.guard("a command", |workspace| workspace.perform(actions));
        egui::CentralPanel::no_frame().show(ui, |ui| {
            workspace.guard("the viewport", |workspace| self.viewport.show(ui, workspace));
        });
        workspace.guard("a dialog", Workspace::show_front_dialog);
        self.finish_frame(ctx);
    }
}
