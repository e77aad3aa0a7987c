//! The File menu.

use egui::Key;
use lucide_icons::Icon;

use super::{CTRL, CTRL_SHIFT, Command, Section};
use crate::export::{EXPORT_GAME, EXPORT_JSON, EXPORT_PNG};
use crate::workspace::Workspace;

pub static MENU: &[Section] = &[
    &[&NEW, &NEW_PROJECT, &OPEN, &OPEN_SAMPLE, &RECOVER],
    &[&SAVE, &SAVE_AS],
    &[&ADD_ASSET, &IMPORT],
    &[&EXPORT_GAME, &EXPORT_JSON, &EXPORT_PNG, &EXPORT_TILED],
    &[&CLOSE, &QUIT],
];

static NEW: Command =
    Command::new("New scene", Workspace::new_scene).icon(Icon::FilePlus).keys(&[(CTRL, Key::N)]);

static OPEN: Command =
    Command::new("Open…", Workspace::ask_to_open).icon(Icon::FolderOpen).keys(&[(CTRL, Key::O)]);

static OPEN_SAMPLE: Command = Command::new("Open the sample", Workspace::open_sample);

static RECOVER: Command = Command::new("Recover unsaved work…", Workspace::offer_recovery);

static SAVE: Command =
    Command::new("Save", |workspace| workspace.save(None)).icon(Icon::Save).keys(&[(CTRL, Key::S)]);

static SAVE_AS: Command = Command::new("Save as…", |workspace| workspace.ask_to_save_as(None))
    .keys(&[(CTRL_SHIFT, Key::S)]);

static IMPORT: Command =
    Command::new("Import Tiled or LDtk…", Workspace::ask_to_import).icon(Icon::Import);

static EXPORT_TILED: Command = Command::new("Export to Tiled…", Workspace::ask_to_export_tiled);

static CLOSE: Command =
    Command::new("Close scene", |workspace| workspace.close_tab(workspace.tab().id()))
        .keys(&[(CTRL, Key::W)]);

static QUIT: Command = Command::new("Quit", Workspace::quit).keys(&[(CTRL, Key::Q)]);

static NEW_PROJECT: Command = Command::new("New project…", crate::dialogs::NewProject::open)
    .icon(Icon::FolderPlus)
    .keys(&[(CTRL_SHIFT, Key::N)]);

pub static ADD_ASSET: Command =
    Command::new("Add an image or a sound…", Workspace::ask_to_import_asset).icon(Icon::ImagePlus);
