//! How the runs went as a whole, in each scene and in each encounter, beside the playtest before.

use egui::text::LayoutJob;
use egui::{Color32, CursorIcon, FontId, Label, RichText, Sense, TextFormat, Ui};
use levelsmith_runtime::playtest::{Measure, Place, Section};
use lucide_icons::Icon;

use super::place_name;
use crate::play::Session;
use crate::ui::{Metric, Palette, counted, icon, read_as};

/// Gives the number that was clicked.
pub fn show(ui: &mut Ui, session: &Session) -> Option<Measure> {
    let registry = session.subject.authored.registry();
    let report = &session.findings.report;
    let before = session.before.as_ref().filter(|_| session.runs_done().is_none());
    let names = [Section::WIN_RATE].into_iter().chain(Section::METRICS.into_iter().take(2));
    let metrics: Vec<_> = names.map(|name| Metric::named(name, registry)).collect();
    let mut clicked = None;
    let width = (ui.available_width() / 4.0 - 14.0).max(60.0);
    let grid = egui::Grid::new("sections").striped(true).min_row_height(18.0).spacing([12.0, 1.0]);
    grid.min_col_width(width.min(110.0)).show(ui, |ui| {
        ui.label("");
        metrics
            .iter()
            .for_each(|metric| _ = ui.label(RichText::new(metric.title()).small().weak()));
        ui.end_row();
        let is_one_scene = report.scenes.len() == 1;
        for section in
            report.sections().filter(|it| !is_one_scene || !matches!(it.place, Place::Scene { .. }))
        {
            title(ui, section);
            let earlier =
                before.and_then(|it| it.report.sections().find(|it| it.place == section.place));
            for metric in &metrics {
                if cell(ui, metric, section, earlier) {
                    clicked = Some(Measure {
                        place: section.place.clone(),
                        metric: metric.headline.name.as_str().into(),
                    });
                }
            }
            ui.end_row();
        }
    });
    ui.horizontal_wrapped(|ui| {
        let is_other =
            |it: &Metric| metrics.iter().all(|shown| shown.headline.name != it.headline.name);
        for metric in Metric::of_bots(registry).into_iter().filter(is_other) {
            let Some(number) = report.typical(&metric.headline.name) else { continue };
            ui.label(
                RichText::new(format!("{} {}  ", metric.title(), metric.format(number)))
                    .small()
                    .weak(),
            );
        }
    });
    clicked
}

fn title(ui: &mut Ui, section: &Section) {
    let name = place_name(&section.place);
    let label = ui.horizontal(|ui| match section.place {
        Place::Run => ui.strong(name),
        Place::Scene { .. } => ui.label(name),
        Place::Encounter { .. } => {
            ui.add_space(6.0);
            ui.label(icon(Icon::Swords).size(11.0).weak());
            ui.label(name)
        }
    });
    label.inner.on_hover_text(format!("{} came here", counted(section.runs, "run", "runs")));
}

/// The median and its spread, and what has become of it. Says whether it was clicked.
fn cell(ui: &mut Ui, metric: &Metric, section: &Section, earlier: Option<&Section>) -> bool {
    let palette = Palette::of(ui);
    let name = metric.headline.name.as_str();
    let text =
        |section: &Section| section.typical(name).map_or("–".into(), |it| metric.format(it));
    let (bounds, meaning) = match section.sample(name) {
        Some(wins) if name == Section::WIN_RATE => {
            (wins.share_bounds(), "The true rate most likely lies in this range")
        }
        sample => (sample.and_then(|it| it.spread()), "The median, and where 8 runs in 10 lie"),
    };
    let mut job = LayoutJob::default();
    let mut add = |text: &str, size: f32, color: Color32| {
        let format = TextFormat {
            valign: egui::Align::Center,
            ..TextFormat::simple(FontId::proportional(size), color)
        };
        job.append(text, if job.is_empty() { 0.0 } else { 6.0 }, format);
    };
    add(&text(section), 12.5, palette.strong);
    if let Some((low, high)) = bounds.filter(|(low, high)| low != high && section.runs > 1) {
        let scale = if metric.headline.is_share { 100.0 } else { 1.0 };
        let decimals = usize::from(high * scale < 10.0);
        add(&format!("{:.decimals$}–{:.decimals$}", low * scale, high * scale), 10.5, palette.weak);
    }
    let change = earlier.filter(|it| it.sample(name) != section.sample(name)).map(|earlier| {
        match section.differs_from(earlier, name) {
            true => (format!("was {}", text(earlier)), palette.accent),
            false => ("within noise".to_owned(), palette.weak),
        }
    });
    change.iter().for_each(|(text, color)| add(text, 10.5, *color));
    let was = earlier.map(|earlier| format!("\nThe playtest before had {}.", text(earlier)));
    let help = format!("{meaning}.{}\nClick to make it a target.", was.unwrap_or_default());
    let change = change.map(|(text, _)| format!(", {text}")).unwrap_or_default();
    let spoken =
        format!("{}, {}: {}{change}", place_name(&section.place), metric.title(), text(section));
    let label =
        read_as(ui.add(Label::new(job).extend().selectable(false).sense(Sense::click())), &spoken);
    label.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked()
}
