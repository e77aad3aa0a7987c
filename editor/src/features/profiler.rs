//! How long each system takes.

use egui::{ScrollArea, Ui};
use levelsmith_runtime::sim::{TICK_SECONDS, World};

use crate::ui::{FIGURE_ROW_HEIGHT, Palette, counted, figure_row, semibold};
use crate::workspace::{Actions, Dock, Panel, Plugins, Tab, Workspace};

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Profiler);
}

struct Profiler;

/// A system's mean time a tick.
pub struct Timing<'a> {
    name: &'a str,
    microseconds: f32,
}

impl<'a> Timing<'a> {
    /// Of the game that `tab` runs or is attached to, in the order in which its systems run, so
    /// that the rows hold still.
    pub fn all(tab: &'a Tab) -> Vec<Self> {
        let Some(attached) = tab.attachment() else { return Self::of_world(tab.world()) };
        let systems = attached.system_times().iter();
        systems.map(|it| Self { name: &it.name, microseconds: it.microseconds }).collect()
    }

    fn of_world(world: &'a World) -> Vec<Self> {
        let systems = world.project().registry().systems().iter().zip(world.system_times());
        systems
            .map(|(it, time)| Self { name: it.name(), microseconds: time.as_secs_f32() * 1e6 })
            .collect()
    }

    pub fn total(all: &[Self]) -> f32 {
        all.iter().map(|timing| timing.microseconds).sum()
    }

    /// A row, over a bar of its share of `total`.
    pub fn show(&self, ui: &mut Ui, total: f32) {
        let width = ui.available_width() * self.microseconds / total.max(1e-3);
        let bar =
            egui::Rect::from_min_size(ui.cursor().min, egui::vec2(width, FIGURE_ROW_HEIGHT - 1.0));
        ui.painter().rect_filled(bar, 2.0, Palette::of(ui).selected);
        figure_row(ui, self.name, |ui| _ = ui.weak(format!("{:.0} µs", self.microseconds)));
    }
}

impl Panel for Profiler {
    fn title(&self) -> &'static str {
        "Profiler"
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, _: &mut Actions) {
        const COLUMN_WIDTH: f32 = 170.0;
        let timings = Timing::all(workspace.tab());
        if timings.is_empty() {
            ui.weak("Press F5 to play, and each system's time shows here.");
            return;
        }
        ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
        ui.spacing_mut().interact_size.y = FIGURE_ROW_HEIGHT;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let total = Timing::total(&timings);
        let share = total / (TICK_SECONDS * 1e4);
        let entities = counted(workspace.tab().world().len(), "entity", "entities");
        let heading =
            semibold(format!("{total:.0} µs a tick, {share:.1}% of the time that it has"));
        figure_row(ui, heading, |ui| _ = ui.weak(entities));
        ui.add_space(4.0);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let count = ((ui.available_width() / COLUMN_WIDTH) as usize).max(1);
            ui.columns(count, |columns| {
                for (ui, timings) in
                    columns.iter_mut().zip(timings.chunks(timings.len().div_ceil(count)))
                {
                    timings.iter().for_each(|timing| timing.show(ui, total));
                }
            });
        });
    }
}
