//! The strip under the viewport while there is a run: its controls, and its track.

mod marks;
mod track;

use egui::{Align, Button, Layout, RichText, Ui};
use lucide_icons::Icon;
pub use track::Scale;
use track::Track;

use super::{
    LOOP, PAUSE, SAVE_RECORDING, SPEEDS, STEP, STEP_BACK, TAKE_OVER, TO_END, TO_START, TRAILS,
};
use crate::play::{Run, Take};
use crate::ui::{Palette, clock_time};
use crate::workspace::{
    Actions, Dock, Panel, PlayAction, Workspace, command_button, command_button_as,
};

#[derive(Default)]
pub struct TimelineStrip {
    track: Track,
    /// The inputs that `track` is zoomed into.
    take: Take,
}

impl Panel for TimelineStrip {
    fn title(&self) -> &'static str {
        "Timeline"
    }

    fn dock(&self) -> Dock {
        Dock::Strip
    }

    fn is_shown(&self, workspace: &Workspace) -> bool {
        workspace.tab().run().is_some()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let Some(run) = workspace.tab().run() else { return };
        if self.take != *run.take() {
            *self = Self { track: Track::default(), take: run.take().clone() };
        }
        ui.spacing_mut().item_spacing = egui::vec2(1.0, 2.0);
        let (_, row) = ui.allocate_space(egui::vec2(ui.available_width(), 27.0));
        let layout = Layout::left_to_right(Align::Center);
        let mut row = ui.new_child(egui::UiBuilder::new().max_rect(row).layout(layout));
        controls(&mut row, run, workspace, actions);
        self.track.show(ui, run, actions);
    }
}

fn controls(ui: &mut Ui, run: &Run, workspace: &Workspace, actions: &mut Actions) {
    /// Below this width, what the Game menu has too makes way.
    const ROOMY: f32 = 640.0;
    let is_roomy = ui.available_width() > ROOMY;
    let toggle = if run.is_paused { (Icon::Play, "Play on") } else { (Icon::Pause, "Pause here") };
    command_button(ui, TO_START, workspace, actions);
    command_button(ui, STEP_BACK, workspace, actions);
    command_button_as(ui, PAUSE, toggle, workspace, actions);
    command_button_as(ui, STEP, (Icon::StepForward, "Step forward"), workspace, actions);
    command_button(ui, TO_END, workspace, actions);
    command_button(ui, LOOP, workspace, actions);
    speed_menu(ui, run, actions);
    if is_roomy {
        ui.add_space(6.0);
        time(ui, run);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if is_roomy {
            command_button(ui, SAVE_RECORDING, workspace, actions);
            command_button(ui, TRAILS, workspace, actions);
            ui.add_space(8.0);
        }
        edit_switch(ui, run, is_roomy, actions);
        ui.add_space(10.0);
        if run.timeline().cursor() < run.timeline().end() && ui.available_width() > 75.0 {
            take_over(ui, workspace, actions);
        }
    });
}

fn time(ui: &mut Ui, run: &Run) {
    let timeline = run.timeline();
    let palette = Palette::of(ui);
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
        for speed in SPEEDS {
            if ui.add(Button::selectable(run.speed == speed, format!("{speed}×"))).clicked() {
                actions.push(PlayAction::SetSpeed(speed));
            }
        }
    });
}

fn take_over(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let help = format!(
        "Play on by hand from this tick, in place of the rest ({})",
        workspace.shortcut(TAKE_OVER)
    );
    let text = RichText::new("Take over").color(Palette::of(ui).playing);
    if ui.button(text).on_hover_text(help).clicked() {
        actions.run(TAKE_OVER);
    }
}

/// Laid out from the right.
fn edit_switch(ui: &mut Ui, run: &Run, has_label: bool, actions: &mut Actions) {
    let start = if run.looped.is_some() { "loop start" } else { "start" };
    let again = format!(
        "While paused, an edit acts from tick {}, and the run is played again",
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
            actions.push(PlayAction::EditFromStart(from_start));
        }
    }
    if has_label {
        ui.add_space(5.0);
        ui.label(RichText::new("Paused edits act from").small().weak());
    }
}
