//! Gives commands other keys.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, ScrollArea, Ui};

use crate::ui::{self, Flow};
use crate::workspace::{Actions, Dialog, ViewAction, Workspace};

#[derive(Default)]
pub struct Rebinding {
    search: String,
    /// The command that gets the next key.
    listening: Option<&'static str>,
}

/// The first key of this frame, which nothing else then sees.
fn take_key(ui: &Ui) -> Option<(Modifiers, Key)> {
    use Key::{
        AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight,
    };
    let pressed = |event: &Event| match *event {
        Event::Key {
            key:
                AltLeft | AltRight | ControlLeft | ControlRight | ShiftLeft | ShiftRight | SuperLeft
                | SuperRight,
            ..
        } => None,
        Event::Key { key, pressed: true, modifiers, .. } => Some((modifiers, key)),
        _ => None,
    };
    let (modifiers, key) = ui.input(|input| input.events.iter().find_map(pressed))?;
    ui.input_mut(|input| input.consume_key(modifiers, key));
    Some((modifiers, key))
}

impl Dialog for Rebinding {
    fn title(&self) -> &str {
        "Change keys"
    }

    fn width(&self) -> f32 {
        460.0
    }

    fn can_escape(&self) -> bool {
        self.listening.is_none()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        if let Some((command, (modifiers, key))) =
            self.listening.and_then(|it| Some((it, take_key(ui)?)))
        {
            self.listening = None;
            match key {
                Key::Escape => {}
                Key::Backspace => actions.push(ViewAction::Rebind(command, None)),
                _ => actions
                    .push(ViewAction::Rebind(command, Some(KeyboardShortcut::new(modifiers, key)))),
            }
        }
        ui::search_field(ui, &mut self.search, "Search commands");
        ui.weak("Click a key, and press the new one. Backspace leaves the command with none.");
        let height = ui.ctx().content_rect().height() * 0.55;
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for command in
                    workspace.commands().filter(|it| ui::matches_search(it.name, &self.search))
                {
                    ui::row_from_right(ui, 22.0, |ui| {
                        let is_listening = self.listening == Some(command.id);
                        let keys = if is_listening {
                            "Press a key".into()
                        } else {
                            workspace.shortcut(command.id)
                        };
                        ui.add_space(12.0);
                        let button = Button::new(keys)
                            .selected(is_listening)
                            .min_size(egui::vec2(130.0, 20.0));
                        if ui
                            .add(button)
                            .accessible_name(format!("Key of {}", command.name))
                            .clicked()
                        {
                            self.listening = Some(command.id);
                        }
                        ui::label_in_rest(ui, command.name);
                    });
                }
            });
        ui::buttons(ui, |ui| {
            let closes = ui::primary_button(ui, "Close");
            if ui.button("Reset all keys").clicked() {
                actions.push(ViewAction::ResetKeys);
            }
            if closes { Flow::Close } else { Flow::Stay }
        })
    }
}
