//! Damage by source, enemy and weapon, as a mean of the runs.

use egui::{Color32, RichText, Ui};
use indexmap::IndexMap;
use levelsmith_runtime::playtest::{Place, Report};
use levelsmith_runtime::schema::Name;

use super::place_name;
use crate::ui::{Palette, figure_row, read_as};

pub fn show(ui: &mut Ui, report: &Report, place: &mut Place) {
    let section =
        report.sections().find(|section| section.place == *place).unwrap_or(&report.whole);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for other in report.sections() {
            let name = RichText::new(place_name(&other.place)).small();
            if ui.selectable_label(other.place == section.place, name).clicked() {
                place.clone_from(&other.place);
            }
        }
    });
    let Palette { error, warning, .. } = *Palette::of(ui);
    let lists = [
        ("Taken, by source", &section.taken.by_source, error),
        ("Taken, by enemy", &section.taken.by_enemy, error),
        ("Taken, by weapon", &section.taken.by_weapon, error),
        ("Dealt, by enemy", &section.dealt.by_enemy, warning),
        ("Dealt, by weapon", &section.dealt.by_weapon, warning),
    ];
    ui.spacing_mut().item_spacing.x = 14.0;
    ui.columns(lists.len(), |columns| {
        for (ui, (title, amounts, color)) in columns.iter_mut().zip(lists) {
            list(ui, title, amounts, color);
        }
    });
}

fn list(ui: &mut Ui, title: &str, amounts: &IndexMap<Name, f32>, color: Color32) {
    const MOST_SHOWN: usize = 30;
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(title).small().weak());
    let most = amounts.values().copied().fold(f32::MIN_POSITIVE, f32::max);
    for (name, amount) in amounts.iter().take(MOST_SHOWN) {
        let size = egui::vec2(ui.available_width() * amount / most, crate::ui::FIGURE_ROW_HEIGHT);
        let bar = egui::Rect::from_min_size(ui.cursor().min, size);
        ui.painter().rect_filled(
            bar.expand2(egui::vec2(3.0, 0.0)),
            2.0,
            color.gamma_multiply(0.25),
        );
        figure_row(ui, RichText::new(name.as_str()).small(), |ui| {
            let decimals = usize::from(*amount < 10.0);
            let text = format!("{amount:.decimals$}");
            read_as(ui.label(RichText::new(&text).small()), &format!("{title}: {name} {text}"));
        });
    }
}
