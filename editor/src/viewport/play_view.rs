//! The viewport while there is a run.

use egui::{
    Align2, Button, Color32, CursorIcon, Painter, Response, RichText, StrokeKind, Ui, vec2,
};

use crate::commands;
use crate::play::Run;
use crate::ui::Palette;
use crate::workspace::{Actions, Workspace};

/// Reads the devices and runs this frame's ticks.
pub fn advance(viewport: &Response, workspace: &mut Workspace) {
    let ctx = &viewport.ctx;
    let is_free = workspace.dialogs.is_empty() && !ctx.text_edit_focused() && !ctx.any_popup_open();
    let is_running = workspace.tab().run().is_some_and(|run| !run.is_paused);
    let screen = workspace.tab().view.screen;
    let tab = workspace.tab_mut();
    let Some(run) = is_running.then(|| tab.run_mut()).flatten() else { return };
    if run.has_keyboard && is_free {
        // A focused button would take Space and the arrows for itself.
        ctx.memory_mut(egui::Memory::stop_text_input);
        run.read_devices(viewport, &screen);
    } else {
        run.controls.release();
    }
    run.advance(ctx.input(|input| input.time));
    ctx.request_repaint();
}

/// Shows who has the keyboard.
pub fn paint(
    ui: &mut Ui,
    viewport: &Response,
    painter: &Painter,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let Some(run) = workspace.tab().run() else { return };
    let color = if run.is_playing() { Palette::DARK.playing } else { Palette::DARK.warning };
    painter.rect_stroke(viewport.rect, 0.0, (2.0, color), StrokeKind::Inside);
    if run.is_playing() && viewport.hovered() {
        ui.set_cursor_icon(CursorIcon::Crosshair);
    }
    let text = RichText::new(state_text(run)).color(color).small();
    let badge = Button::new(text).fill(Color32::from_black_alpha(200)).corner_radius(10);
    let sense = if run.is_playing() { egui::Sense::hover() } else { egui::Sense::click() };
    let place = Align2::CENTER_BOTTOM
        .align_size_within_rect(vec2(viewport.rect.width(), 21.0), viewport.rect.shrink(8.0));
    let mut strip = ui.new_child(
        egui::UiBuilder::new().max_rect(place).layout(egui::Layout::top_down(egui::Align::Center)),
    );
    if strip.add(badge.sense(sense)).clicked() {
        actions.run(&commands::PLAY);
    }
}

fn state_text(run: &Run) -> &'static str {
    match (run.is_paused, run.has_keyboard, run.controls.is_latched()) {
        (true, ..) => "Paused. F10 steps a tick, F9 plays on",
        (false, false, _) => "The editor has the keyboard. F5 gives it to the game",
        (false, true, true) => "Aim and fire are latched: drag any value. L lets go",
        (false, true, false) => "The game has the keyboard. Esc gives it back",
    }
}
