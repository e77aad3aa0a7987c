//! Every key and mouse gesture.

use egui::{ScrollArea, Ui};

use super::{Dialog, Flow, buttons};
use crate::commands::MENUS;
use crate::ui::{primary_button, semibold};
use crate::workspace::Workspace;

/// What no command stands for.
const GESTURES: [(&str, &[(&str, &str)]); 2] = [
    (
        "Mouse",
        &[
            ("Zoom at the cursor", "Wheel"),
            ("Pan", "Middle or Space drag"),
            ("Invert snapping", "Hold Ctrl"),
            ("Add to the selection", "Shift+click or drag"),
            ("Select what is behind", "Alt+click"),
            ("Nudge a pixel, a cell", "Arrows, Shift+arrows"),
            ("Cancel the gesture", "Esc"),
        ],
    ),
    (
        "While the game plays",
        &[
            ("Move", "WASD or arrows"),
            ("Shoot", "Click or Space"),
            ("Switch weapons", "Q"),
            ("Pick up, drop", "E, X"),
            ("Reload", "R"),
            ("Select", "Right-click"),
            ("Take the keyboard back", "Esc"),
        ],
    ),
];

pub struct Shortcuts;

fn group(ui: &mut Ui, title: &str, rows: &[(&str, String)]) {
    ui.label(semibold(title));
    for (name, keys) in rows {
        egui::Sides::new().height(16.0).shrink_left().truncate().show(
            ui,
            |ui| ui.label(*name),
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

    fn show(&mut self, ui: &mut Ui, _workspace: &mut Workspace) -> Flow {
        let of_menu = MENUS.iter().map(|menu| {
            let commands =
                menu.sections.iter().copied().flatten().filter(|command| !command.keys.is_empty());
            (
                menu.title,
                commands
                    .map(|command| (command.name, command.shortcut(ui.ctx())))
                    .collect::<Vec<_>>(),
            )
        });
        let of_gestures = GESTURES.map(|(title, rows)| {
            (title, rows.iter().map(|(name, keys)| (*name, (*keys).to_owned())).collect())
        });
        let groups: Vec<_> =
            of_menu.chain(of_gestures).filter(|(_, rows)| !rows.is_empty()).collect();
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
