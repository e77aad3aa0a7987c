//! The whole editor without a window: input goes in, and triangles come out.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::App;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput};
use levelsmith::plugin::Plugins;
use levelsmith::{Editor, Environment};
use levelsmith_runtime::schema::Registry;

use crate::Outcome;

pub struct Driver {
    pub editor: Editor,
    pub ctx: Context,
    frame: eframe::Frame,
    start: Instant,
    /// Of the last frame, if accessibility was on.
    widgets: Vec<(egui::accesskit::NodeId, egui::accesskit::Node)>,
}

impl Driver {
    /// Opens `file` in a window of 1280 by 720, and draws frames until one shows the scene.
    pub fn open(file: &Path) -> Self {
        let ctx = Context::default();
        let environment = Environment::in_home(file.with_extension("home"));
        _ = std::fs::remove_dir_all(&environment.home);
        let editor = Editor::new(
            &ctx,
            Arc::new(Registry::standard()),
            Plugins::standard(),
            environment,
            Some(file.into()),
        );
        let (frame, start) = (eframe::Frame::_new_kittest(), Instant::now());
        let mut driver = Self { editor, ctx, frame, start, widgets: Vec::new() };
        while driver.editor.level().path != file {
            driver.frame([]);
            // As a screen of 60 Hz paces the spinner.
            std::thread::sleep(Duration::from_millis(16));
        }
        driver.frame([]);
        driver
    }

    /// Runs and tessellates one frame, and gives the seconds that it took.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0))),
            time: Some(self.start.elapsed().as_secs_f64()),
            events: events.into_iter().collect(),
            ..RawInput::default()
        };
        let start = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.logic(ui, &mut self.frame);
            self.editor.ui(ui, &mut self.frame);
        });
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        self.widgets =
            output.platform_output.accesskit_update.map_or(Vec::new(), |tree| tree.nodes);
        start.elapsed().as_secs_f64()
    }

    /// Waits for the level's check, and for what fades.
    pub fn settle(&mut self) {
        let start = Instant::now();
        while self.editor.is_busy() || start.elapsed() < Duration::from_millis(400) {
            std::thread::sleep(Duration::from_millis(20));
            self.frame([]);
        }
    }

    /// Gives the seconds of the frame in which the key went down.
    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        let seconds = self.frame([Event::ModifiersChanged(modifiers), event(true)]);
        self.frame([event(false), Event::ModifiersChanged(Modifiers::NONE)]);
        seconds
    }

    /// Drags from `from` along `path`, and gives the seconds of each move.
    pub fn drag(
        &mut self,
        button: PointerButton,
        from: Pos2,
        path: impl IntoIterator<Item = Pos2>,
    ) -> Vec<f64> {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame([Event::PointerMoved(from)]);
        self.frame([event(from, true)]);
        let path: Vec<_> = path.into_iter().collect();
        let seconds = path.iter().map(|pos| self.frame([Event::PointerMoved(*pos)])).collect();
        self.frame([event(*path.last().unwrap_or(&from), false)]);
        self.frame([]);
        seconds
    }

    pub fn click(&mut self, pos: Pos2) {
        self.drag(PointerButton::Primary, pos, []);
    }

    /// The middle of the widget called `name`. Accessibility is on for this frame alone.
    pub fn widget(&mut self, name: &str) -> Outcome<Pos2> {
        self.ctx.enable_accesskit();
        self.frame([]);
        self.ctx.disable_accesskit();
        let named = self.widgets.iter().find(|(_, node)| node.label() == Some(name));
        let bounds = named.and_then(|(_, node)| node.bounds());
        let bounds = bounds.ok_or_else(|| format!("no widget is called `{name}`"))?;
        Ok(Pos2::new((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0))
    }
}
