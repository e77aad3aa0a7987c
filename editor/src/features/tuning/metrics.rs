//! How the whole run went, beside the run before or beside each set of tweaks.

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use levelsmith_runtime::schema::Fields;

use super::hint;
use crate::play::SetComparison;
use crate::ui::{Metric, Palette, read_as};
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
    let mut columns = vec![("This run", Some(timeline.trace().metrics()))];
    if sets.len() > 1 {
        let found = SetComparison::follow(
            comparison,
            ui.ctx(),
            run,
            workspace.tab().authored().level(),
            &sets,
        );
        match found {
            Ok(found) => {
                let sets = sets.iter().enumerate();
                columns.extend(sets.map(|(index, set)| (set.name.as_str(), found.get(index))));
            }
            Err(crash) => {
                let text = format!("The sets cannot be compared, because {crash}");
                ui.colored_label(Palette::of(ui).error, text);
            }
        }
    } else if let Some(ghost) = timeline.ghost().filter(|ghost| ghost.ticks() == timeline.end()) {
        columns.push(("Before", Some(ghost.metrics())));
    }
    table(ui, &shown, &columns);
}

fn table(ui: &mut Ui, shown: &[Metric], columns: &[(&str, Option<&Fields>)]) {
    const TITLE_WIDTH: f32 = 98.0;
    let palette = Palette::of(ui);
    let width =
        ((ui.available_width() - TITLE_WIDTH) / columns.len() as f32).floor().clamp(42.0, 80.0);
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
            let text =
                |metrics: Option<&Fields>| metrics.map_or("…".into(), |it| metric.text(it));
            let differs = columns.iter().any(|(_, metrics)| text(*metrics) != text(columns[0].1));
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
