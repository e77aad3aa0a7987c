//! The Help menu.

mod palette;
mod rebinding;
mod shortcuts;

use egui::Key;
use lucide_icons::Icon;

use crate::workspace::{CTRL_SHIFT, Command, Menu, PLAIN, Plugins, Question};

const PALETTE: &str = "help.palette";
const SHORTCUTS: &str = "help.shortcuts";
const KEYS: &str = "help.keys";
const ABOUT: &str = concat!(
    "Version ",
    env!("CARGO_PKG_VERSION"),
    ". ",
    env!("CARGO_PKG_DESCRIPTION"),
    ".\n\nIt uses the Inter typeface and the Lucide icons."
);

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(PALETTE, |workspace, _| Ok(palette::CommandPalette::new(workspace)));
    plugins.dialog(SHORTCUTS, |_, _| Ok(shortcuts::Shortcuts));
    plugins.dialog(KEYS, |_, _| Ok(rebinding::Rebinding::default()));
    let lists = [
        Command::dialog(PALETTE, "Command palette…").icon(Icon::Search).key(CTRL_SHIFT, Key::P),
        Command::dialog(SHORTCUTS, "Shortcuts…").icon(Icon::Keyboard).key(PLAIN, Key::F1),
        Command::dialog(KEYS, "Change keys…"),
    ];
    plugins.menu(Menu::HELP, 10, lists);
    let about =
        Command::doing("help.about", "About Levelsmith", Question::new("Levelsmith", ABOUT));
    plugins.menu(Menu::HELP, 20, [about.icon(Icon::Info)]);
}
