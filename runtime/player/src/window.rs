//! The game alone in a window.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use egui::{
    Color32, Context, IconData, Key, Sense, Ui, ViewportBuilder, ViewportCommand, WidgetInfo,
};
use levelsmith_runtime::basics::CameraView;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::render::RenderSystem;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Clock, Game, HotReload, TICK_SECONDS};
use levelsmith_runtime::{Problems, Rect};

use crate::hud::paint_ending_hint;
use crate::keys::Keys;
use crate::shelf::Shelf;
use crate::shell::{Order, Shell};
use crate::{
    Controls, EguiBackend, Screen, follow, follow_keys, paint_banner, paint_hud, play_music,
    play_sounds, stale_file_text,
};

const BACKGROUND: Color32 = Color32::from_rgb(14, 13, 22);

/// Why a window could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: {0}")]
pub struct WindowError(String);

/// Opens a window, and runs the app that `create` makes until it closes.
///
/// # Errors
/// There is no display, or no OpenGL on it.
pub fn open_window<A: eframe::App + 'static>(
    title: &str,
    create: impl FnOnce(&Context) -> A,
) -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set)
    {
        return Err(WindowError(
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into(),
        ));
    }
    let mut viewport = ViewportBuilder::default()
        .with_title(title)
        .with_app_id("levelsmith")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([640.0, 400.0]);
    if let Ok(icon) = Project::new(None, Registry::empty()).texture("icon") {
        let [width, height] = icon.dimensions();
        viewport = viewport.with_icon(IconData { rgba: icon.rgba().to_vec(), width, height });
    }
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    crate::desktop::prepare(&mut options);
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        creation.egui_ctx.on_begin_pass("fit the screen", Arc::new(fill_a_low_screen));
        creation.egui_ctx.on_begin_pass("quit", Arc::new(crate::desktop::close_on_command_q));
        Ok(Box::new(create(&creation.egui_ctx)) as Box<dyn eframe::App>)
    });
    crate::devices::turn_on();
    eframe::run_native(title, options, create).map_err(|error| {
        let cause = error.to_string().replace('\n', " ");
        // winit puts its own source file before the cause.
        let cause = cause
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*cause, |(_, cause)| cause);
        WindowError(format!("the display cannot be used ({cause})"))
    })
}

/// There, the title bar would push the bottom of a new window out of sight.
fn fill_a_low_screen(ui: &mut Ui) {
    const LOWEST_WITH_ROOM: f32 = 780.0;
    let screen = ui.input(|input| input.viewport().monitor_size);
    if ui.ctx().cumulative_frame_nr() == 0 && screen.is_some_and(|it| it.y < LOWEST_WITH_ROOM) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

/// Plays `game` in a window, with hot reload, until the window closes.
///
/// # Errors
/// The window could not be opened.
pub fn play(game: Game) -> Result<(), WindowError> {
    let name = Some(game.level().scene.name()).filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| game.level().path.display().to_string());
    open_window(&format!("{name} - Levelsmith Play"), |ctx| PlayerApp::new(ctx, game))
}

/// Like [`play`], for players: it starts at a screen with `title`, and keeps a saved game and
/// settings in `folder`.
///
/// # Errors
/// The window could not be opened.
pub fn play_published(title: &str, folder: &Path, game: Game) -> Result<(), WindowError> {
    open_window(title, |ctx| PlayerApp::new(ctx, game).published(title, folder))
}

/// A game with its devices, its backend and hot reload.
pub struct PlayerApp {
    game: Game,
    /// The game as it began, to play again.
    start: Game,
    hot_reload: HotReload,
    reported: Option<Problems>,
    clock: Clock,
    /// When it last ran with its window hidden, if that is so now.
    last_hidden_run: Option<Instant>,
    /// Whether a frame has followed the last call of `logic`.
    was_drawn: bool,
    controls: Controls,
    shell: Shell,
    render_system: RenderSystem,
    backend: EguiBackend,
    /// What to show when there is nothing to follow. Shots that fly off do not widen it.
    scene_bounds: Rect,
}

impl PlayerApp {
    /// Starts `game`.
    pub fn new(ctx: &Context, game: Game) -> Self {
        let ctx = ctx.clone();
        let mut app = Self {
            start: game.clone(),
            game,
            hot_reload: HotReload::new(move || ctx.request_repaint()),
            reported: None,
            clock: Clock::default(),
            last_hidden_run: None,
            was_drawn: true,
            controls: Controls::default(),
            shell: Shell::default(),
            render_system: RenderSystem::default(),
            backend: EguiBackend::default(),
            scene_bounds: Rect::default(),
        };
        app.frame_scene();
        app
    }

    /// Makes it the window of [`play_published`].
    #[must_use]
    pub fn published(self, title: &str, folder: &Path) -> Self {
        Self { shell: Shell::published(title, Shelf(folder.to_owned())), ..self }
    }

    /// The game as it is now.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn frame_scene(&mut self) {
        self.render_system.update(Game::new(self.game.level().clone()).world(), &mut self.backend);
        self.scene_bounds = self.backend.nodes().bounds().unwrap_or_default();
    }

    fn reload(&mut self) {
        if self.hot_reload.update(&mut self.game) {
            eprintln!("reloaded {}", self.game.level().path.display());
            if self.game.world().resource::<CameraView>().center.is_none() {
                self.frame_scene();
            }
        }
        if self.reported.as_ref() != self.hot_reload.problems() {
            self.reported = self.hot_reload.problems().cloned();
            self.reported.iter().for_each(|problems| eprintln!("{problems:#}"));
        }
    }

    fn is_won(&self) -> bool {
        self.game.world().won_at().is_some()
    }

    fn read_ending_keys(&mut self, ctx: &Context) {
        let is_pressed = |key| Keys::of(ctx).was_pressed(key);
        if is_pressed(Key::Escape) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if is_pressed(Key::Enter) {
            self.shell.note_new_game();
            self.play_again();
        }
    }

    fn obey(&mut self, order: Order) {
        self.play_again();
        if let Order::Load(saved) = order
            && let Err(problems) = self.game.resume(&saved)
        {
            self.shell.refuse_save(&problems.first().message);
        }
    }

    fn play(&mut self, ui: &Ui, viewport: &egui::Response) {
        self.controls.read(viewport, &self.screen(viewport.rect, ui.ctx()), self.game.world());
        for _ in 0..self.clock.advance(ui.input(|input| input.unstable_dt).into()) {
            self.game.step(Some(&self.controls.take_input()));
            play_sounds(self.game.world());
        }
        self.shell.save(&self.game);
    }

    fn play_again(&mut self) {
        // The files may have changed since the start.
        let level = self.start.level();
        if let Ok(saved) = Game::load(&level.path, level.project.registry().clone()) {
            self.start.update(saved.level().clone());
        }
        self.game.go_back_to(self.start.clone());
        self.controls = Controls::default();
        self.frame_scene();
    }

    fn screen(&self, area: egui::Rect, ctx: &Context) -> Screen {
        const CLOSEST_ZOOM: f32 = 3.0;
        let framed = || Screen::framing(area, self.scene_bounds, CLOSEST_ZOOM);
        follow(self.game.world(), area, ctx.pixels_per_point()).unwrap_or_else(framed)
    }

    /// Runs one frame, filling `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.on_hover_cursor(egui::CursorIcon::Crosshair);
        if ui.ctx().current_pass_index() == 0 {
            follow_keys(ui.ctx());
            self.reload();
            if self.is_won() && !self.shell.is_open() {
                self.read_ending_keys(ui.ctx());
            }
            self.shell.read_keys(ui.ctx(), !self.is_won());
            if !self.shell.is_open() {
                self.play(ui, &response);
            }
            play_music(Some(self.game.world()));
        }
        painter.rect_filled(response.rect, 0.0, BACKGROUND);
        let screen = self.screen(response.rect, ui.ctx());
        self.render_system.update_visible(
            self.game.world(),
            screen.view.visible(),
            &mut self.backend,
        );
        self.backend.paint_with_parallax(&painter, &screen);
        if !self.shell.is_open() {
            paint_hud(&painter, &screen, &self.game, &mut self.backend);
        }
        if self.is_won() && !self.shell.is_open() {
            paint_ending_hint(&painter, response.rect, "Enter  play again     Esc  quit");
        }
        if let Some(order) = self.shell.show(ui, response.rect) {
            self.obey(order);
        }
        let problem = self.reported.as_ref().map(|problems| stale_file_text(problems.first()));
        let problem = problem.or_else(|| self.shell.complaint.clone());
        problem.iter().for_each(|text| paint_banner(&painter, text));
        let label = problem.as_deref().unwrap_or("Game");
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, label));
        ui.ctx().request_repaint();
    }
}

impl eframe::App for PlayerApp {
    /// A hidden window gets no frames, so its game stands still. One that can be attached to runs
    /// on, since what hides it is likely the editor.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        // Wayland does not say that a window is hidden: it only asks for no more frames.
        let is_hidden = !std::mem::take(&mut self.was_drawn)
            || ctx.input(|input| input.viewport().visible() == Some(false));
        let now = (is_hidden && self.game.allows_attach()).then(Instant::now);
        let before = std::mem::replace(&mut self.last_hidden_run, now);
        let Some(now) = now else { return };
        self.reload();
        self.controls.release();
        for _ in 0..self.clock.advance((now - before.unwrap_or(now)).as_secs_f64()) {
            self.game.step(Some(&self.controls.take_input()));
        }
        // egui takes the length of a frame off the wait.
        ctx.request_repaint_after_secs(2.0 * TICK_SECONDS);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.was_drawn = true;
        self.show(ui);
    }
}
