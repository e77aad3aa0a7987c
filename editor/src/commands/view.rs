//! The View menu.

use egui::Key;
use lucide_icons::Icon;

use super::{CTRL, Command, PLAIN, SHIFT, Section};
use crate::viewport::{self, Framing};

pub static MENU: &[Section] =
    &[&[&FRAME, &FRAME_ALL, &ZOOM_IN, &ZOOM_OUT], SWITCHES, &[&NEXT_TAB, &LIGHT_THEME]];

/// The switches that the toolbar shows.
pub static SWITCHES: Section = &[&GRID, &SNAP, &OVERLAY];

pub static FRAME: Command = Command::new("Frame the selection", |workspace| {
    workspace.tab_mut().view.framing = Some(Framing::Selection)
})
.icon(Icon::Scan)
.keys(&[(PLAIN, Key::F)]);

static FRAME_ALL: Command = Command::new("Frame the scene", |workspace| {
    workspace.tab_mut().view.framing = Some(Framing::Scene)
})
.keys(&[(SHIFT, Key::F), (PLAIN, Key::Home)]);

static ZOOM_IN: Command =
    Command::new("Zoom in", |workspace| viewport::zoom_by_steps(workspace.tab_mut(), 1))
        .icon(Icon::ZoomIn)
        .keys(&[(PLAIN, Key::Plus), (SHIFT, Key::Plus), (PLAIN, Key::Equals)])
        .repeating();

static ZOOM_OUT: Command =
    Command::new("Zoom out", |workspace| viewport::zoom_by_steps(workspace.tab_mut(), -1))
        .icon(Icon::ZoomOut)
        .keys(&[(PLAIN, Key::Minus)])
        .repeating();

static GRID: Command = Command::new("Grid", |workspace| workspace.settings.shows_grid ^= true)
    .icon(Icon::Grid3x3)
    .keys(&[(PLAIN, Key::G)])
    .checked_if(|workspace| workspace.settings.shows_grid);

static SNAP: Command =
    Command::new("Snap to the grid", |workspace| workspace.settings.snaps ^= true)
        .icon(Icon::Magnet)
        .keys(&[(SHIFT, Key::G)])
        .checked_if(|workspace| workspace.settings.snaps);

static OVERLAY: Command = Command::new("Colliders, ranges and paths", |workspace| {
    workspace.settings.shows_overlay ^= true
})
.icon(Icon::ScanEye)
.keys(&[(PLAIN, Key::F3)])
.checked_if(|workspace| workspace.settings.shows_overlay);

static LIGHT_THEME: Command =
    Command::new("Light theme", |workspace| workspace.settings.is_light ^= true)
        .icon(Icon::Sun)
        .checked_if(|workspace| workspace.settings.is_light);

static NEXT_TAB: Command = Command::new("Next scene", |workspace| {
    let ids = workspace.tabs().iter().map(|tab| tab.id());
    let next = ids.cycle().skip_while(|id| *id != workspace.tab().id()).nth(1);
    next.into_iter().for_each(|id| workspace.activate(id));
})
.keys(&[(CTRL, Key::PageDown)])
.enabled_if(|workspace| workspace.tabs().len() > 1);
