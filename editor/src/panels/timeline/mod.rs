//! The strip under the viewport while there is a run: its controls, and its track.

mod marks;
mod track;

use egui::{Align, Button, Frame, Layout, Margin, RichText, Ui};
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use track::Track;

use crate::commands::{self, play};
use crate::play::Run;
use crate::ui::{Palette, command_button};
use crate::workspace::{Actions, Workspace};

#[derive(Default)]
pub struct TimelineStrip {
    track: Track,
}

impl TimelineStrip {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let Some(run) = workspace.tab().run() else {
            self.track = Track::default();
            return;
        };
        let margin = Margin { left: 8, right: 8, top: 2, bottom: 5 };
        let frame = Frame::new().fill(Palette::of(ui).bar).inner_margin(margin);
        egui::Panel::bottom("timeline").resizable(false).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(1.0, 2.0);
            let (_, row) = ui.allocate_space(egui::vec2(ui.available_width(), 27.0));
            let layout = Layout::left_to_right(Align::Center);
            let mut row = ui.new_child(egui::UiBuilder::new().max_rect(row).layout(layout));
            controls(&mut row, run, workspace, actions);
            self.track.show(ui, run, actions);
        });
    }
}

/// Has the run in front changed, if there still is one.
pub fn change_run(actions: &mut Actions, change: impl FnOnce(&mut Run) + 'static) {
    actions.change(|workspace| _ = workspace.tab_mut().run_mut().map(change));
}

/// `1:05.3`.
pub fn clock_time(tick: u64) -> String {
    let tenths = tick * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn controls(ui: &mut Ui, run: &Run, workspace: &Workspace, actions: &mut Actions) {
    /// Below this width, what the Game menu has too makes way.
    const ROOMY: f32 = 640.0;
    let is_roomy = ui.available_width() > ROOMY;
    let toggle = if run.is_paused { &play::PLAY_ON } else { &play::HOLD };
    for command in
        [&play::TO_START, &play::STEP_BACK, toggle, &play::STEP_ON, &play::TO_END, &play::LOOP]
    {
        command_button(ui, command, workspace, actions);
    }
    speed_menu(ui, run, actions);
    if is_roomy {
        ui.add_space(6.0);
        time(ui, run);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if is_roomy {
            command_button(ui, &play::SAVE_RECORDING, workspace, actions);
            command_button(ui, &play::TRAILS, workspace, actions);
            ui.add_space(8.0);
        }
        edit_switch(ui, run, is_roomy, actions);
        ui.add_space(10.0);
        if run.timeline().cursor() < run.timeline().end() && ui.available_width() > 75.0 {
            take_over(ui, &play::TAKE_OVER, actions);
        }
    });
}

fn time(ui: &mut Ui, run: &Run) {
    let (timeline, palette) = (run.timeline(), Palette::of(ui));
    let color = if run.is_recording() { palette.playing } else { palette.strong };
    ui.label(RichText::new(clock_time(timeline.cursor())).monospace().color(color));
    let history = timeline.history();
    ui.label(RichText::new(format!(" / {}", clock_time(timeline.end()))).monospace().weak())
        .on_hover_text(format!(
            "Tick {} of {}. The history holds {} snapshots in {} of its {} MiB.",
            timeline.cursor(),
            timeline.end(),
            history.snapshot_count(),
            history.footprint().div_ceil(1 << 20),
            history.memory_cap() >> 20
        ));
}

fn speed_menu(ui: &mut Ui, run: &Run, actions: &mut Actions) {
    let button = Button::new(format!("{}×", run.speed)).frame_when_inactive(run.speed != 1.0);
    let button = ui.add(button.min_size(egui::vec2(44.0, 21.0))).accessible_name("Speed");
    egui::Popup::menu(&button.on_hover_text("Speed")).show(|ui| {
        for speed in play::SPEEDS {
            if ui.add(Button::selectable(run.speed == speed, format!("{speed}×"))).clicked() {
                change_run(actions, move |run| run.speed = speed);
            }
        }
    });
}

fn take_over(ui: &mut Ui, command: &'static commands::Command, actions: &mut Actions) {
    let help = format!(
        "Play on by hand from this tick, in place of the rest ({})",
        command.shortcut(ui.ctx())
    );
    let text = RichText::new(command.name).color(Palette::of(ui).playing);
    if ui.button(text).on_hover_text(help).clicked() {
        actions.run(command);
    }
}

/// Laid out from the right.
fn edit_switch(ui: &mut Ui, run: &Run, has_label: bool, actions: &mut Actions) {
    let start = if run.looped.is_some() { "loop start" } else { "start" };
    let again = format!(
        "While paused, an edit acts from tick {}, and the same inputs are played again",
        run.start_tick()
    );
    let choices = [
        (false, "here", "An edit acts from the next tick, and what came before stays".to_owned()),
        (true, start, again),
    ];
    for (from_start, name, help) in choices {
        let button = Button::new(name).selected(run.edits_from_start == from_start);
        if ui
            .add(button)
            .accessible_name(format!("Edits act from {name}"))
            .on_hover_text(help)
            .clicked()
        {
            change_run(actions, move |run| run.edits_from_start = from_start);
        }
    }
    if has_label {
        ui.add_space(5.0);
        ui.label(RichText::new("Paused edits act from").small().weak());
    }
}
