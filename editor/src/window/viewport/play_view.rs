//! The viewport while there is a run.

use egui::{
    Align2, Button, Color32, CursorIcon, Painter, Response, RichText, StrokeKind, Ui, vec2,
};

use crate::play::Run;
use crate::ui::{BOT_COLOR, Metric, Palette, takeover_note};
use crate::workspace::{Actions, Workspace, ids};

/// Reads the devices and runs this frame's ticks.
pub fn advance(viewport: &Response, workspace: &mut Workspace) {
    let ctx = &viewport.ctx;
    keep_up(workspace);
    let is_free = workspace.dialogs.is_empty() && !ctx.text_edit_focused() && !ctx.any_popup_open();
    let is_running = workspace.tab().run().is_some_and(|run| !run.is_paused);
    let screen = workspace.tab().view.screen;
    let tab = workspace.tab_mut();
    let Some(run) = is_running.then(|| tab.run_mut()).flatten() else { return };
    if run.is_playing() && is_free {
        // A focused button would take Space and the arrows for itself.
        ctx.memory_mut(egui::Memory::stop_text_input);
        run.read_devices(viewport, &screen);
    } else {
        run.controls.release();
    }
    run.advance(ctx.input(|input| input.time));
    ctx.request_repaint();
}

fn keep_up(workspace: &mut Workspace) {
    let Some(run) = workspace.tab().run() else { return };
    let memory_cap = (workspace.settings.history_mib.max(1) as usize).saturating_mul(1 << 20);
    let plotted = workspace.tuning().plots();
    if run.is_behind(&plotted, memory_cap) {
        workspace.tab_mut().run_mut().into_iter().for_each(|run| run.keep_up(&plotted, memory_cap));
        workspace.ctx.request_repaint();
    }
}

/// The trails, and what the last change did to the metrics.
pub fn paint_over_level(painter: &Painter, workspace: &Workspace) {
    let tab = workspace.tab();
    if let Some(run) = tab.run().filter(|run| !run.is_recording()) {
        if workspace.settings.shows_trails {
            super::trails::paint(painter, &tab.view.screen, run);
        }
        paint_differences(painter, run);
    }
}

fn paint_differences(painter: &Painter, run: &Run) {
    let trace = run.timeline().trace();
    let ghost = run.timeline().comparable_ghost();
    let Some(ghost) = ghost.filter(|_| !run.timeline().is_busy()) else { return };
    let mut job = egui::text::LayoutJob::default();
    let palette = &Palette::DARK;
    let format = |color| egui::TextFormat::simple(egui::FontId::proportional(12.0), color);
    for metric in Metric::all(run.game().level().registry()) {
        if metric.text(ghost.metrics()) != metric.text(trace.metrics()) {
            let [before, after] =
                [ghost, trace].map(|it| metric.marked_text(it.metrics(), it.takeover()));
            let lead = if job.is_empty() { "" } else { "\n" };
            job.append(
                &format!("{lead}{}  {before} → ", metric.title()),
                0.0,
                format(palette.weak),
            );
            job.append(&after, 0.0, format(palette.strong));
        }
    }
    if !job.is_empty() {
        if let Some(takeover) = trace.takeover().or(ghost.takeover()) {
            job.append(&format!("\n{}", takeover_note(takeover)), 0.0, format(BOT_COLOR));
        }
        let galley = painter.layout_job(job);
        let place = Align2::RIGHT_TOP
            .align_size_within_rect(galley.size(), painter.clip_rect().shrink(18.0));
        painter.rect_filled(place.expand(8.0), 6.0, Color32::from_black_alpha(200));
        painter.galley(place.min, galley, palette.text);
    }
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
    let badge = Button::new(text)
        .fill(Color32::from_black_alpha(200))
        .corner_radius(10)
        .stroke(egui::Stroke::NONE);
    let sense = if run.is_playing() { egui::Sense::hover() } else { egui::Sense::click() };
    let place = Align2::CENTER_BOTTOM
        .align_size_within_rect(vec2(viewport.rect.width(), 21.0), viewport.rect.shrink(8.0));
    let mut strip = ui.new_child(
        egui::UiBuilder::new().max_rect(place).layout(egui::Layout::top_down(egui::Align::Center)),
    );
    if strip.add(badge.sense(sense)).clicked() {
        actions.run(ids::PLAY);
    }
}

fn state_text(run: &Run) -> &'static str {
    match (run.is_paused, run.has_keyboard, run.controls.is_latched()) {
        (true, ..) if !run.timeline().is_settled() => "Playing the run again…",
        (true, ..) if run.edits_from_start => {
            "Paused. Change anything, and the run is played again with it"
        }
        (true, ..) => "Paused. F10 steps a tick, F9 plays on",
        _ if run.is_played_by_bot() && !run.is_recording() => {
            "A bot is playing. F4 takes over, F9 pauses"
        }
        _ if !run.is_recording() => "Replaying. F4 takes over, F9 pauses",
        (false, false, _) => "The editor has the keyboard. F5 gives it to the game",
        (false, true, true) => "Aim and fire are latched: drag any value. L lets go",
        (false, true, false) => "The game has the keyboard. Esc gives it back",
    }
}
