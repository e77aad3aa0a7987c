//! The editor under egui_kittest, driven by real mouse and key events.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use levelsmith::plugin::Plugins;
use levelsmith::{Editor, Environment};
use levelsmith_runtime::schema::{EntityId, Registry};
use levelsmith_runtime::tiles::{Cell, TileLayer};
use levelsmith_runtime::{Vec2, tiles};

use super::camera::Camera;
use super::{FileWork, Sandbox, scene};

/// The name of the file that [`Session::open`] writes.
pub const SCENE_FILE: &str = "level.scene.ron";

pub const CTRL: Modifiers =
    Modifiers { ctrl: !cfg!(target_os = "macos"), command: true, ..Modifiers::NONE };

/// An editor of 1280 by 720 points at 60 frames a second, in a folder of its own.
pub struct Session {
    pub harness: Harness<'static, Editor>,
    pub sandbox: Sandbox,
    /// How many clicks, drags, keys and dropped files there have been.
    pub gestures: usize,
    camera: Camera,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Session {
    /// On a scene file with `entities`.
    pub fn open(entities: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write(SCENE_FILE, scene(entities));
        Self::start(sandbox, Some(SCENE_FILE))
    }

    /// On `path` in `sandbox`; with none, on the sample.
    pub fn start(sandbox: Sandbox, path: Option<&str>) -> Self {
        Self::start_with(sandbox, path, FileWork::default())
    }

    pub fn start_with(sandbox: Sandbox, path: Option<&str>, file_work: FileWork) -> Self {
        let mut environment = Environment::in_home(sandbox.path(".levelsmith"));
        environment.working_folder = sandbox.path("");
        environment.run_file_job = Rc::new(move |job, _| file_work.take(job));
        Self::start_in(sandbox, path, environment)
    }

    pub fn start_in(sandbox: Sandbox, path: Option<&str>, environment: Environment) -> Self {
        Self::launch(sandbox, path, environment, Registry::standard(), Plugins::standard())
    }

    /// The editor of a game with components and systems of its own.
    pub fn start_game(sandbox: Sandbox, path: &str, registry: Registry) -> Self {
        Self::start_own_editor(sandbox, path, registry, Plugins::standard())
    }

    /// The editor of a game with plug-ins of its own too.
    pub fn start_own_editor(
        sandbox: Sandbox,
        path: &str,
        registry: Registry,
        plugins: Plugins,
    ) -> Self {
        let mut environment = Environment::in_home(sandbox.path(".levelsmith"));
        environment.run_file_job = Rc::new(|job, _| job());
        Self::launch(sandbox, Some(path), environment, registry, plugins)
    }

    fn launch(
        sandbox: Sandbox,
        path: Option<&str>,
        environment: Environment,
        registry: Registry,
        plugins: Plugins,
    ) -> Self {
        let path = path.map(|path| sandbox.path(path));
        let camera = Camera::default();
        let harness = Harness::builder()
            .renderer(camera.clone())
            .with_size([1280.0, 720.0])
            .with_step_dt(1.0 / 60.0)
            .build_eframe(|creation| {
                Editor::new(&creation.egui_ctx, Arc::new(registry), plugins, environment, path)
            });
        let mut session = Self { harness, sandbox, gestures: 0, camera };
        session.frames(2);
        session
    }

    /// Ends the editor without letting it quit, as a crash does, and gives its folder.
    pub fn crash(self) -> Sandbox {
        self.sandbox
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Runs frames until `is_done`, for what comes from another thread.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(5));
            self.frames(1);
        }
    }

    /// Waits for the level's check.
    pub fn settle(&mut self) {
        self.wait_until("the editor is idle", |session| !session.editor().is_busy());
        self.frames(2);
    }

    /// What the last frame drew.
    pub fn picture(&self) -> image::RgbaImage {
        self.camera.shoot(&self.harness.ctx, self.harness.output())
    }

    pub fn send(&mut self, event: Event) {
        let is_press = matches!(
            event,
            Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. }
        );
        self.gestures += usize::from(is_press || matches!(event, Event::Text(_)));
        self.harness.event(event);
        self.harness.step();
    }

    /// Holds `modifiers` down until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    fn modifiers(&self) -> Modifiers {
        self.harness.ctx.input(|input| input.modifiers)
    }

    pub fn set_key(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: self.modifiers(),
        });
    }

    pub fn press(&mut self, key: Key) {
        self.set_key(key, true);
        self.set_key(key, false);
        self.frames(1);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.hold(modifiers);
        self.press(key);
        self.hold(Modifiers::NONE);
    }

    /// Types `text` into the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.press(Key::Enter);
    }

    /// Opens a recording through the Game menu, and goes to its end.
    pub fn play_recording(&mut self, file: &Path) {
        self.click_on("Game");
        self.click_on("Open a recording…");
        self.frames(2);
        self.chord(CTRL, Key::A);
        self.enter(file.to_str().unwrap());
        self.frames(2);
        self.click_on("Go to the end");
        self.settle();
    }

    /// Clicks the window's close button. The next frame sees it.
    pub fn ask_to_close_window(&mut self) {
        let window = self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        window.events.push(egui::ViewportEvent::Close);
    }

    /// What the last frame asked of the window.
    pub fn window_commands(&self) -> &[ViewportCommand] {
        &self.harness.output().viewport_output[&ViewportId::ROOT].commands
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.gestures += 1;
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.frames(2);
    }

    pub fn hover(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
    }

    pub fn set_button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.hover(pos);
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers() });
    }

    pub fn click(&mut self, pos: Pos2) {
        self.drag(pos, pos);
    }

    /// Presses at `from` and moves to `to`, with the button still down.
    pub fn begin_drag(&mut self, from: Pos2, to: Pos2) {
        self.set_button(PointerButton::Primary, from, true);
        if from != to {
            (1..=3).for_each(|step| self.hover(from.lerp(to, step as f32 / 3.0)));
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.begin_drag(from, to);
        self.set_button(PointerButton::Primary, to, false);
        self.frames(2);
    }

    /// Where the world point (x, y) is in the window.
    pub fn at(&self, x: f32, y: f32) -> Pos2 {
        self.editor().screen().pos(Vec2::new(x, y))
    }

    pub fn click_at(&mut self, x: f32, y: f32) {
        self.click(self.at(x, y));
    }

    pub fn drag_between(&mut self, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) {
        self.drag(self.at(x, y), self.at(to_x, to_y));
    }

    /// The middle of the widget called `name`: the last one, if there are several.
    #[track_caller]
    pub fn widget(&self, name: &str) -> Pos2 {
        let node = self.harness.query_all_by_label(name).next_back();
        node.unwrap_or_else(|| panic!("no widget is called {name:?}")).rect().center()
    }

    /// The middle of the first widget whose name holds `text`.
    #[track_caller]
    pub fn widget_with(&self, text: &str) -> Pos2 {
        let node = self.harness.query_all_by_label_contains(text).next();
        node.unwrap_or_else(|| panic!("no widget has {text:?} in its name")).rect().center()
    }

    #[track_caller]
    pub fn click_on(&mut self, name: &str) {
        self.click(self.widget(name));
    }

    /// Clicks the number called `name`, and types `text` over it.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click_on(name);
        self.chord(CTRL, Key::A);
        self.enter(text);
    }

    /// Opens the list under `button`, and takes the best match for `search`.
    #[track_caller]
    pub fn pick(&mut self, button: &str, search: &str) {
        self.click_on(button);
        self.enter(search);
        self.frames(2);
    }

    /// Runs the command whose name fits `search` best.
    pub fn command(&mut self, search: &str) {
        self.chord(CTRL | Modifiers::SHIFT, Key::P);
        self.frames(2);
        self.enter(search);
        self.frames(3);
    }

    pub fn right_click(&mut self, pos: Pos2) {
        self.set_button(PointerButton::Secondary, pos, true);
        self.set_button(PointerButton::Secondary, pos, false);
        self.frames(2);
    }

    /// Whether any widget's name holds `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Whether the last frame drew `text` in full.
    pub fn draws(&self, text: &str) -> bool {
        self.harness.output().shapes.iter().any(|it| {
            matches!(&it.shape, egui::Shape::Text(it) if it.galley.text() == text && !it.galley.elided)
        })
    }

    /// The text that Save would write.
    pub fn text(&self) -> String {
        self.editor().level().scene.text()
    }

    /// The authored value of `field` as RON, or `absent`.
    pub fn authored(&self, field: &str) -> String {
        self.editor()
            .level()
            .value(&field.parse().unwrap())
            .map_or("absent".into(), |value| value.to_string())
    }

    /// The value of `field` in the viewport's world as RON, or `absent`.
    pub fn live(&self, field: &str) -> String {
        self.editor()
            .world()
            .value(&field.parse().unwrap())
            .map_or("absent".into(), |value| value.to_string())
    }

    /// The tiles in a cell of each tile layer in turn, as a row writes them.
    pub fn cell(&self, column: i32, row: i32) -> String {
        let world = self.editor().world();
        let stack =
            |entity| Vec::from_iter(world.drawing(entity).unwrap().get(Cell::new(column, row)));
        let tiles = world.in_order::<&TileLayer>().into_iter().flat_map(stack);
        tiles.map(|tile| tile.to_string()).collect::<Vec<_>>().join("+")
    }

    pub fn tile_count(&self) -> usize {
        tiles::count(self.editor().world())
    }

    /// Where the middle of a cell of 16 by 16 is in the window.
    pub fn at_cell(&self, [column, row]: [i32; 2]) -> Pos2 {
        self.at(column as f32 * 16.0 + 8.0, row as f32 * -16.0 - 8.0)
    }

    pub fn drag_cells(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.drag(self.at_cell(from), self.at_cell(to));
    }

    /// Drags from tile to tile of the sheet called `name`, which has `columns`.
    pub fn drag_tiles(&mut self, name: &str, columns: u32, ids: [u32; 2]) {
        let sheet = self.harness.get_by_label(name).rect();
        let place = |id: u32| egui::vec2((id % columns) as f32 + 0.5, (id / columns) as f32 + 0.5);
        let [from, to] = ids.map(|id| sheet.min + place(id) * sheet.width() / columns as f32);
        self.drag(from, to);
    }

    /// The one selected entity.
    #[track_caller]
    pub fn selected(&self) -> EntityId {
        let [id] = <[_; 1]>::try_from(self.editor().selection()).unwrap();
        id
    }
}
