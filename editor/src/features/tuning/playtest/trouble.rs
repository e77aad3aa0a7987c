//! Where runs were lost, and where the player is hurt most. A click goes there.

use egui::{Button, RichText, Ui};
use levelsmith_runtime::playtest::{Failure, HotSpot, Report};
use levelsmith_runtime::sim::TICKS_PER_SECOND;

use crate::ui::counted;
use crate::workspace::{Actions, PlaytestAction};

/// A run is shown from this long before its end.
const LEAD_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;

const MOST_SHOWN: usize = 50;

pub fn show(ui: &mut Ui, report: &Report, actions: &mut Actions) {
    ui.columns_const(|[left, right]| {
        heading(
            left,
            if report.failures.is_empty() { "No run was lost" } else { "Where runs were lost" },
        );
        for Failure { scene, position: [x, y], runs, why, seed, tick, entered_at, .. } in
            report.failures.iter().take(MOST_SHOWN)
        {
            let text = format!("{}: {why}", counted(*runs, "run", "runs"));
            if row(left, &text, &format!("{scene} {x}, {y}"), "Watch it happen") {
                let shown = tick.saturating_sub(LEAD_TICKS).max(*entered_at);
                actions.push(PlaytestAction::GoToRun(*seed, shown));
            }
        }
        heading(
            right,
            if report.hot_spots.is_empty() {
                "Nothing hurt the player"
            } else {
                "Where it hurts most"
            },
        );
        for HotSpot { scene, position: [x, y], damage, source, .. } in
            report.hot_spots.iter().take(MOST_SHOWN)
        {
            let text = format!("{damage:.1} a run, most from {source}");
            if row(right, &text, &format!("{scene} {x}, {y}"), "Go there") {
                actions.push(PlaytestAction::GoToPlace(scene.to_string(), [*x, *y].into()));
            }
        }
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(RichText::new(text).small().weak());
}

fn row(ui: &mut Ui, text: &str, place: &str, help: &str) -> bool {
    let button = Button::new(text).right_text(RichText::new(place).small().weak()).truncate();
    let button = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
    button
        .accessible_name(format!("{text}, in {place}"))
        .on_hover_text(format!("{text}\n{help}"))
        .clicked()
}
