//! Undo, the clipboard, deleting and selecting.

use egui::Key;
use levelsmith_model::document::clipboard::Landing;
use levelsmith_model::document::{Change, Luggage};
use levelsmith_model::document::{
    Transaction, clipboard, component_copy, layers, placing, references,
};
use levelsmith_model::painting::Ink;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::{EditError, Level, Scene, Side};
use levelsmith_runtime::schema::EntityId;
use lucide_icons::Icon;

use super::selecting::has_selection;
use super::tiles::{alike, selected_cells};
use crate::ui::counted;
use crate::workspace::{
    Action, Actions, CTRL, CTRL_SHIFT, Command, Menu, PLAIN, Plugins, Subject, Workspace, ids,
};

const DELETE: &str = "edit.delete";

pub fn register(plugins: &mut Plugins) {
    let history = [
        Command::doing(ids::UNDO, "Undo", Action::Undo)
            .icon(Icon::Undo2)
            .key(CTRL, Key::Z)
            .repeating()
            .enabled_if(|workspace| workspace.tab().document().history().undo_label().is_some()),
        Command::doing(ids::REDO, "Redo", Action::Redo)
            .icon(Icon::Redo2)
            .key(CTRL, Key::Y)
            .key(CTRL_SHIFT, Key::Z)
            .repeating()
            .enabled_if(|workspace| workspace.tab().document().history().redo_label().is_some()),
    ];
    plugins.menu(Menu::EDIT, 10, history);
    let clipboard = [
        Command::new(ids::CUT, "Cut", cut)
            .icon(Icon::Scissors)
            .key(CTRL, Key::X)
            .enabled_if(can_copy),
        Command::new(ids::COPY, "Copy", copy)
            .icon(Icon::Copy)
            .key(CTRL, Key::C)
            .enabled_if(can_copy),
        Command::with_subject(ids::PASTE, "Paste", paste)
            .icon(Icon::ClipboardPaste)
            .key(CTRL, Key::V),
        Command::new("edit.duplicate", "Duplicate", duplicate)
            .icon(Icon::CopyPlus)
            .key(CTRL, Key::D)
            .cancelling_gesture_if(|_| true)
            .enabled_if(has_selection),
        Command::new(DELETE, "Delete", delete)
            .icon(Icon::Trash2)
            .key(PLAIN, Key::Delete)
            .key(PLAIN, Key::Backspace)
            .cancelling_gesture_if(|_| true)
            .enabled_if(|workspace| can_copy(workspace) || alike::exist(workspace)),
    ];
    plugins.menu(Menu::EDIT, 20, clipboard.map(|command| command.in_menu(Menu::Context, 10)));
    let entities = [
        Command::new("edit.add_empty", "Add an empty entity", add_empty).icon(Icon::Plus),
        Command::new("edit.select_all", "Select all", select_all).key(CTRL, Key::A),
    ];
    plugins.menu(Menu::EDIT, 30, entities);
}

fn add_empty(workspace: &Workspace, actions: &mut Actions) {
    let tab = workspace.tab();
    actions.edit(placing::place_empty(tab.level(), tab.screen().view.center.round()));
}

fn select_all(workspace: &Workspace, actions: &mut Actions) {
    let world = workspace.tab().world();
    let is_workable =
        |id: &&EntityId| world.entity(id).is_none_or(|it| layers::is_workable(world, it));
    actions.select(workspace.tab().level().scene.ids().filter(is_workable).cloned());
}

fn can_copy(workspace: &Workspace) -> bool {
    has_selection(workspace) || selected_cells::exist(workspace)
}

fn copy_of_selection(workspace: &Workspace) -> Result<Scene, EditError> {
    let tab = workspace.tab();
    clipboard::copy(tab.level(), tab.world(), &tab.selection)
}

fn cut(_: &Workspace, actions: &mut Actions) {
    actions.run(ids::COPY);
    actions.run(DELETE);
}

fn copy(workspace: &Workspace, actions: &mut Actions) {
    if !has_selection(workspace) {
        return selected_cells::copy(workspace, actions);
    }
    match copy_of_selection(workspace) {
        Ok(copy) if copy.is_empty() => {
            actions.complain("What the game has spawned cannot be copied")
        }
        Ok(copy) => {
            actions.push(Action::CopyText(clipboard::text(&copy, workspace.tab().level())));
            actions.inform(format!("Copied {}", counted(copy.len(), "entity", "entities")));
        }
        Err(error) => actions.complain(error),
    }
}

/// Pastes under the cursor if that is in the viewport, and otherwise beside the originals.
fn paste(workspace: &Workspace, subject: &Subject, actions: &mut Actions) {
    let Subject::Text(text) = subject else { return actions.push(Action::RequestPaste) };
    let selected = workspace.tab().selected().map(|(id, _)| id);
    match component_copy::paste(workspace.tab().level(), text, selected) {
        Some(_) if !has_selection(workspace) => {
            return actions.complain("Select the entities that are to get the component");
        }
        Some(pasted) => return actions.try_edit(pasted),
        None => {}
    }
    let Ok(copy) = Scene::parse(text.clone(), "clipboard".as_ref()) else {
        return actions.complain("The clipboard holds no entities");
    };
    let tab = workspace.tab();
    let source =
        workspace.foreign_source(text).map(|project| Level::new("", copy.clone(), project));
    let luggage = source
        .as_ref()
        .map(|it| Luggage::of_entities(it, &tab.level().project))
        .unwrap_or_default();
    let copy = source.map_or(copy, |it| luggage.renaming.follow_scene(&it.scene, &it));
    let brought = Change::of_files(luggage.files.clone());
    if selected_cells::is_stamp(&copy) {
        actions.edit(Transaction::new("Bring tilesets", []).after(brought));
        return selected_cells::paste(workspace, copy, actions);
    }
    let screen = workspace.tab().screen();
    let cursor = workspace.ctx.pointer_hover_pos().filter(|pos| screen.area().contains(*pos));
    let step = workspace.cell_size();
    let landing =
        cursor.map_or(beside(workspace), |pos| Landing::Near { point: screen.world(pos), step });
    let level = brought.merged_into(tab.level(), Side::Ours);
    actions.edit(clipboard::paste("Paste", &level, tab.world(), copy, landing).after(brought));
    if !luggage.files.is_empty() {
        let files = counted(luggage.files.len(), "file", "files");
        let renamed = luggage.new_names().join(", ");
        let renamed = if renamed.is_empty() { renamed } else { format!(" ({renamed})") };
        actions.inform(format!("Pasted, with {files} from the other project{renamed}"));
    }
}

fn duplicate(workspace: &Workspace, actions: &mut Actions) {
    match copy_of_selection(workspace) {
        Ok(copy) if copy.is_empty() => {}
        Ok(copy) => actions.edit(land(workspace, "Duplicate", copy, beside(workspace))),
        Err(error) => actions.complain(error),
    }
}

fn beside(workspace: &Workspace) -> Landing {
    Landing::Offset(Vec2::new(1.0, -1.0) * workspace.cell_size())
}

fn land(workspace: &Workspace, label: &str, copy: Scene, landing: Landing) -> Transaction {
    let tab = workspace.tab();
    clipboard::paste(label, tab.level(), tab.world(), copy, landing)
}

fn delete(workspace: &Workspace, actions: &mut Actions) {
    if !has_selection(workspace) {
        alike::replace(workspace, &Ink::Eraser, actions);
        return selected_cells::clear(workspace, actions);
    }
    let tab = workspace.tab();
    let mut deletion = references::delete(tab.level(), tab.world(), &tab.selection);
    let entities: Vec<_> = tab.selected().map(|(_, entity)| entity).collect();
    let repairs = workspace.drop_rules().flat_map(|rule| rule.deleted(tab, &entities));
    deletion.edits.splice(..0, repairs);
    actions.edit(deletion);
}
