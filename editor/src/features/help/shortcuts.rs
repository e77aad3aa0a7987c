//! Every key and mouse gesture.

use egui::{ScrollArea, Ui};

use crate::ui::{Flow, buttons, primary_button, semibold};
use crate::workspace::{Actions, Binding, Dialog, Menu, Workspace};

pub struct Shortcuts;

/// The keys of each menu, then what no command stands for.
fn groups(workspace: &Workspace) -> Vec<(&'static str, Vec<Binding>)> {
    let of_menu = |title| {
        let commands = workspace.sections(Menu::Bar(title)).into_iter().flatten();
        let bindings = commands.map(|it| Binding::new(it.name, &workspace.shortcut(it.id)));
        (title, bindings.filter(|binding| !binding.keys.is_empty()).collect())
    };
    let viewport = vec![
        Binding::new("Zoom at the cursor", "Wheel"),
        Binding::new("Pan", "Middle or Space drag, two fingers"),
        Binding::new("Invert snapping", "Hold Ctrl"),
        Binding::new("Add to the selection", "Shift+click or drag"),
        Binding::new("Select what is behind", "Alt+click"),
        Binding::new("Nudge a pixel, a cell", "Arrows, Shift+arrows"),
        Binding::new("Cancel the gesture", "Esc"),
    ];
    let mut playing = workspace.advice().bindings(workspace.tab().world());
    playing.push(Binding::new("Select", "Right-click"));
    playing.push(Binding::new("Take the keyboard back", "Esc"));
    let others = [("In the viewport", viewport), ("While the game plays", playing)];
    workspace.menu_titles().into_iter().map(of_menu).chain(others).collect()
}

fn group(ui: &mut Ui, title: &str, rows: &[Binding]) {
    ui.label(semibold(title));
    for Binding { action, keys } in rows {
        egui::Sides::new().height(16.0).shrink_left().truncate().show(
            ui,
            |ui| ui.label(action),
            |ui| ui.weak(keys),
        );
    }
    ui.add_space(10.0);
}

impl Dialog for Shortcuts {
    fn title(&self) -> &str {
        "Shortcuts"
    }

    fn width(&self) -> f32 {
        900.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, _: &mut Actions) -> Flow {
        let groups = groups(workspace);
        let height = ui.ctx().content_rect().height() - 160.0;
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 2.0);
            ui.columns(3, |columns| {
                for (title, rows) in &groups {
                    let shortest =
                        columns.iter_mut().min_by_key(|column| column.cursor().top() as i32);
                    shortest.into_iter().for_each(|column| group(column, title, rows));
                }
            });
        });
        if buttons(ui, |ui| primary_button(ui, "Close")) { Flow::Close } else { Flow::Stay }
    }
}
