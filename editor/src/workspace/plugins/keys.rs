//! Which key runs which command, with the user's own choices.

use egui::{Key, KeyboardShortcut, ModifierNames, Modifiers};

use super::Command;
use crate::workspace::Workspace;

const MODIFIERS: [(&str, Modifiers); 3] =
    [("Ctrl+", Modifiers::COMMAND), ("Alt+", Modifiers::ALT), ("Shift+", Modifiers::SHIFT)];

/// As the settings hold it, on every platform.
fn written(keys: KeyboardShortcut) -> String {
    let held = MODIFIERS.iter().filter(|(_, modifier)| keys.modifiers.contains(*modifier));
    held.map(|(name, _)| *name).chain([keys.logical_key.name()]).collect()
}

fn read(mut text: &str) -> Option<(Modifiers, Key)> {
    let mut modifiers = Modifiers::NONE;
    for (name, modifier) in MODIFIERS {
        if let Some(rest) = text.strip_prefix(name) {
            modifiers |= modifier;
            text = rest;
        }
    }
    Some((modifiers, Key::from_name(text)?))
}

impl Workspace {
    fn keys_of(&self, command: &Command) -> Vec<(Modifiers, Key)> {
        let chosen = self.settings.keys.get(command.id);
        chosen.map_or_else(|| command.keys.clone(), |text| Vec::from_iter(read(text)))
    }

    /// The user's choice goes before any command's own key.
    pub(crate) fn command_bound_to(&self, pressed: Modifiers, key: Key) -> Option<&Command> {
        let is_pressed =
            |(modifiers, bound): &(_, Key)| *bound == key && pressed.matches_exact(*modifiers);
        let bound = self.commands().filter(|command| self.keys_of(command).iter().any(is_pressed));
        bound.max_by_key(|command| self.settings.keys.contains_key(command.id))
    }

    /// The first key of the command `id` as this platform writes it, or empty.
    pub fn shortcut(&self, id: &str) -> String {
        let is_mac = self.ctx.os().is_mac();
        let names = if is_mac { ModifierNames::SYMBOLS } else { ModifierNames::NAMES };
        let is_own = |(modifiers, key): &(_, _)| {
            self.command_bound_to(*modifiers, *key).is_some_and(|bound| bound.id == id)
        };
        let first =
            self.command(id).and_then(|command| self.keys_of(command).into_iter().find(is_own));
        first.map_or_else(String::new, |(modifiers, key)| {
            KeyboardShortcut::new(modifiers, key).format(&names, is_mac)
        })
    }

    pub(in crate::workspace) fn rebind(&mut self, id: &str, keys: Option<KeyboardShortcut>) {
        let text = keys.map(written).unwrap_or_default();
        let loser = keys.and_then(|it| self.command_bound_to(it.modifiers, it.logical_key));
        if let Some(name) = loser.filter(|it| it.id != id).map(|it| it.name) {
            self.inform(format!("{text} no longer runs {name}"));
        }
        self.settings.keys.values_mut().filter(|old| **old == text).for_each(String::clear);
        self.settings.keys.insert(id.to_owned(), text);
    }
}
