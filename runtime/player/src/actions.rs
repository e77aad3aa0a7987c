//! Reads the keys of a game's own actions.

use std::collections::BTreeSet;

use egui::Key;
use levelsmith_runtime::basics::Button;
use levelsmith_runtime::schema::{Name, Registry};
use levelsmith_runtime::sim::Action;

use crate::gamepad;
use crate::keys::Keys;

/// A game has bound an action to a name that no key has.
#[derive(Debug, thiserror::Error)]
#[error("the action `{action}` is bound to `{name}`, but no key is called that")]
pub struct UnknownKey {
    action: &'static str,
    name: &'static str,
}

/// Makes sure that every action of `registry` can be pressed.
///
/// # Errors
/// The first name that means nothing.
pub fn check_actions(registry: &Registry) -> Result<(), UnknownKey> {
    let buttons = registry.hooks::<Button>().map(|button| &button.action);
    registry.all_actions().chain(buttons).try_for_each(|action| {
        let unknown = action.keys.iter().find(|name| Key::from_name(name).is_none());
        unknown.map_or(Ok(()), |name| Err(UnknownKey { action: action.name, name }))
    })
}

#[derive(Clone, Debug, Default)]
pub(crate) struct HeldActions {
    held: BTreeSet<&'static str>,
    tapped: BTreeSet<&'static str>,
}

impl HeldActions {
    pub fn read(&mut self, keyboard: &Keys, actions: &[Action]) {
        self.release();
        for action in actions {
            let mut keys = action.keys.iter().filter_map(|name| Key::from_name(name));
            if keys.clone().any(|key| keyboard.is_down(key)) || gamepad::holds_any(action.buttons) {
                self.held.insert(action.name);
            }
            if keys.any(|key| keyboard.was_pressed(key)) {
                self.tapped.insert(action.name);
            }
        }
    }

    pub fn release(&mut self) {
        self.held.clear();
    }

    /// The names for the next tick.
    pub fn take(&mut self) -> Vec<Name> {
        std::mem::take(&mut self.tapped)
            .union(&self.held)
            .map(|name| Name::new_static(name))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JUMP: Action = Action::new("jump", &["Space", "Up"]);

    fn frame(ctx: &egui::Context, held: &mut HeldActions, presses: &[bool]) {
        let key = Key::ArrowUp;
        let modifiers = egui::Modifiers::NONE;
        let event = |pressed: &bool| egui::Event::Key {
            key,
            physical_key: None,
            pressed: *pressed,
            repeat: false,
            modifiers,
        };
        let input =
            egui::RawInput { events: presses.iter().map(event).collect(), ..Default::default() };
        let mut output = ctx.run_ui(input, |ui| {
            crate::follow_keys(ui.ctx());
            held.read(&Keys::of(ui.ctx()), &[JUMP]);
        });
        output.textures_delta.clear();
    }

    #[test]
    fn a_held_key_counts_on_every_tick_and_a_tap_on_one() {
        let ctx = egui::Context::default();
        let mut held = HeldActions::default();
        frame(&ctx, &mut held, &[true]);
        assert_eq!([held.take(), held.take()], [["jump"], ["jump"]]);
        frame(&ctx, &mut held, &[false]);
        assert!(held.take().is_empty());
        frame(&ctx, &mut held, &[true, false]);
        frame(&ctx, &mut held, &[]);
        assert_eq!([held.take().len(), held.take().len()], [1, 0]);
    }

    #[test]
    fn a_misspelt_key_is_named() {
        let mut registry = Registry::standard();
        assert!(check_actions(registry.action(JUMP)).is_ok());
        let error = check_actions(registry.action(Action::new("dash", &["Shfit"]))).unwrap_err();
        assert!(error.to_string().contains("`dash` is bound to `Shfit`"));
    }
}
