//! How the whole run went, beside the run before or beside each set of tweaks.

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use levelsmith_runtime::replay::Takeover;
use levelsmith_runtime::schema::Fields;

use super::hint;
use crate::play::SetComparison;
use crate::ui::{BOT_COLOR, Metric, Palette, read_as, takeover_note};
use crate::workspace::Workspace;

pub fn show(ui: &mut Ui, comparison: &mut Option<SetComparison>, workspace: &Workspace) {
    let Some(run) = workspace.tab().run() else {
        *comparison = None;
        return hint(
            ui,
            "Press F5 to play. Then pause, change a field, and the same fight is played again.",
        );
    };
    let shown = Metric::all(run.game().level().registry());
    if shown.is_empty() {
        return hint(ui, "This game has no metrics. Its code adds them with `Registry::metrics`.");
    }
    let timeline = run.timeline();
    let sets = workspace.tweak_sets();
    let trace = timeline.trace();
    let mut columns = vec![("This run", Some((trace.metrics(), trace.takeover())))];
    if sets.len() > 1 && !run.is_recording() {
        let authored = workspace.tab().authored().level();
        match SetComparison::follow(comparison, ui.ctx(), run, authored, &sets) {
            Ok(found) => {
                let column =
                    |index: usize| found.get(index).map(|(metrics, bot)| (metrics, bot.as_ref()));
                columns.extend(
                    sets.iter().enumerate().map(|(index, set)| (set.name.as_str(), column(index))),
                );
            }
            Err(crash) => {
                let text = format!("The sets cannot be compared, because {crash}");
                ui.colored_label(Palette::of(ui).error, text);
            }
        }
    } else if let Some(ghost) = timeline.comparable_ghost() {
        columns.push(("Before", Some((ghost.metrics(), ghost.takeover()))));
    }
    table(ui, &shown, &columns);
    for (name, takeover) in columns.iter().filter_map(|(name, it)| Some((name, (*it)?.1?))) {
        ui.label(
            RichText::new(format!("{} in {name}", takeover_note(takeover)))
                .small()
                .color(BOT_COLOR),
        );
    }
    if sets.len() > 1 && run.is_recording() {
        hint(ui, "Pause to compare the sets.");
    }
}

/// A run's metrics and a bot's part in it, once they are known.
type Column<'a> = Option<(&'a Fields, Option<&'a Takeover>)>;

fn table(ui: &mut Ui, shown: &[Metric], columns: &[(&str, Column<'_>)]) {
    const TITLE_WIDTH: f32 = 98.0;
    let palette = Palette::of(ui);
    let width =
        ((ui.available_width() - TITLE_WIDTH) / columns.len() as f32).floor().clamp(52.0, 80.0);
    let cell = |ui: &mut Ui, width: f32, align: Align, text: RichText| {
        let (_, area) = ui.allocate_space(vec2(width, 17.0));
        let layout = Layout::top_down(align);
        ui.new_child(egui::UiBuilder::new().max_rect(area).layout(layout))
            .add(Label::new(text.small()).truncate())
    };
    egui::ScrollArea::horizontal().id_salt("metrics").show(ui, |ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) =
            (egui::Vec2::ZERO, 17.0);
        ui.horizontal(|ui| {
            ui.add_space(TITLE_WIDTH);
            columns
                .iter()
                .for_each(|(name, _)| _ = cell(ui, width, Align::Max, RichText::new(*name).weak()));
        });
        for metric in shown {
            let title = metric.title();
            let text = |column: Column<'_>| {
                column.map_or("…".into(), |(it, bot)| metric.marked_text(it, bot))
            };
            let bare = |column: Column<'_>| column.map(|(metrics, _)| metric.text(metrics));
            let differs = columns.iter().any(|(_, column)| bare(*column) != bare(columns[0].1));
            let color = if differs { palette.accent } else { palette.text };
            let help = metric.help.as_str();
            ui.horizontal(|ui| {
                cell(ui, TITLE_WIDTH, Align::Min, RichText::new(title).weak()).on_hover_text(help);
                for (column, metrics) in columns {
                    let name = format!("{title}, {column}: {}", text(*metrics));
                    read_as(
                        cell(ui, width, Align::Max, RichText::new(text(*metrics)).color(color)),
                        &name,
                    );
                }
            });
        }
    });
}
