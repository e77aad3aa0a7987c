//! The one table of commands, which the menus, the toolbar and the keys share.

mod edit;
pub mod entities;
mod file;
mod help;
pub mod play;
pub mod tiles;
mod tools;
mod view;

pub use edit::{CONTEXT_MENU, COPY, CUT, REDO, UNDO, paste_text};
use egui::{Key, KeyboardShortcut, Modifiers};
pub use file::ADD_ASSET;
use lucide_icons::Icon;
pub use play::{PLAY, TRANSPORT};
pub use tools::{SELECT_TOOL, TOOLS};
pub use view::{FRAME, SWITCHES};

use crate::workspace::Workspace;

pub const PLAIN: Modifiers = Modifiers::NONE;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
/// Cmd on macOS.
pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Something that the user can ask for by name.
pub struct Command {
    pub name: &'static str,
    pub icon: Option<Icon>,
    /// Menus show the first.
    pub keys: &'static [(Modifiers, Key)],
    /// Whether holding its key runs it again and again.
    pub repeats: bool,
    enabled: fn(&Workspace) -> bool,
    checked: Option<fn(&Workspace) -> bool>,
    run: fn(&mut Workspace),
    /// What it stands for while the tab is attached to a game.
    attached: Option<&'static Command>,
}

impl Command {
    pub const fn new(name: &'static str, run: fn(&mut Workspace)) -> Self {
        Self {
            name,
            icon: None,
            keys: &[],
            repeats: false,
            enabled: |_| true,
            checked: None,
            run,
            attached: None,
        }
    }

    pub const fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub const fn keys(self, keys: &'static [(Modifiers, Key)]) -> Self {
        Self { keys, ..self }
    }

    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub const fn enabled_if(self, enabled: fn(&Workspace) -> bool) -> Self {
        Self { enabled, ..self }
    }

    pub const fn checked_if(self, checked: fn(&Workspace) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    pub const fn when_attached(self, command: &'static Self) -> Self {
        Self { attached: Some(command), ..self }
    }

    fn acting(&self, workspace: &Workspace) -> &Self {
        self.attached.filter(|_| workspace.tab().attachment().is_some()).unwrap_or(self)
    }

    pub fn is_enabled(&self, workspace: &Workspace) -> bool {
        (self.acting(workspace).enabled)(workspace)
    }

    pub fn is_checked(&self, workspace: &Workspace) -> bool {
        self.acting(workspace).checked.is_some_and(|checked| checked(workspace))
    }

    /// Does nothing while it is not enabled.
    pub fn run(&self, workspace: &mut Workspace) {
        if self.is_enabled(workspace) {
            (self.acting(workspace).run)(workspace);
        }
    }

    /// Its first key as this platform writes it, or empty.
    pub fn shortcut(&self, ctx: &egui::Context) -> String {
        let names = if ctx.os().is_mac() {
            egui::ModifierNames::SYMBOLS
        } else {
            egui::ModifierNames::NAMES
        };
        let format = |(modifiers, key): &(_, _)| {
            KeyboardShortcut::new(*modifiers, *key).format(&names, ctx.os().is_mac())
        };
        self.keys.first().map(format).unwrap_or_default()
    }
}

/// Commands that belong together. A menu draws a line between its sections.
pub type Section = &'static [&'static Command];

pub struct Menu {
    pub title: &'static str,
    pub sections: &'static [Section],
}

pub static MENUS: &[Menu] = &[
    Menu { title: "File", sections: file::MENU },
    Menu { title: "Edit", sections: edit::MENU },
    Menu { title: "Entity", sections: entities::MENU },
    Menu { title: "View", sections: view::MENU },
    Menu { title: "Tools", sections: TOOLS },
    Menu { title: "Tiles", sections: tiles::MENU },
    Menu { title: "Game", sections: play::MENU },
    Menu { title: "Help", sections: help::MENU },
];

/// Commands that have keys, and no place in a menu.
static KEYS_ONLY: &[Section] = &[edit::NUDGES];

pub fn all() -> impl Iterator<Item = &'static Command> {
    let sections = MENUS.iter().flat_map(|menu| menu.sections).chain(KEYS_ONLY);
    sections.flat_map(|section| section.iter().copied())
}

pub fn bound_to(pressed: Modifiers, key: Key) -> Option<&'static Command> {
    all().find(|command| {
        command
            .keys
            .iter()
            .any(|(modifiers, bound)| *bound == key && pressed.matches_exact(*modifiers))
    })
}

pub fn has_selection(workspace: &Workspace) -> bool {
    workspace.tab().selected().next().is_some()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_name_or_key_is_used_twice() {
        let (mut names, mut keys) = (HashSet::new(), HashSet::new());
        for command in super::all() {
            assert!(names.insert(command.name), "{} is there twice", command.name);
            assert!(
                command.keys.iter().all(|key| keys.insert(key)),
                "a key of {} is taken",
                command.name
            );
        }
    }
}
