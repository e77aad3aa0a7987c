//! After Stop: which of the run's tweaks go into the scene.

use egui::{Label, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use crate::play::{Home, Tweak, keeping};
use crate::ui::{Flow, Palette, buttons, primary_button};
use crate::workspace::step::Next;
use crate::workspace::{Action, Actions, Dialog, Workspace};

pub struct KeepTweaks {
    rows: Vec<Row>,
    /// What follows once the user has chosen.
    then: Vec<Action>,
}

struct Row {
    tweak: Tweak,
    is_kept: bool,
    home: Home,
}

impl KeepTweaks {
    pub fn new(tweaks: Vec<Tweak>, then: Vec<Action>) -> Self {
        let row = |tweak| Row { tweak, is_kept: true, home: Home::Scene };
        Self { rows: tweaks.into_iter().map(row).collect(), then }
    }

    fn table(&mut self, ui: &mut Ui) {
        let strong = Palette::of(ui).strong;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let before = value_column(ui, self.rows.iter().map(|row| &row.tweak.before));
        let after = value_column(ui, self.rows.iter().map(|row| &row.tweak.after));
        TableBuilder::new(ui)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
            .column(Column::remainder().clip(true))
            .column(before)
            .column(after)
            .column(Column::exact(110.0).clip(true))
            .min_scrolled_height(0.0)
            .max_scroll_height(300.0)
            .header(20.0, |mut header| {
                for title in ["Keep", "As authored", "Tweaked", "In"] {
                    header.col(|ui| _ = ui.weak(title));
                }
            })
            .body(|body| {
                body.rows(22.0, self.rows.len(), |mut cells| {
                    let Row { tweak, is_kept, home } = &mut self.rows[cells.index()];
                    cells.col(|ui| {
                        let text = crate::ui::fit_end(
                            ui,
                            &tweak.subject,
                            egui::TextStyle::Button,
                            ui.available_width() - 24.0,
                        );
                        ui.checkbox(is_kept, text)
                            .accessible_name(&tweak.subject)
                            .on_hover_text(&tweak.subject);
                    });
                    cells.col(|ui| _ = ui.weak(&tweak.before));
                    cells.col(|ui| {
                        _ = ui.add(Label::new(RichText::new(&tweak.after).color(strong)))
                    });
                    cells.col(|ui| pick_home(ui, tweak, home));
                });
            });
    }
}

/// No wider than its heading and its `values` need, which leaves the rest to the names.
fn value_column<'a>(ui: &Ui, values: impl Iterator<Item = &'a String>) -> Column {
    const HEADING: f32 = 76.0;
    const WIDEST: f32 = 110.0;
    let size = egui::TextStyle::Body.resolve(ui.style()).size;
    let widths = values.map(|text| crate::ui::fit_start(ui.painter(), text, size, WIDEST).size().x);
    Column::exact(widths.fold(HEADING, f32::max).ceil()).clip(true)
}

fn pick_home(ui: &mut Ui, tweak: &Tweak, home: &mut Home) {
    let own = if tweak.noun() == "prefab" { "Its prefab" } else { "Scene" };
    let Some(prefab) = tweak.prefab().filter(|_| tweak.noun() == "scene") else {
        ui.weak(own);
        return;
    };
    ui.spacing_mut().item_spacing.x = 1.0;
    let help = format!("Changes every {prefab}");
    for (choice, name, help) in
        [(Home::Scene, "Scene", "Changes only this one"), (Home::Prefab, "Prefab", &help)]
    {
        let button = ui.selectable_value(home, choice, name).on_hover_text(help);
        button.accessible_name(format!("{name} for {}", tweak.subject));
    }
}

impl Dialog for KeepTweaks {
    fn title(&self) -> &str {
        "Keep these tweaks?"
    }

    fn width(&self) -> f32 {
        700.0
    }

    fn can_escape(&self) -> bool {
        false
    }

    fn holds_work(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.label("The level is back as authored. You changed these while it played.");
        ui.scope(|ui| self.table(ui));
        let kept = self.rows.iter().filter(|row| row.is_kept).map(|row| (&row.tweak, row.home));
        let (keeps, drops) =
            buttons(ui, |ui| (primary_button(ui, "Keep"), ui.button("Drop all").clicked()));
        if keeps {
            match keeping(kept) {
                Ok(transaction) => actions.push(Action::Keep(transaction)),
                Err(error) => actions.complain(error),
            }
        } else if !drops {
            return Flow::Stay;
        }
        actions.push(Next::Follow(self.then.clone()));
        Flow::Submit
    }
}
