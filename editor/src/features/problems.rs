//! The errors and warnings that `levelsmith check` would report.

use egui::{AtomExt, Button, RichText, ScrollArea, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::{Fix, Problem};
use lucide_icons::Icon;

use crate::ui::{Palette, counted, icon, rest_of_row, row_from_right};
use crate::workspace::{
    Action, Actions, Dock, Framing, Panel, Plugins, Tab, ViewAction, Workspace,
};

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Problems);
}

struct Problems;

/// Those of a file that cannot be used, and then those of the scene, unless that only stands in.
fn listed(tab: &Tab) -> Vec<&Problem> {
    let of_file = tab.file().problems().map_or(&[][..], |problems| problems);
    let of_scene = tab.problems().iter().filter(|_| !tab.file().is_stand_in());
    of_file.iter().chain(of_scene).collect()
}

fn summary(ui: &Ui, tab: &Tab) -> RichText {
    /// A quicker check would only make the line flicker.
    const PATIENCE: f64 = 0.5;
    if let Some(since) = tab.checking_since() {
        if ui.input(|input| input.time) > since + PATIENCE && tab.file().problems().is_none() {
            return RichText::new("Checking…").weak();
        }
        ui.request_repaint_after_secs(PATIENCE as f32);
    }
    let problems = listed(tab);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    match (errors, problems.len()) {
        (_, 0) => RichText::new("No problems"),
        (0, warnings) => {
            RichText::new(counted(warnings, "warning", "warnings")).color(Palette::of(ui).warning)
        }
        _ => RichText::new(counted(errors, "error", "errors")).color(Palette::of(ui).error),
    }
}

pub fn symbol(ui: &Ui, problem: &Problem) -> RichText {
    let palette = Palette::of(ui);
    if problem.is_error() {
        icon(Icon::CircleAlert).color(palette.error)
    } else {
        icon(Icon::TriangleAlert).color(palette.warning)
    }
}

impl Panel for Problems {
    fn title(&self) -> &'static str {
        "Problems"
    }

    fn caption(&self, ui: &Ui, workspace: &Workspace) -> RichText {
        summary(ui, workspace.tab())
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let problems = listed(workspace.tab());
        if problems.is_empty() {
            ui.weak("Nothing is wrong with this scene.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            problems.len(),
            |ui, rows| {
                for problem in &problems[rows] {
                    row_from_right(ui, ui.spacing().interact_size.y, |ui| {
                        problem
                            .fixes
                            .iter()
                            .rev()
                            .for_each(|fix| fix_button(ui, fix, workspace, actions));
                        rest_of_row(ui, |ui| row(ui, problem, actions));
                    });
                }
            },
        );
    }
}

fn fix_button(ui: &mut Ui, fix: &Fix, workspace: &Workspace, actions: &mut Actions) {
    match fix {
        Fix::Edit { label, edits } if ui.button(label).clicked() => {
            actions.edit(Transaction::new(label, edits.clone()))
        }
        Fix::Place(usual) => {
            let command = workspace.commands().find(|it| it.prefab.as_ref() == Some(usual));
            let prefab = command.and_then(|it| workspace.placed_by(it.id)).unwrap_or(usual.clone());
            if ui.button(format!("Place a {prefab}")).clicked() {
                actions.push(Action::Place(prefab));
            }
        }
        _ => {}
    }
}

fn row(ui: &mut Ui, problem: &Problem, actions: &mut Actions) {
    let file = problem.file.file_name().unwrap_or_default().to_string_lossy();
    let text = problem
        .entity
        .as_ref()
        .filter(|id| !problem.message.contains(&format!("`{id}`")))
        .map_or(problem.message.clone(), |id| format!("{id}: {}", problem.message));
    let button = Button::new((symbol(ui, problem), text.as_str().atom_shrink(true)))
        .shortcut_text(format!("{file}:{}:{}", problem.line, problem.column))
        .frame_when_inactive(false)
        .truncate()
        .min_size(egui::vec2(ui.available_width(), 0.0));
    let response = ui
        .add(button)
        .accessible_name(&text)
        .on_hover_ui(|ui| _ = ui.monospace(format!("{problem:#}")));
    if let Some(id) = problem.entity.clone().filter(|_| response.clicked()) {
        actions.select([id]);
        actions.push(ViewAction::Frame(Framing::Selection));
    }
}
