//! The Help menu.

use egui::Key;
use lucide_icons::Icon;

use super::{CTRL_SHIFT, Command, PLAIN, Section};
use crate::dialogs::{CommandPalette, Question, Shortcuts};

pub static MENU: &[Section] = &[&[&PALETTE, &SHORTCUTS], &[&ABOUT]];

static PALETTE: Command = Command::new("Command palette…", CommandPalette::open)
    .icon(Icon::Search)
    .keys(&[(CTRL_SHIFT, Key::P)]);

static SHORTCUTS: Command =
    Command::new("Shortcuts…", |workspace| workspace.show_dialog(Shortcuts))
        .icon(Icon::Keyboard)
        .keys(&[(PLAIN, Key::F1)]);

static ABOUT: Command = Command::new("About Levelsmith", |workspace| {
    let text = concat!(
        "Version ",
        env!("CARGO_PKG_VERSION"),
        ". ",
        env!("CARGO_PKG_DESCRIPTION"),
        ".\n\nIt uses the Inter typeface and the Lucide icons."
    );
    workspace.show_dialog(Question::new("Levelsmith", text));
})
.icon(Icon::Info);
