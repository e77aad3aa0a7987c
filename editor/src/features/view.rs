//! The View menu.

use egui::Key;
use lucide_icons::Icon;

use crate::workspace::{
    Actions, CTRL, Command, FileAction, Framing, Menu, PLAIN, Plugins, SHIFT, Tab, ViewAction,
    Workspace,
};

pub fn register(plugins: &mut Plugins) {
    let camera = [
        Command::doing("view.frame", "Frame the selection", ViewAction::Frame(Framing::Selection))
            .icon(Icon::Scan)
            .key(PLAIN, Key::F)
            .in_menu(Menu::Context, 20),
        Command::doing("view.frame_scene", "Frame the scene", ViewAction::Frame(Framing::Scene))
            .key(SHIFT, Key::F)
            .key(PLAIN, Key::Home),
        Command::doing("view.zoom_in", "Zoom in", ViewAction::Zoom(1))
            .icon(Icon::ZoomIn)
            .key(PLAIN, Key::Plus)
            .key(SHIFT, Key::Plus)
            .key(PLAIN, Key::Equals)
            .repeating(),
        Command::doing("view.zoom_out", "Zoom out", ViewAction::Zoom(-1))
            .icon(Icon::ZoomOut)
            .key(PLAIN, Key::Minus)
            .repeating(),
    ];
    plugins.menu(Menu::VIEW, 10, camera);
    let switches = [
        Command::switch("view.grid", "Grid", |it| it.settings.shows_grid, ViewAction::ShowGrid)
            .icon(Icon::Grid3x3)
            .key(PLAIN, Key::G),
        Command::switch("view.snap", "Snap to the grid", |it| it.settings.snaps, ViewAction::Snap)
            .icon(Icon::Magnet)
            .key(SHIFT, Key::G),
        Command::switch(
            "view.overlay",
            "Colliders, ranges and paths",
            |it| it.settings.shows_overlay,
            ViewAction::ShowOverlay,
        )
        .icon(Icon::ScanEye)
        .key(PLAIN, Key::F3),
    ];
    plugins.menu(Menu::VIEW, 20, switches.map(|command| command.in_menu(Menu::Switches, 10)));
    let window = [
        Command::new("view.next_scene", "Next scene", next_scene)
            .key(CTRL, Key::PageDown)
            .enabled_if(|workspace| workspace.tabs().len() > 1),
        Command::switch(
            "view.light_theme",
            "Light theme",
            |it| it.settings.is_light,
            ViewAction::UseLightTheme,
        )
        .icon(Icon::Sun),
        Command::switch(
            "view.built_in",
            "Hide the built-in assets",
            |it| it.settings.hides_built_in,
            ViewAction::HideBuiltIn,
        ),
        Command::switch(
            "view.scroll_pans",
            "Scrolling pans, and zooms with Ctrl",
            |it| it.settings.scroll_pans,
            ViewAction::ScrollPans,
        ),
    ];
    plugins.menu(Menu::VIEW, 30, window);
}

fn next_scene(workspace: &Workspace, actions: &mut Actions) {
    let all = workspace.tabs().iter().map(Tab::id);
    if let Some(next) = all.cycle().skip_while(|id| *id != workspace.tab().id()).nth(1) {
        actions.push(FileAction::ShowTab(next));
    }
}
