//! The undo history: a click goes back or forward to any step.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::workspace::{Action, Actions, Dock, Panel, Plugins, Workspace};

pub fn register(plugins: &mut Plugins) {
    plugins.panel(History);
}

struct History;

impl Panel for History {
    fn title(&self) -> &'static str {
        "History"
    }

    fn dock(&self) -> Dock {
        Dock::Right
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let history = workspace.tab().document().history();
        let start = if workspace.tab().run().is_some() { "Start of this run" } else { "As opened" };
        let (labels, current): (Vec<_>, _) =
            (std::iter::once(start).chain(history.labels()).collect(), history.done_count());
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, ui.spacing().interact_size.y, labels.len(), |ui, shown| {
            for step in shown {
                let text = if step > current {
                    RichText::new(labels[step]).weak()
                } else {
                    RichText::new(labels[step])
                };
                let row =
                    Button::selectable(step == current, (text, egui::Atom::grow())).truncate();
                if ui.add(row.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
                    actions.push(Action::GoToStep(step));
                }
            }
        });
    }
}
