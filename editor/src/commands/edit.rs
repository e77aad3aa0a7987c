//! The Edit menu, and the arrow keys.

use egui::Key;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::Scene;
use levelsmith_runtime::schema::EntityId;
use lucide_icons::Icon;

use super::{CTRL, CTRL_SHIFT, Command, PLAIN, SHIFT, Section, entities, has_selection, tiles};
use crate::document::arrange::Mover;
use crate::document::clipboard::{self, Landing};
use crate::document::{Document, Transaction, layers, placing, references};
use crate::panels;
use crate::tools::handles::{Grip, HeldOffset};
use crate::workspace::Workspace;

pub static MENU: &[Section] = &[
    &[&UNDO, &REDO],
    &[&CUT, &COPY, &PASTE, &DUPLICATE, &DELETE],
    &[&RENAME, &ADD_EMPTY, &SELECT_ALL],
];

/// For a right click on an entity.
pub static CONTEXT_MENU: Section = &[
    &RENAME,
    &DUPLICATE,
    &COPY,
    &PASTE,
    &DELETE,
    &super::FRAME,
    &entities::MAKE_PREFAB,
    &entities::OPEN_PREFAB,
    &entities::UNPACK,
];

pub static UNDO: Command = Command::new("Undo", |workspace| {
    step_history(workspace, "Undid", |d| d.history().undo_label(), Document::undo)
})
.icon(Icon::Undo2)
.keys(&[(CTRL, Key::Z)])
.repeating()
.enabled_if(|workspace| workspace.tab().document().history().undo_label().is_some());

pub static REDO: Command = Command::new("Redo", |workspace| {
    step_history(workspace, "Redid", |d| d.history().redo_label(), Document::redo)
})
.icon(Icon::Redo2)
.keys(&[(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)])
.repeating()
.enabled_if(|workspace| workspace.tab().document().history().redo_label().is_some());

fn step_history(
    workspace: &mut Workspace,
    verb: &str,
    label: fn(&Document) -> Option<&str>,
    step: fn(&mut Document),
) {
    if !workspace.cancel_gesture() {
        workspace
            .inform(format!("{verb}: {}", label(workspace.tab().document()).unwrap_or_default()));
        workspace.tab_mut().change_document(step);
    }
}

pub static COPY: Command = Command::new("Copy", |workspace| _ = copy_to_clipboard(workspace))
    .icon(Icon::Copy)
    .keys(&[(CTRL, Key::C)])
    .enabled_if(has_entities_or_tiles);

pub static CUT: Command = Command::new("Cut", |workspace| {
    copy_to_clipboard(workspace).into_iter().for_each(|()| DELETE.run(workspace))
})
.icon(Icon::Scissors)
.keys(&[(CTRL, Key::X)])
.enabled_if(has_entities_or_tiles);

static PASTE: Command = Command::new("Paste", |workspace| {
    workspace.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste)
})
.icon(Icon::ClipboardPaste)
.keys(&[(CTRL, Key::V)]);

static DUPLICATE: Command = Command::new("Duplicate", duplicate)
    .icon(Icon::CopyPlus)
    .keys(&[(CTRL, Key::D)])
    .enabled_if(has_selection);

static DELETE: Command = Command::new("Delete", delete)
    .icon(Icon::Trash2)
    .keys(&[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)])
    .enabled_if(has_entities_or_tiles);

static RENAME: Command = Command::new("Rename", panels::start_renaming)
    .icon(Icon::Pencil)
    .keys(&[(PLAIN, Key::F2)])
    .enabled_if(|workspace| {
        workspace
            .tab()
            .only_selected()
            .is_some_and(|(id, _)| workspace.tab().level().scene.contains(id))
    });

static ADD_EMPTY: Command = Command::new("Add an empty entity", |workspace| {
    let tab = workspace.tab();
    workspace.edit(placing::place_empty(tab.level(), tab.view.screen.view.center.round()));
})
.icon(Icon::Plus);

static SELECT_ALL: Command = Command::new("Select all", |workspace| {
    let (level, world) = (workspace.tab().level(), workspace.tab().world());
    let is_workable =
        |id: &&EntityId| world.entity(id).is_none_or(|it| layers::is_workable(world, it));
    workspace.tab_mut().selection = level.scene.ids().filter(is_workable).cloned().collect();
})
.keys(&[(CTRL, Key::A)]);

fn has_entities_or_tiles(workspace: &Workspace) -> bool {
    has_selection(workspace) || tiles::has_area(workspace)
}

fn copy_selection(workspace: &mut Workspace) -> Option<Scene> {
    let tab = workspace.tab();
    let copy = clipboard::copy(tab.level(), tab.world(), &tab.selection);
    copy.map_err(|error| workspace.complain(error)).ok().filter(|copy| !copy.is_empty())
}

fn copy_to_clipboard(workspace: &mut Workspace) -> Option<()> {
    if !has_selection(workspace) {
        return tiles::copy_area(workspace);
    }
    let copy = copy_selection(workspace)?;
    workspace.ctx.copy_text(copy.text());
    workspace.inform(format!("Copied {}", crate::ui::counted(copy.len(), "entity", "entities")));
    Some(())
}

/// Pastes under the cursor if that is in the viewport, and otherwise beside the originals.
pub fn paste_text(workspace: &mut Workspace, text: String) {
    let Ok(copy) = Scene::parse(text, "clipboard".as_ref()) else {
        return workspace.complain("The clipboard holds no entities");
    };
    if tiles::paste_stamp(workspace, &copy) {
        return;
    }
    let screen = workspace.tab().view.screen;
    let cursor = workspace.ctx.pointer_hover_pos().filter(|pos| screen.area().contains(*pos));
    let step = workspace.settings.cell();
    let landing =
        cursor.map_or(beside(workspace), |pos| Landing::Near { point: screen.world(pos), step });
    land(workspace, "Paste", copy, landing);
}

fn duplicate(workspace: &mut Workspace) {
    if let Some(copy) = copy_selection(workspace) {
        land(workspace, "Duplicate", copy, beside(workspace));
    }
}

fn beside(workspace: &Workspace) -> Landing {
    Landing::Offset(Vec2::new(1.0, -1.0) * workspace.settings.cell())
}

fn land(workspace: &mut Workspace, label: &str, copy: Scene, landing: Landing) {
    let tab = workspace.tab();
    workspace.edit(clipboard::paste(label, tab.level(), tab.world(), copy, landing));
}

fn delete(workspace: &mut Workspace) {
    if !has_selection(workspace) {
        return tiles::clear_area(workspace);
    }
    workspace.cancel_gesture();
    let tab = workspace.tab();
    workspace.edit(references::delete(tab.level(), tab.world(), &tab.selection));
}

macro_rules! nudge {
    ($name:literal, $key:ident, $way:ident) => {
        &Command::new($name, |workspace| nudge(workspace, Vec2::$way))
            .keys(&[(PLAIN, Key::$key), (SHIFT, Key::$key)])
            .repeating()
            .enabled_if(has_selection)
    };
}

pub static NUDGES: Section = &[
    nudge!("Nudge left", ArrowLeft, NEG_X),
    nudge!("Nudge right", ArrowRight, X),
    nudge!("Nudge up", ArrowUp, Y),
    nudge!("Nudge down", ArrowDown, NEG_Y),
];

/// By a pixel, or with Shift by a cell.
fn nudge(workspace: &mut Workspace, way: Vec2) {
    let by_cell = workspace.ctx.input(|input| input.modifiers.shift);
    let offset = way * if by_cell { workspace.settings.cell() } else { 1.0 };
    let tab = workspace.tab();
    let held = tab.only_selected().and_then(|(_, entity)| HeldOffset::of(tab.world(), entity));
    let movers = Mover::all(tab.world(), &tab.selection);
    let edits = movers
        .iter()
        .map(|mover| mover.moved_by(offset))
        .chain(held.map(|held| held.moved_to(held.point() + offset)));
    workspace.edit(Transaction::new("Nudge", edits));
}
